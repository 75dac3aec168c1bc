//! What a tick sounds like. It is worked out from the worlds before and after, so the game's
//! systems know nothing of sound, and there is no state to save or rewind.

mod tones;

use demo_shell::{Sounds, Tone, Wave};
use ecs_core::prelude::*;
use glam::Vec2;

use crate::World;
use crate::components::*;
use crate::events::{Fired, Hit};
use crate::physics::{MAX_SPEED, Rolling};
use crate::resources::{Controls, Game, Phase, Tick, Tilt};
use crate::rules::{BONUS_SECONDS, WARNING_SWING};

/// A hit at this speed or more is as loud as any.
const LOUDEST_SPEED: f32 = 1200.0;
/// How far to one side the table's edge sounds. At 1, one ear would hear nothing.
const WIDEST_PAN: f32 = 0.8;
/// A rule that pays this much is a jackpot.
const JACKPOT_POINTS: u32 = 5000;

/// Plays the tick that led from `before` to `world`.
pub(crate) fn play(before: &World, world: &World, sounds: &mut Sounds) {
    let Some(&playfield) = world.query_filtered::<&Bounds, With<Table>>().next() else { return };
    let mut ear = Ear { before, world, playfield, sounds };
    ear.hits();
    ear.signals();
    ear.flippers();
    ear.plungers();
    ear.balls();
    ear.cabinet();
}

/// The sound that a designer chose, or else the one that suits the entity's components.
fn sound_of(world: &World, entity: Entity) -> Sound {
    let award = world.get::<Award>(entity);
    let points = world.get::<Score>(entity).map(|score| score.points);
    let effect = match () {
        () if world.has::<Flipper>(entity) => Effect::Flipper,
        () if world.has::<Plunger>(entity) => Effect::Plunger,
        () if award.is_some_and(|it| it.multiball > 0 || it.extra_balls > 0) => Effect::Fanfare,
        () if world.has::<Drain>(entity) => Effect::Drain,
        () if world.has::<Hole>(entity) => Effect::Hole,
        () if world.has::<Ramp>(entity) => Effect::Ramp,
        () if world.has::<Spinner>(entity) => Effect::Spinner,
        () if world.has::<DropTarget>(entity) => Effect::Drop,
        () if world.get::<Kicker>(entity).is_some_and(|it| it.threshold > 0.0) => Effect::Slingshot,
        () if world.has::<Kicker>(entity) => Effect::Bumper,
        () if world.has::<Collider>(entity) && points.is_some() => Effect::Target,
        () if world.has::<Collider>(entity) || world.has::<RigidBody>(entity) => {
            material(world, entity)
        }
        () if world.has::<Sensor>(entity) && points.is_some() => Effect::Rollover,
        () if points >= Some(JACKPOT_POINTS) => Effect::Jackpot,
        () if world.has::<Bank>(entity) || award.is_some() => Effect::Chime,
        () if points.is_some() => Effect::Rollover,
        () => Effect::Silent,
    };
    world.get(entity).copied().unwrap_or(effect.into())
}

/// How a thing sounds when a ball strikes it and nothing else happens.
fn material(world: &World, entity: Entity) -> Effect {
    match world.get::<Collider>(entity) {
        Some(collider) if collider.friction > 0.05 => Effect::Rubber,
        Some(_) => Effect::Steel,
        None => Effect::Clack,
    }
}

struct Ear<'a> {
    before: &'a World,
    world: &'a World,
    playfield: Bounds,
    sounds: &'a mut Sounds,
}

