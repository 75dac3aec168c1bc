//! What the game says that one client may see.

use super::mirror::Mirror;
use crate::replication::codec::Encoded;
use crate::replication::error::Error;
use crate::replication::protocol::number_of;
use ecs_core::prelude::*;
use serde::{Serialize, de::DeserializeOwned};

/// What one client may see in this tick. It starts empty each time, so whatever is not shown again
/// leaves the client's world. See [`Server::update`](super::Server::update).
///
/// A client learns nothing else from the bytes: it knows entities by numbers of its own, given in the
/// order of their visible values. Only two things still follow the server's handles. One is the order
/// of entities that look alike and come into view together. The other is the order within a value
/// that is itself sorted by handle, such as a `BTreeSet<Entity>`.
pub struct View<'a, W: Ecs> {
    pub(super) mirror: &'a mut Mirror<W>,
    pub(super) sight: &'a mut Sight,
}

#[derive(Default)]
pub(super) struct Sight {
    pub(super) shown: Vec<Entity>,
    pub(super) shows_all: bool,
    /// With the component's number.
    pub(super) revealed: Vec<(Entity, usize)>,
    /// With the type's number.
    pub(super) events: Vec<(usize, Result<Encoded, Error>)>,
}

impl Sight {
    pub(super) fn clear(&mut self) {
        self.shown.clear();
        self.shows_all = false;
        self.revealed.clear();
        self.events.clear();
    }
}

impl<W: Ecs> View<'_, W> {
    /// Shows an entity, with those of its components that are named and not private. Its parent and
    /// its children are not shown with it. A dead entity is ignored.
    #[inline]
    pub fn show(&mut self, entity: Entity) {
        self.sight.shown.push(entity);
    }

    /// Shows every entity that has a component which is named and not private, disabled or not. From
    /// its second tick on, this costs only what has changed.
    pub fn show_all(&mut self) {
        self.sight.shows_all = true;
    }

    /// Adds a [private](crate::replication::Protocol::private) component to an entity, if that is shown.
    ///
    /// # Panics
    ///
    /// If the protocol does not name `T`.
    #[track_caller]
    pub fn reveal<T: 'static>(&mut self, entity: Entity)
    where
        W: Has<T>,
    {
        let (number, _) =
            number_of::<T>(self.mirror.protocol.components.iter().map(|it| &it.named));
        self.sight.revealed.push((entity, number));
    }

    /// Sends an event. It reaches the client's world once and in order, with this tick's update or the
    /// first later one that arrives. It may name an entity that was seen until it died in this tick.
    ///
    /// # Panics
    ///
    /// If the protocol does not name `E`.
    #[track_caller]
    pub fn send<E: Serialize + DeserializeOwned + 'static>(&mut self, event: &E)
    where
        W: HasEvent<E>,
    {
        let (number, name) = number_of::<E>(self.mirror.protocol.events.iter().map(|it| &it.named));
        let value = self.mirror.encoder.encode(event, |_, _| false);
        self.sight.events.push((number, value.map_err(|fault| Error::unsendable(name, fault))));
    }
}
