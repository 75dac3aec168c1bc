//! Telling that a piece of one world is the same as that piece of another, without looking at it.
//!
//! A write erases a piece's revision. Whoever next reads the revision, to copy, hash or watch the
//! piece, gives it a number that has never been used. A copy takes the number with the values. So two
//! pieces in one place with one number hold the same values, in whatever worlds and timelines.
//!
//! No `unsafe` code relies on this: a wrong revision gives at worst a stale value.

use crate::kernel::support::memory::{bytes_of, reserve_total};
use alloc::vec::Vec;
use core::ops::Range;
use core::sync::atomic::AtomicBool;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use word::{Word, unused_number};

#[cfg(target_has_atomic = "64")]
mod word {
    pub(super) use core::sync::atomic::AtomicU64 as Word;

    pub(super) fn unused_number() -> u64 {
        static NEXT: Word = Word::new(1);
        NEXT.fetch_add(1, super::Relaxed)
    }
}

/// Without 64-bit atomics nothing is remembered, so everything is copied and hashed every time.
#[cfg(not(target_has_atomic = "64"))]
mod word {
    use core::sync::atomic::Ordering;

    pub(super) struct Word;

    impl Word {
        pub(super) const fn new(_: u64) -> Self {
            Self
        }

        pub(super) fn load(&self, _: Ordering) -> u64 {
            super::UNKNOWN
        }

        pub(super) fn store(&self, _: u64, _: Ordering) {}
    }

    pub(super) fn unused_number() -> u64 {
        super::UNKNOWN
    }
}

/// Stands for an erased revision, and for a hash that has not been worked out.
pub(crate) const UNKNOWN: u64 = 0;

/// The revision of one piece. It is atomic because queries write, and copies read, through `&`.
pub struct Revision {
    number: Word,
    /// Meaningful only while there is a number.
    hash: Word,
}

impl Revision {
    pub(crate) const fn new() -> Self {
        Self { number: Word::new(UNKNOWN), hash: Word::new(UNKNOWN) }
    }

    /// Notes that the piece may be written.
    #[inline]
    pub(crate) fn erase(&self) {
        self.number.store(UNKNOWN, Relaxed);
    }

    /// The piece's number. `new` is the one to give it if it has none, and is drawn on first use.
    /// Threads that race here give it different numbers, each of which is true.
    #[inline]
    fn number(&self, new: &mut u64) -> u64 {
        let known = self.number.load(Acquire);
        if known != UNKNOWN {
            return known;
        }
        if *new == UNKNOWN {
            *new = unused_number();
        }
        self.hash.store(UNKNOWN, Relaxed);
        self.number.store(*new, Release);
        *new
    }

    #[inline]
    fn agrees(&self, source: &Self, new: &mut u64) -> bool {
        let theirs = source.number(new);
        theirs != UNKNOWN && self.number.load(Relaxed) == theirs
    }

    /// Notes that the piece has become a copy of `source`, which has its number.
    #[inline]
    fn adopt(&self, source: &Self) {
        self.number.store(source.number.load(Acquire), Relaxed);
        self.hash.store(source.hash.load(Relaxed), Relaxed);
    }

    /// Calls `copy` unless the piece is already the same as `source`, and returns whether it did.
    pub(crate) fn copy_if_stale(&self, source: &Self, copy: impl FnOnce()) -> bool {
        let is_stale = !self.agrees(source, &mut { UNKNOWN });
        if is_stale {
            self.erase();
            copy();
            self.adopt(source);
        }
        is_stale
    }

    /// The result of `hash`, which is kept until the piece is written.
    pub(crate) fn hash(&self, hash: impl FnOnce() -> u64) -> u64 {
        self.hash_with(&mut { UNKNOWN }, hash)
    }

    #[inline]
    fn hash_with(&self, new: &mut u64, hash: impl FnOnce() -> u64) -> u64 {
        self.number(new);
        match self.hash.load(Relaxed) {
            UNKNOWN => {
                let hash = hash();
                self.hash.store(hash, Relaxed);
                hash
            }
            known => {
                debug_assert_eq!(known, hash(), "{CHANGED_IN_SECRET}");
                known
            }
        }
    }
}

/// What a debug build says of a piece that has changed and kept its revision.
pub(crate) const CHANGED_IN_SECRET: &str = "a value changed behind a shared reference, as through an \
    atomic or a lock, which an `#[incremental]` world cannot see. Change it through `&mut`, or give its \
    type a `PhantomData<Cell<()>>` field, so that it is always copied and hashed";

