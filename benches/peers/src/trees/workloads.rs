//! Propagating, spawning and reparenting, each written once for every library.

use super::{FAN_OUT, SMALL_TREE, Trees, node};
use crate::workloads::seeded;
use crate::{Case, Digest, Entry, Idiom, Operation, Steps};

const ENTITIES: usize = 100_000;
const RESPAWNED_TREES: usize = 1_000;

/// A row of the table of relations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TreeWorkload {
    /// Place 100,000 entities relative to their parents.
    Propagate {
        /// How many entities each tree has.
        tree: usize,
    },
    /// Spawn 1,000 trees of 10, then despawn their roots.
    Respawn,
    /// Among 10,000 trees of 10, give a leaf from each a random root as its parent.
    Reparent,
}

impl TreeWorkload {
    /// A library's entries: one for each idiom worth trying.
    pub fn entries<L: Trees>(self) -> Vec<Entry> {
        let operation = match self {
            Self::Propagate { .. } => Operation::Iterate,
            Self::Respawn => Operation::Spawn,
            Self::Reparent => Operation::Reshape,
        };
        let case = move |idiom| match self {
            Self::Propagate { tree } => propagate::<L>(idiom, tree),
            Self::Respawn => respawn::<L>(idiom),
            Self::Reparent => reparent::<L>(idiom),
        };
        L::idioms(operation).iter().map(|&idiom| Entry::with_idiom(L::NAME, idiom, case)).collect()
    }
}

/// Spawns a tree level by level, with nodes numbered from `first`, and fills `handles`.
fn plant<L: Trees>(world: &mut L, first: usize, size: usize, handles: &mut Vec<L::Handle>) {
    handles.clear();
    for n in 0..size {
        let parent = n.checked_sub(1).map(|below_root| handles[below_root / FAN_OUT]);
        handles.push(world.spawn(node(first + n), parent));
    }
}

/// A tree's root and its last leaf.
type Ends<L> = (<L as Trees>::Handle, <L as Trees>::Handle);

/// A world of 100,000 entities, in trees of `size`.
fn forest<L: Trees>(idiom: Idiom, size: usize) -> (L, Vec<Ends<L>>) {
    let (mut world, mut handles) = (L::new(idiom), Vec::new());
    let ends = (0..ENTITIES).step_by(size).map(|first| {
        plant(&mut world, first, size, &mut handles);
        (handles[0], handles[size - 1])
    });
    let ends = ends.collect();
    (world, ends)
}

fn digest<L: Trees>(world: &mut L) -> Digest {
    let mut digest = Digest::default();
    world.visit(|node, parent| digest.add(&(node, parent)));
    digest
}

fn propagate<L: Trees>(idiom: Idiom, tree: usize) -> Box<dyn Case> {
    Steps::repeat(forest::<L>(idiom, tree).0, L::propagate, digest)
}

struct Grove<L: Trees> {
    world: L,
    idiom: Idiom,
    roots: Vec<L::Handle>,
    nodes: Vec<L::Handle>,
}

impl<L: Trees> Grove<L> {
    fn spawn(&mut self) {
        for _ in 0..RESPAWNED_TREES {
            self.roots.push(if self.idiom == Idiom::Template {
                self.world.stamp_small_tree()
            } else {
                plant(&mut self.world, 0, SMALL_TREE, &mut self.nodes);
                self.nodes[0]
            });
        }
    }

    fn despawn(&mut self) {
        self.world.despawn(&self.roots);
        self.roots.clear();
    }
}

fn respawn<L: Trees>(idiom: Idiom) -> Box<dyn Case> {
    Steps::repeat(
        Grove { world: L::new(idiom), idiom, roots: Vec::new(), nodes: Vec::new() },
        |grove| {
            grove.spawn();
            grove.despawn();
        },
        // A step leaves no trace, so look at the world halfway through one.
        |grove| {
            grove.spawn();
            let digest = digest(&mut grove.world);
            grove.despawn();
            digest
        },
    )
}

fn reparent<L: Trees>(idiom: Idiom) -> Box<dyn Case> {
    let (world, trees) = forest::<L>(idiom, SMALL_TREE);
    Steps::prepared(
        (world, trees, Vec::new(), seeded()),
        |(_, trees, moves, rng)| {
            moves.clear();
            moves.extend(trees.iter().map(|&(_, leaf)| (leaf, trees[rng.usize(..trees.len())].0)));
        },
        |(world, _, moves, _)| world.reparent(moves),
        |(world, ..)| digest(world),
    )
}
