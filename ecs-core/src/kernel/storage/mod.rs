//! Everything that a world holds.

mod allocator;
mod batch;
mod bitset;
mod cascade;
mod cell;
mod changes;
mod column;
mod columns;
mod compact;
mod despawn;
mod directory;
mod doomed;
mod edit;
mod entities;
mod links;
mod moves;
mod notes;
mod restore;
mod row;
mod serials;
mod spawned;
mod usage;
mod walk;

pub(crate) use allocator::Allocator;
pub(crate) use bitset::BitSet;
pub(crate) use cascade::DeadTarget;
pub use cell::{Local, Shared, duplicate};
pub(crate) use changes::{BlockMarks, Mark};
pub use column::Column;
pub(crate) use column::{Header, Waiting};
pub(crate) use columns::{Columns, STRIDE};
pub use compact::Compact;
pub(crate) use directory::{Directory, Place};
pub(crate) use edit::{Fresh, TurnedAway};
pub(crate) use entities::Entities;
pub(crate) use links::{Links, Siblings, find_cycle};
pub use restore::{Cloneable, EachClone, clone, clone_from};
pub(crate) use row::{BLOCK, Row, word_at};
pub use spawned::Spawned;
pub use usage::ColumnUsage;
pub(crate) use walk::{Matcher, Walk};
pub(crate) use {
    allocator::{MAX_BLOCKS, MAX_ENTITIES},
    changes::Changes,
    compact::KeyCounts,
    directory::RETIRED,
    row::{bit, words_of},
};

use crate::Entity;
use crate::kernel::declare::layout::{EachComponent, Has, HasResource, Layout, info};
use crate::kernel::declare::roles::Roles;
use crate::kernel::support::memory::reserve_total;
use alloc::vec::Vec;
use compact::Scratch;
use core::mem::MaybeUninit;
use doomed::Doomed;

/// The one field of a generated world. Its own fields are out of the user's reach, so all that they
/// can do with it is swap it whole.
#[doc(hidden)]
pub struct Storage<W: Layout> {
    pub(crate) data: Data<W>,
    /// Apart from `data`, so that commands can take slots while queries run.
    pub(crate) allocator: Allocator<W>,
    /// The memory of the command queue, kept between systems.
    pub(crate) command_buffer: Vec<MaybeUninit<u8>>,

    // The rest means nothing between two operations, and is kept only for its memory.
    /// The blocks and rows that the latest batch filled, in order.
    batch: Vec<(usize, u64)>,
    /// The handles of the latest batch that went one by one.
    batch_handles: Vec<Entity>,
    /// The handles of the tree that is being stamped, parents first.
    pub(crate) tree: Vec<Entity>,
    /// The slots from the start of a cascade down to where it has got.
    condemned: Vec<u32>,
    doomed: Doomed<W::Bits>,
    scratch: Scratch<W::Bits>,
}

/// What systems borrow.
pub struct Data<W: Layout> {
    pub(crate) entities: Entities<W>,
    pub(crate) columns: Columns<W>,
    pub(crate) resources: W::Resources,
    /// One for each of `W::RELATIONS`.
    links: Vec<Links>,
}

impl<W: Layout> Storage<W> {
    pub(crate) fn new(resources: W::Resources) -> Self {
        let links = W::RELATIONS.iter().map(|_| Links::new()).collect();
        Self {
            data: Data { entities: Entities::new(), columns: Columns::new(), resources, links },
            allocator: Allocator::new(None),
            command_buffer: Vec::new(),
            batch: Vec::new(),
            batch_handles: Vec::new(),
            tree: Vec::new(),
            condemned: Vec::new(),
            doomed: Doomed::new(),
            scratch: Scratch::new(),
        }
    }

    /// Takes all the memory that `entities` entities of any mix need, if they are packed.
    pub(crate) fn reserve(&mut self, entities: usize) {
        struct Reserve<'a, W: Layout>(&'a mut Columns<W>, usize);

        impl<W: Layout> EachComponent<W> for Reserve<'_, W> {
            fn component<T: 'static>(&mut self)
            where
                W: Has<T>,
            {
                self.0.of_mut::<T>().reserve(self.1);
                if const { info::<W, T>().is_reclaimed() } {
                    let waiting = self.0.of_mut::<T>().waiting_mut();
                    waiting.reserve((self.1 * BLOCK).saturating_sub(waiting.len()));
                }
            }
        }

        // One block more, to stand in for slots that retire.
        let blocks = entities.div_ceil(BLOCK) + 1;
        self.allocator.reserve(blocks);
        self.data.entities.reserve(blocks);
        reserve_total(&mut self.batch, blocks);
        self.doomed.reserve(blocks);
        W::__each_component(&mut Reserve(&mut self.data.columns, blocks));
        if Roles::<W>::HAS_RELATIONS {
            self.data.links.iter_mut().for_each(|links| links.reserve(blocks));
            let largest_tree = W::ARCHETYPES.iter().map(|info| info.tree_size()).max();
            reserve_total(&mut self.tree, largest_tree.unwrap_or(0));
            reserve_total(&mut self.batch_handles, entities);
            reserve_total(&mut self.condemned, entities);
        }
        if W::COMPACTABLE {
            self.scratch.reserve::<W>(blocks);
        }
    }

    fn release_scratch(&mut self) {
        (self.batch, self.batch_handles, self.condemned) = Default::default();
        (self.doomed, self.scratch) = (Doomed::new(), Scratch::new());
    }

    pub(crate) fn end_tick(&mut self) {
        for info in W::COMPONENTS.iter().filter(|info| info.is_tracked()) {
            if let Some(changes) = self.data.columns.header_mut(info.index()).changes_mut() {
                changes.end_tick();
            }
        }
        W::__end_tick(&mut self.data.resources);
    }
}

impl<W: Layout> Data<W> {
    #[inline(always)]
    pub(crate) fn resource<T>(&self) -> &T
    where
        W: HasResource<T>,
    {
        W::__cell(&self.resources).get()
    }

    #[inline(always)]
    pub(crate) fn resource_mut<T>(&mut self) -> &mut T
    where
        W: HasResource<T>,
    {
        // SAFETY: `HasResource` promises that the cell lies in `self`, which is borrowed mutably.
        unsafe { W::__cell(&self.resources).get_unchecked_mut() }
    }
}
