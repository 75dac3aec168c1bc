//! What both demo games need: a window or a page, input, a fixed time step, text, sound, storage,
//! flags, replays and screenshots.
//!
//! A game implements [`Game`] and hands itself to [`start`]. Its state must follow from the seed and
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
//! // A real `main` returns `demo_shell::start(demo_shell::parse_args(), |_| Ok(Claps(0)))`.
//! let flags = Flags { autoplay: true, headless: true, ..Flags::default() };
//! let outcome = demo_shell::play(&flags, |_| Ok(Claps(0)))?;
//! assert_eq!((outcome.summary.score, outcome.summary.ticks), (10, 19));
//! # anyhow::Ok(())
//! ```

#![forbid(unsafe_code)]

#[cfg(any(target_family = "wasm", test))]
mod address;
mod canvas;
mod dropped;
mod faces;
mod file;
mod flags;
mod game;
mod host;
mod input;
mod overlay;
#[cfg_attr(not(target_family = "wasm"), path = "native/mod.rs")]
#[cfg_attr(target_family = "wasm", path = "web/mod.rs")]
mod platform;
mod replay;
mod session;
mod sound;
pub mod storage;
mod summary;
mod text;
mod window;

pub use canvas::{Canvas, rgb};
pub use dropped::DroppedFile;
pub use egui;
pub use file::write_atomically;
pub use flags::Flags;
pub use game::{Event, Game, Launch, Pilot, Style};
pub use host::Host;
pub use input::{Button, Buttons, Input};
#[cfg(not(target_family = "wasm"))]
pub use platform::{Outcome, play};
pub use platform::{parse_args, start};
pub use replay::{Replay, ReplayError};
pub use serde_json::Value;
pub use sound::{Hum, Played, Sounds, Tone, Wave};
pub use summary::Summary;
pub use text::{Align, Font, Text};
pub use tiny_skia;
/// The standard library's clock on a desktop, and one that works in a browser there.
pub use web_time::Instant;
/// A key, named for its place on a US keyboard whatever the player's layout.
pub use winit::keyboard::KeyCode as Key;
