//! Values that know whether they are dropped exactly once, and that can panic on cue.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

thread_local! {
    static ALIVE: RefCell<BTreeSet<u64>> = const { RefCell::new(BTreeSet::new()) };
    static MADE: Cell<u64> = const { Cell::new(0) };
    /// How many more calls of `user_code` pass before one panics.
    static FUSE: Cell<Option<usize>> = const { Cell::new(None) };
}

struct Blown;

/// Stands for any code of the user's.
pub fn user_code() {
    if FUSE.replace(FUSE.get().and_then(|left| left.checked_sub(1))) == Some(0) {
        resume_unwind(Box::new(Blown));
    }
}

/// Runs `work`, with a panic in the user code that follows `calls` calls. Says whether that came.
pub fn panic_after(calls: usize, work: impl FnOnce()) -> bool {
    FUSE.set(Some(calls));
    let outcome = catch_unwind(AssertUnwindSafe(work));
    let reached = FUSE.take().is_none();
    match outcome {
        Err(other) if !other.is::<Blown>() => resume_unwind(other),
        _ => assert_eq!(outcome.is_err(), reached, "the panic was swallowed"),
    }
    reached
}

/// The numbers of the probes that this thread has made and not dropped.
pub fn alive() -> Vec<u64> {
    ALIVE.with_borrow(|alive| alive.iter().copied().collect())
}

/// It owns memory, so that the sanitizers see a leak or a use after a drop too. `KIND` lets a world
/// have several.
pub struct Probe<const KIND: char>(Box<u64>);

impl<const KIND: char> Probe<KIND> {
    pub fn new() -> Self {
        let number = MADE.replace(MADE.get() + 1);
        ALIVE.with_borrow_mut(|alive| alive.insert(number));
        Self(Box::new(number))
    }

    pub fn number(&self) -> u64 {
        assert!(ALIVE.with_borrow(|alive| alive.contains(&self.0)), "used after its drop");
        *self.0
    }
}

impl<const KIND: char> Drop for Probe<KIND> {
    fn drop(&mut self) {
        assert!(ALIVE.with_borrow_mut(|alive| alive.remove(&self.0)), "dropped twice");
        user_code();
    }
}

impl<const KIND: char> Default for Probe<KIND> {
    fn default() -> Self {
        user_code();
        Self::new()
    }
}

impl<const KIND: char> Clone for Probe<KIND> {
    fn clone(&self) -> Self {
        self.number();
        Self::default()
    }
}

impl<const KIND: char> fmt::Debug for Probe<KIND> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        user_code();
        self.number().fmt(f)
    }
}

impl<const KIND: char> Serialize for Probe<KIND> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.number();
        user_code();
        KIND.serialize(serializer)
    }
}

impl<'de, const KIND: char> Deserialize<'de> for Probe<KIND> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let is_its_kind = char::deserialize(deserializer)? == KIND;
        is_its_kind.then(Self::default).ok_or_else(|| serde::de::Error::custom("another kind"))
    }
}

/// Has nothing to drop, so that a column of it is cloned on the other path.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Plain(pub u8);

impl Clone for Plain {
    fn clone(&self) -> Self {
        user_code();
        Self(self.0)
    }
}
