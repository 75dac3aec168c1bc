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
mod support;

mod declare;
mod entity;
mod error;
mod local;
mod mask;
mod query;
#[cfg(feature = "serde")]
pub mod reflect;
mod relation;
#[cfg(feature = "serde")]
mod save;
#[cfg(feature = "serde")]
mod scene;
mod schedule;
mod spawn;
mod storage;
mod system;
mod world;

#[doc(hidden)]
#[path = "declare/private.rs"]
pub mod __private;

pub use declare::info::{ArchetypeInfo, ComponentInfo};
pub use declare::layout::{Has, HasArchetype, HasEvent, HasResource, Tracks};
pub use entity::Entity;
pub use error::{Error, Full};
pub use local::{Reclaim, Reclaimed, Reclaims};
pub use mask::Mask;
pub use query::{
    Added, AddedThisTick, Changed, ChangedThisTick, Chunked, Chunks, Mut, Or, Query, QueryData,
    QueryFilter, QueryIter, ReadOnly, With, Within, Without,
};
#[cfg(feature = "serde")]
pub use reflect::{ByName, TemplateFiles};
pub use relation::{
    Ancestors, Cascades, ChildIter, Descendants, HasRelation, Related, Relations, Tree,
};
#[cfg(feature = "serde")]
pub use save::{ComponentVisitor, Difference, LoadError, Loadable, Reflect, Repair, Savable};
#[cfg(feature = "serde")]
pub use scene::{Pasted, Scene, Scenes};
pub use schedule::{Schedule, ScheduleEntry, ScheduleError, Stepper};
pub use spawn::bundle::Bundle;
pub use spawn::prefab::Prefab;
pub use spawn::template::Template;
pub use storage::{Cloneable, ColumnUsage, Compact, Spawned};
pub use system::{Commands, ReadOnlySystem, Removed, Res, ResMut, System};
pub use world::debug::Inspectable;
pub use world::ecs::Ecs;
pub use world::events::{Cursor, Events, EventsMut};
pub use world::snapshots::Snapshots;

/// What a game needs: `use ecs_core::prelude::*;`.
pub mod prelude {
    pub use crate::{
        Added, AddedThisTick, Bundle, Changed, ChangedThisTick, Commands, Cursor, Ecs, Entity,
        Events, EventsMut, Full, Has, HasArchetype, HasEvent, HasResource, Mask, Mut, Or, Prefab,
        Query, Removed, Res, ResMut, Snapshots, Template, Tracks, With, Without, define_world,
    };
    pub use crate::{Compact as _, Reclaim as _, Relations as _};
}
