//! A few short games by the bot, and what went wrong in them.

use std::collections::BTreeMap;

use ecs_core::prelude::*;
use glam::Vec2;

use super::{name, place};
use crate::components::*;
use crate::events::{Fired, Hit, Signal};
use crate::resources::{Faults, Game, Input, Phase, TICK_RATE, Tick};
use crate::{Bot, World, tick};

const GAMES: u64 = 3;
/// How long the bot flips in each game. Then it lets go, to see whether the ball can be lost.
const PLAY_SECONDS: u32 = 60;
/// How long a ball may last with nobody at the flippers, not counting the ball saver.
const IDLE_SECONDS: u32 = 120;
/// Faults that are closer together than this are reported as one.
const SAME_PLACE: f32 = 80.0;
const MOST_PLACES: usize = 5;

pub(super) fn play(table: &World) -> Vec<String> {
    let mut log = Log::default();
    let outcomes: Vec<_> = (0..GAMES).map(|seed| play_one(table, seed, &mut log)).collect();
    let mut warnings: Vec<_> = log.mishaps.iter().map(|mishap| mishap.describe(table)).collect();
    if outcomes.iter().all(|outcome| matches!(outcome, Outcome::NeverStarted)) {
        warnings.push(format!("a game cannot start, as no launch scores: {}", log.why_not(table)));
    }
    warnings.extend(outcomes.into_iter().find_map(|outcome| match outcome {
        Outcome::Endless(cause) => Some(format!(
            "a game cannot end: with the flippers left alone, one ball lasted over \
             {IDLE_SECONDS} seconds, because {cause}"
        )),
        _ => None,
    }));
    warnings
}

enum Outcome {
    NeverStarted,
    /// A ball would not end, for this reason.
    Endless(String),
    Sound,
}

fn play_one(table: &World, seed: u64, log: &mut Log) -> Outcome {
    let (mut world, mut bot) = (table.clone(), Bot::new(seed));
    let mut started = false;
    for _ in 0..PLAY_SECONDS * TICK_RATE {
        let input = bot.play(&world);
        log.tick(&mut world, input);
        started |= matches!(world.resource::<Game>().phase, Phase::Playing);
        if world.resource::<Game>().phase == Phase::Over {
            return Outcome::Sound;
        }
    }
    if !started {
        return Outcome::NeverStarted;
    }

    let (ball, faults) = (world.resource::<Game>().ball, *world.resource::<Faults>());
    let saver = world.query::<&Table>().next().map_or(0.0, |table| table.saver_seconds);
    let mut fired = BTreeMap::<Entity, u32>::new();
    for _ in 0..(IDLE_SECONDS + saver as u32) * TICK_RATE {
        let input = Input { launch: bot.play(&world).launch, ..Input::default() };
        log.tick(&mut world, input);
        let game = world.resource::<Game>();
        if game.ball > ball || game.phase == Phase::Over {
            return Outcome::Sound;
        }
        for event in world.events::<Fired>().last_tick() {
            *fired.entry(event.entity).or_default() += 1;
        }
    }
    Outcome::Endless(why_endless(&world, faults, &fired))
}

/// Why a ball has not ended, given the `faults` at its start and what has `fired` how often.
fn why_endless(world: &World, faults: Faults, fired: &BTreeMap<Entity, u32>) -> String {
    let busiest = |among: &dyn Fn(Entity) -> bool| {
        let counts = fired.iter().filter(|&(&entity, _)| among(entity));
        counts.max_by_key(|&(_, count)| count).map(|(&entity, _)| name(world, entity))
    };
    let gives_balls = |entity| {
        let award = world.get::<Award>(entity);
        award.is_some_and(|it| it.extra_balls > 0 || it.multiball > 0 || it.saver_seconds > 0.0)
    };
    let ball = world.query_filtered::<&Transform, With<Ball>>().next();
    let near = ball.map_or_else(String::new, |at| format!(", near {}", place(at.position)));
    if *world.resource::<Faults>() != faults {
        "it escapes or sticks before it reaches a drain, and is served again".to_owned()
    } else if let Some(giver) = busiest(&gives_balls) {
        format!("the `award` of {giver} keeps giving it back")
    } else if let Some(keeper) = busiest(&|entity| world.has::<Collider>(entity)) {
        format!("it never reaches a drain, and keeps hitting {keeper}{near}")
    } else {
        format!("it never reaches a drain{near}")
    }
}

