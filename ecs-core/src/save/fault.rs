//! The error that this layer passes around, and the two that it shows.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::{String, ToString};
use core::fmt;

/// A cause, after the places that it has passed through. It is one word, so that results stay small.
#[derive(Debug)]
#[allow(clippy::box_collection)]
pub(crate) struct Fault(Box<String>);

impl Fault {
    #[cold]
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self(Box::new(cause.to_string()))
    }

    /// Puts a place in front, such as "component `health`".
    #[cold]
    pub(crate) fn within(self, noun: &str, name: &str) -> Self {
        Self::from(format!("in {noun} `{name}`: {self}"))
    }

    /// Like [`within`](Self::within), for the parts of a value. Only the innermost few are kept, so
    /// that a recursive value does not bury the cause.
    #[cold]
    pub(super) fn within_part(self, noun: &str, name: &str) -> Self {
        const MOST_PLACES: usize = 8;
        if self.0.matches("`: ").count() < MOST_PLACES { self.within(noun, name) } else { self }
    }
}

impl From<String> for Fault {
    fn from(cause: String) -> Self {
        Self(Box::new(cause))
    }
}

impl serde::ser::Error for Fault {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self::new(cause)
    }
}

impl serde::de::Error for Fault {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self::new(cause)
    }
}

/// Why a save or a template file was refused. It prints the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadError(String);

impl LoadError {
    pub(crate) fn new(message: String) -> Self {
        Self(message)
    }
}

/// Why a save was not written: a value's `Serialize` failed, or the value nests too deeply. It prints
/// the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SaveError(String);

impl Fault {
    pub(super) fn in_loading(self) -> LoadError {
        LoadError::new(*self.0)
    }

    pub(super) fn in_saving(self) -> SaveError {
        SaveError(*self.0)
    }
}

macro_rules! errors {
    ($($error:ty),*) => {$(
        impl fmt::Display for $error {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&self.0)
            }
        }

        impl core::error::Error for $error {}
    )*};
}

errors!(Fault, LoadError, SaveError);
