//! What a query's terms hold on to while it runs.

use crate::kernel::declare::layout::{Has, info};
use crate::kernel::storage::{
    BlockMarks, Data, Directory, Header, Matcher, Place, Revision, Row, word_at,
};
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
pub enum LentDirectory {
    Fixed(Lent<[u32]>),
    Compactable(Lent<[Place]>, Lent<[u32]>),
}

impl LentDirectory {
    /// # Safety
    ///
    /// As for [`Lent::new`].
    #[inline(always)]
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

    #[inline(always)]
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
    /// Empty if the component is not tracked.
    marks: Lent<[BlockMarks]>,
    /// Empty if the world is not incremental.
    revisions: Lent<[Revision]>,
    header: Lent<Header>,
}

impl ColumnState {
    /// What `T` declares is a constant, so that marking folds away for other components.
    ///
    /// # Safety
    ///
    /// As for [`Lent::new`].
    #[inline(always)]
    pub(crate) unsafe fn new<W: Has<T>, T>(data: &Data<W>) -> Self {
        let (column, tracked) = (data.columns.of::<T>(), const { info::<W, T>().is_tracked() });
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
                revisions: Lent::new(if W::INCREMENTAL {
                    header.revisions().as_slice()
                } else {
                    &[]
                }),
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

    /// Whether `touch` does anything.
    #[inline(always)]
    pub(crate) fn notes_writes(&self) -> bool {
        !self.marks.is_empty() || !self.revisions.is_empty()
    }

    /// Notes that rows of a block are lent mutably. Every `&mut` to a value comes after this.
    #[inline(always)]
    pub(crate) fn touch(&self, block: usize, bits: u64) {
        if block < self.marks.len() {
            self.marks[block].touch(bits);
        }
        if block < self.revisions.len() && bits != 0 {
            self.revisions[block].erase();
        }
    }

    /// [`touch`](Self::touch) for one row, to be done later or not at all.
    ///
    /// # Safety
    ///
    /// The world stays borrowed for `'a`.
    #[inline(always)]
    pub(crate) unsafe fn touch_later<'a>(&self, row: Row) -> LaterTouch<'a> {
        // SAFETY: both belong to the world.
        let (marks, revisions) = unsafe { (self.marks.0.as_ref(), self.revisions.0.as_ref()) };
        LaterTouch {
            marks: marks.get(row.block()),
            revision: revisions.get(row.block()),
            bit: row.bit(),
        }
    }

    pub(crate) fn header(&self) -> &Header {
        &self.header
    }
}

/// See [`ColumnState::touch_later`].
pub(crate) struct LaterTouch<'a> {
    marks: Option<&'a BlockMarks>,
    revision: Option<&'a Revision>,
    bit: u64,
}

impl LaterTouch<'_> {
    #[inline(always)]
    pub(crate) fn now(&self) {
        if let Some(marks) = self.marks {
            marks.touch(self.bit);
        }
        if let Some(revision) = self.revision {
            revision.erase();
        }
    }
}
