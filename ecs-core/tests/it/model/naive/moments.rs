//! What snapshots, loads and compaction do to the model.

use super::super::parts::*;
use super::changes::new_serial;
use super::{Naive, Rules, key};
use ecs_core::Entity;
use std::collections::BTreeMap;

impl Naive {
    /// What `clone` gives.
    pub fn snapshot(&self) -> Self {
        let mut copy = Self { waiting: Vec::new(), ..self.clone() };
        copy.rows.values_mut().for_each(|row| row.values = self.copied(row.values));
        copy
    }

    /// What `clone_from` does: a local value stays only on the very same spawn.
    pub fn restore(&mut self, source: &Self) {
        let old = std::mem::replace(self, source.snapshot());
        self.waiting.clone_from(&old.waiting);
        for entity in old.in_order(|row| old.locals().iter().any(|&kind| row.has(kind))) {
            let before = &old.rows[&entity];
            let mut lost = before.values;
            if let Some(row) = self.rows.get_mut(&entity).filter(|row| row.serial == before.serial)
            {
                LOCAL.iter().for_each(|&kind| row.values[kind] = before.values[kind]);
                lost = old.evict(&mut row.values);
            }
            self.discard(entity, lost);
        }
    }

    /// What a save opens as, in a world with these rules. They do not refuse it.
    pub fn loaded(&self, rules: Rules) -> Self {
        let mut loaded = Self { rules, waiting: Vec::new(), ..self.clone() };
        for row in loaded.rows.values_mut() {
            UNSAVED.iter().for_each(|&kind| row.values[kind] = None);
            row.serial = new_serial();
        }
        match (self.rules.compactable, rules.compactable) {
            (false, true) => loaded.places.part_rows_from_slots(),
            (true, false) => {
                let keys = self.rows.iter().map(|(entity, row)| (entity.slot(), key(row.values)));
                let keys: BTreeMap<_, _> = keys.collect();
                loaded.places.join_rows_to_slots(|slot| keys[&slot]);
                loaded.rows.iter_mut().for_each(|(entity, row)| row.number = entity.slot());
            }
            _ => {}
        }
        if rules.linked != self.rules.linked {
            loaded.link_by_slot();
        }
        loaded
    }

    fn link_by_slot(&mut self) {
        self.children.clear();
        let entities: Vec<Entity> = self.rows.keys().copied().collect();
        let mut dead = Vec::new();
        for &entity in &entities {
            let values = self.rows[&entity].values;
            RELATIONS.iter().for_each(|&kind| self.relink(entity, kind, None, values[kind]));
            dead.push(self.dead_targets(entity));
        }
        for (entity, dead) in entities.into_iter().zip(dead) {
            if self.rows.contains_key(&entity) {
                self.settle(entity, &dead);
            }
        }
    }

    /// Kinds go in the order of their first entities, and each keeps its own order.
    pub fn compact(&mut self) {
        let order = self.in_order(|_| true).into_iter();
        let mut keyed: Vec<_> =
            order.map(|entity| (key(self.rows[&entity].values), entity)).collect();
        let mut ranks = BTreeMap::new();
        for (rank, &(key, _)) in keyed.iter().enumerate() {
            ranks.entry(key).or_insert(rank);
        }
        keyed.sort_by_key(|(key, _)| ranks[key]);
        for (number, (_, entity)) in keyed.iter().enumerate() {
            self.rows.get_mut(entity).unwrap().number = number;
        }
        self.places.pack(&keyed.iter().map(|&(key, _)| key).collect::<Vec<_>>());
    }
}
