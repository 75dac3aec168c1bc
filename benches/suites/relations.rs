//! Trees of entities, against bevy_ecs and flecs: the relations section.

use anyhow::Result;
use bench_peers::components::{Placed, Position};
use bench_peers::trees::{self, Node, TreeWorkload, Trees, drift, follow, node};
use bench_peers::{Idiom, Operation};
use benches::{COMPACTABLE, OURS, Options, Report, Row, Section, measure};
use ecs_core::Tree;
use ecs_core::prelude::*;

const TARGET: f64 = 0.5;

#[rustfmt::skip]
const ROWS: [(TreeWorkload, &str, &str); 4] = [
    (TreeWorkload::Propagate { tree: 10 }, "propagate-small", "Propagate over 100,000, in trees of 10"),
    (TreeWorkload::Propagate { tree: 1_000 }, "propagate-large", "The same in trees of 1,000"),
    (TreeWorkload::Respawn, "respawn-trees", "Spawn, then despawn, 1,000 trees of 10"),
    (TreeWorkload::Reparent, "reparent", "Reparent 10,000 of 100,000"),
];

#[derive(Clone)]
struct ChildOf(Entity);

macro_rules! contender {
    ($module:ident, $name:expr, $($attribute:tt)*) => {
        mod $module {
            use super::*;

            define_world! {
                $($attribute)*
                struct World {
                    components {
                        position: Position,
                        placed: Placed,
                        #[relation(cascade)]
                        child_of: ChildOf,
                    }
                    archetypes {
                        #[children(child_of: N1, N2, N3)]
                        N0 { position: node(0).0, placed: node(0).1 }
                        #[children(child_of: N4, N5, N6)]
                        N1 { position: node(1).0, placed: node(1).1 }
                        #[children(child_of: N7, N8, N9)]
                        N2 { position: node(2).0, placed: node(2).1 }
                        N3 { position: node(3).0, placed: node(3).1 }
                        N4 { position: node(4).0, placed: node(4).1 }
                        N5 { position: node(5).0, placed: node(5).1 }
                        N6 { position: node(6).0, placed: node(6).1 }
                        N7 { position: node(7).0, placed: node(7).1 }
                        N8 { position: node(8).0, placed: node(8).1 }
                        N9 { position: node(9).0, placed: node(9).1 }
                    }
                }
            }

            pub struct Ours(World);

            impl Trees for Ours {
                const NAME: &'static str = $name;
                type Handle = Entity;

                fn idioms(operation: Operation) -> &'static [Idiom] {
                    match operation {
                        Operation::Spawn => &[Idiom::OneByOne, Idiom::Template],
                        _ => &[Idiom::Usual],
                    }
                }

                fn new(_: Idiom) -> Self {
                    Self(World::new())
                }

                fn spawn(&mut self, (position, placed): Node, parent: Option<Entity>) -> Entity {
                    match parent {
                        Some(parent) => self.0.spawn((position, placed, ChildOf(parent))),
                        None => self.0.spawn((position, placed)),
                    }
                }

                fn stamp_small_tree(&mut self) -> Entity {
                    self.0.stamp::<N0>()
                }

                fn despawn(&mut self, roots: &[Entity]) {
                    roots.iter().for_each(|&root| self.0.despawn(root).unwrap());
                }

                fn reparent(&mut self, moves: &[(Entity, Entity)]) {
                    for &(child, parent) in moves {
                        self.0.insert(child, ChildOf(parent)).unwrap();
                    }
                }

                fn propagate(&mut self) {
                    let roots = self.0.query_filtered_mut::<(&mut Placed, &Position), Without<ChildOf>>();
                    roots.for_each(|(placed, position)| drift(placed, position));
                    self.0.run(|tree: Tree<ChildOf>, mut nodes: Query<(&mut Placed, &Position)>| {
                        tree.propagate(&mut nodes, |(parent, _), (placed, position)| {
                            follow(parent, placed, position);
                        });
                    });
                }

                fn visit(&mut self, mut visit: impl FnMut(Node, Option<Position>)) {
                    let nodes = self.0.query::<(&Position, &Placed, Option<&ChildOf>)>();
                    for (&position, &placed, parent) in nodes {
                        visit((position, placed), parent.map(|it| *self.0.get(it.0).unwrap()));
                    }
                }
            }
        }
    };
}

contender!(plain, OURS,);
contender!(compactable, COMPACTABLE, #[compactable]);

fn main() -> Result<()> {
    let options = Options::from_args();
    let mut report = Report::new(Section::Relations, &options)?;
    let rows = ROWS.map(|(workload, id, title)| {
        let mut entries = workload.entries::<plain::Ours>();
        entries.extend(workload.entries::<compactable::Ours>());
        entries.extend(trees::peers(workload));
        Row::new(id, title, entries).target(TARGET)
    });
    report.add_ratios(&measure(&options, rows.into())?);
    report.add_versions(&["bevy_ecs", "flecs_ecs"])?;
    report.finish()
}
