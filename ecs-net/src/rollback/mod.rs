//! Peers that each run the whole game, guess the others' inputs, and play a wrong guess again.
//!
//! A [`Session`] holds the world and drives ggrs. [`Effects`] passes each event to sound and
//! particles once. [`find_divergence`] checks, with no network, that a game is fit for this.
//!
//! ```
//! use ecs_core::prelude::*;
//! use ecs_net::rollback::{Notice, Session, Settings, Udp};
//!
//! define_world! {
//!     #[derive(Clone, serde::Serialize, serde::Deserialize)]
//!     struct World { components { x: f32 } resources { total: u32 } }
//! }
//!
//! let (socket, settings) = (Udp::bind("127.0.0.1:0")?, Settings::new("adding 1"));
//! let address = socket.local_addr()?;
//! let mut host = Session::host(socket, World::new(), settings.clone());
//! let mut guest = Session::join(Udp::bind("127.0.0.1:0")?, address, World::new(), settings);
//!
//! while guest.confirmed() < 20 {
//!     while let Some(notice) = host.notice() {
//!         if let Notice::Knocked(address) = notice {
//!             host.admit(address, 1);
//!         }
//!     }
//!     for session in [&mut host, &mut guest] {
//!         session.advance(|_| 1u32, |world, frame| {
//!             *world.resource_mut::<u32>() += frame.inputs.iter().flatten().sum::<u32>();
//!         })?;
//!     }
//! }
//! assert!(*guest.world_at(20).unwrap().resource::<u32>() > 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Packets are neither encrypted nor authenticated, and every peer holds the whole world. So play
//! with people whom you trust, or over a [`Socket`] that is secure.

mod divergence;
mod effects;
mod engine;
mod error;
mod history;
mod message;
mod peer;
mod session;
mod settings;
mod socket;
mod transfer;

pub use divergence::{Divergence, find_divergence};
pub use effects::{Effect, Effects};
pub use engine::{Frame, Input};
pub use error::{Desync, Error};
pub use session::{Notice, Session};
pub use settings::{MAX_PLAYERS, Settings};
pub use socket::{Socket, Udp};
