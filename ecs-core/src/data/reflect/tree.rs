//! Walking and comparing [`Value`]s, whether they were read with their types or without.

use super::Value;
use alloc::borrow::Cow;
use alloc::string::ToString;
use alloc::vec::Vec;
use core::cmp::Ordering;

/// A struct's field, or a map's entry.
pub(super) struct Field<'a> {
    /// `None` for a key that text cannot hold.
    pub name: Option<Cow<'a, str>>,
    pub value: &'a Value,
}

impl Value {
    /// How a text format spells this as the key of a map.
    pub(crate) fn as_key(&self) -> Option<Cow<'_, str>> {
        match self.bare() {
            Self::Text(text) => Some(text.into()),
            Self::Variant(name, data) if **data == Self::Unit => Some((*name).into()),
            Self::Bool(value) => Some(value.to_string().into()),
            Self::Int(value) => Some(value.to_string().into()),
            Self::Entity(entity) => Some(entity.to_bits().to_string().into()),
            _ => None,
        }
    }

    /// The parts that have names. Text spells a variant as a map with one entry, so that counts.
    pub(super) fn fields(&self) -> Vec<Field<'_>> {
        let named = |name: &'static str, value| Field { name: Some(name.into()), value };
        match self.bare() {
            Self::Struct(fields) => fields.iter().map(|it| named(it.0, &it.1)).collect(),
            Self::Variant(name, data) => alloc::vec![named(name, data)],
            Self::Map(entries) => {
                entries.iter().map(|(key, value)| Field { name: key.as_key(), value }).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The part at the end of a route, which gives the number of a part at each level.
    pub(super) fn part_mut(&mut self, route: &[usize]) -> &mut Self {
        route.iter().fold(self, |value, &index| match value.bare_mut() {
            Self::Some(inner) | Self::Variant(_, inner) => inner,
            Self::Seq(items) => &mut items[index],
            Self::Struct(fields) => &mut fields[index].1,
            Self::Map(entries) => &mut entries[index].1,
            _ => unreachable!("a route is made by walking the same value"),
        })
    }

    /// Visits the value's own parts, and a map's keys.
    pub(crate) fn for_each_part(&mut self, mut visit: impl FnMut(&mut Self)) {
        match self {
            Self::Some(inner) | Self::Variant(_, inner) => visit(inner),
            Self::Seq(items) => items.iter_mut().for_each(visit),
            Self::Struct(fields) => fields.iter_mut().for_each(|field| visit(&mut field.1)),
            Self::Map(entries) => entries.iter_mut().for_each(|(key, value)| {
                visit(key);
                visit(value);
            }),
            _ => {}
        }
    }

    /// Something that nearly every type refuses, and that serde can still hold while it looks ahead.
    /// Putting it in a field shows whether that field is read.
    pub(super) fn unreadable() -> Self {
        Self::Bytes(alloc::vec![0xff])
    }

    /// An order of all values, in which floats go by their bits and marks do not count.
    pub(crate) fn order(&self, other: &Self) -> Ordering {
        match (self.bare(), other.bare()) {
            (Self::Bool(a), Self::Bool(b)) => a.cmp(b),
            (Self::Int(a), Self::Int(b)) => a.cmp(b),
            (Self::Huge(a), Self::Huge(b)) => a.cmp(b),
            (Self::F32(a), Self::F32(b)) => a.total_cmp(b),
            (Self::F64(a), Self::F64(b)) => a.total_cmp(b),
            (Self::Text(a), Self::Text(b)) => a.cmp(b),
            (Self::Bytes(a), Self::Bytes(b)) => a.cmp(b),
            (Self::Entity(a), Self::Entity(b)) => a.cmp(b),
            (Self::Some(a), Self::Some(b)) => a.order(b),
            (Self::Variant(a, x), Self::Variant(b, y)) => a.cmp(b).then_with(|| x.order(y)),
            (Self::Seq(a), Self::Seq(b)) => in_turn(a, b, Self::order),
            (Self::Struct(a), Self::Struct(b)) => {
                in_turn(a, b, |a, b| a.0.cmp(b.0).then_with(|| a.1.order(&b.1)))
            }
            (Self::Map(a), Self::Map(b)) => {
                in_turn(a, b, |a, b| a.0.order(&b.0).then_with(|| a.1.order(&b.1)))
            }
            (a, b) => a.rank().cmp(&b.rank()),
        }
    }

    fn rank(&self) -> u8 {
        match self {
            Self::Unit => 0,
            Self::Bool(_) => 1,
            Self::Int(_) => 2,
            Self::Huge(_) => 3,
            Self::F32(_) => 4,
            Self::F64(_) => 5,
            Self::Text(_) => 6,
            Self::Bytes(_) => 7,
            Self::Entity(_) => 8,
            Self::None => 9,
            Self::Some(_) => 10,
            Self::Seq(_) => 11,
            Self::Map(_) => 12,
            Self::Struct(_) => 13,
            Self::Variant(..) => 14,
            Self::Absent => 15,
            Self::Unset(_) => 16,
        }
    }
}

fn in_turn<T>(a: &[T], b: &[T], order: impl Fn(&T, &T) -> Ordering) -> Ordering {
    let first = a.iter().zip(b).map(|(a, b)| order(a, b)).find(|order| order.is_ne());
    first.unwrap_or(a.len().cmp(&b.len()))
}
