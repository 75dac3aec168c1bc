//! Everything that a world holds.

mod allocator;
mod backlog;
mod batch;
mod bitset;
mod cascade;
mod cell;
mod changes;
mod column;
mod columns;
mod compact;
mod despawn;
mod despawned;
mod directory;
mod edit;
mod entities;
mod index;
mod kinds;
mod links;
mod moves;
mod notes;
mod pages;
mod part;
mod restore;
pub(crate) mod revision;
mod row;
mod serials;
mod spawned;
mod table;
mod usage;
mod walk;

pub(crate) use allocator::Allocator;
pub(crate) use bitset::BitSet;
pub(crate) use cascade::{DeadTarget, check_target, settle};
pub use cell::{Local, Shared, duplicate};
pub(crate) use changes::{Held, Mark};
pub use column::Column;
pub(crate) use column::{Header, Waiting};
pub(crate) use columns::{Columns, STRIDE};
pub use compact::Compact;
pub(crate) use directory::{Directory, Place};
pub(crate) use edit::{Existing, Fresh, Refused};
pub(crate) use entities::Entities;
pub(crate) use index::{Groups, Members};
pub use kinds::Kind;
pub(crate) use kinds::Kinds;
pub(crate) use links::{Links, Node, Siblings, cycles, find_cycle};
pub(crate) use part::{Original, Part};
pub use restore::{Cloneable, clone, clone_from};
pub(crate) use revision::Revision;
pub(crate) use row::{BLOCK, Row, rows_in};
pub(crate) use serials::new_series;
pub use spawned::Spawned;
pub use usage::ColumnUsage;
pub(crate) use walk::{Matcher, Walk};
pub(crate) use {
    allocator::{MAX_BLOCKS, MAX_ENTITIES},
    changes::Changes,
    compact::{KeyCounts, place_loaded},
    directory::RETIRED,
    row::{bit, words_of},
};

use crate::Entity;
use crate::kernel::declare::layout::{Has, HasResource, Layout, info};
use crate::kernel::declare::roles::Roles;
use crate::kernel::declare::visitor::Visitor;
use crate::kernel::mask::bits::Bits;
use crate::kernel::support::memory::{bytes_of, reserve_total};
use alloc::vec::Vec;
use compact::Scratch;
use core::mem::MaybeUninit;
use despawned::Despawned;
use index::Indexes;
use revision::Revisions;

/// The one field of a generated world. Its own fields are out of the user's reach, so all that they
/// can do with it is swap it whole.
#[doc(hidden)]
pub struct Storage<W: Layout> {
    pub(crate) data: Data<W>,
    /// Apart from `data`, so that commands can take slots while queries run.
    pub(crate) allocator: Allocator<W>,
    /// The memory of the command queue, kept between systems.
    pub(crate) command_buffer: Vec<MaybeUninit<u8>>,
    /// For each stepper that stands in the middle of a pass: its serial, and where it goes on. It is
    /// cloned with the world and never saved.
    pub(crate) bookmarks: Vec<(u32, usize)>,

    // The rest means nothing between two operations, and is kept only for its memory.
    /// The blocks and rows that the latest batch filled, in order.
    batch: Vec<(usize, u64)>,
    /// The handles of the latest batch that went one by one.
    batch_handles: Vec<Entity>,
    /// The handles of the tree that is being stamped, parents first.
    pub(crate) tree: Vec<Entity>,
    /// The slots from the start of a cascade down to where it has got.
    cascade_path: Vec<u32>,
    despawned: Despawned<W::Bits>,
    scratch: Scratch<W::Bits>,
    /// The numbers of the blocks in which a restore may change entities or masks.
    stale: BitSet,
    /// In a debug build, how many values have been added since the backlog was looked at.
    unwatched: usize,
}

/// What systems borrow.
pub struct Data<W: Layout> {
    pub(crate) entities: Entities<W>,
    pub(crate) columns: Columns<W>,
    pub(crate) resources: W::Resources,
    /// One for each of `W::RELATIONS`.
    links: Vec<Links>,
    pub(crate) indexes: Indexes<W>,
    pub(crate) kinds: Kinds<W>,
}

impl<W: Layout> Storage<W> {
    pub(crate) fn new(resources: W::Resources) -> Self {
        let links =
            W::RELATIONS.iter().map(|_| Links::new(Revisions::new(W::INCREMENTAL))).collect();
        Self {
            data: Data {
                entities: Entities::new(),
                columns: Columns::new(),
                resources,
                links,
                indexes: Indexes::new(),
                kinds: Kinds::new(),
            },
            allocator: Allocator::new(None),
            command_buffer: Vec::new(),
            bookmarks: Vec::new(),
            batch: Vec::new(),
            batch_handles: Vec::new(),
            tree: Vec::new(),
            cascade_path: Vec::new(),
            despawned: Despawned::new(),
            scratch: Scratch::new(),
            stale: BitSet::new(),
            unwatched: 0,
        }
    }

    /// Takes all the memory that `entities` entities of any mix need, if they are packed.
    pub(crate) fn reserve(&mut self, entities: usize) {
        struct Reserve<'a, W: Layout>(&'a mut Columns<W>, usize);

