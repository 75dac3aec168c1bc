//! Lists of values as compact bytes, beside the shape that says how to read them.
//!
//! Every component, resource and event goes through here, whatever the file's format. So a user's type
//! meets only this module's serializers and its deserializer, and one set of rules fits old values to
//! new types. All three say that they are human-readable. serde says so too wherever it buffers a value,
//! as for `flatten`, and a type such as an address must be told the same thing both ways.

mod buffered;
mod from_text;
mod learn;
mod parts;
mod read;
mod scalar;
mod shape;
mod structs;
mod to_text;
mod write;

pub use buffered::{NoRepack, Repack, RepackOf};
pub(super) use from_text::ListReader;
pub(crate) use read::{Rules, Unpacker, read_all};

use super::fault::{Fault, LoadError, SaveError};
use super::limits::{Budget, MAX_DEPTH};
use super::wire::{Input, Wire, wire_struct};
use alloc::borrow::Cow;
use alloc::vec;
use alloc::vec::Vec;
use core::any::type_name;
use learn::{Draft, Learner};
use serde::Serialize;
use serde::de::DeserializeOwned;
use shape::{Kind, Shape};
use write::{Miss, Writer};

/// Encodes values as a save does: about as small as postcard, with the names of fields and variants
/// written once for the whole list. There is no CRC. [`unpack`] reads them.
///
/// ```
/// #[derive(serde::Serialize)]
/// struct Old { hp: u8, mana: u8 }
/// #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
/// struct New { mana: u32, hp: u32 }
///
/// let bytes = ecs_core::pack(&[Old { hp: 100, mana: 3 }])?;
/// assert_eq!(ecs_core::unpack::<New>(&bytes, 1 << 20)?, [New { mana: 3, hp: 100 }]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn pack<'v, T: Serialize + 'v>(
    values: impl IntoIterator<Item = &'v T> + Clone,
) -> Result<Vec<u8>, SaveError> {
    let each = |packer: &mut Packer| values.clone().into_iter().try_for_each(|it| packer.push(it));
    let mut bytes = Vec::new();
    List::pack(&each).map_err(Fault::in_saving)?.put(&mut bytes);
    Ok(bytes)
}

/// Reads what [`pack`] wrote, by the rules of a load. It refuses bytes whose values, lists and strings
/// would take more than `memory_limit` bytes. `Serialize` is for noticing a renamed field of a type with
/// `flatten`, `tag` or `untagged`.
pub fn unpack<T: Serialize + DeserializeOwned + 'static>(
    bytes: &[u8],
    memory_limit: usize,
) -> Result<Vec<T>, LoadError> {
    let (mut input, budget) = (Input(bytes), Budget::new(Some(memory_limit)));
    let rules = Rules { budget: &budget, entry: "_", retired: &[] };
    let list = List::take(&mut input).and_then(|list| input.finish().map(|()| list));
    let values = list.and_then(|list| list.unpack_checked(rules, read_all::<T>, Repack::of::<T>()));
    Ok(*values.map_err(Fault::in_loading)?.downcast().expect("the values were read as `T`"))
}

/// Whether a serializer is one of this module's.
pub(super) fn is_packing<S>() -> bool {
    [type_name::<Writer<'_>>(), type_name::<Learner<'_>>()].contains(&type_name::<S>())
}

/// Whether a deserializer is this module's.
pub(super) fn is_unpacking<D>() -> bool {
    type_name::<D>() == type_name::<read::Reader<'_, '_>>()
}

/// Packed values.
#[derive(Default, PartialEq)]
pub(crate) struct List<'a> {
    shape: Cow<'a, [u8]>,
    pub(crate) count: usize,
    /// Empty if the values are all units, as markers are.
    bytes: Cow<'a, [u8]>,
}

