//! The server: it takes the players' steps, and shows each what is near.

use crate::game::{
    self, Coin, Inventory, NextStep, PickedUp, Player, Position, SIGHT, Steps, World,
};
use crate::{GAME, Outcome, TICK, now};
use ecs_core::prelude::*;
use ecs_net::replication::renet::{ClientId, DefaultChannel, RenetServer, ServerEvent};
use ecs_net::replication::{Server, connection_config};
use renet_netcode::{NetcodeServerTransport, ServerAuthentication, ServerConfig};
use std::collections::BTreeMap;
use std::net::UdpSocket;

pub struct Host {
    pub world: World,
    server: Server<World>,
    renet: RenetServer,
    transport: NetcodeServerTransport,
    /// Each client's character, and the steps that it has last sent.
    seats: BTreeMap<ClientId, (Entity, Steps)>,
}

impl Host {
    pub fn new(socket: UdpSocket, private_key: [u8; 32]) -> Outcome<Self> {
        let config = ServerConfig {
            current_time: now(),
            max_clients: 8,
            protocol_id: GAME,
            public_addresses: vec![socket.local_addr()?],
            authentication: ServerAuthentication::Secure { private_key },
        };
        let mut world = World::new();
        world.spawn_batch((-100..100).map(|it| (Position(it as f32 * 10.0 + 5.0, 0.0), Coin)));
        Ok(Self {
            world,
            server: Server::new(game::protocol()),
            renet: RenetServer::new(connection_config()),
            transport: NetcodeServerTransport::new(config, socket)?,
            seats: BTreeMap::new(),
        })
    }

    pub fn tick(&mut self) -> Outcome<()> {
        self.renet.update(TICK);
        self.transport.update(TICK, &mut self.renet)?;
        self.seat_players();
        self.server.receive_from(&mut self.renet);
        self.take_steps();
        self.world.run(pick_up);
        self.world.end_tick();
        self.show();
        self.server.send_to(&mut self.renet);
        self.server.dropped().for_each(|(client, why)| println!("dropped client {client}: {why}"));
        self.transport.send_packets(&mut self.renet);
        Ok(())
    }

    fn seat_players(&mut self) {
        while let Some(event) = self.renet.get_event() {
            match event {
                ServerEvent::ClientConnected { client_id } => {
                    let start = Position(if client_id % 2 == 0 { -60.0 } else { 60.0 }, 0.0);
                    let parts = (start, Player(client_id), Inventory { coins: 0 }, NextStep(0));
                    self.seats.insert(client_id, (self.world.spawn(parts), Steps::default()));
                    self.server.connect(client_id);
                }
                ServerEvent::ClientDisconnected { client_id, .. } => {
                    self.world.despawn_batch(self.seats.remove(&client_id).map(|seat| seat.0));
                    self.server.disconnect(client_id);
                }
            }
        }
    }

    /// One step a tick for each player, however many it sends.
    fn take_steps(&mut self) {
        let mut walkers = self.world.view_mut::<(&mut Position, &mut NextStep), ()>();
        for (&client, (character, steps)) in &mut self.seats {
            while let Some(packet) = self.renet.receive_message(client, DefaultChannel::Unreliable)
            {
                if let Ok(newer) = self.server.unpack(client, &packet) {
                    *steps = newer;
                }
            }
            if let Some((at, next)) = walkers.get_mut(*character)
                && let Some(place) = next.0.checked_sub(steps.first)
                && let Some(&direction) = steps.directions.get(place as usize)
            {
                (*at, next.0) = (at.after(direction), next.0 + 1);
            }
        }
    }

    /// The fog of war, and the private inventory.
    fn show(&mut self) {
        let world = &self.world;
        self.server.update(world, |client, view| {
            let (character, _) = self.seats[&client];
            let Some(&eye) = world.get::<Position>(character) else { return };
            for (entity, at) in world.query::<(Entity, &Position)>() {
                if at.is_within(SIGHT, eye) {
                    view.show(entity);
                }
            }
            view.reveal::<Inventory>(character);
            view.reveal::<NextStep>(character);
            for event in world.events::<PickedUp>().last_tick() {
                if event.at.is_within(SIGHT, eye) {
                    view.send(event);
                }
            }
        });
    }
}

fn pick_up(
    coins: Query<(Entity, &Position), With<Coin>>,
    mut players: Query<(&Position, &mut Inventory)>,
    mut picked_up: EventsMut<PickedUp>,
    mut commands: Commands<World>,
) {
    for (coin, &at) in &coins {
        if let Some((_, inventory)) = players.iter_mut().find(|it| it.0.is_within(0.5, at)) {
            inventory.coins += 1;
            picked_up.send(PickedUp { at });
            commands.despawn(coin);
        }
    }
}
