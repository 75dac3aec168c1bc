//! A component of every sort, and its value as a plain number.

use ecs_core::Entity;
use serde::{Deserialize, Serialize};
use std::cell::Cell;

#[rustfmt::skip]
pub const NAMES: [&str; 16] = [
    "place", "speed", "name", "health", "tag", "cache", "wide", "owner",
    "target", "child_of", "captor", "asleep", "offset", "memo", "body", "voice",
];
/// Pairs of a component and one that it requires.
pub const REQUIRES: [(usize, usize); 6] = [
    (Speed::KIND, Place::KIND),
    (Health::KIND, Name::KIND),
    (Health::KIND, Place::KIND),
    (Offset::KIND, ChildOf::KIND),
    (Body::KIND, Place::KIND),
    (Voice::KIND, Body::KIND),
];
/// In order of name, which is not the order of the declaration.
pub const RELATIONS: [usize; 4] = [Captor::KIND, ChildOf::KIND, Owner::KIND, Target::KIND];
pub const CASCADING: [usize; 2] = [ChildOf::KIND, Owner::KIND];
pub const DISABLING: [usize; 2] = [Captor::KIND, Asleep::KIND];
pub const LOCAL: [usize; 2] = [Body::KIND, Voice::KIND];
pub const UNSAVED: [usize; 3] = [Cache::KIND, Body::KIND, Voice::KIND];

/// The components and then the event.
pub const KINDS: usize = NAMES.len() + 1;
pub const HIT: usize = NAMES.len();
/// The kinds that count their drops.
pub const COUNTED: [usize; 10] = [
    Name::KIND,
    Health::KIND,
    Tag::KIND,
    Cache::KIND,
    Captor::KIND,
    Asleep::KIND,
    Offset::KIND,
    Body::KIND,
    Voice::KIND,
    HIT,
];

/// A value per component that is present.
pub type Values = [Option<u32>; NAMES.len()];

pub type Place = u32;
pub type Name = Boxed<2>;
pub type Health = Boxed<3>;
pub type Tag = Counted<4>;
pub type Cache = Boxed<5>;
pub type Asleep = Counted<11>;
pub type Offset = Boxed<12>;
pub type Body = Boxed<14>;
pub type Voice = Boxed<15>;
pub type Hit = Boxed<HIT>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Speed(pub u32);

#[derive(Clone, Debug, Serialize, Deserialize)]
#[repr(align(128))]
pub struct Wide(u32);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Owner(pub Entity);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Target(pub Entity);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ChildOf(pub Entity);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Captor(pub Entity, Counted<10>);

/// Holds a handle without being a relation.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Memo(Vec<Entity>);

/// A handle as a value. Slots and generations stay far below 2¹⁶ here.
pub const fn code(entity: Entity) -> u32 {
    let bits = entity.to_bits();
    (bits >> 32 << 16 | bits & 0xFFFF) as u32
}

pub const UNSET: u32 = code(Entity::DANGLING);

/// Undoes [`code`].
pub fn handle(code: u32) -> Entity {
    let bits = u64::from(code >> 16) << 32 | u64::from(code & 0xFFFF);
    Entity::from_bits(bits).filter(|_| code != UNSET).unwrap_or(Entity::DANGLING)
}

pub fn holds_handle(kind: usize) -> bool {
    kind == Memo::KIND || RELATIONS.contains(&kind)
}

thread_local!(static ALIVE: Cell<[isize; KINDS]> = const { Cell::new([0; KINDS]) });

/// How many values of each counted kind exist on this thread.
pub fn alive() -> [isize; KINDS] {
    ALIVE.get()
}

fn count(kind: usize, change: isize) {
    let mut alive = alive();
    alive[kind] += change;
    ALIVE.set(alive);
}

/// Zero-sized, and counted from creation to drop.
#[derive(Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "()")]
pub struct Counted<const KIND: usize>(());

impl<const KIND: usize> From<()> for Counted<KIND> {
    fn from((): ()) -> Self {
        count(KIND, 1);
        Self(())
    }
}

impl<const KIND: usize> Clone for Counted<KIND> {
    fn clone(&self) -> Self {
        ().into()
    }
}

impl<const KIND: usize> Drop for Counted<KIND> {
    fn drop(&mut self) {
        count(KIND, -1);
    }
}

/// Counted and on the heap, so that a sanitizer sees a second drop or a stale read.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Boxed<const KIND: usize>(pub Box<u32>, Counted<KIND>);

impl<const KIND: usize> From<u32> for Boxed<KIND> {
    fn from(value: u32) -> Self {
        Self(Box::new(value), ().into())
    }
}

/// A component that stands for a number.
pub trait Part: Send + Sync + Sized + 'static {
    const KIND: usize;

    fn new(value: u32) -> Self;
    fn value(&self) -> u32;

    fn set(&mut self, value: u32) {
        *self = Self::new(value);
    }
}

/// What a component keeps of a number.
pub fn kept(kind: usize, value: u32) -> u32 {
    if kind == Tag::KIND || kind == Asleep::KIND { 0 } else { value }
}

impl<const KIND: usize> Part for Boxed<KIND> {
    const KIND: usize = KIND;

    fn new(value: u32) -> Self {
        value.into()
    }

    fn value(&self) -> u32 {
        *self.0
    }

    /// In place, since the counts are kept by thread.
    fn set(&mut self, value: u32) {
        *self.0 = value;
    }
}

impl<const KIND: usize> Part for Counted<KIND> {
    const KIND: usize = KIND;

    fn new(_: u32) -> Self {
        ().into()
    }

    fn value(&self) -> u32 {
        0
    }

    fn set(&mut self, _: u32) {}
}

macro_rules! parts {
    ($($part:ty = $kind:literal, $new:expr, |$this:ident| $number:expr;)*) => {$(
        impl Part for $part {
            const KIND: usize = $kind;

            fn new(value: u32) -> Self {
                $new(value)
            }

            fn value(&self) -> u32 {
                let $this = self;
                $number
            }
        }
    )*};
}

parts! {
    Place = 0, u32::from, |place| *place;
    Speed = 1, Speed, |speed| speed.0;
    Wide = 6, Wide, |wide| wide.0;
    Owner = 7, |value| Owner(handle(value)), |owner| code(owner.0);
    Target = 8, |value| Target(handle(value)), |target| code(target.0);
    ChildOf = 9, |value| ChildOf(handle(value)), |child_of| code(child_of.0);
    Captor = 10, |value| Captor(handle(value), ().into()), |captor| code(captor.0);
    Memo = 13, |value| Memo(vec![handle(value)]), |memo| code(memo.0[0]);
}

/// Calls a generic function, whose parameters are a world and a component, once for each component.
macro_rules! each_part {
    ($function:ident $arguments:tt) => {
        each_part!($function $arguments for
            Place Speed Name Health Tag Cache Wide Owner
            Target ChildOf Captor Asleep Offset Memo Body Voice)
    };
    ($function:ident $arguments:tt for $($part:ident)*) => {
        [$($function::<_, super::parts::$part> $arguments),*]
    };
}

pub(super) use each_part;
