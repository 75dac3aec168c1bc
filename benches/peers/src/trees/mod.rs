//! Parents and children: what a library must do, the workloads, and the libraries that have them.

#[cfg(feature = "peers")]
mod bevy;
#[cfg(feature = "peers")]
mod flecs;
mod workloads;

use crate::components::{Numbered, Placed, Position};
use crate::{Entry, Idiom, Operation};
pub use workloads::TreeWorkload;

/// How many entities the tree that is spawned and despawned has.
pub const SMALL_TREE: usize = 10;
/// How many children a node has, until the tree runs out of nodes.
const FAN_OUT: usize = 3;

/// What each entity of a tree has: its place relative to its parent, and its place in the world.
pub type Node = (Position, Placed);

/// The components of node `n`.
#[inline]
pub fn node(n: usize) -> Node {
    (Position::nth(n), Placed::nth(n))
}

/// Moves a root, so that a child which is visited before its parent ends up in the wrong place.
#[inline]
pub fn drift(placed: &mut Placed, position: &Position) {
    follow(&{ *placed }, placed, position);
}

/// Places a child relative to its parent.
#[inline]
pub fn follow(Placed(parent): &Placed, Placed(child): &mut Placed, Position(offset): &Position) {
    child.x = parent.x + offset.x;
    child.y = parent.y + offset.y;
    child.z = parent.z + offset.z;
}

/// A world of one library, in which a child dies with its parent.
pub trait Trees: Sized + 'static {
    /// The crate's name.
    const NAME: &'static str;

    /// What the library hands back.
    type Handle: Copy + 'static;

    /// The idioms to try for propagating (`Iterate`), spawning and reparenting (`Reshape`).
    fn idioms(operation: Operation) -> &'static [Idiom];

    /// An empty world.
    fn new(idiom: Idiom) -> Self;

    /// Spawns a root, or the last child of `parent`.
    fn spawn(&mut self, node: Node, parent: Option<Self::Handle>) -> Self::Handle;

    /// Spawns nodes 0 to 9 as one tree, from a description of the whole, and returns the root.
    /// Node `n` is a child of node `(n - 1) / 3`.
    fn stamp_small_tree(&mut self) -> Self::Handle;

    /// Despawns roots, and with them their trees.
    fn despawn(&mut self, roots: &[Self::Handle]);

    /// Gives the first of each pair the second as its parent.
    fn reparent(&mut self, moves: &[(Self::Handle, Self::Handle)]);

    /// Runs [`drift`] on every root, then [`follow`] on every child, parents first.
    fn propagate(&mut self);

    /// Shows every entity, with its parent's position.
    fn visit(&mut self, visit: impl FnMut(Node, Option<Position>));
}

/// The entries of every other library that is compiled in.
#[cfg_attr(not(feature = "peers"), allow(unused_variables))]
pub fn peers(workload: TreeWorkload) -> Vec<Entry> {
    let all: [Vec<Entry>; _] = [
        #[cfg(feature = "peers")]
        workload.entries::<bevy::Bevy>(),
        #[cfg(feature = "peers")]
        workload.entries::<flecs::Flecs>(),
    ];
    all.into_iter().flatten().collect()
}
