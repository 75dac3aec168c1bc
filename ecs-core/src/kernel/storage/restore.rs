//! Cloning a world, and restoring one from a clone.

use super::bitset::BitSet;
use super::column::MoveBuffers;
use super::revision::CHANGED_IN_SECRET;
use super::row::{BLOCK, Row, bit, rows_in, words_of};
use super::walk::Matcher;
use super::{Columns, Data, Storage};
use crate::kernel::declare::layout::{Has, HasResource, Layout};
use crate::kernel::declare::requirements::unsupported;
use crate::kernel::declare::roles::Roles;
use crate::kernel::declare::visitor::Visitor;
use crate::kernel::mask::bits::Bits;
use crate::kernel::support::memory::Spare;
use crate::kernel::support::unwind::repair_on_panic;

/// A world that derives `Clone`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a world that derives `Clone`",
    note = "put `#[derive(Clone)]` on the struct in `define_world!`"
)]
pub trait Cloneable: Layout {
    #[doc(hidden)]
    fn __clone_resources(resources: &Self::Resources) -> Self::Resources;
    /// Leaves out what is `#[local]`.
    #[doc(hidden)]
    fn __each_clone<V: Visitor<Self>>(visitor: &mut V);
}

#[doc(hidden)]
pub fn clone<W: Cloneable>(source: &W) -> W {
    let source = W::__storage(source);
    let mut storage = Storage::new(W::__clone_resources(&source.data.resources));
    storage.data.kinds.copy_from(&source.data.kinds);
    copy_entities(&mut storage, source);
    W::__wrap(storage)
}

#[doc(hidden)]
pub fn clone_from<W: Cloneable>(world: &mut W, source: &W) {
    let (storage, source) = (W::__storage_mut(world), W::__storage(source));
    W::__each_clone(&mut Step::Resources(&mut storage.data, &source.data));
    storage.data.kinds.copy_from(&source.data.kinds);
    repair_on_panic(storage, |storage| copy_entities(storage, source), abandon_restore);
}

fn copy_entities<W: Cloneable>(storage: &mut Storage<W>, source: &Storage<W>) {
    if let Some(bound) = source.allocator.blocks.bound()
        && storage.allocator.blocks.bound() != Some(bound)
    {
        storage.reserve(bound);
    }
    storage.bookmarks.clone_from(&source.bookmarks);
    let Storage { data, allocator, scratch, stale, .. } = storage;
    let blocks = data.entities.blocks().max(source.data.entities.blocks());
    if W::INCREMENTAL {
        find_stale(data, &source.data, blocks, stale);
    }
    let stale = || {
        let every = (!W::INCREMENTAL).then_some(0..blocks);
        every.into_iter().chain(stale.runs())
    };
    if Roles::<W>::HAS_LOCAL {
        stale().flatten().for_each(|block| evict_strangers(data, &source.data, block));
    }
    W::__each_clone(&mut Step::Columns(data, &source.data));

    // No user code runs from here on.
    if Roles::<W>::HAS_LOCAL && W::COMPACTABLE {
        move_locals(data, &source.data, stale().flatten(), &mut scratch.values);
    }
    data.entities.copy_from(&source.data.entities);
    for blocks in stale() {
        data.entities.copy_masks(&source.data.entities, blocks.clone());
        if Roles::<W>::HAS_LOCAL {
            blocks.for_each(|block| mask_own_locals(data, block));
        }
    }
    allocator.copy_from(&source.allocator);
    for (ours, theirs) in data.links.iter_mut().zip(&source.data.links) {
        ours.copy_from(theirs);
    }
    if Roles::<W>::HAS_INDEXED {
        data.indexes.copy_from(&source.data.indexes);
    }
}

/// Finds which of the first `blocks` blocks may hold other entities in `source`, or other components.
fn find_stale<W: Layout>(data: &Data<W>, source: &Data<W>, blocks: usize, stale: &mut BitSet) {
    stale.clear();
    stale.grow(blocks.div_ceil(64));
    let (mut theirs, mut rest) = (source.entities.row_revisions().reader(), 0..blocks);
    while let Some(run) = data.entities.row_revisions().next_stale(&mut theirs, &mut rest) {
        words_of(run).for_each(|(word, bits)| stale.add(word, bits));
    }
    for info in W::COMPONENTS.iter().filter(|info| !info.is_local()) {
        let [ours, theirs] = [data, source].map(|data| data.columns.header(info.index()).present());
        ours.differing_blocks(theirs).for_each(|block| stale.add(block / 64, bit(block)));
    }
}

