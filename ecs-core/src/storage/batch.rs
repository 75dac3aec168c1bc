//! Spawning many entities, a block at a time.

use super::bitset::BLOCK;
use super::edit::tracked;
use super::entities::handle;
use super::{Columns, Storage};
use crate::Entity;
use crate::bundle::{Bundle, Masks, Shape, Sink, block_key};
use crate::error::panic_full;
use crate::layout::{EachComponent, Has, Layout};
use core::iter::FusedIterator;
use core::marker::PhantomData;

/// How far a size hint is believed, in blocks.
const MOST_AHEAD: usize = 2048;

impl<W: Layout> Storage<W> {
    #[inline]
    #[track_caller]
    pub(crate) fn spawn_batch<B: Bundle<W>>(
        &mut self,
        mut bundles: impl Iterator<Item = B>,
    ) -> Spawned<'_> {
        self.batch.clear();
        'blocks: while let Some(first) = bundles.next() {
            let ahead = bundles.size_hint().0.div_ceil(BLOCK).min(MOST_AHEAD);
            let mut filling = Filling::<W, B>::start(self, ahead);
            filling.push(first);
            while filling.free != 0 {
                let Some(bundle) = bundles.next() else { break 'blocks };
                filling.push(bundle);
            }
        }
        let generations = self.data.entities.generations();
        Spawned { generations, blocks: self.batch.iter(), block: 0, bits: 0 }
    }
}

/// A block that is being filled. Its entities come to life together when this is dropped, which
/// also happens if the iterator panics.
struct Filling<'a, W: Layout, B: Bundle<W>> {
    storage: &'a mut Storage<W>,
    block: usize,
    offered: u64,
    /// The offered slots that are still to be written.
    free: u64,
    bundle: PhantomData<B>,
}

impl<'a, W: Layout, B: Bundle<W>> Filling<'a, W, B> {
    #[inline(always)]
    #[track_caller]
    fn start(storage: &'a mut Storage<W>, ahead: usize) -> Self {
        let room = storage.allocator.room();
        if room == 0 {
            panic_full();
        }
        let block = storage.allocator.choose(block_key::<W>(Masks::<W, B>::mask()));
        let mut free = storage.allocator.free_in(block);
        while room < BLOCK && free.count_ones() as usize > room {
            free ^= 1 << free.ilog2();
        }
        storage.data.entities.cover(block, ahead);
        B::Shape::each(&mut Cover { columns: &mut storage.data.columns, block, ahead });
        Self { storage, block, offered: free, free, bundle: PhantomData }
    }

    #[inline(always)]
    fn push(&mut self, bundle: B) {
        assert!(self.free != 0);
        let slot = self.block * BLOCK + self.free.trailing_zeros() as usize;
        B::Shape::put(bundle, &mut Write { columns: &mut self.storage.data.columns, slot });
        self.free &= self.free - 1;
    }
}

impl<W: Layout, B: Bundle<W>> Drop for Filling<'_, W, B> {
    #[inline(always)]
    fn drop(&mut self) {
        let (block, bits, mask) = (self.block, self.offered ^ self.free, Masks::<W, B>::mask());
        if bits != 0 {
            B::Shape::each(&mut Publish { columns: &mut self.storage.data.columns, block, bits });
            self.storage.data.entities.occupy_many(block, bits, mask);
            self.storage.allocator.claim(block, bits, block_key::<W>(mask));
            self.storage.batch.push((block, bits));
        }
    }
}

struct Cover<'a, W: Layout> {
    columns: &'a mut Columns<W>,
    block: usize,
    ahead: usize,
}

impl<W: Layout> EachComponent<W> for Cover<'_, W> {
    #[inline(always)]
    fn component<T: 'static>(&mut self)
    where
        W: Has<T>,
    {
        self.columns.of_mut::<T>().cover(self.block, self.ahead);
    }
}

struct Write<'a, W: Layout> {
    columns: &'a mut Columns<W>,
    slot: usize,
}

impl<W: Layout> Sink<W> for Write<'_, W> {
    #[inline(always)]
    fn put<T: 'static>(&mut self, value: T) -> Option<T>
    where
        W: Has<T>,
    {
        // SAFETY: `Filling::start` covered this block in every column of the bundle, and `Shape`
        // promises that `T` is one of those.
        unsafe { self.columns.of_mut::<T>().write(self.slot, value) };
        None
    }
}

struct Publish<'a, W: Layout> {
    columns: &'a mut Columns<W>,
    block: usize,
    bits: u64,
}

impl<W: Layout> EachComponent<W> for Publish<'_, W> {
    #[inline(always)]
    fn component<T: 'static>(&mut self)
    where
        W: Has<T>,
    {
        let column = self.columns.of_mut::<T>();
        // SAFETY: `Filling::push` wrote these slots in every column of the bundle, and the columns
        // have been borrowed since, so none grew.
        unsafe { column.publish(self.block, self.bits) };
        column.note(tracked::<W, T>(), |changes| changes.note_added(self.block, self.bits));
    }
}

/// The handles from [`spawn_batch`](crate::Ecs::spawn_batch) or
/// [`stamp_many`](crate::Ecs::stamp_many), in the order of spawning. The entities exist already, so
/// this can be ignored.
#[derive(Clone, Debug)]
pub struct Spawned<'w> {
    generations: &'w [u32],
    blocks: core::slice::Iter<'w, (usize, u64)>,
    block: usize,
    bits: u64,
}

impl Iterator for Spawned<'_> {
    type Item = Entity;

    #[inline]
    fn next(&mut self) -> Option<Entity> {
        if self.bits == 0 {
            (self.block, self.bits) = *self.blocks.next()?;
        }
        let slot = self.block * BLOCK + self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(handle(self.generations, slot))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let words = self.blocks.clone().map(|&(_, bits)| bits).chain([self.bits]);
        let len = words.map(|bits| bits.count_ones() as usize).sum();
        (len, Some(len))
    }
}

impl ExactSizeIterator for Spawned<'_> {}
impl FusedIterator for Spawned<'_> {}
