//! Going from a handle to its row, and back.

use super::row::Row;
use crate::Entity;

/// The generation of a slot that has had its last tenant.
pub(crate) const RETIRED: u32 = u32::MAX - 1;

/// A slot of a compactable world.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub(super) generation: u32,
    /// Meaningful only while the slot has a tenant.
    pub(super) row: u32,
}

/// A world fills either `generations` or the other two. Each lookup tries them in that order, so a
/// query, which does not know its world's type, pays nothing for the ones that are empty.
#[derive(Clone, Copy, Default)]
pub struct Directory<'w> {
    /// By slot, which is also the row.
    pub(crate) generations: &'w [u32],
    /// By slot.
    pub(crate) places: &'w [Place],
    /// Each row's slot.
    pub(crate) tenants: &'w [u32],
}

impl Directory<'_> {
    pub(crate) fn rows_are_slots(&self) -> bool {
        self.places.is_empty()
    }

    /// `None` if the entity is dead.
    #[inline(always)]
    pub(crate) fn row(&self, entity: Entity) -> Option<Row> {
        let slot = entity.slot();
        if slot < self.generations.len() {
            if self.generations[slot] == entity.generation() { Some(Row(slot)) } else { None }
        } else if slot < self.places.len() && self.places[slot].generation == entity.generation() {
            Some(Row(self.places[slot].row as usize))
        } else {
            None
        }
    }

    /// The row of a slot that has a tenant.
    #[inline(always)]
    pub(crate) fn row_of_slot(&self, slot: usize) -> Row {
        Row(if slot < self.places.len() { self.places[slot].row as usize } else { slot })
    }

    #[inline(always)]
    pub(crate) fn generation(&self, slot: usize) -> u32 {
        if slot < self.generations.len() {
            self.generations[slot]
        } else if slot < self.places.len() {
            self.places[slot].generation
        } else {
            0
        }
    }

    /// The handle of the slot's tenant or, if it is vacant, of its next tenant.
    #[inline(always)]
    pub(crate) fn in_slot(&self, slot: usize) -> Entity {
        Entity::new(slot, self.generation(slot))
    }

    /// The entity in a row that has one.
    #[inline(always)]
    pub(crate) fn at(&self, Row(row): Row) -> Entity {
        if row < self.generations.len() {
            return Entity::new(row, self.generations[row]);
        }
        let slot = if row < self.tenants.len() { self.tenants[row] as usize } else { row };
        Entity::new(slot, if slot < self.places.len() { self.places[slot].generation } else { 0 })
    }
}
