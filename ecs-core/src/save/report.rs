//! Saying why a load failed, whatever the format does with error messages.

use alloc::format;
use alloc::string::{String, ToString};
use core::cell::RefCell;
use core::fmt;
use serde::de;

/// Why [`Ecs::load`](crate::Ecs::load) refused a save. It prints the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadError(String);

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl core::error::Error for LoadError {}

/// The message of a failing load. It goes into the format's error too, which may discard it.
#[derive(Default)]
pub(super) struct Report(RefCell<Option<String>>);

impl Report {
    /// An error of our own.
    pub(super) fn refuse<E: de::Error>(&self, cause: impl fmt::Display) -> E {
        E::custom(self.0.borrow_mut().insert(cause.to_string()))
    }

    /// Says in which place an error arose. Keeps the format's own error if that cannot hold text.
    pub(super) fn within<E: de::Error>(&self, place: fmt::Arguments<'_>, error: E) -> E {
        let holds_text = E::custom("?").to_string().contains('?');
        let ours = self.0.take().filter(|_| !holds_text);
        let placed =
            self.refuse(format!("in {place}: {}", ours.unwrap_or_else(|| error.to_string())));
        if holds_text { placed } else { error }
    }

    pub(super) fn conclude(self, error: impl de::Error) -> LoadError {
        LoadError(self.0.into_inner().unwrap_or_else(|| error.to_string()))
    }
}
