//! The client's side.

mod apply;
mod check;
mod replica;
mod update;

use super::bytes::{Fault, Reader};
use super::codec::Encoder;
use super::error::Error;
use super::protocol::{Protocol, number_of};
use super::wire::{self, ACKNOWLEDGEMENT, LAST_PIECE, MAX_PACKET, MESSAGE, PIECE, REFUSAL, UPDATE};
use check::Check;
use ecs_core::prelude::*;
use replica::Replica;
use serde::{Serialize, de::DeserializeOwned};
use update::Update;

/// Keeps a world in step with what a server shows it. It does no I/O. The [module's page](super) has
/// an example.
///
/// The game may spawn entities of its own in that world, link them to the server's, and add components
/// that the protocol does not name. Those stay until the entity goes, or something that they require.
/// It should not change what the server sends, since only the server's changes are sent again. So keep
/// a predicted position in a component of its own.
pub struct Client<W: Ecs> {
    protocol: Protocol<W>,
    replica: Replica,
    stage: Stage,
    tick: u64,
    pieces: u64,
    /// The pieces so far of the hello or of a large update.
    large: Vec<u8>,
    max_update: usize,
}

enum Stage {
    AwaitingHello,
    Running,
    Refused(Error),
}

impl<W: Ecs> Client<W> {
    /// A client for one connection.
    ///
    /// # Panics
    ///
    /// As for [`Server::new`](super::Server::new).
    #[track_caller]
    pub fn new(protocol: Protocol<W>) -> Self {
        let (protocol, stage) = (protocol.finish(), Stage::AwaitingHello);
        let (replica, tick, pieces, large) = Default::default();
        Self { protocol, replica, stage, tick, pieces, large, max_update: 256 << 20 }
    }

    /// Sets the most bytes in one update, such as the first. It is 256 MiB by default.
    #[must_use]
    pub fn with_max_update(self, bytes: usize) -> Self {
        Self { max_update: bytes, ..self }
    }

    /// The [server's tick](super::Server::tick) that the world shows, or 0 before the first update.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Whether an entity is one of the server's.
    pub fn is_replicated(&self, entity: Entity) -> bool {
        self.replica.id(entity).is_some()
    }

    /// Despawns the server's entities, so that the world is ready for another connection.
    pub fn leave(self, world: &mut W) {
        world.despawn_batch(self.replica.entities());
    }

    /// Reads a packet from the server, and returns whether the world has moved to a later tick. An
    /// update is applied whole or not at all, and its events join the world's open tick. With renet,
    /// call [`exchange`](Self::exchange) instead.
    ///
    /// A bounded world needs room for an update's new entities beside those that it despawns.
    ///
    /// # Errors
    ///
    /// Any [`Error`] but `Unsendable`. The client can go on if the packet was an unreliable one, or
    /// is given again; otherwise it should disconnect.
    pub fn receive(&mut self, world: &mut W, packet: &[u8]) -> Result<bool, Error> {
        let (kind, mut body) = wire::open(packet)?;
        match (kind, &self.stage) {
            (_, Stage::Refused(error)) => Err(error.clone()),
            (UPDATE, Stage::AwaitingHello) => Ok(false),
            (UPDATE, Stage::Running) => self.read_update(world, body),
            (PIECE | LAST_PIECE, _) => match body.number::<u64>()? {
                number if number < self.pieces => Ok(false),
                number if number > self.pieces => {
                    Err(Fault::new("a reliable one is missing").into())
                }
                _ => self.add_piece(world, body.0, kind == LAST_PIECE),
            },
            _ => Err(wire::unexpected_kind()),
        }
    }

    /// What to send the server in each tick. It may be lost.
    pub fn acknowledgement(&self) -> Vec<u8> {
        match &self.stage {
            Stage::Refused(error) => wire::packet(REFUSAL, &[], error.to_string().as_bytes()),
            _ => wire::packet(ACKNOWLEDGEMENT, &[self.tick, self.pieces], &[]),
        }
    }

    /// Writes a message for the server to [unpack](super::Server::unpack), with its handles translated.
    /// Send it on any channel of the game's own.
    ///
    /// # Errors
    ///
    /// [`Error::Unsendable`], or [`Error::TooLarge`] if it is over [`MAX_PACKET`].
    ///
    /// # Panics
    ///
    /// If the protocol does not name `M`.
    #[track_caller]
    pub fn pack<M: Serialize + DeserializeOwned + 'static>(
        &self,
        message: &M,
    ) -> Result<Vec<u8>, Error> {
        let (number, name) = number_of::<M>(self.protocol.messages.iter());
        let value = Encoder::default().encode(message, |_, _| false);
        let value = value.map_err(|fault| Error::unsendable(name, fault))?;
        let bytes = value.with_form(|handle| self.replica.id(handle));
        match wire::packet(MESSAGE, &[self.tick, number as u64], &bytes) {
            packet if packet.len() <= MAX_PACKET => Ok(packet),
            packet => Err(Error::TooLarge { bytes: packet.len(), limit: MAX_PACKET }),
        }
    }

    fn add_piece(&mut self, world: &mut W, piece: &[u8], is_last: bool) -> Result<bool, Error> {
        let (before, limit) = (self.large.len(), self.max_update);
        if before + piece.len() > limit {
            return Err(Error::TooLarge { bytes: before + piece.len(), limit });
        }
        self.large.extend_from_slice(piece);
        let mut has_moved = false;
        if is_last {
            let mut whole = std::mem::take(&mut self.large);
            let outcome = match self.stage {
                Stage::Running => self.read_update(world, Reader(&whole)),
                _ => self.read_hello(Reader(&whole)).map(|()| false),
            };
            has_moved = outcome.inspect_err(|_| {
                whole.truncate(before);
                self.large = whole;
            })?;
        }
        self.pieces += 1;
        Ok(has_moved)
    }

    fn read_hello(&mut self, hello: Reader<'_>) -> Result<(), Error> {
        let outcome = self.protocol.check_hello(hello);
        match &outcome {
            Ok(()) => self.stage = Stage::Running,
            Err(error @ (Error::Version(_) | Error::Mismatch(_))) => {
                self.stage = Stage::Refused(error.clone());
            }
            Err(_) => {}
        }
        outcome
    }

    fn read_update(&mut self, world: &mut W, mut reader: Reader<'_>) -> Result<bool, Error> {
        let (tick, since_baseline): (u64, u64) = (reader.number()?, reader.number()?);
        let new_ticks = tick.saturating_sub(self.tick);
        // It has been overtaken, or has itself overtaken a large update that it builds on.
        if new_ticks == 0 || new_ticks > since_baseline {
            return Ok(false);
        }
        let Self { protocol, replica, .. } = self;
        let update = Update::read(reader, new_ticks, protocol, replica)?;
        Check { world, protocol, replica, update: &update }.run()?;
        apply::apply(world, protocol, replica, &update);
        self.tick = tick;
        Ok(true)
    }
}
