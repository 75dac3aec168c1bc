//! A game that a test can set up and play by hand.

use demo_catch::components::*;
use demo_catch::resources::*;
use demo_catch::world::*;
use demo_catch::{Catch, Options, START};
use demo_shell::{Button, Buttons, Game, Input, Launch};
use ecs_core::prelude::*;

pub struct Play {
    pub game: Catch,
    input: Input,
}

impl Play {
    pub fn at_title(seed: u64) -> Self {
        Self { game: Catch::new(seed), input: Input::default() }
    }

    pub fn launched(launch: Launch<'_>, options: &Options) -> Self {
        Self { game: Catch::launch(launch, options).unwrap(), input: Input::default() }
    }

    /// A game that has just dropped its first item.
    pub fn started(seed: u64) -> Self {
        let mut play = Self::at_title(seed);
        play.tap(START);
        play
    }

    pub fn world(&mut self) -> &mut World {
        &mut self.game.world
    }

    pub fn hold(&mut self, buttons: impl Into<Buttons> + Copy, ticks: u32) {
        for _ in 0..ticks {
            self.input = self.input.then(buttons);
            self.game.tick(self.input);
        }
    }

    pub fn wait(&mut self, ticks: u32) {
        self.hold(Buttons::NONE, ticks);
    }

    pub fn tap(&mut self, button: Button) {
        self.hold(button, 1);
        self.wait(1);
    }

    /// The items that are on their way down.
    pub fn falling(&self) -> Vec<Entity> {
        let bodies = self.game.world.query::<(Entity, &Collider, &Behaviour)>();
        bodies
            .filter(|(_, collider, state)| collider.body == BodyType::Dynamic && !state.is_spent())
            .map(|(entity, ..)| entity)
            .collect()
    }

    /// Swaps the falling item for one of the test's choosing, and waits until that has stopped.
    pub fn drop_item(&mut self, lane: usize, spawn: impl FnOnce(&mut World) -> Entity) -> State {
        for item in self.falling() {
            self.world().despawn(item).unwrap();
        }
        let item = spawn(self.world());
        self.world().get_mut::<Position>(item).unwrap().x = LANES[lane];
        for _ in 0..1000 {
            self.wait(1);
            if !self.falling().contains(&item) {
                return self.game.world.get::<Behaviour>(item).unwrap().state;
            }
        }
        panic!("the item never stopped");
    }

    pub fn screen(&self) -> Screen {
        *self.game.world.resource::<Screen>()
    }

    pub fn player_x(&self) -> f32 {
        self.game.world.query_filtered::<&Position, With<Steering>>().next().unwrap().x
    }

    /// The speeds in the good and the bad template.
    pub fn speeds(&self) -> [f32; 2] {
        let world = &self.game.world;
        [world.template::<Good>().velocity.speed, world.template::<Bad>().velocity.speed]
    }
}
