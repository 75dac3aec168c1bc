//! The physics debugger on F1: the inspector, and what the pointer does on the table.

mod settle;
mod sketch;
mod throw;
mod widgets;

use demo_shell::{Canvas, Event, Host, Key, Pilot, egui};
use ecs_core::Schedule;
use ecs_core::prelude::*;
use ecs_inspector::Inspector;
use glam::Vec2;

use crate::World;
use crate::arcade::Arcade;
use crate::components::*;
use crate::layout::STAGE;
use crate::physics::{Physical, contact};
use crate::render::View;
use throw::Throw;

/// How far from an outline a click may land, in map pixels.
const CLICK_REACH: f32 = 4.0;
const NO_ERRORS: &str = "no system returns an error";

pub(crate) struct Debugger {
    inspector: Inspector<World>,
    is_open: bool,
    /// From the first F1 to the end of that game, every tick goes into the timeline. So the timeline
    /// and the edits to undo outlast closing the panel.
    is_recording: bool,
    /// The [`Arcade::edition`] that the timeline is of.
    edition: u32,
    /// Where on the table the pointer went down.
    pressed_at: Option<Vec2>,
    /// The throw that letting go would make.
    aim: Option<Throw>,
    last_throw: Option<Throw>,
    /// Whether the table may no longer look as it was painted.
    needs_paint: bool,
}

impl Debugger {
    pub fn new() -> Self {
        let inspector = Inspector::default().with_labels(widgets::label).with_check(settle::settle);
        Self {
            inspector: inspector.with_widget(widgets::transform),
            is_open: false,
            is_recording: false,
            edition: 0,
            pressed_at: None,
            aim: None,
            last_throw: None,
            needs_paint: false,
        }
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn selected(&self) -> Option<Entity> {
        self.inspector.selected().filter(|_| self.is_open)
    }

    /// Keeps up with F1 and with the game. The timeline starts with the ticks kept for rewinding.
    pub fn follow(&mut self, arcade: &Arcade, host: &Host) {
        let was_open = std::mem::replace(&mut self.is_open, host.panel_is_open());
        let is_new_game = std::mem::replace(&mut self.edition, arcade.edition) != arcade.edition;
        if is_new_game {
            self.inspector.forget();
            self.is_recording = false;
        }
        if is_new_game || self.is_open != was_open {
            (self.pressed_at, self.aim) = (None, None);
        }
        if self.is_open && !std::mem::replace(&mut self.is_recording, true) {
            arcade.for_each_recent(|world| self.inspector.record(world));
        }
        let is_replay = host.pilot() == Pilot::Replay;
        self.inspector.set_read_only(is_replay.then_some("Not during a replay."));
    }

    /// Plays a tick, through the inspector while that is open or has stopped within one.
    pub fn tick(&mut self, arcade: &mut Arcade, input: demo_shell::Input) {
        let Self { inspector, .. } = self;
        let (mut has_run, is_mid_tick) = (false, inspector.is_mid_tick());
        let run = |schedule: &Schedule<World>, world: &mut World| {
            has_run = true;
            inspector.run(schedule, world, &mut ()).expect(NO_ERRORS);
        };
        if is_mid_tick {
            arcade.go_on(run);
        } else if self.is_recording {
            arcade.tick(input, run);
            if !has_run {
                inspector.record(&arcade.world);
            }
        } else {
            arcade.tick(input, |all, world| all.run(world).expect(NO_ERRORS));
        }
    }

    pub fn event(&mut self, event: Event, arcade: &mut Arcade, host: &mut Host) {
        let world = &mut arcade.world;
        let view = View::of(world);
        let on_table = |x, y| {
            let point = Vec2::new(x, y);
            Bounds { min: Vec2::ZERO, max: STAGE }.contains(point).then(|| view.to_table(point))
        };
        match event {
            _ if !self.is_open => {}
            Event::Key(Key::KeyN) | Event::Repeat(Key::KeyN) => host.step(),
            Event::Key(Key::KeyB) => self.throw(self.last_throw, world),
            Event::Click { x, y } => {
                self.pressed_at = on_table(x, y);
                self.pressed_at.into_iter().for_each(|point| self.select_at(world, point));
            }
            Event::Drag { x, y } => {
                let to = view.to_table(Vec2::new(x, y));
                self.aim = self.pressed_at.and_then(|from| Throw::of_drag(from, to));
            }
            Event::Release { .. } => {
                let aim = self.aim.take();
                self.pressed_at = None;
                self.throw(aim, world);
            }
            _ => {}
        }
        self.own_up(arcade, host);
    }

    pub fn show(&mut self, ui: &mut egui::Ui, arcade: &mut Arcade, host: &mut Host) {
        self.inspector.set_paused(host.is_paused());
        self.inspector.show(ui, &mut arcade.world);
        host.set_speed(self.inspector.speed());
        match (self.inspector.is_paused(), host.is_paused()) {
            (true, _) if self.inspector.take_turn() => host.step(),
            (true, false) => host.pause(),
            (true, true) => {}
            (false, _) => host.resume(),
        }
        self.needs_paint |= self.own_up(arcade, host);
    }

    /// Draws what the physics sees over the table, and a key to it beside the table.
    pub fn draw(&self, canvas: &mut Canvas, arcade: &Arcade) {
        sketch::draw(canvas, arcade, &self.inspector, self.aim, self.last_throw);
    }

    /// Makes a change as one of the inspector's edits, and says whether it was allowed.
    pub fn edit(
        &mut self,
        name: &str,
        arcade: &mut Arcade,
        host: &mut Host,
        change: impl FnOnce(&mut World),
    ) -> bool {
        let is_made = self.inspector.edit(name, &mut arcade.world, change).is_some();
        self.needs_paint |= self.own_up(arcade, host);
        is_made
    }

    /// Whether to paint the table afresh. That takes many frames' time, so ask once a drag is over.
    pub fn take_needs_paint(&mut self) -> bool {
        std::mem::take(&mut self.needs_paint)
    }

    /// A game that has been edited or taken back is no longer one that the buttons alone made.
    /// Says whether that has just happened.
    fn own_up(&mut self, arcade: &mut Arcade, host: &mut Host) -> bool {
        let has_changed = self.inspector.take_changed();
        if has_changed && host.replace_state("a change in the debugger") {
            arcade.accept_edit();
        }
        has_changed
    }

    fn throw(&mut self, throw: Option<Throw>, world: &mut World) {
        let Some(throw) = throw else { return };
        if let Some(ball) = self.inspector.edit("throw", world, |world| throw.make(world)) {
            // Or a field that waits for a pick would take the ball.
            self.inspector.deselect();
            self.inspector.select(ball);
            self.last_throw = Some(throw);
        }
    }

    /// Selects what is under a point: physical things first, small before large. Another click there
    /// selects the next.
    fn select_at(&mut self, world: &World, point: Vec2) {
        let physical = world.view::<Entity, Physical>();
        let mut under: Vec<_> = (world
            .query::<(Entity, &Shape, &Transform, Option<&MoreShapes>)>())
        .filter(|&(_, shape, at, more)| {
            shape.and(more).any(|shape| contact::overlaps(shape, at, point, CLICK_REACH))
        })
        .map(|(entity, shape, ..)| (!physical.contains(entity), shape.reach() as u32, entity))
        .collect();
        under.sort();
        let current = under.iter().position(|it| Some(it.2) == self.inspector.selected());
        match under.get(current.map_or(0, |index| (index + 1) % under.len())) {
            Some(&(.., entity)) => self.inspector.select(entity),
            None => self.inspector.deselect(),
        }
    }
}
