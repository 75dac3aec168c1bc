//! From one ball to the next: the drain, the ball saver, the bonus and the end of the game.

use ecs_core::prelude::*;

use crate::World;
use crate::components::{Drain, Light, Lit, Table};
use crate::events::Hit;
use crate::resources::{Banner, Game, Phase, Tick, Tilt};

/// How long the bonus is on show before it is paid.
pub(crate) const BONUS_SECONDS: f32 = 2.5;

pub(super) fn next_ball(
    tables: Query<&Table>,
    lamps: Query<(Entity, &Light)>,
    now: Res<Tick>,
    mut game: ResMut<Game>,
    mut tilt: ResMut<Tilt>,
    mut banner: ResMut<Banner>,
    mut commands: Commands<World>,
) {
    let (Phase::NextBall, Ok(table)) = (game.phase, tables.single()) else { return };
    if game.extra_balls > 0 {
        game.extra_balls -= 1;
        banner.show("SHOOT AGAIN", *now);
    } else if game.ball < table.balls {
        game.ball += 1;
        banner.show(&format!("BALL {}", game.ball), *now);
    } else {
        game.phase = Phase::Over;
        return;
    }
    *game = Game {
        phase: Phase::Ready,
        multiplier: 1,
        saver: table.saver_seconds,
        in_play: 1,
        to_serve: 1,
        ..*game
    };
    *tilt = Tilt::default();
    for (lamp, _) in lamps.iter().filter(|(_, light)| light.starts_lit) {
        commands.insert(lamp, Lit { since: *now });
    }
}

/// Reads hits rather than firings, because a tilted table must still drain.
pub(super) fn drain(
    hits: Events<Hit>,
    drains: Query<&Drain>,
    now: Res<Tick>,
    mut game: ResMut<Game>,
    mut banner: ResMut<Banner>,
    mut commands: Commands<World>,
) {
    let drained = || hits.this_tick().iter().filter(|hit| drains.contains(hit.target));
    for (index, hit) in drained().enumerate() {
        // Where two drains meet, one ball can hit both.
        if drained().take(index).any(|earlier| earlier.ball == hit.ball) {
            continue;
        }
        commands.despawn(hit.ball);
        if game.saver > 0.0 || game.phase == Phase::Ready {
            game.to_serve += 1;
            banner.show("BALL SAVED", *now);
        } else {
            game.in_play = game.in_play.saturating_sub(1);
        }
    }
}

pub(super) fn end_ball(now: Res<Tick>, mut game: ResMut<Game>) {
    match game.phase {
        Phase::Playing if game.in_play == 0 => game.phase = Phase::Bonus { since: *now },
        Phase::Playing => game.saver = (game.saver - Tick::SECONDS).max(0.0),
        Phase::Bonus { since } if now.since(since) >= BONUS_SECONDS => {
            game.score = game.score.saturating_add(game.bonus_due());
            game.bonus = 0;
            game.phase = Phase::NextBall;
        }
        _ => {}
    }
}
