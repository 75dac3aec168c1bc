//! Carrying a server's and a client's packets on renet.

use super::{Client, Delivery, Error, Server};
use ecs_core::Ecs;
use renet::{ChannelConfig, ConnectionConfig, RenetClient, RenetServer, SendType};
use std::time::Duration;

const UNRELIABLE: u8 = 254;
const RELIABLE: u8 = 255;

/// renet's default configuration, with the channels 254 and 255 added for replication. Both sides need
/// it. The default channels stay free for the game.
pub fn connection_config() -> ConnectionConfig {
    let channel = |channel_id, send_type| ChannelConfig {
        channel_id,
        max_memory_usage_bytes: 1 << 20,
        send_type,
    };
    let resent = SendType::ReliableOrdered { resend_time: Duration::from_millis(150) };
    let mut config = ConnectionConfig::default();
    // The first channels are served first, and a large state must not hold up the game's own.
    config.server_channels_config.insert(0, channel(UNRELIABLE, SendType::Unreliable));
    config.server_channels_config.push(channel(RELIABLE, resent));
    config.client_channels_config.insert(0, channel(UNRELIABLE, SendType::Unreliable));
    config
}

impl<W: Ecs> Server<W> {
    /// Reads each connected client's acknowledgements, and ignores bad ones. Call it before
    /// [`update`](Self::update).
    ///
    /// # Panics
    ///
    /// If `renet` lacks the channels of [`connection_config`].
    pub fn receive_from(&mut self, renet: &mut RenetServer) {
        for client in self.clients().collect::<Vec<_>>() {
            while let Some(packet) = renet.receive_message(client, UNRELIABLE) {
                _ = self.receive(client, &packet);
            }
        }
    }

    /// Hands renet each client's packets, and disconnects the clients that have been
    /// [dropped](Self::dropped). Call it after [`update`](Self::update), and before `dropped`.
    ///
    /// # Panics
    ///
    /// As for [`receive_from`](Self::receive_from).
    pub fn send_to(&mut self, renet: &mut RenetServer) {
        let clients: Vec<_> = self.clients().collect();
        // One that is in both lists has connected again since.
        let gone = self.dropped.iter().filter(|(client, _)| clients.binary_search(client).is_err());
        gone.for_each(|&(client, _)| renet.disconnect(client));
        for client in clients {
            for packet in self.packets(client) {
                let channel = match packet.delivery {
                    Delivery::Unreliable => UNRELIABLE,
                    Delivery::Reliable => RELIABLE,
                };
                renet.send_message(client, channel, packet.bytes);
            }
        }
    }
}

impl<W: Ecs> Client<W> {
    /// Applies what renet has received, and acknowledges it. Returns whether the world has moved to a
    /// later tick. Call it in each frame.
    ///
    /// # Errors
    ///
    /// The first from [`receive`](Self::receive). renet has already dropped damaged packets, so tell
    /// the player and disconnect.
    ///
    /// # Panics
    ///
    /// If `renet` lacks the channels of [`connection_config`].
    pub fn exchange(&mut self, world: &mut W, renet: &mut RenetClient) -> Result<bool, Error> {
        let before = self.tick();
        let outcome = [RELIABLE, UNRELIABLE].into_iter().try_for_each(|channel| {
            std::iter::from_fn(|| renet.receive_message(channel))
                .try_for_each(|packet| self.receive(world, &packet).map(drop))
        });
        renet.send_message(UNRELIABLE, self.acknowledgement());
        outcome.map(|()| self.tick() > before)
    }
}
