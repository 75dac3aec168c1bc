//! What a library must do to take part.
//!
//! Operations take whole batches, so that a library can borrow a storage once, or use a bulk call.

use crate::components::{bundle::*, *};
use crate::{Digest, bundles, systems};

/// One of several ways to do the same thing in a library. Each is timed, and the fastest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Idiom {
    /// The only way, or the best all-round one.
    Usual,
    /// Iterate with `for_each`.
    ForEach,
    /// Iterate with a plain `for` loop.
    ForLoop,
    /// Iterate a query that was prepared in advance.
    Prepared,
    /// Iterate, or spawn, a whole column at a time.
    Columns,
    /// Spawn from an iterator.
    Batch,
    /// Spawn and despawn with one call per entity.
    OneByOne,
    /// Keep the status component, or the parent, outside the tables.
    Sparse,
    /// Spawn a whole tree from one description of it.
    Template,
    /// Share each system of a parallel group among the threads.
    Split,
}

impl Idiom {
    /// The name in reports.
    pub fn label(self) -> &'static str {
        match self {
            Self::Usual => "",
            Self::ForEach => "for_each",
            Self::ForLoop => "for",
            Self::Prepared => "prepared",
            Self::Columns => "columns",
            Self::Batch => "batch",
            Self::OneByOne => "one by one",
            Self::Sparse => "sparse",
            Self::Split => "split",
            Self::Template => "template",
        }
    }
}

/// What a workload spends its time on, which decides the idioms worth trying.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// Running systems.
    Iterate,
    /// Spawning.
    Spawn,
    /// Adding and removing components.
    Reshape,
    /// Anything else.
    Other,
}

/// Spawning entities with the components `B`.
pub trait Spawn<B> {
    /// What the library hands back.
    type Handle: Copy + 'static;

    /// Spawns `make(0)` to `make(count - 1)`, and passes each index and handle to `keep`.
    fn spawn(
        &mut self,
        count: usize,
        make: impl Fn(usize) -> B,
        keep: impl FnMut(usize, Self::Handle),
    );
}

/// A library's handle to a [`Full`] entity. Only gecs has other types for other entities.
pub type Handle<L> = <L as Spawn<Full>>::Handle;

macro_rules! declare_systems {
    ($($system:ident $arguments:tt)*) => {
        /// Running each function of [`systems`](mod@systems) on every entity that matches it.
        pub trait Systems {
            $(
                #[doc = concat!("Runs [`systems::", stringify!($system), "`].")]
                fn $system(&mut self);
            )*
        }
    };
}
systems!(declare_systems);

macro_rules! declare_library {
    ($($Bundle:ident $fields:tt)*) => {
        /// A world of one library.
        pub trait Library: Systems $(+ Spawn<$Bundle>)* + Sized + 'static {
            /// The crate's name.
            const NAME: &'static str;

            /// The idioms to try for an operation.
            fn idioms(_: Operation) -> &'static [Idiom] {
                &[Idiom::Usual]
            }

            /// An empty world that has reserved no room for entities.
            fn new(idiom: Idiom) -> Self;

            /// Spawns `count` copies of `Full::nth(0)`, a value that the compiler cannot see.
            fn stamp(&mut self, count: usize) {
                let template = std::hint::black_box(Full::nth(0));
                self.spawn(count, move |_| template, |_, _| {});
            }

            /// Packs the entities that match a query together, in a library that does not do so
            /// as they spawn and change.
            fn settle(&mut self) {}

            /// Despawns live entities.
            fn despawn(&mut self, entities: &[Handle<Self>]);

            /// Passes each entity's position to `visit`, checking that the handle is alive.
            fn look_up(&mut self, entities: &[Handle<Self>], visit: impl FnMut(&Position));

            /// Hashes every component of every entity.
            fn digest(&mut self) -> Digest;
        }
    };
}
bundles!(declare_library);

/// A library whose entities can gain and lose components.
pub trait Reshapes:
    Library
    + Spawn<Point, Handle = Handle<Self>>
    + Spawn<Prop, Handle = Handle<Self>>
    + Spawn<Turret, Handle = Handle<Self>>
    + Spawn<Bullet, Handle = Handle<Self>>
    + Spawn<Monster, Handle = Handle<Self>>
{
    /// Gives velocities to entities that lack one.
    fn launch(&mut self, launches: &[(Handle<Self>, Velocity)]);

    /// Removes the velocity from entities that have one.
    fn halt(&mut self, entities: &[Handle<Self>]);

    /// Adds the status to entities that lack it.
    fn poison(&mut self, entities: &[Handle<Self>], poison: Poison);

    /// Removes the status from entities that have it.
    fn cure(&mut self, entities: &[Handle<Self>]);
}

/// A library that takes part in the aged-world workloads.
pub trait Ages: Library {
    /// Spawns entity `n` with the letter numbered `kind`, a position and, if it `moves`, a velocity.
    fn spawn_lettered(&mut self, kind: usize, moves: bool, n: usize) -> Handle<Self>;
}

/// Implements [`Ages`] for a type whose `world.spawn` takes a tuple.
#[macro_export]
macro_rules! impl_ages {
    ($Library:ident) => { $crate::letters! { impl_ages, @ $Library } };
    (@ $Library:ident $($letter:ident)*) => { $crate::paste! {
        impl Ages for $Library {
            fn spawn_lettered(&mut self, kind: usize, moves: bool, n: usize) -> Handle<Self> {
                let spawners = [$(
                    |library: &mut Self, moves: bool, n: usize| {
                        let (letter, position) = ([<Letter $letter:upper>]::nth(n), Position::nth(n));
                        if moves {
                            library.world.spawn((letter, position, Velocity::nth(n)))
                        } else {
                            library.world.spawn((letter, position))
                        }
                    },
                )*];
                spawners[kind](self, moves, n)
            }
        }
    } };
}
