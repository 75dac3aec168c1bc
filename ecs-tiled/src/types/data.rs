//! What Tiled needs of a reflected value beyond its tree: colours, and the gaps that a level left.

use super::Data;
use crate::problem::{Fault, shorten};
use crate::{Color, ProblemKind};
use ecs_core::reflect::ValueError;

pub(super) const CHANNELS: [&str; 4] = ["r", "g", "b", "a"];

impl Color {
    pub(super) fn to_data(self) -> Data {
        let channels = [self.r, self.g, self.b, self.a].map(|channel| Data::Int(channel.into()));
        Data::Struct(CHANNELS.into_iter().zip(channels).collect())
    }
}

/// An error for each part that is still unset.
pub(super) fn unset(data: &Data) -> Vec<Fault> {
    let within = |name: &str, part: &Data| -> Vec<_> {
        unset(part).into_iter().map(|fault| fault.within(name)).collect()
    };
    match data {
        Data::Unset(message) => vec![Fault::error(ProblemKind::InvalidValue, *message)],
        Data::Some(inner) => within("value", inner),
        Data::Variant(name, payload) => within(name, payload),
        Data::Struct(fields) => fields.iter().flat_map(|(name, part)| within(name, part)).collect(),
        Data::Seq(items) => items.iter().flat_map(unset).collect(),
        _ => Vec::new(),
    }
}

impl From<ValueError> for Fault {
    fn from(error: ValueError) -> Self {
        let fault = Self::error(ProblemKind::InvalidValue, shorten(error.cause()));
        Self { property: error.path().to_owned(), ..fault }
    }
}
