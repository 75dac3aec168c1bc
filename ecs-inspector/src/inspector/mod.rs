//! The panel's state, and how a game sets it up.

mod edit;
mod time;

use crate::action::Action;
use crate::edit::{Check, Undo};
use crate::field::Fields;
use crate::label::Labels;
use crate::time::{Pace, Systems, Timeline};
use crate::view::{Scene, View};
use crate::{Inspect, egui};
use ecs_core::Entity;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fmt;

const DEFAULT_BUDGET: usize = 256 << 20;

/// A panel that shows and edits a world. Keep one for each world, outside it.
///
/// The [crate's page](crate) has an example.
pub struct Inspector<W: Inspect> {
    labels: Labels<W>,
    fields: Fields,
    view: View,
    pace: Pace,
    systems: Systems<W>,
    timeline: Timeline<W>,
    undo: Undo<W>,
    check: Option<Check<W>>,
    undo_budget: usize,
    read_only: Option<&'static str>,
    has_changed: bool,
    /// What the user has asked for, which waits until nothing is looking at the world.
    actions: Vec<Action>,
}

impl<W: Inspect> Default for Inspector<W> {
    fn default() -> Self {
        let inspector = Self {
            labels: Labels::NONE,
            fields: Fields::default(),
            view: View::default(),
            pace: Pace::default(),
            systems: Systems::new(),
            timeline: Timeline::new(),
            undo: Undo::EMPTY,
            check: None,
            undo_budget: 0,
            read_only: None,
            has_changed: false,
            actions: Vec::new(),
        };
        inspector.with_memory_budget(DEFAULT_BUDGET)
    }
}

impl<W: Inspect> Inspector<W> {
    /// Names entities in the list, in links and for searches. Where `label` gives `None`, an entity
    /// goes by its archetype or its components. The handle is always added.
    ///
    /// ```
    #[doc = include_str!("../example.txt")]
    /// let inspector = Inspector::default()
    ///     .with_labels(|world: &World, entity| Some(format!("{} HP", world.get::<Health>(entity)?.0)));
    /// ```
    #[must_use]
    pub fn with_labels(
        mut self,
        label: impl Fn(&W, Entity) -> Option<String> + Send + Sync + 'static,
    ) -> Self {
        self.labels.game = Some(Box::new(label));
        self
    }

    /// Gives the type `T` a widget of its own, wherever it stands in a value. The widget works on a
    /// copy, which is written back only if the response is [`changed`](egui::Response::changed) by
    /// something that the user did, and has gained no NaN or infinity.
    ///
    /// ```
    #[doc = include_str!("../example.txt")]
    /// let inspector = Inspector::<World>::default()
    ///     .with_widget(|ui, health: &mut Health| ui.add(egui::DragValue::new(&mut health.0).suffix(" HP")));
    /// ```
    #[must_use]
    pub fn with_widget<T: Serialize + DeserializeOwned>(
        mut self,
        widget: impl Fn(&mut egui::Ui, &mut T) -> egui::Response + Send + Sync + 'static,
    ) -> Self {
        self.fields.add_widget(widget);
        self
    }

    /// Gives the game a say in every edit. `check` gets the world before it and a copy after it. It
    /// may bring derived values up to date there, or refuse with a reason for the user.
    ///
    /// ```
    #[doc = include_str!("../example.txt")]
    /// let inspector = Inspector::default().with_check(|_before: &World, after| {
    ///     let is_sane = after.query::<&Health>().all(|health| health.0 <= 100);
    ///     if is_sane { Ok(()) } else { Err("health goes up to 100".into()) }
    /// });
    /// ```
    #[must_use]
    pub fn with_check(
        mut self,
        check: impl Fn(&W, &mut W) -> Result<(), String> + Send + Sync + 'static,
    ) -> Self {
        self.check = Some(Box::new(check));
        self
    }

    /// Limits the memory for copies of the world: three quarters for the timeline, and the rest for
    /// undo, whose latest copy is always kept. The default is 256 MiB.
    #[must_use]
    pub fn with_memory_budget(mut self, bytes: usize) -> Self {
        self.undo_budget = bytes / 4;
        self.timeline.budget = bytes - self.undo_budget;
        self
    }

    /// Leaves out the buttons that save and copy the templates' edits. They give all that differs from
    /// the declaration, so a game that changes its own templates as it runs should offer its own.
    #[must_use]
    pub fn without_template_export(mut self) -> Self {
        self.view.templates.export = None;
        self
    }

    /// Shows an entity's components, as a click in the list does. So while a field is waiting for an
    /// entity to be picked, the next [`show`](Self::show) puts this one there instead.
    pub fn select(&mut self, entity: Entity) {
        match self.view.picking.take() {
            Some(edit) => self.actions.push(Action::Edit(edit.aimed_at(entity))),
            // A game may say it in every frame, which must not hold the panel on one tab.
            None if self.view.selected == Some(entity) => {}
            None => self.view.focus(entity),
        }
    }

    /// Selects nothing, and gives up picking.
    pub fn deselect(&mut self) {
        (self.view.selected, self.view.picking) = (None, None);
    }

    /// The entity whose components are on show. It may have died since.
    pub fn selected(&self) -> Option<Entity> {
        self.view.selected
    }

    /// With a reason, such as "a replay is playing", refuses whatever would change the world.
    pub fn set_read_only(&mut self, reason: Option<&'static str>) {
        self.read_only = reason;
    }

    /// Whether the inspector has changed the world since this was last asked: by an edit, an undo, a
    /// move in the timeline or a step of one system. A game then drops its caches, or ends a recording.
    pub fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }

    /// Lays out the panel in all the room that `ui` has, and then does what the user asked for.
    /// Unless that is an edit or a move in time, the world is only read.
    pub fn show(&mut self, ui: &mut egui::Ui, world: &mut W) {
        self.labels.prepare(world);
        let mut scene = Scene {
            world,
            labels: &self.labels,
            timeline: &self.timeline,
            systems: &self.systems,
            fields: &mut self.fields,
            pace: &mut self.pace,
            undoable: self.undo.last().map(|done| &*done.name),
            actions: &mut self.actions,
        };
        ui.vertical(|ui| self.view.show(ui, &mut scene));
        self.view.notice.take_if(|_| !self.actions.is_empty());
        while !self.actions.is_empty() {
            for action in std::mem::take(&mut self.actions) {
                self.act(action, world);
            }
            ui.ctx().request_repaint();
        }
        if !ui.input(|input| input.pointer.any_down()) {
            self.undo.dragged = None;
        }
    }

    fn act(&mut self, action: Action, world: &mut W) {
        let mut outcome = Ok(());
        match action {
            Action::Edit(edit) => outcome = self.apply(edit, world),
            Action::Undo => outcome = self.undo(world),
            Action::Seek(tick) => outcome = self.seek(tick, world),
            Action::StepSystem => outcome = self.ask_for_system(),
            Action::Open(tab) => self.view.open(tab),
            Action::Read(text) => self.view.reading = Some(text),
            Action::Tell(notice) => self.view.notice = Some(notice),
            Action::Pick(edit) => self.view.picking = Some(edit),
            Action::Plot(address) => self.view.plot(address, world),
            Action::Select(entity) if self.view.picking.is_none() => self.view.focus(entity),
            Action::Select(entity) => self.select(entity),
        }
        self.report(outcome);
    }
}

impl<W: Inspect> fmt::Debug for Inspector<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Inspector").field("selected", &self.selected()).finish_non_exhaustive()
    }
}
