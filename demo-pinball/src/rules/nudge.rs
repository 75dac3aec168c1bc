//! Shoving the cabinet, and being caught at it.

use ecs_core::prelude::*;

use crate::components::RigidBody;
use crate::physics::Rolling;
use crate::resources::{Banner, Controls, Game, Phase, Tick, Tilt};

/// The speed that a shove gives each ball.
const NUDGE_SPEED: f32 = 120.0;
/// What a shove adds to the pendulum's swing. Two in a row are safe, and a third tilts.
const SWING_PER_NUDGE: f32 = 0.42;
/// What the swing loses in a second.
const SWING_DECAY: f32 = 0.17;
/// Above this swing, another shove would tilt the table.
pub(crate) const WARNING_SWING: f32 = 1.0 - SWING_PER_NUDGE;

pub(super) fn nudge(
    mut bodies: Query<&mut RigidBody, Rolling>,
    controls: Res<Controls>,
    now: Res<Tick>,
    mut tilt: ResMut<Tilt>,
    mut game: ResMut<Game>,
    mut banner: ResMut<Banner>,
) {
    tilt.swing = (tilt.swing - SWING_DECAY * Tick::SECONDS).max(0.0);
    let Some(nudge) = controls.now.nudge else { return };
    let live = matches!(game.phase, Phase::Ready | Phase::Playing) && !tilt.tilted;
    if controls.before.nudge == Some(nudge) || !live {
        return;
    }
    bodies.for_each(|body| body.velocity += nudge.direction() * NUDGE_SPEED);
    tilt.last_nudge = Some((nudge, *now));
    tilt.swing += SWING_PER_NUDGE;
    if tilt.swing >= 1.0 {
        tilt.tilted = true;
        game.phase = Phase::Playing;
        game.bonus = 0;
        game.saver = 0.0;
        banner.show("TILT", *now);
    } else if tilt.swing > WARNING_SWING {
        banner.show("DANGER", *now);
    }
}
