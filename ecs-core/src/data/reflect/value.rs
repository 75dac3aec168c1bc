//! A Rust value in serde's data model, held exactly.

use super::ValueError;
use super::decode::Decoder;
use super::encode::Detail;
use crate::Entity;
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Any Rust value, as serde sees it. A newtype is its content, and a `#[serde(skip)]` field is not
/// there at all.
///
/// ```
/// use ecs_core::reflect::Value;
///
/// let value = Value::of(&(7u8, Some("key")))?;
/// let key = Value::Some(Box::new(Value::Text("key".into())));
/// assert_eq!(value, Value::Seq(vec![Value::Int(7), key]));
/// assert_eq!(value.to::<(u64, Option<String>)>()?.0, 7);
/// # Ok::<(), ecs_core::reflect::ValueError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// `()`, a unit struct, or the data of a variant that has none.
    Unit,
    /// A `bool`.
    Bool(bool),
    /// An integer of any type.
    Int(i128),
    /// An integer above `i128::MAX`.
    Huge(u128),
    /// An `f32`.
    F32(f32),
    /// An `f64`.
    F64(f64),
    /// A string or a `char`.
    Text(String),
    /// What serde writes as raw bytes. A plain `Vec<u8>` is a [`Seq`](Self::Seq).
    Bytes(Vec<u8>),
    /// A handle.
    Entity(Entity),
    /// An empty `Option`.
    None,
    /// An `Option`'s content.
    Some(Box<Value>),
    /// A list, set, array or tuple.
    Seq(Vec<Value>),
    /// A map's keys and values, or the fields of a struct that uses `#[serde(flatten)]`.
    Map(Vec<(Value, Value)>),
    /// A struct's fields.
    Struct(Vec<(&'static str, Value)>),
    /// An enum's variant, and its data.
    Variant(&'static str, Box<Value>),
    /// A field that serde leaves out when writing, and fills in when reading.
    Absent,
    /// A gap in a value that a tool is building. [`to`](Self::to) fails there, with this cause.
    Unset(&'static str),
}

/// The way from a value, or a type, to one of its parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Step {
    /// A struct's field.
    Field(&'static str),
    /// An element of a tuple or a list.
    Index(usize),
    /// An `Option`'s content.
    Some,
    /// The data of an enum's variant.
    Variant(&'static str),
    /// The key of a map's entry with this number.
    Key(usize),
    /// The value of a map's entry with this number.
    Entry(usize),
}

impl Value {
    /// The tree of a Rust value. Fails if its `Serialize` does. The entries of a `HashMap` or a
    /// `HashSet` are sorted, so that equal values give equal trees.
    pub fn of<T: Serialize + ?Sized>(value: &T) -> Result<Self, ValueError> {
        Detail::Plain.encode(value)
    }

    /// The Rust value of a tree. Fails if the type's `Deserialize` does.
    pub fn to<T: DeserializeOwned>(&self) -> Result<T, ValueError> {
        T::deserialize(Decoder(self))
    }

    /// Like [`to`](Self::to), but reuses `old`, so that serde leaves its skipped fields alone.
    ///
    /// It is several times faster than [`write_into`](Self::write_into). But a list's items are reused by
    /// position, even if they have moved, and after an error `old` may be partly written.
    pub fn read_into<T: DeserializeOwned>(&self, old: &mut T) -> Result<(), ValueError> {
        T::deserialize_in_place(Decoder(self), old)
    }

    /// A [`Variant`](Self::Variant) with this data.
    pub fn variant(name: &'static str, data: Self) -> Self {
        Self::Variant(name, Box::new(data))
    }

    /// The part at the end of a path, if the value has one there.
    pub fn at(&self, path: &[Step]) -> Option<&Self> {
        path.iter().try_fold(self, |value, &step| match (value, step) {
            (Self::Struct(fields), Step::Field(name)) => {
                fields.iter().find(|field| field.0 == name).map(|field| &field.1)
            }
            (Self::Seq(items), Step::Index(index)) => items.get(index),
            (Self::Some(inner), Step::Some) => Some(&**inner),
            (Self::Variant(name, data), Step::Variant(wanted)) if *name == wanted => Some(&**data),
            (Self::Map(entries), Step::Key(index)) => entries.get(index).map(|entry| &entry.0),
            (Self::Map(entries), Step::Entry(index)) => entries.get(index).map(|entry| &entry.1),
            _ => None,
        })
    }

    /// Like [`at`](Self::at), to change the part.
    pub fn at_mut(&mut self, path: &[Step]) -> Option<&mut Self> {
        path.iter().try_fold(self, |value, &step| match (value, step) {
            (Self::Struct(fields), Step::Field(name)) => {
                fields.iter_mut().find(|field| field.0 == name).map(|field| &mut field.1)
            }
            (Self::Seq(items), Step::Index(index)) => items.get_mut(index),
            (Self::Some(inner), Step::Some) => Some(&mut **inner),
            (Self::Variant(name, data), Step::Variant(wanted)) => {
                (*name == wanted).then_some(&mut **data)
            }
            (Self::Map(entries), Step::Key(index)) => Some(&mut entries.get_mut(index)?.0),
            (Self::Map(entries), Step::Entry(index)) => Some(&mut entries.get_mut(index)?.1),
            _ => None,
        })
    }

    /// Visits every handle, also in a map's keys, a flattened struct and a tagged enum.
    pub fn for_each_entity(&mut self, visit: &mut impl FnMut(&mut Entity)) {
        match self {
            Self::Entity(entity) => visit(entity),
            _ => self.for_each_part(|part| part.for_each_entity(visit)),
        }
    }
}
