//! A table by slot whose memory follows the slots that are in use.
//!
//! While enough of them are, it is flat, which is fastest. Otherwise it keeps only the pages that are
//! in use, packed in no order.

use super::revision::Revisions;
use super::table::Table;
use crate::kernel::support::memory::{bytes_of, reserve_total};
use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

/// Slots per page.
const PAGE: usize = 16;
/// A start that is past every item.
const NO_PAGE: u32 = u32::MAX;
/// The most slots that a flat table has for each entry. It is thinner than any table that has just
/// become flat, so that a table does not go back and forth.
const THINNEST: usize = 128;

/// What a table holds for a slot.
pub(crate) trait Item: Copy {
    const BLANK: Self;

    fn is_in_use(&self) -> bool;
}

pub(crate) struct Pages<T> {
    items: Table<T, PAGE>,
    /// Whether each item stands at its slot's number. Then the two lists are empty.
    is_flat: bool,
    /// For each page's worth of slots, where their items start.
    starts: Vec<u32>,
    /// Each packed page's place in `starts`.
    numbers: Vec<u32>,
    /// How many entries there are. Each uses one slot or two.
    entries: usize,
}

impl<T: Item> Pages<T> {
    pub(crate) const fn new(revisions: Revisions) -> Self {
        Self {
            items: Table::new(revisions),
            is_flat: true,
            starts: Vec::new(),
            numbers: Vec::new(),
            entries: 0,
        }
    }

    pub(crate) fn reserve(&mut self, slots: usize) {
        reserve_total(&mut self.starts, slots.div_ceil(PAGE));
        reserve_total(&mut self.numbers, slots.div_ceil(PAGE));
        self.items.reserve(slots.next_multiple_of(PAGE));
    }

    /// Past the items if the slot has no page.
    #[inline]
    fn position(&self, slot: usize) -> usize {
        if self.is_flat {
            slot
        } else {
            *self.starts.get(slot / PAGE).unwrap_or(&NO_PAGE) as usize | (slot % PAGE)
        }
    }

    #[inline]
    pub(crate) fn get(&self, slot: usize) -> Option<&T> {
        self.items.get(self.position(slot))
    }

    /// The items by slot, if it is flat.
    #[inline]
    pub(crate) fn flat(&self) -> Option<&[T]> {
        self.is_flat.then_some(&self.items)
    }

    /// Likewise, if it has no revisions to keep up either.
    #[inline]
    pub(crate) fn flat_mut(&mut self) -> Option<&mut [T]> {
        self.items.unrevised_mut().filter(|_| self.is_flat)
    }

    /// Counts an entry whose slots have items.
    #[inline]
    pub(crate) fn count_entry(&mut self) {
        self.entries += 1;
    }

    /// Counts an entry, and makes sure that its slots have items.
    #[inline]
    pub(crate) fn add_entry<const N: usize>(&mut self, slots: [usize; N]) {
        self.count_entry();
        if !self.is_flat || slots.iter().any(|&slot| slot >= self.items.len()) {
            self.cover(&slots);
        }
    }

    fn may_be_flat(&self, slots: usize) -> bool {
        slots / THINNEST <= self.entries + 1
    }

    #[inline(never)]
    fn cover(&mut self, slots: &[usize]) {
        if self.is_flat {
            let len = slots
                .iter()
                .fold(self.items.len(), |len, slot| len.max(slot + 1))
                .next_multiple_of(PAGE);
            if self.may_be_flat(len) {
                return self.items.resize(len, T::BLANK);
            }
            self.pack();
        }
        slots.iter().for_each(|slot| self.add_page(slot / PAGE));
        if 2 * self.numbers.len() >= self.starts.len() {
            self.flatten();
        }
    }

    /// Does nothing if the page is there.
    fn add_page(&mut self, number: usize) {
        self.starts.resize(self.starts.len().max(number + 1), NO_PAGE);
        if self.starts[number] == NO_PAGE {
            self.starts[number] = self.items.len() as u32;
            self.numbers.push(number as u32);
            self.items.resize(self.items.len() + PAGE, T::BLANK);
        }
    }