impl Ear<'_> {
    fn hits(&mut self) {
        let world = self.world;
        let fired = world.events::<Fired>().last_tick();
        for hit in world.events::<Hit>().last_tick() {
            let Hit { ball, target, point, velocity } = *hit;
            let driven = world.has::<Flipper>(target) || world.has::<Plunger>(target);
            // An unlit or tilted device does nothing, but a drain always takes the ball.
            let acts = world.has::<Drain>(target) || fired.iter().any(|it| it.hit == Some(*hit));
            let mut touches = world.get::<Touches>(ball).into_iter().flat_map(|it| &it.0);
            let normal = touches.find(|it| it.entity == target).map_or(Vec2::ZERO, |it| it.normal);
            let speed = if normal == Vec2::ZERO { velocity.length() } else { velocity.dot(normal) };
            let force = (speed.abs() / LOUDEST_SPEED).min(1.0);

            let sound = match () {
                () if acts && !driven => sound_of(world, target),
                () if normal != Vec2::ZERO => material(world, target).into(),
                () => continue,
            };
            // A mechanism makes some noise of its own, however gently it is set off.
            let inert = matches!(sound.effect, Effect::Steel | Effect::Rubber | Effect::Clack);
            self.effect(sound, if inert { force } else { 0.5 + 0.5 * force }, point);
        }
    }

    fn signals(&mut self) {
        let world = self.world;
        for event in world.events::<Fired>().last_tick().iter().filter(|it| it.hit.is_none()) {
            let at = world.get::<Transform>(event.entity);
            let place = at.map_or(self.playfield.center(), |at| at.position);
            self.effect(sound_of(world, event.entity), 0.8, place);
        }
    }

    fn flippers(&mut self) {
        let world = self.world;
        let raised = |world: &World, button| {
            world.resource::<Controls>().now.holds(button) && !world.resource::<Tilt>().tilted
        };
        for (entity, flipper, at) in world.query::<(Entity, &Flipper, &Transform)>() {
            let sound = sound_of(world, entity);
            match (raised(self.before, flipper.button), raised(world, flipper.button)) {
                (false, true) => self.effect(sound, 0.8, at.position),
                (true, false) if sound.effect != Effect::Silent => {
                    self.tones(tones::FLIPPER_FALLS, sound.volume, at.position);
                }
                _ => {}
            }
        }
    }

    fn plungers(&mut self) {
        const NOTCHES: f32 = 6.0;
        let world = self.world;
        for (entity, plunger, motion) in world.query::<(Entity, &Plunger, &Motion)>() {
            let Some(earlier) = self.before.get::<Motion>(entity) else { continue };
            let back = motion.home.rotation.rotate(Vec2::Y);
            let [was, is] = [earlier, motion].map(|it| it.shift.dot(back) / plunger.travel);
            let (sound, place) = (sound_of(world, entity), motion.home.position);
            if was > 0.001 && is < was && earlier.velocity.dot(back) >= 0.0 {
                self.effect(sound, 0.4 + 0.6 * was, place);
            } else if was > 0.0 && (is * NOTCHES).floor() > (was * NOTCHES).floor() {
                let heard = sound.effect != Effect::Silent;
                self.tones(tones::RATCHET, if heard { sound.volume } else { 0.0 }, place);
            }
        }
    }

    fn balls(&mut self) {
        let world = self.world;
        let rolling = world.query_filtered::<(Entity, &Transform), Rolling>();
        for (_, at) in rolling.filter(|&(ball, _)| self.before.has::<Held>(ball)) {
            self.tones(tones::KICK_OUT, 0.8, at.position);
        }
        let moving = world.query_filtered::<(Entity, &Transform, &RigidBody), Without<Held>>();
        for (ball, at, body) in moving.filter(|(.., body)| body.velocity.length() > 30.0) {
            let pace = (body.velocity.length() / MAX_SPEED).sqrt();
            // Wire rails ring, where the playfield rumbles.
            let hertz = if world.has::<Riding>(ball) { 2500.0 } else { 120.0 + 700.0 * pace };
            let pan = self.pan(at.position);
            self.sounds.hum(ball.slot() as u32, Wave::Noise, hertz, 0.16 * pace, pan);
        }
    }

    /// Shoves, and the turns of a game.
    fn cabinet(&mut self) {
        let worlds = [self.before, self.world];
        let [was, game] = worlds.map(|it| *it.resource::<Game>());
        let [was_tilt, tilt] = worlds.map(|it| *it.resource::<Tilt>());
        let now = *self.before.resource::<Tick>();
        let shoved = tilt.last_nudge.is_some_and(|(_, when)| when == now);
        let drained = |hit: &Hit| self.world.has::<Drain>(hit.target);
        let saved = self.world.events::<Hit>().last_tick().iter().any(drained)
            && game.in_play >= was.in_play;
        let counting = matches!(game.phase, Phase::Bonus { since }
            if (0.5..BONUS_SECONDS / 1.6).contains(&now.since(since)));
        let heard = [
            (tones::NUDGE, shoved),
            (tones::DANGER, shoved && tilt.swing > WARNING_SWING && !tilt.tilted),
            (tones::TILT, tilt.tilted && !was_tilt.tilted),
            (tones::START, now == Tick(0)),
            (tones::SAVED, saved),
            (tones::COUNT, counting && game.bonus > 0 && now.0 % 5 == 0),
            (tones::GAME_OVER, game.phase == Phase::Over && was.phase != Phase::Over),
        ];
        for (tones, _) in heard.into_iter().filter(|&(_, happened)| happened) {
            self.sounds.play(tones, 0.8, 0.0);
        }
    }

    fn effect(&mut self, sound: Sound, volume: f32, place: Vec2) {
        let ratio = (sound.pitch / 12.0).exp2();
        for tone in tones::of(sound.effect) {
            self.tones(&[tone.transpose(ratio)], volume * sound.volume, place);
        }
    }

    fn tones(&mut self, tones: &[Tone], volume: f32, place: Vec2) {
        let pan = self.pan(place);
        self.sounds.play(tones, volume, pan);
    }

    fn pan(&self, place: Vec2) -> f32 {
        WIDEST_PAN * (place.x - self.playfield.center().x) / (self.playfield.size().x / 2.0)
    }
}
