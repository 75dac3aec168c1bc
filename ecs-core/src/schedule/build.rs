//! Adding to a schedule.

use super::error::Outcome;
use super::name::name_of;
use super::parallel::Group;
use super::{Action, Condition, Node, Schedule, ScheduleEntry};
use crate::kernel::system::{self, ReadOnlyParam, Reusable, ReusableWith, Takes};
use crate::{Ecs, HasResource, Ticks};
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

impl<W: Ecs, C: ?Sized + 'static> Schedule<W, C> {
    /// Adds a [`System`](crate::System) that returns `()` or `Result<(), E>`. `E` is any error that
    /// is `Send + Sync`, a string, or a `Box<dyn Error>`, of which only the text is kept.
    ///
    /// A system that aliases anything mutably fails the build here, as in [`Ecs::run`].
    #[track_caller]
    pub fn system<S, P, Out, Marker>(self, system: S) -> Self
    where
        S: Takes<P, Out> + Reusable<W, P, Out> + Send + Sync + 'static,
        Out: Outcome<Marker>,
    {
        const { system::check_params::<W, S::Params>() };
        self.push::<S>(Box::new(move |world, _| {
            // SAFETY: the parameters are checked.
            unsafe { system::lend::<W, S::Params, Out>(world, |params| system.apply_again(params)) }
                .settle()
        }))
    }

    /// Adds a system whose first parameter is the context, as `&mut C`.
    ///
    #[doc = example!()]
    /// struct Canvas(Vec<u32>);
    ///
    /// fn draw(canvas: &mut Canvas, sprites: Query<&Sprite>) {
    ///     canvas.0.extend(sprites.iter().map(|sprite| sprite.0));
    /// }
    ///
    /// let mut canvas = Canvas(Vec::new());
    /// world.spawn_good();
    /// Schedule::new().system_with(draw).run_with(&mut world, &mut canvas)?;
    /// assert_eq!(canvas.0, [13]);
    /// # Ok::<(), ecs_core::ScheduleError>(())
    /// ```
    #[track_caller]
    pub fn system_with<S, P, Out, Marker>(self, system: S) -> Self
    where
        S: Takes<P, Out, &'static mut C> + ReusableWith<W, C, P, Out> + Send + Sync + 'static,
        Out: Outcome<Marker>,
    {
        const { system::check_params::<W, S::Params>() };
        self.push::<S>(Box::new(move |world, context| {
            // SAFETY: the parameters are checked.
            unsafe {
                system::lend::<W, S::Params, Out>(world, |params| {
                    system.apply_with(context, params)
                })
            }
            .settle()
        }))
    }

    /// Adds a function of the whole world, such as `World::end_tick`. It returns what a
    /// [`system`](Self::system) may.
    #[track_caller]
    pub fn call<F, Out: Outcome<Marker>, Marker>(self, function: F) -> Self
    where
        F: Fn(&mut W) -> Out + Send + Sync + 'static,
    {
        self.push::<F>(Box::new(move |world, _| function(world).settle()))
    }

    /// Adds a function of the whole world and the context.
    #[track_caller]
    pub fn call_with<F, Out: Outcome<Marker>, Marker>(self, function: F) -> Self
    where
        F: Fn(&mut W, &mut C) -> Out + Send + Sync + 'static,
    {
        self.push::<F>(Box::new(move |world, context| function(world, context).settle()))
    }

    /// Adds a tuple of 2 to 8 systems that run at once with the `rayon` feature, and in order
    /// without it. The result is the same either way.
    ///
    /// The build fails if one writes what another reads or writes, or takes
    /// [`Commands`](crate::Commands). The group is one entry: it is stepped and timed as a whole,
    /// and every system in it runs even if one fails. The error is that of the first in the tuple.
    ///
    #[doc = example!()]
    /// fn fall(mut positions: Query<&mut Position>) {
    ///     positions.for_each(|position| position.y += 1.0);
    /// }
    /// fn heal(mut healths: Query<&mut Health>) {
    ///     healths.for_each(|health| health.0 += 1);
    /// }
    ///
    /// let hero = world.spawn((Position::default(), Health(1)));
    /// Schedule::new().parallel((fall, heal)).run(&mut world)?;
    /// assert_eq!(world.get::<Health>(hero), Some(&Health(2)));
    /// # Ok::<(), ecs_core::ScheduleError>(())
    /// ```
    #[track_caller]
    pub fn parallel<G, Markers>(self, group: G) -> Self
    where
        G: Group<W, Markers> + Send + Sync + 'static,
    {
        const { system::check_group::<W>(G::CLAIMS) };
        let names = G::names();
        let name = names.join(" + ");
        // SAFETY: the group is checked.
        self.push_named(name, Box::new(move |world, _| unsafe { group.run(world, &names) }))
    }

    /// Adds a whole schedule as one entry, to which a condition can apply. One with another context
    /// needs [`map_context`](Self::map_context) or [`for_any_context`](Self::for_any_context) first.
    pub fn nest(mut self, name: impl Into<String>, inner: Self) -> Self {
        let entry = ScheduleEntry { name: name.into(), depth: 0, is_nest: true };
        self.nodes.push(Node::new(entry, None, inner.nodes.len()));
        for (mut node, distance) in inner.nodes.into_iter().zip(1..) {
            node.entry.depth += 1;
            node.parent.get_or_insert(distance);
            self.nodes.push(node);
        }
        self
    }

    /// Renames the entry that was added last.
    ///
    /// # Panics
    ///
    /// If the schedule is empty.
    #[track_caller]
    pub fn named(mut self, name: impl Into<String>) -> Self {
        self.last("named").entry.name = name.into();
        self
    }

    /// Lets the entry that was added last run only if a read-only system returns `true`.
    ///
    /// The condition is asked once, when its entry's turn comes. If it is false for a nested
    /// schedule, nothing inside runs or is asked. Several conditions must all hold.
    ///
    /// # Panics
    ///
    /// If the schedule is empty.
    #[track_caller]
    pub fn run_if<S, P>(mut self, condition: S) -> Self
    where
        S: Takes<P, bool> + Reusable<W, P, bool> + Send + Sync + 'static,
        S::Params: ReadOnlyParam<W>,
    {
        self.last("run_if").conditions.push(Box::new(move |world, _| {
            condition.apply_again(system::lend_ref::<W, S::Params>(W::__storage(world)))
        }));
        self
    }

    /// Like [`run_if`](Self::run_if), with a function of the whole world and the context.
    ///
    /// # Panics
    ///
    /// If the schedule is empty.
    #[track_caller]
    pub fn run_if_with(
        mut self,
        condition: impl Fn(&W, &C) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.last("run_if_with").conditions.push(Box::new(condition));
        self
    }

    /// Lets the entry that was added last run only in every `ticks`th tick, starting with the first:
    /// when the world's [`Ticks`] is a multiple of it. That count is saved and rolled back, so the
    /// rhythm is too. Keep `end_tick` outside the entry, since it does the counting.
    ///
    /// # Panics
    ///
    /// If the schedule is empty, or `ticks` is 0.
    ///
    /// ```
    /// use ecs_core::{Ticks, prelude::*};
    ///
    /// define_world! { struct World { components { x: f32 } resources { ticks: Ticks, plans: u32 } } }
    ///
    /// let tick = Schedule::new().system(|mut plans: ResMut<u32>| *plans += 1).every(10).call(World::end_tick);
    /// let mut world = World::new();
    /// (0..25).try_for_each(|_| tick.run(&mut world))?;
    /// assert_eq!(*world.resource::<u32>(), 3);
    /// # Ok::<(), ecs_core::ScheduleError>(())
    /// ```
    #[track_caller]
    pub fn every(mut self, ticks: u64) -> Self
    where
        W: HasResource<Ticks>,
    {
        assert!(ticks > 0, "`every` needs at least 1 tick");
        let is_due = move |world: &W, _: &C| world.resource::<Ticks>().0.is_multiple_of(ticks);
        self.last("every").conditions.push(Box::new(is_due));
        self
    }

    /// Fits this schedule into one whose context holds this one's. The two functions pick the same
    /// part, for conditions and for systems.
    ///
    #[doc = example!()]
    /// struct Frame { number: u32 }
    ///
    /// let library: Schedule<World, u32> = Schedule::new().call_with(|_, number| *number += 1);
    /// let library = library.map_context(|frame: &Frame| &frame.number, |frame| &mut frame.number);
    ///
    /// let mut frame = Frame { number: 0 };
    /// Schedule::new().nest("library", library).run_with(&mut world, &mut frame)?;
    /// assert_eq!(frame.number, 1);
    /// # Ok::<(), ecs_core::ScheduleError>(())
    /// ```
    pub fn map_context<Outer: ?Sized + 'static>(
        self,
        part: fn(&Outer) -> &C,
        part_mut: fn(&mut Outer) -> &mut C,
    ) -> Schedule<W, Outer> {
        let convert = |Node { entry, conditions, action, inner, parent }: Node<W, C>| {
            let conditions = conditions.into_iter().map(|holds| -> Condition<W, Outer> {
                Box::new(move |world, outer| holds(world, part(outer)))
            });
            let action = action.map(|action| -> Action<W, Outer> {
                Box::new(move |world, outer| action(world, part_mut(outer)))
            });
            Node { entry, conditions: conditions.collect(), action, inner, parent }
        };
        Schedule { nodes: self.nodes.into_iter().map(convert).collect() }
    }

    #[track_caller]
    fn push<F>(self, action: Action<W, C>) -> Self {
        self.push_named(name_of::<F>(), action)
    }

    fn push_named(mut self, name: String, action: Action<W, C>) -> Self {
        let entry = ScheduleEntry { name, depth: 0, is_nest: false };
        self.nodes.push(Node::new(entry, Some(action), 0));
        self
    }

    #[track_caller]
    fn last(&mut self, method: &str) -> &mut Node<W, C> {
        let Some(node) = self.nodes.iter_mut().rfind(|node| node.parent.is_none()) else {
            panic!(
                "`{method}` applies to the entry before it, but this schedule is empty; \
                 for a whole schedule, write `.nest(name, schedule).{method}(..)`"
            )
        };
        node
    }
}

impl<W: Ecs> Schedule<W> {
    /// Fits a schedule that needs no context into one that has one.
    pub fn for_any_context<C: ?Sized + 'static>(self) -> Schedule<W, C> {
        // A box of `()` owns no memory, so nothing is allocated or lost.
        self.map_context(|_| &(), |_| Box::leak(Box::new(())))
    }
}

impl<W, C: ?Sized> Node<W, C> {
    fn new(entry: ScheduleEntry, action: Option<Action<W, C>>, inner: usize) -> Self {
        Self { entry, conditions: Vec::new(), action, inner, parent: None }
    }
}
