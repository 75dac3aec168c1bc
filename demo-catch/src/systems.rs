//! The rules. Each system is a function that names the data it needs.

use crate::components::*;
use crate::resources::*;
use crate::schedule::{Context, start_game};
use crate::world::*;
use crate::{LEFT, RIGHT};
use demo_shell::Input;
use ecs_core::prelude::*;

/// How many ticks [`State::Spawning`] lasts.
pub const SPAWN_TICKS: u32 = 18;
/// How many ticks [`State::Bouncing`] lasts.
pub const BOUNCE_TICKS: u32 = 6;
/// How many ticks an item lingers once it is caught or has landed.
pub const VANISH_TICKS: u32 = 30;

/// Advances an untuned game by a sixtieth of a second.
pub fn tick(world: &mut World, input: Input) {
    Context::default().tick(world, input);
}

/// Starts an untuned game.
pub fn new_game(world: &mut World) {
    start_game(world, &mut Context::default());
}

/// Runs every state machine's timer, and acts when it runs out.
pub fn advance_states(
    mut entities: Query<(Entity, &mut Behaviour)>,
    mut commands: Commands<World>,
) {
    for (entity, behaviour) in &mut entities {
        behaviour.timer = behaviour.timer.saturating_add(1);
        match (behaviour.state, behaviour.timer) {
            (State::Spawning, SPAWN_TICKS..) => behaviour.enter(State::Active),
            (State::Bouncing, BOUNCE_TICKS..) => behaviour.enter(behaviour.previous),
            (State::Caught | State::Landed, VANISH_TICKS..) => commands.despawn(entity),
            _ => {}
        }
    }
}

/// Picks a lane from the keys, and heads for it without overshooting.
pub fn steer(mut players: Query<(&Position, &mut Velocity, &mut Steering)>, input: Input) {
    let turn = isize::from(input.pressed(RIGHT)) - isize::from(input.pressed(LEFT));
    for (position, velocity, steering) in &mut players {
        steering.lane = steering.lane.saturating_add_signed(turn).min(LANES.len() - 1);
        velocity.xv = ((LANES[steering.lane] - position.x) / velocity.speed).clamp(-1.0, 1.0);
    }
}

/// Moves whatever has finished spawning and has not been stopped.
pub fn movement(mut movers: Query<(&mut Position, &Velocity, &Behaviour)>) {
    for (position, velocity, behaviour) in &mut movers {
        if matches!(behaviour.state, State::Active | State::Bouncing) {
            position.x += velocity.xv * velocity.speed;
            position.y += velocity.yv * velocity.speed;
        }
    }
}

/// Stops each dynamic body that touches a kinematic one.
pub fn catch_items(
    bodies: Query<(Entity, &Position, &Collider)>,
    mut behaviours: Query<&mut Behaviour>,
) {
    let of_type = |body| bodies.iter().filter(move |(_, _, collider)| collider.body == body);
    for (catcher, catcher_at, basket) in of_type(BodyType::Kinematic) {
        for (item, item_at, collider) in of_type(BodyType::Dynamic) {
            if collider.touches(item_at, basket, catcher_at)
                && let Ok([item, catcher]) = behaviours.get_disjoint_mut([item, catcher])
                && item.state == State::Active
            {
                item.enter(State::Caught);
                catcher.enter(State::Bouncing);
            }
        }
    }
}

/// Stops whatever reaches the ground.
pub fn land_items(mut items: Query<(&mut Position, &mut Behaviour)>) {
    for (position, behaviour) in &mut items {
        if behaviour.state == State::Active && position.y >= GROUND {
            position.y = GROUND;
            behaviour.enter(State::Landed);
        }
    }
}

/// Scores each caught prize. Every third point speeds up the items still to come.
pub fn score_prizes(
    prizes: Query<&Behaviour, With<Prize>>,
    mut score: ResMut<Score>,
    mut best: ResMut<BestScore>,
    mut good: ResMut<Template<Good>>,
    mut bad: ResMut<Template<Bad>>,
) {
    for _ in prizes.iter().filter(|prize| prize.just_entered(State::Caught)) {
        score.0 += 1;
        best.0 = best.0.max(score.0);
        if score.0.is_multiple_of(3) {
            good.velocity.speed = (good.velocity.speed + 1.0).min(TOP_SPEED);
            bad.velocity.speed = (bad.velocity.speed + 1.0).min(TOP_SPEED);
        }
    }
}

/// Ends the game when a prize lands or a hazard is caught.
pub fn end_game(
    prizes: Query<&Behaviour, With<Prize>>,
    hazards: Query<&Behaviour, With<Hazard>>,
    mut screen: ResMut<Screen>,
) {
    if prizes.iter().any(|prize| prize.state == State::Landed) {
        *screen = Screen::GameOver(Ending::MissedPrize);
    }
    if hazards.iter().any(|hazard| hazard.state == State::Caught) {
        *screen = Screen::GameOver(Ending::CaughtHazard);
    }
}

/// A filter for the entities that are worth catching or dodging.
pub type IsItem = Or<(With<Prize>, With<Hazard>)>;

/// Drops an item in a random lane whenever none is on its way. One in four is bad.
pub fn drop_next_item(
    items: Query<&Behaviour, IsItem>,
    screen: Res<Screen>,
    mut dice: ResMut<Dice>,
    mut commands: Commands<World>,
) {
    if *screen == Screen::Playing && items.iter().all(Behaviour::is_spent) {
        let x = LANES[dice.roll(LANES.len() as u32) as usize];
        if dice.roll(4) == 0 {
            commands.stamp_with::<Bad>(move |bad| bad.position.x = x);
        } else {
            commands.stamp_with::<Good>(move |good| good.position.x = x);
        }
    }
}

/// If a tuning file has added kinds of item, drops one of them in place of one item in three.
pub fn drop_added_kind(world: &mut World) {
    let kinds = world.kind_names().len() as u32;
    let is_due = *world.resource::<Screen>() == Screen::Playing
        && world.query_filtered::<&Behaviour, IsItem>().all(Behaviour::is_spent);
    let dice = world.resource_mut::<Dice>();
    if kinds > 0 && is_due && dice.roll(3) == 0 {
        let (kind, lane) = (dice.roll(kinds), dice.roll(LANES.len() as u32));
        let name = world.kind_names().nth(kind as usize).expect("it was counted").to_owned();
        let item = world.stamp_named(&name).expect("the world listed it");
        world.get_mut::<Position>(item).expect("an item has a place").x = LANES[lane as usize];
    }
}
