//! What a session does with each message.

use super::{HOST, Notice, Round, Session};
use crate::rollback::engine::Input;
use crate::rollback::error::Error;
use crate::rollback::message::{
    self, Message, Progress, Revision, RoundId, RoundMessage, SaveKind, Seating, Status,
};
use crate::rollback::peer::Peer;
use crate::rollback::settings::{MAX_PLAYERS, MAX_UNCONFIRMED};
use crate::rollback::socket::Socket;
use crate::rollback::transfer::{Download, Upload};
use ecs_core::{SerdeWorld, prelude::*};
use std::time::Instant;

/// Strangers add no notice once this many wait.
const MAX_NOTICES: usize = 64;

impl<W: SerdeWorld + Clone, I: Input, S: Socket> Session<W, I, S> {
    pub(super) fn receive(&mut self) -> Result<(), Error> {
        for (from, message) in message::receive(&mut self.socket) {
            let place = self.peers.iter().position(|peer| peer.address == from);
            match (message, place, self.round.is_some()) {
                (Message::Knock(theirs), None, true) if self.is_host() => self.answer(from, theirs),
                (Message::OtherRevision(theirs), Some(_), false) => {
                    let ours = self.settings.revision.clone();
                    return Err(Error::Revision { ours, theirs: theirs.describe() });
                }
                (Message::TurnedAway, Some(_), false) => return Err(Error::TurnedAway),
                (Message::Round(id, message), Some(place), _) => self.hear(place, id, message)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn answer(&mut self, address: S::Address, theirs: Revision) {
        let ours = Revision::of(&self.settings.revision);
        let notice = if theirs == ours {
            Notice::Knocked(address)
        } else {
            message::send(&mut self.socket, &address, &Message::OtherRevision(ours));
            Notice::OtherRevision { address, theirs: theirs.describe() }
        };
        if self.notices.len() < MAX_NOTICES && !self.notices.contains(&notice) {
            self.notices.push_back(notice);
        }
    }

    /// `place` is the sender's among the peers.
    fn hear(
        &mut self,
        place: usize,
        id: RoundId,
        message: RoundMessage<S::Address>,
    ) -> Result<(), Error> {
        let sender = self.peers[place].player;
        let is_next = |round: &Round<I>| id.game == round.id.game && id.number > round.id.number;
        if let RoundMessage::Status(Status { progress, .. }) = &message
            && let Progress::Host { seating: Some(seating), .. } = progress
            && sender == HOST
            && self.round.as_ref().is_none_or(is_next)
        {
            self.take_seat(id, seating);
        }
        let Some(round) = self.round.as_mut().filter(|round| round.id == id) else { return Ok(()) };
        self.peers[place].heard = Instant::now();
        match message {
            RoundMessage::Inputs(message) => round.engine.receive(sender, message),
            RoundMessage::Status(status) => self.hear_status(place, status),
            RoundMessage::Fetch { save, pieces } => {
                self.prepare_upload(save)?;
                let upload = self.upload.iter().filter(|upload| upload.save == save);
                for piece in upload.flat_map(|upload| upload.answer(&pieces)) {
                    let to = &self.peers[place].address;
                    message::send(&mut self.socket, to, &Message::Round(id, piece));
                }
            }
            RoundMessage::Piece { save, index, count, bytes } => {
                let completes = |it: &mut Download| {
                    (it.save, it.source) == (save, sender) && it.add(index, count, bytes)
                };
                if let Some(download) = self.download.take_if(completes) {
                    self.open(&download).map_err(Error::Save)?;
                }
            }
        }
        Ok(())
    }

    fn take_seat(&mut self, id: RoundId, seating: &Seating<S::Address>) {
        let Seating { first_frame, you, other_guests } = seating;
        let mut is_taken = [false; MAX_PLAYERS];
        let mut players = other_guests.iter().map(|guest| guest.0).chain([*you, HOST]);
        let take = |player| {
            is_taken.get_mut(player).is_some_and(|it: &mut bool| !std::mem::replace(it, true))
        };
        if !players.all(take) || *first_frame > i32::MAX as u32 {
            return;
        }
        if self.round.is_none() {
            self.notices.push_back(Notice::Joined(HOST));
        }
        let seat = |peer: &Peer<S::Address>| (peer.player, peer.address.clone());
        self.unseat(|peer| peer.player != HOST && !other_guests.contains(&seat(peer)));
        for (player, address) in other_guests {
            if self.peers.iter().all(|peer| peer.player != *player) {
                self.peers.push(Peer::new(*player, address.clone()));
                self.notices.push_back(Notice::Joined(*player));
            }
        }
        self.start_round(id, *you, *first_frame);
    }

    fn hear_status(&mut self, place: usize, status: Status<S::Address>) {
        let Some(round) = &self.round else { return };
        let peer = &mut self.peers[place];
        match status.progress {
            Progress::Guest { first_frame, checksums } if round.player == HOST => {
                let known = peer.end_of_checksums().checked_sub(first_frame);
                let new = checksums.into_iter().skip(known.map_or(usize::MAX, |it| it as usize));
                peer.checksums.extend(new.take(MAX_UNCONFIRMED as usize - peer.checksums.len()));
            }
            Progress::Host { confirmed, unchecked, bad_frame, .. } if peer.player == HOST => {
                self.confirmed = self.confirmed.max(confirmed.min(round.engine.settled()));
                while peer.unchecked < unchecked && peer.checksums.pop_front().is_some() {
                    peer.unchecked += 1;
                }
                if self.bad_frame.is_none() && bad_frame.is_some() {
                    self.bad_frame = bad_frame;
                    self.download = Some(Download::new(SaveKind::BadFrame, HOST));
                }
            }
            _ => return,
        }
        peer.knows_round = true;
        peer.has_bad_frame |= status.has_bad_frame;
        peer.has_left |= status.is_leaving;
    }

    /// The frame that a save is of, and what goes with it.
    fn subject(&self, save: SaveKind) -> Option<(u32, &[u8])> {
        match save {
            SaveKind::Start => Some((self.round.as_ref()?.engine.first_frame(), &self.greeting)),
            SaveKind::BadFrame => Some((self.bad_frame?.frame, &[])),
        }
    }

    fn prepare_upload(&mut self, kind: SaveKind) -> Result<(), Error> {
        if self.upload.as_ref().is_none_or(|upload| upload.save != kind)
            && let Some((frame, greeting)) = self.subject(kind)
            && let Some(world) = self.history.get(frame)
        {
            let save = world.to_bytes().map_err(|error| error.to_string());
            let upload = save.and_then(|bytes| Upload::new(kind, greeting, &bytes));
            self.upload = Some(upload.map_err(Error::Save)?);
        }
        Ok(())
    }

    fn open(&mut self, download: &Download) -> Result<(), String> {
        let (greeting, bytes) = download.contents().ok_or("it is cut short")?;
        let theirs = W::from_bytes(bytes).map_err(|error| error.to_string())?;
        let Some((frame, _)) = self.subject(download.save) else { return Ok(()) };
        match download.save {
            SaveKind::Start => {
                self.greeting = greeting.to_vec();
                self.world.clone_from(&theirs);
                self.history.set(frame, &self.world);
            }
            SaveKind::BadFrame => {
                let differences = self.history.get(frame).map(|ours| ours.differences(&theirs));
                self.differences = Some(differences.unwrap_or_default());
            }
        }
        Ok(())
    }
}
