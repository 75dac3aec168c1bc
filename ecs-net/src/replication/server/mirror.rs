//! What all clients share: which values have changed in this tick, and their bytes.
//!
//! A value is encoded when a client first needs it, and then not until it changes.

use crate::replication::codec::{Encoded, Encoder};
use crate::replication::erased::{Watch, WatchResource};
use crate::replication::error::Error;
use crate::replication::protocol::Protocol;
use ecs_core::{Written, prelude::*};
use std::collections::{BTreeMap, BTreeSet};

pub(super) struct Mirror<W: Ecs> {
    pub(super) protocol: Protocol<W>,
    /// Counted from 1.
    pub(super) tick: u64,
    /// As the protocol's components.
    pub(super) columns: Vec<Column<W>>,
    /// The entities that have gained or lost a named component in this tick, dead ones too.
    pub(super) reshaped: Vec<Entity>,
    pub(super) resources: Vec<MirroredResource<W>>,
    /// Each handle in an encoded component, with that one's entity and number.
    mentions: BTreeSet<(Entity, Entity, usize)>,
    pub(super) encoder: Encoder,
}

pub(super) struct Column<W> {
    watch: Watch<W>,
    /// The entities whose value has changed in this tick.
    pub(super) changed: Vec<Entity>,
    /// By slot.
    cells: Vec<Cell>,
    /// For a relation: the children of each parent that has several.
    families: BTreeMap<Entity, Vec<Entity>>,
    order: Written,
    /// The parents whose children, or their order, have changed in this tick.
    pub(super) reordered: Vec<Entity>,
}

#[derive(Default)]
pub(super) struct Cell {
    pub(super) value: Encoded,
    /// Whose value it is.
    owner: Option<Entity>,
    is_current: bool,
    /// The tick in which it was last encoded and came out different.
    pub(super) changed_at: u64,
}

pub(super) struct MirroredResource<W> {
    watch: WatchResource<W>,
    pub(super) value: Result<Encoded, Error>,
    pub(super) has_changed: bool,
}

impl<W: Ecs> Mirror<W> {
    pub(super) fn new(protocol: Protocol<W>) -> Self {
        let columns = protocol.components.iter().map(|component| {
            let (changed, cells, families, order, reordered) = Default::default();
            Column { watch: (component.watch)(), changed, cells, families, order, reordered }
        });
        let resources = protocol.resources.iter().map(|resource| MirroredResource {
            watch: (resource.watch)(),
            value: Ok(Encoded::default()),
            has_changed: false,
        });
        let (columns, resources) = (columns.collect(), resources.collect());
        let (reshaped, mentions, encoder) = Default::default();
        Self { protocol, tick: 0, columns, reshaped, resources, mentions, encoder }
    }

    /// Starts the next tick.
    pub(super) fn look(&mut self, world: &W) {
        self.tick += 1;
        self.reshaped.clear();
        for (number, column) in self.columns.iter_mut().enumerate() {
            let before = self.reshaped.len();
            column.changed.clear();
            (column.watch)(world, &mut column.changed, &mut self.reshaped);
            let reshaped = &self.reshaped[before..];
            for entity in &column.changed {
                if let Some(cell) = column.cells.get_mut(entity.slot()) {
                    cell.is_current = false;
                }
            }
            for entity in reshaped {
                if let Some(cell) = column.cells.get_mut(entity.slot()) {
                    forget_mentions(&mut self.mentions, &std::mem::take(cell), number);
                }
            }
            column.reordered.clear();
            let info = self.protocol.components[number].info;
            if let Some(related) = world.related(info)
                && column.order.update_order(world, info)
            {
                column.compare_families(related, reshaped);
            }
        }
        for (mirrored, resource) in self.resources.iter_mut().zip(&self.protocol.resources) {
            let value = (mirrored.watch)(world, &mut self.encoder);
            mirrored.has_changed = value.is_some();
            if let Some(value) = value {
                mirrored.value = value.map_err(|it| Error::unsendable(resource.named.name, it));
            }
        }
    }

    /// The current value of a component that the entity has.
    #[inline]
    pub(super) fn cell(
        &mut self,
        world: &W,
        number: usize,
        entity: Entity,
    ) -> Result<&Cell, Error> {
        if !self.columns[number].cells.get(entity.slot()).is_some_and(|cell| cell.is_current) {
            self.encode(world, number, entity)?;
        }
        Ok(&self.columns[number].cells[entity.slot()])
    }

    fn encode(&mut self, world: &W, number: usize, entity: Entity) -> Result<(), Error> {
        let (component, cells) =
            (&self.protocol.components[number], &mut self.columns[number].cells);
        let value = (component.encode)(world, entity, &mut self.encoder)
            .map_err(|fault| Error::unsendable(component.named.name, fault))?;
        if cells.len() <= entity.slot() {
            cells.resize_with(entity.slot() + 1, Cell::default);
        }
        let cell = &mut cells[entity.slot()];
        if cell.owner.is_none() || cell.value != value {
            forget_mentions(&mut self.mentions, cell, number);
            self.mentions.extend(value.handles().map(|handle| (handle, entity, number)));
            (cell.value, cell.owner, cell.changed_at) = (value, Some(entity), self.tick);
        }
        cell.is_current = true;
        Ok(())
    }

    /// The entities with an encoded component that holds this handle.
    pub(super) fn mentions_of(&self, handle: Entity) -> impl Iterator<Item = Entity> {
        let lowest = Entity::from_bits(1 << 32).expect("it is the first tenant of slot 0");
        let from_there = self.mentions.range((handle, lowest, 0)..);
        from_there.take_while(move |mention| mention.0 == handle).map(|mention| mention.1)
    }
}

#[inline]
fn forget_mentions(mentions: &mut BTreeSet<(Entity, Entity, usize)>, cell: &Cell, number: usize) {
    if let Some(owner) = cell.owner {
        cell.value.handles().for_each(|handle| _ = mentions.remove(&(handle, owner, number)));
    }
}

impl<W> Column<W> {
    /// The value of an entity for which [`Mirror::cell`] has been called since it last changed.
    #[inline]
    pub(super) fn encoded(&self, entity: Entity) -> &Encoded {
        &self.cells[entity.slot()].value
    }

    /// `move_child` changes no value, so each family is compared with a copy.
    fn compare_families(&mut self, related: Related<'_, ()>, reshaped: &[Entity]) {
        for parent in self.changed.iter().chain(reshaped).filter_map(|&it| related.parent(it)) {
            self.families.entry(parent).or_default();
        }
        self.families.retain(|&parent, children| {
            if !related.children(parent).eq(children.iter().copied()) {
                children.clear();
                children.extend(related.children(parent));
                self.reordered.push(parent);
            }
            children.len() > 1
        });
    }
}
