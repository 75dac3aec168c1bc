//! Laying part of a value over a whole one.
//!
//! Structs merge field by field, down through tuples, `Some` and an unchanged variant. Lists, maps and
//! a changed variant are replaced whole.

use super::error::path_text;
use super::{Spelling, Step, TypeInfo, TypeShape, Value, ValueError};
use crate::save::suggest::unknown_name;
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

type Result<T = Value> = core::result::Result<T, ValueError>;

/// What to do with fields that were read for a type that hides its own, such as an untagged enum.
#[derive(Clone, Copy, PartialEq)]
enum Hidden {
    Merge,
    Replace,
}

impl TypeInfo {
    /// `patch` over `base`, checked by the type's own `Deserialize`.
    pub(super) fn patched(&self, base: Option<&Value>, patch: &Value) -> Result {
        let attempt = |hidden| {
            let mut merge = Merge { ty: self, path: Vec::new(), hidden };
            let merged = merge.value(base, patch)?;
            merge.check_kept(patch, &self.round_trip(&merged)?)?;
            Ok(merged)
        };
        // Only the type can tell whether such fields belong to the variant that it has now.
        attempt(Hidden::Merge).or_else(|error| attempt(Hidden::Replace).map_err(|_| error))
    }

    /// The true name of a field of the struct at `path`. `None` if serde writes the field but never
    /// reads it, so that a value can be given back as it was written.
    pub(super) fn field_named(
        &self,
        path: &[Step],
        fields: &[Spelling],
        given: &str,
    ) -> core::result::Result<Option<&'static str>, String> {
        if let Some(field) = fields.iter().find(|field| field.answers_to(given)) {
            return Ok(Some(field.name));
        }
        match self.written(path) {
            Some(Value::Struct(written)) if written.iter().any(|it| it.0 == given) => Ok(None),
            _ => Err(unknown_name("field", given, fields.iter().map(|field| field.name))),
        }
    }
}

struct Merge<'t> {
    ty: &'t TypeInfo,
    path: Vec<Step>,
    hidden: Hidden,
}

