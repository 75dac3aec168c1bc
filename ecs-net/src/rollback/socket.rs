//! What carries a session's packets.

use serde::{Serialize, de::DeserializeOwned};
use std::fmt::Debug;
use std::io::{self, ErrorKind};
use std::net::{SocketAddr, ToSocketAddrs, UdpSocket};

/// Carries packets between peers. It may lose, repeat and reorder them, and must never block.
pub trait Socket {
    /// Names a peer. The host tells each guest the others' addresses, as it sees them.
    type Address: Clone + PartialEq + Debug + Serialize + DeserializeOwned;

    /// Sends a packet, or loses it.
    fn send(&mut self, to: &Self::Address, packet: &[u8]);

    /// Puts the next packet that has arrived in `buffer`, and gives its length and its sender.
    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, Self::Address)>;
}

/// A UDP socket that never blocks.
#[derive(Debug)]
pub struct Udp(UdpSocket);

impl Udp {
    /// Binds this address and no other. With port 0 the system picks a free port.
    pub fn bind(address: impl ToSocketAddrs) -> io::Result<Self> {
        let socket = UdpSocket::bind(address)?;
        socket.set_nonblocking(true)?;
        Ok(Self(socket))
    }

    /// The address that it has bound.
    pub fn local_addr(&self) -> io::Result<SocketAddr> {
        self.0.local_addr()
    }
}

impl Socket for Udp {
    type Address = SocketAddr;

    fn send(&mut self, to: &SocketAddr, packet: &[u8]) {
        // A packet that cannot be sent counts as lost.
        _ = self.0.send_to(packet, to);
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        loop {
            match self.0.recv_from(buffer) {
                // Windows reports here that an earlier packet found nobody listening.
                Err(error) if error.kind() == ErrorKind::ConnectionReset => {}
                outcome => return outcome.ok(),
            }
        }
    }
}
