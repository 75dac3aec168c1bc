//! A grid in a resource finds what is near a blast, and `for_each_in` visits only those.

use ecs_core::prelude::*;
use std::collections::BTreeMap;

/// Also the reach of a blast, so that the nine cells around one cover it.
const CELL: i32 = 10;

#[derive(Clone, Copy)]
struct Position(i32, i32);
struct Health(u32);

impl Position {
    fn cell(self) -> (i32, i32) {
        (self.0.div_euclid(CELL), self.1.div_euclid(CELL))
    }

    fn reaches(self, other: Self) -> bool {
        (self.0 - other.0).pow(2) + (self.1 - other.1).pow(2) <= CELL * CELL
    }
}

#[derive(Default)]
struct Grid(BTreeMap<(i32, i32), Vec<Entity>>);

impl Grid {
    fn near(&self, position: Position) -> impl Iterator<Item = Entity> {
        let (x, y) = position.cell();
        let cells = (x - 1..=x + 1).flat_map(move |x| (y - 1..=y + 1).map(move |y| (x, y)));
        cells.filter_map(|cell| self.0.get(&cell)).flatten().copied()
    }
}

define_world! {
    struct World {
        components {
            position: Position,
            health: Health,
        }
        resources {
            grid: Grid,
        }
    }
}

fn fill_grid(mut grid: ResMut<Grid>, placed: Query<(Entity, &Position)>) {
    grid.0.values_mut().for_each(Vec::clear);
    for (entity, position) in &placed {
        grid.0.entry(position.cell()).or_default().push(entity);
    }
}

fn main() {
    let mut world = World::new();
    world.spawn_batch((0..10_000).map(|i| (Position(i % 100 * 3, i / 100 * 3), Health(100))));
    world.run(fill_grid);

    let blast = Position(150, 150);
    let mut visited = 0;
    world.run(|grid: Res<Grid>, mut targets: Query<(&Position, &mut Health)>| {
        // Entities that have died since the grid was filled, or that lack `Health`, are skipped.
        targets.for_each_in(grid.near(blast), |(&position, health)| {
            visited += 1;
            if blast.reaches(position) {
                health.0 -= 40;
            }
        });
    });

    let hurt = world.query::<&Health>().filter(|health| health.0 < 100).count();
    println!("the blast hurt {hurt} of {} entities, and looked at {visited}", world.len());
    assert_eq!(hurt, world.query::<&Position>().filter(|&&at| blast.reaches(at)).count());
}
