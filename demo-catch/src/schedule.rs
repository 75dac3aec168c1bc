//! The order of a tick.

use crate::components::{Position, Steering, Velocity};
use crate::resources::{Score, Screen};
use crate::systems::*;
use crate::tuning::Tuning;
use crate::world::World;
use crate::{RESTART, START};
use demo_shell::Input;
use ecs_core::prelude::*;
use std::sync::LazyLock;

/// What a tick needs from outside the world.
#[derive(Clone, Debug, Default)]
pub struct Context {
    /// The buttons.
    pub input: Input,
    /// What a new game starts from.
    pub tuning: Tuning,
    /// Whether this tick starts a game. Its first system decides, before the others can end one.
    starting: bool,
}

/// A sixtieth of a second.
pub static TICK: LazyLock<Schedule<World, Context>> = LazyLock::new(|| {
    let play = Schedule::new()
        .system_with(steer_by_keys)
        .system(movement)
        .system(catch_items)
        .system(land_items)
        .system(score_prizes)
        .system(end_game)
        .call(drop_added_kind)
        .system(drop_next_item);
    Schedule::new()
        .system_with(watch_for_start)
        .system(advance_states)
        .nest("play", play)
        .run_if(|screen: Res<Screen>| *screen == Screen::Playing)
        .call_with(start_game)
        .run_if_with(|_, context| context.starting)
});

fn steer_by_keys(context: &mut Context, players: Query<(&Position, &mut Velocity, &mut Steering)>) {
    steer(players, context.input);
}

fn watch_for_start(context: &mut Context, screen: Res<Screen>) {
    let input = context.input;
    context.starting = input.pressed(RESTART) || input.pressed(START) && *screen != Screen::Playing;
}

/// Clears the field and puts the speed back. The best score stays.
pub fn start_game(world: &mut World, context: &mut Context) {
    world.despawn_all();
    context.tuning.apply(world);
    *world.resource_mut::<Score>() = Score(0);
    *world.resource_mut::<Screen>() = Screen::Playing;
    world.spawn_player();
}

impl Context {
    /// Runs [`TICK`] with these buttons.
    pub fn tick(&mut self, world: &mut World, input: Input) {
        self.input = input;
        TICK.run_with(world, self).expect("none of the systems returns an error");
    }
}
