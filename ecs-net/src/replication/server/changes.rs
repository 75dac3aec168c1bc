//! The things of one sort that have changed since a client's baseline.

use crate::replication::codec::Id;
use crate::replication::table::entry;

#[derive(Default)]
pub(super) struct Changes {
    /// By id, the tick of its last change. It is 0 for an id that is not in `ids`.
    ticks: Vec<u64>,
    ids: Vec<Id>,
}

impl Changes {
    #[inline]
    pub(super) fn note(&mut self, id: Id, tick: u64) {
        if std::mem::replace(entry(&mut self.ticks, id as usize), tick) == 0 {
            self.ids.push(id);
        }
    }

    /// `keep` gets each id and the tick of its last change.
    #[inline]
    pub(super) fn retain(&mut self, mut keep: impl FnMut(Id, u64) -> bool) {
        self.ids.retain(|&id| {
            let tick = &mut self.ticks[id as usize];
            if !keep(id, *tick) {
                *tick = 0;
            }
            *tick != 0
        });
    }

    pub(super) fn sorted(&mut self) -> &[Id] {
        // Most are in order from the tick before, which this sort is quick to see.
        self.ids.sort();
        &self.ids
    }
}
