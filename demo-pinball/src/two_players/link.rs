//! The session with the other player: meeting, playing frames, and keeping the confirmed ones.

use std::net::SocketAddr;

use anyhow::{Context, Result, ensure};
use ecs_core::prelude::*;
use ecs_net::rollback::{Error, Notice, Session, Settings};

use super::hand::{self, Hand};
use super::role::Role;
use crate::resources::TICK_RATE;
use crate::table::Gallery;
use crate::{World, storage};

const GUEST: usize = 1;
const LEFT: &str = "The other player has left.";

/// What the host chooses for both.
pub(super) struct Terms {
    pub seed: u64,
    /// The table before the first ball.
    pub table: World,
    pub gallery: Gallery,
}

impl Terms {
    fn to_bytes(&self) -> Vec<u8> {
        let tables = storage::pack_tables(std::slice::from_ref(&self.table), &self.gallery);
        [&self.seed.to_le_bytes(), &tables[..]].concat()
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (seed, tables) = bytes.split_first_chunk().context("it is cut short")?;
        let (mut tables, gallery) = storage::unpack_tables(tables)?;
        let table = tables.pop().context("there is none")?;
        Ok(Self { seed: u64::from_le_bytes(*seed), table, gallery })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Waiting,
    Playing,
    /// The other player has been silent for a while.
    Interrupted,
    /// The game cannot go on, for this reason.
    Ended(String),
}

/// A world that both players are known to have had, and how many frames led to it.
pub(super) struct Confirmed {
    pub frame: u32,
    pub world: World,
}

pub(super) struct Link {
    session: Session<World, Hand>,
    /// The host's address is the one that it really bound.
    pub role: Role,
    /// A guest has its own until the host's arrive.
    pub terms: Terms,
    pub status: Status,
    /// The last player whom the host refused for having another revision, and that revision.
    pub refused: Option<(SocketAddr, String)>,
    /// The newest confirmed frame, but none past `last_frame`.
    pub confirmed: Confirmed,
    /// The confirmed frame at which the game ended, until another game starts.
    pub ending: Option<Confirmed>,
    /// The frame at which this player's run ends, once that is known.
    pub last_frame: u32,
}

impl Link {
    pub fn open(mut role: Role, terms: Terms, revision: u32) -> Result<Self> {
        let socket = role.bind()?;
        let revision = format!("pinball revision {revision}");
        let settings = Settings { fps: TICK_RATE as usize, ..Settings::new(revision) };
        let world = terms.table.clone();
        let session = match &mut role {
            Role::Host(address) => {
                *address = socket.local_addr()?;
                let mut session = Session::host(socket, world, settings);
                session.set_greeting(terms.to_bytes());
                session
            }
            Role::Guest(host) => Session::join(socket, *host, world, settings),
        };
        let confirmed = Confirmed { frame: 0, world: terms.table.clone() };
        let (status, last_frame) = (Status::Waiting, u32::MAX);
        Ok(Self {
            session,
            role,
            terms,
            status,
            refused: None,
            confirmed,
            ending: None,
            last_frame,
        })
    }

    /// The newest world, which may rest on a guess at the other player's hand.
    pub fn world(&self) -> &World {
        match self.status {
            Status::Waiting => &self.terms.table,
            Status::Playing | Status::Interrupted => self.session.world(),
            Status::Ended(_) => &self.confirmed.world,
        }
    }

    /// Sends and receives. With a hand it also plays a frame if it can, and says whether it did.
    pub fn exchange(&mut self, own: Option<Hand>) -> bool {
        let table = &self.terms.table;
        let outcome = match (&self.status, own) {
            (Status::Ended(_), _) => return false,
            (Status::Waiting, _) | (_, None) => self.session.poll().map(|()| false),
            (_, Some(own)) => {
                self.session.advance(|_| own, |world, frame| hand::play(world, table, frame.inputs))
            }
        };
        while let Some(notice) = self.session.notice() {
            self.hear(notice);
        }
        // A host whose guest has gone confirms frames by itself, and those do not count.
        if matches!(self.status, Status::Ended(_)) {
            return false;
        }
        let outcome = outcome.map_err(Self::explain);
        if let Err(error) = self.take_seat() {
            self.status = Status::Ended(format!("The host's table cannot be played: {error:#}"));
            return false;
        }
        self.keep_confirmed();
        outcome.unwrap_or_else(|reason| {
            self.status = Status::Ended(reason);
            false
        })
    }

    fn hear(&mut self, notice: Notice<SocketAddr>) {
        let is_host = matches!(self.role, Role::Host(_));
        match (notice, &self.status) {
            (_, Status::Ended(_)) => {}
            (Notice::Knocked(address), Status::Waiting) => {
                self.session.admit(address, GUEST);
                self.status = Status::Playing;
            }
            (Notice::Knocked(address), _) => self.session.turn_away(address),
            (Notice::OtherRevision { address, theirs }, _) => {
                self.refused = Some((address, theirs))
            }
            (Notice::Left(_), _) if is_host => self.status = Status::Ended(LEFT.into()),
            (Notice::Interrupted(_), Status::Playing) => self.status = Status::Interrupted,
            (Notice::Resumed(_), Status::Interrupted) => self.status = Status::Playing,
            _ => {}
        }
    }

    /// Starts a guest's game once the host's terms are here.
    fn take_seat(&mut self) -> Result<()> {
        let is_waiting = matches!((self.role, &self.status), (Role::Guest(_), Status::Waiting));
        if is_waiting && self.session.player().is_some() {
            let terms = Terms::from_bytes(self.session.greeting())?;
            // Only the table in the terms has been checked.
            let is_same = terms.table.checksum() == self.session.world().checksum();
            ensure!(is_same && self.session.frame() == 0, "its game has already begun");
            self.confirmed.world.clone_from(&terms.table);
            (self.terms, self.status) = (terms, Status::Playing);
        }
        Ok(())
    }

    fn keep_confirmed(&mut self) {
        let newest = self.session.confirmed().min(self.last_frame);
        for frame in self.confirmed.frame + 1..=newest {
            let world =
                self.session.world_at(frame).expect("each confirmed frame is kept for a poll");
            if !hand::is_over(world) {
                self.ending = None;
            } else if self.ending.is_none() {
                self.ending = Some(Confirmed { frame, world: world.clone() });
            }
            if frame == newest {
                self.confirmed.frame = frame;
                self.confirmed.world.clone_from(world);
            }
        }
    }

    fn explain(error: Error) -> String {
        match error {
            Error::HostLeft => LEFT.into(),
            Error::TurnedAway => "The host already has a second player.".into(),
            Error::Revision { ours, theirs } => {
                format!("The host has {theirs}, and this is {ours}. Both need the same release.")
            }
            other => format!("The game cannot go on, because {other}"),
        }
    }
}
