//! A server that runs the game, and sends each client what has changed in the part that it may see.
//!
//! A [`Protocol`] names all that may be sent. In each tick the game tells a [`Server`] what each client
//! may see, and a [`Client`] makes its own world show just that. Neither does any I/O: hand their
//! packets to renet, as the `fog` example does, or to a transport of your own.
//!
//! ```
//! use ecs_core::prelude::*;
//! use ecs_net::replication::{Client, Protocol, Server};
//!
//! define_world! { struct World { components { name: String, gold: u32 } } }
//! let protocol = || Protocol::<World>::new().component::<String>().private::<u32>();
//!
//! let (mut world, mut server) = (World::new(), Server::new(protocol()));
//! let [hero, rival, _lurker] = ["hero", "rival", "lurker"].map(|it| world.spawn((it.to_owned(), 9u32)));
//! let (mut seen, mut client) = (World::new(), Client::new(protocol()));
//!
//! server.connect(7);
//! while client.tick() == 0 {
//!     server.update(&world, |_client, view| {
//!         view.show(hero);
//!         view.show(rival);
//!         view.reveal::<u32>(hero);
//!     });
//!     for packet in server.packets(7) {
//!         client.receive(&mut seen, &packet.bytes)?;
//!     }
//!     server.receive(7, &client.acknowledgement())?;
//! }
//! assert_eq!((seen.len(), seen.query::<&u32>().count()), (2, 1));
//! # Ok::<(), ecs_net::replication::Error>(())
//! ```

mod bytes;
mod client;
mod codec;
mod erased;
mod error;
mod protocol;
mod server;
mod shape;
mod table;
mod transport;
mod watch;
mod wire;

pub use client::Client;
pub use erased::Replicable;
pub use error::{Dropped, Error};
pub use protocol::Protocol;
pub use renet;
pub use server::{Server, View};
pub use transport::connection_config;
pub use wire::{Delivery, MAX_PACKET, Packet};
