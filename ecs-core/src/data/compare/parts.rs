//! Comparing two [`Value`]s part by part.

use crate::data::reflect::{Step, Value};
use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::mem::discriminant;

/// A place where two values differ, from [`Value::unlike_parts`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct UnlikePart<'a> {
    /// The way to it, such as `.items[2].name` or `["key"]`. It is empty for the values as a whole.
    pub path: String,
    /// The first value's part. `None` for an item or an entry that only the second has.
    pub ours: Option<&'a Value>,
    /// The second value's part.
    pub theirs: Option<&'a Value>,
}

impl Value {
    /// The value's own parts, each with the step that leads to it. A map gives its values.
    pub fn parts(&self) -> Box<dyn Iterator<Item = (Step, &Self)> + '_> {
        match self {
            Self::Some(content) => Box::new([(Step::Some, &**content)].into_iter()),
            Self::Variant(name, data) => Box::new([(Step::Variant(name), &**data)].into_iter()),
            Self::Seq(items) => Box::new((0..).map(Step::Index).zip(items)),
            Self::Map(map) => Box::new((0..).map(Step::Entry).zip(map.iter().map(|it| &it.1))),
            Self::Struct(fields) => Box::new(fields.iter().map(|it| (Step::Field(it.0), &it.1))),
            _ => Box::new(core::iter::empty()),
        }
    }

    /// Like `==`, but as a checksum sees it: every NaN is the same, `0.0` and `-0.0` are not, and the
    /// order of a map does not count.
    pub fn same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::F32(a), Self::F32(b)) => a.to_bits() == b.to_bits() || a.is_nan() && b.is_nan(),
            (Self::F64(a), Self::F64(b)) => a.to_bits() == b.to_bits() || a.is_nan() && b.is_nan(),
            (Self::Map(a), Self::Map(b)) => {
                a.len() == b.len() && by_key(a, b).iter().all(|(_, pair)| agree(*pair))
            }
            _ if self.has_the_steps_of(other) => {
                self.parts().zip(other.parts()).all(|((_, a), (_, b))| a.same(b))
            }
            _ => self == other,
        }
    }

    /// The smallest parts in which two values are not the [`same`](Self::same).
    ///
    /// ```
    /// use ecs_core::reflect::Value;
    ///
    /// let (ours, theirs) = (Value::of(&[[1, 2], [3, 4]])?, Value::of(&[[1, 2], [5, 4]])?);
    /// let parts = ours.unlike_parts(&theirs);
    /// assert_eq!((&*parts[0].path, parts[0].theirs), ("[1][0]", Some(&Value::Int(5))));
    /// # Ok::<(), ecs_core::reflect::ValueError>(())
    /// ```
    pub fn unlike_parts<'a>(&'a self, other: &'a Self) -> Vec<UnlikePart<'a>> {
        let mut found = Vec::new();
        narrow(&String::new, [Some(self), Some(other)], &mut found);
        found
    }

    /// Whether both hold parts, and the same steps lead to them.
    fn has_the_steps_of(&self, other: &Self) -> bool {
        matches!(self, Self::Some(_) | Self::Variant(..) | Self::Seq(_) | Self::Struct(_))
            && discriminant(self) == discriminant(other)
            && self.parts().map(|(step, _)| step).eq(other.parts().map(|(step, _)| step))
    }
}

/// What each of two values has in one place.
type Pair<'a> = [Option<&'a Value>; 2];

fn agree(pair: Pair) -> bool {
    matches!(pair, [Some(a), Some(b)] if a.same(b))
}

/// `path` is put into words only for a part that differs.
fn narrow<'a>(path: &dyn Fn() -> String, pair: Pair<'a>, found: &mut Vec<UnlikePart<'a>>) {
    match pair {
        [Some(Value::Map(a)), Some(Value::Map(b))] => {
            for (key, pair) in by_key(a, b) {
                narrow(&|| format!("{}[{key}]", path()), pair, found);
            }
        }
        [Some(Value::Seq(a)), Some(Value::Seq(b))] if a.len() != b.len() => {
            // An item that came or went must not make all those after it look different.
            let start = a.iter().zip(b).take_while(|(a, b)| a.same(b)).count();
            let (a, b) = (&a[start..], &b[start..]);
            let end = a.iter().rev().zip(b.iter().rev()).take_while(|(a, b)| a.same(b)).count();
            let (a, b) = (&a[..a.len() - end], &b[..b.len() - end]);
            for at in 0..a.len().max(b.len()) {
                narrow(&|| format!("{}[{}]", path(), start + at), [a.get(at), b.get(at)], found);
            }
        }
        [Some(a), Some(b)] if a.has_the_steps_of(b) => {
            for ((step, a), (_, b)) in a.parts().zip(b.parts()) {
                let path = || match step {
                    Step::Field(name) | Step::Variant(name) => format!("{}.{name}", path()),
                    Step::Index(at) => format!("{}[{at}]", path()),
                    _ => path(),
                };
                narrow(&path, [Some(a), Some(b)], found);
            }
        }
        _ if agree(pair) => {}
        [ours, theirs] => found.push(UnlikePart { path: path(), ours, theirs }),
    }
}

/// Pairs the entries of two maps. Those of a key that comes more than once are paired in order.
fn by_key<'a>(a: &'a [(Value, Value)], b: &'a [(Value, Value)]) -> Vec<(&'a Value, Pair<'a>)> {
    let mut pairs: Vec<_> = a.iter().map(|(key, value)| (key, [Some(value), None])).collect();
    let in_step = a.iter().zip(b).take_while(|(a, b)| a.0.same(&b.0)).count();
    pairs.iter_mut().zip(&b[..in_step]).for_each(|((_, pair), (_, value))| pair[1] = Some(value));
    // A value has no order or hash, but its text has.
    let mut unpaired = BTreeMap::<String, Vec<usize>>::new();
    for at in (in_step..a.len()).rev() {
        unpaired.entry(a[at].0.to_string()).or_default().push(at);
    }
    for (key, value) in &b[in_step..] {
        match unpaired.get_mut(&key.to_string()).and_then(Vec::pop) {
            Some(at) => pairs[at].1[1] = Some(value),
            None => pairs.push((key, [None, Some(value)])),
        }
    }
    pairs
}
