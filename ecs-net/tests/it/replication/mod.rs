//! A server and its clients.

mod bad_link;
mod client_world;
mod damage;
mod format;
mod game;
mod hidden;
mod limits;
mod values;

use ecs_core::prelude::*;
use ecs_net::replication::{Client, Error, Protocol, Server, View};

/// A server and client 0, on a perfect link.
struct Pair<W: Ecs> {
    world: W,
    server: Server<W>,
    seen: W,
    client: Client<W>,
}

impl<W: Ecs> Pair<W> {
    /// The hello has been acknowledged.
    fn new(protocol: fn() -> Protocol<W>) -> Self {
        let (server, client) = (Server::new(protocol()), Client::new(protocol()));
        let mut pair = Self { world: W::new(), server, seen: W::new(), client };
        pair.server.connect(0);
        pair.tick(|_| {});
        pair
    }

    fn packets(&mut self, mut see: impl FnMut(&mut View<'_, W>)) -> Vec<Vec<u8>> {
        self.server.update(&self.world, |_, view| see(view));
        self.server.packets(0).map(|packet| packet.bytes).collect()
    }

    fn deliver(&mut self, packets: &[Vec<u8>]) -> Result<(), Error> {
        packets.iter().try_for_each(|it| self.client.receive(&mut self.seen, it).map(drop))?;
        self.server.receive(0, &self.client.acknowledgement())
    }

    /// Returns the bytes that the server sent.
    fn tick(&mut self, see: impl FnMut(&mut View<'_, W>)) -> Vec<u8> {
        let packets = self.packets(see);
        self.deliver(&packets).unwrap();
        packets.concat()
    }
}
