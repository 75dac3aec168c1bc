//! What a session knows of another player.

use super::message::Status;
use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// How often a message that has had no effect is sent again.
pub(super) const REPEAT: Duration = Duration::from_millis(50);

pub(super) struct Peer<A> {
    pub(super) player: usize,
    pub(super) address: A,
    pub(super) heard: Instant,
    pub(super) is_interrupted: bool,
    pub(super) has_left: bool,
    pub(super) has_bad_frame: bool,
    /// Whether it has sent a status in this round.
    pub(super) knows_round: bool,
    /// The first frame for which the host has not compared the guest's checksum with its own.
    pub(super) unchecked: u32,
    /// The guest's checksums from `unchecked` on, as far as the host has got them or the guest made them.
    pub(super) checksums: VecDeque<u64>,
    told: Option<(Instant, Status<A>)>,
}

impl<A: Clone + PartialEq> Peer<A> {
    pub(super) fn new(player: usize, address: A) -> Self {
        Self {
            player,
            address,
            heard: Instant::now(),
            is_interrupted: false,
            has_left: false,
            has_bad_frame: false,
            knows_round: false,
            unchecked: 0,
            checksums: VecDeque::new(),
            told: None,
        }
    }

    pub(super) fn start_round(&mut self, first_frame: u32) {
        (self.knows_round, self.unchecked, self.told) = (false, first_frame, None);
        self.checksums.clear();
    }

    /// The frame after the last of `checksums`.
    pub(super) fn end_of_checksums(&self) -> u32 {
        self.unchecked + self.checksums.len() as u32
    }

    /// Whether to send this status now: it is new, or was last sent a while ago.
    pub(super) fn is_due(&mut self, status: &Status<A>, now: Instant) -> bool {
        let is_recent = |(when, told): &(Instant, _)| now - *when < REPEAT && told == status;
        let is_due = !self.told.as_ref().is_some_and(is_recent);
        if is_due {
            self.told = Some((now, status.clone()));
        }
        is_due
    }
}
