//! flecs_ecs with `ChildOf`, which gives each parent's children a table, or with a relation that is
//! kept outside the tables. A query cannot traverse the latter, so it sits out propagation.

use super::{FAN_OUT, Node, SMALL_TREE, Trees, drift, follow, node};
use crate::components::{Placed, Position};
use crate::libraries::flecs::Table;
use crate::{Idiom, Operation};
use flecs_ecs::prelude::*;

pub struct Flecs {
    // Declared before the world, because they must be dropped first.
    roots: Query<(&'static mut Placed, &'static Position)>,
    branches: Query<(&'static Placed, &'static mut Placed, &'static Position)>,
    world: World,
    idiom: Idiom,
    relation: Entity,
    nodes: Table,
    prefab: Entity,
}

impl Flecs {
    fn view(&self, entity: Entity) -> EntityView<'_> {
        EntityView::new_from(&self.world, entity)
    }
}

fn small_prefab(world: &World) -> Entity {
    let mut prefabs: Vec<EntityView> = Vec::new();
    for n in 0..SMALL_TREE {
        let (position, placed) = node(n);
        prefabs.push(world.prefab().set(position).set(placed));
        if n > 0 {
            prefabs[n].child_of(prefabs[(n - 1) / FAN_OUT]);
        }
    }
    prefabs[0].id()
}

impl Trees for Flecs {
    const NAME: &'static str = "flecs_ecs";
    type Handle = Entity;

    fn idioms(operation: Operation) -> &'static [Idiom] {
        match operation {
            Operation::Iterate => &[Idiom::ForEach, Idiom::Columns],
            Operation::Spawn => &[Idiom::OneByOne, Idiom::Template, Idiom::Sparse],
            _ => &[Idiom::Usual, Idiom::Sparse],
        }
    }

    fn new(idiom: Idiom) -> Self {
        let world = World::new();
        let relation = if idiom == Idiom::Sparse {
            let relation = world.entity().add(flecs::DontFragment).add(flecs::Exclusive);
            relation.add((flecs::OnDeleteTarget, flecs::Delete)).id()
        } else {
            Entity::from(flecs::ChildOf::ID)
        };
        let (mut roots, mut branches) = (world.query(), world.query());
        roots.without((flecs::ChildOf, flecs::Wildcard));
        branches.term_at(0).parent();
        // A cache is kept up at every new table, which only propagation should pay for.
        if Self::idioms(Operation::Iterate).contains(&idiom) {
            roots.set_cached();
            branches.cascade().set_cached();
        }
        let (roots, branches) = (roots.build(), branches.build());
        let nodes = Table::NONE.with(&world, *world.component_id::<Position>());
        let nodes = nodes.with(&world, *world.component_id::<Placed>());
        Self { roots, branches, prefab: small_prefab(&world), world, idiom, relation, nodes }
    }

    fn spawn(&mut self, (position, placed): Node, parent: Option<Entity>) -> Entity {
        let entity = match parent {
            None => self.nodes.spawn(&self.world),
            Some(parent) if self.idiom == Idiom::Sparse => {
                self.nodes.spawn(&self.world).add((self.relation, parent))
            }
            Some(parent) => {
                self.nodes.with(&self.world, ecs_pair(*self.relation, *parent)).spawn(&self.world)
            }
        };
        entity.set(position).set(placed).id()
    }

    fn stamp_small_tree(&mut self) -> Entity {
        self.world.entity().is_a(self.prefab).id()
    }

    fn despawn(&mut self, roots: &[Entity]) {
        roots.iter().for_each(|&root| self.view(root).destruct());
    }

    fn reparent(&mut self, moves: &[(Entity, Entity)]) {
        for &(child, parent) in moves {
            self.view(child).add((self.relation, parent));
        }
    }

    fn propagate(&mut self) {
        self.roots.each(|(placed, position)| drift(placed, position));
        if self.idiom == Idiom::ForEach {
            return self
                .branches
                .each(|(parent, placed, position)| follow(parent, placed, position));
        }
        self.branches.run(|mut table| {
            while table.next() {
                let (parent, positions) = (table.field::<Placed>(0)[0], table.field::<Position>(2));
                let mut places = table.field_mut::<Placed>(1);
                for (placed, position) in places.as_mut_slice().iter_mut().zip(positions.as_slice())
                {
                    follow(&parent, placed, position);
                }
            }
        });
    }

    fn visit(&mut self, mut visit: impl FnMut(Node, Option<Position>)) {
        let mut nodes = Vec::new();
        let query = self.world.new_query::<(&Position, &Placed)>();
        query.each_entity(|entity, (&position, &placed)| {
            nodes.push((entity.id(), (position, placed)))
        });
        let positions: std::collections::HashMap<_, _> =
            nodes.iter().map(|&(entity, (position, _))| (entity, position)).collect();
        for (entity, node) in nodes {
            let parent = self.view(entity).target(self.relation, 0);
            visit(node, parent.map(|parent| positions[&parent.id()]));
        }
    }
}
