//! One component's values, indexed by row.
//!
//! A column trusts only its own presence bits. Two invariants, kept by this module alone:
//!
//! 1. From `base` on, the length of `values` has room for a block per word of `present`.
//! 2. A row whose presence bit is set holds an initialised value that the column owns.

mod copy;
mod growth;
mod rearrange;
mod waiting;

pub(crate) use rearrange::MoveBuffers;
pub(crate) use waiting::Waiting;

use super::bitset::BitSet;
use super::changes::Changes;
use super::revision::Revisions;
use super::row::{BLOCK, Row};
use crate::Entity;
use crate::kernel::declare::info::ComponentInfo;
use crate::kernel::support::memory::{CACHE_LINE, bytes_of, prefetch};
use crate::kernel::support::unwind::for_each_despite_panic;
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;
use core::mem::{MaybeUninit, needs_drop};
use core::panic::{RefUnwindSafe, UnwindSafe};
use core::ptr;

/// Room for 64 values.
type Block<T> = MaybeUninit<[T; BLOCK]>;

/// The values of one component. Every `Column<T>` has the same size, and starts with its header.
#[repr(C)]
#[doc(hidden)]
pub struct Column<T> {
    header: Header,
    values: Vec<Block<T>>,
    /// Row 0: the first cache line in `values`. Every access to a value goes through this.
    base: *mut T,
    /// A `Shared<Waiting<T>>` if the component is reclaimed. Its type is hidden so that no other
    /// column has that list's code compiled for it.
    waiting: Option<Box<dyn Any>>,
}

// SAFETY: `base` points into `values`, and `waiting` holds only more `T`s, so
// the column owns its values as a `Vec` does.
unsafe impl<T: Send> Send for Column<T> {}
// SAFETY: values are written through `&Column` only by a query, which exists only while the world is
// borrowed mutably. Threads that merely share a world just read them.
unsafe impl<T: Sync> Sync for Column<T> {}
impl<T: UnwindSafe + RefUnwindSafe> UnwindSafe for Column<T> {}
impl<T: RefUnwindSafe> RefUnwindSafe for Column<T> {}

/// The part of a column that does not depend on its type.
pub struct Header {
    present: BitSet,
    changes: Option<Box<Changes>>,
    revisions: Revisions,
    name: &'static str,
    /// `None` if a value can just be forgotten.
    discard: Option<Discard>,
}

/// Empties an entity's row, and lets go of the value if there is one.
///
/// # Safety
///
/// The pointer is to the whole column whose header held this function, and nothing else is using it.
type Discard = unsafe fn(*mut Header, Entity, Row);

/// # Safety
///
/// As for [`Discard`].
unsafe fn drop_value<T>(column: *mut Header, _: Entity, row: Row) {
    // SAFETY: as the caller promises.
    unsafe { &mut *column.cast::<Column<T>>() }.drop_at(row);
}

impl Header {
    pub(crate) fn describe(&mut self, info: &ComponentInfo) {
        self.name = info.name();
        self.changes = info.is_tracked().then(Box::default);
    }

    pub(crate) fn name(&self) -> &'static str {
        self.name
    }

    #[inline]
    pub(crate) fn present(&self) -> &BitSet {
        &self.present
    }

    #[inline]
    pub(crate) fn changes(&self) -> Option<&Changes> {
        self.changes.as_deref()
    }

    #[inline]
    pub(crate) fn changes_mut(&mut self) -> Option<&mut Changes> {
        self.changes.as_deref_mut()
    }

    /// Takes the marks out, so that they can be edited while other columns are read.
    pub(super) fn changes_slot(&mut self) -> &mut Option<Box<Changes>> {
        &mut self.changes
    }

    #[inline]
    pub(crate) fn revisions(&self) -> &Revisions {
        &self.revisions
    }

    #[inline]
    pub(super) fn revisions_mut(&mut self) -> &mut Revisions {
        &mut self.revisions
    }

    /// Marks rows of a block as changed, and erases its revision, in a column that keeps those.
    #[inline]
    pub(crate) fn touch(&self, block: usize, bits: u64) {
        if let Some(marks) = self.changes().and_then(|changes| changes.marks.get(block)) {
            marks.touch(bits);
        }
        if bits != 0 {
            self.revisions.erase(block);
        }
    }

    /// Empties rows of one block without dropping their values.
    #[inline]
    pub(crate) fn forget(&mut self, block: usize, bits: u64) {
        self.present.subtract(block, bits);
    }

    /// Empties an entity's row, and lets go of the value if there is one.
    ///
    /// # Safety
    ///
    /// `column` points to a whole column that nothing else is using.
    #[inline]
    pub(super) unsafe fn discard(column: *mut Self, entity: Entity, row: Row) {
        // SAFETY: a column starts with its header, whose `discard` was made for the column's type.
        unsafe {
            match (*column).discard {
                Some(discard) => discard(column, entity, row),
                None => (*column).forget(row.block(), row.bit()),
            }
        }
    }

    /// Empties the column without dropping its values.
    pub(crate) fn forget_all(&mut self) {
        self.present.clear();
    }
}

impl<T> Column<T> {
    #[allow(clippy::declare_interior_mutable_const, reason = "each use is a new column")]
    pub const EMPTY: Self = {
        assert!(size_of::<Self>() == size_of::<Column<()>>());
        let discard = if needs_drop::<T>() { Some(drop_value::<T> as Discard) } else { None };
        Self {
            header: Header {
                present: BitSet::new(),
                changes: None,
                revisions: Revisions::new(false),
                name: "",
                discard,
            },
            values: Vec::new(),
            base: ptr::dangling_mut(),
            waiting: None,
        }
    };

