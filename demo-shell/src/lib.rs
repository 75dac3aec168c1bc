//! What both demo games need: a window, input, a fixed time step, text, flags, replays and
//! screenshots.
//!
//! A game implements [`Game`] and hands itself to [`run`]. Its state must follow from the seed and
//! the buttons alone, which is all that a replay has to store.
//!
//! ```
//! use demo_shell::{Button, Buttons, Canvas, Flags, Game, Input, Key, Style, Text, rgb};
//!
//! const CLAP: Button = Button::new(0);
//!
//! struct Claps(u64);
//!
//! impl Game for Claps {
//!     const NAME: &str = "claps";
//!     const TITLE: &str = "Claps";
//!     const SIZE: (u32, u32) = (160, 120);
//!     const STYLE: Style = Style::Pixels;
//!     const CONTROLS: &[(Key, Button)] = &[(Key::Space, CLAP)];
//!
//!     fn tick(&mut self, input: Input) {
//!         self.0 += u64::from(input.pressed(CLAP));
//!     }
//!     fn autoplay(&mut self, last: Input) -> Buttons {
//!         Buttons::NONE.with_if(CLAP, !last.held(CLAP))
//!     }
//!     fn draw(&mut self, canvas: &mut Canvas) {
//!         canvas.clear(rgb(0x000000));
//!         canvas.text(&self.0.to_string(), 80.0, 56.0, Text::pixel(1).centered());
//!     }
//!     fn score(&self) -> u64 { self.0 }
//!     fn is_over(&self) -> bool { self.0 == 10 }
//!     fn checksum(&self) -> u64 { self.0 }
//! }
//!
//! // A real `main` returns `demo_shell::run(&Flags::parse(), |_| Ok(Claps(0)))`.
//! let flags = Flags { autoplay: true, headless: true, ..Flags::default() };
//! let outcome = demo_shell::play(&flags, |_| Ok(Claps(0)))?;
//! assert_eq!((outcome.summary.score, outcome.summary.ticks), (10, 19));
//! # anyhow::Ok(())
//! ```

#![forbid(unsafe_code)]

mod canvas;
mod clock;
mod file;
mod flags;
mod game;
mod host;
mod input;
mod keyboard;
mod launch;
mod replay;
mod session;
mod summary;
mod text;
mod viewport;
mod window;

pub use canvas::{Canvas, rgb};
pub use file::write_atomically;
pub use flags::Flags;
pub use game::{Event, Game, Launch, Pilot, Style};
pub use host::Host;
pub use input::{Button, Buttons, Input};
pub use launch::{Outcome, play, run};
pub use replay::{Replay, ReplayError};
pub use serde_json::Value;
pub use summary::Summary;
pub use text::{Align, Font, Text};
pub use tiny_skia;
/// A key, named for its place on a US keyboard whatever the player's layout.
pub use winit::keyboard::KeyCode as Key;
