//! What a scheduled system may return, and the error that names it.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::error::Error;
use core::fmt;

type Cause = Box<dyn Error + Send + Sync>;

/// A system's `Err`, before the schedule has named the system.
pub struct Failure {
    /// Which system it was, if the entry is a parallel group.
    pub(super) member: Option<String>,
    cause: Cause,
}

/// What a scheduled system returns. `Marker` only keeps the impls apart, and is always inferred.
#[diagnostic::on_unimplemented(
    message = "a scheduled system cannot return `{Self}`",
    note = "return `()` or `Result<(), E>`, where `E` is a string, a `Box<dyn Error>`, or an error that is `Send + Sync`"
)]
pub trait Outcome<Marker> {
    fn settle(self) -> Result<(), Box<Failure>>;
}

impl Outcome<()> for () {
    #[inline]
    fn settle(self) -> Result<(), Box<Failure>> {
        Ok(())
    }
}

impl<E: Into<Cause>> Outcome<Cause> for Result<(), E> {
    #[inline]
    fn settle(self) -> Result<(), Box<Failure>> {
        self.map_err(|cause| Box::new(Failure { member: None, cause: cause.into() }))
    }
}

/// The error itself may not leave its thread, so only its text goes on.
impl Outcome<String> for Result<(), Box<dyn Error>> {
    fn settle(self) -> Result<(), Box<Failure>> {
        self.map_err(|cause| cause.to_string()).settle()
    }
}

/// A system of a [`Schedule`](crate::Schedule) returned an error.
///
#[doc = example!()]
/// fn follow(players: Query<&Player>) -> Result<(), ecs_core::Error> {
///     players.single()?;
///     Ok(())
/// }
///
/// let tick = Schedule::new().nest("camera", Schedule::new().system(follow));
/// let error = tick.run(&mut world).unwrap_err();
/// assert!(error.to_string().starts_with("system `camera/follow` failed: expected one entity"));
/// assert!(error.cause().is::<ecs_core::Error>());
/// ```
#[derive(Debug)]
pub struct ScheduleError {
    system: String,
    index: usize,
    cause: Cause,
}

impl ScheduleError {
    /// `names` goes from the entry at fault outwards.
    pub(super) fn new(index: usize, names: &[&str], failure: Failure) -> Self {
        let Failure { member, cause } = failure;
        let entry = member.as_deref().unwrap_or(names[0]);
        let names: Vec<_> = names[1..].iter().rev().copied().chain([entry]).collect();
        Self { system: names.join("/"), index, cause }
    }

    /// The system's name, after those of the nested schedules that it lies in: `play/physics/fall`.
    pub fn system(&self) -> &str {
        &self.system
    }

    /// The place of its entry in [`Schedule::entries`](crate::Schedule::entries).
    pub fn index(&self) -> usize {
        self.index
    }

    /// What the system returned, to downcast.
    pub fn cause(&self) -> &(dyn Error + Send + Sync + 'static) {
        &*self.cause
    }
}

impl fmt::Display for ScheduleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "system `{}` failed: {}", self.system, self.cause)
    }
}

impl Error for ScheduleError {
    /// The cause's own source, since the message already holds the cause.
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        self.cause.source()
    }
}
