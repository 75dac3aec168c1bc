//! Small widgets that need no world.

use crate::egui::collapsing_header::{CollapsingState, paint_default_icon};
use crate::egui::{Button, Checkbox, Color32, Response, Ui, WidgetInfo, vec2};
use crate::version::{CHECK_BOX, Role};

/// Whether a tick box with no text was clicked.
pub fn is_toggled(ui: &mut Ui, mut flag: bool, name: impl Fn() -> String) -> bool {
    let response = ui.add(Checkbox::without_text(&mut flag));
    response.widget_info(|| WidgetInfo::selected(CHECK_BOX, true, flag, name()));
    response.changed()
}

/// The triangle that opens and closes something, or a gap as wide.
pub fn fold_button(ui: &mut Ui, fold: Option<&mut CollapsingState>, name: &str) {
    match fold {
        Some(fold) => {
            let response = fold.show_toggle_button(ui, paint_default_icon);
            describe(&response, Role::Button, || format!("Fold {name}"));
        }
        None => drop(ui.allocate_space(vec2(ui.spacing().indent, 0.0))),
    }
}

/// Whether a button was clicked whose face is too short to say what it does.
pub fn small_button(ui: &mut Ui, face: &str, meaning: impl Fn() -> String) -> bool {
    let response = ui.add(Button::new(face).small());
    describe(&response, Role::Button, &meaning);
    response.on_hover_ui(|ui| drop(ui.label(meaning()))).clicked()
}

/// Names a widget for screen readers.
pub fn describe(response: &Response, kind: Role, name: impl Fn() -> String) {
    response.widget_info(|| WidgetInfo::labeled(kind, response.enabled(), name()));
}

/// Says what went wrong. egui's own red, like its orange and its weak text, is too faint to read.
pub fn error_label(ui: &mut Ui, text: impl Into<String>) {
    let (r, g, b) = if ui.visuals().dark_mode { (255, 125, 115) } else { (175, 0, 0) };
    ui.colored_label(Color32::from_rgb(r, g, b), text.into());
}

/// Says something that the user should not miss.
pub fn warning_label(ui: &mut Ui, text: impl Into<String>) {
    let (r, g, b) = if ui.visuals().dark_mode { (255, 175, 70) } else { (140, 70, 0) };
    ui.colored_label(Color32::from_rgb(r, g, b), text.into());
}
