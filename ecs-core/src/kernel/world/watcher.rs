//! Mirroring one component outside the world.

use crate::kernel::declare::layout::info;
use crate::kernel::storage::revision::{CHANGED_IN_SECRET, UNKNOWN};
use crate::kernel::storage::{BLOCK, Data, Matcher, Row, rows_in};
use crate::{Entity, Has};
use alloc::vec::Vec;
use core::fmt;

/// A copy of every `T` in a world, which reports each difference since it last looked. Keep it outside
/// the world, beside the renderer or whatever else mirrors the game.
///
/// It compares values, so it is right after a restore or a load, for disabled entities, and however
/// seldom it runs. Change tracking is none of those, being part of the game's state. In an
/// `#[incremental]` world it skips the blocks that nothing has written.
///
#[doc = example!()]
/// let mut watcher = ecs_core::Watcher::<Sprite>::default();
/// let mut drawn = std::collections::BTreeMap::new();
/// let mut draw = |world: &World| {
///     watcher.update(world, |entity, _old, new| match new {
///         Some(sprite) => _ = drawn.insert(entity, sprite.0),
///         None => _ = drawn.remove(&entity),
///     });
///     drawn.len()
/// };
///
/// let snapshot = world.clone();
/// world.spawn(Sprite(7));
/// assert_eq!(draw(&world), 1);
/// world.clone_from(&snapshot);
/// assert_eq!(draw(&world), 0);
/// ```
#[derive(Clone)]
pub struct Watcher<T> {
    /// By slot, each with the entity that had it.
    values: Vec<Option<(Entity, T)>>,
    blocks: Vec<Block>,
    /// The slot of each row that had a value.
    slots: Vec<u32>,
    /// The blocks that an update looks at, each with its new revisions. Kept for its memory.
    stale: Vec<(usize, [u64; 2])>,
}

/// A block of rows, as it was last seen.
#[derive(Clone, Copy, Default)]
struct Block {
    /// The rows that had a value.
    rows: u64,
    /// The revisions of its entities and of its values.
    revisions: [u64; 2],
}

impl<T> Default for Watcher<T> {
    fn default() -> Self {
        Self { values: Vec::new(), blocks: Vec::new(), slots: Vec::new(), stale: Vec::new() }
    }
}

impl<T: Clone + PartialEq + 'static> Watcher<T> {
    /// Calls `report` with the entity, the old value and the new one, for each `T` that has come, gone
    /// or changed since the last update. Those that have gone come first.
    ///
    /// A value that holds a NaN equals nothing, so it may be reported again without a change.
    pub fn update<W: Has<T>>(
        &mut self,
        world: &W,
        mut report: impl FnMut(Entity, Option<&T>, Option<&T>),
    ) {
        let data = &W::__storage(world).data;
        self.find_stale(data);
        self.report_removals(data, &mut report);
        let (column, directory) = (data.columns.of::<T>(), data.entities.directory());

        // Before any more user code, so that after a panic every value that is kept has its row.
        for &(block, revisions) in &self.stale {
            let rows = column.header().present().word(block);
            if !self.blocks[block].has_same_holders(rows, revisions) {
                for row in rows_in(block, rows) {
                    self.slots[row.0] = directory.at(row).slot() as u32;
                }
            }
            self.blocks[block] = Block { rows, revisions: [UNKNOWN; 2] };
        }
        for &(block, revisions) in &self.stale {
            for row in rows_in(block, self.blocks[block].rows) {
                let (slot, Some(new)) = (self.slots[row.0] as usize, column.get(row)) else {
                    continue;
                };
                if slot >= self.values.len() {
                    self.values.resize_with(slot + 1, || None);
                }
                match &mut self.values[slot] {
                    Some((_, old)) if old == new => {}
                    Some((entity, old)) => {
                        report(*entity, Some(old), Some(new));
                        old.clone_from(new);
                    }
                    vacant => {
                        report(directory.at(row), None, Some(new));
                        *vacant = Some((directory.at(row), new.clone()));
                    }
                }
            }
            self.blocks[block].revisions = revisions;
        }
    }

    /// The value that an entity had at the last update.
    pub fn get(&self, entity: Entity) -> Option<&T> {
        let (holder, value) = self.values.get(entity.slot())?.as_ref()?;
        (*holder == entity).then_some(value)
    }

    fn find_stale<W: Has<T>>(&mut self, data: &Data<W>) {
        let header = data.columns.of::<T>().header();
        let blocks = self.blocks.len().max(header.present().blocks_in_use());
        self.blocks.resize(blocks, Block::default());
        self.slots.resize(blocks * BLOCK, 0);
        self.stale.clear();
        let (mut entities, mut values) =
            (data.entities.row_revisions().reader(), header.revisions().reader());
        for (block, seen) in self.blocks.iter().enumerate() {
            let revisions = [entities.number(block), values.number(block)];
            if revisions != seen.revisions || revisions.contains(&UNKNOWN) {
                self.stale.push((block, revisions));
            } else if let Some(same) = const { <W as Has<T>>::COPYING.check() } {
                let pair =
                    |row: Row| self.get(data.entities.at(row)).zip(data.columns.of::<T>().get(row));
                let are_same =
                    rows_in(block, seen.rows).all(|row| pair(row).is_some_and(|(a, b)| same(a, b)));
                assert!(are_same, "in `{}`, {CHANGED_IN_SECRET}", info::<W, T>().name());
            }
        }
    }

    fn report_removals<W: Has<T>>(
        &mut self,
        data: &Data<W>,
        report: &mut impl FnMut(Entity, Option<&T>, Option<&T>),
    ) {
        let present = data.columns.of::<T>().header().present();
        for &(block, revisions) in &self.stale {
            if self.blocks[block].has_same_holders(present.word(block), revisions) {
                continue;
            }
            self.blocks[block].revisions = [UNKNOWN; 2];
            for row in rows_in(block, self.blocks[block].rows) {
                if let Some(entry) = self.values.get_mut(self.slots[row.0] as usize)
                    && let Some((entity, old)) = entry
                    && !data.entities.row(*entity).is_some_and(|row| present.contains(row.0))
                {
                    report(*entity, Some(old), None);
                    *entry = None;
                }
            }
        }
    }
}

impl Block {
    /// Whether the same entities are known to have a value, in the same rows.
    fn has_same_holders(&self, rows: u64, [entities, _]: [u64; 2]) -> bool {
        self.rows == rows && self.revisions[0] == entities && entities != UNKNOWN
    }
}

impl<T: fmt::Debug> fmt::Debug for Watcher<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map()
            .entries(self.values.iter().flatten().map(|(entity, value)| (entity, value)))
            .finish()
    }
}
