//! Everything that a world holds.

mod allocator;
mod batch;
mod bitset;
mod block_lists;
mod cell;
mod changes;
mod column;
mod columns;
mod compact;
mod despawn;
mod doomed;
mod edit;
mod entities;
mod restore;
mod walk;

pub(crate) use allocator::Allocator;
#[cfg(feature = "serde")]
pub(crate) use allocator::{MAX_BLOCKS, MAX_ENTITIES};
pub use batch::Spawned;
#[cfg(feature = "serde")]
pub(crate) use bitset::words_of;
pub(crate) use bitset::{BLOCK, BitSet, bit, word_at};
pub use cell::{Local, Shared, duplicate};
#[cfg(feature = "serde")]
pub(crate) use changes::Changes;
pub(crate) use changes::{BlockMarks, Mark};
pub use column::Column;
pub(crate) use column::{DropValue, Header, drop_value};
pub(crate) use columns::Columns;
pub use compact::Compact;
pub(crate) use edit::{Fresh, broken_requirements};
#[cfg(feature = "serde")]
pub(crate) use entities::RETIRED;
pub(crate) use entities::{Entities, handle, is_alive};
pub use restore::{Cloneable, EachClone, clone, clone_from};
pub(crate) use walk::{Matcher, Walk};

use crate::declare::layout::{EachComponent, Has, HasResource, Layout};
use alloc::vec::Vec;
use core::mem::MaybeUninit;
use doomed::Doomed;

/// The one field of a generated world. Its own fields are out of the user's reach, so all that they
/// can do with it is swap it whole.
#[doc(hidden)]
pub struct Storage<W: Layout> {
    pub(crate) data: Data<W>,
    /// Apart from `data`, so that commands can take slots while queries run.
    pub(crate) allocator: Allocator<W::Bits>,
    /// The memory of the command queue, kept between systems.
    pub(crate) command_buffer: Vec<MaybeUninit<u8>>,
    /// The blocks and slots that the latest batch filled, in order.
    batch: Vec<(usize, u64)>,
    doomed: Doomed<W::Bits>,
}

/// What systems borrow.
pub struct Data<W: Layout> {
    pub(crate) entities: Entities<W::Bits>,
    pub(crate) columns: Columns<W>,
    pub(crate) resources: W::Resources,
}

impl<W: Layout> Storage<W> {
    pub(crate) fn new(resources: W::Resources) -> Self {
        Self {
            data: Data { entities: Entities::new(), columns: Columns::new(), resources },
            allocator: Allocator::new(None),
            command_buffer: Vec::new(),
            batch: Vec::new(),
            doomed: Doomed::new(),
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
            }
        }

        // One block more, to stand in for slots that retire.
        let blocks = entities.div_ceil(BLOCK) + 1;
        self.allocator.reserve(blocks);
        self.data.entities.reserve(blocks);
        bitset::reserve_total(&mut self.batch, blocks);
        self.doomed.reserve(blocks);
        W::__each_component(&mut Reserve(&mut self.data.columns, blocks));
    }

    pub(crate) fn end_tick(&mut self) {
        for info in W::COMPONENTS.iter().filter(|info| info.is_tracked()) {
            if let Some(changes) = self.data.columns.header_mut(info.index()).changes_mut() {
                changes.end_tick();
            }
        }
        W::__close_events(&mut self.data.resources);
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
