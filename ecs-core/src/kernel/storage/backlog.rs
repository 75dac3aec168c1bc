//! Noticing, in a debug build, that a game never empties a list that the world keeps for it.

use super::columns::Columns;
use super::row::BLOCK;
use crate::kernel::declare::layout::{Has, Layout, info};
use crate::kernel::declare::visitor::Visitor;

/// How long a list may get, beyond an entry for each row of its column.
const MOST_WAITING: usize = 1 << 20;
/// How many values are added between two checks.
pub(super) const INTERVAL: usize = 4096;

pub(super) fn check<W: Layout>(columns: &Columns<W>) {
    W::__each_component(&mut Check(columns));
}

struct Check<'a, W: Layout>(&'a Columns<W>);

impl<W: Layout> Visitor<W> for Check<'_, W> {
    fn component<T: 'static>(&mut self)
    where
        W: Has<T>,
    {
        let column = self.0.of::<T>();
        let reclaimed =
            if const { info::<W, T>().is_reclaimed() } { column.backlog().0 } else { 0 };
        check_lists(column.header(), reclaimed);
    }
}

fn check_lists(header: &super::Header, reclaimed: usize) {
    let (name, most) = (header.name(), MOST_WAITING + header.present().blocks() * BLOCK);
    let removed = header.changes().map_or(0, |changes| changes.removed_this_tick.len());
    assert!(
        removed <= most,
        "`{name}` has been removed {removed} times in one tick; call `end_tick` once a frame"
    );
    assert!(
        reclaimed <= most,
        "{reclaimed} values of `{name}` wait to be reclaimed; call `reclaim`, or run a system that takes `Reclaimed`"
    );
}
