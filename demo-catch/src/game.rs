//! Joins the world to the shell, which supplies the window, the flags and the replays.

use crate::bot::Bot;
use crate::components::Steering;
use crate::resources::{Dice, Score, Screen};
use crate::systems;
use crate::view::View;
use crate::world::{FIELD, Good, World};
use demo_shell::{Button, Buttons, Canvas, Game, Input, Key, Style, Value};
use ecs_core::prelude::*;

/// Moves one lane to the left.
pub const LEFT: Button = Button::new(0);
/// Moves one lane to the right.
pub const RIGHT: Button = Button::new(1);
/// Starts a game.
pub const START: Button = Button::new(2);

/// The catch game.
pub struct Catch {
    /// Everything that a checksum covers.
    pub world: World,
    bot: Bot,
    view: View,
}

impl Catch {
    /// A game at its title screen.
    pub fn new(seed: u64) -> Self {
        let mut world = World::new();
        *world.resource_mut::<Dice>() = Dice(seed);
        world.spawn_player();
        Self { world, bot: Bot::new(seed), view: View::default() }
    }
}

impl Game for Catch {
    const NAME: &str = "catch";
    const TITLE: &str = "Catch";
    const SIZE: (u32, u32) = FIELD;
    const STYLE: Style = Style::Pixels;
    const CONTROLS: &[(Key, Button)] = &[
        (Key::ArrowLeft, LEFT),
        (Key::KeyA, LEFT),
        (Key::ArrowRight, RIGHT),
        (Key::KeyD, RIGHT),
        (Key::Space, START),
        (Key::Enter, START),
    ];

    fn tick(&mut self, input: Input) {
        systems::tick(&mut self.world, input);
        self.view.tick();
    }

    fn autoplay(&mut self, last: Input) -> Buttons {
        self.bot.play(&self.world, last)
    }

    fn unattended(&mut self, _: Input) -> Buttons {
        START.into()
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        self.view.draw(&self.world, canvas);
    }

    fn score(&self) -> u64 {
        self.world.resource::<Score>().0.into()
    }

    fn is_over(&self) -> bool {
        matches!(self.world.resource::<Screen>(), Screen::GameOver(_))
    }

    fn checksum(&self) -> u64 {
        self.world.checksum()
    }

    fn details(&self) -> Vec<(&'static str, Value)> {
        let speed = self.world.template::<Good>().velocity.speed as u32;
        let lane = self.world.query::<&Steering>().next().map(|steering| steering.lane);
        vec![("speed", speed.into()), ("lane", lane.into())]
    }
}
