//! Changes bytes of real packets, mends their CRC, and checks what comes of it. The fuzz targets use
//! this too.

use super::game::{self, Order, Ping, Sight, World};
use ecs_core::prelude::*;
use ecs_net::replication::{Client, Server};

pub fn sealed(body: &[u8]) -> Vec<u8> {
    [body, &crc32fast::hash(body).to_le_bytes()].concat()
}

/// Each three bytes of `edits` are a place, a way and a byte.
fn damaged(packet: &[u8], edits: &[u8]) -> Vec<u8> {
    let mut body = packet[..packet.len() - 4].to_vec();
    for edit in edits.chunks_exact(3) {
        let place = (usize::from(edit[0]) | usize::from(edit[1] >> 2) << 8) % body.len();
        match edit[1] & 3 {
            0 => body.insert(place, edit[2]),
            1 if body.len() > 1 => _ = body.remove(place),
            _ => body[place] = edit[2],
        }
    }
    sealed(&body)
}

/// A short game of one client, in which every other acknowledgement is lost.
struct Game {
    rng: fastrand::Rng,
    world: World,
    server: Server<World>,
    seen: World,
    client: Client<World>,
}

impl Game {
    fn new(seed: u8) -> Self {
        let (mut server, client) = (Server::new(game::protocol()), Client::new(game::protocol()));
        server.connect(0);
        let rng = fastrand::Rng::with_seed(seed.into());
        Self { rng, world: World::new(), server, seen: World::new(), client }
    }

    fn packets(&mut self) -> Vec<Vec<u8>> {
        (0..15).for_each(|_| game::meddle(&mut self.world, &mut self.rng));
        let sight = Sight::of(&self.world, 0, self.server.tick());
        self.server.update(&self.world, |_, view| {
            sight.tell(view);
            sight.bags.first().into_iter().for_each(|&at| view.send(&Ping { number: 1, at }));
        });
        self.server.packets(0).map(|packet| packet.bytes).collect()
    }

    fn play(&mut self, ticks: u8) {
        for tick in 0..ticks {
            self.packets().iter().for_each(|it| _ = self.client.receive(&mut self.seen, it));
            if tick % 2 == 0 {
                _ = self.server.receive(0, &self.client.acknowledgement());
            }
        }
    }
}

/// The first two bytes pick a game and a tick, and the rest damage that tick's packet. Returns
/// whether it was refused. If so it has changed nothing, and either way the world stays whole.
pub fn try_on_client(input: &[u8]) -> bool {
    let [seed, tick, edits @ ..] = input else { return false };
    let mut game = Game::new(*seed);
    game.play(tick % 6);
    let packet = game.packets().remove(0);
    let state = |game: &Game| (game.seen.checksum(), game.client.acknowledgement());
    let before = state(&game);
    let is_refused = game.client.receive(&mut game.seen, &damaged(&packet, edits)).is_err();
    assert!(!is_refused || state(&game).0 == before.0);
    // A hello that is refused changes what the client tells the server, and that alone.
    assert!(!is_refused || tick % 6 == 0 || state(&game) == before);
    game.play(2);
    // A load checks every requirement, relation and unique value.
    World::from_bytes(&game.seen.to_bytes().unwrap()).unwrap();
    is_refused
}

/// The first byte picks a game, and the rest damage an acknowledgement and a message. Returns whether
/// the acknowledgement was refused. If so, the client still comes to hold what it should.
pub fn try_on_server(input: &[u8]) -> bool {
    let [seed, edits @ ..] = input else { return false };
    let mut game = Game::new(*seed);
    game.play(4);
    let order = game.client.pack(&Order(game::named(&game.seen))).unwrap();
    if let Ok(Order(entities)) = game.server.unpack(0, &damaged(&order, edits)) {
        let shown = Sight::of(&game.world, 0, game.server.tick() - 1).shown;
        assert!(entities.iter().all(|it| *it == Entity::DANGLING || shown.contains(it)));
    }
    let packet = damaged(&game.client.acknowledgement(), edits);
    let is_refused = game.server.receive(0, &packet).is_err();
    game.play(2);
    if is_refused {
        let sight = Sight::of(&game.world, 0, game.server.tick() - 1);
        assert_eq!(game::describe_all(&game.seen), game::describe(&game.world, &sight));
    }
    is_refused
}
