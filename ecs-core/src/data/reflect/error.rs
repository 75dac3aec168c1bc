//! Why a value was refused, and where in it.

use super::Step;
use crate::Error;
use alloc::format;
use alloc::string::{String, ToString};
use core::fmt;

const DUPLICATE: &str = "duplicate field";

/// Why a value could not be read or written. It prints the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValueError {
    path: String,
    cause: String,
    refusal: Option<Error>,
}

impl ValueError {
    /// The way to the part at fault, such as `stats.max`. It is empty for the value as a whole.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// What is wrong there.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// The world's own reason, if it was the world that refused: a dead entity, a missing component, a
    /// requirement or a relation.
    pub fn refusal(&self) -> Option<Error> {
        self.refusal
    }

    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self { path: String::new(), cause: cause.to_string(), refusal: None }
    }

    pub(super) fn too_large(number: f64) -> Self {
        Self::new(format_args!("{number:e} is too large for an f32"))
    }

    pub(super) fn is_duplicate(&self) -> bool {
        self.cause.starts_with(DUPLICATE)
    }

    /// The same error, as seen from the value that has this one as its part `name`.
    pub(crate) fn within(mut self, name: &str) -> Self {
        let dot = if self.path.is_empty() || self.path.starts_with('[') { "" } else { "." };
        self.path = format!("{name}{dot}{}", self.path);
        self
    }
}

/// A path as `items[2].name`. `last` is a name that follows it.
pub(super) fn path_text(path: &[Step], last: Option<&str>) -> String {
    let mut text = String::new();
    for step in path {
        match step {
            Step::Field(name) | Step::Variant(name) => text += &format!(".{name}"),
            Step::Index(at) | Step::Key(at) | Step::Entry(at) => text += &format!("[{at}]"),
            Step::Some => {}
        }
    }
    text.extend(last.map(|name| format!(".{name}")));
    text.strip_prefix('.').unwrap_or(&text).into()
}

impl From<Error> for ValueError {
    fn from(error: Error) -> Self {
        Self { refusal: Some(error), ..Self::new(error) }
    }
}

impl fmt::Display for ValueError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path.is_empty() {
            write!(f, "in `{}`: ", self.path)?;
        }
        f.write_str(&self.cause)
    }
}

impl core::error::Error for ValueError {}

impl serde::de::Error for ValueError {
    fn duplicate_field(field: &'static str) -> Self {
        Self::new(format_args!("{DUPLICATE} `{field}`"))
    }

    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(message)
    }
}

impl serde::ser::Error for ValueError {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(message)
    }
}
