//! A duel with no picture: ships shoot along a line, and each hit makes later shots faster.
//!
//! All of its state is in the world, and `advance` depends on nothing but that and the inputs.

use ecs_core::prelude::*;
use ecs_net::rollback::MAX_PLAYERS;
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
pub struct Hits(pub [u32; MAX_PLAYERS]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Sound {
    Fired { player: usize },
    Hit { player: usize },
}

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
        events { sound: Sound }
        archetypes {
            Shot { position, speed: Speed(3), fired_by: FiredBy(Entity::DANGLING) }
        }
    }
}

pub fn advance(world: &mut World, inputs: &[Option<Input>]) {
    seat_players(world, inputs);
    world.run(|ships: Ships, sounds: EventsMut<Sound>, commands: Commands<World>| {
        control(ships, sounds, commands, inputs);
    });
    world.query_mut::<(&mut Position, &Speed)>().for_each(|(at, speed)| at.0 += speed.0);
    world.run(strike);
    world.end_tick();
}

/// Joining late or coming back needs no more than this: a player who has an input gets a ship. The
/// ship of a player who has left waits.
fn seat_players(world: &mut World, inputs: &[Option<Input>]) {
    for player in (0..inputs.len()).filter(|&player| inputs[player].is_some()) {
        if world.query::<&Ship>().all(|ship| ship.player != player) {
            world.spawn((Position(player as i32 * 60 - 30), Ship { player }));
        }
    }
}

type Ships<'w> = Query<'w, (Entity, &'static Ship, &'static mut Position)>;

fn control(
    ships: Ships,
    mut sounds: EventsMut<Sound>,
    mut commands: Commands<World>,
    inputs: &[Option<Input>],
) {
    for (entity, &Ship { player }, at) in ships {
        let Some(&Some(Input { steer, fire })) = inputs.get(player) else { continue };
        at.0 = (at.0 + i32::from(steer)).clamp(-ARENA, ARENA);
        if fire {
            sounds.send(Sound::Fired { player });
            let (from, direction) = (at.clone(), [1, -1][player % 2]);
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
    mut sounds: EventsMut<Sound>,
    mut template: ResMut<Template<Shot>>,
    mut commands: Commands<World>,
) {
    for (shot, at, fired_by) in &shots {
        let struck =
            ships.iter().find(|(ship, place, _)| *ship != fired_by.0 && (place.0 - at.0).abs() < 4);
        if let Some((_, _, ship)) = struck {
            hits.0[ship.player] += 1;
            sounds.send(Sound::Hit { player: ship.player });
            template.speed.0 = (template.speed.0 + 1).min(40);
        }
        if struck.is_some() || at.0.abs() > ARENA {
            commands.despawn(shot);
        }
    }
}

/// What a restless player presses on a frame.
pub fn bot(player: usize, frame: u32) -> Input {
    let mut rng = fastrand::Rng::with_seed(u64::from(frame / 3) << 4 | player as u64);
    Input { steer: rng.i8(-2..=2), fire: rng.bool() }
}
