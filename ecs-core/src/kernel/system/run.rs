//! Calling a system with its parameters.

use super::claim::{self, Claim, takes_commands};
use super::commands::Commands;
use super::param::{Context, Param, ReadOnlyParam};
use super::queue::Queue;
use crate::Ecs;
use crate::kernel::declare::layout::Layout;
use crate::kernel::storage::Storage;
use crate::kernel::support::unwind::repair_on_panic;

/// A function or closure that [`Ecs::run`](crate::Ecs::run) can call on the world `W`, and that
/// returns `Out`. `Params` is the tuple of its parameters' types, and is always inferred.
///
/// It takes up to 16 of [`Query`](crate::Query), [`Res`](crate::Res), [`ResMut`](crate::ResMut),
/// [`Events`](crate::Events), [`EventsMut`](crate::EventsMut), [`Removed`](crate::Removed),
/// [`Related`](crate::Related), [`Tree`](crate::Tree), [`Reclaimed`](crate::Reclaimed) and
/// [`Commands`], or tuples of them. To pass anything else, wrap it in a closure.
///
#[doc = example!()]
/// fn drift(mut positions: Query<&mut Position>, dt: f32) {
///     positions.for_each(|position| position.x += dt);
/// }
/// let dt = 1.0 / 60.0;
/// world.run(|positions: Query<&mut Position>| drift(positions, dt));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a system for `{W}`",
    label = "not a system",
    note = "every parameter must be a `Query`, `Res`, `ResMut`, `Events`, `EventsMut`, `Removed` or `Commands`, and a closure's need their types written out",
    note = "every component, resource and event in them must be declared in `define_world!`; `Added`, `Changed`, `Removed` and `Mut` need `#[track]` on the component"
)]
pub trait System<W: Ecs, Params, Out>: Takes<Params, Out> + Call<W, Params, Out> {}

/// A [`System`] that changes nothing, which [`Ecs::run_ref`](crate::Ecs::run_ref) can call.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a read-only system for `{W}`",
    label = "not a read-only system",
    note = "`run_ref` allows only `Res`, `Events`, `Removed` and a `Query` without `&mut`; use `run` for the rest"
)]
pub trait ReadOnlySystem<W: Ecs, Params, Out>:
    System<W, Params, Out> + OnlyReads<W, Params, Out>
{
}

/// Infers a function's parameters whether or not they are valid, so that an error names the one at fault.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a system",
    label = "not a system",
    note = "a system is a function or a closure with at most 16 parameters"
)]
pub trait Takes<Params, Out> {}

pub trait Call<W: Layout, Params, Out> {
    const CLAIMS: &'static [Claim];

