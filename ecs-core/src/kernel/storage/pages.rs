//! A table by slot whose memory follows the slots that are in use.

use super::revision::Revisions;
use super::table::Table;
use crate::kernel::support::memory::{bytes_of, reserve_total};
use alloc::vec::Vec;

/// Slots per page.
const PAGE: usize = 16;
/// A start that is past every item.
const NO_PAGE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Page {
    /// Its place in `starts`.
    number: u32,
    /// A bit for each slot that is held.
    held: u16,
}

/// A page exists while one of its slots is held. The pages lie packed, in no order.
pub(crate) struct Pages<T> {
    /// For each page's worth of slots, where their items start.
    starts: Vec<u32>,
    pages: Vec<Page>,
    items: Table<T, PAGE>,
}

impl<T: Copy> Pages<T> {
    pub(crate) const fn new(revisions: Revisions) -> Self {
        Self { starts: Vec::new(), pages: Vec::new(), items: Table::new(revisions) }
    }

    pub(crate) fn reserve(&mut self, slots: usize) {
        reserve_total(&mut self.starts, slots.div_ceil(PAGE));
        reserve_total(&mut self.pages, slots.div_ceil(PAGE));
        self.items.reserve(slots.next_multiple_of(PAGE));
    }

    /// Past the items if the slot has no page.
    #[inline(always)]
    fn position(&self, slot: usize) -> usize {
        *self.starts.get(slot / PAGE).unwrap_or(&NO_PAGE) as usize | (slot % PAGE)
    }

    /// A slot that is not held gives `None`, or a blank, or what was left in it.
    #[inline(always)]
    pub(crate) fn get(&self, slot: usize) -> Option<&T> {
        self.items.get(self.position(slot))
    }

    /// The slot is held.
    #[inline]
    pub(crate) fn at_mut(&mut self, slot: usize) -> &mut T {
        self.items.at_mut(self.position(slot))
    }

    /// Holds a slot, if it is not held yet. A new page is filled with `blank`.
    #[inline]
    pub(crate) fn hold(&mut self, slot: usize, blank: T) -> &mut T {
        let mut position = self.position(slot);
        if position >= self.items.len() {
            position = self.add_page(slot / PAGE, blank) + slot % PAGE;
        }
        self.pages[position / PAGE].held |= 1 << (slot % PAGE);
        self.items.at_mut(position)
    }

    #[inline(never)]
    fn add_page(&mut self, number: usize, blank: T) -> usize {
        if number >= self.starts.len() {
            self.starts.resize(number + 1, NO_PAGE);
        }
        let start = self.items.len();
        self.starts[number] = start as u32;
        self.pages.push(Page { number: number as u32, held: 0 });
        self.items.resize(start + PAGE, blank);
        start
    }

    /// Lets go of a slot that is held.
    #[inline]
    pub(crate) fn release(&mut self, slot: usize) {
        let page = self.position(slot) / PAGE;
        self.pages[page].held &= !(1 << (slot % PAGE));
        if self.pages[page].held == 0 {
            self.remove_page(page);
        }
    }

    /// The last page takes its place.
    #[inline(never)]
    fn remove_page(&mut self, page: usize) {
        self.starts[self.pages.swap_remove(page).number as usize] = NO_PAGE;
        if let Some(moved) = self.pages.get(page) {
            self.starts[moved.number as usize] = (page * PAGE) as u32;
            self.items.copy_block(self.pages.len(), page);
        }
        self.items.resize(self.pages.len() * PAGE, self.items[0]);
    }

    /// The revision of each page.
    pub(crate) fn revisions(&self) -> impl ExactSizeIterator<Item = u64> {
        let mut reader = self.items.revisions().reader();
        (0..self.pages.len()).map(move |page| reader.number(page))
    }

    /// The wrapping sum of `hash` over the slots of every page. Each page's share is remembered.
    pub(crate) fn sum(&self, hash: impl Fn(usize, &T) -> u64) -> u64 {
        let mut revisions = self.items.revisions().reader();
        let pages = self.pages.iter().zip(self.items.chunks(PAGE)).enumerate();
        let shares = pages.map(|(block, (page, items))| {
            let hashes = items
                .iter()
                .zip(page.number as usize * PAGE..)
                .map(|(item, slot)| hash(slot, item));
            revisions.hash(block, || hashes.fold(0, u64::wrapping_add))
        });
        shares.fold(0, u64::wrapping_add)
    }

    pub(crate) fn clear(&mut self) {
        self.starts.clear();
        self.pages.clear();
        self.items.clear();
    }

    pub(crate) fn copy_from(&mut self, source: &Self) {
        self.starts.clone_from(&source.starts);
        self.pages.clone_from(&source.pages);
        self.items.copy_from(&source.items);
    }

    pub(crate) fn bytes(&self) -> usize {
        bytes_of(&self.starts) + bytes_of(&self.pages) + self.items.bytes()
    }
}
