//! Spawning many entities, a block at a time.

use super::row::{BLOCK, Row};
use super::{Columns, Data, Spawned, Storage};
use crate::kernel::declare::bundle::{Bundle, Masks, Shape, Sink};
use crate::kernel::declare::layout::{Has, Layout};
use crate::kernel::declare::roles::block_key;
use crate::kernel::declare::visitor::Visitor;
use crate::kernel::error::panic_full;
use crate::kernel::support::dispatch;
use crate::kernel::support::unwind::finally;
use crate::{Entity, Full};
use core::ops::ControlFlow::{self, Break, Continue};

/// How far a size hint is believed, in blocks.
const MOST_AHEAD: usize = 2048;

impl<W: Layout> Storage<W> {
    #[inline]
    #[track_caller]
    pub(crate) fn spawn_batch<B: Bundle<W>>(
        &mut self,
        bundles: impl Iterator<Item = B>,
    ) -> Spawned<'_> {
        if Masks::<W, B>::RELATES || Masks::<W, B>::INDEXES {
            return self.spawn_each(bundles, Self::spawn);
        }
        self.watch_backlog(usize::MAX);
        self.batch.clear();
        if dispatch::tuned(&mut *self, bundles, (), Self::fill_blocks).is_err() {
            panic_full();
        }
        Spawned::in_rows(self.data.entities.directory(), &self.batch)
    }

    /// A batch that goes one by one, as when its entities are checked, or may die as they are spawned.
    #[inline]
    pub(crate) fn spawn_each<B>(
        &mut self,
        bundles: impl Iterator<Item = B>,
        spawn: impl Fn(&mut Self, B) -> Entity,
    ) -> Spawned<'_> {
        self.batch_handles.clear();
        for bundle in bundles {
            let entity = spawn(self, bundle);
            self.batch_handles.push(entity);
        }
        Spawned::listed(&self.batch_handles)
    }

    #[inline(always)]
    fn fill_blocks<B: Bundle<W>>(
        &mut self,
        mut bundles: impl Iterator<Item = B>,
        (): (),
    ) -> Result<(), Full<()>> {
        while let Some(first) = bundles.next() {
            let room = self.allocator.room();
            if room == 0 {
                return Err(Full(()));
            }
            // A bounded world has all the memory that it may have.
            let ahead = match self.allocator.blocks.bound() {
                None => bundles.size_hint().0.div_ceil(BLOCK).min(MOST_AHEAD),
                Some(_) => 0,
            };
            let block = self.allocator.blocks.choose(block_key::<W>(Masks::<W, B>::mask()));
            let mut free = self.allocator.blocks.free_in(block);
            while room < BLOCK && free.count_ones() as usize > room {
                free ^= 1 << free.ilog2();
            }
            let flow = match free {
                u64::MAX => self.fill_empty(block, ahead, first, &mut bundles),
                _ => self.fill_gaps(block, free, first, &mut bundles),
            };
            if flow.is_break() {
                break;
            }
        }
        Ok(())
    }

    /// Fills an empty block in a counted loop. Breaks if the bundles run out. The entities come to
    /// life together at the end, also if the iterator panics.
    #[inline(always)]
    fn fill_empty<B: Bundle<W>>(
        &mut self,
        block: usize,
        ahead: usize,
        first: B,
        rest: &mut impl Iterator<Item = B>,
    ) -> ControlFlow<()> {
        B::Shape::each(&mut Cover { columns: &mut self.data.columns, block, ahead });
        let (columns, row) = (&mut self.data.columns, Row(block * BLOCK));
        B::Shape::each(&mut Prefetch { columns, row, count: BLOCK });
        B::Shape::put(first, &mut Write { columns, row });
        finally(
            &mut (self, 1),
            #[inline(always)]
            |(storage, count)| write_rest(&mut storage.data.columns, block, count, rest),
            #[inline(always)]
            move |(storage, count)| {
                storage.data.entities.admit_first(block, *count, Masks::<W, B>::mask(), ahead);
                // SAFETY: the first `count` rows were written.
                unsafe { storage.publish::<B>(block, !0 >> (BLOCK - *count)) };
            },
        )
    }

    /// Like `fill_empty`, for a block's `free` rows. Their number is hard to predict, so one loop does
    /// all the work for each.
    #[inline(always)]
    fn fill_gaps<B: Bundle<W>>(
        &mut self,
        block: usize,
        free: u64,
        first: B,
        rest: &mut impl Iterator<Item = B>,
    ) -> ControlFlow<()> {
        B::Shape::each(&mut Cover { columns: &mut self.data.columns, block, ahead: 0 });
        self.data.entities.cover(block);
        finally(
            &mut (self, free),
            #[inline(always)]
            |(storage, left)| {
                let Data { entities, columns, .. } = &mut storage.data;
                let mut admit = entities.admitter(block, Masks::<W, B>::mask());
                let mut bundle = first;
                loop {
                    let offset = left.trailing_zeros() as usize % BLOCK;
                    let row = Row(block * BLOCK + offset);
                    B::Shape::each(&mut Prefetch { columns, row, count: 1 });
                    B::Shape::put(bundle, &mut Write { columns, row });
                    admit(offset);
                    *left &= *left - 1;
                    if *left == 0 {
                        return Continue(());
                    }
                    let Some(next) = rest.next() else { return Break(()) };
                    bundle = next;
                }
            },
            #[inline(always)]
            move |(storage, left)| {
                if free != *left {
                    // SAFETY: a row goes out of `left` only once it is written.
                    unsafe { storage.publish::<B>(block, free ^ *left) };
                }
            },
        )
    }

    /// # Safety
    ///
    /// `bits` is not 0, and each of its rows was written in every column of `B`, none of which has
    /// grown since.
    #[inline(always)]
    unsafe fn publish<B: Bundle<W>>(&mut self, block: usize, bits: u64) {
        if W::COMPACTABLE {
            self.data.entities.seat_all(block, bits, &mut self.allocator);
        }
        B::Shape::each(&mut Publish { data: &mut self.data, block, bits });
        self.data.entities.publish(block, bits);
        self.allocator.blocks.claim(block, bits, block_key::<W>(Masks::<W, B>::mask()));
        self.batch.push((block, bits));
    }
}

