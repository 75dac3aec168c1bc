//! One component's values, indexed by slot.
//!
//! A column trusts only its own presence bits. Two invariants, kept by this module alone:
//!
//! 1. From `base` on, the length of `values` has room for a block per word of `present`.
//! 2. A slot whose presence bit is set holds an initialised value that the column owns.

mod copy;
mod growth;

use super::bitset::{BLOCK, BitSet, bit};
use super::changes::Changes;
use crate::declare::info::ComponentInfo;
use crate::support::unwind::for_each_despite_panic;
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem::{MaybeUninit, needs_drop};
use core::ptr;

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

    /// Empties slots of one block without dropping their values.
    #[inline(always)]
    pub(crate) fn forget(&mut self, block: usize, bits: u64) {
        self.present.subtract(block, bits);
    }

    /// Empties the column without dropping its values.
    pub(crate) fn forget_all(&mut self) {
        self.present.clear();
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
            .map(|run| unsafe { core::slice::from_raw_parts(self.base.add(run.start), run.len()) })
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
