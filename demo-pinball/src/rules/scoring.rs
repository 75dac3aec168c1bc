//! Points, awards and messages.

use ecs_core::prelude::*;

use crate::World;
use crate::components::{Announce, Award, Popup, Score, Transform};
use crate::events::Fired;
use crate::resources::{Banner, Game, Phase, Tick};

/// How long scored points stay on the table.
pub(crate) const POPUP_SECONDS: f32 = 0.9;
/// Points from one entity that come faster than this, as a spinner's do, show as a running total.
const TALLY_SECONDS: f32 = 0.3;

pub(super) fn score(
    fired: Events<Fired>,
    scores: Query<(&Score, &Transform)>,
    mut popups: Query<&mut Popup>,
    now: Res<Tick>,
    mut game: ResMut<Game>,
    mut commands: Commands<World>,
) {
    for event in fired.this_tick() {
        let Some((score, at)) = scores.get(event.entity) else { continue };
        let points = u64::from(score.points) * u64::from(game.multiplier);
        game.score = game.score.saturating_add(points);
        game.bonus = game.bonus.saturating_add(score.bonus.into());
        if game.phase == Phase::Ready {
            game.phase = Phase::Playing;
        }
        let running =
            |it: &&mut Popup| it.source == event.entity && now.since(it.since) < TALLY_SECONDS;
        if let Some(popup) = popups.iter_mut().find(running) {
            *popup = Popup { points: popup.points.saturating_add(points), since: *now, ..*popup };
        } else if points > 0 {
            let place = event.hit.map_or(at.position, |hit| hit.point);
            commands
                .spawn((Transform::at(place), Popup { source: event.entity, points, since: *now }));
        }
    }
}

pub(super) fn award(fired: Events<Fired>, awards: Query<&Award>, mut game: ResMut<Game>) {
    for award in fired.this_tick().iter().filter_map(|event| awards.get(event.entity)) {
        game.multiplier =
            game.multiplier.saturating_add(award.multiplier).min(Game::MAX_MULTIPLIER);
        game.extra_balls = game.extra_balls.saturating_add(award.extra_balls);
        // A signal may arrive just after the last ball has drained.
        if game.in_play > 0 {
            let added = award.multiball.min(Game::MAX_IN_PLAY.saturating_sub(game.in_play));
            game.in_play += added;
            game.to_serve += added;
            game.saver = game.saver.max(award.saver_seconds);
        }
    }
}

pub(super) fn announce(
    fired: Events<Fired>,
    messages: Query<&Announce>,
    now: Res<Tick>,
    mut banner: ResMut<Banner>,
) {
    for message in fired.this_tick().iter().filter_map(|event| messages.get(event.entity)) {
        banner.show(&message.text, *now);
    }
}

pub(super) fn expire_popups(
    popups: Query<(Entity, &Popup)>,
    now: Res<Tick>,
    mut commands: Commands<World>,
) {
    for (entity, popup) in &popups {
        if now.since(popup.since) >= POPUP_SECONDS {
            commands.despawn(entity);
        }
    }
}
