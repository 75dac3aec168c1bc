//! A client: it predicts its own player, and draws the others a little in the past.

use crate::game::{self, NextStep, PickedUp, Position, Steps, Trail, World};
use crate::{Outcome, TICK, now};
use ecs_core::prelude::*;
use ecs_net::replication::renet::{DefaultChannel, RenetClient};
use ecs_net::replication::{Client, connection_config};
use renet_netcode::{ClientAuthentication, ConnectToken, NetcodeClientTransport};
use std::net::UdpSocket;

/// How many ticks behind the newest the others are drawn, so that a lost update shows no jump.
const DELAY: f64 = 2.5;
/// How many steps a player may be ahead of the server.
const MAX_STEPS: usize = 30;

pub struct Guest {
    pub world: World,
    pub chimes: usize,
    client: Client<World>,
    renet: RenetClient,
    transport: NetcodeClientTransport,
    steps: Steps,
    /// The server's tick that is being drawn.
    clock: f64,
}

impl Guest {
    pub fn new(socket: UdpSocket, connect_token: ConnectToken) -> Outcome<Self> {
        let authentication = ClientAuthentication::Secure { connect_token };
        Ok(Self {
            world: World::new(),
            chimes: 0,
            client: Client::new(game::protocol()),
            renet: RenetClient::new(connection_config()),
            transport: NetcodeClientTransport::new(now(), authentication, socket)?,
            steps: Steps::default(),
            clock: 0.0,
        })
    }

    pub fn tick(&mut self, direction: Option<[i8; 2]>) -> Outcome<()> {
        self.renet.update(TICK);
        self.transport.update(TICK, &mut self.renet)?;
        if !self.renet.is_connected() {
            return Ok(());
        }
        if self.client.exchange(&mut self.world, &mut self.renet)? {
            self.extend_trails();
        }
        // The clock runs by itself, and is drawn gently towards its place behind the server.
        self.clock += 1.0;
        self.clock += (self.client.tick() as f64 - DELAY - self.clock) * 0.1;
        self.chimes += self.world.events::<PickedUp>().this_tick().len();
        self.world.end_tick();

        if let Some(&NextStep(next)) = self.world.query::<&NextStep>().next() {
            self.steps.directions.drain(..(next - self.steps.first) as usize);
            self.steps.first = next;
            if self.steps.directions.len() < MAX_STEPS {
                self.steps.directions.extend(direction);
            }
            self.renet.send_message(DefaultChannel::Unreliable, self.client.pack(&self.steps)?);
        }
        Ok(self.transport.send_packets(&mut self.renet)?)
    }

    /// Where to draw this client's player: the server's word, and then each step that it has not taken.
    pub fn predicted(&self) -> Option<Position> {
        let &confirmed = self.world.query_filtered::<&Position, With<NextStep>>().next()?;
        Some(self.steps.directions.iter().fold(confirmed, |at, &direction| at.after(direction)))
    }

    /// Where to draw anything else: between the two positions around the clock.
    pub fn interpolated(&self, entity: Entity) -> Option<Position> {
        let Trail(trail) = self.world.get(entity)?;
        let next = trail.partition_point(|&(tick, _)| tick as f64 <= self.clock);
        let ((start, from), (end, to)) = (trail[next.max(1) - 1], trail[next.min(trail.len() - 1)]);
        let part = ((self.clock - start as f64) / (end - start).max(1) as f64) as f32;
        Some(Position(from.0 + (to.0 - from.0) * part, from.1 + (to.1 - from.1) * part))
    }

    fn extend_trails(&mut self) {
        let tick = self.client.tick();
        self.world.run(
            |all: Query<(Entity, &Position, Option<&mut Trail>)>, mut commands: Commands<World>| {
                for (entity, &at, trail) in all {
                    match trail {
                        Some(Trail(trail)) => {
                            trail.push_back((tick, at));
                            trail.drain(..trail.len().saturating_sub(8));
                        }
                        None => commands.insert(entity, Trail([(tick, at)].into())),
                    }
                }
            },
        );
    }
}
