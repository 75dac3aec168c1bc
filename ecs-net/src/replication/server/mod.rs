//! The server's side.

mod changes;
mod ids;
mod mirror;
mod outbox;
mod picture;
mod view;

pub use view::View;

use super::bytes::Fault;
use super::codec::Form;
use super::erased;
use super::error::{Dropped, Error};
use super::protocol::{Protocol, number_of};
use super::wire::{self, ACKNOWLEDGEMENT, MESSAGE, Packet, REFUSAL};
use ecs_core::prelude::*;
use mirror::Mirror;
use outbox::{Outbox, Progress};
use picture::Picture;
use renet::ClientId;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;

const MAX_BACKLOG: usize = 16 << 20;

/// Works out what to send each client. It does no I/O, and only reads the world. The
/// [module's page](super) has an example.
pub struct Server<W: Ecs> {
    mirror: Mirror<W>,
    clients: BTreeMap<ClientId, Connection>,
    pub(super) dropped: Vec<(ClientId, Dropped)>,
    patience: u64,
    /// Scratch.
    update: Vec<u8>,
}

struct Connection {
    picture: Picture,
    outbox: Outbox,
}

impl<W: Ecs> Server<W> {
    /// A server with no clients.
    ///
    /// # Panics
    ///
    /// If the protocol leaves out a component that a named one requires, or names a relation or a
    /// unique component as a plain one.
    #[track_caller]
    pub fn new(protocol: Protocol<W>) -> Self {
        let (clients, dropped, update) = Default::default();
        Self { mirror: Mirror::new(protocol.finish()), clients, dropped, patience: 600, update }
    }

    /// Sets for how many [updates](Self::update) a client may acknowledge nothing new before it is
    /// dropped. It is 600 by default.
    #[must_use]
    pub fn with_patience(self, updates: u64) -> Self {
        Self { patience: updates, ..self }
    }

    /// Starts afresh with a new [`Client`](super::Client).
    pub fn connect(&mut self, client: ClientId) {
        let outbox = Outbox::new(self.mirror.protocol.hello());
        self.clients.insert(client, Connection { picture: Picture::new(&self.mirror), outbox });
    }

    /// Forgets a client, if it is connected.
    pub fn disconnect(&mut self, client: ClientId) {
        self.clients.remove(&client);
    }

    /// The connected clients, in order.
    pub fn clients(&self) -> impl Iterator<Item = ClientId> {
        self.clients.keys().copied()
    }

    /// The clients that the server has given up on since the last call. It has forgotten them.
    pub fn dropped(&mut self) -> impl Iterator<Item = (ClientId, Dropped)> {
        self.dropped.drain(..)
    }

    /// How many updates there have been.
    pub fn tick(&self) -> u64 {
        self.mirror.tick
    }

    /// The newest tick that a client is known to have had, or 0.
    pub fn acknowledged(&self, client: ClientId) -> u64 {
        self.clients.get(&client).map_or(0, |it| it.outbox.acknowledged_tick())
    }

    /// Takes the world as it is for the next tick, asks `see` what each client may see of it, and
    /// prepares their [packets](Self::packets).
    ///
    /// It compares values, so it may run less often than the game, and is right after a restore.
    pub fn update(&mut self, world: &W, mut see: impl FnMut(ClientId, &mut View<'_, W>)) {
        let Self { mirror, clients, update, .. } = self;
        mirror.look(world);
        let mut serve = |client, Connection { picture, outbox }: &mut Connection| {
            outbox.waited += 1;
            if outbox.waited > self.patience {
                return Err(Dropped::Silent);
            }
            see(client, &mut View { mirror, sight: &mut picture.sight });
            picture.follow(world, mirror, outbox.baseline()).map_err(Dropped::Failed)?;
            if outbox.has_room() {
                update.clear();
                picture.write(mirror, outbox.baseline(), update);
                outbox.post(mirror.tick, update);
            } else if picture.backlog() > MAX_BACKLOG {
                return Err(Dropped::Behind);
            }
            Ok(())
        };
        clients.retain(|&client, connection| {
            serve(client, connection).map_err(|why| self.dropped.push((client, why))).is_ok()
        });
    }

    /// Takes what is ready for a client. With renet, call [`send_to`](Self::send_to) instead.
    pub fn packets(&mut self, client: ClientId) -> impl Iterator<Item = Packet> {
        let mut connection = self.clients.get_mut(&client);
        std::iter::from_fn(move || connection.as_mut()?.outbox.next_packet())
    }

    /// Reads a client's [acknowledgement](super::Client::acknowledgement). One from a stranger is
    /// ignored. With renet, call [`receive_from`](Self::receive_from) instead.
    ///
    /// # Errors
    ///
    /// [`Error::Damaged`], [`Error::TooLarge`] or [`Error::Malformed`].
    pub fn receive(&mut self, client: ClientId, packet: &[u8]) -> Result<(), Error> {
        let (kind, mut body) = wire::open(packet)?;
        let Some(connection) = self.clients.get_mut(&client) else { return Ok(()) };
        match kind {
            ACKNOWLEDGEMENT => {
                let progress = Progress { tick: body.number()?, pieces: body.number()? };
                body.end()?;
                connection.outbox.acknowledge(progress)?;
            }
            REFUSAL => {
                let why = String::from_utf8_lossy(body.0).into_owned();
                self.dropped.push((client, Dropped::Refused(why)));
                self.disconnect(client);
            }
            _ => return Err(wire::unexpected_kind()),
        }
        Ok(())
    }

    /// Reads a message that a client has [packed](super::Client::pack). Its handles become the
    /// server's, or [`Entity::DANGLING`] unless the client saw that entity then and sees it still.
    /// The rest is whatever the client chose, so check it.
    ///
    /// # Errors
    ///
    /// As for [`receive`](Self::receive). A message of another type is malformed.
    ///
    /// # Panics
    ///
    /// If the protocol does not name `M`.
    #[track_caller]
    pub fn unpack<M: DeserializeOwned + 'static>(
        &self,
        client: ClientId,
        packet: &[u8],
    ) -> Result<M, Error> {
        let (number, name) = number_of::<M>(self.mirror.protocol.messages.iter());
        let (MESSAGE, mut body) = wire::open(packet)? else { return Err(wire::unexpected_kind()) };
        let tick: u64 = body.number()?;
        if body.number::<usize>()? != number {
            return Err(Fault::new(format_args!("it is not a `{name}`")).into());
        }
        let lookup = |id| {
            let known = self.clients.get(&client).and_then(|it| it.picture.ids.get(id));
            known.filter(|&(_, since)| since <= tick).map_or(Entity::DANGLING, |(entity, _)| entity)
        };
        let form = Form::of(body.number()?)?;
        let message = erased::read(&mut body, form, &lookup)?;
        body.end()?;
        Ok(message)
    }
}
