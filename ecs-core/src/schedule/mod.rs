//! Schedules: systems as data, in a list that can be run, stepped through and timed.

mod build;
mod error;
mod name;
mod parallel;
mod stepper;

pub use error::ScheduleError;
pub use stepper::Stepper;

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use error::Failure;

type Action<W, C> = Box<dyn Fn(&mut W, &mut C) -> Result<(), Box<Failure>> + Send + Sync>;
type Condition<W, C> = Box<dyn Fn(&W, &C) -> bool + Send + Sync>;

/// An ordered list of named systems for the world `W`, which may be lent a context `C`.
///
/// It holds no game state: its closures are `Fn`, and running it needs only `&self`. So a rollback
/// has nothing to restore in it, and it can live in a `static`. A [`Stepper`] runs it one system at
/// a time, and times each.
///
#[doc = example!()]
/// fn fall(mut movers: Query<(&mut Position, &Velocity)>) {
///     movers.for_each(|(position, velocity)| position.y += velocity.y);
/// }
/// fn reward(mut score: ResMut<Score>) {
///     score.0 += 1;
/// }
///
/// let tick = Schedule::new()
///     .nest("play", Schedule::new().system(fall).system(reward))
///     .run_if(|players: Query<&Player>| !players.is_empty())
///     .call(World::end_tick);
///
/// tick.run(&mut world)?;
/// world.spawn(Player);
/// tick.run(&mut world)?;
/// assert_eq!(world.resource::<Score>().0, 1);
/// # Ok::<(), ecs_core::ScheduleError>(())
/// ```
#[must_use = "a schedule does nothing until it is run"]
pub struct Schedule<W, C: ?Sized = ()> {
    /// The whole tree, each nested schedule followed by what it holds.
    nodes: Vec<Node<W, C>>,
}

struct Node<W, C: ?Sized> {
    entry: ScheduleEntry,
    conditions: Vec<Condition<W, C>>,
    /// `None` for a nested schedule.
    action: Option<Action<W, C>>,
    /// How many of the following nodes lie inside this one.
    inner: usize,
    /// How far back the enclosing node is. A distance stays true when a schedule is nested.
    parent: Option<usize>,
}

/// One line in the outline of a [`Schedule`]: a system, a parallel group or a nested schedule.
#[derive(Clone, Debug)]
pub struct ScheduleEntry {
    name: String,
    depth: usize,
    is_nest: bool,
}

impl ScheduleEntry {
    /// The name that it was given. Otherwise a function's own name, a closure's file and line, or
    /// the names in a parallel group joined by ` + `.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many nested schedules it lies in.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// Whether it is a nested schedule, which only holds the deeper entries that follow it.
    pub fn is_nest(&self) -> bool {
        self.is_nest
    }
}

impl<W> Schedule<W> {
    /// Runs each system whose conditions hold, in order. Each one's commands apply before the next.
    ///
    /// # Errors
    ///
    /// The first `Err` that a system returns. The systems after it do not run.
    #[inline]
    pub fn run(&self, world: &mut W) -> Result<(), ScheduleError> {
        self.run_with(world, &mut ())
    }
}

impl<W, C: ?Sized> Schedule<W, C> {
    /// An empty schedule.
    pub const fn new() -> Self {
        Self { nodes: Vec::new() }
    }

    /// Like [`run`](Self::run), and lends `context` to the systems and conditions that take it.
    ///
    /// # Errors
    ///
    /// As for `run`.
    pub fn run_with(&self, world: &mut W, context: &mut C) -> Result<(), ScheduleError> {
        let mut from = 0;
        while let Some((index, action)) = self.next_due(from, world, context) {
            action(world, context).map_err(|failure| self.blame(index, *failure))?;
            from = index + 1;
        }
        Ok(())
    }

    /// Every entry in the order of running, each nested schedule before what it holds. A
    /// [`Stepper`] numbers entries by their place here.
    ///
    #[doc = example!()]
    /// fn fall(_: Query<&mut Position>) {}
    /// let tick: Schedule<World> = Schedule::new().nest("play", Schedule::new().system(fall));
    /// assert!(tick.entries().map(|entry| (entry.depth(), entry.name())).eq([(0, "play"), (1, "fall")]));
    /// ```
    pub fn entries(&self) -> impl ExactSizeIterator<Item = &ScheduleEntry> {
        self.nodes.iter().map(|node| &node.entry)
    }

    /// The first system at or after `index` that no condition holds back.
    #[inline]
    fn next_due(&self, mut index: usize, world: &W, context: &C) -> Option<(usize, &Action<W, C>)> {
        loop {
            let node = self.nodes.get(index)?;
            if !node.conditions.iter().all(|holds| holds(world, context)) {
                index += node.inner;
            } else if let Some(action) = &node.action {
                return Some((index, action));
            }
            index += 1;
        }
    }

    /// `index`, and then each nested schedule that it lies in.
    fn outwards(&self, index: usize) -> impl Iterator<Item = usize> {
        core::iter::successors(Some(index), |&inner| Some(inner - self.nodes[inner].parent?))
    }

    #[cold]
    fn blame(&self, index: usize, failure: Failure) -> ScheduleError {
        let names = self.outwards(index).map(|index| self.nodes[index].entry.name());
        ScheduleError::new(index, &names.collect::<Vec<_>>(), failure)
    }
}

impl<W, C: ?Sized> Default for Schedule<W, C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<W, C: ?Sized> fmt::Debug for Schedule<W, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.entries()).finish()
    }
}

/// What the crate's root exports.
pub(crate) mod public {
    pub use super::{Schedule, ScheduleEntry, ScheduleError, Stepper};
}
