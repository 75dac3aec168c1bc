//! A place in a template file, for an error.

use crate::LoadError;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

/// Each part is empty if it is not known.
#[derive(Default)]
pub(super) struct Spot {
    /// A name in quotes, or a number.
    pub file: String,
    pub archetype: String,
    pub component: String,
    pub field: String,
}

impl Spot {
    pub fn error(&self, cause: impl fmt::Display) -> LoadError {
        let names = [
            ("archetype", &self.archetype),
            ("component", &self.component),
            ("field", &self.field),
        ];
        let known = names.iter().filter(|(_, name)| !name.is_empty());
        let file = (!self.file.is_empty()).then(|| format!("file {}", self.file));
        let place: Vec<_> =
            file.into_iter().chain(known.map(|(noun, name)| format!("{noun} `{name}`"))).collect();
        let cause = cause.to_string();
        LoadError::new(match place.is_empty() {
            true => cause.trim_end().into(),
            false => format!("in {}: {}", place.join(", "), cause.trim_end()),
        })
    }
}
