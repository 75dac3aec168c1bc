//! Noticing a renamed field where serde buffers: in a type with `flatten`, `tag` or `untagged`.
//!
//! Such a type takes any field and does not say which it used. So the loaded values are packed again and
//! compared with the saved ones. A field that did not come back may only have an alias, so its value is
//! read once more with that field spoilt. If that changes nothing, the field was dropped.

use super::read::{Rules, Spoilt, Unpacker};
use super::scalar::{Scalar, next_field};
use super::shape::{Form, Kind, Link, Shape};
use super::structs::renamed;
use super::{List, Packable};
use crate::save::fault::Fault;
use crate::save::hash::hash;
use crate::save::limits::{MAX_DEPTH, too_deep};
use crate::save::wire::Input;
use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::ToString;
use alloc::vec::Vec;
use core::any::Any;
use core::marker::PhantomData;
use serde::Serialize;

type Outcome<T = ()> = Result<T, Fault>;
type Read = fn(&mut Unpacker<'_>) -> Outcome<Box<dyn Any>>;

/// Serialises an item of a `Vec` of one type.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Repack {
    get: fn(&dyn Any, usize) -> &dyn Packable,
    hash: fn(&dyn Any, usize) -> u64,
}

impl Repack {
    pub(super) const fn of<T: Serialize + 'static>() -> Self {
        Self {
            get: |values, place| item::<T>(values, place),
            hash: |values, place| hash(item::<T>(values, place)),
        }
    }
}

/// `RepackOf::<T>::REPACK` is the inherent constant if `T: Serialize`, and else that of [`NoRepack`].
#[doc(hidden)]
pub struct RepackOf<T>(PhantomData<T>);

impl<T: Serialize + 'static> RepackOf<T> {
    pub const REPACK: Option<Repack> = Some(Repack::of::<T>());
}

#[doc(hidden)]
pub trait NoRepack {
    const REPACK: Option<Repack> = None;
}

impl<T> NoRepack for RepackOf<T> {}

fn item<T: 'static>(values: &dyn Any, place: usize) -> &T {
    &values.downcast_ref::<Vec<T>>().expect("an entry reads values of its own type")[place]
}

impl List<'_> {
    /// As [`unpack`](Self::unpack), for a type that can be packed again. `read` gives a `Vec` of it.
    pub(crate) fn unpack_checked(
        &self,
        rules: Rules<'_>,
        read: Read,
        repack: Repack,
    ) -> Outcome<Box<dyn Any>> {
        let (values, was_buffered) = self.unpack_noting(rules, read)?;
        if !was_buffered {
            return Ok(values);
        }
        let again = List::pack(&|packer| {
            (0..self.count).try_for_each(|place| packer.push((repack.get)(&*values, place)))
        })?;
        if again == *self {
            return Ok(values);
        }
        let (old, new) = (Shape::from_bytes(&self.shape)?, Shape::from_bytes(&again.shape)?);
        let (old_bytes, new_bytes) = (self.all_bytes(&old), again.all_bytes(&new));
        let (mut saved, mut loaded) = (Input(&old_bytes), Input(&new_bytes));
        let mut tried = BTreeMap::new();
        for place in 0..self.count {
            let start = saved;
            let was = Tree::read(&old, &old.root, &mut saved, MAX_DEPTH)?;
            let is = Tree::read(&new, &new.root, &mut loaded, MAX_DEPTH)?;
            let is_dropped = |spoilt| {
                let refund = rules.budget.refund();
                let mut from = Unpacker::new(start, &old, rules, 1, true);
                from.spoilt = Some(spoilt);
                let other = read(&mut from).ok().filter(|_| from.spoilt.is_none());
                refund();
                // The hash would panic on a value that cannot be serialised.
                other.is_some_and(|other| {
                    List::of((repack.get)(&*other, 0)).is_ok()
                        && (repack.hash)(&*other, 0) == (repack.hash)(&*values, place)
                })
            };
            Comparison { rules, is_dropped: &is_dropped, tried: &mut tried }.values(&was, &is)?;
        }
        Ok(values)
    }
}

/// A value, as far as its fields go.
enum Tree<'a> {
    /// With its text, if it is a string or an integer.
    Leaf(Option<Cow<'a, str>>),
    List(Vec<Self>),
    /// A struct, or a map whose keys are strings or integers.
    Record(&'a Form<'a>, Vec<Field<'a>>),
}

struct Field<'a> {
    name: Cow<'a, str>,
    place: Spoilt,
    value: Tree<'a>,
}