/// Finds what goes on firing on a table with no ball, after everything has fired once.
pub(super) fn runaway(table: &World) -> Option<String> {
    let mut world = table.clone();
    world.resource_mut::<Game>().phase = Phase::Over;
    // A captive ball may well rattle for ever.
    for body in table.query_filtered::<Entity, With<RigidBody>>() {
        world.despawn(body).ok()?;
    }
    let switches: Vec<_> = world.query_filtered::<Entity, With<Switch>>().collect();
    for &switch in &switches {
        if world.has::<Light>(switch) {
            world.insert(switch, Lit { since: Tick(0) }).ok()?;
        }
        world.send(Signal(switch));
    }
    // A signal takes a tick to pass a switch, and a light that expires may end a loop.
    let longest_light = world.query::<&Light>().map(|light| light.seconds).fold(0.0, f32::max);
    let settled = (longest_light as usize + 10) * TICK_RATE as usize + switches.len();
    let mut quiet = 0;
    let mut culprit = None;
    for _ in 0..settled {
        tick(&mut world, Input::default());
        let mut firing = world.events::<Fired>().last_tick().iter().map(|event| event.entity);
        quiet = if firing.len() == 0 { quiet + 1 } else { 0 };
        culprit = firing.find(|&it| world.has::<Switch>(it)).or(culprit);
        if quiet > TICK_RATE {
            return None;
        }
    }
    let effect = "it goes on firing with no ball on the table, so any score runs away";
    Some(format!("{}: its `switch` is part of a loop: {effect}", name(table, culprit?)))
}

/// A ball as it was before a tick.
#[derive(Clone, Copy)]
struct Sighting {
    position: Vec2,
    /// The hole or ramp that has it.
    carrier: Option<Entity>,
    /// The collider that it is against.
    against: Option<Entity>,
}

impl Sighting {
    fn all(world: &World) -> Vec<(Entity, Self)> {
        let bodies = world.query::<(Entity, &Transform, &Touches)>();
        let sight = |(body, at, touches): (Entity, &Transform, &Touches)| {
            let hole = world.get::<Held>(body).map(|held| held.by);
            let carrier = hole.or(world.get::<Riding>(body).map(|riding| riding.ramp));
            let solid = touches.0.iter().filter(|touch| touch.normal != Vec2::ZERO);
            let against = solid.min_by_key(|touch| touch.age).map(|touch| touch.entity);
            (body, Self { position: at.position, carrier, against })
        };
        bodies.map(sight).collect()
    }
}

/// Balls that were lost in one way at one place.
struct Mishap {
    escaped: bool,
    first: Sighting,
    count: u32,
}

impl Mishap {
    fn describe(&self, table: &World) -> String {
        let Sighting { position, carrier, against } = self.first;
        let balls = if self.count == 1 { "a ball".into() } else { format!("{} balls", self.count) };
        let spot = place(position);
        match (carrier, against.filter(|&it| table.has::<Name>(it))) {
            _ if self.escaped => {
                format!("{balls} escaped from the playfield near {spot}: close it off with a Wall")
            }
            (Some(carrier), _) => format!(
                "{}: {balls} stuck in it at {spot}, because another ball blocks its exit",
                name(table, carrier)
            ),
            (None, Some(it)) => format!("{balls} stuck at {spot}, against {}", name(table, it)),
            (None, None) => format!("{balls} stuck at {spot}"),
        }
    }
}

#[derive(Default)]
struct Log {
    mishaps: Vec<Mishap>,
    /// The top of the highest flight.
    highest: Option<Sighting>,
    drained: bool,
}

impl Log {
    fn tick(&mut self, world: &mut World, input: Input) {
        let (before, faults) = (Sighting::all(world), *world.resource::<Faults>());
        tick(world, input);
        let hits = world.events::<Hit>().last_tick();
        for (body, seen) in before {
            if world.contains(body) {
                let higher = self.highest.is_none_or(|top| seen.position.y < top.position.y);
                if higher && world.has::<Ball>(body) {
                    // What stops a ball is touched on the tick of its highest point, or the next.
                    let overhead = hits.iter().find(|hit| hit.ball == body && hit.velocity.y < 0.0);
                    let solid =
                        overhead.map(|hit| hit.target).filter(|&it| world.has::<Collider>(it));
                    self.highest = Some(Sighting { against: solid.or(seen.against), ..seen });
                }
            } else if hits.iter().any(|hit| hit.ball == body && world.has::<Drain>(hit.target)) {
                self.drained = true;
            } else {
                self.note(world.resource::<Faults>().escaped > faults.escaped, seen);
            }
        }
    }

    fn note(&mut self, escaped: bool, seen: Sighting) {
        let same = |it: &&mut Mishap| {
            it.escaped == escaped && it.first.position.distance(seen.position) < SAME_PLACE
        };
        if let Some(mishap) = self.mishaps.iter_mut().find(same) {
            mishap.count += 1;
        } else if self.mishaps.len() < MOST_PLACES {
            self.mishaps.push(Mishap { escaped, first: seen, count: 1 });
        }
    }

    /// Why nothing scored.
    fn why_not(&self, table: &World) -> String {
        match self.highest {
            _ if table.query::<&Score>().next().is_none() => "no object has a `score`".to_owned(),
            _ if !self.mishaps.is_empty() => "the ball escapes or sticks first".to_owned(),
            _ if self.drained => "the ball drains without hitting any `score`".to_owned(),
            Some(Sighting { position, against: Some(it), .. }) if !table.has::<Plunger>(it) => {
                format!("{} blocks the ball at {}", name(table, it), place(position))
            }
            Some(Sighting { position, .. }) => format!(
                "the ball gets no higher than {}: clear its lane, or raise plunger.max_speed",
                place(position)
            ),
            None => "no ball is served".to_owned(),
        }
    }
}