impl Merge<'_> {
    fn at<T>(&mut self, step: Step, work: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(step);
        let result = work(self);
        self.path.pop();
        result
    }

    fn refuse(&self, name: &str, cause: String) -> ValueError {
        ValueError::new(cause).within(&path_text(&self.path, Some(name)))
    }

    fn part(&mut self, step: Step, base: Option<&Value>, patch: &Value) -> Result {
        self.at(step, |merge| merge.value(base.and_then(|base| base.at(&[step])), patch))
    }

    fn value(&mut self, base: Option<&Value>, patch: &Value) -> Result {
        let shape = || self.ty.shape(&self.path);
        Ok(match patch {
            Value::Some(content) => Value::Some(Box::new(self.part(Step::Some, base, content)?)),
            Value::Variant(name, data) => {
                Value::variant(name, self.part(Step::Variant(name), base, data)?)
            }
            Value::Seq(items) => {
                let base = base.filter(|_| matches!(shape(), TypeShape::Tuple(..)));
                let item = |(index, item)| self.part(Step::Index(index), base, item);
                Value::Seq(items.iter().enumerate().map(item).collect::<Result<_>>()?)
            }
            Value::Struct(given) => match shape() {
                TypeShape::Struct(_, known) => self.fields(&known, base, given)?,
                _ => patch.clone(),
            },
            Value::Map(given) => match (shape(), base) {
                (TypeShape::Map, _) => {
                    let entry = |(index, (key, value)): (_, &(Value, _))| {
                        Ok((key.clone(), self.part(Step::Entry(index), None, value)?))
                    };
                    Value::Map(given.iter().enumerate().map(entry).collect::<Result<_>>()?)
                }
                _ if self.hidden == Hidden::Replace => patch.clone(),
                (TypeShape::Flattened, Some(Value::Map(base))) => {
                    blend_entries(base.clone(), given)
                }
                (_, Some(base)) => blend(base, patch),
                (_, None) => patch.clone(),
            },
            _ => patch.clone(),
        })
    }

    fn fields(
        &mut self,
        known: &[Spelling],
        base: Option<&Value>,
        given: &[(&'static str, Value)],
    ) -> Result {
        let base = base.filter(|base| !self.changes_adjacent_tag(known, base, given));
        let mut fields =
            if let Some(Value::Struct(base)) = base { base.clone() } else { Vec::new() };
        for (name, patch) in given {
            let found = self.ty.field_named(&self.path, known, name);
            let Some(name) = found.map_err(|cause| self.refuse(name, cause))? else { continue };
            let value = self.part(Step::Field(name), base, patch)?;
            match fields.iter_mut().find(|field| field.0 == name) {
                Some(field) => field.1 = value,
                None => fields.push((name, value)),
            }
        }
        Ok(Value::Struct(fields))
    }

    /// serde shows an adjacently tagged enum as a struct of two fields, the first of which is an enum
    /// with the struct's own name.
    fn changes_adjacent_tag(
        &mut self,
        known: &[Spelling],
        base: &Value,
        given: &[(&'static str, Value)],
    ) -> bool {
        let [tag, _] = known else { return false };
        let (step, new) = (Step::Field(tag.name), given.iter().find(|it| it.0 == tag.name));
        new.is_some_and(|new| base.at(&[step]) != Some(&new.1))
            && match (self.ty.shape(&self.path), self.at(step, |it| it.ty.shape(&it.path))) {
                (TypeShape::Struct(outer, _), TypeShape::Enum(inner, _)) => outer == inner,
                _ => false,
            }
    }

    /// A type that hides its fields ignores a misspelt one, which is then missing from what it writes.
    fn check_kept(&mut self, patch: &Value, written: &Value) -> Result<()> {
        let mut part = |step, patch| match written.at(&[step]) {
            Some(written) => self.at(step, |merge| merge.check_kept(patch, written)),
            None => Ok(()),
        };
        match (patch, written) {
            (Value::Some(content), _) => part(Step::Some, content),
            (_, Value::Some(_)) => part(Step::Some, patch),
            (Value::Variant(name, data), _) => part(Step::Variant(name), data),
            (Value::Struct(fields), _) => {
                fields.iter().try_for_each(|(name, value)| part(Step::Field(name), value))
            }
            (Value::Seq(items), Value::Seq(kept)) => {
                check_items(items.iter(), kept.len(), |at, item| part(Step::Index(at), item))
            }
            (Value::Map(entries), Value::Map(kept)) => {
                if self.ty.shape(&self.path) == TypeShape::Flattened {
                    let kept = kept.iter().filter_map(|(key, value)| Some((text(key)?, value)));
                    return self.check_names(entries, &kept.collect::<Vec<_>>());
                }
                check_items(entries.iter().map(|entry| &entry.1), kept.len(), |at, value| {
                    self.at(Step::Entry(at), |merge| merge.check_kept(value, &kept[at].1))
                })
            }
            (Value::Map(entries), Value::Struct(kept)) => {
                let kept: Vec<_> = kept.iter().map(|(name, value)| (*name, value)).collect();
                self.check_names(entries, &kept)
            }
            (Value::Map(entries), Value::Variant(name, data)) => {
                self.check_names(entries, &[(name, data)])
            }
            _ => Ok(()),
        }
    }

    fn check_names(&self, given: &[(Value, Value)], kept: &[(&str, &Value)]) -> Result<()> {
        for (name, value) in given.iter().filter_map(|(key, value)| Some((text(key)?, value))) {
            match kept.iter().find(|kept| kept.0 == name) {
                Some((_, written)) => {
                    // No path leads into such a type, so the search starts afresh, with no shapes.
                    let shapeless = TypeInfo::of::<()>(None);
                    let mut inner = Merge { ty: &shapeless, path: Vec::new(), hidden: self.hidden };
                    let place =
                        |error: ValueError| error.within(&path_text(&self.path, Some(name)));
                    inner.check_kept(value, written).map_err(place)?;
                }
                // `skip_serializing_if` leaves no trace of an empty field in a flattened struct.
                None if is_empty(value) => {}
                None => {
                    let cause = unknown_name("field", name, kept.iter().map(|kept| kept.0));
                    return Err(self.refuse(name, cause));
                }
            }
        }
        Ok(())
    }
}

/// Checks each item against the one in its place, or else against any, since a set or a map reorders them.
fn check_items<'a>(
    items: impl Iterator<Item = &'a Value>,
    kept: usize,
    mut check: impl FnMut(usize, &'a Value) -> Result<()>,
) -> Result<()> {
    items.take(kept).enumerate().try_for_each(|(index, item)| {
        check(index, item)
            .or_else(|error| (0..kept).find_map(|at| check(at, item).ok()).ok_or(error))
    })
}

/// Merges what was read without a type into a struct that was written with one.
fn blend(base: &Value, patch: &Value) -> Value {
    match (base, patch) {
        (Value::Some(base), Value::Map(_)) => Value::Some(Box::new(blend(base, patch))),
        (Value::Struct(fields), Value::Map(given)) => {
            // An internally tagged enum writes its tag first.
            let changes_tag = fields.first().is_some_and(|(tag, old)| {
                text(old).is_some()
                    && given.iter().any(|it| text(&it.0) == Some(tag) && it.1 != *old)
            });
            let kept = fields.iter().filter(|field| !changes_tag && field.1 != Value::Absent);
            let kept = kept.map(|(name, value)| (Value::Text((*name).into()), value.clone()));
            blend_entries(kept.collect(), given)
        }
        _ => patch.clone(),
    }
}

fn blend_entries(mut entries: Vec<(Value, Value)>, given: &[(Value, Value)]) -> Value {
    let old = entries.len();
    for (key, patch) in given {
        match entries[..old].iter_mut().find(|entry| entry.0 == *key) {
            Some(entry) => entry.1 = blend(&entry.1, patch),
            None => entries.push((key.clone(), patch.clone())),
        }
    }
    Value::Map(entries)
}

fn text(value: &Value) -> Option<&str> {
    if let Value::Text(text) = value { Some(text) } else { None }
}

fn is_empty(value: &Value) -> bool {
    match value {
        Value::Seq(items) => items.is_empty(),
        Value::Map(entries) => entries.is_empty(),
        _ => matches!(value, Value::Unit | Value::None),
    }
}
