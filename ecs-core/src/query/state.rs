//! What a query's terms hold on to while it runs.

use crate::storage::{BlockMarks, Column, Directory, Header, Matcher, Place, word_at};
use core::ops::Deref;
use core::ptr::NonNull;

/// A shared reference whose lifetime is kept by the query that holds it, not by its type.
pub struct Lent<T: ?Sized>(NonNull<T>);

impl<T: ?Sized> Lent<T> {
    /// # Safety
    ///
    /// Neither the result nor a copy of it is used once the borrow of `value` has ended.
    #[inline(always)]
    pub(crate) unsafe fn new(value: &T) -> Self {
        Self(NonNull::from_ref(value))
    }
}

impl<T: ?Sized> Deref for Lent<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: the caller of `new` promised that the borrow still lasts.
        unsafe { self.0.as_ref() }
    }
}

impl<T: ?Sized> Clone for Lent<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Copy for Lent<T> {}

/// A [`Directory`] whose lifetime is kept as that of a [`Lent`] is.
#[derive(Clone, Copy)]
pub struct LentDirectory(Lent<[u32]>, Lent<[Place]>, Lent<[u32]>);

impl LentDirectory {
    /// # Safety
    ///
    /// As for [`Lent::new`].
    #[inline(always)]
    pub(crate) unsafe fn new(Directory { generations, places, tenants }: Directory<'_>) -> Self {
        // SAFETY: as the caller promises.
        unsafe { Self(Lent::new(generations), Lent::new(places), Lent::new(tenants)) }
    }

    #[inline(always)]
    pub(crate) fn get(&self) -> Directory<'_> {
        Directory { generations: &self.0, places: &self.1, tenants: &self.2 }
    }
}

/// A borrowed column.
#[derive(Clone, Copy)]
pub struct ColumnState {
    pub(crate) values: *mut (),
    words: Lent<[u64]>,
    /// Empty if the component is not tracked.
    marks: Lent<[BlockMarks]>,
    header: Lent<Header>,
}

impl ColumnState {
    /// `tracked` is a constant, so that marking folds away for other components.
    ///
    /// # Safety
    ///
    /// As for [`Lent::new`].
    #[inline(always)]
    pub(crate) unsafe fn new<T>(column: &Column<T>, tracked: bool) -> Self {
        let header = column.header();
        let marks = match header.changes() {
            Some(changes) if tracked => changes.marks.as_slice(),
            _ => &[],
        };
        // SAFETY: as the caller promises.
        unsafe {
            Self {
                values: column.base().cast(),
                words: Lent::new(header.present().words()),
                marks: Lent::new(marks),
                header: Lent::new(header),
            }
        }
    }

    #[inline(always)]
    pub(crate) fn summary(&self, group: usize) -> u64 {
        self.header.present().summary(group)
    }

    #[inline(always)]
    pub(crate) fn word(&self, block: usize) -> u64 {
        word_at(&self.words, block)
    }

    #[inline(always)]
    pub(crate) fn marks(&self) -> Lent<[BlockMarks]> {
        self.marks
    }

    #[inline(always)]
    pub(crate) fn touch(&self, block: usize, bits: u64) {
        if block < self.marks.len() {
            self.marks[block].touch(bits);
        }
    }

    pub(crate) fn header(&self) -> &Header {
        &self.header
    }
}
