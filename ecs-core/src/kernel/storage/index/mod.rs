//! Finding entities by the value of an `#[index]` component.
//!
//! A value leaves its index as it is lost or overwritten, which runs no user code. It is filed only once
//! its entity is whole, so a `Hash` or an `Eq` that panics leaves it unfiled and harms nothing else.

mod groups;
mod slot_sets;

pub(crate) use groups::Groups;
pub(crate) use slot_sets::Members;

use super::columns::Columns;
use super::entities::Entities;
use super::revision::Revisions;
use super::row::Row;
use crate::kernel::declare::key::Key;
use crate::kernel::declare::layout::{Has, Layout, info};
use crate::kernel::declare::roles::Roles;
use crate::kernel::declare::visitor::Visitor;
use crate::kernel::support::memory::bytes_of;
use crate::{Entity, Error};
use alloc::vec::Vec;

struct Index<W: Layout> {
    component: usize,
    key_at: fn(&Columns<W>, Row) -> Option<&dyn Key>,
    groups: Groups,
}

/// Whether the entity in a slot has this value.
#[inline]
fn holds<'a, W: Layout>(
    key_at: fn(&Columns<W>, Row) -> Option<&dyn Key>,
    (entities, columns): (&'a Entities<W>, &'a Columns<W>),
    key: &'a dyn Key,
) -> impl Fn(usize) -> bool {
    move |slot| {
        key_at(columns, entities.directory().row_of_slot(slot)).is_some_and(|held| key.equals(held))
    }
}

/// One for each `#[index]` component.
pub(crate) struct Indexes<W: Layout>(Vec<Index<W>>);

impl<W: Layout> Visitor<W> for Indexes<W> {
    fn component<T: 'static>(&mut self)
    where
        W: Has<T>,
    {
        if const { info::<W, T>().is_indexed() } {
            self.0.push(Index {
                component: <W as Has<T>>::INDEX,
                key_at: |columns, row| W::__key(columns.of::<T>().get(row)?),
                groups: Groups::new(|| Revisions::new(W::INCREMENTAL)),
            });
        }
    }
}

impl<W: Layout> Indexes<W> {
    pub(super) fn new() -> Self {
        let mut indexes = Self(Vec::new());
        if Roles::<W>::HAS_INDEXED {
            W::__each_component(&mut indexes);
        }
        indexes
    }

    #[inline]
    fn place(&self, component: usize) -> usize {
        let place = self.0.iter().position(|index| index.component == component);
        place.expect("the component is not declared `#[index]`")
    }

    /// The index of component number `component`.
    #[inline]
    pub(crate) fn groups(&self, component: usize) -> &Groups {
        &self.0[self.place(component)].groups
    }

    /// The first entity whose component number `component` has this value.
    pub(crate) fn holder(
        &self,
        world: (&Entities<W>, &Columns<W>),
        component: usize,
        key: &dyn Key,
    ) -> Option<Entity> {
        let Index { key_at, groups, .. } = &self.0[self.place(component)];
        let slot = groups.find(key.hashed(), holds(*key_at, world, key)).next()?;
        Some(world.0.in_slot(slot))
    }

    /// Files each of an entity's values that is not filed yet. Does nothing if it is dead.
    #[inline]
    pub(crate) fn file(&mut self, world: (&Entities<W>, &Columns<W>), entity: Entity) {
        let Some(row) = world.0.row(entity) else { return };
        for Index { key_at, groups, .. } in &mut self.0 {
            if let Some(key) = key_at(world.1, row)
                && !groups.contains(entity.slot())
            {
                groups.insert(entity.slot(), key.hashed(), holds(*key_at, world, key));
            }
        }
    }

    #[inline]
    pub(super) fn unfile(&mut self, component: usize, slot: usize) {
        let place = self.place(component);
        self.0[place].groups.remove(slot);
    }

    /// Files every value afresh, as a load must. Fails on a second holder of a unique value.
    pub(crate) fn rebuild(
        &mut self,
        world: (&Entities<W>, &Columns<W>),
    ) -> Result<(), (Entity, Error)> {
        self.clear();
        for Index { component, key_at, groups } in &mut self.0 {
            let info = &W::COMPONENTS[*component];
            for row in world.1.header(*component).present().members().map(Row) {
                let (entity, Some(key)) = (world.0.at(row), key_at(world.1, row)) else { continue };
                let (hash, holds_it) = (key.hashed(), holds(*key_at, world, key));
                if info.is_unique()
                    && let Some(slot) = groups.find(hash, &holds_it).next()
                {
                    return Err((
                        entity,
                        Error::Duplicate { component: info.name(), holder: world.0.in_slot(slot) },
                    ));
                }
                groups.insert(entity.slot(), hash, holds_it);
            }
        }
        Ok(())
    }

    pub(super) fn reserve(&mut self, slots: usize) {
        self.0.iter_mut().for_each(|index| index.groups.reserve(slots));
    }

    pub(super) fn clear(&mut self) {
        self.0.iter_mut().for_each(|index| index.groups.clear());
    }

    pub(super) fn copy_from(&mut self, source: &Self) {
        for (ours, theirs) in self.0.iter_mut().zip(&source.0) {
            ours.groups.copy_from(&theirs.groups);
        }
    }

    pub(super) fn bytes(&self) -> usize {
        bytes_of(&self.0) + self.0.iter().map(|index| index.groups.bytes()).sum::<usize>()
    }
}
