//! What an edit must know of a value and a plain [`Value`] does not say.
//!
//! A mark is a variant around the part that it describes, with a name that no Rust enum has. Decoding
//! looks through marks, and no marked value leaves the crate.

use super::Value;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mark {
    /// A field that names the variant whose fields follow it.
    Tag,
    /// A field that names the variant whose data is the next field.
    AdjacentTag,
    /// A map that holds the fields of a struct with `#[serde(flatten)]`.
    Flattened,
    /// A sequence of fixed length.
    Tuple,
    /// A sequence that chooses its own order, and holds nothing twice.
    Set,
    /// An event [`Cursor`](crate::Cursor).
    Cursor,
}

const NAMES: [(Mark, &str); 6] = [
    (Mark::Tag, "\0tag"),
    (Mark::AdjacentTag, "\0adjacent tag"),
    (Mark::Flattened, "\0flattened"),
    (Mark::Tuple, "\0tuple"),
    (Mark::Set, "\0set"),
    (Mark::Cursor, "\0cursor"),
];

impl Value {
    pub(crate) fn with_mark(self, mark: Mark) -> Self {
        Self::variant(NAMES[mark as usize].1, self)
    }

    pub(crate) fn mark(&self) -> Option<Mark> {
        let Self::Variant(name, _) = self else { return None };
        NAMES.iter().find(|mark| mark.1 == *name).map(|mark| mark.0)
    }

    pub(crate) fn is_tag(&self) -> bool {
        matches!(self.mark(), Some(Mark::Tag | Mark::AdjacentTag))
    }

    /// The value inside any marks.
    pub(crate) fn bare(&self) -> &Self {
        match self {
            Self::Variant(_, inner) if self.mark().is_some() => inner.bare(),
            _ => self,
        }
    }

    pub(crate) fn bare_mut(&mut self) -> &mut Self {
        match (self.mark(), self) {
            (Some(_), Self::Variant(_, inner)) => inner.bare_mut(),
            (_, bare) => bare,
        }
    }
}
