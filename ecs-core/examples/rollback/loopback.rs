//! Two bots that play each other over UDP on this computer, with a slow link between them.

use super::game;
use super::netcode::{Config, Simulation};
use ggrs::{DesyncDetection, Frame, GgrsError, GgrsEvent, Message, P2PSession, PlayerType};
use std::collections::VecDeque;
use std::error::Error;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

/// Frames between a press and its effect.
pub const INPUT_DELAY: usize = 2;
/// Frames that a packet takes. It is more than the input delay, so the peers must predict.
const LATENCY: u64 = 5;
const PATIENCE: Duration = Duration::from_secs(300);

type Outcome<T> = Result<T, Box<dyn Error>>;

/// Plays until both peers have confirmed `frames` frames, and keeps only those checksums.
pub fn play(frames: Frame) -> Outcome<[Simulation; 2]> {
    let (a, b) = (Link::bind()?, Link::bind()?);
    let (to_a, to_b) = (a.socket.local_addr()?, b.socket.local_addr()?);
    let mut peers = [Peer::join(0, a, to_b)?, Peer::join(1, b, to_a)?];
    let started = Instant::now();
    while peers.iter().any(|peer| peer.settled < frames) {
        if started.elapsed() > PATIENCE {
            return Err("the peers stopped hearing from each other".into());
        }
        // A game would wait for its next frame here. This waits only if neither peer can go on.
        if !(peers[0].step()? | peers[1].step()?) {
            std::thread::sleep(Duration::from_millis(1));
        }
    }
    Ok(peers.map(|Peer { mut simulation, .. }| {
        simulation.checksums.truncate(frames as usize + 1);
        simulation
    }))
}

struct Peer {
    player: usize,
    session: P2PSession<Config>,
    simulation: Simulation,
    /// The latest frame that was simulated from confirmed inputs alone.
    settled: Frame,
}

impl Peer {
    fn join(player: usize, link: Link, other: SocketAddr) -> Outcome<Self> {
        let session = ggrs::SessionBuilder::new()
            .with_input_delay(INPUT_DELAY)
            .with_desync_detection_mode(DesyncDetection::On { interval: 1 })
            .with_disconnect_timeout(PATIENCE)
            .add_player(PlayerType::Local, player)?
            .add_player(PlayerType::Remote(other), 1 - player)?
            .start_p2p_session(link)?;
        Ok(Self { player, session, simulation: Simulation::start(), settled: 0 })
    }

    /// Returns whether the game moved on.
    fn step(&mut self) -> Outcome<bool> {
        let frame = self.session.current_frame();
        self.session.add_local_input(self.player, game::bot(self.player, frame))?;
        match self.session.advance_frame() {
            Ok(requests) => self.simulation.fulfil(requests),
            Err(GgrsError::NotSynchronized | GgrsError::PredictionThreshold) => return Ok(false),
            Err(error) => return Err(error.into()),
        }
        self.settled = self.session.confirmed_frame().min(frame);
        for event in self.session.events() {
            if let GgrsEvent::DesyncDetected { frame, .. } = event {
                return Err(format!("the peers disagree on frame {frame}").into());
            }
        }
        Ok(self.session.current_frame() > frame)
    }
}

/// A socket that holds back what arrives. A real game would use `ggrs::UdpNonBlockingSocket`.
struct Link {
    socket: UdpSocket,
    /// ggrs polls once a frame, so this is the link's clock.
    polls: u64,
    held: VecDeque<(u64, SocketAddr, Message)>,
}

impl Link {
    fn bind() -> std::io::Result<Self> {
        let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
        socket.set_nonblocking(true)?;
        Ok(Self { socket, polls: 0, held: VecDeque::new() })
    }
}

impl ggrs::NonBlockingSocket<SocketAddr> for Link {
    fn send_to(&mut self, message: &Message, address: &SocketAddr) {
        let packet = postcard::to_allocvec(message).expect("a message is plain data");
        // A packet that cannot be sent counts as lost, and ggrs sends it again.
        _ = self.socket.send_to(&packet, address);
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        self.polls += 1;
        let mut packet = [0; 4096];
        while let Ok((len, from)) = self.socket.recv_from(&mut packet) {
            if let Ok(message) = postcard::from_bytes(&packet[..len]) {
                self.held.push_back((self.polls + LATENCY, from, message));
            }
        }
        let due = self.held.partition_point(|(due, ..)| *due <= self.polls);
        self.held.drain(..due).map(|(_, from, message)| (from, message)).collect()
    }
}
