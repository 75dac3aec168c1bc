//! What a type expects at one place.

use alloc::vec::Vec;

/// What a type expects at one place, one level deep. [`TypeInfo::shape`](super::TypeInfo::shape)
/// gives it, and gives its parts' shapes for a longer path. A newtype has the shape of its content.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum TypeShape {
    /// `()`, a unit struct, or the data of a variant that has none.
    Unit,
    /// A `bool`.
    Bool,
    /// An integer.
    Int(Integer),
    /// An `f32`.
    F32,
    /// An `f64`.
    F64,
    /// A `char`.
    Char,
    /// A `String`, or a type that is written as one.
    String,
    /// A `PathBuf`.
    Path,
    /// Raw bytes.
    Bytes,
    /// A handle.
    Entity,
    /// An `Option`. Its content is at [`Step::Some`](super::Step::Some).
    Option,
    /// A list or a set. Its items are at any [`Step::Index`](super::Step::Index).
    List,
    /// A map. Its parts are at any [`Step::Key`](super::Step::Key) and
    /// [`Step::Entry`](super::Step::Entry).
    Map,
    /// A tuple or an array, and its length.
    Tuple(TypeName, usize),
    /// A struct, and its fields.
    Struct(TypeName, Vec<Spelling>),
    /// An enum, and its variants.
    Enum(TypeName, Vec<Spelling>),
    /// A struct that uses `#[serde(flatten)]`, which hides the names and types of its fields.
    Flattened,
    /// A type that looks at the value to decide, such as an untagged or internally tagged enum.
    Any,
    /// The type has no such place, or its `Deserialize` fails before it gets there.
    Unknown,
}

/// What a tuple, struct or enum is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeName {
    /// It is a plain tuple or an array.
    Anonymous,
    /// It is the fields of an enum's variant.
    Variant,
    /// serde's name for it.
    Named(&'static str),
}

/// An integer type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Integer {
    /// The primitive's name, such as `u8`.
    pub name: &'static str,
    /// Its least value.
    pub min: i128,
    /// Its greatest value, or `i128::MAX` for `u128`.
    pub max: i128,
    /// Whether it is a `NonZero`.
    pub is_nonzero: bool,
}

/// The names of a field or a variant.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spelling {
    /// The name that serde writes.
    pub name: &'static str,
    /// The others that it reads.
    pub aliases: Vec<&'static str>,
}

impl Spelling {
    /// Whether this is its name or one of its aliases.
    pub fn answers_to(&self, name: &str) -> bool {
        self.name == name || self.aliases.contains(&name)
    }
}
