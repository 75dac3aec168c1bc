//! The panel's layout. It sees the world only through `&W`, and asks for changes as [`Action`]s.

mod bar;
mod changes;
mod components;
mod cost;
mod events;
mod list;
mod plot;
mod resources;
mod templates;

use crate::Inspect;
use crate::edit::Edit;
use crate::field::{Editor, Fields};
use crate::label::Labels;
use crate::time::{Changes, Pace, Series, Systems, Timeline};
use crate::value::{Address, Home};
use ecs_core::reflect::Value;
use ecs_core::{ByName, Entity};
use egui::{Id, RichText, ScrollArea, Ui, UiBuilder};

/// What the user has asked for.
pub enum Action {
    Select(Entity),
    Edit(Edit),
    /// Make this edit once an entity has been chosen for it.
    Pick(Edit),
    Plot(Address),
    /// Waits like the rest, so that a field which the click leaves can still hand in its text.
    Open(Tab),
    Undo,
    Seek(u64),
    StepSystem,
    Tell(Notice),
}

/// A message that stays until the user's next action.
pub enum Notice {
    Refusal(String),
    Remark(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tab {
    #[default]
    Entities,
    Resources,
    Events,
    Templates,
    Changes,
    Cost,
}

/// All that a frame shows.
pub struct Scene<'a, W: Inspect> {
    pub world: &'a W,
    pub labels: &'a Labels<W>,
    pub timeline: &'a Timeline<W>,
    pub systems: &'a Systems<W>,
    pub fields: &'a mut Fields,
    pub pace: &'a mut Pace,
    /// The name of the edit that Undo would take back.
    pub undoable: Option<&'a str>,
    pub actions: &'a mut Vec<Action>,
}

#[derive(Default)]
pub struct View {
    pub selected: Option<Entity>,
    pub picking: Option<Edit>,
    pub notice: Option<Notice>,
    pub tab: Tab,
    list: list::List,
    resources: resources::Resources,
    templates: templates::Templates,
    changes: Changes,
    series: Option<Series>,
}

impl View {
    /// Selects an entity and brings it into view.
    pub fn focus(&mut self, entity: Entity) {
        (self.selected, self.tab, self.list.sought) = (Some(entity), Tab::Entities, Some(entity));
    }

    pub fn plot<W: Inspect>(&mut self, address: Address, world: &W) {
        self.series = Some(Series::new(address, world));
    }

    pub fn show<W: Inspect>(&mut self, ui: &mut Ui, scene: &mut Scene<W>) {
        // Each part has an id of its own, so that a message that appears above it does not take
        // away a field's focus or a drag.
        let id = ui.id();
        let part = |name: &str| UiBuilder::new().id(id.with(name));
        ui.scope_builder(part("bar"), |ui| bar::show(ui, scene));
        ui.scope_builder(part("plot"), |ui| {
            self.series.take_if(|series| !plot::show(ui, series, scene));
        });
        ui.scope_builder(part("tabs"), |ui| self.tabs(ui, scene));
        ui.separator();
        // Any entity can be picked from the list, whichever tab holds the field.
        let tab = if self.picking.is_some() { Tab::Entities } else { self.tab };
        ui.scope_builder(UiBuilder::new().id(id.with(tab)), |ui| match tab {
            Tab::Entities => {
                self.list.show(ui, scene, self.selected);
                ui.separator();
                ui.scope_builder(part("selected"), |ui| components::show(ui, scene, self.selected));
            }
            Tab::Resources => scrolled(ui, |ui| self.resources.show(ui, scene)),
            Tab::Events => scrolled(ui, |ui| events::show(ui, scene)),
            Tab::Templates => self.templates.show(ui, scene),
            Tab::Changes => changes::show(ui, &mut self.changes, scene),
            Tab::Cost => scrolled(ui, |ui| cost::show(ui, scene)),
        });
    }

    fn tabs<W: Inspect>(&mut self, ui: &mut Ui, scene: &mut Scene<W>) {
        use Tab::*;
        ui.horizontal_wrapped(|ui| {
            for tab in [Entities, Resources, Events, Templates, Changes, Cost] {
                if ui.selectable_label(self.tab == tab, format!("{tab:?}")).clicked() {
                    scene.actions.push(Action::Open(tab));
                }
            }
        });
        match &self.notice {
            Some(Notice::Refusal(why)) => drop(ui.colored_label(ui.visuals().error_fg_color, why)),
            Some(Notice::Remark(text)) => drop(ui.colored_label(ui.visuals().warn_fg_color, text)),
            None => {}
        }
        self.picking.take_if(|edit| {
            let prompt = ui.horizontal_wrapped(|ui| {
                ui.colored_label(ui.visuals().warn_fg_color, format!("Choose an entity to {edit}"));
                ui.button("Cancel").clicked()
            });
            prompt.inner
        });
        if scene.timeline.is_in_past() {
            ui.weak("This is the past. An edit or a tick drops what came after.");
        }
    }
}

impl<W: Inspect> Scene<'_, W> {
    fn label(&self, entity: Entity) -> String {
        self.labels.of(self.world, entity)
    }

    fn link(&mut self, ui: &mut Ui, entity: Entity) {
        if ui.link(self.label(entity)).clicked() {
            self.actions.push(Action::Select(entity));
        }
    }

    fn edit(&mut self, edit: Edit) {
        self.actions.push(Action::Edit(edit));
    }

    /// Lays out a whole value under its name, and returns it if it could be read.
    fn value(&mut self, ui: &mut Ui, home: Home) -> Option<Value> {
        let name = RichText::new(home.name()).strong();
        let read =
            W::type_at(home.place()).and_then(|ty| Ok((ty, self.world.value(home.place())?)));
        let (ty, value) = read.inspect_err(|error| unreadable(ui, error)).ok()?;
        let mut editor = Editor {
            address: Address { home, path: Vec::new() },
            ty,
            fields: self.fields,
            label: &|entity| self.labels.of(self.world, entity),
            actions: self.actions,
            id: ui.id().with(home),
            name: Id::NULL,
        };
        editor.row(ui, name, &value, |editor, ui| {
            if let Home::Component(entity, name) = home
                && editor.remove_button(ui)
            {
                editor.actions.push(Action::Edit(Edit::Remove(entity, name)));
            }
        });
        Some(value)
    }
}

fn unreadable(ui: &mut Ui, error: &impl std::fmt::Display) {
    ui.colored_label(ui.visuals().error_fg_color, format!("Cannot be read: {error}"));
}

fn scrolled(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().auto_shrink(false).show(ui, contents);
}

/// Lays out only the lines that are in view, of `count` in all.
fn lines(ui: &mut Ui, area: ScrollArea, count: usize, mut line: impl FnMut(&mut Ui, usize)) {
    area.show_rows(ui, ui.spacing().interact_size.y, count, |ui, visible| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        visible.for_each(|index| drop(ui.horizontal(|ui| line(ui, index))));
    });
}

fn size(bytes: usize) -> String {
    match bytes {
        ..1024 => format!("{bytes} B"),
        1024..0x10_0000 => format!("{:.1} KiB", bytes as f64 / 1024.0),
        _ => format!("{:.1} MiB", bytes as f64 / 1_048_576.0),
    }
}