    /// Counts an entry less, whose slots may no longer be in use.
    #[inline]
    pub(crate) fn remove_entry<const N: usize>(&mut self, slots: [usize; N]) {
        self.entries -= 1;
        if !self.is_flat || !self.may_be_flat(self.items.len()) {
            self.release(slots);
        }
    }

    #[inline(never)]
    fn release<const N: usize>(&mut self, slots: [usize; N]) {
        if self.entries == 0 {
            self.clear();
        } else if self.is_flat {
            self.pack();
        } else {
            slots.iter().for_each(|&slot| self.remove_if_unused(self.position(slot) / PAGE));
        }
    }

    /// The last page takes the place of a packed one that is removed.
    fn remove_if_unused(&mut self, page: usize) {
        if self
            .items
            .as_chunks::<PAGE>()
            .0
            .get(page)
            .is_none_or(|items| items.iter().any(T::is_in_use))
        {
            return;
        }
        self.swap_pages(page, self.numbers.len() - 1);
        if let Some(number) = self.numbers.pop() {
            self.starts[number as usize] = NO_PAGE;
            self.items.resize(self.numbers.len() * PAGE, T::BLANK);
        }
    }

    fn swap_pages(&mut self, a: usize, b: usize) {
        if a != b {
            self.numbers.swap(a, b);
            self.items.swap_blocks(a, b);
            [a, b]
                .into_iter()
                .for_each(|page| self.starts[self.numbers[page] as usize] = (page * PAGE) as u32);
        }
    }

    fn pack(&mut self) {
        let pages = self.items.len() / PAGE;
        self.is_flat = false;
        self.numbers.extend(0..pages as u32);
        self.starts.extend((0..pages).map(|page| (page * PAGE) as u32));
        (0..pages).rev().for_each(|page| self.remove_if_unused(page));
    }

    fn flatten(&mut self) {
        (0..self.starts.len()).for_each(|number| self.add_page(number));
        (0..self.starts.len())
            .for_each(|number| self.swap_pages(number, self.starts[number] as usize / PAGE));
        self.is_flat = true;
        self.starts.clear();
        self.numbers.clear();
    }

    /// The revision of each page.
    pub(crate) fn revisions(&self) -> impl ExactSizeIterator<Item = u64> {
        let mut reader = self.items.revisions().reader();
        (0..self.items.len() / PAGE).map(move |page| reader.number(page))
    }

    /// The wrapping sum of `hash` over the slots that are in use. Each page's share is remembered.
    pub(crate) fn sum(&self, hash: impl Fn(usize, &T) -> u64) -> u64 {
        let mut revisions = self.items.revisions().reader();
        let shares = self.items.chunks(PAGE).enumerate().map(|(page, items)| {
            let number = if self.is_flat { page } else { self.numbers[page] as usize };
            let used = items.iter().zip(number * PAGE..).filter(|(item, _)| item.is_in_use());
            revisions
                .hash(page, || used.map(|(item, slot)| hash(slot, item)).fold(0, u64::wrapping_add))
        });
        shares.fold(0, u64::wrapping_add)
    }

    pub(crate) fn clear(&mut self) {
        self.items.clear();
        self.starts.clear();
        self.numbers.clear();
        (self.is_flat, self.entries) = (true, 0);
    }

    pub(crate) fn copy_from(&mut self, source: &Self) {
        self.items.copy_from(&source.items);
        self.starts.clone_from(&source.starts);
        self.numbers.clone_from(&source.numbers);
        (self.is_flat, self.entries) = (source.is_flat, source.entries);
    }

    pub(crate) fn bytes(&self) -> usize {
        self.items.bytes() + bytes_of(&self.starts) + bytes_of(&self.numbers)
    }
}

/// The slot belongs to an entry.
impl<T: Item> Index<usize> for Pages<T> {
    type Output = T;

    #[inline]
    fn index(&self, slot: usize) -> &T {
        &self.items[self.position(slot)]
    }
}

impl<T: Item> IndexMut<usize> for Pages<T> {
    #[inline]
    fn index_mut(&mut self, slot: usize) -> &mut T {
        self.items.at_mut(self.position(slot))
    }
}
