//! A server and two clients, over UDP on this computer: `cargo run -p ecs-net --example fog`.
//!
//! Two players walk along a road of coins, meet out of the fog, and lose sight of each other again.
//!
//! Packets are encrypted, and a client needs a token made with the server's key. Here `main` makes the
//! key and hands out the tokens, so nobody's identity is checked. A real game has a login service that
//! keeps the key, checks who is asking, and sends the token over HTTPS. The key never goes in a client.

mod client;
mod game;
mod server;

use client::Guest;
use ecs_core::prelude::*;
use game::{Inventory, NextStep, Player, Position};
use renet_netcode::ConnectToken;
use server::Host;
use std::net::UdpSocket;
use std::time::{Duration, SystemTime};

/// Tells this game's packets from another's.
const GAME: u64 = 0xF06;
const TICK: Duration = Duration::from_millis(16);

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

fn now() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

fn main() -> Outcome<()> {
    let (socket, key) = (UdpSocket::bind("127.0.0.1:0")?, renet_netcode::generate_random_bytes());
    let address = socket.local_addr()?;
    let mut host = Host::new(socket, key)?;
    let join = |client| {
        let token =
            ConnectToken::generate(now(), GAME, 300, client, 15, vec![address], None, &key)?;
        Guest::new(UdpSocket::bind("127.0.0.1:0")?, token)
    };
    let mut guests = [join(0)?, join(1)?];

    let mut sightings = 0;
    for tick in 0..200 {
        host.tick()?;
        for (guest, heading) in guests.iter_mut().zip([1, -1]) {
            guest.tick((tick < 150).then_some([heading, 0]))?;
        }
        let guest = &guests[0];
        let other =
            guest.world.query_filtered::<Entity, (With<Player>, Without<NextStep>)>().next();
        let drawn = other.and_then(|other| guest.interpolated(other));
        sightings += usize::from(drawn.is_some());
        assert!(other.is_none_or(|other| !guest.world.has::<Inventory>(other)));
        if tick % 20 == 19 {
            let (seen, all, own) = (guest.world.len(), host.world.len(), guest.predicted());
            println!(
                "player 0 sees {seen} of {all} entities, itself at {own:.1?}, the other at {drawn:.1?}"
            );
        }
        // A game would draw, and wait for its next tick.
        std::thread::sleep(Duration::from_millis(1));
    }

    assert!((20..60).contains(&sightings), "the players should meet once");
    for (player, &at, inventory) in host.world.query::<(&Player, &Position, &Inventory)>() {
        let guest = &guests[player.0 as usize];
        assert_eq!(guest.predicted(), Some(at));
        assert!(guest.world.query::<&Inventory>().eq([inventory]));
        println!(
            "player {} has {} coins, and heard {} chimes",
            player.0, inventory.coins, guest.chimes
        );
    }
    Ok(())
}

#[test]
fn it_runs() {
    main().unwrap();
}
