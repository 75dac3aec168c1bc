//! Laying part of a value over a whole one.
//!
//! Structs merge field by field, down through tuples, `Some` and an unchanged variant. Lists, maps and
//! a changed variant are replaced whole.

use super::marks::Mark;
use super::probe::Found;
use super::tree::Field;
use super::{Step, TypeInfo, Value};
use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;

/// What to do where a patch names a field that the old value lacks. That may be a slip, an alias, or
/// another variant of an enum that has no tag. Only the type can tell, by taking the result or not.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Guess {
    /// The new fields go after the old ones.
    Added,
    /// They go first, where a flattened enum looks for its variant.
    Preferred,
    /// They are the whole of an untagged enum.
    Replacing,
    /// They take the place of one of the [`Merged::rivals`].
    Displacing(usize),
}

pub(super) struct Merged {
    pub value: Value,
    /// How many old fields stand beside a new one.
    pub rivals: usize,
}

/// `base` has its marks.
pub(super) fn merge(ty: &TypeInfo, base: &Value, patch: &Value, guess: Guess) -> Merged {
    let mut merge = Merge { ty, base, guess, route: Vec::new(), path: Vec::new(), rivals: 0 };
    Merged { value: merge.value(base, patch), rivals: merge.rivals }
}

struct Merge<'a> {
    ty: &'a TypeInfo,
    base: &'a Value,
    guess: Guess,
    /// Where the merge is in `base`.
    route: Vec<usize>,
    /// The same place in the type.
    path: Vec<Step>,
    rivals: usize,
}