        impl<W: Layout> Visitor<W> for Reserve<'_, W> {
            fn component<T: 'static>(&mut self)
            where
                W: Has<T>,
            {
                self.0.unrevised::<T>().reserve(self.1);
                if const { info::<W, T>().is_reclaimed() } {
                    let waiting = self.0.waiting_mut::<T>();
                    waiting.reserve((self.1 * BLOCK).saturating_sub(waiting.len()));
                }
            }
        }

        // One block more, to stand in for slots that retire.
        let blocks = entities.div_ceil(BLOCK) + 1;
        self.allocator.reserve(blocks);
        self.data.entities.reserve(blocks);
        reserve_total(&mut self.batch, blocks);
        self.despawned.reserve(blocks);
        W::__each_component(&mut Reserve(&mut self.data.columns, blocks));
        if Roles::<W>::HAS_RELATIONS {
            self.data.links.iter_mut().for_each(|links| links.reserve(blocks));
            reserve_total(&mut self.cascade_path, entities);
        }
        if Roles::<W>::HAS_RELATIONS || Roles::<W>::HAS_INDEXED {
            reserve_total(&mut self.batch_handles, entities);
        }
        let largest_tree = W::ARCHETYPES.iter().map(|info| info.tree_size()).max();
        reserve_total(&mut self.tree, largest_tree.unwrap_or(1));
        if Roles::<W>::HAS_INDEXED {
            self.data.indexes.reserve(blocks * BLOCK);
        }
        if W::INCREMENTAL {
            self.stale.reserve(blocks.div_ceil(64));
        }
        if W::COMPACTABLE {
            self.scratch.reserve::<W>(blocks);
        }
    }

    /// How much memory it has taken, not counting what components, resources and event queues own.
    pub(crate) fn bytes(&self) -> usize {
        struct Sum<'a, W: Layout>(&'a Columns<W>, usize);

        impl<W: Layout> Visitor<W> for Sum<'_, W> {
            fn component<T: 'static>(&mut self)
            where
                W: Has<T>,
            {
                self.1 += self.0.of::<T>().bytes();
                if const { info::<W, T>().is_reclaimed() } {
                    self.1 += self.0.of::<T>().backlog().1;
                }
            }
        }

        let Data { entities, columns, links, indexes, kinds, .. } = &self.data;
        let mut sum = Sum(columns, 0);
        W::__each_component(&mut sum);
        let links = bytes_of(links) + links.iter().map(Links::bytes).sum::<usize>();
        let tables =
            entities.bytes() + self.allocator.bytes() + links + indexes.bytes() + kinds.bytes();
        let lists = bytes_of(&self.command_buffer)
            + bytes_of(&self.bookmarks)
            + bytes_of(&self.batch)
            + bytes_of(&self.batch_handles)
            + bytes_of(&self.tree)
            + bytes_of(&self.cascade_path);
        sum.1 + tables + lists + self.despawned.bytes() + self.scratch.bytes() + self.stale.bytes()
    }

    /// In a debug build, stops a game that never calls `end_tick` or `reclaim`. Those lists can grow for
    /// ever only if values keep being added, so this is called before `count` more are.
    #[inline]
    pub(crate) fn watch_backlog(&mut self, count: usize) {
        if const { cfg!(debug_assertions) && (Roles::<W>::HAS_TRACKED || Roles::<W>::HAS_RECLAIMED) }
        {
            self.unwatched = self.unwatched.saturating_add(count);
            if self.unwatched >= backlog::INTERVAL {
                self.unwatched = 0;
                backlog::check(&self.data.columns);
            }
        }
    }

    fn release_scratch(&mut self) {
        (self.batch, self.batch_handles, self.cascade_path) = Default::default();
        (self.despawned, self.scratch) = (Despawned::new(), Scratch::new());
    }

    pub(crate) fn end_tick(&mut self) {
        for info in W::COMPONENTS.iter().filter(|info| info.is_tracked()) {
            let columns = &mut self.data.columns;
            let mut changes = columns.unrevised_header(info.index()).changes_slot().take();
            let disabled = |block| {
                let disablers = W::Bits::of(&Roles::<W>::DISABLERS).ones();
                disablers.fold(0, |bits, index| bits | columns.header(index).present().word(block))
            };
            changes.iter_mut().for_each(|changes| changes.end_tick(disabled));
            *columns.unrevised_header(info.index()).changes_slot() = changes;
        }
        W::__end_tick(&mut self.data.resources);
    }
}

impl<W: Layout> Data<W> {
    #[inline]
    pub(crate) fn resource<T>(&self) -> &T
    where
        W: HasResource<T>,
    {
        W::__cell(&self.resources).get()
    }

    #[inline]
    pub(crate) fn resource_mut<T>(&mut self) -> &mut T
    where
        W: HasResource<T>,
    {
        // SAFETY: `HasResource` promises that the cell lies in `self`, which is borrowed mutably.
        unsafe { W::__cell(&self.resources).get_unchecked_mut() }
    }
}
