//! The choice of egui, and all that differs between its versions.
//!
//! Features add up, so several may be on. A version that a game names wins over the default. If it
//! names more than one, as `--all-features` does, it gets the default.

pub use chosen::{CHECK_BOX, Role, egui, scope};

#[cfg(all(feature = "egui-0.31", not(any(feature = "egui-0.36", feature = "egui-0.38"))))]
mod chosen {
    pub use egui::WidgetType as Role;
    use egui::{Id, Ui, UiBuilder};
    pub use egui_31 as egui;

    pub const CHECK_BOX: Role = Role::Checkbox;

    /// In this version a child's ids always follow from its parent's, so this `Ui` has no parent.
    pub fn scope<T>(ui: &mut Ui, id: Id, contents: impl FnOnce(&mut Ui) -> T) -> T {
        let mut builder = UiBuilder::new().layer_id(ui.layer_id()).style(ui.style().clone());
        builder = builder.max_rect(ui.available_rect_before_wrap()).layout(*ui.layout());
        (builder.disabled, builder.invisible) = (!ui.is_enabled(), !ui.is_visible());
        builder.sizing_pass = ui.is_sizing_pass();
        let mut inner = Ui::new(ui.ctx().clone(), id, builder);
        inner.set_clip_rect(ui.clip_rect());
        inner.set_opacity(ui.opacity());
        let result = contents(&mut inner);
        ui.advance_cursor_after_rect(inner.min_rect());
        result
    }
}

#[cfg(any(
    not(any(feature = "egui-0.31", feature = "egui-0.36", feature = "egui-0.38")),
    all(feature = "egui-0.31", any(feature = "egui-0.36", feature = "egui-0.38")),
    all(feature = "egui-0.36", feature = "egui-0.38"),
))]
mod chosen {
    #[cfg(not(feature = "egui-0.33"))]
    compile_error!(
        "turn on one of the features `egui-0.31`, `egui-0.33`, `egui-0.36` and `egui-0.38`"
    );

    pub use egui::WidgetType as Role;
    use egui::{Id, Ui, UiBuilder};
    pub use egui_33 as egui;

    pub const CHECK_BOX: Role = Role::Checkbox;

    /// Lays out widgets whose ids follow from `id` alone, so that one keeps the focus or a drag while
    /// others come and go before it.
    pub fn scope<T>(ui: &mut Ui, id: Id, contents: impl FnOnce(&mut Ui) -> T) -> T {
        ui.scope_builder(UiBuilder::new().id(id), contents).inner
    }
}

#[cfg(all(feature = "egui-0.36", not(any(feature = "egui-0.31", feature = "egui-0.38"))))]
mod chosen {
    pub use egui::WidgetType as Role;
    use egui::{Id, Ui, UiBuilder};
    pub use egui_36 as egui;

    pub const CHECK_BOX: Role = Role::Checkbox;

    pub fn scope<T>(ui: &mut Ui, id: Id, contents: impl FnOnce(&mut Ui) -> T) -> T {
        ui.scope_builder(UiBuilder::new().id(id), contents).inner
    }
}

#[cfg(all(feature = "egui-0.38", not(any(feature = "egui-0.31", feature = "egui-0.36"))))]
mod chosen {
    pub use egui::accesskit::Role;
    use egui::{Id, Ui, UiBuilder};
    pub use egui_38 as egui;

    pub const CHECK_BOX: Role = Role::CheckBox;

    pub fn scope<T>(ui: &mut Ui, id: Id, contents: impl FnOnce(&mut Ui) -> T) -> T {
        ui.scope_builder(UiBuilder::new().scope_id(id), contents).inner
    }
}
