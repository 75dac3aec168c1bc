//! Many sets of slots, each of which lists its members in order and changes in logarithmic time.
//!
//! A set is a binary trie over block numbers, with the chains of only children left out. A leaf has a
//! bit for each slot of its block. So a set's shape follows from its members alone.

use crate::kernel::mask::bits::ones_in;
use crate::kernel::storage::revision::Revisions;
use crate::kernel::storage::row::{BLOCK, bit};
use crate::kernel::storage::table::Table;

/// No node, and so the root of an empty set.
pub(super) const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Node {
    /// A leaf's bits, or a branch's lower child below its higher one.
    contents: u64,
    /// Its place in order in the complete trie: `2 * block + 1` for a leaf. A branch's is even, and it
    /// covers the numbers that agree with it above its lowest set bit.
    number: u32,
    /// The parent or, for a free node, the next free one.
    up: u32,
}

impl Node {
    fn is_leaf(self) -> bool {
        self.number % 2 == 1
    }

    fn covers(self, number: u32) -> bool {
        (self.number ^ number) >> self.number.trailing_zeros() <= 1
    }

    /// Where in `contents` the child on the side of `number` is.
    fn side(self, number: u32) -> u32 {
        if number > self.number { 32 } else { 0 }
    }

    fn child(self, side: u32) -> u32 {
        (self.contents >> side) as u32
    }
}

/// A set is named by its root.
pub(super) struct SlotSets {
    nodes: Table<Node, BLOCK>,
    free: u32,
}

impl SlotSets {
    pub(super) const fn new(revisions: Revisions) -> Self {
        Self { nodes: Table::new(revisions), free: NONE }
    }

    /// Makes room for `slots` members in all.
    pub(super) fn reserve(&mut self, slots: usize) {
        self.nodes.reserve(2 * slots);
    }

    #[inline]
    fn node(&self, node: u32) -> Node {
        self.nodes[node as usize]
    }

    #[inline]
    fn add_node(&mut self, node: Node) -> u32 {
        let at = self.free;
        if at == NONE {
            self.nodes.resize(self.nodes.len() + 1, node);
            return self.nodes.len() as u32 - 1;
        }
        self.free = core::mem::replace(self.nodes.at_mut(at as usize), node).up;
        at
    }

    #[inline]
    fn free_node(&mut self, node: u32) {
        self.nodes.at_mut(node as usize).up = core::mem::replace(&mut self.free, node);
    }

    /// Makes `child` the child of the branch `parent`, on the side where it belongs.
    #[inline]
    fn hang(&mut self, child: u32, parent: u32) {
        let node = self.nodes.at_mut(child as usize);
        node.up = parent;
        let number = node.number;
        if parent != NONE {
            let parent = self.nodes.at_mut(parent as usize);
            let side = parent.side(number);
            parent.contents = parent.contents & !(0xFFFF_FFFF << side) | u64::from(child) << side;
        }
    }

    /// Adds a slot to a set. Returns the set's new root, and the slot's leaf.
    #[inline]
    pub(super) fn insert(&mut self, root: u32, slot: usize) -> (u32, u32) {
        let number = (2 * (slot / BLOCK) + 1) as u32;
        let new_leaf = Node { contents: bit(slot), number, up: NONE };
        if root == NONE {
            let leaf = self.add_node(new_leaf);
            return (leaf, leaf);
        }
        let (mut at, mut node) = (root, self.node(root));
        while !node.is_leaf() && node.covers(number) {
            at = node.child(node.side(number));
            node = self.node(at);
        }
        if node.number == number {
            self.nodes.at_mut(at as usize).contents |= bit(slot);
            return (root, at);
        }
        let level = (node.number ^ number).ilog2();
        let branch =
            self.add_node(Node { contents: 0, number: (number >> level | 1) << level, up: NONE });
        let leaf = self.add_node(new_leaf);
        self.hang(branch, node.up);
        self.hang(at, branch);
        self.hang(leaf, branch);
        (if at == root { branch } else { root }, leaf)
    }

    /// Takes a slot out of its leaf. If the set's root changes, returns the old root and the new.
    #[inline]
    pub(super) fn remove(&mut self, leaf: u32, slot: usize) -> Option<(u32, u32)> {
        let node = self.nodes.at_mut(leaf as usize);
        node.contents &= !bit(slot);
        let Node { contents: 0, number, up: parent } = *node else { return None };
        self.free_node(leaf);
        if parent == NONE {
            return Some((leaf, NONE));
        }
        let branch = self.node(parent);
        let sibling = branch.child(32 - branch.side(number));
        self.hang(sibling, branch.up);
        self.free_node(parent);
        (branch.up == NONE).then_some((parent, sibling))
    }

    /// A set's members, ascending.
    #[inline]
    pub(super) fn members(&self, root: u32) -> Members<'_> {
        let leaf = self.nodes.get(root as usize).map(|&root| lowest_leaf(&self.nodes, root));
        Members {
            nodes: &self.nodes,
            leaf: leaf.unwrap_or(Node { contents: 0, number: 1, up: NONE }),
        }
    }

    pub(super) fn clear(&mut self) {
        self.nodes.clear();
        self.free = NONE;
    }

    pub(super) fn copy_from(&mut self, source: &Self) {
        self.nodes.copy_from(&source.nodes);
        self.free = source.free;
    }

    pub(super) fn bytes(&self) -> usize {
        self.nodes.bytes()
    }
}

#[inline]
fn lowest_leaf(nodes: &[Node], mut node: Node) -> Node {
    while !node.is_leaf() {
        node = nodes[node.child(0) as usize];
    }
    node
}

/// From [`SlotSets::members`].
#[derive(Clone)]
pub(crate) struct Members<'a> {
    nodes: &'a [Node],
    /// A copy, less the bits that have been yielded.
    leaf: Node,
}

impl Members<'_> {
    #[inline]
    fn next_leaf(&self) -> Option<Node> {
        let mut above = *self.nodes.get(self.leaf.up as usize)?;
        while above.number < self.leaf.number {
            above = *self.nodes.get(above.up as usize)?;
        }
        Some(lowest_leaf(self.nodes, self.nodes[above.child(32) as usize]))
    }
}

impl Iterator for Members<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        if self.leaf.contents == 0 {
            self.leaf = self.next_leaf()?;
        }
        let Node { contents, number, .. } = self.leaf;
        self.leaf.contents &= contents - 1;
        Some(number as usize / 2 * BLOCK + contents.trailing_zeros() as usize)
    }

    #[inline]
    fn fold<A, F: FnMut(A, usize) -> A>(mut self, mut state: A, mut visit: F) -> A {
        loop {
            state =
                ones_in(self.leaf.number as usize / 2, self.leaf.contents).fold(state, &mut visit);
            let Some(next) = self.next_leaf() else { return state };
            self.leaf = next;
        }
    }
}
