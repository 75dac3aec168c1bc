//! Sharing a query's matches among rayon's threads.

use super::iter::QueryIter;
use super::term::{QueryData, QueryFilter};
use crate::kernel::storage::{BLOCK, Walk};
use core::ops::Range;

/// Fewer matches than this stay on the calling thread.
const FEWEST_SHARED: usize = 1024;
/// More pieces than threads, so that uneven work evens out.
const PIECES_PER_THREAD: usize = 8;

impl<'w, Q: QueryData + Send, F: QueryFilter> QueryIter<'w, Q, F> {
    /// `for_each` on rayon's threads, each on the tuned path, in no defined order. Fewer than 1,024
    /// matches stay on the calling thread. Needs the `rayon` feature.
    ///
    /// Waking threads takes microseconds, so this pays only if the work per entity is heavy.
    ///
    #[doc = example!()]
    /// world.stamp_many::<Good>(10_000, |i, good| good.position.x = i as f32);
    /// world.query_mut::<&mut Position>().par_for_each(|p| p.y = p.x.sqrt());
    /// ```
    pub fn par_for_each(self, visit: impl Fn(Q::Item<'w>) + Sync) {
        let count = self.walk.clone().count(&self.selection);
        if count < FEWEST_SHARED || rayon::current_num_threads() == 1 {
            return self.visit_here(&visit);
        }
        let (loaded, blocks) = self.walk.clone().split();
        Self { walk: loaded, ..self }.visit_here(&visit);
        let piece = (count / (rayon::current_num_threads() * PIECES_PER_THREAD)).max(BLOCK);
        self.share(blocks, piece, &visit);
    }

    /// `for_each(visit)` would call through `&V`, which can leave `visit` outside the tuned loop.
    fn visit_here(self, visit: &impl Fn(Q::Item<'w>)) {
        self.for_each(
            #[inline(always)]
            |item| (*visit)(item),
        );
    }

    /// Halves `blocks`, which only this call may visit, until at most `piece` of their rows match.
    fn share(self, blocks: Range<usize>, piece: usize, visit: &(impl Fn(Q::Item<'w>) + Sync)) {
        let walk = Walk::over(&self.selection, blocks.clone());
        if walk.clone().count(&self.selection) <= piece {
            return Self { walk, ..self }.visit_here(visit);
        }
        let middle = blocks.start.midpoint(blocks.end);
        let twin = Self { walk, ..self };
        rayon::join(
            move || twin.share(blocks.start..middle, piece, visit),
            move || self.share(middle..blocks.end, piece, visit),
        );
    }
}
