//! One component's values, indexed by slot.
//!
//! A column trusts only its own presence bits. Two invariants, kept by this file alone:
//!
//! 1. From `base` on, the length of `values` has room for a block per word of `present`.
//! 2. A slot whose presence bit is set holds an initialised value that the column owns.

use super::bitset::{BLOCK, BitSet, bit, slots_in};
use super::changes::Changes;
use super::walk::Matcher;
use crate::info::ComponentInfo;
use crate::unwind::for_each_despite_panic;
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem::{MaybeUninit, needs_drop};
use core::{ptr, slice};

/// The values start on a cache line, so that no vector load straddles two needlessly. The `Vec` is not
/// itself so aligned, because then it could never grow in place; it has a spare block instead.
const CACHE_LINE: usize = 64;

/// Room for 64 values.
type Block<T> = MaybeUninit<[T; BLOCK]>;

/// The values of one component. Every `Column<T>` has the same size, and starts with its header.
#[repr(C)]
#[doc(hidden)]
pub struct Column<T> {
    header: Header,
    values: Vec<Block<T>>,
    /// Slot 0: the first cache line in `values`. Every access to a value goes through this.
    base: *mut T,
}

// SAFETY: `base` points into `values`, so the column owns its values as a `Vec` does.
unsafe impl<T: Send> Send for Column<T> {}
// SAFETY: values are written through `&Column` only by a query, which exists only while the world is
// borrowed mutably. Threads that merely share a world just read them.
unsafe impl<T: Sync> Sync for Column<T> {}

/// The part of a column that does not depend on its type.
pub struct Header {
    present: BitSet,
    changes: Option<Box<Changes>>,
    name: &'static str,
}

/// [`drop_value`] for some type.
pub(crate) type DropValue = unsafe fn(*mut Header, usize);

/// Drops the value in `slot`, if there is one.
///
/// # Safety
///
/// `column` points to a whole `Column<T>` that nothing else is using.
pub(crate) unsafe fn drop_value<T>(column: *mut Header, slot: usize) {
    // SAFETY: as the caller promises.
    unsafe { &mut *column.cast::<Column<T>>() }.drop_at(slot);
}

impl Header {
    pub(crate) fn describe(&mut self, info: &ComponentInfo) {
        self.name = info.name();
        self.changes = info.is_tracked().then(Box::default);
    }

    pub(crate) fn name(&self) -> &'static str {
        self.name
    }

    #[inline(always)]
    pub(crate) fn present(&self) -> &BitSet {
        &self.present
    }

    #[inline(always)]
    pub(crate) fn changes(&self) -> Option<&Changes> {
        self.changes.as_deref()
    }

    #[inline(always)]
    pub(crate) fn changes_mut(&mut self) -> Option<&mut Changes> {
        self.changes.as_deref_mut()
    }

    /// Empties a slot without dropping its value.
    #[inline(always)]
    pub(crate) fn forget(&mut self, slot: usize) {
        self.present.remove(slot);
    }

    /// Empties the column without dropping its values.
    pub(crate) fn forget_all(&mut self) {
        self.present.clear();
    }

    fn grow(&mut self, blocks: usize) {
        if let Some(changes) = &mut self.changes {
            changes.grow(blocks);
        }
        self.present.grow(blocks);
    }

    fn reserve(&mut self, blocks: usize) {
        if let Some(changes) = &mut self.changes {
            changes.reserve(blocks);
        }
        self.present.reserve(blocks);
    }

    /// Copies the values that are present, and so leaves the pages of empty slots untouched.
    ///
    /// # Safety
    ///
    /// `from` and `to` are separate buffers, each with `size` bytes for every slot that is present.
    unsafe fn copy_present(&self, from: *const u8, to: *mut u8, size: usize) {
        for run in self.present.runs() {
            let offset = run.start * size;
            // SAFETY: the run's slots are present, so both buffers hold them.
            unsafe { ptr::copy_nonoverlapping(from.add(offset), to.add(offset), run.len() * size) };
        }
    }
}

impl<T> Column<T> {
    pub const EMPTY: Self = {
        assert!(size_of::<Self>() == size_of::<Column<()>>());
        Self {
            header: Header { present: BitSet::new(), changes: None, name: "" },
            values: Vec::new(),
            base: ptr::dangling_mut(),
        }
    };

    #[inline(always)]
    pub(crate) fn header(&self) -> &Header {
        &self.header
    }

