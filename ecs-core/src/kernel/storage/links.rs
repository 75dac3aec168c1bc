//! One relation's reverse index: for each target, its sources in order.
//!
//! The lists run through a table by slot, so compaction leaves them be.

use super::bitset::BitSet;
use super::pages::{Item, Pages};
use super::revision::Revisions;
use super::row::{BLOCK, bit};
use core::ops::IndexMut;

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(crate) struct Node {
    parent: u32,
    first: u32,
    next: u32,
    /// For a first child, the last one.
    previous: u32,
    children: u32,
}

const ALONE: Node = Node { parent: NONE, first: NONE, next: NONE, previous: NONE, children: 0 };

impl Node {
    #[inline]
    pub(crate) fn parent(&self) -> Option<usize> {
        some(self.parent)
    }
}

impl Item for Node {
    const BLANK: Self = ALONE;

    fn is_in_use(&self) -> bool {
        self.parent != NONE || self.first != NONE
    }
}

#[inline]
fn some(slot: u32) -> Option<usize> {
    (slot != NONE).then_some(slot as usize)
}

/// Every number here is a slot.
pub struct Links {
    /// It has an entry for each link.
    nodes: Pages<Node>,
    /// The slots that have children.
    parents: BitSet,
}

impl Links {
    pub(crate) const fn new(revisions: Revisions) -> Self {
        Self { nodes: Pages::new(revisions), parents: BitSet::new() }
    }

    /// Numbers that stay the same only while no link changes, unless they are unknown.
    pub(crate) fn revisions(&self) -> impl ExactSizeIterator<Item = u64> {
        self.nodes.revisions()
    }

    pub(crate) fn reserve(&mut self, blocks: usize) {
        self.nodes.reserve(blocks * BLOCK);
        self.parents.reserve(blocks);
    }

    #[inline]
    fn node(&self, slot: usize) -> &Node {
        self.nodes.get(slot).unwrap_or(&ALONE)
    }

    #[inline]
    pub(crate) fn parent(&self, slot: usize) -> Option<usize> {
        self.node(slot).parent()
    }

    /// The nodes by slot if the table is flat, and otherwise none.
    #[inline]
    pub(crate) fn flat(&self) -> &[Node] {
        self.nodes.flat().unwrap_or_default()
    }

    #[inline]
    pub(crate) fn first_child(&self, slot: usize) -> Option<usize> {
        some(self.node(slot).first)
    }

    #[inline]
    pub(crate) fn next_sibling(&self, slot: usize) -> Option<usize> {
        some(self.node(slot).next)
    }

    /// The slots that have children, ascending.
    pub(crate) fn parents(&self) -> impl Iterator<Item = usize> {
        self.parents.members()
    }

