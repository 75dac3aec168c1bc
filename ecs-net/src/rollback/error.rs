//! Why a session ends.

use ecs_core::Mismatch;
use std::fmt;

/// Why a [`Session`](super::Session) has ended. Its world can still be read.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The host has another [`revision`](super::Settings::revision).
    #[error("the host has another revision of the game: it has {theirs}, and this is {ours}")]
    Revision {
        /// This peer's.
        ours: String,
        /// The host's.
        theirs: String,
    },
    /// The host called [`turn_away`](super::Session::turn_away).
    #[error("the host has no seat for another player")]
    TurnedAway,
    /// The host said goodbye, or was silent for the [`timeout`](super::Settings::timeout).
    #[error("the host has left the game")]
    HostLeft,
    /// The host can hear this other guest, but we cannot.
    #[error("player {0} cannot be reached from here")]
    Unreachable(usize),
    /// Two peers played the same inputs, and have different worlds.
    #[error("{0}")]
    Desync(Desync),
    /// A world could not be saved or loaded, for this reason.
    #[error("the world could not be passed between peers: {0}")]
    Save(String),
}

/// The first frame at which a guest's world differs from the host's. It prints as a report.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Desync {
    /// The worlds differ at the start of this frame, so the fault is in playing the one before.
    pub frame: u32,
    /// The player who disagrees with the host.
    pub guest: usize,
    /// Every difference, with this peer's values as `ours`. Only those two peers have it, and only
    /// if the other stayed long enough to send its world.
    pub differences: Vec<Mismatch>,
}

impl fmt::Display for Desync {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { frame, guest, differences } = self;
        write!(f, "the worlds of the host and player {guest} first differ at frame {frame}")?;
        differences.iter().try_for_each(|difference| write!(f, "\n  {difference}"))
    }
}
