//! Finding entities by value.

use crate::kernel::declare::key::Key;
use crate::kernel::declare::layout::info;
use crate::kernel::storage::{Column, Data, Directory, Groups, Members};
use crate::{Entity, Has, Query, With};
use core::fmt;
use core::hash::Hash;
use core::iter::FusedIterator;

/// A world whose component `T` is declared `#[index]` or `#[index(unique)]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no index of this component",
    label = "not an indexed component",
    note = "put `#[index]` on the component in `define_world!`"
)]
pub trait HasIndex<T>: Has<T> {}

/// The entities that have one value, in order of slot. From [`Ecs::find`](crate::Ecs::find).
#[derive(Clone)]
#[must_use = "iterators do nothing until they are iterated"]
pub struct Found<'w> {
    slots: Members<'w>,
    directory: Directory<'w>,
}

impl Iterator for Found<'_> {
    type Item = Entity;

    #[inline]
    fn next(&mut self) -> Option<Entity> {
        self.slots.next().map(|slot| self.directory.in_slot(slot))
    }

    #[inline]
    fn fold<A, F: FnMut(A, Entity) -> A>(self, state: A, mut visit: F) -> A {
        self.slots.fold(state, |state, slot| visit(state, self.directory.in_slot(slot)))
    }
}

impl FusedIterator for Found<'_> {}

impl fmt::Debug for Found<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

/// One component's index, with what it takes to look a value up in it.
pub(crate) struct Lookup<'w, T> {
    groups: &'w Groups,
    values: &'w Column<T>,
    directory: Directory<'w>,
}

impl<'w, T: Hash + Eq + 'static> Lookup<'w, T> {
    #[inline]
    pub(crate) fn new<W: HasIndex<T>>(data: &'w Data<W>) -> Self {
        // No query can borrow such a component mutably, which is what makes `values` safe to share.
        const { assert!(info::<W, T>().is_indexed(), "declare the component `#[index]`") };
        let groups = data.indexes.groups(<W as Has<T>>::INDEX);
        Self { groups, values: data.columns.of(), directory: data.entities.directory() }
    }

    #[inline]
    pub(crate) fn find(&self, value: &T) -> Found<'w> {
        let holds_it = |slot| self.values.get(self.directory.row_of_slot(slot)) == Some(value);
        Found { slots: self.groups.find(value.hashed(), holds_it), directory: self.directory }
    }
}

/// A system parameter that finds entities by their `#[index]` component `T`. It goes with any query,
/// and like one it skips disabled entities.
///
/// ```
/// use ecs_core::prelude::*;
///
/// #[derive(PartialEq, Eq, Hash)]
/// struct Tile(i32, i32);
/// struct Health(i32);
/// define_world! { struct World { components { #[index] tile: Tile, health: Health } } }
///
/// fn blast(tiles: Indexed<Tile>, mut victims: Query<&mut Health>) {
///     victims.for_each_in(tiles.find(&Tile(3, 4)), |health| health.0 -= 5);
/// }
///
/// let mut world = World::new();
/// let rat = world.spawn((Tile(3, 4), Health(8)));
/// world.run(blast);
/// assert_eq!(world.get::<Health>(rat).unwrap().0, 3);
/// ```
pub struct Indexed<'w, T: 'static> {
    lookup: Lookup<'w, T>,
    enabled: Query<'w, (), With<T>>,
}

impl<'w, T: Hash + Eq> Indexed<'w, T> {
    #[inline]
    pub(crate) fn new<W: HasIndex<T>>(data: &'w Data<W>) -> Self {
        // SAFETY: the query borrows no component.
        Self { lookup: Lookup::new(data), enabled: unsafe { Query::new(data) } }
    }

    /// The entities whose `T` equals `value`, in order of slot.
    #[inline]
    pub fn find<'a>(&'a self, value: &T) -> impl Iterator<Item = Entity> + Clone + use<'a, 'w, T> {
        self.lookup.find(value).filter(|&entity| self.enabled.contains(entity))
    }
}

impl<T> fmt::Debug for Indexed<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Indexed").finish_non_exhaustive()
    }
}
