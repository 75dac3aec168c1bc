//! Two bots play with rollback, over UDP on this computer: `cargo run -p ecs-net --example duel`.
//!
//! The second joins late, leaves, and comes back. A real game has one `Player` in each process.

mod game;

use ecs_core::prelude::*;
use ecs_net::rollback::{Effect, Effects, Notice, Session, Settings, Udp};
use game::{Input, Sound, World};
use std::error::Error;
use std::time::Duration;

const FRAMES: u32 = 300;

struct Player {
    session: Session<World, Input>,
    sounds: Effects<Sound>,
    played: usize,
    cancelled: usize,
}

impl Player {
    fn new(session: Session<World, Input>) -> Self {
        Self { session, sounds: Effects::default(), played: 0, cancelled: 0 }
    }

    /// One turn of a game's loop.
    fn update(&mut self) -> Result<(), Box<dyn Error>> {
        let Self { session, sounds, .. } = self;
        while let Some(notice) = session.notice() {
            match notice {
                Notice::Knocked(address) if session.others().count() == 0 => {
                    session.admit(address, 1);
                }
                Notice::Knocked(address) => session.turn_away(address),
                news if session.player() == Some(0) => {
                    println!("frame {}: {news:?}", session.frame());
                }
                _ => {}
            }
        }
        let pressed = game::bot(session.player().unwrap_or(0), session.frame());
        session.advance(
            |_| pressed,
            |world, frame| {
                game::advance(world, frame.inputs);
                sounds.record(frame.number, world.events::<Sound>().last_tick());
            },
        )?;
        for effect in sounds.drain() {
            match effect {
                Effect::Play { .. } => self.played += 1,
                Effect::Cancel { .. } => self.cancelled += 1,
            }
        }
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    // With no delay, each peer has to guess even on a link as fast as this one.
    let settings = Settings { input_delay: 0, ..Settings::new("duel 1") };
    let socket = Udp::bind("127.0.0.1:0")?;
    let address = socket.local_addr()?;
    let mut host = Player::new(Session::host(socket, World::new(), settings.clone()));
    (0..50).try_for_each(|_| host.update())?;

    for until in [FRAMES / 2, FRAMES] {
        let socket = Udp::bind("127.0.0.1:0")?;
        let mut guest = Player::new(Session::join(socket, address, World::new(), settings.clone()));
        let mut checksums = [None; 2];
        while checksums.contains(&None) {
            for (player, checksum) in [&mut host, &mut guest].into_iter().zip(&mut checksums) {
                player.update()?;
                if checksum.is_none() && player.session.confirmed() >= until {
                    *checksum = player.session.world_at(until).map(|world| world.checksum());
                }
            }
            // A game would draw, and wait for its next frame.
            std::thread::sleep(Duration::from_millis(1));
        }
        assert_eq!(checksums[0], checksums[1]);
        println!("frame {until}: both have the same world");
    }
    println!("the host played {} sounds, and cancelled {}", host.played, host.cancelled);
    Ok(())
}

#[test]
fn it_runs() {
    main().unwrap();
}