/// Writes a covered block from `count` on. A function of its own, and not `inline(always)`, so that
/// its parameters tell the optimiser that the writes change neither the columns' addresses nor `rest`.
#[inline]
fn write_rest<W: Layout, B: Bundle<W>>(
    columns: &mut Columns<W>,
    block: usize,
    count: &mut usize,
    rest: &mut impl Iterator<Item = B>,
) -> ControlFlow<()> {
    while *count < BLOCK {
        let Some(bundle) = rest.next() else { return Break(()) };
        B::Shape::put(bundle, &mut Write { columns, row: Row(block * BLOCK + *count) });
        *count += 1;
    }
    Continue(())
}

struct Prefetch<'a, W: Layout> {
    columns: &'a Columns<W>,
    row: Row,
    count: usize,
}

impl<W: Layout> Visitor<W> for Prefetch<'_, W> {
    #[inline(always)]
    fn component<T: 'static>(&mut self)
    where
        W: Has<T>,
    {
        self.columns.of::<T>().prefetch(self.row, self.count);
    }
}

struct Cover<'a, W: Layout> {
    columns: &'a mut Columns<W>,
    block: usize,
    ahead: usize,
}

impl<W: Layout> Visitor<W> for Cover<'_, W> {
    #[inline(always)]
    fn component<T: 'static>(&mut self)
    where
        W: Has<T>,
    {
        self.columns.unrevised::<T>().cover(self.block, self.ahead);
    }
}

struct Write<'a, W: Layout> {
    columns: &'a mut Columns<W>,
    row: Row,
}

impl<W: Layout> Sink<W> for Write<'_, W> {
    #[inline(always)]
    fn put<T: 'static>(&mut self, value: T) -> Option<T>
    where
        W: Has<T>,
    {
        // SAFETY: whoever made this covered this block in every column of the bundle, and `Shape`
        // promises that `T` is one of those.
        unsafe { self.columns.unrevised::<T>().write(self.row, value) };
        None
    }
}

struct Publish<'a, W: Layout> {
    data: &'a mut Data<W>,
    block: usize,
    bits: u64,
}

impl<W: Layout> Visitor<W> for Publish<'_, W> {
    #[inline(always)]
    fn component<T: 'static>(&mut self)
    where
        W: Has<T>,
    {
        // SAFETY: as the caller of `Storage::publish` promises.
        unsafe { self.data.columns.block_mut::<T>(self.block).publish(self.block, self.bits) };
        self.data.gained::<T>(self.block, self.bits);
    }
}
