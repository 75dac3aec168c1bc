//! The bounds that say that a component is a relation.

use crate::Has;

/// A world whose component `R` is declared `#[relation]` or `#[relation(cascade)]`. Field 0 of `R` names
/// another entity, its target or parent. In a system, take [`Related`](crate::Related) or
/// [`Tree`](crate::Tree).
///
/// No relation ever names a dead entity. When the target dies, the source of a `#[relation(cascade)]`
/// dies too, and that of a plain `#[relation]` loses the component.
///
/// ```
/// use ecs_core::prelude::*;
///
/// struct ChildOf(Entity);
/// struct Target(Entity);
///
/// define_world! {
///     struct World {
///         components {
///             #[relation(cascade)] child_of: ChildOf,
///             #[relation] target: Target,
///         }
///     }
/// }
///
/// let mut world = World::new();
/// let hero = world.spawn(());
/// let wand = world.spawn(ChildOf(hero));
/// let goblin = world.spawn(Target(hero));
/// assert!(world.children::<ChildOf>(hero).eq([wand]));
///
/// world.despawn(hero)?;
/// assert!(!world.contains(wand));
/// assert!(world.contains(goblin) && !world.has::<Target>(goblin));
/// # Ok::<(), ecs_core::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{R}` is not a relation of `{Self}`",
    label = "not a relation",
    note = "put `#[relation]` or `#[relation(cascade)]` on the component in `define_world!`"
)]
pub trait HasRelation<R>: Has<R> {}

/// A world whose component `R` is declared `#[relation(cascade)]`, and so forms trees.
#[diagnostic::on_unimplemented(
    message = "`{R}` is not a cascading relation of `{Self}`, so it may form a cycle",
    label = "not a cascading relation",
    note = "declare it `#[relation(cascade)]`, or go one step at a time with `children` and `get`"
)]
pub trait Cascades<R>: HasRelation<R> {}
