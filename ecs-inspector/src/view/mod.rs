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
use crate::action::{Action, Notice, Tab};
use crate::edit::Edit;
use crate::egui::{Id, RichText, ScrollArea, TextWrapMode, Ui};
use crate::field::{Editor, Fields};
use crate::label::Labels;
use crate::time::{Changes, Pace, Series, Systems, Timeline};
use crate::value::{Address, Home};
use crate::version::scope;
use crate::widget::{error_label, small_button, warning_label};
use ecs_core::reflect::Value;
use ecs_core::{ByName, Entity};

const MESSAGE_LINES: f32 = 2.0;
/// A text that is read in full still stops here, since all of it is laid out.
const READABLE_CHARS: usize = 50_000;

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
    /// A text that is on show in place of the tab.
    pub reading: Option<String>,
    tab: Tab,
    list: list::List,
    resources: resources::Resources,
    pub templates: templates::Templates,
    changes: Changes,
    series: Option<Series>,
}

impl View {
    /// Selects an entity and brings it into view.
    pub fn focus(&mut self, entity: Entity) {
        self.open(Tab::Entities);
        (self.selected, self.list.sought) = (Some(entity), Some(entity));
    }

    pub fn open(&mut self, tab: Tab) {
        (self.tab, self.picking, self.reading) = (tab, None, None);
    }

    pub fn plot<W: Inspect>(&mut self, address: Address, world: &W) {
        self.series = Some(Series::new(address, world));
    }

    pub fn show<W: Inspect>(&mut self, ui: &mut Ui, scene: &mut Scene<W>) {
        // Each part has an id of its own, so that another which appears above it does not take away a
        // field's focus or a drag.
        let id = ui.make_persistent_id("inspector");
        scope(ui, id.with("bar"), |ui| bar::show(ui, scene));
        scope(ui, id.with("plot"), |ui| self.series.take_if(|it| !plot::show(ui, it, scene)));
        scope(ui, id.with("tabs"), |ui| self.tabs(ui, scene));
        // Any entity can be picked from the list, whichever tab holds the field.
        let tab = if self.picking.is_some() { Tab::Entities } else { self.tab };
        // Messages have room kept for them, so that one never moves the field under the pointer.
        let height = ui.spacing().interact_size.y * MESSAGE_LINES;
        let room = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        scope(ui, id.with("messages"), |ui| {
            room.auto_shrink(false).show(ui, |ui| self.messages(ui, tab, scene));
        });
        ui.separator();
        if self.reading.is_some() {
            scope(ui, id.with("reading"), |ui| self.reading.take_if(|text| !read(ui, text)));
            return;
        }
        scope(ui, id.with(tab), |ui| match tab {
            Tab::Entities => {
                self.list.show(ui, scene, self.selected);
                ui.separator();
                scope(ui, id.with("selected"), |ui| components::show(ui, scene, self.selected));
            }
            Tab::Resources => scrolled(ui, |ui| self.resources.show(ui, scene)),
            Tab::Events => scrolled(ui, |ui| events::show(ui, scene)),
            Tab::Templates => self.templates.show(ui, scene),
            Tab::Changes => changes::show(ui, &mut self.changes, scene),
            Tab::Cost => scrolled(ui, |ui| cost::show(ui, scene)),
        });
    }

    fn tabs<W: Inspect>(&self, ui: &mut Ui, scene: &mut Scene<W>) {
        use Tab::*;
        ui.horizontal_wrapped(|ui| {
            for tab in [Entities, Resources, Events, Templates, Changes, Cost] {
                if ui.selectable_label(self.tab == tab, format!("{tab:?}")).clicked() {
                    scene.actions.push(Action::Open(tab));
                }
            }
        });
    }

    /// The most pressing comes first, and the rest may need scrolling.
    fn messages<W: Inspect>(&mut self, ui: &mut Ui, tab: Tab, scene: &Scene<W>) {
        match &self.notice {
            Some(Notice::Refusal(why)) => error_label(ui, why),
            Some(Notice::Remark(text)) => warning_label(ui, text),
            None => {}
        }
        self.picking.take_if(|edit| {
            let prompt = ui.horizontal_wrapped(|ui| {
                warning_label(ui, format!("Choose an entity to {edit}"));
                ui.button("Cancel").clicked()
            });
            prompt.inner
        });
        if let Some(next) = scene.systems.next().and_then(|next| scene.systems.list.get(next)) {
            ui.label(format!("Stopped within a tick, before `{}`", next.entry.name()));
        } else if scene.timeline.is_in_past() {
            ui.label("This is the past. An edit or a tick drops what came after.");
        } else if self.notice.is_none() && self.picking.is_none() {
            ui.label(hint(tab));
        }
    }
}

fn hint(tab: Tab) -> &'static str {
    match tab {
        Tab::Entities => "Search by words of the label, +component and -component.",
        Tab::Resources => "Drag a number, or click it and type. Right-click it to plot it.",
        Tab::Events | Tab::Changes => "The button that starts a line shows all of it.",
        Tab::Templates => {
            "An edit here reaches the next stamp. Entities that exist keep their values."
        }
        Tab::Cost => "Queries are fastest over long runs of neighbouring rows.",
    }
}

/// Shows a long text, and says whether the user is still at it.
fn read(ui: &mut Ui, text: &str) -> bool {
    let is_done = ui.button("Back").clicked();
    scrolled(ui, |ui| drop(ui.label(text)));
    !is_done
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

    /// A button that shows all of a line which the panel may be too narrow for.
    fn read_button(&mut self, ui: &mut Ui, text: impl FnOnce() -> String) {
        if small_button(ui, "…", || "Read in full".into()) {
            self.actions.push(Action::Read(text()));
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
            address: Address { home: home.clone(), path: Vec::new() },
            ty,
            fields: self.fields,
            label: &|entity| self.labels.of(self.world, entity),
            actions: self.actions,
            id: ui.make_persistent_id(&home),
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
    error_label(ui, format!("Cannot be read: {error}"));
}

fn scrolled(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().auto_shrink(false).show(ui, contents);
}

/// Lays out only the lines that are in view, of `count` in all.
fn lines(ui: &mut Ui, area: ScrollArea, count: usize, mut line: impl FnMut(&mut Ui, usize)) {
    area.show_rows(ui, ui.spacing().interact_size.y, count, |ui, visible| {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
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
