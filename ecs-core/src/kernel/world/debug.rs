//! Showing a world's values.

use crate::Entity;
use crate::kernel::declare::layout::{Has, HasEvent, HasResource, Layout, info};
use crate::kernel::storage::Row;
use crate::kernel::world::events::EventQueue;
use alloc::vec::Vec;
use core::fmt::{self, Debug, Formatter};

/// A world that derives `Debug`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a world that derives `Debug`",
    note = "put `#[derive(Debug)]` on the struct in `define_world!`"
)]
pub trait Debuggable: Layout {
    /// Calls [`show_component`] for each that is not `#[local]`.
    #[doc(hidden)]
    fn __show_components<'w>(&'w self, entity: Entity, values: &mut Values<'w>);
    /// Likewise for resources, templates and events.
    #[doc(hidden)]
    fn __show_resources<'w>(&'w self, values: &mut Values<'w>);
}

/// Each with its name.
#[doc(hidden)]
pub type Values<'w> = Vec<(&'static str, &'w dyn Debug)>;

#[doc(hidden)]
pub fn show_component<'w, T: Debug + 'static, W: Has<T>>(
    world: &'w W,
    entity: Entity,
    values: &mut Values<'w>,
) {
    if let Some(value) = W::__storage(world).get::<T>(entity) {
        values.push((info::<W, T>().name(), value));
    }
}

#[doc(hidden)]
pub fn show_resource<'w, T: Debug + 'w, W: HasResource<T>>(world: &'w W, values: &mut Values<'w>) {
    values.push((W::RESOURCE.name, W::__storage(world).data.resource::<T>()));
}

#[doc(hidden)]
pub fn show_events<'w, E: Debug + 'w, W: HasEvent<E>>(world: &'w W, values: &mut Values<'w>) {
    values.push((W::RESOURCE.name, &W::__storage(world).data.resource::<EventQueue<E>>().events));
}

pub(crate) fn values_of<W: Debuggable>(world: &W, entity: Entity) -> Values<'_> {
    let mut values = Vec::new();
    world.__show_components(entity, &mut values);
    values
}

/// Prints entities by component name, then resources, templates and events by theirs.
#[doc(hidden)]
pub fn debug<W: Debuggable>(world: &W, name: &str, f: &mut Formatter<'_>) -> fmt::Result {
    let (mut fields, mut values) = (f.debug_struct(name), Vec::new());
    fields.field("entities", &Entities(world));
    world.__show_resources(&mut values);
    values.into_iter().fold(&mut fields, |fields, (name, value)| fields.field(name, value)).finish()
}

struct Entities<'w, W>(&'w W);

impl<W: Debuggable> Debug for Entities<'_, W> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let entities = &W::__storage(self.0).data.entities;
        let all = entities.live().members().map(|row| entities.at(Row(row)));
        f.debug_map()
            .entries(all.map(|entity| (entity, Components(values_of(self.0, entity)))))
            .finish()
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