    /// Applies `note` to the changes, if the caller knows at compile time that they are tracked.
    #[inline(always)]
    pub(crate) fn note(&mut self, tracked: bool, note: impl FnOnce(&mut Changes)) {
        if tracked && let Some(changes) = self.header.changes_mut() {
            note(changes);
        }
    }

    #[inline(always)]
    pub(crate) fn base(&self) -> *mut T {
        self.base
    }

    /// How many blocks fit from `base` on.
    #[inline(always)]
    fn capacity(&self) -> usize {
        self.values.len().saturating_sub(1)
    }

    /// Makes the slots of `block` usable. If that takes growing, covers `ahead` more blocks too.
    #[inline(always)]
    pub(crate) fn cover(&mut self, block: usize, ahead: usize) {
        if block >= self.header.present.blocks() {
            self.grow(block + 1 + ahead);
        }
    }

    #[cold]
    fn grow(&mut self, blocks: usize) {
        if blocks > self.capacity() {
            self.reallocate(blocks.max(self.capacity() * 2));
        }
        self.header.grow(blocks);
    }

    /// Raises the capacity. A dense column asks the allocator to extend it, which for a large one
    /// copies nothing. A thin one moves its values, so that the pages between them stay untouched.
    fn reallocate(&mut self, capacity: usize) {
        assert!(capacity > self.capacity());
        let first_line = |values: &mut Vec<Block<T>>| {
            values.as_mut_ptr().cast::<T>().map_addr(|at| at.next_multiple_of(CACHE_LINE))
        };
        let used = self.header.present.blocks() * BLOCK;
        if self.header.present.len() > used / 2 {
            let old_offset = self.base.addr() - self.values.as_ptr().addr();
            self.values.reserve_exact(capacity + 1 - self.values.len());
            let moved = self.values.as_mut_ptr().cast::<T>().wrapping_byte_add(old_offset);
            self.base = first_line(&mut self.values);
            if moved != self.base {
                // SAFETY: the `Vec` kept its bytes, so the values lie at the old offset. Both offsets
                // are less than the spare block, and `copy` allows the two places to overlap.
                unsafe { ptr::copy(moved, self.base, used) };
            }
        } else {
            let mut values = Vec::with_capacity(capacity + 1);
            let base = first_line(&mut values);
            // SAFETY: the new buffer is longer than the old, which holds every present slot. The values
            // move: dropping the old `Block`s drops none of them.
            unsafe { self.header.copy_present(self.base.cast(), base.cast(), size_of::<T>()) };
            (self.values, self.base) = (values, base);
        }
        // SAFETY: there is that much capacity, and a `Block` needs no initialising.
        unsafe { self.values.set_len(capacity + 1) };
    }

    /// Takes all the memory that `blocks` blocks need.
    pub(crate) fn reserve(&mut self, blocks: usize) {
        if blocks > self.capacity() {
            self.reallocate(blocks);
        }
        self.header.reserve(blocks);
    }

    #[inline(always)]
    pub(crate) fn get(&self, slot: usize) -> Option<&T> {
        // SAFETY: the slot is present, so it is in bounds and initialised.
        self.header.present.contains(slot).then(|| unsafe { &*self.base.add(slot) })
    }

    #[inline(always)]
    pub(crate) fn get_mut(&mut self, slot: usize) -> Option<&mut T> {
        // SAFETY: as in `get`, and `self` is borrowed mutably.
        self.header.present.contains(slot).then(|| unsafe { &mut *self.base.add(slot) })
    }

    /// The values, a run of adjacent slots at a time.
    #[cfg(feature = "serde")]
    pub(crate) fn runs(&self) -> impl Iterator<Item = &[T]> {
        // SAFETY: every slot of a run is present, so it is in bounds and initialised.
        self.header
            .present
            .runs()
            .map(|run| unsafe { slice::from_raw_parts(self.base.add(run.start), run.len()) })
    }

    /// Fills a slot that should be empty. If it is not, the old value leaks.
    #[inline(always)]
    pub(crate) fn put(&mut self, slot: usize, value: T) {
        self.cover(slot / BLOCK, 0);
        // SAFETY: `cover` brought the slot in bounds, and it is written before it is published.
        unsafe {
            self.write(slot, value);
            self.publish(slot / BLOCK, bit(slot));
        }
    }