/// A revision for each block of a table. A block without one always counts as changed.
pub(crate) struct Revisions {
    list: Vec<Revision>,
    /// If not, the list stays empty.
    are_kept: bool,
    /// Whether any may have a number, so that erasing them all again costs nothing.
    are_numbered: AtomicBool,
}

impl Revisions {
    pub(crate) const fn new(are_kept: bool) -> Self {
        Self { list: Vec::new(), are_kept, are_numbered: AtomicBool::new(false) }
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub(crate) fn reserve(&mut self, blocks: usize) {
        reserve_total(&mut self.list, if self.are_kept { blocks } else { 0 });
    }

    #[inline]
    pub(crate) fn grow(&mut self, blocks: usize) {
        if self.are_kept && blocks > self.list.len() {
            self.list.resize_with(blocks, Revision::new);
        }
    }

    /// Forgets the blocks from `blocks` on.
    pub(crate) fn truncate(&mut self, blocks: usize) {
        self.list.truncate(blocks);
    }

    #[inline]
    pub(crate) fn erase(&self, block: usize) {
        if let Some(revision) = self.list.get(block) {
            revision.erase();
        }
    }

    #[inline]
    pub(crate) fn erase_all(&mut self) {
        if core::mem::take(self.are_numbered.get_mut()) {
            self.list.iter().for_each(Revision::erase);
        }
    }

    /// Reads revisions one by one.
    #[inline]
    pub(crate) fn reader(&self) -> Reader<'_> {
        self.are_numbered.store(true, Relaxed);
        Reader { list: &self.list, new: UNKNOWN }
    }

    /// Takes the next run of blocks that may differ from those of `source` out of `rest`, and erases
    /// their revisions here.
    pub(crate) fn next_stale(
        &self,
        source: &mut Reader<'_>,
        rest: &mut Range<usize>,
    ) -> Option<Range<usize>> {
        let shared = self.list.len().min(source.list.len()).min(rest.end);
        let (ours, theirs) = (&self.list[..shared], &source.list[..shared]);
        let mut block = rest.start;
        while block < shared && ours[block].agrees(&theirs[block], &mut source.new) {
            block += 1;
        }
        let start = block;
        while block < shared && !ours[block].agrees(&theirs[block], &mut source.new) {
            block += 1;
        }
        rest.start = if block < shared { block } else { rest.end };
        self.list.iter().take(rest.start).skip(start).for_each(Revision::erase);
        Some(start..rest.start).filter(|run| !run.is_empty())
    }

    /// Notes that `blocks` have become copies of those of `source`.
    pub(crate) fn adopt(&mut self, source: &mut Reader<'_>, blocks: Range<usize>) {
        *self.are_numbered.get_mut() = true;
        for (ours, theirs) in self.list.iter().zip(source.list).take(blocks.end).skip(blocks.start)
        {
            theirs.number(&mut source.new);
            ours.adopt(theirs);
        }
    }

    /// Shows `copy` each run that may differ from `source`, for a table that is to have `blocks` blocks.
    pub(crate) fn copy_stale(
        &mut self,
        source: &Self,
        blocks: usize,
        mut copy: impl FnMut(Range<usize>),
    ) {
        self.truncate(blocks);
        self.grow(blocks);
        let (mut source, mut rest) = (source.reader(), 0..blocks);
        while let Some(run) = self.next_stale(&mut source, &mut rest) {
            copy(run.clone());
            self.adopt(&mut source, run);
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        bytes_of(&self.list)
    }
}

/// From [`Revisions::reader`]. It gives one new number to all the blocks that need one.
pub(crate) struct Reader<'a> {
    list: &'a [Revision],
    new: u64,
}

impl Reader<'_> {
    /// A block's number, or [`UNKNOWN`] if revisions are not kept.
    #[inline]
    pub(crate) fn number(&mut self, block: usize) -> u64 {
        self.list.get(block).map_or(UNKNOWN, |revision| revision.number(&mut self.new))
    }

    /// See [`Revision::hash`].
    #[inline]
    pub(crate) fn hash(&mut self, block: usize, hash: impl FnOnce() -> u64) -> u64 {
        match self.list.get(block) {
            Some(revision) => revision.hash_with(&mut self.new, hash),
            None => hash(),
        }
    }
}
