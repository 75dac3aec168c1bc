//! The one way in which data changes a Rust value: merge, read, check, and write in place.

use super::check::check;
use super::encode::Detail;
use super::marks::Mark;
use super::merge::{Guess, Merged, merge};
use super::probe::Found;
use super::{Step, TypeInfo, TypeShape, Value, ValueError, number};
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;
use serde::Serialize;
use serde::de::DeserializeOwned;

type Result<T> = core::result::Result<T, ValueError>;

/// How many old fields a new one is tried in the place of.
const MOST_RIVALS: usize = 64;

/// How much of a value an edit gives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Extent {
    /// What it does not name is kept.
    Part,
    Whole,
}

/// A new value that its type has accepted.
pub(crate) struct Change {
    merged: Value,
    /// The new value with each list cut short before its first item that has moved, if any has.
    unmoved: Option<Value>,
    /// It owes nothing to the old value.
    pub fresh: Box<dyn Any>,
}

impl Value {
    /// Makes an existing Rust value equal to this whole one, and says whether that changed it.
    ///
    /// Unlike [`to`](Self::to), it keeps `#[serde(skip)]` fields, as
    /// [`set_value`](crate::ByName::set_value) does, and refuses a field that the type does not have.
    /// After an error the old value is as it was.
    ///
    /// ```
    /// use ecs_core::reflect::Value;
    ///
    /// #[derive(serde::Serialize, serde::Deserialize)]
    /// struct Sprite { scale: f32, #[serde(skip)] texture: u32 }
    ///
    /// let mut sprite = Sprite { scale: 1.0, texture: 7 };
    /// Value::Struct(vec![("scale", Value::F32(2.0))]).write_into(&mut sprite)?;
    /// assert_eq!((sprite.scale, sprite.texture), (2.0, 7));
    /// # Ok::<(), ecs_core::reflect::ValueError>(())
    /// ```
    pub fn write_into<T: Serialize + DeserializeOwned + 'static>(
        &self,
        old: &mut T,
    ) -> Result<bool> {
        TypeInfo::of::<T>(None).edit(old, self, Extent::Whole)
    }
}

impl TypeInfo {
    /// Changes `old`, all or nothing, and says whether it is now another value.
    pub(crate) fn edit(&self, old: &mut dyn Any, patch: &Value, extent: Extent) -> Result<bool> {
        let Some(change) = self.change(old, patch, extent)? else { return Ok(false) };
        self.apply(&change, old).map(|()| true)
    }

    /// What `patch` makes of `old`. `None` if it changes nothing.
    pub(crate) fn change(
        &self,
        old: &dyn Any,
        patch: &Value,
        extent: Extent,
    ) -> Result<Option<Change>> {
        let base = self.encode(old, Detail::Marked)?;
        let (mut change, mut written) =
            self.settle((extent == Extent::Part).then_some(&base), patch)?;
        if change.merged.order(&base).is_eq() || self.is_same(old, &*change.fresh)? {
            return Ok(None);
        }
        if cut_at_moves(&mut written, &base) && self.decode(&written).is_ok() {
            change.unmoved = Some(written);
        }
        Ok(Some(change))
    }

    /// A value that is given whole.
    pub(crate) fn build(&self, whole: &Value) -> Result<Box<dyn Any>> {
        self.settle(None, whole).map(|(change, _)| change.fresh)
    }

    pub(crate) fn apply(&self, change: &Change, old: &mut dyn Any) -> Result<()> {
        // serde reuses a list's items by position, which would hand one item another's skipped fields.
        let mut steps = change.unmoved.iter().chain([&change.merged]);
        steps.try_for_each(|value| self.decode_into(value, old))
    }

    /// Whether serde can see no difference.
    pub(crate) fn is_same(&self, a: &dyn Any, b: &dyn Any) -> Result<bool> {
        Ok(self.encode(a, Detail::Typed)?.order(&self.encode(b, Detail::Typed)?).is_eq())
    }

    /// The first reading of `patch` that the type takes in full, and what the new value writes.
    fn settle(&self, base: Option<&Value>, patch: &Value) -> Result<(Change, Value)> {
        let refusal = match self.guess(base, patch) {
            Ok(settled) => return Ok(settled),
            Err(refusal) => refusal,
        };
        let mut loose = patch.clone();
        self.loosen(&mut Vec::new(), &mut loose);
        if loose.order(patch).is_eq() {
            return Err(refusal.error);
        }
        self.guess(base, &loose).map_err(|it| if it.was_read { it.error } else { refusal.error })
    }