    /// # Safety
    ///
    /// `CLAIMS` has passed `check`, and nothing that clashes with it borrows the world.
    unsafe fn call(self, context: Context<'_, W>) -> Out;
}

/// Seals [`ReadOnlySystem`].
pub trait OnlyReads<W, Params, Out> {}

macro_rules! function_system {
    ($($param:ident $index:tt),*) => {
        impl<S: FnOnce($($param),*) -> Out, Out, $($param),*> Takes<($($param,)*), Out> for S {}

        // The first bound lets the compiler infer the parameters. The second makes the function
        // accept any lifetime, so that it cannot keep a borrow.
        impl<W: Layout, S, Out, $($param: Param<W>),*> Call<W, ($($param,)*), Out> for S
        where
            S: FnOnce($($param),*) -> Out + FnOnce($($param::Item<'_>),*) -> Out,
        {
            const CLAIMS: &'static [Claim] = &[$($param::CLAIM),*];

            #[inline(always)]
            #[allow(unused_mut, unused_variables, unused_unsafe, clippy::unused_unit)]
            unsafe fn call(self, mut context: Context<'_, W>) -> Out {
                #[inline(always)]
                fn call<Out, $($param),*>(system: impl FnOnce($($param),*) -> Out, params: ($($param,)*)) -> Out {
                    system($(params.$index),*)
                }
                // SAFETY: the claims clash neither with each other nor with anything else.
                call(self, unsafe { ($($param::fetch(&mut context),)*) })
            }
        }

        impl<W: Layout, S, Out, $($param: Param<W>),*> System<W, ($($param,)*), Out> for S
        where
            S: FnOnce($($param),*) -> Out + FnOnce($($param::Item<'_>),*) -> Out,
        {
        }

        impl<W: Layout, S, Out, $($param: ReadOnlyParam<W>),*> OnlyReads<W, ($($param,)*), Out> for S {}

        impl<W: Layout, S, Out, $($param: ReadOnlyParam<W>),*> ReadOnlySystem<W, ($($param,)*), Out> for S
        where
            S: FnOnce($($param),*) -> Out + FnOnce($($param::Item<'_>),*) -> Out,
        {
        }
    };
}

for_each_tuple!(function_system);

/// Fails the build if the system's parameters alias anything mutably.
pub(crate) const fn check<W: Layout, P, Out, S: System<W, P, Out>>() {
    claim::check(S::CLAIMS, W::COMPONENTS);
}

/// Like [`check`], for a tuple of parameters.
pub(crate) const fn check_params<W: Layout, P: Param<W>>() {
    claim::check(&[P::CLAIM], W::COMPONENTS);
}

/// # Safety
///
/// The system has passed [`check`].
#[inline(always)]
pub(crate) unsafe fn run<W: Layout, P, Out, S: System<W, P, Out>>(world: &mut W, system: S) -> Out {
    if const { takes_commands(S::CLAIMS) } {
        // SAFETY: the system is checked, and the world is borrowed mutably.
        with_commands(world, |context| unsafe { system.call(context) })
    } else {
        // SAFETY: as above.
        unsafe { system.call(Context { data: &W::__storage(world).data, commands: None }) }
    }
}

/// Like [`run`], for a function that takes all its parameters as the tuple `P`.
///
/// # Safety
///
/// `P` has passed [`check_params`].
#[inline]
pub(crate) unsafe fn lend<W: Layout, P: Param<W>, Out>(
    world: &mut W,
    system: impl FnOnce(P::Item<'_>) -> Out,
) -> Out {
    // SAFETY: the parameters are checked, and the world is borrowed mutably.
    let call = |mut context: Context<'_, W>| system(unsafe { P::fetch(&mut context) });
    if const { takes_commands(&[P::CLAIM]) } {
        with_commands(world, call)
    } else {
        call(Context { data: &W::__storage(world).data, commands: None })
    }
}

/// Like [`lend`], for parameters that only read.
#[inline]
pub(crate) fn lend_ref<W: Layout, P: ReadOnlyParam<W>, Out>(
    world: &W,
    system: impl FnOnce(P::Item<'_>) -> Out,
) -> Out {
    let mut context = Context { data: &W::__storage(world).data, commands: None };
    // SAFETY: every parameter only reads, and so does whatever else shares the world.
    system(unsafe { P::fetch(&mut context) })
}

/// Calls a system that takes `Commands`, and applies them.
#[inline(always)]
fn with_commands<W: Layout, Out>(world: &mut W, system: impl FnOnce(Context<'_, W>) -> Out) -> Out {
    let queue = Queue::new(core::mem::take(&mut W::__storage_mut(world).command_buffer));
    let work = |(world, queue): &mut (&mut W, Queue<W>)| {
        let storage = W::__storage_mut(world);
        let commands = Commands::new(&mut storage.allocator, &storage.data.entities, queue);
        let out = system(Context { data: &storage.data, commands: Some(commands) });
        queue.apply(world);
        // No slot is reserved any more, so the closures may do anything to the world.
        W::__storage_mut(world).command_buffer = queue.finish(world);
        out
    };
    repair_on_panic(&mut (world, queue), work, |(world, queue)| {
        queue.cancel(world);
        W::__storage_mut(world).release_reserved();
    })
}

#[inline(always)]
pub(crate) fn run_ref<W: Layout, P, Out, S: ReadOnlySystem<W, P, Out>>(
    storage: &Storage<W>,
    system: S,
) -> Out {
    // SAFETY: every parameter only reads, and so does whatever else shares `storage`.
    unsafe { system.call(Context { data: &storage.data, commands: None }) }
}
