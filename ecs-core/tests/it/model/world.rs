//! The world under test, with a component of every sort, and its values as plain numbers.

use ecs_core::prelude::*;
use serde::{Deserialize, Serialize};
use std::cell::Cell;

define_world! {
    #[derive(Clone, Debug, Serialize, Deserialize)]
    pub struct World {
        components {
            place: Place,
            #[track]
            #[requires(place)]
            speed: Speed,
            name: Name,
            #[track]
            #[requires(name, place)]
            health: Health,
            tag: Tag,
            #[transient]
            cache: Cache,
            wide: Wide,
        }
        resources {
            score: u64,
            cursors: [Cursor<Hit>; 2],
        }
        events {
            hit: Hit,
        }
        archetypes {
            Mover { place: 1, speed: Speed(2) }
            Hero: Mover { place: 3, name: Name::new(4), health: Health::new(5), tag: Tag::new(0) }
        }
    }
}

pub const NAMES: [&str; 7] = ["place", "speed", "name", "health", "tag", "cache", "wide"];
/// Pairs of a component and one that it requires.
pub const REQUIRES: [(usize, usize); 3] = [(1, 0), (3, 2), (3, 0)];
/// The components and then the event.
pub const KINDS: usize = NAMES.len() + 1;
pub const HIT: usize = NAMES.len();
/// The kinds that count their drops.
pub const COUNTED: [usize; 5] = [Name::KIND, Health::KIND, Tag::KIND, Cache::KIND, HIT];

/// A value per component that is present.
pub type Values = [Option<u32>; NAMES.len()];

pub type Place = u32;
pub type Name = Boxed<2>;
pub type Health = Boxed<3>;
pub type Tag = Counted<4>;
pub type Cache = Boxed<5>;
pub type Hit = Boxed<HIT>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Speed(pub u32);

#[derive(Clone, Debug, Serialize, Deserialize)]
#[repr(align(128))]
pub struct Wide(u32);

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
#[derive(Debug, Serialize, Deserialize)]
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
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Boxed<const KIND: usize>(pub Box<u32>, Counted<KIND>);

impl<const KIND: usize> From<u32> for Boxed<KIND> {
    fn from(value: u32) -> Self {
        Self(Box::new(value), ().into())
    }
}

/// A component that stands for a number.
pub trait Part: Send + Sync + 'static {
    const KIND: usize;

    fn new(value: u32) -> Self;
    fn value(&self) -> u32;
    fn set(&mut self, value: u32);
}

/// What a component keeps of a number.
pub fn kept(kind: usize, value: u32) -> u32 {
    if kind == Tag::KIND { 0 } else { value }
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

            fn set(&mut self, value: u32) {
                let $this = self;
                $number = value;
            }
        }

        impl Kit for $part {
            fn make(value: u32) -> Self {
                Self::new(value)
            }

            fn write(&self, values: &mut Values) {
                values[$kind] = Some(self.value());
            }
        }
    )*};
}

parts! {
    Place = 0, u32::from, |place| *place;
    Speed = 1, Speed, |speed| speed.0;
    Name = 2, Name::from, |name| *name.0;
    Health = 3, Health::from, |health| *health.0;
    Tag = 4, |_| ().into(), |_tag| [0][0];
    Cache = 5, Cache::from, |cache| *cache.0;
    Wide = 6, Wide, |wide| wide.0;
}

/// Calls a generic function once for each component.
macro_rules! each_part {
    ($function:ident $arguments:tt) => {{
        use super::world::{Cache, Health, Name, Place, Speed, Tag, Wide};
        [
            $function::<Place> $arguments,
            $function::<Speed> $arguments,
            $function::<Name> $arguments,
            $function::<Health> $arguments,
            $function::<Tag> $arguments,
            $function::<Cache> $arguments,
            $function::<Wide> $arguments,
        ]
    }};
}

pub(super) use each_part;

/// A bundle that stands for numbers.
pub trait Kit: Bundle<World> {
    fn make(value: u32) -> Self;
    fn write(&self, values: &mut Values);

    fn values(&self) -> Values {
        let mut values = Values::default();
        self.write(&mut values);
        values
    }
}

impl Kit for () {
    fn make(_: u32) -> Self {}
    fn write(&self, _: &mut Values) {}
}

impl<A: Kit, B: Kit> Kit for (A, B) {
    fn make(value: u32) -> Self {
        (A::make(value), B::make(value + 1000))
    }

    fn write(&self, values: &mut Values) {
        self.0.write(values);
        self.1.write(values);
    }
}

/// An archetype, whose `place` the operations edit.
pub trait Stamp: Kit + Clone {
    const INDEX: usize;
    const NAME: &str;

    fn place(&mut self) -> &mut Place;
}

macro_rules! stamps {
    ($($index:literal $stamp:ident { $($field:ident),* })*) => {$(
        impl Kit for $stamp {
            fn make(value: u32) -> Self {
                Self { $($field: Kit::make(value)),* }
            }

            fn write(&self, values: &mut Values) {
                $(self.$field.write(values);)*
            }
        }

        impl Stamp for $stamp {
            const INDEX: usize = $index;
            const NAME: &str = stringify!($stamp);

            fn place(&mut self) -> &mut Place {
                &mut self.place
            }
        }
    )*};
}

stamps! {
    0 Mover { place, speed }
    1 Hero { place, speed, name, health, tag }
}

/// The templates as declared.
pub const TEMPLATES: [Values; 2] = [
    [Some(1), Some(2), None, None, None, None, None],
    [Some(3), Some(2), Some(4), Some(5), Some(0), None, None],
];
