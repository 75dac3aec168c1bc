//! Finding the entities whose component may have changed, by the revisions of its blocks.

use crate::kernel::declare::layout::Layout;
use crate::kernel::storage::revision::UNKNOWN;
use crate::kernel::storage::{BLOCK, BitSet, Data, Matcher, Row, rows_in};
use crate::{ComponentInfo, Ecs, Entity};
use alloc::vec::Vec;

/// Tells a tool which entities it needs to look at again, for one component of any type. Keep it outside
/// the world. To mirror a component whose type you know, use a [`Watcher`](crate::Watcher).
///
/// It is right after a restore or a load. In an `#[incremental]` world it skips the blocks that nothing
/// has written; in any other it shows every holder every time.
///
#[doc = example!()]
/// let sprite = World::components().iter().find(|info| info.name() == "sprite").unwrap();
/// let (mut written, mut shown) = (ecs_core::Written::default(), Vec::new());
///
/// let spark = world.spawn(Sprite(1));
/// written.update(&world, sprite, |entity| shown.push(entity));
/// world.despawn(spark)?;
/// written.update(&world, sprite, |entity| shown.push(entity));
/// assert_eq!(shown, [spark, spark]);
/// # Ok::<(), ecs_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Written {
    blocks: Vec<Block>,
    /// By row. Meaningful where its block has the bit.
    holders: Vec<Entity>,
    /// The blocks that an update looks at, as they are now.
    stale: Vec<(usize, Block)>,
}

/// A block of rows, as it was last seen.
#[derive(Clone, Copy, Debug, Default)]
struct Block {
    /// The rows that had a value.
    rows: u64,
    /// The revisions of its entities and of its values.
    entities: u64,
    values: u64,
}

impl Block {
    /// Whether the same entities are known to have a value, in the same rows.
    fn has_holders_of(&self, other: &Self) -> bool {
        self.rows == other.rows && self.entities == other.entities && self.entities != UNKNOWN
    }
}

/// What an update has found.
pub(super) enum Finding<'a> {
    /// The entity has died, or lost the component.
    Lost(Entity),
    /// A block that may have been written: its number, its holders' rows, and those holders by row.
    Written(usize, u64, &'a [Entity]),
    /// Like `Written`, for a block that is taken to be unchanged. Only a debug build reports these.
    Skipped(usize, u64, &'a [Entity]),
}

impl Written {
    /// Shows each entity that has lost `component` since the last update, dead or not, and then each
    /// that may have gained or changed it.
    pub fn update<W: Ecs>(
        &mut self,
        world: &W,
        component: &ComponentInfo,
        show: impl FnMut(Entity),
    ) {
        self.update_column(&W::__storage(world).data, component.index(), each_entity(show));
    }

    /// Like [`update`](Self::update), for being alive: it shows each entity that has died, and then each
    /// that may be new.
    pub fn update_entities<W: Ecs>(&mut self, world: &W, show: impl FnMut(Entity)) {
        let data = &W::__storage(world).data;
        self.find(data, data.entities.live(), |_| u64::MAX, each_entity(show));
    }

    /// Like [`update`](Self::update), for the order of a relation's children: whether any may have been
    /// linked, unlinked or moved.
    ///
    /// # Panics
    ///
    /// If `relation` is not one.
    pub fn update_order<W: Ecs>(&mut self, world: &W, relation: &ComponentInfo) -> bool {
        let revisions = W::__storage(world).data.links(relation.index()).revisions();
        let mut is_stale = self.blocks.len() != revisions.len();
        self.blocks.resize(revisions.len(), Block::default());
        for (seen, now) in self.blocks.iter_mut().zip(revisions) {
            is_stale |= core::mem::replace(&mut seen.values, now) != now || now == UNKNOWN;
        }
        is_stale
    }

    #[inline]
    pub(super) fn update_column<W: Layout>(
        &mut self,
        data: &Data<W>,
        index: usize,
        report: impl FnMut(Finding<'_>),
    ) {
        let header = data.columns.header(index);
        let mut revisions = header.revisions().reader();
        self.find(data, header.present(), |block| revisions.number(block), report);
    }

    /// If `report` panics, the next update reports what it has missed.
    #[inline]
    fn find<W: Layout>(
        &mut self,
        data: &Data<W>,
        present: &BitSet,
        mut values: impl FnMut(usize) -> u64,
        mut report: impl FnMut(Finding<'_>),
    ) {
        let Self { blocks, holders, stale } = self;
        blocks.resize(blocks.len().max(present.blocks_in_use()), Block::default());
        holders.resize(blocks.len() * BLOCK, Entity::DANGLING);
        stale.clear();
        let mut entities = data.entities.row_revisions().reader();
        for (block, seen) in blocks.iter_mut().enumerate() {
            let now = Block {
                rows: present.word(block),
                entities: entities.number(block),
                values: values(block),
            };
            if !seen.has_holders_of(&now) || seen.values != now.values || now.values == UNKNOWN {
                seen.values = UNKNOWN;
                stale.push((block, now));
            } else if cfg!(debug_assertions) {
                report(Finding::Skipped(block, now.rows, &holders[block * BLOCK..][..BLOCK]));
            }
        }

        let has_it = |entity| data.entities.row(entity).is_some_and(|row| present.contains(row.0));
        for (block, _) in stale.iter().filter(|(block, now)| !blocks[*block].has_holders_of(now)) {
            let old = rows_in(*block, blocks[*block].rows).map(|Row(row)| holders[row]);
            old.filter(|&entity| !has_it(entity)).for_each(|entity| report(Finding::Lost(entity)));
        }
        // All at once, since a holder may have moved from one block to another.
        for &(block, now) in &*stale {
            if !blocks[block].has_holders_of(&now) {
                rows_in(block, now.rows).for_each(|row| holders[row.0] = data.entities.at(row));
                blocks[block] = Block { values: UNKNOWN, ..now };
            }
        }
        for &(block, now) in &*stale {
            report(Finding::Written(block, now.rows, &holders[block * BLOCK..][..BLOCK]));
            blocks[block] = now;
        }
    }
}

fn each_entity(mut show: impl FnMut(Entity)) -> impl FnMut(Finding<'_>) {
    move |finding| match finding {
        Finding::Lost(entity) => show(entity),
        Finding::Written(_, rows, holders) => {
            rows_in(0, rows).for_each(|Row(row)| show(holders[row]))
        }
        Finding::Skipped(..) => {}
    }
}
