//! Following a relation, in a system or in a tool.

use super::{Ancestors, ChildIter, Descendants};
use crate::Entity;
use crate::kernel::declare::layout::{Layout, info};
use crate::kernel::declare::relations::{Cascades, HasRelation};
use crate::kernel::query::{Query, QueryData, QueryFilter, ReadItem};
use crate::kernel::storage::{Data, Directory, Links};
use core::fmt;
use core::marker::PhantomData;
use core::ops::Deref;

/// A system parameter that follows the relation `R` one step, in either direction. It borrows no
/// component, so it goes with any query. It sees disabled entities.
///
#[doc = example!(relations)]
/// let hero = world.spawn(());
/// world.spawn_batch([Target(hero), Target(hero)]);
/// assert_eq!(world.run(|targets: Related<Target>| targets.children(hero).count()), 2);
/// ```
pub struct Related<'w, R> {
    links: &'w Links,
    directory: Directory<'w>,
    relation: PhantomData<fn() -> R>,
}

impl<'w, R> Related<'w, R> {
    /// The relation that is component number `index`.
    #[inline]
    pub(crate) fn by_index<W: Layout>(data: &'w Data<W>, index: usize) -> Self {
        Self {
            links: data.links(index),
            directory: data.entities.directory(),
            relation: PhantomData,
        }
    }

    #[inline]
    pub(crate) fn new<W: HasRelation<R>>(data: &'w Data<W>) -> Self {
        const { assert!(info::<W, R>().is_relation(), "declare the component `#[relation]`") };
        Self::by_index(data, const { info::<W, R>().index() })
    }

    #[inline]
    fn slot(&self, entity: Entity) -> Option<usize> {
        self.directory.row(entity).map(|_| entity.slot())
    }

    /// The entity that `child`'s `R` names. `None` if it is dead or has no `R`.
    #[inline]
    pub fn parent(&self, child: Entity) -> Option<Entity> {
        self.links.parent(self.slot(child)?).map(|slot| self.directory.in_slot(slot))
    }

    /// See [`Ecs::children`](crate::Ecs::children).
    #[inline]
    pub fn children(&self, parent: Entity) -> ChildIter<'w> {
        ChildIter { slots: self.links.children(self.slot(parent)), directory: self.directory }
    }
}

/// A system parameter that walks the trees of the cascading relation `R`. It dereferences to
/// [`Related`].
///
#[doc = example!(relations)]
/// use ecs_core::Tree;
///
/// fn carry(tree: Tree<ChildOf>, mut bodies: Query<(&Offset, &mut Place)>) {
///     tree.propagate(&mut bodies, |(_, parent), (offset, place)| place.0 = parent.0 + offset.0);
/// }
///
/// let hero = world.spawn((Offset(0), Place(100)));
/// let hand = world.spawn((Offset(10), Place(0), ChildOf(hero)));
/// let wand = world.spawn((Offset(1), Place(0), ChildOf(hand)));
/// world.run(carry);
/// assert_eq!(world.get::<Place>(wand).unwrap().0, 111);
/// ```
pub struct Tree<'w, R>(Related<'w, R>);

impl<'w, R> Tree<'w, R> {
    #[inline]
    pub(crate) fn new<W: Cascades<R>>(data: &'w Data<W>) -> Self {
        const { assert!(info::<W, R>().cascades(), "declare the component `#[relation(cascade)]`") };
        Self(Related::new(data))
    }

    /// See [`Ecs::descendants`](crate::Ecs::descendants).
    #[inline]
    pub fn descendants(&self, root: Entity) -> Descendants<'w> {
        let Related { links, directory, .. } = self.0;
        Descendants { links, directory, root: root.slot(), at: self.slot(root) }
    }

    /// See [`Ecs::ancestors`](crate::Ecs::ancestors).
    #[inline]
    pub fn ancestors(&self, entity: Entity) -> Ancestors<'w> {
        Ancestors { links: self.links, directory: self.directory, at: self.slot(entity) }
    }

    /// Visits every parent and child that both match `query`: the parent's item to read, and the
    /// child's to change. A pair that does not match is skipped, but not what is under it.
    ///
    /// Trees go in order of their roots' slots, and each as [`descendants`](Self::descendants) does,
    /// so a parent is up to date when its children read it.
    #[inline]
    pub fn propagate<Q: QueryData, F: QueryFilter>(
        &self,
        query: &mut Query<'_, Q, F>,
        visit: impl FnMut(ReadItem<'_, Q>, Q::Item<'_>),
    ) {
        query.for_each_link(self.links, visit);
    }
}

impl<'w, R> Deref for Tree<'w, R> {
    type Target = Related<'w, R>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

macro_rules! plain_handle {
    ($($name:ident),*) => {$(
        impl<R> Clone for $name<'_, R> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<R> Copy for $name<'_, R> {}

        impl<R> fmt::Debug for $name<'_, R> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    )*};
}

plain_handle!(Related, Tree);
