//! Keys, the shell's buttons, and the world's [`Input`].

use demo_shell::{Buttons, Key};

use crate::resources::{Input, Nudge};
use buttons::*;

/// The cabinet's buttons. Replays store their numbers.
pub mod buttons {
    use demo_shell::Button;

    /// The left flipper.
    pub const LEFT: Button = Button::new(0);
    /// The right flipper.
    pub const RIGHT: Button = Button::new(1);
    /// The plunger.
    pub const LAUNCH: Button = Button::new(2);
    /// A shove to the left.
    pub const NUDGE_LEFT: Button = Button::new(3);
    /// A shove to the right.
    pub const NUDGE_RIGHT: Button = Button::new(4);
    /// A shove up the table.
    pub const NUDGE_UP: Button = Button::new(5);
    /// Starts a game.
    pub const START: Button = Button::new(6);
    /// Changes the table between games.
    pub const NEXT_TABLE: Button = Button::new(7);
    /// Runs the game backward.
    pub const REWIND: Button = Button::new(8);
    /// Gives up the game and starts another.
    pub const RESTART: Button = Button::new(9);
}

pub(crate) const KEYS: &[(Key, demo_shell::Button)] = &[
    (Key::ArrowLeft, LEFT),
    (Key::ShiftLeft, LEFT),
    (Key::KeyZ, LEFT),
    (Key::ArrowRight, RIGHT),
    (Key::ShiftRight, RIGHT),
    (Key::Slash, RIGHT),
    (Key::Space, LAUNCH),
    (Key::ArrowDown, LAUNCH),
    (Key::KeyA, NUDGE_LEFT),
    (Key::KeyD, NUDGE_RIGHT),
    (Key::KeyW, NUDGE_UP),
    (Key::ArrowUp, NUDGE_UP),
    (Key::Enter, START),
    (Key::NumpadEnter, START),
    (Key::Tab, NEXT_TABLE),
    (Key::KeyR, REWIND),
];

const NUDGES: [(demo_shell::Button, Nudge); 3] =
    [(NUDGE_LEFT, Nudge::Left), (NUDGE_RIGHT, Nudge::Right), (NUDGE_UP, Nudge::Up)];

impl From<demo_shell::Input> for Input {
    fn from(input: demo_shell::Input) -> Self {
        Self {
            left: input.held(LEFT),
            right: input.held(RIGHT),
            launch: input.held(LAUNCH),
            nudge: NUDGES.iter().find(|(button, _)| input.pressed(*button)).map(|&(_, way)| way),
        }
    }
}

impl From<Input> for Buttons {
    fn from(input: Input) -> Self {
        let held = Self::NONE
            .with_if(LEFT, input.left)
            .with_if(RIGHT, input.right)
            .with_if(LAUNCH, input.launch);
        NUDGES
            .iter()
            .fold(held, |held, &(button, way)| held.with_if(button, input.nudge == Some(way)))
    }
}
