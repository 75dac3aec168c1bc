//! A world's memory: what its storage has allocated, and what its values own.

use super::owned::owned_by;
use crate::Prefab;
use crate::Savable;
use crate::kernel::declare::layout::{Has, HasEvent, HasResource, Layout};
use crate::kernel::storage::{Data, Kind};
use crate::kernel::world::events::EventQueue;
use crate::save::{EachSave, templates};
use alloc::vec::Vec;
use core::mem::needs_drop;
use serde::Serialize;

pub(super) fn of<W: Savable>(world: &W) -> usize {
    let storage = W::__storage(world);
    let templates = templates(&storage.data).map(|(_, template)| template).collect();
    let mut owned = Owned { data: &storage.data, templates, bytes: 0 };
    W::__each_save(&mut owned);
    size_of::<W>() + storage.bytes() + owned.bytes
}

struct Owned<'w, W: Layout> {
    data: &'w Data<W>,
    templates: Vec<Prefab<W>>,
    bytes: usize,
}

impl<W: Layout> EachSave<W> for Owned<'_, W> {
    fn component<T: Serialize + 'static>(&mut self)
    where
        W: Has<T>,
    {
        if needs_drop::<T>() {
            let in_templates = self.templates.iter().filter_map(Prefab::get::<T>);
            let in_kinds = self.data.kinds.list().iter().filter_map(Kind::get::<T>);
            let in_column = self.data.columns.of::<T>().runs().flatten();
            self.bytes +=
                in_column.chain(in_templates).chain(in_kinds).map(owned_by).sum::<usize>();
        }
    }

    fn resource<T: Serialize + 'static>(&mut self)
    where
        W: HasResource<T>,
    {
        self.bytes += owned_by(self.data.resource::<T>());
    }

    fn events<E: Serialize>(&mut self)
    where
        W: HasEvent<E>,
    {
        let events = &self.data.resource::<EventQueue<E>>().events;
        self.bytes += events.capacity() * size_of::<E>();
        self.bytes += events.iter().map(owned_by).sum::<usize>();
    }
}
