//! A world with one of everything that the panel must cope with. It does not derive `Debug`.

use ecs_core::Schedule;
use ecs_core::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

macro_rules! data {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        $item
    )*};
}

data! {
    pub struct Name(pub String);
    pub struct Position { pub x: f32, pub y: f32 }
    pub struct Velocity { pub dx: f32, pub dy: f32 }
    pub struct Health(pub u8);
    pub struct Angle(pub f32);
    pub struct Ids { pub unsigned: u64, pub signed: i64, pub huge: u128, pub fine: f64 }
    pub enum Mood { #[default] Calm, Angry { rage: u8 }, Hunting(Entity) }
    pub struct Rgba { pub r: u8, pub g: u8, pub b: u8, pub a: u8 }
    pub struct Bag {
        pub items: Vec<u16>,
        pub key: Option<u16>,
        pub open: bool,
        pub prices: BTreeMap<u8, i32>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub note: Option<String>,
    }
    pub struct Cache { pub size: u32, #[serde(skip)] pub hits: u32 }
    pub struct Pooled;
    pub struct Said(pub String);
    pub struct Score(pub u32);
    pub struct Grid(pub Vec<u32>);
    pub enum Secret { #[default] Told, #[serde(skip)] Kept }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ChildOf(pub Entity);
#[derive(Clone, Serialize, Deserialize)]
pub struct Target(pub Entity);
#[derive(Clone, Serialize, Deserialize)]
pub struct Hit {
    pub victim: Entity,
    pub damage: u8,
}
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Seat(pub u8);
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Team(pub u8);
#[derive(Clone, Debug)]
pub struct Glow(pub u8);
#[derive(Clone)]
pub struct Opaque;
pub struct Body(pub u32);

define_world! {
    #[compactable]
    #[derive(Clone, Serialize, Deserialize)]
    pub struct World {
        components {
            name: Name,
            #[track] position: Position,
            #[requires(position)] velocity: Velocity,
            health: Health,
            angle: Angle,
            ids: Ids,
            mood: Mood,
            tint: Rgba,
            bag: Bag,
            #[track] cache: Cache,
            secret: Secret,
            #[index(unique)] seat: Seat,
            #[index] team: Team,
            #[relation(cascade)] child_of: ChildOf,
            #[relation] target: Target,
            #[disables] pooled: Pooled,
            #[transient] glow: Glow,
            #[transient] opaque: Opaque,
            #[local(reclaim)] body: Body,
        }
        resources { score: Score, grid: Grid }
        events { hit: Hit, said: Said }
        archetypes {
            Imp { position: Position { x: 1.0, y: 2.0 }, health: Health(5) }
            Boss: Imp { angle }
        }
    }
}

pub fn named(name: &str) -> Name {
    Name(name.into())
}

fn fall(mut movers: Query<(&mut Position, &Velocity)>) {
    movers.for_each(|(position, velocity)| position.x += velocity.dx);
}

fn reward(mut score: ResMut<Score>) {
    score.0 += 1;
}

pub fn schedule() -> Schedule<World> {
    Schedule::new().system(fall).system(reward).call(World::end_tick)
}