    /// The children of `parent`, if there is one.
    #[inline]
    pub(crate) fn children(&self, parent: Option<usize>) -> Siblings<'_> {
        let Node { first, children, .. } = *parent.map_or(&ALONE, |parent| self.node(parent));
        let last = self.node(first as usize).previous;
        Siblings { links: self, first: first as usize, last: last as usize, len: children as usize }
    }

    /// What comes after `slot` in a depth-first walk of all that is under `root`.
    #[inline]
    pub(crate) fn after(&self, mut slot: usize, root: usize) -> Option<usize> {
        if let Some(child) = self.first_child(slot) {
            return Some(child);
        }
        while slot != root {
            let node = self.node(slot);
            if node.next != NONE {
                return Some(node.next as usize);
            }
            slot = some(node.parent)?;
        }
        None
    }

    /// Calls `visit` for each parent and child, depth first, with the roots in order of slot. It gets
    /// what `look_up` made of the two.
    #[inline]
    pub(crate) fn for_each_pair<T: Copy>(
        &self,
        look_up: impl Fn(usize) -> T,
        mut visit: impl FnMut(T, T),
    ) {
        match self.nodes.flat() {
            Some(nodes) => self.walk_pairs(|slot| nodes.get(slot), &look_up, &mut visit),
            None => self.walk_pairs(|slot| self.nodes.get(slot), &look_up, &mut visit),
        }
    }

    #[inline]
    fn walk_pairs<'a, T: Copy>(
        &self,
        get: impl Fn(usize) -> Option<&'a Node>,
        look_up: &impl Fn(usize) -> T,
        visit: &mut impl FnMut(T, T),
    ) {
        let node = |slot| get(slot).unwrap_or(&ALONE);
        for root in self.parents().filter(|&slot| node(slot).parent == NONE) {
            let (mut parent, mut above, mut child) = (root, (*look_up)(root), node(root).first);
            loop {
                while let Some(node) = get(child as usize) {
                    let here = (*look_up)(child as usize);
                    (*visit)(above, here);
                    if node.first == NONE {
                        child = node.next;
                    } else {
                        (parent, above, child) = (child as usize, here, node.first);
                    }
                }
                if parent == root {
                    break;
                }
                (child, parent) = (node(parent).next, node(parent).parent as usize);
                above = (*look_up)(parent);
            }
        }
    }

    /// Whether `slot` is `root` or under it. There is no cycle.
    ///
    /// A step up from `slot` goes with each step through the tree under `root`, and the search ends
    /// with the shorter of the two. So a long chain is built in linear time from either end.
    #[inline]
    pub(crate) fn is_within(&self, mut slot: usize, root: usize) -> bool {
        let mut below = root;
        while slot != root {
            let (Some(next), Some(parent)) = (self.after(below, root), self.parent(slot)) else {
                return false;
            };
            (below, slot) = (next, parent);
        }
        true
    }

    /// Makes `child` the last child of `parent`, unless it is a child of that already.
    #[inline]
    pub(crate) fn link(&mut self, child: usize, parent: usize) {
        let Some(nodes) = self.nodes.flat_mut().filter(|nodes| child.max(parent) < nodes.len())
        else {
            return self.link_by_pages(child, parent);
        };
        let old = nodes[child].parent();
        if old == Some(parent) {
            return;
        }
        if let Some(old) = old
            && detach(nodes, child, old)
        {
            self.parents.remove(old);
        }
        if append(nodes, child, parent) {
            self.add_parent(parent);
        }
        if old.is_none() {
            self.nodes.count_entry();
        }
    }

    #[inline(never)]
    fn link_by_pages(&mut self, child: usize, parent: usize) {
        if self.parent(child) != Some(parent) {
            self.unlink(child);
            self.nodes.add_entry([child, parent]);
            if append(&mut self.nodes, child, parent) {
                self.add_parent(parent);
            }
        }
    }

    #[inline]
    fn add_parent(&mut self, parent: usize) {
        self.parents.grow(parent / BLOCK + 1);
        self.parents.add(parent / BLOCK, bit(parent));
    }

    /// Takes `child` from its parent, if it has one.
    #[inline]
    pub(crate) fn unlink(&mut self, child: usize) {
        let Some(nodes) = self.nodes.flat_mut() else { return self.unlink_by_pages(child) };
        let Some(parent) = nodes.get(child).unwrap_or(&ALONE).parent() else { return };
        if detach(nodes, child, parent) {
            self.parents.remove(parent);
        }
        self.nodes.remove_entry([child, parent]);
    }

    #[inline(never)]
    fn unlink_by_pages(&mut self, child: usize) {
        let Some(parent) = self.parent(child) else { return };
        if detach(&mut self.nodes, child, parent) {
            self.parents.remove(parent);
        }
        self.nodes.remove_entry([child, parent]);
    }

    /// Moves `child` to just before its sibling `before`, or to the end.
    pub(crate) fn reorder(&mut self, child: usize, before: Option<usize>) {
        let Some(parent) = self.parent(child) else { return };
        let (nodes, number) = (&mut self.nodes, child as u32);
        detach(nodes, child, parent);
        let Some(before) = before else {
            append(nodes, child, parent);
            return;
        };
        let previous = core::mem::replace(&mut nodes[before].previous, number);
        nodes[parent].children += 1;
        if nodes[parent].first as usize == before {
            nodes[parent].first = number;
        } else {
            nodes[previous as usize].next = number;
        }
        nodes[child] =
            Node { parent: parent as u32, next: before as u32, previous, ..nodes[child] };
    }

    /// Moves `child` to place `index` among the children of its `parent`, or to the end. It walks there
    /// from the nearer end.
    pub(crate) fn move_to(&mut self, child: usize, parent: usize, index: usize) {
        let siblings = self.children(Some(parent));
        let behind = (siblings.len() - 1).saturating_sub(index);
        let mut others = siblings.filter(|&sibling| sibling != child);
        let before = match behind {
            0 => None,
            _ if index < behind => others.nth(index),
            _ => others.nth_back(behind - 1),
        };
        self.reorder(child, before);
    }

    /// The wrapping sum of `hash` over each child and the sibling after it.
    pub(crate) fn sum_of_neighbours(&self, hash: impl Fn(usize, usize) -> u64) -> u64 {
        self.nodes.sum(|slot, node| match (some(node.parent), some(node.next)) {
            (Some(_), Some(next)) => hash(slot, next),
            _ => 0,
        })
    }

    pub(crate) fn clear(&mut self) {
        self.nodes.clear();
        self.parents.clear();
    }

    pub(crate) fn copy_from(&mut self, source: &Self) {
        self.nodes.copy_from(&source.nodes);
        self.parents.grow(source.parents.blocks_in_use());
        self.parents.copy_from(&source.parents);
    }

    pub(crate) fn bytes(&self) -> usize {
        self.nodes.bytes() + self.parents.bytes()
    }
}

