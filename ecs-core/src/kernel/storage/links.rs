//! One relation's reverse index: for each target, its sources in order.
//!
//! The lists run through a table by slot, so a change never allocates and compaction leaves them be.

use super::bitset::BitSet;
use super::row::{BLOCK, bit};
use crate::kernel::support::memory::reserve_total;
use alloc::vec::Vec;

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Node {
    parent: u32,
    first: u32,
    next: u32,
    /// For a first child, the last one.
    previous: u32,
}

const ALONE: Node = Node { parent: NONE, first: NONE, next: NONE, previous: NONE };

#[inline]
fn some(slot: u32) -> Option<usize> {
    (slot != NONE).then_some(slot as usize)
}

/// Every number here is a slot.
pub struct Links {
    nodes: Vec<Node>,
    /// The slots that have children.
    parents: BitSet,
}

impl Links {
    pub(crate) const fn new() -> Self {
        Self { nodes: Vec::new(), parents: BitSet::new() }
    }

    pub(crate) fn reserve(&mut self, blocks: usize) {
        reserve_total(&mut self.nodes, blocks * BLOCK);
        self.parents.reserve(blocks);
    }

    #[inline]
    fn node(&self, slot: usize) -> &Node {
        self.nodes.get(slot).unwrap_or(&ALONE)
    }

    #[inline]
    pub(crate) fn parent(&self, slot: usize) -> Option<usize> {
        some(self.node(slot).parent)
    }

    #[inline]
    pub(crate) fn first_child(&self, slot: usize) -> Option<usize> {
        some(self.node(slot).first)
    }

    /// The slots that have children, ascending.
    pub(crate) fn parents(&self) -> impl Iterator<Item = usize> {
        self.parents.members()
    }

    /// The children of `parent`, if there is one.
    #[inline]
    pub(crate) fn children(&self, parent: Option<usize>) -> Siblings<'_> {
        let first = parent.and_then(|parent| self.first_child(parent));
        let ends = first.map(|first| (first, self.node(first).previous as usize));
        Siblings { links: self, ends }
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
    #[inline(always)]
    pub(crate) fn for_each_pair<T: Copy>(
        &self,
        look_up: impl Fn(usize) -> T,
        mut visit: impl FnMut(T, T),
    ) {
        let nodes = &self.nodes[..];
        for root in self.parents().filter(|&slot| nodes[slot].parent == NONE) {
            let (mut parent, mut above, mut child) = (root, look_up(root), nodes[root].first);
            loop {
                while let Some(node) = nodes.get(child as usize) {
                    let here = look_up(child as usize);
                    visit(above, here);
                    if node.first == NONE {
                        child = node.next;
                    } else {
                        (parent, above, child) = (child as usize, here, node.first);
                    }
                }
                if parent == root {
                    break;
                }
                (child, parent) = (nodes[parent].next, nodes[parent].parent as usize);
                above = look_up(parent);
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

    /// Makes `child`, which has no parent, the last child of `parent`.
    #[inline]
    pub(crate) fn link(&mut self, child: usize, parent: usize) {
        if child.max(parent) >= self.nodes.len() {
            self.grow(child.max(parent) / BLOCK + 1);
        }
        let (nodes, number) = (&mut self.nodes[..], child as u32);
        let last = match some(nodes[parent].first) {
            Some(first) => {
                let last = core::mem::replace(&mut nodes[first].previous, number);
                nodes[last as usize].next = number;
                last
            }
            None => {
                nodes[parent].first = number;
                self.parents.add(parent / BLOCK, bit(parent));
                number
            }
        };
        let node = &mut nodes[child];
        (node.parent, node.next, node.previous) = (parent as u32, NONE, last);
    }

    #[cold]
    fn grow(&mut self, blocks: usize) {
        self.nodes.resize(blocks * BLOCK, ALONE);
        self.parents.grow(blocks);
    }

    /// Takes `child` from its parent, if it has one.
    #[inline]
    pub(crate) fn unlink(&mut self, child: usize) {
        let Node { parent, next, previous, .. } = *self.node(child);
        let Some(parent) = some(parent) else { return };
        let nodes = &mut self.nodes[..];
        nodes[child].parent = NONE;
        let first = nodes[parent].first as usize;
        nodes[some(next).unwrap_or(first)].previous = previous;
        if first != child {
            nodes[previous as usize].next = next;
        } else {
            nodes[parent].first = next;
            if next == NONE {
                self.parents.remove(parent);
            }
        }
    }

    /// Moves `child` to just before its sibling `before`, or to the end.
    pub(crate) fn reorder(&mut self, child: usize, before: Option<usize>) {
        let Some(parent) = self.parent(child) else { return };
        self.unlink(child);
        let Some(before) = before else { return self.link(child, parent) };
        let (nodes, number) = (&mut self.nodes[..], child as u32);
        let previous = core::mem::replace(&mut nodes[before].previous, number);
        if nodes[parent].first as usize == before {
            nodes[parent].first = number;
        } else {
            nodes[previous as usize].next = number;
        }
        nodes[child] =
            Node { parent: parent as u32, next: before as u32, previous, ..nodes[child] };
    }

    pub(crate) fn clear(&mut self) {
        self.nodes.clear();
        self.parents.clear();
    }

    pub(crate) fn copy_from(&mut self, source: &Self) {
        self.nodes.clone_from(&source.nodes);
        self.parents.grow(source.parents.blocks());
        self.parents.copy_from(&source.parents);
    }
}

#[derive(Clone)]
pub(crate) struct Siblings<'a> {
    links: &'a Links,
    /// The first and the last that are left.
    ends: Option<(usize, usize)>,
}

impl Iterator for Siblings<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let (first, last) = self.ends?;
        self.ends = (first != last).then(|| (self.links.node(first).next as usize, last));
        Some(first)
    }
}

impl DoubleEndedIterator for Siblings<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<usize> {
        let (first, last) = self.ends?;
        self.ends = (first != last).then(|| (first, self.links.node(last).previous as usize));
        Some(last)
    }
}

/// A member of some cycle among `0..count`, where `parent` gives each one's parent among them.
pub(crate) fn find_cycle(count: usize, parent: impl Fn(usize) -> Option<usize>) -> Option<usize> {
    // Each member notes the start of the climb that first reached it.
    let mut reached = alloc::vec![NONE; count];
    (0..count).find_map(|start| {
        let mut member = start;
        while reached[member] == NONE {
            reached[member] = start as u32;
            member = parent(member)?;
        }
        (reached[member] as usize == start).then_some(member)
    })
}
