//! A struct-of-arrays entity component system for small and mid-sized games.
//!
//! One [`define_world!`] lists every component type, so a plugin cannot add one at run time. In
//! return, mistakes fail the build, queries are plain loops over dense columns, and the whole game
//! is one value to clone, save or roll back.
//!
//! ```
//! use ecs_core::prelude::*;
//!
//! #[derive(Clone, Default)]
//! struct Position(f32);
//! #[derive(Clone)]
//! struct Velocity(f32);
//!
//! define_world! {
//!     struct World {
//!         components {
//!             position: Position,
//!             #[requires(position)]
//!             velocity: Velocity,
//!         }
//!         archetypes {
//!             Ball { position, velocity: Velocity(1.0) }
//!         }
//!     }
//! }
//!
//! fn fall(mut movers: Query<(&mut Position, &Velocity)>) {
//!     movers.for_each(|(position, velocity)| position.0 += velocity.0);
//! }
//!
//! let mut world = World::new();
//! world.template_mut::<Ball>().velocity.0 = 2.0;
//! let ball = world.spawn_ball();
//! world.run(fall);
//! assert_eq!(world.get::<Position>(ball).unwrap().0, 2.0);
//! ```
//!
//! Start with [`define_world!`] for the syntax, [`Ecs`] for a world's methods, and [`Query`] and
//! [`System`] for game logic.
//!
//! | Feature | Adds |
//! |---|---|
//! | `std` (default) | The run-time choice of AVX2. Without it the crate needs only `alloc` |
//! | `serde` | Saves, checksums, diffs, scenes, template files and values by name |
//! | `rayon` | `par_for_each`, and threads for a [`Schedule`]'s parallel groups |

#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[macro_use]
mod doc_examples;

// The layers, from the bottom up. Each uses only those before it.
#[macro_use]
#[cfg_attr(not(feature = "serde"), allow(dead_code, unused_imports, reason = "some is for saves"))]
mod kernel;

mod schedule;

#[cfg(feature = "serde")]
mod save;

#[cfg(feature = "serde")]
mod data;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;

pub use kernel::declare::bundle::Bundle;
pub use kernel::declare::info::{ArchetypeInfo, ComponentInfo};
pub use kernel::declare::layout::{Has, HasArchetype, HasEvent, HasResource, Tracks};
pub use kernel::declare::relations::{Cascades, HasRelation};
pub use kernel::entity::Entity;
pub use kernel::error::{Error, Full};
pub use kernel::find::{Found, HasIndex, Indexed};
pub use kernel::mask::Mask;
pub use kernel::query::public::*;
pub use kernel::relation::{Ancestors, ChildIter, Descendants, Related, Tree};
pub use kernel::spawn::faults::GroupFault;
pub use kernel::spawn::prefab::Prefab;
pub use kernel::spawn::template::Template;
pub use kernel::storage::{Cloneable, ColumnUsage, Compact, Spawned};
pub use kernel::system::public::*;
pub use kernel::world::debug::Debuggable;
pub use kernel::world::ecs::Ecs;
pub use kernel::world::events::{Cursor, Events, EventsMut};
pub use kernel::world::reclaim::{HandsBack, Reclaimed};
pub use kernel::world::snapshots::Snapshots;
pub use kernel::world::ticks::Ticks;
pub use kernel::world::watcher::Watcher;
pub use kernel::world::written::Written;
pub use schedule::public::*;
#[cfg(feature = "serde")]
pub use {data::public::*, save::public::*};

/// What a game needs: `use ecs_core::prelude::*;`. It brings every method of a world.
///
/// [`Tree`], `Scene` and [`Error`] are left out, since games have their own.
pub mod prelude {
    pub use crate::Compact as _;
    pub use crate::kernel::{query::prelude::*, system::prelude::*};
    pub use crate::{
        Bundle, Cursor, Ecs, Entity, Events, EventsMut, Full, Has, HasArchetype, HasEvent,
        HasResource, Indexed, Mask, Prefab, Reclaimed, Related, Schedule, Snapshots, Template,
        Tracks, define_world,
    };
    #[cfg(feature = "serde")]
    pub use crate::{data::prelude::*, save::prelude::*};
}
