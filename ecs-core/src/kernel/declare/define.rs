//! The macros that users call. They hand `$crate` to the procedural ones, so that a renamed dependency
//! works.

/// Declares a world: its components, resources, events and archetypes.
///
/// ```
/// use ecs_core::prelude::*;
/// # #[derive(Clone, Debug, Default)] pub struct Position(f32);
/// # #[derive(Clone, Debug)] pub struct Velocity(f32);
/// # #[derive(Clone, Debug)] pub struct Sprite(u8);
/// # #[derive(Clone, Debug, Default)] pub struct Score(u32);
/// # #[derive(Clone, Debug)] pub struct Lives(u8);
/// # #[derive(Clone, Debug)] pub struct Hit;
///
/// define_world! {
///     #[derive(Clone, Debug)]              // also Serialize and Deserialize
///     pub struct World {
///         components {
///             position: Position,          // any 'static type, once
///             #[requires(position)]
///             velocity: Velocity,
///             sprite: Sprite,
///         }
///         resources {                      // every section but components is optional
///             score: Score,                // starts as Default::default()
///             lives: Lives = Lives(3),
///         }
///         events {
///             hit: Hit,
///         }
///         archetypes {
///             abstract Dropper {           // only a parent: no struct, no template
///                 position,                // Default::default()
///                 velocity: Velocity(1.0),
///             }
///             Good: Dropper { sprite: Sprite(13) }
///         }
///     }
/// }
///
/// let mut world = World::new();
/// let entity = world.spawn_good();
/// assert_eq!(world.get::<Sprite>(entity).unwrap().0, Good::declared().sprite.0);
/// ```
///
/// The world's methods come from [`Ecs`](crate::Ecs). Each archetype becomes a `Clone` struct with a
/// public field per component and a `declared()` constructor, and gives the world a
/// [`Template`](crate::Template) and a `spawn_<archetype>()` method.
///
/// | Attribute | On | Meaning |
/// |---|---|---|
/// | `#[requires(a, b)]` | component | No entity has this component without those |
/// | `#[track]` | component | Enables [`Added`](crate::Added), [`Changed`](crate::Changed), [`Removed`](crate::Removed) and [`Mut`](crate::Mut) |
/// | `#[transient]` | component, resource, event | Cloned, but not saved or checksummed; needs no serde |
/// | `#[local]` | resource | Needs no traits, and `clone_from` leaves it alone. A clone or a load makes its own on first use |
/// | `#[local]`, `#[local(reclaim)]` | component | Needs no traits, and is never cloned or saved. With `reclaim`, a lost value waits for [`reclaim`](crate::Ecs::reclaim) |
/// | `#[relation]`, `#[relation(cascade)]` | component | Field 0 names another entity. When that dies, the component is removed, or with `cascade` its entity dies too. See [`HasRelation`](crate::HasRelation) |
/// | `#[index]`, `#[index(unique)]` | component | Enables [`find`](crate::Ecs::find) and [`Indexed`](crate::Indexed). With `unique`, no two entities have one value |
/// | `#[disables]` | component | A query skips its entity, unless the query names it |
/// | `#[children(child_of: A, B)]` | archetype | Each stamp also stamps these archetypes, linked to it by this relation |
/// | `#[compactable]` | world | Enables [`Compact`](crate::Compact) |
/// | `#[incremental]` | world | `clone_from`, the checksum and a [`Watcher`](crate::Watcher) cost only what has changed |
/// | `#[alias("old")]` | any | Saves and levels may use this earlier name |
///
/// Doc comments, `#[cfg]` and `#[cfg_attr]` work on every entry. A `retired { old_name }` section lists
/// names that a save may hold and the world no longer has; a load skips them. To skip one in a format
/// that does not describe itself, give its type: `retired { old_name: OldType }`.
///
/// A `parts { status::effects }` section splices in entries that are written elsewhere, with
/// [`define_part!`](crate::define_part).
///
/// A world has at most 1,024 components.
#[macro_export]
macro_rules! define_world {
    ($($declaration:tt)*) => {
        $crate::__private::define_world! { [$crate] [] $($declaration)* }
    };
}

/// Declares a part: entries that a world in any module or crate takes in with one line.
///
/// ```
/// mod status {
///     #[derive(Clone)] pub struct Burning(pub u32);
///     pub struct Heat(pub u32);
///     const START: u32 = 20;
///
///     ecs_core::define_part! {
///         pub effects {
///             components { burning: Burning }
///             resources { heat: Heat = Heat(START) }
///             archetypes { Ember { burning: Burning(3) } }
///         }
///     }
/// }
///
/// use ecs_core::prelude::*;
///
/// define_world! {
///     struct World {
///         parts { status::effects }
///         components { name: &'static str }
///         archetypes { Torch: Ember { name: "torch" } }
///     }
/// }
///
/// let mut world = World::new();
/// let torch = world.spawn_torch();
/// assert_eq!(world.get::<status::Burning>(torch).unwrap().0, 3);
/// assert_eq!(world.resource::<status::Heat>().0, 20);
/// ```
///
/// A part has the sections of [`define_world!`](crate::define_world), all optional, and its entries
/// take the same attributes. Names stay flat, so moving an entry into a part changes no save.
///
/// Types, values and `#[cfg]` mean what they do where the part is written, and its archetypes'
/// structs stand there too. Those archetypes may use the part's own entries, and those of any part in
/// its own `parts` section. A `#[requires]` may name any component of the world.
///
/// A part takes its name as a module does. It must stand in a module, not directly in a function.
#[macro_export]
macro_rules! define_part {
    ($($declaration:tt)*) => {
        $crate::__private::define_part! { [$crate] [] $($declaration)* }
    };
}
