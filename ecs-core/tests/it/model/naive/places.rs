//! Which handle and which row an entity gets.

use super::super::slots::{Slots, tenant};
use ecs_core::Entity;

#[derive(Clone)]
pub struct Places {
    rows: Slots,
    /// In a compactable world, each slot's generation. In another, a slot is its row.
    slots: Option<Vec<u32>>,
    /// The slots of dead entities, until [`free_slots`](Self::free_slots).
    held: Vec<usize>,
}

impl Places {
    pub fn new(bound: Option<usize>, compactable: bool) -> Self {
        Self { rows: Slots::new(bound), slots: compactable.then(Vec::new), held: Vec::new() }
    }

    pub fn room(&self) -> usize {
        self.rows.room() - if self.slots.is_some() { self.held.len() } else { 0 }
    }

    /// Whether a later spawn may get this handle.
    pub fn is_to_come(&self, entity: Entity) -> bool {
        let generations = self.slots.clone().unwrap_or_else(|| self.rows.generations());
        u64::from(*generations.get(entity.slot()).unwrap_or(&0)) < entity.to_bits() >> 32
    }

    /// A handle and a row.
    pub fn take(&mut self, key: u32) -> (Entity, usize) {
        let in_row = self.rows.take(key);
        let Some(slots) = &mut self.slots else { return (in_row, in_row.slot()) };
        let slot = slots.iter().position(|generation| generation % 2 == 0).unwrap_or(slots.len());
        slots.resize(slots.len().max(slot + 1), 0);
        slots[slot] += 1;
        (tenant(slot, slots[slot]), in_row.slot())
    }

    /// Holds on to the slot, since commands choose all their handles before any of them applies. A
    /// compactable world chooses a row only then, so the row is free at once.
    pub fn leave(&mut self, entity: Entity, row: usize) {
        self.held.push(entity.slot());
        if self.slots.is_some() {
            self.rows.release_at(row);
        }
    }

    pub fn free_slots(&mut self) {
        for slot in self.held.drain(..) {
            match &mut self.slots {
                Some(slots) => slots[slot] += 1,
                None => self.rows.release_at(slot),
            }
        }
    }

    /// The rows from 0 on now hold entities with these keys.
    pub fn pack(&mut self, keys: &[u32]) {
        let last_key = |rows: &[usize]| keys[rows[rows.len() - 1]];
        self.rows = Slots::with(self.rows.bound(), &vec![1; keys.len()], last_key);
    }

    pub fn part_rows_from_slots(&mut self) {
        self.slots = Some(self.rows.generations());
    }

    /// Each entity goes to the row of its slot. `key` is by slot.
    pub fn join_rows_to_slots(&mut self, key: impl Fn(usize) -> u32) {
        let generations = self.slots.take().expect("the world is compactable");
        self.rows = Slots::with(self.rows.bound(), &generations, |slots| key(slots[0]));
    }
}
