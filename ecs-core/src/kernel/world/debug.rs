//! Showing a world's values.

use crate::kernel::declare::layout::{Has, HasEvent, HasResource, Layout, info};
use crate::kernel::storage::{Data, Row};
use crate::kernel::world::events::EventQueue;
use alloc::vec::Vec;
use core::fmt::{self, Debug, DebugStruct, Formatter};

/// A world that derives `Debug`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a world that derives `Debug`",
    note = "put `#[derive(Debug)]` on the struct in `define_world!`"
)]
pub trait Debuggable: Layout {
    /// Leaves out what is `#[local]`.
    #[doc(hidden)]
    fn __each_debug<V: EachDebug<Self>>(visitor: &mut V);
}

/// Work on each part of a world that can be printed.
#[doc(hidden)]
pub trait EachDebug<W> {
    #[inline(always)]
    fn component<T: Debug + 'static>(&mut self)
    where
        W: Has<T>,
    {
    }

    #[inline(always)]
    fn resource<T: Debug>(&mut self)
    where
        W: HasResource<T>,
    {
    }

    #[inline(always)]
    fn events<E: Debug>(&mut self)
    where
        W: HasEvent<E>,
    {
    }
}

type Values<'w> = Vec<(&'static str, &'w dyn Debug)>;

pub(crate) fn values_at<W: Debuggable>(data: &Data<W>, row: Row) -> Values<'_> {
    struct Collect<'w, W: Layout>(&'w Data<W>, Row, Values<'w>);

    impl<W: Layout> EachDebug<W> for Collect<'_, W> {
        fn component<T: Debug + 'static>(&mut self)
        where
            W: Has<T>,
        {
            if let Some(value) = self.0.columns.of::<T>().get(self.1) {
                self.2.push((info::<W, T>().name(), value));
            }
        }
    }

    let mut collect = Collect(data, row, Vec::new());
    W::__each_debug(&mut collect);
    collect.2
}

/// Prints entities by component name, then resources, templates and events by theirs.
#[doc(hidden)]
pub fn debug<W: Debuggable>(world: &W, name: &str, f: &mut Formatter<'_>) -> fmt::Result {
    let data = &W::__storage(world).data;
    let mut fields = Fields(data, f.debug_struct(name));
    fields.1.field("entities", &Entities(data));
    W::__each_debug(&mut fields);
    fields.1.finish()
}

struct Fields<'a, 'b, W: Layout>(&'a Data<W>, DebugStruct<'a, 'b>);

impl<W: Layout> EachDebug<W> for Fields<'_, '_, W> {
    fn resource<T: Debug>(&mut self)
    where
        W: HasResource<T>,
    {
        self.1.field(W::RESOURCE.name, self.0.resource::<T>());
    }

    fn events<E: Debug>(&mut self)
    where
        W: HasEvent<E>,
    {
        self.1.field(W::RESOURCE.name, &self.0.resource::<EventQueue<E>>().events);
    }
}

struct Entities<'w, W: Layout>(&'w Data<W>);

impl<W: Debuggable> Debug for Entities<'_, W> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let entry = |row| (self.0.entities.at(row), Components(values_at(self.0, row)));
        f.debug_map().entries(self.0.entities.live().members().map(Row).map(entry)).finish()
    }
}

struct Components<'w>(Values<'w>);

impl Debug for Components<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut map = f.debug_map();
        for (name, value) in &self.0 {
            map.entry(&format_args!("{name}"), value);
        }
        map.finish()
    }
}
