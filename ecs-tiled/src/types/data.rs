//! A Rust value in serde's data model, held exactly.

use crate::problem::{Fault, shorten};
use crate::{Color, ProblemKind};
use std::fmt;

/// Newtypes other than `Entity` leave no trace here.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Data {
    Unit,
    Bool(bool),
    Int(i128),
    /// Above `i128::MAX`.
    Huge(u128),
    F32(f32),
    F64(f64),
    Text(String),
    Bytes(Vec<u8>),
    Entity(u64),
    None,
    Some(Box<Data>),
    Seq(Vec<Data>),
    Map(Vec<(Data, Data)>),
    Struct(Vec<(&'static str, Data)>),
    Variant(&'static str, Box<Data>),
    /// A field that serde leaves out when writing, and fills in when reading.
    Absent,
    /// A value with no default. Holds what to tell whoever left it unset.
    Unset(&'static str),
}

/// The way from a value to one of its parts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    Field(&'static str),
    /// An element of a tuple or a list.
    Index(usize),
    Some,
    Variant(&'static str),
}

pub(super) const CHANNELS: [&str; 4] = ["r", "g", "b", "a"];

impl Data {
    pub(super) fn variant(name: &'static str, payload: Self) -> Self {
        Self::Variant(name, Box::new(payload))
    }

    pub(super) fn color(Color { r, g, b, a }: Color) -> Self {
        Self::Struct(CHANNELS.into_iter().zip([r, g, b, a].map(|c| Self::Int(c.into()))).collect())
    }

    pub(super) fn as_color(&self) -> Option<Color> {
        let [r, g, b, a] = CHANNELS.map(|name| match self.part(Step::Field(name)) {
            Some(&Self::Int(channel)) => u8::try_from(channel).ok(),
            _ => None,
        });
        Some(Color::rgba(r?, g?, b?, a?))
    }

    pub(super) fn part(&self, step: Step) -> Option<&Self> {
        match (self, step) {
            (Self::Struct(fields), Step::Field(name)) => {
                fields.iter().find(|field| field.0 == name).map(|field| &field.1)
            }
            (Self::Seq(items), Step::Index(index)) => items.get(index),
            (Self::Some(inner), Step::Some) => Some(inner),
            (Self::Variant(name, payload), Step::Variant(wanted)) if *name == wanted => {
                Some(payload)
            }
            _ => None,
        }
    }

    pub(super) fn at(&self, path: &[Step]) -> Option<&Self> {
        path.iter().try_fold(self, |data, &step| data.part(step))
    }

    pub(super) fn at_mut(&mut self, path: &[Step]) -> Option<&mut Self> {
        path.iter().try_fold(self, |data, &step| match (data, step) {
            (Self::Struct(fields), Step::Field(name)) => {
                fields.iter_mut().find(|field| field.0 == name).map(|field| &mut field.1)
            }
            (Self::Seq(items), Step::Index(index)) => items.get_mut(index),
            (Self::Some(inner), Step::Some) | (Self::Variant(_, inner), Step::Variant(_)) => {
                Some(&mut **inner)
            }
            _ => None,
        })
    }

    /// Visits the bits of every `Entity`.
    pub fn for_each_entity(&mut self, visit: &mut impl FnMut(&mut u64)) {
        match self {
            Self::Entity(bits) => visit(bits),
            Self::Some(inner) | Self::Variant(_, inner) => inner.for_each_entity(visit),
            Self::Seq(items) => items.iter_mut().for_each(|item| item.for_each_entity(visit)),
            Self::Struct(fields) => {
                fields.iter_mut().for_each(|field| field.1.for_each_entity(visit))
            }
            Self::Map(entries) => entries.iter_mut().for_each(|(key, value)| {
                key.for_each_entity(visit);
                value.for_each_entity(visit);
            }),
            _ => {}
        }
    }

    /// An error for each part that is still unset.
    pub(super) fn unset(&self) -> Vec<Fault> {
        let within = |name: &str, part: &Self| -> Vec<_> {
            part.unset().into_iter().map(|fault| fault.within(name)).collect()
        };
        match self {
            Self::Unset(message) => vec![Fault::error(ProblemKind::InvalidValue, *message)],
            Self::Some(inner) => within("value", inner),
            Self::Variant(name, payload) => within(name, payload),
            Self::Struct(fields) => {
                fields.iter().flat_map(|(name, part)| within(name, part)).collect()
            }
            Self::Seq(items) => items.iter().flat_map(Self::unset).collect(),
            _ => Vec::new(),
        }
    }
}

/// Why a type's own `Serialize` or `Deserialize` failed, and at which member.
#[derive(Debug)]
pub(crate) struct DataError(pub Box<Fault>);

impl DataError {
    pub(super) fn new(message: impl fmt::Display) -> Self {
        Self(Box::new(Fault::error(ProblemKind::InvalidValue, shorten(&message.to_string()))))
    }

    pub(super) fn within(mut self, step: &str) -> Self {
        self.0.prefix(step);
        self
    }
}

impl fmt::Display for DataError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for DataError {}

impl serde::de::Error for DataError {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(message)
    }
}

impl serde::ser::Error for DataError {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(message)
    }
}
