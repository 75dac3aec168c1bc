//! Putting a ball somewhere, with a velocity.

use ecs_core::prelude::*;
use glam::Vec2;

use crate::World;
use crate::components::{Ball, Held, Riding, RigidBody, Touches, Transform};
use crate::physics::MAX_SPEED;
use crate::resources::{Game, Phase, Tick};
use crate::world::SteelBall;

/// A shorter drag, in map pixels, is only a click.
const SHORTEST_DRAG: f32 = 6.0;
/// A thrown ball would cover the drag in this time.
const DRAG_SECONDS: f32 = 0.1;

#[derive(Clone, Copy)]
pub(crate) struct Throw {
    pub from: Vec2,
    pub velocity: Vec2,
}

impl Throw {
    pub fn of_drag(from: Vec2, to: Vec2) -> Option<Self> {
        let velocity = ((to - from) / DRAG_SECONDS).clamp_length_max(MAX_SPEED);
        (from.distance(to) >= SHORTEST_DRAG).then_some(Self { from, velocity })
    }

    /// The arrow that stands for it.
    pub fn offset(self) -> Vec2 {
        self.velocity * DRAG_SECONDS
    }

    /// Throws the first ball, or a new one if there is none, and returns it.
    pub fn make(self, world: &mut World) -> Entity {
        let first = world.query_filtered::<Entity, With<Ball>>().next();
        let ball = first.unwrap_or_else(|| world.stamp::<SteelBall>());
        let game = world.resource_mut::<Game>();
        if first.is_none() {
            // It stands in for any that was about to be served.
            game.to_serve = game.to_serve.saturating_sub(1);
        }
        (game.phase, game.in_play) = (Phase::Playing, game.in_play.max(1));

        let fresh = Ball { lingers_at: self.from, lingers_since: *world.resource::<Tick>() };
        let body = RigidBody { velocity: self.velocity };
        let placed = world
            .insert(ball, (Transform::at(self.from), body, Touches::default(), fresh))
            .and_then(|()| world.remove::<Held>(ball).map(drop))
            .and_then(|()| world.remove::<Riding>(ball).map(drop));
        placed.expect("a ball has all that these need, and nothing needs the others");
        ball
    }
}