wire_struct!(List<'a> { shape, count, bytes });

impl List<'_> {
    /// `each` pushes the values. It is called again if a late one changes how earlier ones are written.
    pub(crate) fn pack(each: &dyn Fn(&mut Packer) -> Result<(), Fault>) -> Result<Self, Fault> {
        let mut packer = Packer { draft: Draft::new(), out: Vec::new(), count: 0 };
        each(&mut packer)?;
        if core::mem::take(&mut packer.draft.layout_changed) {
            packer.out.clear();
            packer.count = 0;
            each(&mut packer)?;
        }
        let Packer { draft, out, count } = packer;
        if draft.layout_changed {
            return Err(unsteady());
        }
        let bytes = if draft.shape.root.plain == Kind::Unit { Vec::new() } else { out };
        Ok(Self { shape: draft.shape.to_bytes().into(), count, bytes: bytes.into() })
    }

    pub(crate) fn of(value: &dyn Packable) -> Result<Self, Fault> {
        Self::pack(&|packer| packer.push(value))
    }

    pub(crate) fn size(&self) -> usize {
        self.shape.len() + self.bytes.len()
    }

    /// The bytes, with those of markers put back.
    fn all_bytes(&self, shape: &Shape<'_>) -> Cow<'_, [u8]> {
        match shape.root.plain {
            Kind::Unit => vec![0; self.count].into(),
            _ => Cow::Borrowed(&self.bytes),
        }
    }

    pub(crate) fn unpack<R>(
        &self,
        rules: Rules<'_>,
        read: fn(&mut Unpacker<'_>) -> Result<R, Fault>,
    ) -> Result<R, Fault> {
        self.unpack_noting(rules, read).map(|(values, _)| values)
    }

    /// Also tells whether serde buffered any of it.
    ///
    /// A failure is tried again with every struct read by name. That serves a hand-written
    /// `Deserialize` that takes only a map, and otherwise puts the field's name into the error.
    fn unpack_noting<R>(
        &self,
        rules: Rules<'_>,
        read: fn(&mut Unpacker<'_>) -> Result<R, Fault>,
    ) -> Result<(R, bool), Fault> {
        rules.budget.spend(self.count, 1)?;
        let refund = rules.budget.refund();
        let attempt = |by_name| {
            refund();
            let shape = Shape::from_bytes(&self.shape)?;
            let bytes = self.all_bytes(&shape);
            if self.count > bytes.len() {
                return Err(super::wire::damaged("it has fewer values than it counts"));
            }
            let mut from = Unpacker::new(Input(&bytes), &shape, rules, self.count, by_name);
            read(&mut from).and_then(|values| from.finish().map(|()| (values, from.was_buffered)))
        };
        attempt(false).or_else(|_| attempt(true))
    }
}

fn unsteady() -> Fault {
    Fault::new("its `Serialize` gives something else each time")
}

/// `Serialize`, for a trait object.
pub(crate) trait Packable {
    fn write(&self, to: Writer<'_>) -> Result<(), Miss>;
    fn learn(&self, to: Learner<'_>) -> Result<(), Fault>;
}

impl<T: Serialize> Packable for T {
    #[inline]
    fn write(&self, to: Writer<'_>) -> Result<(), Miss> {
        self.serialize(to)
    }

    fn learn(&self, to: Learner<'_>) -> Result<(), Fault> {
        self.serialize(to)
    }
}

pub(crate) struct Packer {
    draft: Draft,
    out: Vec<u8>,
    count: usize,
}

impl Packer {
    pub(crate) fn reserve(&mut self, bytes: usize) {
        self.out.reserve(bytes);
    }

    /// Nearly every value fits the shape so far, and is gone through once.
    #[inline(always)]
    pub(crate) fn push<T: Packable + ?Sized>(&mut self, value: &T) -> Result<(), Fault> {
        let start = self.out.len();
        if value.write(self.writer()).is_err() {
            self.widen(start, &|to| value.learn(to))?;
            self.rewrite(value)?;
        }
        self.count += 1;
        Ok(())
    }

    #[inline]
    fn writer(&mut self) -> Writer<'_> {
        let shape = &self.draft.shape;
        Writer { out: &mut self.out, shape, link: &shape.root, levels: MAX_DEPTH }
    }

    #[cold]
    fn widen(
        &mut self,
        start: usize,
        learn: &dyn Fn(Learner<'_>) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        self.out.truncate(start);
        learn(self.draft.learner())?;
        self.draft.shape.settle();
        self.draft.layout_changed &= self.count > 0;
        Ok(())
    }

    #[cold]
    fn rewrite<T: Packable + ?Sized>(&mut self, value: &T) -> Result<(), Fault> {
        value.write(self.writer()).map_err(|Miss| unsteady())
    }
}
