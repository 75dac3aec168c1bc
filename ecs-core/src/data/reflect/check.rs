//! Finding what a type has ignored or misread in a patch.
//!
//! serde passes over a field that it does not know. So each field of the patch is looked for in what
//! the new value writes. One that is not there may yet be an alias, be left out for being empty, or
//! have moved in a set: spoiling it and reading again settles that.

use super::marks::Mark;
use super::tree::Field;
use super::{Value, ValueError};
use crate::save::suggest::unknown_name;
use alloc::borrow::Cow;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

type Result = core::result::Result<(), ValueError>;

/// With more keys than this, a record of unknown type is taken for a map.
const MOST_FIELDS: usize = 64;

/// `written` has its marks. `is_ignored` says whether a changed patch still gives the same value.
pub(super) fn check(patch: &Value, written: &Value, is_ignored: &dyn Fn(&Value) -> bool) -> Result {
    let mut check = Check {
        patch,
        is_ignored,
        tags: BTreeSet::new(),
        has_infinity: false,
        route: Vec::new(),
        records: Vec::new(),
        cleared: BTreeSet::new(),
    };
    check.survey(written);
    check.value(patch, Some(written))
}

struct Check<'a> {
    patch: &'a Value,
    is_ignored: &'a dyn Fn(&Value) -> bool,
    /// The names of the fields that are tags, anywhere in the new value.
    tags: BTreeSet<Cow<'a, str>>,
    /// Whether an `f32` anywhere in it is infinite.
    has_infinity: bool,
    /// Where the check is in `patch`.
    route: Vec<usize>,
    /// The records on the way there, each with the number of the field that was taken.
    records: Vec<(&'a Value, usize)>,
    /// The [`situation`](Self::situation)s in which a field has proved to be read. Without this, a
    /// list would be read again for each of its items.
    cleared: BTreeSet<String>,
}

impl<'a> Check<'a> {
    fn survey(&mut self, written: &'a Value) {
        match written.bare() {
            Value::F32(number) => self.has_infinity |= number.is_infinite(),
            Value::Some(content) => self.survey(content),
            Value::Seq(items) => items.iter().for_each(|item| self.survey(item)),
            other => other.fields().into_iter().for_each(|Field { name, value }| {
                self.tags.extend(name.filter(|_| value.is_tag()));
                self.survey(value);
            }),
        }
    }

    fn part(&mut self, index: usize, patch: &'a Value, written: Option<&Value>) -> Result {
        self.route.push(index);
        self.value(patch, written)?;
        self.route.pop();
        Ok(())
    }

    /// `written` is what became of `patch`, if that is known.
    fn value(&mut self, patch: &'a Value, written: Option<&Value>) -> Result {
        match (patch, written.map(Value::bare)) {
            (Value::Some(content), Some(Value::Some(new))) => self.part(0, content, Some(new)),
            (Value::Some(content), _) => self.part(0, content, None),
            (_, Some(Value::Some(new))) => self.value(patch, Some(new)),
            (Value::F64(number), None | Some(Value::F32(_)))
                if self.has_infinity && number.is_finite() && (*number as f32).is_infinite() =>
            {
                Err(ValueError::too_large(*number))
            }
            (Value::Seq(items), new) => {
                let is_set = written.and_then(Value::mark) == Some(Mark::Set);
                let new = match new {
                    Some(Value::Seq(new)) if !is_set && new.len() == items.len() => &new[..],
                    _ => &[],
                };
                items.iter().enumerate().try_for_each(|(at, item)| {
                    self.part(at, item, new.get(at)).map_err(|it| it.within(&format!("[{at}]")))
                })
            }
            (Value::Struct(_) | Value::Map(_) | Value::Variant(..), _) => {
                self.record(patch, written)
            }
            _ => Ok(()),
        }
    }

    fn record(&mut self, patch: &'a Value, written: Option<&Value>) -> Result {
        let (given, new) = (patch.fields(), written.map(Value::fields).unwrap_or_default());
        let named = new.iter().filter_map(|it| Some((it.name.as_deref()?, it.value)));
        let mut kept: BTreeMap<_, _> = named.clone().collect();
        let is_other_variant = |field: &Field<'_>| {
            let tag = field.name.as_deref().and_then(|name| kept.get(name));
            tag.is_some_and(|tag| tag.is_tag() && tag.as_key() != field.value.as_key())
        };
        if given.iter().any(is_other_variant) {
            kept.clear();
        }
        let is_map = match written.map(|it| (it.bare(), it.mark())) {
            Some((Value::Map(_), mark)) => mark != Some(Mark::Flattened),
            Some((Value::Struct(_) | Value::Variant(..), _)) => false,
            _ => matches!(patch, Value::Map(entries) if entries.len() > MOST_FIELDS),
        };
        for (at, field) in given.iter().enumerate().filter(|(_, it)| *it.value != Value::Absent) {
            let name = field.name.as_deref();
            let new = name.and_then(|name| kept.get(name)).copied();
            self.records.extend((!is_map).then_some((patch, at)));
            let is_field = !is_map && !matches!(patch, Value::Variant(..));
            let outcome = match name {
                Some(name) if is_field && new.is_none() && self.is_stray(at, name) => {
                    let known = named.clone().map(|field| field.0);
                    Err(ValueError::new(unknown_name("field", name, known)))
                }
                _ => self.part(at, field.value, new),
            };
            outcome.map_err(|error| error.within(name.unwrap_or(&format!("[{at}]"))))?;
            self.records.truncate(self.records.len() - usize::from(!is_map));
        }
        Ok(())
    }

    fn is_stray(&mut self, field: usize, name: &str) -> bool {
        if !self.cleared.insert(self.situation() + name) {
            return false;
        }
        let mut spoilt = self.patch.clone();
        *spoilt.part_mut(&self.route).part_mut(&[field]) = Value::unreadable();
        (self.is_ignored)(&spoilt)
    }

    /// All that decides whether a field is read: the names and tags of each record on the way to it.
    fn situation(&self) -> String {
        let mut text = String::new();
        for &(record, taken) in &self.records {
            if matches!(record, Value::Map(entries) if entries.len() > MOST_FIELDS) {
                continue;
            }
            for Field { name, value } in record.fields() {
                let tag = value.as_key().filter(|_| name.iter().any(|it| self.tags.contains(it)));
                text += &format!("{name:?}{tag:?}");
            }
            text += &format!("{taken}");
        }
        text
    }
}
