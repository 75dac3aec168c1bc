//! Saying why a load failed, whatever the format does with error messages.

use super::fault::LoadError;
use alloc::format;
use alloc::string::{String, ToString};
use core::cell::RefCell;
use core::fmt;
use serde::de;

/// The message of a failing load. It goes into the format's error too, which may discard it.
#[derive(Default)]
pub(crate) struct Report {
    message: RefCell<Option<String>>,
    pub(super) author: Author,
}

/// Who wrote what is being read, which decides the advice for an unknown name.
#[derive(Clone, Copy, Default)]
pub(super) enum Author {
    /// An earlier version of the game, so the name was right once.
    #[default]
    Game,
    /// Someone who may have misspelt it.
    Person,
}

impl Report {
    /// For a file that is written by hand.
    pub(crate) fn for_person() -> Self {
        Self { author: Author::Person, ..Self::default() }
    }

    /// An error of our own.
    pub(crate) fn refuse<E: de::Error>(&self, cause: impl fmt::Display) -> E {
        E::custom(self.message.borrow_mut().insert(cause.to_string()))
    }

    /// Says in which place an error arose. Keeps the format's own error if that cannot hold text.
    pub(crate) fn within<E: de::Error>(&self, place: fmt::Arguments<'_>, error: E) -> E {
        let holds_text = E::custom("?").to_string().contains('?');
        let ours = self.message.take().filter(|_| !holds_text);
        let placed =
            self.refuse(format!("in {place}: {}", ours.unwrap_or_else(|| error.to_string())));
        if holds_text { placed } else { error }
    }

    pub(crate) fn conclude(self, error: impl de::Error) -> LoadError {
        LoadError::new(self.message.into_inner().unwrap_or_else(|| error.to_string()))
    }
}
