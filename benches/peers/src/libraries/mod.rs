//! The other libraries, a file each.

#[cfg(feature = "peers")]
pub(crate) mod bevy;
#[cfg(feature = "peers")]
pub(crate) mod flecs;
#[cfg(feature = "peers")]
mod freecs;
#[cfg(feature = "peers")]
mod gecs;
mod hecs;
#[cfg(feature = "peers")]
mod shipyard;
#[cfg(feature = "peers")]
mod specs;

use crate::Entry;
use crate::workloads::{Aged, Workload};

/// The entries of every other library that is compiled in and can do the workload.
pub fn peers(workload: Workload) -> Vec<Entry> {
    let hecs = workload.entries::<hecs::Hecs>();
    #[cfg(feature = "peers")]
    if workload != Workload::IterateForLoop {
        let all = [
            hecs,
            workload.entries::<bevy::Bevy>(),
            workload.entries::<flecs::Flecs>(),
            workload.entries::<shipyard::Shipyard>(),
            workload.entries::<specs::Specs>(),
            workload.fixed_entries::<gecs::Gecs>(),
            workload.entries::<freecs::Freecs>(),
        ];
        return all.into_iter().flatten().collect();
    }
    hecs
}

/// The entries of hecs, which stands for the libraries whose tables never have holes.
pub fn aged_peer(aged: Aged) -> Vec<Entry> {
    aged.entries::<hecs::Hecs>()
}
