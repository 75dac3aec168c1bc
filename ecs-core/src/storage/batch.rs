//! Spawning many entities, a block at a time.

use super::bitset::{BLOCK, slots_in};
use super::edit::tracked;
use super::entities::handle;
use super::{Columns, Data, Storage};
use crate::declare::layout::{EachComponent, Has, Layout};
use crate::error::panic_full;
use crate::spawn::bundle::{Bundle, Masks, Shape, Sink, block_key};
use crate::support::dispatch;
use crate::support::unwind::finally;
use crate::{Entity, Full};
use core::iter::FusedIterator;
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
        self.batch.clear();
        if dispatch::tuned(&mut *self, bundles, (), Self::fill_blocks).is_err() {
            panic_full();
        }
        Spawned {
            generations: self.data.entities.generations(),
            blocks: self.batch.iter(),
            block: 0,
            bits: 0,
        }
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
            let ahead = match self.allocator.bound() {
                None => bundles.size_hint().0.div_ceil(BLOCK).min(MOST_AHEAD),
                Some(_) => 0,
            };
            let block = self.allocator.choose(block_key::<W>(Masks::<W, B>::mask()));
            let mut free = self.allocator.free_in(block);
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
        B::Shape::put(first, &mut Write { columns: &mut self.data.columns, slot: block * BLOCK });
        finally(
            &mut (self, 1),
            #[inline(always)]
            |(storage, count)| write_rest(&mut storage.data.columns, block, count, rest),
            #[inline(always)]
            move |(storage, count)| {
                storage.data.entities.admit_first(block, *count, Masks::<W, B>::mask(), ahead);
                // SAFETY: the first `count` slots were written.
                unsafe { storage.publish::<B>(block, !0 >> (BLOCK - *count)) };
            },
        )
    }

    /// Like `fill_empty`, for a block's `free` slots. Their number is hard to predict, so one loop does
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
                    B::Shape::put(bundle, &mut Write { columns, slot: block * BLOCK + offset });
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
                    // SAFETY: a slot goes out of `left` only once it is written.
                    unsafe { storage.publish::<B>(block, free ^ *left) };
                }
            },
        )
    }

    /// # Safety
    ///
    /// `bits` is not 0, and each of its slots was written in every column of `B`, none of which has
    /// grown since.
    #[inline(always)]
    unsafe fn publish<B: Bundle<W>>(&mut self, block: usize, bits: u64) {
        B::Shape::each(&mut Publish { columns: &mut self.data.columns, block, bits });
        self.data.entities.publish(block, bits);
        self.allocator.claim(block, bits, block_key::<W>(Masks::<W, B>::mask()));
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
        B::Shape::put(bundle, &mut Write { columns, slot: block * BLOCK + *count });
        *count += 1;
    }
    Continue(())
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
        // SAFETY: whoever made this covered this block in every column of the bundle, and `Shape`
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
        // SAFETY: as the caller of `Storage::publish` promises.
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

    #[inline]
    fn fold<A, F: FnMut(A, Entity) -> A>(mut self, mut state: A, mut visit: F) -> A {
        loop {
            if self.bits == !0 {
                for slot in self.block * BLOCK..(self.block + 1) * BLOCK {
                    state = visit(state, handle(self.generations, slot));
                }
            } else {
                for slot in slots_in(self.block, self.bits) {
                    state = visit(state, handle(self.generations, slot));
                }
            }
            let Some(&next) = self.blocks.next() else { return state };
            (self.block, self.bits) = next;
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let words = self.blocks.clone().map(|&(_, bits)| bits).chain([self.bits]);
        let len = words.map(|bits| bits.count_ones() as usize).sum();
        (len, Some(len))
    }
}

impl ExactSizeIterator for Spawned<'_> {}
impl FusedIterator for Spawned<'_> {}
