//! What all clients share: which values have changed in this tick, and their bytes.
//!
//! A value is encoded when a client first needs it, and then not until it changes. Only those
//! values are compared, so the cost follows what is seen. While a client is shown everything, whole
//! columns are compared instead, which an `#[incremental]` world makes cheap.

use crate::replication::codec::{Encoded, Encoder};
use crate::replication::erased::WatchResource;
use crate::replication::error::Error;
use crate::replication::protocol::Protocol;
use crate::replication::table::entry;
use crate::replication::watch::Watch;
use ecs_core::{Written, prelude::*};
use std::collections::{BTreeMap, BTreeSet};

pub(super) struct Mirror<W: Ecs> {
    pub(super) protocol: Protocol<W>,
    /// Counted from 1.
    pub(super) tick: u64,
    /// As the protocol's components.
    pub(super) columns: Vec<Column<W>>,
    /// Whether whole columns are being compared, and whether this tick has asked for that in the next.
    watches_all: bool,
    pub(super) wants_all: bool,
    /// The entities shown by name in this tick, with their masks, and the same by slot.
    wanted: Vec<(Entity, Mask<W>)>,
    is_wanted: Vec<bool>,
    /// The entities that may have gained or lost a named component in this tick, dead ones too.
    pub(super) reshaped: Vec<Entity>,
    pub(super) resources: Vec<MirroredResource<W>>,
    /// Each handle in an encoded component, with that one's entity and number.
    mentions: BTreeSet<(Entity, Entity, usize)>,
    pub(super) encoder: Encoder,
}

pub(super) struct Column<W> {
    watch: Box<dyn Watch<W>>,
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
        let (watches_all, wants_all, wanted, is_wanted, reshaped, mentions, encoder) =
            Default::default();
        Self {
            protocol,
            tick: 0,
            columns,
            watches_all,
            wants_all,
            wanted,
            is_wanted,
            reshaped,
            resources,
            mentions,
            encoder,
        }
    }

    /// Has an entity watched until the next tick. Returns whether it is alive.
    #[inline]
    pub(super) fn want(&mut self, world: &W, entity: Entity) -> bool {
        let Some(mask) = world.mask(entity) else { return false };
        if !std::mem::replace(entry(&mut self.is_wanted, entity.slot()), true) {
            self.wanted.push((entity, mask));
        }
        true
    }

    /// Starts the next tick.
    pub(super) fn look(&mut self, world: &W) {
        self.tick += 1;
        self.reshaped.clear();
        (0..self.columns.len()).for_each(|number| self.look_at_column(world, number));
        for (entity, mask) in self.wanted.drain(..) {
            self.is_wanted[entity.slot()] = false;
            if world.mask(entity) != Some(mask) {
                self.reshaped.push(entity);
            }
        }
        self.watches_all = std::mem::take(&mut self.wants_all);
        for (mirrored, resource) in self.resources.iter_mut().zip(&self.protocol.resources) {
            let value = (mirrored.watch)(world, &mut self.encoder);
            mirrored.has_changed = value.is_some();
            if let Some(value) = value {
                mirrored.value = value.map_err(|it| Error::unsendable(resource.named.name, it));
            }
        }
    }

    fn look_at_column(&mut self, world: &W, number: usize) {
        let (column, component) = (&mut self.columns[number], &self.protocol.components[number]);
        let mut forget =
            |cell: &mut Cell| forget_mentions(&mut self.mentions, &std::mem::take(cell), number);
        let before = self.reshaped.len();
        column.changed.clear();
        if !self.watches_all {
            column.watch.compare_listed(
                world,
                (!self.wants_all).then_some(&self.is_wanted),
                &mut column.changed,
                &mut self.reshaped,
            );
            self.reshaped[before..].iter().for_each(|it| forget(&mut column.cells[it.slot()]));
        }
        if self.wants_all && !self.watches_all {
            column.watch.restart();
        }
        if self.wants_all || self.watches_all {
            column.watch.compare_all(world, &mut column.changed, &mut self.reshaped);
        }
        for &entity in &self.reshaped[before..] {
            let cell =
                column.cells.get_mut(entity.slot()).filter(|cell| cell.owner == Some(entity));
            let is_lost = !world.mask(entity).is_some_and(|mask| mask.contains(component.mask));
            cell.into_iter().filter(|_| is_lost).for_each(&mut forget);
        }
        for entity in &column.changed {
            if let Some(cell) = column.cells.get_mut(entity.slot()) {
                cell.is_current = false;
            }
        }
        if self.watches_all && !self.wants_all {
            column.watch.restart();
            column
                .cells
                .iter()
                .filter_map(|cell| cell.owner)
                .for_each(|it| column.watch.list(world, it));
        }
        column.reordered.clear();
        if let Some(related) = world.related(component.info)
            && column.order.update_order(world, component.info)
        {
            column.compare_families(related);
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
        let component = &self.protocol.components[number];
        let Column { cells, watch, families, .. } = &mut self.columns[number];
        let value = (component.encode)(world, entity, &mut self.encoder)
            .map_err(|fault| Error::unsendable(component.named.name, fault))?;
        if cells.len() <= entity.slot() {
            cells.resize_with(entity.slot() + 1, Cell::default);
        }
        let cell = &mut cells[entity.slot()];
        if cell.owner.is_none() {
            if let Some(parent) = world.related(component.info).and_then(|it| it.parent(entity)) {
                families.entry(parent).or_default();
            }
            if !self.watches_all {
                watch.list(world, entity);
            }
        }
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
    fn compare_families(&mut self, related: Related<'_, ()>) {
        for parent in self.changed.iter().filter_map(|&it| related.parent(it)) {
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