/// Makes `child` the last child of `parent`, and returns whether it is the only one.
#[inline]
fn append(
    nodes: &mut (impl IndexMut<usize, Output = Node> + ?Sized),
    child: usize,
    parent: usize,
) -> bool {
    let (number, above) = (child as u32, &mut nodes[parent]);
    above.children += 1;
    let last = match some(above.first) {
        Some(first) => {
            let last = core::mem::replace(&mut nodes[first].previous, number);
            nodes[last as usize].next = number;
            last
        }
        None => {
            above.first = number;
            number
        }
    };
    let node = &mut nodes[child];
    (node.parent, node.next, node.previous) = (parent as u32, NONE, last);
    last == number
}

/// Takes `child` from its `parent`, and returns whether it was the only one.
#[inline]
fn detach(
    nodes: &mut (impl IndexMut<usize, Output = Node> + ?Sized),
    child: usize,
    parent: usize,
) -> bool {
    let node = &mut nodes[child];
    let Node { next, previous, .. } = *node;
    node.parent = NONE;
    let above = &mut nodes[parent];
    let first = above.first as usize;
    above.children -= 1;
    if first == child {
        above.first = next;
    } else {
        nodes[previous as usize].next = next;
    }
    nodes[some(next).unwrap_or(first)].previous = previous;
    first == child && next == NONE
}

#[derive(Clone)]
pub(crate) struct Siblings<'a> {
    links: &'a Links,
    /// The two ends of the `len` that are left.
    first: usize,
    last: usize,
    len: usize,
}

impl Iterator for Siblings<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        self.len = self.len.checked_sub(1)?;
        let next = self.links.node(self.first).next as usize;
        Some(core::mem::replace(&mut self.first, next))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.len, Some(self.len))
    }
}

impl DoubleEndedIterator for Siblings<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<usize> {
        self.len = self.len.checked_sub(1)?;
        let previous = self.links.node(self.last).previous as usize;
        Some(core::mem::replace(&mut self.last, previous))
    }
}

impl ExactSizeIterator for Siblings<'_> {}

/// A member of each cycle among `0..count`, where `parent` gives each one's parent among them.
pub(crate) fn cycles(
    count: usize,
    parent: impl Fn(usize) -> Option<usize>,
) -> impl Iterator<Item = usize> {
    // Each member notes the start of the climb that first reached it.
    let mut reached = alloc::vec![NONE; count];
    (0..count).filter_map(move |start| {
        let mut member = start;
        while reached[member] == NONE {
            reached[member] = start as u32;
            member = parent(member)?;
        }
        (reached[member] as usize == start).then_some(member)
    })
}

/// The first of the [`cycles`].
pub(crate) fn find_cycle(count: usize, parent: impl Fn(usize) -> Option<usize>) -> Option<usize> {
    cycles(count, parent).next()
}
