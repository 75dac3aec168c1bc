//! Lending a world to a system's parameters.

use super::call::{Items, ReadOnlySystem, System};
use super::claim::{self, takes_commands};
use super::commands::Commands;
use super::param::{Context, Param, ReadOnlyParam};
use super::queue::Queue;
use crate::kernel::declare::layout::Layout;
use crate::kernel::storage::Storage;
use crate::kernel::support::unwind::repair_on_panic;

/// Fails the build if the system's parameters alias anything mutably.
#[track_caller]
pub(crate) const fn check<W: Layout, P, Out, S: System<W, P, Out>>() {
    check_params::<W, S::Params>();
}

/// Like [`check`], for a tuple of parameters.
#[track_caller]
pub(crate) const fn check_params<W: Layout, P: Param<W>>() {
    claim::check(&[P::CLAIM], W::COMPONENTS);
}

/// # Safety
///
/// The system has passed [`check`].
#[inline]
pub(crate) unsafe fn run<W: Layout, P, Out, S: System<W, P, Out>>(world: &mut W, system: S) -> Out {
    // SAFETY: as the caller promises.
    unsafe { lend::<W, S::Params, Out>(world, |params| system.apply(params)) }
}

#[inline]
pub(crate) fn run_ref<W: Layout, P, Out, S: ReadOnlySystem<W, P, Out>>(
    storage: &Storage<W>,
    system: S,
) -> Out {
    system.apply(lend_ref::<W, S::Params>(storage))
}

/// Calls a function with the parameters `P`, and applies their commands. Every system that can
/// write gets its parameters here.
///
/// # Safety
///
/// `P` has passed [`check_params`].
#[inline]
pub(crate) unsafe fn lend<W: Layout, P: Param<W>, Out>(
    world: &mut W,
    system: impl FnOnce(Items<'_, W, P>) -> Out,
) -> Out {
    // SAFETY: the parameters are checked, and the world is borrowed mutably.
    let call = |mut context: Context<'_, W>| system(unsafe { P::fetch(&mut context) });
    if const { takes_commands(&[P::CLAIM]) } {
        with_commands(world, call)
    } else {
        call(Context { data: &W::__storage(world).data, commands: None })
    }
}

/// Parameters that only read, which need no check.
#[inline]
pub(crate) fn lend_ref<W: Layout, P: ReadOnlyParam<W>>(storage: &Storage<W>) -> Items<'_, W, P> {
    // SAFETY: every parameter only reads, and so does whatever else shares `storage`.
    unsafe { P::fetch(&mut Context { data: &storage.data, commands: None }) }
}

/// Calls a system that takes `Commands`, and applies them.
#[inline]
fn with_commands<W: Layout, Out>(world: &mut W, system: impl FnOnce(Context<'_, W>) -> Out) -> Out {
    let queue = Queue::new(core::mem::take(&mut W::__storage_mut(world).command_buffer));
    let work = |(world, queue): &mut (&mut W, Queue<W>)| {
        let storage = W::__storage_mut(world);
        let commands = Commands::new(&mut storage.allocator, &storage.data, queue);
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
