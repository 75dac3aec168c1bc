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

/// The tables of either sort of world. A query does not know its world's type, so it asks at run time.
#[derive(Clone, Copy)]
pub enum Directory<'w> {
    /// Each entity stays in the row that has its slot's number.
    Fixed { generations: &'w [u32] },
    /// `places` is by slot, and `tenants` has each row's slot.
    Compactable { places: &'w [Place], tenants: &'w [u32] },
}

impl Directory<'_> {
    pub(crate) fn rows_are_slots(&self) -> bool {
        matches!(self, Self::Fixed { .. })
    }

    /// `None` if the entity is dead.
    #[inline]
    pub(crate) fn row(&self, entity: Entity) -> Option<Row> {
        let (slot, generation) = (entity.slot(), entity.generation());
        match *self {
            Self::Fixed { generations }
                if slot < generations.len() && generations[slot] == generation =>
            {
                Some(Row(slot))
            }
            Self::Compactable { places, .. }
                if slot < places.len() && places[slot].generation == generation =>
            {
                Some(Row(places[slot].row as usize))
            }
            _ => None,
        }
    }

    /// The row of a slot that has a tenant.
    #[inline]
    pub(crate) fn row_of_slot(&self, slot: usize) -> Row {
        match *self {
            Self::Compactable { places, .. } if slot < places.len() => {
                Row(places[slot].row as usize)
            }
            _ => Row(slot),
        }
    }

    #[inline]
    pub(crate) fn generation(&self, slot: usize) -> u32 {
        match *self {
            Self::Fixed { generations } if slot < generations.len() => generations[slot],
            Self::Compactable { places, .. } if slot < places.len() => places[slot].generation,
            _ => 0,
        }
    }

    /// The handle of the slot's tenant or, if it is vacant, of its next tenant.
    #[inline]
    pub(crate) fn in_slot(&self, slot: usize) -> Entity {
        Entity::new(slot, self.generation(slot))
    }

    /// The entity in a row that has one.
    #[inline]
    pub(crate) fn at(&self, Row(row): Row) -> Entity {
        self.in_slot(match *self {
            Self::Compactable { tenants, .. } if row < tenants.len() => tenants[row] as usize,
            _ => row,
        })
    }
}