    /// Moves `values` into ascending runs of slots that should be empty, one copy per run.
    #[cfg(feature = "serde")]
    pub(crate) fn fill(
        &mut self,
        runs: impl DoubleEndedIterator<Item = core::ops::Range<usize>>,
        mut values: Vec<T>,
    ) {
        // From the end, so that the column grows once and `values` can give up its tail.
        for run in runs.rev().filter(|run| !run.is_empty()) {
            self.cover((run.end - 1) / BLOCK, 0);
            let rest = values.len().checked_sub(run.len()).expect("there is a value for each slot");
            // SAFETY: `cover` brought the run in bounds. The values move there, since `set_len` makes
            // `values` forget them, and are published only then.
            unsafe {
                values.set_len(rest);
                self.base
                    .add(run.start)
                    .copy_from_nonoverlapping(values.as_ptr().add(rest), run.len());
                super::bitset::words_of(run).for_each(|(block, bits)| self.publish(block, bits));
            }
        }
    }

    /// Writes a value that stays invisible, and would leak, until it is published.
    ///
    /// # Safety
    ///
    /// The slot's block is covered.
    #[inline(always)]
    pub(crate) unsafe fn write(&mut self, slot: usize, value: T) {
        debug_assert!(slot / BLOCK < self.capacity());
        // SAFETY: a covered block is in bounds.
        unsafe { self.base.add(slot).write(value) };
    }

    /// Marks slots as present. `bits` is not 0.
    ///
    /// # Safety
    ///
    /// Each of them was written since the column last grew.
    #[inline(always)]
    pub(crate) unsafe fn publish(&mut self, block: usize, bits: u64) {
        self.header.present.add(block, bits);
    }

    #[inline(always)]
    pub(crate) fn take(&mut self, slot: usize) -> Option<T> {
        // SAFETY: the slot was present, and now that it is not, nothing else will read the value.
        self.header.present.remove(slot).then(|| unsafe { self.base.add(slot).read() })
    }

    fn drop_at(&mut self, slot: usize) {
        if self.header.present.remove(slot) {
            // SAFETY: as in `take`.
            unsafe { self.base.add(slot).drop_in_place() };
        }
    }
}

impl<T: Clone> Column<T> {
    /// Becomes a copy of `source`. A panic leaves some valid selection of old and new values.
    pub(crate) fn copy_from(&mut self, source: &Self) {
        let theirs = &source.header.present;
        if !needs_drop::<T>() {
            self.header.forget_all();
        }
        if let Some(last) = theirs.blocks_in_use().checked_sub(1) {
            self.cover(last, 0);
        }
        if needs_drop::<T>() {
            self.clone_each(source);
        } else {
            for run in theirs.runs() {
                // SAFETY: the run is present in `source`, and in bounds here after `cover`. The two
                // columns are distinct, since one is borrowed mutably.
                let (to, from) = unsafe {
                    (
                        slice::from_raw_parts_mut(self.base.add(run.start).cast(), run.len()),
                        slice::from_raw_parts(source.base.add(run.start), run.len()),
                    )
                };
                clone_run(to, from);
            }
            self.header.present.copy_from(theirs);
        }
        if let (Some(ours), Some(theirs)) = (self.header.changes_mut(), source.header.changes()) {
            ours.copy_from(theirs);
        }
    }

    /// Clones value by value, so that those in both columns can keep their allocations.
    fn clone_each(&mut self, source: &Self) {
        for block in 0..self.header.present.blocks() {
            let either = self.header.present.word(block) | source.header.present.word(block);
            for slot in slots_in(block, either) {
                match (self.get_mut(slot), source.get(slot)) {
                    (Some(ours), Some(theirs)) => ours.clone_from(theirs),
                    (None, Some(theirs)) => self.put(slot, theirs.clone()),
                    (_, None) => self.drop_at(slot),
                }
            }
        }
    }
}

/// A function of its own, so that the compiler knows the slices apart and makes this a `memcpy`.
#[inline]
fn clone_run<T: Clone>(to: &mut [MaybeUninit<T>], from: &[T]) {
    for (to, from) in to.iter_mut().zip(from) {
        to.write(from.clone());
    }
}

impl<T> Drop for Column<T> {
    fn drop(&mut self) {
        if const { needs_drop::<T>() } {
            let base = self.base;
            // SAFETY: each present slot comes up once, and the column is never used again.
            let drop = |slot| unsafe { base.add(slot).drop_in_place() };
            for_each_despite_panic(self.header.present.slots(), drop);
        }
    }
}
