//! The checksum of an `#[incremental]` world: a sum over small pieces, each of which is hashed again only
//! once it has been written. Replays store its results, so it must never change.
//!
//! Like the other checksum it follows from what a save holds. Sums make it blind to the order of the
//! declaration, and a piece that is empty adds nothing.

use super::hash::hash;
use super::{EachSave, Savable};
use crate::Prefab;
use crate::kernel::declare::copying::{Same, Traits};
use crate::kernel::declare::layout::{Has, HasEvent, HasResource, Layout, info};
use crate::kernel::mask::bits::Bits;
use crate::kernel::storage::{BLOCK, Column, Data, Entities, Header, Kind, Mark, Storage, rows_in};
use crate::kernel::world::events::EventQueue;
use serde::{Serialize, Serializer};

impl<T: Serialize> Traits<T> {
    pub const SAME_HASH: Option<Same<T>> = Some(|a, b| hash(a) == hash(b));
}

fn sum(hashes: impl Iterator<Item = u64>) -> u64 {
    hashes.fold(0, u64::wrapping_add)
}

pub(super) fn checksum<W: Savable>(world: &W) -> u64 {
    let storage = W::__storage(world);
    let data = &storage.data;
    let templates = W::ARCHETYPES.iter().enumerate().map(|(index, archetype)| {
        hash(&(archetype.name(), Values::Template(&Prefab::of_template(data, index)).sum()))
    });
    let relations = W::RELATIONS.iter().map(|&index| {
        let order = data.links(index).sum_of_neighbours(|slot, next| hash(&(slot, next)));
        if order == 0 { 0 } else { hash(&(W::COMPONENTS[index].name(), order)) }
    });
    let kind = |kind: &Kind<W>| {
        let parents = kind.children_of.iter().map(|&index| W::ARCHETYPES[index].name());
        hash(&(&kind.name, Values::Kind(kind).sum(), Each(parents)))
    };
    let kinds = data.kinds.revision().hash(|| sum(data.kinds.list().iter().map(kind)));
    let values = Values::World(data).sum();
    hash(&(
        allocator(storage),
        entities(&data.entities),
        values,
        sum(relations),
        sum(templates),
        kinds,
    ))
}

/// The bound, and each block's key.
fn allocator<W: Layout>(storage: &Storage<W>) -> u64 {
    let blocks = &storage.allocator.blocks;
    let names =
        |key: W::Bits| hash(&Some(sum(key.ones().map(|index| hash(&W::COMPONENTS[index].name())))));
    // Neighbours mostly share a key.
    let mut last = (None, 0);
    let keys = blocks.keys().enumerate().map(|(block, key)| {
        if key != last.0 {
            last = (key, key.map_or(0, names));
        }
        hash(&(last.1, block))
    });
    hash(&(blocks.bound(), sum(keys)))
}

/// Each slot's generation and, in a compactable world, each row's slot.
fn entities<W: Layout>(entities: &Entities<W>) -> u64 {
    let (directory, mut revisions) = (entities.directory(), entities.slot_revisions().reader());
    let generations = (0..entities.slot_blocks()).map(|block| {
        let slots =
            (block * BLOCK..(block + 1) * BLOCK).map(|slot| (slot, directory.generation(slot)));
        revisions.hash(block, || {
            sum(slots.filter(|&(_, generation)| generation != 0).map(|used| hash(&used)))
        })
    });
    let (generations, mut revisions) = (sum(generations), entities.row_revisions().reader());
    let rows =
        entities.live().filled_words().take_while(|_| W::COMPACTABLE).map(|(block, rows)| {
            let tenants = rows_in(block, rows).map(|row| hash(&(row.0, directory.at(row).slot())));
            revisions.hash(block, || sum(tenants))
        });
    hash(&(generations, sum(rows)))
}

/// Something that holds values by name.
enum Values<'w, W: Layout> {
    World(&'w Data<W>),
    Template(&'w Prefab<W>),
    Kind(&'w Kind<W>),
}

impl<W: Savable> Values<'_, W> {
    fn sum(self) -> u64 {
        let mut total = Total(self, 0);
        W::__each_save(&mut total);
        total.1
    }
}

struct Total<'w, W: Layout>(Values<'w, W>, u64);

impl<W: Layout> Total<'_, W> {
    fn add(&mut self, section: u8, name: &str, value: Option<u64>) {
        self.1 = self.1.wrapping_add(value.map_or(0, |value| hash(&(section, name, value))));
    }
}

impl<W: Layout> EachSave<W> for Total<'_, W> {
    fn component<T: Serialize + 'static>(&mut self)
    where
        W: Has<T>,
    {
        let value = match self.0 {
            Values::World(data) => Some(column(data.columns.of::<T>())).filter(|&sum| sum != 0),
            Values::Template(prefab) => prefab.get::<T>().map(hash),
            Values::Kind(kind) => kind.get::<T>().map(hash),
        };
        self.add(0, info::<W, T>().name(), value);
    }

    fn resource<T: Serialize + 'static>(&mut self)
    where
        W: HasResource<T>,
    {
        let Values::World(data) = self.0 else { return };
        let cell = W::__cell(&data.resources);
        let value = || hash(cell.get());
        let value = if const { W::RESOURCE_COPYING.skips() } {
            cell.revision().hash(value)
        } else {
            value()
        };
        self.add(1, W::RESOURCE.name, Some(value));
    }

    fn events<E: Serialize>(&mut self)
    where
        W: HasEvent<E>,
    {
        let Values::World(data) = self.0 else { return };
        let EventQueue { events, closed, expired, .. } = data.resource::<EventQueue<E>>();
        let is_used = *expired > 0 || !events.is_empty();
        self.add(2, W::RESOURCE.name, is_used.then(|| hash(&(expired, closed, events))));
    }
}

fn column<T: Serialize>(column: &Column<T>) -> u64 {
    let (header, mut revisions) = (column.header(), column.header().revisions().reader());
    let blocks = header.present().filled_words().map(|(block, rows)| {
        revisions.hash(block, || match column.full_block(block) {
            Some(values) => hash(&(block, rows, values)),
            None => {
                hash(&(block, rows, Each(rows_in(block, rows).filter_map(|row| column.get(row)))))
            }
        })
    });
    sum(blocks).wrapping_add(changes(header))
}

fn changes(header: &Header) -> u64 {
    let Some(changes) = header.changes() else { return 0 };
    let marks =
        changes.marks.iter().map(|marks| (Mark::ALL.map(|mark| marks.get(mark)), marks.held));
    let marked = marks.enumerate().filter(|(_, marks)| *marks != Default::default());
    let removals = (&changes.removed, &changes.removed_this_tick);
    let has_removals = !removals.0.is_empty() || !removals.1.is_empty();
    sum(marked.map(|marks| hash(&marks)).chain(has_removals.then(|| hash(&removals))))
}

/// An iterator's items, as a sequence.
struct Each<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Each<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}