impl Merge<'_> {
    fn part(&mut self, index: usize, step: Step, old: &Value, patch: &Value) -> Value {
        self.route.push(index);
        self.path.push(step);
        let merged = self.value(old, patch);
        self.route.pop();
        self.path.pop();
        merged
    }

    fn value(&mut self, old: &Value, patch: &Value) -> Value {
        match (old.bare(), patch) {
            (Value::Some(old), Value::Some(patch)) => {
                Value::Some(Box::new(self.part(0, Step::Some, old, patch)))
            }
            (Value::Some(old), Value::Map(_)) => {
                Value::Some(Box::new(self.part(0, Step::Some, old, patch)))
            }
            (Value::Variant(name, old), Value::Variant(..) | Value::Map(_)) => {
                match &patch.fields()[..] {
                    [given] if given.name.as_deref() == Some(name) => {
                        Value::variant(name, self.part(0, Step::Variant(name), old, given.value))
                    }
                    _ => patch.clone(),
                }
            }
            (Value::Seq(items), Value::Seq(given))
                if old.mark() == Some(Mark::Tuple) && items.len() == given.len() =>
            {
                let item = |at| self.part(at, Step::Index(at), &items[at], &given[at]);
                Value::Seq((0..items.len()).map(item).collect())
            }
            // Such a patch was made from a Rust value, so it is whole.
            (Value::Struct(_), Value::Struct(_)) if !self.is_plain_struct() => patch.clone(),
            (Value::Struct(_), Value::Struct(_) | Value::Map(_)) => self.record(old.bare(), patch),
            (Value::Map(_), Value::Map(_)) if old.mark() == Some(Mark::Flattened) => {
                self.record(old.bare(), patch)
            }
            _ => patch.clone(),
        }
    }

    fn is_plain_struct(&self) -> bool {
        matches!(self.ty.ask(&self.path).found.take(), Some(Found::Struct(..)))
    }

    fn record(&mut self, old: &Value, patch: &Value) -> Value {
        let (olds, given) = (old.fields(), patch.fields());
        let names = olds.iter().enumerate().filter_map(|(at, it)| Some((it.name.as_deref()?, at)));
        let places: BTreeMap<_, _> = names.collect();
        // For each old field, what the patch gives it. Then the patch's fields that are new.
        let (mut edits, mut added) = (alloc::vec![None; olds.len()], Vec::new());
        for (index, field) in given.iter().enumerate() {
            match field.name.as_deref().and_then(|name| places.get(name)) {
                Some(&at) => edits[at] = Some(field.value),
                None => added.push(index),
            }
        }
        let is_untagged =
            matches!(old, Value::Struct(_)) && !olds.iter().any(|it| it.value.is_tag());
        if self.guess == Guess::Replacing && is_untagged && !added.is_empty() {
            return patch.clone();
        }

        let is_stale = self.fields_of_old_variants(old, &olds, &edits);
        let mut fields = Vec::new();
        for (at, field) in olds.iter().enumerate() {
            let step =
                if let Value::Struct(it) = old { Step::Field(it[at].0) } else { Step::Entry(at) };
            let value = match (edits[at], is_stale[at]) {
                (Some(patch), false) => self.part(at, step, field.value, patch),
                (Some(patch), true) => patch.clone(),
                (None, false) if added.is_empty() || !self.is_displaced() => field.value.clone(),
                (None, _) => continue,
            };
            fields.push((old, at, value));
        }
        let kept = fields.len();
        fields.extend(added.into_iter().map(|index| (patch, index, given[index].value.clone())));
        if self.guess == Guess::Preferred {
            fields.rotate_left(kept);
        }
        assemble(fields, matches!(patch, Value::Struct(_)))
    }

    fn is_displaced(&mut self) -> bool {
        self.rivals += 1;
        self.guess == Guess::Displacing(self.rivals - 1)
    }

    /// Which of the old fields belong to a variant whose tag the patch changes.
    fn fields_of_old_variants(
        &self,
        old: &Value,
        olds: &[Field<'_>],
        edits: &[Option<&Value>],
    ) -> Vec<bool> {
        let mut is_stale = alloc::vec![false; olds.len()];
        for (tag, field) in olds.iter().enumerate().filter(|(_, it)| it.value.is_tag()) {
            if edits[tag].is_none_or(|new| new.as_key() == field.value.as_key()) {
                continue;
            }
            let is_adjacent = field.value.mark() == Some(Mark::AdjacentTag);
            let is_first = olds[..tag].iter().all(|it| it.value.is_tag());
            let is_whole_enum = match (old, self.ty.ask(&self.path).found.take()) {
                (Value::Struct(_), Some(Found::Struct(..))) => is_adjacent,
                (Value::Struct(_), _) | (_, Some(Found::Plain(_))) => is_first,
                _ => false,
            };
            let belongs = |&at: &usize| match old {
                _ if is_whole_enum => true,
                Value::Map(_) if is_adjacent => at == tag + 1 && self.is_read_after(tag, at),
                Value::Map(_) => self.is_read_by_a_variant(at),
                _ => false,
            };
            (tag + 1..olds.len()).take_while(belongs).for_each(|at| is_stale[at] = true);
        }
        is_stale
    }

    /// Flattening hides whose a field is, but the order of errors shows it. Only the reader of a tagged
    /// variant minds a key that is no name, so only there does it matter which of two faults comes first.
    fn is_read_by_a_variant(&self, field: usize) -> bool {
        let with_bad_key_at = |at| {
            self.refusal(field, |entries| entries.insert(at, (Value::Bool(true), Value::Unit)))
        };
        with_bad_key_at(field) != with_bad_key_at(field + 1)
    }

    /// A struct reads its own fields before any that are flattened into it.
    fn is_read_after(&self, tag: usize, field: usize) -> bool {
        self.refusal(field, |_| {})
            != self.refusal(field, |it| it[tag].1 = Value::Text("\0".into()))
    }

    /// What the type says to the old value, if one field of this record is unreadable.
    fn refusal(
        &self,
        field: usize,
        damage: impl FnOnce(&mut Vec<(Value, Value)>),
    ) -> Option<super::ValueError> {
        let mut trial = self.base.clone();
        if let Value::Map(entries) = trial.part_mut(&self.route).bare_mut() {
            entries[field].1 = Value::unreadable();
            damage(entries);
        }
        self.ty.decode(&trial).err()
    }
}

/// Each field comes with the record that holds its name, and its number there.
fn assemble(fields: Vec<(&Value, usize, Value)>, is_struct: bool) -> Value {
    let (mut named, mut keyed) = (Vec::new(), Vec::new());
    for (record, at, value) in fields {
        match record {
            Value::Struct(fields) if is_struct => named.push((fields[at].0, value)),
            _ if value == Value::Absent => {}
            Value::Struct(fields) => keyed.push((Value::Text(fields[at].0.into()), value)),
            Value::Map(entries) => keyed.push((entries[at].0.clone(), value)),
            _ => unreachable!("only structs and maps are records"),
        }
    }
    if is_struct { Value::Struct(named) } else { Value::Map(keyed) }
}
