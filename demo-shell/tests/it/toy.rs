//! A game whose state is a hash of its seed, its level and every button that it has seen.

use demo_shell::{Button, Buttons, Canvas, Flags, Game, Input, Key, Launch, Outcome, Pilot};
use demo_shell::{Style, Value, rgb};
use std::path::Path;

pub const TAP: Button = Button::new(15);
pub const WINNING_SCORE: u64 = 10;

pub struct Toy<const REVISION: u32 = 1> {
    pub pilot: Pilot,
    pub launched_as: u32,
    pub level: Vec<u8>,
    /// The tick on which a bug upsets the state.
    pub glitch: Option<u64>,
    pub taps: u64,
    ticks: u64,
    state: u64,
}

impl<const REVISION: u32> Toy<REVISION> {
    pub fn new(launch: Launch<'_>, level: &[u8]) -> Self {
        let level = launch.setup.unwrap_or(level).to_vec();
        let state = level.iter().fold(launch.seed, |state, &byte| state * 31 + u64::from(byte));
        let (pilot, launched_as) = (launch.pilot, launch.revision);
        Self { pilot, launched_as, level, glitch: None, taps: 0, ticks: 0, state }
    }
}

impl<const REVISION: u32> Game for Toy<REVISION> {
    const NAME: &str = "toy";
    const TITLE: &str = "Toy";
    const SIZE: (u32, u32) = (12, 8);
    const STYLE: Style = Style::Smooth;
    const CONTROLS: &[(Key, Button)] = &[(Key::Space, TAP)];
    const REVISION: u32 = REVISION;

    fn tick(&mut self, input: Input) {
        self.ticks += 1;
        self.taps += u64::from(input.released(TAP));
        let glitch = u64::from(self.glitch == Some(self.ticks));
        self.state = self.state.wrapping_mul(1_000_003) ^ u64::from(input.held(TAP)) ^ glitch << 1;
    }

    fn autoplay(&mut self, _: Input) -> Buttons {
        Buttons::NONE.with_if(TAP, self.ticks.is_multiple_of(3))
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        canvas.clear(rgb(self.taps as u32));
    }

    fn score(&self) -> u64 {
        self.taps
    }

    fn is_over(&self) -> bool {
        self.taps >= WINNING_SCORE
    }

    fn checksum(&self) -> u64 {
        self.state ^ u64::from(REVISION) << 8
    }

    fn details(&self) -> Vec<(&'static str, Value)> {
        vec![("level", self.level.len().into())]
    }

    fn setup(&self) -> Vec<u8> {
        self.level.clone()
    }
}

pub fn bot_flags() -> Flags {
    Flags { headless: true, autoplay: true, seed: Some(7), ..Flags::default() }
}

pub fn replay_flags(path: &Path) -> Flags {
    Flags { headless: true, replay: Some(path.into()), ..Flags::default() }
}

pub fn play(flags: &Flags) -> anyhow::Result<Outcome<Toy>> {
    demo_shell::play(flags, |launch| Ok(Toy::new(launch, b"one")))
}

/// The whole message of a run that has to fail.
pub fn message<G>(result: anyhow::Result<Outcome<G>>) -> String {
    format!("{:#}", result.err().expect("the run should fail"))
}
