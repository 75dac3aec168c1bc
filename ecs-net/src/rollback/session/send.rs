//! What a session tells the others.

use super::{HOST, Round, Session};
use crate::rollback::engine::Input;
use crate::rollback::message::{self, Message, Progress, Revision, RoundMessage, Seating, Status};
use crate::rollback::peer::{Peer, REPEAT};
use crate::rollback::socket::Socket;
use ecs_core::SerdeWorld;
use std::time::Instant;

/// How many checksums go in one status.
const MAX_CHECKSUMS: usize = 64;
/// Nobody waits to answer a goodbye, so it is sent several times. If all are lost, the timeout serves.
const GOODBYES: usize = 5;

impl<W: SerdeWorld + Clone, I: Input, S: Socket> Session<W, I, S> {
    pub(super) fn send(&mut self) {
        let now = Instant::now();
        let Some(round) = &mut self.round else { return self.knock(now) };
        let inputs = round.engine.flush().into_iter();
        let mut messages: Vec<_> = inputs.map(|(to, it)| (to, RoundMessage::Inputs(it))).collect();
        if let Some(download) = &mut self.download {
            messages.extend(download.request(now).map(|request| (download.source, request)));
        }
        for place in 0..self.peers.len() {
            if let Some(status) = self.status_for(&self.peers[place])
                && self.peers[place].is_due(&status, now)
            {
                messages.push((self.peers[place].player, RoundMessage::Status(status)));
            }
        }
        messages.into_iter().for_each(|(player, message)| self.tell(player, message));
    }

    pub(super) fn say_goodbye(&mut self) {
        for place in (0..self.peers.len()).flat_map(|place| [place; GOODBYES]) {
            if let Some(status) = self.status_for(&self.peers[place]) {
                let goodbye = RoundMessage::Status(Status { is_leaving: true, ..status });
                self.tell(self.peers[place].player, goodbye);
            }
        }
    }

    fn knock(&mut self, now: Instant) {
        if self.knocked.is_none_or(|when| now - when >= REPEAT) {
            self.knocked = Some(now);
            let knock = Message::Knock(Revision::of(&self.settings.revision));
            message::send(&mut self.socket, &self.peers[0].address, &knock);
        }
    }

    fn tell(&mut self, player: usize, message: RoundMessage<S::Address>) {
        if let Some(Round { id, .. }) = self.round
            && let Some(peer) = self.peers.iter().find(|peer| peer.player == player)
        {
            message::send(&mut self.socket, &peer.address, &Message::Round(id, message));
        }
    }

    /// `None` between two guests.
    fn status_for(&self, peer: &Peer<S::Address>) -> Option<Status<S::Address>> {
        let round = self.round.as_ref()?;
        let progress = match (round.player, peer.player) {
            (HOST, you) => {
                let others = self.peers.iter().filter(|other| other.player != you);
                let seating = (!peer.knows_round).then(|| Seating {
                    first_frame: round.engine.first_frame(),
                    you,
                    other_guests: others.map(|it| (it.player, it.address.clone())).collect(),
                });
                let Self { confirmed, bad_frame, .. } = *self;
                Progress::Host { seating, confirmed, unchecked: peer.unchecked, bad_frame }
            }
            (_, HOST) => Progress::Guest {
                first_frame: peer.unchecked,
                checksums: peer.checksums.iter().copied().take(MAX_CHECKSUMS).collect(),
            },
            _ => return None,
        };
        Some(Status { progress, has_bad_frame: self.differences.is_some(), is_leaving: false })
    }
}
