//! Peers of the duel example, on a bad link.

mod desyncs;
mod divergence;
#[path = "../../../examples/duel/game.rs"]
mod game;
mod play;
mod seats;

use crate::link::Link;
use ecs_core::prelude::*;
use ecs_net::rollback::{Effect, Effects, Error, Notice, Session, Settings, Socket};
use game::{Input, Sound, World};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::{Duration, Instant};

/// An address, and its end of the link.
struct Port(usize, Rc<RefCell<Link<usize>>>);

impl Socket for Port {
    type Address = usize;

    fn send(&mut self, to: &usize, packet: &[u8]) {
        assert!(packet.len() <= 1200, "a packet of {} bytes", packet.len());
        self.1.borrow_mut().send(self.0, *to, packet);
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, usize)> {
        let (from, packet) = self.1.borrow_mut().receive(self.0)?;
        buffer[..packet.len()].copy_from_slice(&packet);
        Some((packet.len(), from))
    }
}

struct Peer {
    session: Session<World, Input, Port>,
    /// What this machine alone does to the world in a frame.
    fault: fn(&mut World, u32),
    sounds: Effects<Sound>,
    /// The sounds that were played and not cancelled.
    heard: Vec<(u32, Sound)>,
    cancelled: usize,
    replayed: usize,
    /// By frame, as it was last played.
    inputs: BTreeMap<u32, Vec<Option<Input>>>,
    /// Of each confirmed frame.
    checksums: BTreeMap<u32, u64>,
    notices: Vec<Notice<usize>>,
    error: Option<Error>,
}

impl Peer {
    fn new(session: Session<World, Input, Port>) -> Self {
        let (sounds, heard, cancelled, replayed, inputs, checksums, notices) = Default::default();
        let (fault, error) = (|_: &mut World, _| {}, None);
        Self {
            session,
            fault,
            sounds,
            heard,
            cancelled,
            replayed,
            inputs,
            checksums,
            notices,
            error,
        }
    }

    /// The host seats address `n` as player `n % 10`.
    fn update(&mut self) {
        let (player, number) = (self.session.player(), self.session.frame());
        let before = self.session.confirmed();
        let outcome = self.session.advance(
            |_| game::bot(player.unwrap_or(0), number),
            |world, frame| {
                assert!(frame.number >= before, "a confirmed frame is played again");
                game::advance(world, frame.inputs);
                (self.fault)(world, frame.number);
                self.sounds.record(frame.number, world.events::<Sound>().last_tick());
                let earlier = self.inputs.insert(frame.number, frame.inputs.to_vec());
                self.replayed += usize::from(earlier.is_some());
            },
        );
        self.error = outcome.err();
        for frame in (before..=self.session.confirmed()).filter(|_| player.is_some()) {
            self.checksums.insert(frame, self.session.world_at(frame).unwrap().checksum());
        }
        for effect in self.sounds.drain() {
            match effect {
                Effect::Play { frame, event } => self.heard.push((frame, event)),
                Effect::Cancel { frame, event } => {
                    let played = self.heard.iter().position(|&it| it == (frame, event));
                    self.heard.remove(played.expect("only what was played is cancelled"));
                    self.cancelled += 1;
                }
            }
        }
        while let Some(notice) = self.session.notice() {
            match notice {
                Notice::Knocked(address) if address % 10 == 0 => self.session.turn_away(address),
                Notice::Knocked(address) => self.session.admit(address, address % 10),
                other => self.notices.push(other),
            }
        }
    }
}

struct Table {
    link: Rc<RefCell<Link<usize>>>,
    /// The first is the host, at address 0.
    peers: Vec<Peer>,
}

/// A busy machine must not be taken for a peer that has left.
fn patient() -> Settings {
    Settings { timeout: Duration::from_secs(300), ..Settings::new("duel 1") }
}

impl Table {
    fn new(seed: u64, settings: Settings) -> Self {
        let link = Rc::new(RefCell::new(Link::new(seed)));
        let host = Session::host(Port(0, link.clone()), World::new(), settings);
        Self { link, peers: vec![Peer::new(host)] }
    }

    fn join(&mut self, address: usize, settings: Settings) {
        let port = Port(address, self.link.clone());
        self.peers.push(Peer::new(Session::join(port, 0, World::new(), settings)));
    }

    fn play_until(&mut self, is_done: impl Fn(&[Peer]) -> bool) {
        let started = Instant::now();
        while !is_done(&self.peers) {
            assert!(started.elapsed().as_secs() < 200, "the game has stalled");
            let frames = |peers: &[Peer]| peers.iter().map(|it| it.session.frame()).sum::<u32>();
            let before = frames(&self.peers);
            self.link.borrow_mut().tick();
            self.peers.iter_mut().for_each(Peer::update);
            if frames(&self.peers) == before {
                // Lost packets are sent again by the clock.
                std::thread::sleep(Duration::from_millis(2));
            }
        }
    }

    /// Until every peer has confirmed this many frames more than the host has now.
    fn play(&mut self, frames: u32) {
        self.play_until(|peers| peers.iter().all(|peer| peer.session.player().is_some()));
        let until = self.peers[0].session.confirmed() + frames;
        self.play_until(|peers| {
            peers.iter().for_each(|peer| assert_eq!(peer.error, None));
            peers.iter().all(|peer| peer.session.confirmed() >= until)
        });
    }

    /// Each peer has had the worlds and the sounds of one game with no network.
    fn assert_agreed(&self) {
        let host = &self.peers[0];
        let (mut world, mut checksums, mut sounds) = (World::new(), Vec::new(), Vec::new());
        for frame in 0..=host.session.confirmed() {
            checksums.push(world.checksum());
            game::advance(&mut world, host.inputs.get(&frame).map_or(&[], Vec::as_slice));
            sounds.extend(world.events::<Sound>().last_tick().iter().map(|&it| (frame, it)));
        }
        for peer in &self.peers {
            let frames = *peer.inputs.keys().next().unwrap()..peer.session.confirmed();
            assert!(frames.clone().all(|it| peer.checksums[&it] == checksums[it as usize]));
            let within = |sounds: &[(u32, Sound)]| {
                let mut kept =
                    Vec::from_iter(sounds.iter().filter(|it| frames.contains(&it.0)).copied());
                kept.sort();
                kept
            };
            assert_eq!(within(&peer.heard), within(&sounds));
        }
    }
}
