//! A world with one of every sort of type that a level can hold.

use ecs_core::prelude::*;
use ecs_tiled::Color;
use glam::{IVec3, Vec2};
use std::path::PathBuf;

macro_rules! data {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        $item
    )*};
}
pub(crate) use data;

data! {
    #[derive(Default)]
    pub struct Position(pub Vec2);

    #[derive(Default)]
    pub struct Solid;

    #[derive(Default)]
    pub struct Score(pub u8);

    #[derive(Default)]
    pub enum Side { Left, #[default] Right }

    pub struct Body { pub mass: f32, pub bounce: f64, pub velocity: Vec2, pub awake: bool, pub layers: u32 }

    pub struct Look {
        pub label: String,
        pub initial: char,
        pub tint: Color,
        pub glow: Option<Color>,
        pub sound: PathBuf,
        pub cell: IVec3,
        pub side: Side,
        pub blink: Option<f32>,
        pub frames: Vec<u16>,
        pub range: (i8, f32),
    }

    #[derive(Default)]
    pub enum Action {
        #[default]
        Nothing,
        Award(u32),
        Move(f32, f32),
        Teleport { to: Entity, delay: Option<Vec2> },
    }

    pub struct Switch { pub targets: Vec<Entity>, pub next: Option<Entity>, pub actions: Vec<Action> }

    /// Has no `Default`.
    pub struct Follow { pub leader: Entity, pub distance: f32 }
}

impl Default for Body {
    fn default() -> Self {
        Self {
            mass: 1.0,
            bounce: 0.1,
            velocity: Vec2::new(2.0, 7.5),
            awake: true,
            layers: u32::MAX,
        }
    }
}

impl Default for Look {
    fn default() -> Self {
        Self {
            label: "two\nlines".into(),
            initial: 'é',
            tint: Color::rgb(255, 136, 0),
            glow: None,
            sound: "sounds/ding.wav".into(),
            cell: IVec3::new(-1, 0, 1),
            side: Side::Right,
            blink: Some(0.1),
            frames: vec![3, 4],
            range: (-2, 0.3),
        }
    }
}

impl Default for Switch {
    fn default() -> Self {
        Self { targets: Vec::new(), next: None, actions: vec![Action::Award(5), Action::Nothing] }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Cache;

define_world! {
    #[derive(Clone, Debug, Serialize, Deserialize)]
    pub struct World {
        components {
            position: Position,
            #[requires(position)]
            body: Body,
            solid: Solid,
            score: Score,
            side: Side,
            look: Look,
            action: Action,
            switch: Switch,
            follow: Follow,
            #[transient]
            cache: Cache,
        }
        resources {
            level: ecs_tiled::Level,
        }
        archetypes {
            Post { position, solid, cache }
            Bumper: Post {
                body: Body { bounce: 0.9, velocity: Vec2::new(0.0, 1.0), layers: 3, ..Default::default() },
                score: Score(10),
                side: Side::Left,
                action: Action::Move(1.0, 0.0),
                look: Look { blink: None, glow: Some(Color::rgba(1, 2, 3, 4)), frames: vec![], ..Default::default() },
                switch: Switch { actions: vec![Action::Move(0.5, 2.0)], ..Default::default() },
            }
        }
    }
}
