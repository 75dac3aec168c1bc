//! Who hosts and who joins, and the socket that each one opens.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};

use anyhow::{Context, Result};
use ecs_net::rollback::Udp;

use crate::components::Button;

/// The flags of a game for two.
#[derive(Clone, Copy, Debug, clap::Args)]
#[group(multiple = false)]
pub struct Meeting {
    /// Play the left flipper, and wait at this address of this computer for a second player
    #[arg(long, value_name = "ADDRESS", value_parser = resolve, conflicts_with_all = ["replay", "record"])]
    host: Option<SocketAddr>,
    /// Play the right flipper on the table of the host at this address
    #[arg(long, value_name = "ADDRESS", value_parser = resolve, conflicts_with_all = ["replay", "record"])]
    join: Option<SocketAddr>,
}

impl Meeting {
    /// What the flags ask for, unless that is a game for one.
    pub fn role(self) -> Option<Role> {
        self.host.map(Role::Host).or(self.join.map(Role::Guest))
    }
}

/// A player's part in a game for two, with the host's address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Chooses the table and the seed, and plays the left flipper. Port 0 takes any free port.
    Host(SocketAddr),
    /// Plays the right flipper.
    Guest(SocketAddr),
}

impl Role {
    pub(super) fn flipper(self) -> Button {
        match self {
            Self::Host(_) => Button::Left,
            Self::Guest(_) => Button::Right,
        }
    }

    /// A host binds the address that it was given, and a guest the one that leads to its host.
    pub(super) fn bind(self) -> Result<Udp> {
        match self {
            Self::Host(own) => Udp::bind(own).with_context(|| format!("cannot host at {own}")),
            Self::Guest(host) => address_facing(host)
                .and_then(Udp::bind)
                .with_context(|| format!("cannot join {host}")),
        }
    }
}

/// An address of this computer from which `host` can be reached, with any free port.
fn address_facing(host: SocketAddr) -> io::Result<SocketAddr> {
    if host.ip().is_unspecified() || host.port() == 0 {
        return Err(io::Error::other("give the address and the port at which the host is waiting"));
    }
    let mut own = match host {
        SocketAddr::V4(_) if host.ip().is_loopback() => (Ipv4Addr::LOCALHOST, 0).into(),
        SocketAddr::V6(_) if host.ip().is_loopback() => (Ipv6Addr::LOCALHOST, 0).into(),
        _ => {
            // Connecting a UDP socket sends nothing. It only has the system choose a route.
            let probe = match host {
                SocketAddr::V4(_) => UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0))?,
                SocketAddr::V6(_) => UdpSocket::bind((Ipv6Addr::UNSPECIFIED, 0))?,
            };
            probe.connect(host)?;
            probe.local_addr()?
        }
    };
    SocketAddr::set_port(&mut own, 0);
    Ok(own)
}

fn resolve(text: &str) -> Result<SocketAddr, String> {
    let advice = "give an address and a port, such as 192.168.1.5:7000";
    let mut found = text.to_socket_addrs().map_err(|error| format!("{error}: {advice}"))?;
    found.next().ok_or_else(|| advice.to_owned())
}
