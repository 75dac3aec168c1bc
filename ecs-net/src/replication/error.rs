//! Why a packet is refused, or a client dropped.

use super::bytes::Fault;
use ecs_core::Entity;

/// Why a packet or a message was refused. It has changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Its CRC is wrong.
    #[error("the packet is damaged")]
    Damaged,
    /// It is over [`MAX_PACKET`](super::MAX_PACKET), or would take an update over the
    /// [client's limit](super::Client::with_max_update).
    #[error("{bytes} bytes is over the limit of {limit}")]
    TooLarge {
        /// Its size, or the update's so far.
        bytes: usize,
        /// The limit that it broke.
        limit: usize,
    },
    /// It is whole, but the other side would never send it, for this reason.
    #[error("the packet makes no sense: {0}")]
    Malformed(String),
    /// The server's wire format is this other version.
    #[error("the server speaks version {0} of the wire format, and this client version 1")]
    Version(u64),
    /// The two sides' [protocols](super::Protocol) differ in this, such as "component `position`".
    #[error("the server and the client differ in {0}")]
    Mismatch(String),
    /// The client's game has despawned an entity that is the server's. Disable it instead.
    #[error("entity {0} is the server's, but was despawned here")]
    Despawned(Entity),
    /// The client's world cannot take the update: it is full, or its game has made a change that
    /// conflicts with the server's.
    #[error("the update does not fit this world: {0}")]
    Conflict(String),
    /// A value's `Serialize` failed, or its `Deserialize` could not read what that wrote.
    #[error("`{name}` cannot be sent: {cause}")]
    Unsendable {
        /// The name of the component, resource, event or message.
        name: &'static str,
        /// What serde said.
        cause: String,
    },
}

impl Error {
    pub(super) fn unsendable(name: &'static str, fault: Fault) -> Self {
        Self::Unsendable { name, cause: fault.to_string() }
    }
}

#[doc(hidden)]
impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Malformed(fault.to_string())
    }
}

/// Why a server has [dropped](super::Server::dropped) a client.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Dropped {
    /// It acknowledged nothing new for the server's [patience](super::Server::with_patience).
    #[error("it has stopped acknowledging")]
    Silent,
    /// About 16 MiB of events and despawns were waiting for it.
    #[error("it has fallen too far behind")]
    Behind,
    /// It has another protocol. The words are the client's own, so do not trust them.
    #[error("it refused to start: {0:?}")]
    Refused(String),
    /// Something that it may see could not be sent.
    #[error(transparent)]
    Failed(Error),
}
