//! The inspector's place in a game's loop: pausing, stepping, recording and going back.

use super::Inspector;
use crate::Inspect;
use crate::action::Notice;
use crate::edit::{Refusal, Undo};
use ecs_core::{Schedule, ScheduleError};

impl<W: Inspect> Inspector<W> {
    /// Ask once for each fixed step, and run a tick only if it says so. This is how the panel pauses,
    /// steps and slows the game.
    ///
    /// ```
    #[doc = include_str!("../example.txt")]
    /// let tick = ecs_core::Schedule::new().call(World::end_tick);
    /// if inspector.take_turn() {
    ///     inspector.run(&tick, &mut world, &mut ())?;
    /// }
    /// # Ok::<(), ecs_core::ScheduleError>(())
    /// ```
    #[must_use = "the tick must run only if this is true"]
    pub fn take_turn(&mut self) -> bool {
        self.pace.take_turn()
    }

    /// Runs a tick, times its systems and [`record`](Self::record)s it. If the user asked for one
    /// system it runs only that, and a later call goes on from there.
    ///
    /// # Errors
    ///
    /// A system's own. That ends the tick, and the panel pauses and shows it.
    pub fn run<C: ?Sized>(
        &mut self,
        schedule: &Schedule<W, C>,
        world: &mut W,
        context: &mut C,
    ) -> Result<(), ScheduleError> {
        if !self.timeline.has_begun() {
            self.record(world);
        }
        self.drop_future();
        let outcome = if self.pace.take_system() {
            self.systems.step(schedule, world, context)
        } else {
            self.systems.finish(schedule, world, context)
        };
        if !self.is_mid_tick() {
            self.timeline.push(world);
        }
        outcome.inspect_err(|error| {
            self.pace.pause();
            self.view.notice = Some(Notice::Refusal(error.to_string()));
        })
    }

    /// Adds the world to the timeline as its next tick. Call it after each tick that does not go
    /// through [`run`](Self::run).
    ///
    /// ```
    #[doc = include_str!("../example.txt")]
    /// # let tick = World::end_tick;
    /// if inspector.take_turn() {
    ///     tick(&mut world);
    ///     inspector.record(&world);
    /// }
    /// ```
    pub fn record(&mut self, world: &W) {
        self.systems.restart();
        self.pace.take_system();
        self.drop_future();
        self.timeline.push(world);
    }

    /// Forgets the timeline, the edits to undo and any tick under way, and frees their memory. Call
    /// it when the world becomes another game.
    pub fn forget(&mut self) {
        self.systems.restart();
        self.timeline.clear();
        self.undo = Undo::EMPTY;
    }

    /// Whether some of a tick's systems have run, and not yet all. A game then leaves out whatever it
    /// does around its schedule.
    pub fn is_mid_tick(&self) -> bool {
        self.systems.next().is_some()
    }

    /// Whether the panel has stopped the game.
    pub fn is_paused(&self) -> bool {
        self.pace.is_paused()
    }

    /// Stops or starts the game as the panel's button does, for an engine with a pause of its own.
    pub fn set_paused(&mut self, paused: bool) {
        if paused { self.pace.pause() } else { self.pace.resume() }
    }

    /// The share of its turns that the game is given, up to 1. An engine that can slow its own clock
    /// uses this, and asks [`take_turn`](Self::take_turn) only while paused.
    pub fn speed(&self) -> f32 {
        self.pace.speed()
    }

    /// The recorded worlds from the tick on show backwards, for drawing trails.
    pub fn past(&self) -> impl Iterator<Item = &W> {
        let ticks = (0..=self.timeline.now()).rev();
        ticks.map_while(|tick| self.timeline.at(tick)).map(|moment| &moment.world)
    }

    pub(super) fn ask_for_system(&mut self) -> Result<(), Refusal> {
        self.check_writable()?;
        self.pace.owe_system();
        // Said ahead of the step, so that a recording can end on a whole tick.
        self.has_changed = true;
        Ok(())
    }

    pub(super) fn seek(&mut self, tick: u64, world: &mut W) -> Result<(), Refusal> {
        self.check_writable()?;
        self.pace.pause();
        if self.is_mid_tick() {
            self.systems.restart();
            self.undo.forget_after(self.timeline.now());
        } else if !self.timeline.is_in_past() {
            // The game may have changed the world since its last tick, and will want that back.
            self.timeline.rewrite(world);
        }
        self.undo.dragged = None;
        self.has_changed |= self.timeline.restore(tick, world);
        Ok(())
    }

    fn drop_future(&mut self) {
        if self.timeline.is_in_past() {
            self.undo.forget_after(self.timeline.now());
            self.timeline.drop_future();
        }
    }
}