    fn guess(&self, base: Option<&Value>, patch: &Value) -> Attempt {
        let merged = |patch: &Value, guess| match base {
            Some(base) => merge(self, base, patch, guess),
            None => Merged { value: patch.clone(), rivals: 0 },
        };
        let Merged { value, rivals } = merged(patch, Guess::Added);
        let attempt = |value, guess| self.attempt(value, patch, &|it| merged(it, guess).value);
        attempt(value, Guess::Added).or_else(|first| {
            // A field that comes twice came under an alias, and the rest of its struct must stay.
            let replacing = (!first.error.is_duplicate()).then_some(Guess::Replacing);
            let whole = [Some(Guess::Preferred), replacing].into_iter().flatten();
            let one = (0..rivals.min(MOST_RIVALS)).map(Guess::Displacing);
            let mut guesses = whole.filter(|_| rivals > 0).chain(one);
            guesses.find_map(|guess| attempt(merged(patch, guess).value, guess).ok()).ok_or(first)
        })
    }

    fn attempt(&self, merged: Value, patch: &Value, merge: &dyn Fn(&Value) -> Value) -> Attempt {
        let unread = |error| Refusal { error, was_read: false };
        let fresh = self.decode(&merged).map_err(unread)?;
        let written = self.encode(&*fresh, Detail::Marked).map_err(unread)?;
        let is_ignored = |spoilt: &Value| {
            self.decode(&merge(spoilt)).and_then(|it| self.is_same(&*it, &*fresh)) == Ok(true)
        };
        check(patch, &written, &is_ignored).map_err(|error| Refusal { error, was_read: true })?;
        Ok((Change { merged, unmoved: None, fresh }, written))
    }

    /// Where a type hides its parts, nothing has told the format that `"7"` or `7.0` is a whole number.
    fn loosen(&self, path: &mut Vec<Step>, patch: &mut Value) {
        let is_integer =
            || matches!(self.ask(path).found.take(), Some(Found::Plain(TypeShape::Int(_))));
        let is_typed = !self.hides(path) && !is_integer();
        let mut part = |step, patch: &mut Value| {
            path.push(step);
            self.loosen(path, patch);
            path.pop();
        };
        match patch {
            _ if !is_typed => number::make_whole(patch),
            Value::Some(content) => part(Step::Some, content),
            Value::Variant(name, data) => part(Step::Variant(name), data),
            Value::Seq(items) => (0..).zip(items).for_each(|(at, it)| part(Step::Index(at), it)),
            Value::Struct(fields) => {
                fields.iter_mut().for_each(|it| part(Step::Field(it.0), &mut it.1))
            }
            Value::Map(entries) => {
                entries.iter_mut().for_each(|it| part(Step::Entry(0), &mut it.1))
            }
            _ => {}
        }
    }
}

type Attempt = core::result::Result<(Change, Value), Refusal>;

struct Refusal {
    error: ValueError,
    /// Whether the type took the value, and it was the check that refused.
    was_read: bool,
}

/// Cuts each list in `new` before its first item that may not be the one that `old` has there.
fn cut_at_moves(new: &mut Value, old: &Value) -> bool {
    let (mark, mut is_cut) = (old.mark(), false);
    match (new.bare_mut(), old.bare()) {
        (Value::Struct(new), Value::Struct(old)) => {
            new.iter_mut()
                .zip(old)
                .for_each(|(new, old)| is_cut |= cut_at_moves(&mut new.1, &old.1));
        }
        (Value::Seq(new), Value::Seq(old)) if mark != Some(Mark::Set) => {
            if let Some(at) = mark.is_none().then(|| first_move(new, old)).flatten() {
                new.truncate(at);
                is_cut = true;
            }
            new.iter_mut().zip(old).for_each(|(new, old)| is_cut |= cut_at_moves(new, old));
        }
        _ => {}
    }
    is_cut
}

/// In a list of the same length, an item that differs has been edited, unless it has changed places.
fn first_move(new: &[Value], old: &[Value]) -> Option<usize> {
    let mut changed = (0..new.len().min(old.len())).filter(|&at| new[at].order(&old[at]).is_ne());
    if new.len() != old.len() {
        return changed.next();
    }
    let changed: Vec<_> = changed.collect();
    let [all_new, all_old] = [new, old].map(|list| {
        let mut items: Vec<_> = changed.iter().map(|&at| &list[at]).collect();
        items.sort_by(|a, b| a.order(b));
        items
    });
    let has = |items: &[&Value], item| items.binary_search_by(|it| it.order(item)).is_ok();
    changed.into_iter().find(|&at| has(&all_old, &new[at]) || has(&all_new, &old[at]))
}
