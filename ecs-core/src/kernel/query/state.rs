//! What a query's terms hold on to while it runs.

use crate::kernel::declare::layout::{Has, info};
use crate::kernel::storage::{Data, Directory, Header, Mark, Matcher, Place};
use core::ops::Deref;
use core::ptr::NonNull;

/// A shared reference whose lifetime is kept by the query that holds it, not by its type.
pub struct Lent<T: ?Sized>(NonNull<T>);

impl<T: ?Sized> Lent<T> {
    /// # Safety
    ///
    /// Neither the result nor a copy of it is used once the borrow of `value` has ended.
    #[inline]
    pub(crate) unsafe fn new(value: &T) -> Self {
        Self(NonNull::from_ref(value))
    }
}

impl Lent<[u64]> {
    pub(crate) const EMPTY: Self = Self(NonNull::from_ref(&[]));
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
pub enum LentDirectory {
    Fixed(Lent<[u32]>),
    Compactable(Lent<[Place]>, Lent<[u32]>),
}

impl LentDirectory {
    /// # Safety
    ///
    /// As for [`Lent::new`].
    #[inline]
    pub(crate) unsafe fn new(directory: Directory<'_>) -> Self {
        // SAFETY: as the caller promises.
        unsafe {
            match directory {
                Directory::Fixed { generations } => Self::Fixed(Lent::new(generations)),
                Directory::Compactable { places, tenants } => {
                    Self::Compactable(Lent::new(places), Lent::new(tenants))
                }
            }
        }
    }

    #[inline]
    pub(crate) fn get(&self) -> Directory<'_> {
        match self {
            Self::Fixed(generations) => Directory::Fixed { generations },
            Self::Compactable(places, tenants) => Directory::Compactable { places, tenants },
        }
    }
}

/// A borrowed column.
#[derive(Clone, Copy)]
pub struct ColumnState {
    pub(crate) values: *mut (),
    words: Lent<[u64]>,
    header: Lent<Header>,
    notes: Notes,
}

/// How finely a world must hear of what is lent mutably.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notes {
    /// The component is plain, or is only read.
    Nothing,
    /// The world is incremental.
    Blocks,
    /// The component is tracked.
    Rows,
}

impl Notes {
    /// The finer of the two.
    #[inline]
    pub(crate) fn or(self, other: Self) -> Self {
        if self as u8 >= other as u8 { self } else { other }
    }
}

impl ColumnState {
    /// What `T` declares is a constant, so that marking folds away for other components.
    ///
    /// # Safety
    ///
    /// As for [`Lent::new`].
    #[inline]
    pub(crate) unsafe fn new<W: Has<T>, T>(data: &Data<W>) -> Self {
        let column = data.columns.of::<T>();
        let header = column.header();
        let notes = const {
            match (info::<W, T>().is_tracked(), W::INCREMENTAL) {
                (true, _) => Notes::Rows,
                (false, true) => Notes::Blocks,
                (false, false) => Notes::Nothing,
            }
        };
        // SAFETY: as the caller promises.
        let (words, header) = unsafe { (Lent::new(header.present().words()), Lent::new(header)) };
        Self { values: column.base().cast(), words, header, notes }
    }

    #[inline]
    pub(crate) fn summary(&self, group: usize) -> u64 {
        self.header.present().summary(group)
    }

    /// How many blocks have a word.
    #[inline(always)]
    pub(crate) fn reach(&self) -> usize {
        self.words.0.len()
    }

    /// # Safety
    ///
    /// `block` is below [`reach`](Self::reach).
    #[inline(always)]
    pub(crate) unsafe fn word(&self, block: usize) -> u64 {
        debug_assert!(block < self.reach());
        // SAFETY: the words are still borrowed, and the caller keeps within them.
        unsafe { *(self.words.0.as_ptr() as *const u64).add(block) }
    }

    /// The rows of a block that have a mark.
    #[inline]
    pub(crate) fn marked(&self, block: usize, mark: Mark) -> u64 {
        let marks = self.header.changes().and_then(|changes| changes.marks.get(block));
        marks.map_or(0, |marks| marks.get(mark))
    }

    #[inline(always)]
    pub(crate) fn notes(&self) -> Notes {
        self.notes
    }

    /// Notes that rows of a block are lent mutably. Every `&mut` to a value comes after this.
    #[inline]
    pub(crate) fn touch(&self, block: usize, bits: u64) {
        match self.notes {
            Notes::Nothing => {}
            Notes::Blocks if bits != 0 => self.header.revisions().erase(block),
            Notes::Blocks => {}
            Notes::Rows => self.header.touch(block, bits),
        }
    }

    /// # Safety
    ///
    /// The world stays borrowed for `'a`.
    #[inline]
    pub(crate) unsafe fn header_for<'a>(&self) -> &'a Header {
        // SAFETY: the header belongs to the world.
        unsafe { self.header.0.as_ref() }
    }

    pub(crate) fn header(&self) -> &Header {
        &self.header
    }
}