/// The rows of a block that have a local value.
fn rows_with_locals<W: Layout>(
    columns: &Columns<W>,
    block: usize,
) -> impl Iterator<Item = Row> + use<W> {
    let words = Roles::<W>::local().ones().map(|index| columns.header(index).present().word(block));
    rows_in(block, words.fold(0, |bits, word| bits | word))
}

/// Lets go of each local value in a block whose very spawn `source` lacks, or lacks what it requires.
fn evict_strangers<W: Layout>(data: &mut Data<W>, source: &Data<W>, block: usize) {
    let local = Roles::<W>::local();
    for row in rows_with_locals(&data.columns, block) {
        let (entity, held) = (data.entities.at(row), data.entities.mask_at(row).and(local));
        let evicted = match data.entities.same_spawn_in(&source.entities, entity) {
            Some(row) => unsupported::<W>(held, source.entities.mask_at(row).minus(local)),
            None => held,
        };
        if evicted != W::Bits::NONE {
            data.discard(entity, row, evicted);
        }
    }
}

/// Takes the local values to the rows that their entities have in `source`. Only those in `stale`
/// blocks can be elsewhere.
fn move_locals<W: Layout>(
    Data { entities, columns, .. }: &mut Data<W>,
    source: &Data<W>,
    stale: impl Iterator<Item = usize>,
    buffers: &mut MoveBuffers,
) {
    let to = |row| source.entities.row(entities.at(row)).unwrap_or(row);
    if stale.flat_map(|block| rows_with_locals(columns, block)).any(|row| to(row) != row) {
        columns.rearrange(Roles::<W>::local(), &to, buffers, Spare::Keep);
    }
}

/// Makes a block's masks, which were copied from another world, tell of this one's local values.
fn mask_own_locals<W: Layout>(data: &mut Data<W>, block: usize) {
    let local = Roles::<W>::local();
    let Some(masks) = data.entities.masks_mut().as_chunks_mut::<BLOCK>().0.get_mut(block) else {
        return;
    };
    masks.iter_mut().for_each(|mask| *mask = mask.minus(local));
    for index in local.ones() {
        for Row(offset) in rows_in(0, data.columns.header(index).present().word(block)) {
            masks[offset] = masks[offset].with(index);
        }
    }
}

/// Columns from two moments make no whole entities, so none is kept, nor any record of changes.
#[cold]
fn abandon_restore<W: Layout>(storage: &mut Storage<W>) {
    storage.despawn_all();
    for info in W::COMPONENTS {
        if let Some(changes) = storage.data.columns.header_mut(info.index()).changes_mut() {
            changes.copy_from(&Default::default());
        }
    }
}

/// One of the two steps of a copy, into the first world from the second.
enum Step<'a, W: Layout> {
    Resources(&'a mut Data<W>, &'a Data<W>),
    Columns(&'a mut Data<W>, &'a Data<W>),
}

impl<W: Layout> Visitor<W> for Step<'_, W> {
    fn cloned<T: Clone + 'static>(&mut self)
    where
        W: Has<T>,
    {
        if let Self::Columns(data, source) = self {
            data.columns
                .unrevised::<T>()
                .copy_from(source.columns.of(), const { <W as Has<T>>::COPYING.check() });
        }
    }

    fn cloned_resource<T: Clone>(&mut self)
    where
        W: HasResource<T>,
    {
        let Self::Resources(data, source) = self else { return };
        if const { !W::RESOURCE_COPYING.skips() } {
            return data.resource_mut::<T>().clone_from(source.resource());
        }
        let (ours, theirs) = (W::__cell(&data.resources), W::__cell(&source.resources));
        // SAFETY: `HasResource` promises that the cell lies in `data`, which is borrowed mutably.
        let copy = || unsafe { ours.get_unchecked_mut() }.clone_from(theirs.get());
        if !ours.revision().copy_if_stale(theirs.revision(), copy)
            && let Some(same) = const { W::RESOURCE_COPYING.check() }
        {
            assert!(
                same(ours.get(), theirs.get()),
                "in `{}`, {CHANGED_IN_SECRET}",
                W::RESOURCE.name
            );
        }
    }
}
