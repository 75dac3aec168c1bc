//! A difference between two worlds, with both values.

use crate::data::reflect::Value;
use crate::save::diff::{self, Entries};
use crate::{Difference, Ecs, Savable};
use alloc::vec::Vec;
use core::fmt;
use serde::Serialize;

/// A line names this many of the parts that differ, and gives this many characters of each value.
const MOST_PARTS: usize = 8;
const MOST_CHARS: usize = 200;

/// A difference between two worlds, and what each has there. See
/// [`differences`](crate::Compare::differences).
///
/// It prints as one line that names the fields that differ. A long line is cut short, unless it is
/// printed with `{:#}`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mismatch {
    /// Where the worlds differ.
    pub difference: Difference,
    /// What the first world has there, if anything. An entity is a struct of its saved components.
    pub ours: Option<Value>,
    /// What the second world has there, if anything.
    pub theirs: Option<Value>,
}

pub(super) fn all<W: Savable + Ecs>(ours: &W, theirs: &W) -> Vec<Mismatch> {
    let side = |world: &W, difference| {
        let mut entries = Vec::new();
        diff::show(world, difference, &mut entries);
        match difference {
            Difference::Entity(entity) => world.contains(entity).then_some(Value::Struct(entries)),
            _ => entries.pop().map(|(_, value)| value),
        }
    };
    let with_values = |difference| Mismatch {
        difference,
        ours: side(ours, difference),
        theirs: side(theirs, difference),
    };
    diff::all(ours, theirs).into_iter().map(with_values).collect()
}

impl Entries for Vec<(&'static str, Value)> {
    fn entry(&mut self, name: &'static str, value: &impl Serialize) {
        let unreadable = Value::Unset("a value that cannot be serialised");
        self.push((name, Value::of(value).unwrap_or(unreadable)));
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.difference, &self.ours, &self.theirs) {
            (Difference::Entity(entity), ours, theirs) => {
                let world = if ours.is_some() { "ours" } else { "theirs" };
                write!(f, "entity {entity} is alive only in {world}: ")?;
                one(f, ours.as_ref().or(theirs.as_ref()))
            }
            (difference, Some(ours), Some(theirs)) => {
                write!(f, "{difference}")?;
                let parts = ours.unlike_parts(theirs);
                let shown = if f.alternate() { parts.len() } else { MOST_PARTS };
                for (index, part) in parts.iter().enumerate() {
                    f.write_str(if index == 0 { ": " } else { "; " })?;
                    if index == shown {
                        return write!(f, "and {} more", parts.len() - shown);
                    } else if !part.path.is_empty() {
                        write!(f, "{} is ", part.path.trim_start_matches('.'))?;
                    }
                    both(f, part.ours, part.theirs)?;
                }
                Ok(())
            }
            (difference, ours, theirs) => {
                write!(f, "{difference}: ")?;
                both(f, ours.as_ref(), theirs.as_ref())
            }
        }
    }
}

fn both(f: &mut fmt::Formatter<'_>, ours: Option<&Value>, theirs: Option<&Value>) -> fmt::Result {
    one(f, ours)?;
    f.write_str(" in ours and ")?;
    one(f, theirs)?;
    f.write_str(" in theirs")
}

fn one(f: &mut fmt::Formatter<'_>, value: Option<&Value>) -> fmt::Result {
    match value {
        Some(value) if f.alternate() => write!(f, "{value}"),
        Some(value) => write!(f, "{value:.MOST_CHARS$}"),
        None => f.write_str("absent"),
    }
}
