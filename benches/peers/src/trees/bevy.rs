//! bevy_ecs with `ChildOf`. Queries are cached, and writes bypass change detection.

use super::{Node, Trees, drift, follow, node};
use crate::components::{Placed, Position};
use crate::{Idiom, Operation};
use bevy_ecs::prelude::*;

type Branch = (&'static mut Placed, &'static Position, Option<&'static Children>);

pub struct Bevy {
    world: World,
    roots: QueryState<Branch, Without<ChildOf>>,
    branches: QueryState<Branch, With<ChildOf>>,
}

fn descend(branches: &Query<Branch, With<ChildOf>>, entity: Entity, parent: &Placed) {
    // SAFETY: the trees have no cycles, so only this entity's ancestors are borrowed.
    let (mut placed, position, children) = unsafe { branches.get_unchecked(entity) }.unwrap();
    let placed = placed.bypass_change_detection();
    follow(parent, placed, position);
    for &child in children.into_iter().flatten() {
        descend(branches, child, placed);
    }
}

impl Trees for Bevy {
    const NAME: &'static str = "bevy_ecs";
    type Handle = Entity;

    fn idioms(operation: Operation) -> &'static [Idiom] {
        match operation {
            Operation::Spawn => &[Idiom::OneByOne, Idiom::Template],
            _ => &[Idiom::Usual],
        }
    }

    fn new(_: Idiom) -> Self {
        let mut world = World::new();
        let (roots, branches) = (world.query_filtered(), world.query_filtered());
        Self { world, roots, branches }
    }

    fn spawn(&mut self, node: Node, parent: Option<Entity>) -> Entity {
        match parent {
            Some(parent) => self.world.spawn((node, ChildOf(parent))).id(),
            None => self.world.spawn(node).id(),
        }
    }

    fn stamp_small_tree(&mut self) -> Entity {
        let branch =
            |n: usize| (node(n), children![node(3 * n + 1), node(3 * n + 2), node(3 * n + 3)]);
        self.world.spawn((node(0), children![branch(1), branch(2), node(3)])).id()
    }

    fn despawn(&mut self, roots: &[Entity]) {
        // The world logs every removal until this is called, as an app does once a frame.
        self.world.clear_trackers();
        roots.iter().for_each(|&root| assert!(self.world.despawn(root)));
    }

    fn reparent(&mut self, moves: &[(Entity, Entity)]) {
        self.world.clear_trackers();
        for &(child, parent) in moves {
            self.world.entity_mut(child).insert(ChildOf(parent));
        }
    }

    fn propagate(&mut self) {
        self.branches.update_archetypes(&self.world);
        self.roots.update_archetypes(&self.world);
        let world = self.world.as_unsafe_world_cell();
        // SAFETY: the world is borrowed mutably, and one query needs what the other excludes.
        let (roots, branches) =
            unsafe { (self.roots.query_unchecked(world), self.branches.query_unchecked(world)) };
        roots.into_iter().for_each(|(mut placed, position, children)| {
            let placed = placed.bypass_change_detection();
            drift(placed, position);
            for &child in children.into_iter().flatten() {
                descend(&branches, child, placed);
            }
        });
    }

    fn visit(&mut self, mut visit: impl FnMut(Node, Option<Position>)) {
        let mut nodes = self.world.query::<(&Position, &Placed, Option<&ChildOf>)>();
        for (&position, &placed, child_of) in nodes.iter(&self.world) {
            visit((position, placed), child_of.map(|parent| *self.world.get(parent.0).unwrap()));
        }
    }
}