impl<'a> Tree<'a> {
    fn read(
        shape: &'a Shape<'a>,
        link: &Link<'_>,
        input: &mut Input<'a>,
        levels: usize,
    ) -> Outcome<Self> {
        let form = shape.form(link, input)?;
        match Scalar::read(form.kind, input)? {
            Some(Scalar::Text(text)) => return Ok(Self::Leaf(Some(text.into()))),
            Some(Scalar::Unsigned(number)) => {
                return Ok(Self::Leaf(Some(number.to_string().into())));
            }
            Some(Scalar::Signed(number)) => return Ok(Self::Leaf(Some(number.to_string().into()))),
            None if form.kind.links() != Some(0) => {}
            _ => return Ok(Self::Leaf(None)),
        }
        let levels = levels.checked_sub(1).ok_or_else(too_deep)?;
        let field = |name, link: &Link<'_>, input: &mut Input<'a>| -> Outcome<Field<'a>> {
            let place = Spoilt { left: input.0.len(), node: link.node };
            Ok(Field { name, place, value: Self::read(shape, link, input, levels)? })
        };
        let (mut fields, mut items) = (Vec::new(), Vec::new());
        match form.kind {
            Kind::Some => return Self::read(shape, &form.links[0], input, levels),
            Kind::Struct => {
                for link in &form.links {
                    fields.push(field(link.name.into(), link, input)?);
                }
            }
            Kind::Sparse => {
                while let Some(link) = next_field(form, input)? {
                    fields.push(field(link.name.into(), link, input)?);
                }
            }
            Kind::Map => {
                for _ in 0..input.length()? {
                    match Self::read(shape, &form.links[0], input, levels)? {
                        Self::Leaf(Some(name)) => fields.push(field(name, &form.links[1], input)?),
                        key => {
                            items.extend([key, Self::read(shape, &form.links[1], input, levels)?])
                        }
                    }
                }
            }
            _ => {
                for _ in 0..if form.kind == Kind::List { input.length()? } else { 1 } {
                    for link in &form.links {
                        items.push(Self::read(shape, link, input, levels)?);
                    }
                }
            }
        }
        Ok(if items.is_empty() { Self::Record(form, fields) } else { Self::List(items) })
    }
}

struct Comparison<'c, 'a> {
    rules: Rules<'c>,
    is_dropped: &'c dyn Fn(Spoilt) -> bool,
    /// For a field's name before those of its record, the strings with which it was tried.
    tried: &'c mut BTreeMap<Vec<Cow<'a, str>>, Vec<BTreeSet<Vec<&'a str>>>>,
}

impl<'a> Comparison<'_, 'a> {
    fn values(&mut self, saved: &Tree<'a>, loaded: &Tree<'_>) -> Outcome {
        match (saved, loaded) {
            (Tree::List(saved), Tree::List(loaded)) => {
                saved.iter().zip(loaded).try_for_each(|(saved, loaded)| self.values(saved, loaded))
            }
            (Tree::Record(old, saved), Tree::Record(new, loaded)) => {
                self.records((old, saved), (new, loaded))
            }
            _ => Ok(()),
        }
    }

    fn records(
        &mut self,
        (old, saved): (&Form<'_>, &[Field<'a>]),
        (new, loaded): (&Form<'_>, &[Field<'_>]),
    ) -> Outcome {
        let mut gained: BTreeMap<_, _> = loaded.iter().map(|it| (&*it.name, &it.value)).collect();
        let mut lost = Vec::new();
        for field in saved {
            match gained.remove(&*field.name) {
                Some(value) => self.values(&field.value, value)?,
                None if self.rules.retired.contains(&&*field.name) => {}
                None => lost.push(field),
            }
        }
        if lost.is_empty() {
            return Ok(());
        }
        // A struct names the fields that it leaves out. A flattened one is a map, and does not.
        let is_new = |link: &&Link<'_>| old.links.iter().all(|saved| saved.name != link.name);
        let left_out = new.links.iter().find(is_new).filter(|_| new.kind.is_struct());
        let other = gained.keys().next().copied().or(left_out.map(|link| link.name));
        if other.is_none() && new.kind.is_struct() {
            return Ok(());
        }
        for field in &lost {
            if self.is_untried(field, saved) && (self.is_dropped)(field.place) {
                return Err(renamed(self.rules.entry, &field.name, other));
            }
        }
        // They have aliases, and are most likely in the same order as before.
        let renamed = loaded.iter().filter(|field| gained.contains_key(&*field.name));
        lost.iter().zip(renamed).try_for_each(|(old, new)| self.values(&old.value, &new.value))
    }

    /// One trial serves all records with the same fields and the same tags. A tag is one of their
    /// strings, and the others may all differ. So the trials are limited, for each string apart and for
    /// all of them together.
    fn is_untried(&mut self, field: &Field<'a>, record: &[Field<'a>]) -> bool {
        const MOST_TRIALS: usize = 256;
        let names = [field].into_iter().chain(record).map(|it| it.name.clone()).collect();
        let text = |field: &Field<'a>| match field.value {
            Tree::Leaf(Some(Cow::Borrowed(text))) => Some(text),
            _ => None,
        };
        let apart = record.iter().map(|field| Vec::from_iter(text(field)));
        let cases = apart.chain([record.iter().filter_map(text).collect()]);
        let tried = self.tried.entry(names).or_default();
        tried.resize_with(record.len() + 1, BTreeSet::new);
        let mut is_new = false;
        for (tried, case) in tried.iter_mut().zip(cases) {
            is_new |= tried.len() < MOST_TRIALS && tried.insert(case);
        }
        is_new
    }
}
