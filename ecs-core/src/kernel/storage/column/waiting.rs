//! The `#[local(reclaim)]` values that the world has let go of, and the game has yet to take.

use super::{Column, Header};
use crate::Entity;
use crate::kernel::storage::cell::Shared;
use crate::kernel::storage::row::Row;
use alloc::boxed::Box;
use alloc::collections::VecDeque;

/// Oldest first.
pub(crate) type Waiting<T> = VecDeque<(Entity, T)>;

const NOT_RECLAIMED: &str = "the component is not declared `#[local(reclaim)]`";

impl<T: 'static> Column<T> {
    /// From now on, a value that is discarded waits.
    pub(crate) fn keep_discarded(&mut self) {
        /// # Safety
        ///
        /// As for [`Discard`](super::Discard).
        unsafe fn keep<T: 'static>(column: *mut Header, entity: Entity, row: Row) {
            // SAFETY: as the caller promises.
            let column = unsafe { &mut *column.cast::<Column<T>>() };
            if let Some(value) = column.take(row) {
                column.waiting_mut().push_back((entity, value));
            }
        }

        self.waiting = Some(Box::new(Shared::new(Waiting::<T>::new())));
        self.header.discard = Some(keep::<T>);
    }

    /// How many values wait, and how much memory their list has taken.
    pub(crate) fn backlog(&self) -> (usize, usize) {
        let list = self.waiting().get();
        (list.len(), size_of::<Shared<Waiting<T>>>() + list.capacity() * size_of::<(Entity, T)>())
    }

    pub(crate) fn waiting(&self) -> &Shared<Waiting<T>> {
        self.waiting.as_ref().and_then(|list| list.downcast_ref()).expect(NOT_RECLAIMED)
    }

    pub(crate) fn waiting_mut(&mut self) -> &mut Waiting<T> {
        let list = self.waiting.as_mut().and_then(|list| list.downcast_mut::<Shared<_>>());
        list.expect(NOT_RECLAIMED).get_mut()
    }
}
