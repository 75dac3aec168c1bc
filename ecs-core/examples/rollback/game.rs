//! A duel with no picture: two ships shoot along a line, and each hit makes later shots faster.
//!
//! All of its state is in the world, and `advance` depends on nothing but that and the inputs.

use ecs_core::prelude::*;
use serde::{Deserialize, Serialize};

const ARENA: i32 = 400;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Input {
    pub steer: i8,
    pub fire: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Position(i32);

#[derive(Clone, Serialize, Deserialize)]
pub struct Speed(pub i32);

#[derive(Clone, Serialize, Deserialize)]
pub struct Ship {
    player: usize,
}

/// A handle in a component is rolled back with the entity that it names.
#[derive(Clone, Serialize, Deserialize)]
pub struct FiredBy(Entity);

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Hits(pub [u32; 2]);

define_world! {
    #[derive(Clone, Serialize, Deserialize)]
    pub struct World {
        components {
            position: Position,
            #[requires(position)]
            speed: Speed,
            ship: Ship,
            fired_by: FiredBy,
        }
        resources { hits: Hits }
        archetypes {
            Shot { position, speed: Speed(3), fired_by: FiredBy(Entity::DANGLING) }
        }
    }
}

pub fn start() -> World {
    let mut world = World::new();
    world.spawn((Position(-ARENA / 4), Ship { player: 0 }));
    world.spawn((Position(ARENA / 4), Ship { player: 1 }));
    world
}

pub fn advance(world: &mut World, inputs: [Input; 2]) {
    world.run(|ships: Query<(Entity, &Ship, &mut Position)>, commands: Commands<World>| {
        control(ships, commands, inputs);
    });
    world.query_mut::<(&mut Position, &Speed)>().for_each(|(at, speed)| at.0 += speed.0);
    world.run(strike);
}

fn control(
    ships: Query<(Entity, &Ship, &mut Position)>,
    mut commands: Commands<World>,
    inputs: [Input; 2],
) {
    for (entity, ship, at) in ships {
        let Input { steer, fire } = inputs[ship.player];
        at.0 = (at.0 + i32::from(steer)).clamp(-ARENA, ARENA);
        if fire {
            let (from, direction) = (at.clone(), [1, -1][ship.player]);
            commands.stamp_with::<Shot>(move |shot| {
                (shot.position, shot.fired_by) = (from, FiredBy(entity));
                shot.speed.0 *= direction;
            });
        }
    }
}

fn strike(
    shots: Query<(Entity, &Position, &FiredBy)>,
    ships: Query<(Entity, &Position, &Ship)>,
    mut hits: ResMut<Hits>,
    mut template: ResMut<Template<Shot>>,
    mut commands: Commands<World>,
) {
    for (shot, at, fired_by) in &shots {
        let struck =
            ships.iter().find(|(ship, place, _)| *ship != fired_by.0 && (place.0 - at.0).abs() < 4);
        if let Some((_, _, ship)) = struck {
            hits.0[ship.player] += 1;
            template.speed.0 = (template.speed.0 + 1).min(40);
        }
        if struck.is_some() || at.0.abs() > ARENA {
            commands.despawn(shot);
        }
    }
}

/// What a restless player presses on a frame.
pub fn bot(player: usize, frame: i32) -> Input {
    let mut rng = fastrand::Rng::with_seed((frame as u64 / 3) << 1 | player as u64);
    Input { steer: rng.i8(-2..=2), fire: rng.bool() }
}