    #[inline]
    pub(crate) fn header(&self) -> &Header {
        &self.header
    }

    #[inline]
    pub(crate) fn changes_mut(&mut self) -> Option<&mut Changes> {
        self.header.changes_mut()
    }

    #[inline]
    pub(crate) fn base(&self) -> *mut T {
        self.base
    }

    #[inline]
    pub(crate) fn get(&self, Row(row): Row) -> Option<&T> {
        // SAFETY: the row is present, so it is in bounds and initialised.
        self.header.present.contains(row).then(|| unsafe { &*self.base.add(row) })
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, Row(row): Row) -> Option<&mut T> {
        // SAFETY: as in `get`, and `self` is borrowed mutably.
        self.header.present.contains(row).then(|| unsafe { &mut *self.base.add(row) })
    }

    /// A block's values, if every one of its rows has one.
    #[inline]
    pub(crate) fn full_block(&self, block: usize) -> Option<&[T]> {
        let is_full = self.header.present.words().get(block) == Some(&!0);
        // SAFETY: every row of the block is present, so it is in bounds and initialised.
        is_full.then(|| unsafe { core::slice::from_raw_parts(self.base.add(block * BLOCK), BLOCK) })
    }

    /// The values, a run of adjacent rows at a time.
    pub(crate) fn runs(&self) -> impl Iterator<Item = &[T]> {
        // SAFETY: every row of a run is present, so it is in bounds and initialised.
        self.header
            .present
            .runs()
            .map(|run| unsafe { core::slice::from_raw_parts(self.base.add(run.start), run.len()) })
    }

    /// Fills a row that should be empty. If it is not, the old value leaks.
    #[inline]
    pub(crate) fn put(&mut self, row: Row, value: T) {
        self.cover(row.block(), 0);
        self.prefetch(row, 1);
        // SAFETY: `cover` brought the row in bounds, and it is written before it is published.
        unsafe {
            self.write(row, value);
            self.publish(row.block(), row.bit());
        }
    }

    /// Moves `values` into ascending runs of rows that should be empty, one copy per run.
    pub(crate) fn fill(
        &mut self,
        runs: impl DoubleEndedIterator<Item = core::ops::Range<usize>>,
        mut values: Vec<T>,
    ) {
        // From the end, so that the column grows once and `values` can give up its tail.
        for run in runs.rev().filter(|run| !run.is_empty()) {
            self.cover((run.end - 1) / BLOCK, 0);
            let rest = values.len().checked_sub(run.len()).expect("there is a value for each row");
            // SAFETY: `cover` brought the run in bounds. The values move there, since `set_len` makes
            // `values` forget them, and are published only then.
            unsafe {
                values.set_len(rest);
                self.base
                    .add(run.start)
                    .copy_from_nonoverlapping(values.as_ptr().add(rest), run.len());
                super::row::words_of(run).for_each(|(block, bits)| self.publish(block, bits));
            }
        }
    }

    /// Starts to fetch `count` rows from `first` on, which are about to be written. Large values are
    /// left to `write`. Small ones are not, since a prefetch in a loop keeps it from being vectorised.
    #[inline]
    pub(crate) fn prefetch(&self, Row(first): Row, count: usize) {
        let mut offset = 0;
        while size_of::<T>() < CACHE_LINE && offset < size_of::<T>() * count {
            prefetch(self.base.wrapping_add(first).wrapping_byte_add(offset));
            offset += CACHE_LINE;
        }
    }

    /// Writes a value that stays invisible, and would leak, until it is published.
    ///
    /// # Safety
    ///
    /// The row's block is covered.
    #[inline]
    pub(crate) unsafe fn write(&mut self, Row(row): Row, value: T) {
        debug_assert!(row / BLOCK < self.capacity());
        if size_of::<T>() >= CACHE_LINE {
            prefetch(self.base.wrapping_add(row));
        }
        // SAFETY: a covered block is in bounds.
        unsafe { self.base.add(row).write(value) };
    }

    /// Marks rows as present. `bits` is not 0.
    ///
    /// # Safety
    ///
    /// Each of them was written since the column last grew.
    #[inline]
    pub(crate) unsafe fn publish(&mut self, block: usize, bits: u64) {
        // SAFETY: a row can be written only if its block is covered.
        unsafe { core::hint::assert_unchecked(block < self.header.present.blocks()) };
        self.header.present.add(block, bits);
    }

    #[inline]
    pub(crate) fn take(&mut self, Row(row): Row) -> Option<T> {
        // SAFETY: the row was present, and now that it is not, nothing else will read the value.
        self.header.present.remove(row).then(|| unsafe { self.base.add(row).read() })
    }

    pub(super) fn bytes(&self) -> usize {
        let Header { present, changes, revisions, .. } = &self.header;
        let marks = changes.as_deref().map_or(0, Changes::bytes);
        bytes_of(&self.values) + present.bytes() + revisions.bytes() + marks
    }

    fn drop_at(&mut self, Row(row): Row) {
        if self.header.present.remove(row) {
            // SAFETY: as in `take`.
            unsafe { self.base.add(row).drop_in_place() };
        }
    }
}

impl<T> Drop for Column<T> {
    fn drop(&mut self) {
        if const { needs_drop::<T>() } {
            let base = self.base;
            // SAFETY: each present row comes up once, and the column is never used again.
            let drop = |row| unsafe { base.add(row).drop_in_place() };
            for_each_despite_panic(self.header.present.members(), drop);
        }
    }
}
