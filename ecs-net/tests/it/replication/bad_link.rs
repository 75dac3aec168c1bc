//! Through renet, over a link that loses, delays, repeats and reorders.

use super::game::{self, Name, Note, Ping, Pos, Sight, Sprite, World};
use crate::link::Link;
use ecs_core::prelude::*;
use ecs_net::replication::renet::{RenetClient, RenetServer};
use ecs_net::replication::{Client, Server, View, connection_config};
use std::collections::HashMap;
use std::time::Duration;

const SERVER: u64 = u64::MAX;

struct Player {
    world: World,
    client: Client<World>,
    renet: RenetClient,
}

struct Network {
    link: Link<u64>,
    server: Server<World>,
    renet: RenetServer,
    players: Vec<Player>,
}

impl Network {
    fn new(seed: u64) -> Self {
        let (server, renet) =
            (Server::new(game::protocol()), RenetServer::new(connection_config()));
        Self { link: Link::new(seed), server, renet, players: Vec::new() }
    }

    fn join(&mut self) {
        self.renet.add_connection(self.players.len() as u64);
        self.server.connect(self.players.len() as u64);
        let (client, mut renet) =
            (Client::new(game::protocol()), RenetClient::new(connection_config()));
        renet.set_connected();
        self.players.push(Player { world: World::new(), client, renet });
    }

    fn tick(&mut self, world: &World, see: impl FnMut(u64, &mut View<'_, World>)) {
        const TICK: Duration = Duration::from_millis(16);
        self.link.tick();
        self.renet.update(TICK);
        while let Some((from, packet)) = self.link.receive(SERVER) {
            self.renet.process_packet_from(&packet, from).unwrap();
        }
        self.server.receive_from(&mut self.renet);
        self.server.update(world, see);
        self.server.send_to(&mut self.renet);
        assert_eq!(self.server.dropped().next(), None);
        for (Player { world, client, renet }, id) in self.players.iter_mut().zip(0..) {
            self.renet
                .get_packets_to_send(id)
                .unwrap()
                .iter()
                .for_each(|it| self.link.send(SERVER, id, it));
            renet.update(TICK);
            while let Some((_, packet)) = self.link.receive(id) {
                renet.process_packet(&packet);
            }
            client.exchange(world, renet).unwrap();
            renet.get_packets_to_send().iter().for_each(|it| self.link.send(id, SERVER, it));
        }
    }
}

fn play(seed: u64) {
    let (mut network, mut rng) = (Network::new(seed), fastrand::Rng::with_seed(seed));
    let (mut world, mut snapshot) = (World::new(), World::new());
    let (mut truths, mut sent, mut heard) =
        (HashMap::new(), [const { Vec::new() }; 3], [const { Vec::new() }; 3]);
    for tick in 1..=400 {
        if [1, 2, 90].contains(&tick) {
            network.join();
        }
        (0..rng.usize(..8)).for_each(|_| game::meddle(&mut world, &mut rng));
        match (tick % 100, game::named(&world).first()) {
            (20, _) => snapshot.clone_from(&world),
            (30, _) => world.clone_from(&snapshot),
            // Too much for one packet.
            (60..64, Some(&first)) => {
                world.insert(first, Note::Text(tick.to_string().repeat(900))).unwrap()
            }
            _ => {}
        }
        world.end_tick();
        network.tick(&world, |client, view| {
            let sight = Sight::of(&world, client, tick);
            sight.tell(view);
            truths.insert((client, tick), game::describe(&world, &sight));
            view.send(&Ping { number: tick as u32, at: Entity::DANGLING });
            sent[client as usize].push(tick as u32);
        });
        for (index, Player { world, client, .. }) in network.players.iter_mut().enumerate() {
            if client.tick() == 0 {
                continue;
            }
            assert_eq!(
                game::describe_all(world),
                truths[&(index as u64, client.tick())],
                "seed {seed}"
            );
            assert_eq!(world.len(), game::named(world).len());
            heard[index].extend(world.events::<Ping>().this_tick().iter().map(|ping| ping.number));
            assert!(sent[index].starts_with(&heard[index]));
            assert_eq!(heard[index].last(), Some(&(client.tick() as u32)));
            game::named(world).into_iter().for_each(|it| world.insert(it, Sprite).unwrap());
            world.end_tick();
        }
    }
    assert!(network.players.iter().all(|player| player.client.tick() > 350));
}

#[test]
fn each_client_always_holds_what_it_may_see_of_one_tick_and_hears_each_event_once() {
    (0..2).for_each(play);
}

#[test]
fn a_first_state_far_larger_than_renets_channel_arrives_while_the_world_moves() {
    let (mut network, mut world) = (Network::new(9), World::new());
    world.spawn_batch((0..2_000).map(|it| (Name(it), Note::Text("x".repeat(1_000)))));
    let clock = world.spawn((Name(u32::MAX), Pos(0)));
    network.join();
    let mut first = None;
    while first.is_none_or(|first| network.players[0].client.tick() < first + 30) {
        assert!(network.server.tick() < 2_000, "it has stalled");
        world.get_mut::<Pos>(clock).unwrap().0 += 1;
        network.tick(&world, |_, view| view.show_all());
        let Player { world: seen, client, .. } = &network.players[0];
        assert_eq!(seen.len(), if client.tick() == 0 { 0 } else { 2_001 });
        assert!(seen.query::<&Pos>().all(|pos| pos.0 as u64 == client.tick()));
        first = first.or((client.tick() > 0).then(|| network.server.tick()));
    }
}
