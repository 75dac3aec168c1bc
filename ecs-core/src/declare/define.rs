//! The macro that users call. It hands `$crate` to the procedural one, so that a renamed dependency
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
/// | `#[alias("old")]` | any | Saves and levels may use this earlier name |
///
/// Doc comments, `#[cfg]` and `#[cfg_attr]` work on every entry. A `retired { old_name }` section lists
/// names that a save may hold and the world no longer has; a load skips them. To skip one in a format
/// that does not describe itself, give its type: `retired { old_name: OldType }`.
///
/// A world has at most 1,024 components.
#[macro_export]
macro_rules! define_world {
    ($($declaration:tt)*) => {
        $crate::__private::define_world! { [$crate] [] $($declaration)* }
    };
}
