//! Making one column a copy of another.

use super::Column;
use crate::kernel::declare::copying::Same;
use crate::kernel::storage::bitset::BitSet;
use crate::kernel::storage::revision::CHANGED_IN_SECRET;
use crate::kernel::storage::row::rows_in;
use crate::kernel::storage::walk::{Matcher, Walk};
use core::mem::{MaybeUninit, needs_drop};
use core::ops::Range;

impl<T: Clone> Column<T> {
    /// Becomes a copy of `source`. A panic leaves some valid selection of old and new values.
    ///
    /// It skips the blocks whose revisions agree, and compares their values with `check`.
    pub(crate) fn copy_from(&mut self, source: &Self, check: Option<Same<T>>) {
        if let Some(last) = source.header.present.blocks_in_use().checked_sub(1) {
            self.cover(last, 0);
        }
        let (mut theirs, mut rest) =
            (source.header.revisions.reader(), 0..self.header.present.blocks());
        loop {
            let start = rest.start;
            let stale = self.header.revisions.next_stale(&mut theirs, &mut rest);
            if let Some(same) = check {
                let skipped = start..stale.as_ref().map_or(rest.end, |stale| stale.start);
                let is_same =
                    |row| self.get(row).zip(source.get(row)).is_some_and(|(a, b)| same(a, b));
                let mut rows =
                    skipped.flat_map(|block| rows_in(block, self.header.present.word(block)));
                assert!(rows.all(is_same), "in `{}`, {CHANGED_IN_SECRET}", self.header.name);
            }
            let Some(blocks) = stale else { break };
            self.copy_blocks(source, blocks.clone());
            self.header.revisions.adopt(&mut theirs, blocks);
        }
        if let (Some(ours), Some(theirs)) = (self.header.changes_mut(), source.header.changes()) {
            ours.copy_from(theirs);
        }
    }

    fn copy_blocks(&mut self, source: &Self, blocks: Range<usize>) {
        assert!(blocks.end <= self.header.present.blocks());
        let theirs = &source.header.present;
        // For a `Copy` type this is a `memcpy`, and any other can keep its allocations.
        for run in runs(theirs, &self.header.present, Pick::Both, blocks.clone()) {
            // SAFETY: the run is present in both columns, and `self` is borrowed mutably.
            unsafe { (*self.run_as::<T>(&run)).clone_from_slice(&*source.run_as(&run)) };
        }
        if needs_drop::<T>() {
            return self.match_presence(source, blocks);
        }
        for run in runs(theirs, &self.header.present, Pick::OnlyTheirs, blocks.clone()) {
            // SAFETY: the run is present in `source`, and lies in `blocks`, which are in bounds here.
            unsafe { clone_run(&mut *self.run_as(&run), &*source.run_as::<T>(&run)) };
        }
        self.header.present.copy_blocks(theirs, blocks);
    }

    /// Clones or drops one by one where only one column has a value, so that a panic leaks none.
    fn match_presence(&mut self, source: &Self, blocks: Range<usize>) {
        for block in blocks {
            let lone = self.header.present.word(block) ^ source.header.present.word(block);
            for row in rows_in(block, lone) {
                match source.get(row) {
                    Some(value) => self.put(row, value.clone()),
                    None => self.drop_at(row),
                }
            }
        }
    }

    /// Where a run of rows lies, as `U`s, which have the layout of `T`.
    fn run_as<U>(&self, run: &Range<usize>) -> *mut [U] {
        core::ptr::slice_from_raw_parts_mut(self.base.wrapping_add(run.start).cast(), run.len())
    }
}

/// A function of its own, so that the compiler knows the slices apart.
fn clone_run<T: Clone>(to: &mut [MaybeUninit<T>], from: &[T]) {
    for (to, from) in to.iter_mut().zip(from) {
        to.write(from.clone());
    }
}

#[derive(PartialEq)]
enum Pick {
    Both,
    OnlyTheirs,
}

fn runs<'a>(
    theirs: &'a BitSet,
    ours: &'a BitSet,
    pick: Pick,
    blocks: Range<usize>,
) -> impl Iterator<Item = Range<usize>> {
    struct Picked<'a>(&'a BitSet, &'a BitSet, Pick);

    impl Matcher for Picked<'_> {
        fn summary(&self, group: usize) -> u64 {
            self.0.summary(group)
        }

        fn word(&self, block: usize) -> u64 {
            let ours = self.1.word(block);
            self.0.word(block) & if self.2 == Pick::Both { ours } else { !ours }
        }
    }

    let picked = Picked(theirs, ours, pick);
    let mut walk = Walk::over(&picked, blocks);
    core::iter::from_fn(move || walk.next_run(&picked))
}
