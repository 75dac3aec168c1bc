//! Running a group of systems at once.

use super::error::{Failure, Outcome};
use super::name::name_of;
use crate::Ecs;
use crate::kernel::system::{self, Claim, Items, Param, Reusable, Takes};
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

type Settled = Result<(), Box<Failure>>;

/// Parameters that another thread may use. Asking this of them, and not `Sync` of the world, lets a
/// world that holds an `Rc` have groups too.
#[diagnostic::on_unimplemented(
    message = "a system in a parallel group cannot take `{Self}`",
    note = "`Commands` is not allowed there: send an event, and act on it in a system after the group",
    note = "what the system reads must be `Sync`, and what it writes `Send`"
)]
pub trait Portable: Send {}

#[diagnostic::do_not_recommend]
impl<P: Send> Portable for P {}

/// A system that can be in a group. `Marker` holds its inferred types.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a system for a parallel group of `{W}`",
    note = "it takes only system parameters: neither the whole world nor the context"
)]
pub trait Member<W: Ecs, Marker>: Sync {
    type Params: Param<W>;

    /// The call, ready for another thread.
    fn bind(&self, params: Items<'_, W, Self::Params>) -> impl FnOnce() -> Settled + Send;
}

impl<W: Ecs, S, P, Out, Marker> Member<W, (P, Out, Marker)> for S
where
    S: Takes<P, Out> + Reusable<W, P, Out> + Sync,
    for<'w> Items<'w, W, S::Params>: Portable,
    Out: Outcome<Marker>,
{
    type Params = S::Params;

    fn bind(&self, params: Items<'_, W, S::Params>) -> impl FnOnce() -> Settled + Send {
        move || self.apply_again(params).settle()
    }
}

/// A tuple of systems.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a parallel group",
    note = "give a tuple of 2 to 8 systems, as in `parallel((fall, heal))`"
)]
pub trait Group<W: Ecs, Markers> {
    /// One for each system.
    const CLAIMS: &'static [Claim];

    #[track_caller]
    fn names() -> Vec<String>;

    /// # Safety
    ///
    /// `CLAIMS` has passed `check_group`.
    unsafe fn run(&self, world: &mut W, names: &[String]) -> Settled;
}

macro_rules! group {
    ($($system:ident $marker:ident $index:tt),*) => {
        impl<W: Ecs, $($system: Member<W, $marker>, $marker),*> Group<W, ($($marker,)*)> for ($($system,)*) {
            const CLAIMS: &'static [Claim] = &[$(<$system::Params as Param<W>>::CLAIM),*];

            fn names() -> Vec<String> {
                vec![$(name_of::<$system>()),*]
            }

            unsafe fn run(&self, world: &mut W, names: &[String]) -> Settled {
                // Every parameter is fetched on this thread, which is also where a `#[local]`
                // resource is made on first use.
                // SAFETY: the caller promises that no two of all the parameters clash.
                unsafe {
                    system::lend::<W, ($($system::Params,)*), _>(world, |params| {
                        run_all(&mut [$(&mut once(self.$index.bind(params.$index))),*], names)
                    })
                }
            }
        }
    };
}

group!(S0 M0 0, S1 M1 1);
group!(S0 M0 0, S1 M1 1, S2 M2 2);
group!(S0 M0 0, S1 M1 1, S2 M2 2, S3 M3 3);
group!(S0 M0 0, S1 M1 1, S2 M2 2, S3 M3 3, S4 M4 4);
group!(S0 M0 0, S1 M1 1, S2 M2 2, S3 M3 3, S4 M4 4, S5 M5 5);
group!(S0 M0 0, S1 M1 1, S2 M2 2, S3 M3 3, S4 M4 4, S5 M5 5, S6 M6 6);
group!(S0 M0 0, S1 M1 1, S2 M2 2, S3 M3 3, S4 M4 4, S5 M5 5, S6 M6 6, S7 M7 7);

/// Makes a job callable through `&mut dyn`, which needs no box.
fn once(job: impl FnOnce() -> Settled + Send) -> impl FnMut() -> Settled + Send {
    let mut job = Some(job);
    move || job.take().map_or(Ok(()), |job| job())
}

/// Runs every job, and gives the failure of the first that has one.
fn run_all(jobs: &mut [&mut (dyn FnMut() -> Settled + Send)], names: &[String]) -> Settled {
    if let [job] = jobs {
        return job().map_err(|mut failure| {
            failure.member = names.first().cloned();
            failure
        });
    }
    let half = jobs.len() / 2;
    let ((early, late), (early_names, late_names)) =
        (jobs.split_at_mut(half), names.split_at(half));
    let (early, late) = join(|| run_all(early, early_names), || run_all(late, late_names));
    early.and(late)
}

#[cfg(feature = "rayon")]
use rayon::join;

#[cfg(not(feature = "rayon"))]
fn join<A, B>(first: impl FnOnce() -> A, second: impl FnOnce() -> B) -> (A, B) {
    (first(), second())
}
