//! Sorting a world's rows, so that like entities sit together with no holes between them.

mod key_counts;
mod order;

pub(crate) use key_counts::KeyCounts;

use super::column::MoveBuffers;
use super::row::{BLOCK, Row};
use super::walk::Matcher;
use super::{Data, Storage};
use crate::Ecs;
use crate::kernel::declare::layout::Layout;
use crate::kernel::declare::roles::{Roles, block_key};
use crate::kernel::mask::bits::Bits;
use crate::kernel::support::memory::{Spare, bytes_of, reserve_total};
use alloc::vec::Vec;
use order::Order;

/// A world that is declared `#[compactable]`.
///
/// ```
/// use ecs_core::prelude::*;
/// struct Position(f32);
/// struct Velocity(f32);
///
/// define_world! {
///     #[compactable]
///     struct World { components { position: Position, velocity: Velocity } }
/// }
///
/// let mut world = World::new();
/// let all: Vec<Entity> = world.spawn_batch((0..1000).map(|i| Position(i as f32))).collect();
/// for &entity in all.iter().step_by(2) {
///     world.insert(entity, Velocity(1.0))?;
/// }
/// let runs = |world: &World| world.column_usage(&World::components()[1]).runs;
/// assert_eq!(runs(&world), 500);
///
/// world.compact();
/// assert_eq!(runs(&world), 1);
/// assert_eq!(world.get::<Position>(all[7]).unwrap().0, 7.0);
/// # Ok::<(), ecs_core::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a world that can be compacted",
    note = "put `#[compactable]` on the struct in `define_world!`"
)]
pub trait Compact: Ecs {
    /// Moves entities with the same components next to each other, and closes the holes. Call it when
    /// the scatter will stay: after a level has loaded, or a wave has died.
    ///
    /// Every handle stays valid, and nothing counts as changed. Queries go in a new order: kinds in
    /// the order of their first entities, and each kind in the order that it had. Transient and local
    /// components have no say, so two worlds with one checksum still have one afterwards.
    ///
    /// It takes time in proportion to the entities and their values. It gives memory back, unless the
    /// world is [`bounded`](Ecs::bounded), in which case it allocates nothing.
    fn compact(&mut self) {
        const { assert!(Self::COMPACTABLE, "put `#[compactable]` on the struct in `define_world!`") };
        compact(Self::__storage_mut(self));
    }
}

/// Memory for moving rows. A bounded world keeps it.
pub(crate) struct Scratch<M> {
    order: Order<M>,
    tenants: Vec<u32>,
    pub(super) values: MoveBuffers,
}

impl<M: Bits> Scratch<M> {
    pub(super) const fn new() -> Self {
        Self { order: Order::new(), tenants: Vec::new(), values: MoveBuffers::new() }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.order.bytes() + bytes_of(&self.tenants) + self.values.bytes()
    }

    pub(super) fn reserve<W: Layout>(&mut self, blocks: usize) {
        self.order.reserve(blocks, W::COMPONENTS.len());
        reserve_total(&mut self.tenants, blocks * BLOCK);
        self.values.reserve(blocks, W::COMPONENTS.iter().map(|info| info.size).max().unwrap_or(0));
    }
}

fn compact<W: Layout>(storage: &mut Storage<W>) {
    let spare = match storage.allocator.blocks.bound() {
        Some(_) => Spare::Keep,
        None => Spare::Release,
    };
    let len = storage.data.entities.live().len();
    let blocks = len.div_ceil(BLOCK);
    let (data, Scratch { order, tenants, values }) = (&mut storage.data, &mut storage.scratch);
    order.sort(data);
    if blocks < storage.allocator.blocks.count() || !order.moves.iter().all(|next| next.stays()) {
        data.columns.rearrange(W::Bits::from_lanes(|_| !0), order, values, spare);
        data.entities.rearrange(&order.moves, blocks, tenants, spare);
        data.entities.revive(0..len);
        let mut start = 0;
        for &(key, end) in &order.kinds.list {
            data.entities.masks_mut()[start..end as usize].fill(key);
            start = end as usize;
        }
        add_to_masks(data, Roles::<W>::unsaved());
    }

    storage.allocator.blocks.clear(spare);
    for block in 0..blocks {
        let last = Row(len.min((block + 1) * BLOCK) - 1);
        let key = block_key::<W>(data.entities.mask_at(last));
        storage.allocator.blocks.push(data.entities.live().word(block), 0, key);
    }
    if spare == Spare::Release {
        storage.release_scratch();
    }
}

/// Puts the entities of a load, which are each in the row of their slot, where the save had them.
/// `to` gives a different row of the first `blocks` blocks to each live one.
pub(crate) fn place_loaded<W: Layout>(storage: &mut Storage<W>, to: &[u32], blocks: usize) {
    let entities = &storage.data.entities;
    let moved = |row| (to[row] as usize, entities.mask_at(Row(row)));
    let masks: Vec<_> = entities.live().members().map(moved).collect();
    let (plan, mut moves) = (|Row(row)| Row(to[row] as usize), Vec::new());
    super::moves::Plan::list(&plan, entities.live(), &mut moves);
    let every = W::Bits::from_lanes(|_| !0);
    storage.data.columns.rearrange(every, &plan, &mut MoveBuffers::new(), Spare::Release);
    storage.data.entities.rearrange(&moves, blocks, &mut Vec::new(), Spare::Release);
    for (row, mask) in masks {
        storage.data.entities.revive(row..row + 1);
        storage.data.entities.masks_mut()[row] = mask;
    }
}

/// Sets the bits of `components` in the masks of the rows that have them.
fn add_to_masks<W: Layout>(data: &mut Data<W>, components: W::Bits) {
    let masks = data.entities.masks_mut();
    for index in components.ones() {
        for row in data.columns.header(index).present().members() {
            masks[row] = masks[row].with(index);
        }
    }
}
