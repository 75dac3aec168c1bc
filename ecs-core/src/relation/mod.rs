//! Components that name another entity.

mod iter;
mod lookups;

pub use iter::{Ancestors, ChildIter, Descendants};
pub use lookups::{Related, Tree};

use crate::declare::layout::info;
use crate::{Ecs, Entity, Error, Has};
use alloc::vec::Vec;
use core::cmp::Ordering;

/// The methods of a world that declares a `#[relation]`: a component whose field 0 names another
/// entity, its target or parent. In a system, take [`Related`] or [`Tree`].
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
pub trait Relations: Ecs {
    /// The entities whose `R` names `parent`, in the order in which they were linked. None if it is
    /// dead.
    #[inline]
    fn children<R>(&self, parent: Entity) -> ChildIter<'_>
    where
        Self: HasRelation<R>,
    {
        Related::<R>::new(&Self::__storage(self).data).children(parent)
    }

    /// Everything under `root`, depth first, with each parent before its children. None if it is dead.
    ///
    #[doc = example!(relations)]
    /// let hero = world.spawn(());
    /// let [hand, hat] = [(); 2].map(|()| world.spawn(ChildOf(hero)));
    /// let wand = world.spawn(ChildOf(hand));
    /// assert!(world.descendants::<ChildOf>(hero).eq([hand, wand, hat]));
    /// assert!(world.ancestors::<ChildOf>(wand).eq([hand, hero]));
    /// ```
    #[inline]
    fn descendants<R>(&self, root: Entity) -> Descendants<'_>
    where
        Self: Cascades<R>,
    {
        Tree::<R>::new(&Self::__storage(self).data).descendants(root)
    }

    /// Everything above `entity`, nearest first. None if it is dead.
    #[inline]
    fn ancestors<R>(&self, entity: Entity) -> Ancestors<'_>
    where
        Self: Cascades<R>,
    {
        Tree::<R>::new(&Self::__storage(self).data).ancestors(entity)
    }

    /// Moves `child` to place `index` among its parent's children, or to the end if there are too few.
    ///
    /// # Errors
    ///
    /// [`Error::Dead`], or [`Error::MissingComponent`] if it has no `R`.
    ///
    #[doc = example!(relations)]
    /// let bag = world.spawn(());
    /// let [map, key, gem] = [(); 3].map(|()| world.spawn(ChildOf(bag)));
    /// world.move_child::<ChildOf>(gem, 0)?;
    /// assert!(world.children::<ChildOf>(bag).eq([gem, map, key]));
    /// # Ok::<(), ecs_core::Error>(())
    /// ```
    fn move_child<R>(&mut self, child: Entity, index: usize) -> Result<(), Error>
    where
        Self: HasRelation<R>,
    {
        let (data, info) = (&mut Self::__storage_mut(self).data, info::<Self, R>());
        data.entities.row(child).ok_or(Error::Dead(child))?;
        let (links, slot) = (data.links_mut(info.index()), child.slot());
        let missing = Error::MissingComponent { entity: child, component: info.name() };
        let siblings = links.children(Some(links.parent(slot).ok_or(missing)?));
        let before = siblings.filter(|&sibling| sibling != slot).nth(index);
        links.reorder(slot, before);
        Ok(())
    }

    /// Sorts the children of `parent`. Equal ones keep their order. It allocates.
    ///
    #[doc = example!(relations)]
    /// let bag = world.spawn(());
    /// let [far, near] = [9, 1].map(|x| world.spawn((ChildOf(bag), Offset(x))));
    /// let offset = |world: &World, entity| world.get::<Offset>(entity).map(|offset| offset.0);
    /// world.sort_children::<ChildOf>(bag, |world, a, b| offset(world, a).cmp(&offset(world, b)));
    /// assert!(world.children::<ChildOf>(bag).eq([near, far]));
    /// ```
    fn sort_children<R>(
        &mut self,
        parent: Entity,
        mut compare: impl FnMut(&Self, Entity, Entity) -> Ordering,
    ) where
        Self: HasRelation<R>,
    {
        let mut children: Vec<_> = self.children::<R>(parent).collect();
        children.sort_by(|&a, &b| compare(self, a, b));
        let data = &mut Self::__storage_mut(self).data;
        children.into_iter().for_each(|child| data.move_last(<Self as Has<R>>::INDEX, child));
    }
}

/// A world whose component `R` is declared `#[relation]` or `#[relation(cascade)]`.
#[diagnostic::on_unimplemented(
    message = "`{R}` is not a relation of `{Self}`",
    label = "not a relation",
    note = "put `#[relation]` or `#[relation(cascade)]` on the component in `define_world!`"
)]
pub trait HasRelation<R>: Has<R> + Relations {}

/// A world whose component `R` is declared `#[relation(cascade)]`, and so forms trees.
#[diagnostic::on_unimplemented(
    message = "`{R}` is not a cascading relation of `{Self}`, so it may form a cycle",
    label = "not a cascading relation",
    note = "declare it `#[relation(cascade)]`, or go one step at a time with `children` and `get`"
)]
pub trait Cascades<R>: HasRelation<R> {}
