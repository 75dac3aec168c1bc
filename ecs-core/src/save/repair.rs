//! Letting the game mend each entity of an old save.

use super::read::load_and;
use super::{LoadError, Loadable};
use crate::kernel::declare::layout::{EachComponent, Has, Layout};
use crate::kernel::storage::{Columns, Data, Row};
use crate::{Ecs, Prefab};
use alloc::vec::Vec;
use serde::Deserializer;

/// Loading a save that no longer fits the declaration. Every world that derives `Deserialize` has it.
pub trait Repair: Ecs + Loadable {
    /// Like [`load`](Ecs::load), but shows `repair` each entity once, before any requirement is
    /// checked. It may add, change and remove components.
    ///
    /// Handles, and the handles of later spawns, stay as saved. Nothing counts as added, changed or
    /// removed.
    ///
    #[doc = example!(serde)]
    /// use ecs_core::Repair;
    ///
    /// let hero = world.spawn(Player);
    /// let save = serde_json::to_value(&world)?;
    /// let world = World::load_with(save, |entity| {
    ///     if entity.get::<Player>().is_some() && entity.get::<Health>().is_none() {
    ///         entity.insert(Health(10));
    ///     }
    /// })?;
    /// assert_eq!(world.get::<Health>(hero), Some(&Health(10)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn load_with<'de, D: Deserializer<'de>>(
        deserializer: D,
        repair: impl FnMut(&mut Prefab<Self>),
    ) -> Result<Self, LoadError> {
        load_and(deserializer, |data| repair_each(data, repair))
    }
}

impl<W: Loadable> Repair for W {}

/// The world is not yet anyone's, so a panic in `repair` just drops it.
fn repair_each<W: Layout>(data: &mut Data<W>, mut repair: impl FnMut(&mut Prefab<W>)) {
    let rows: Vec<_> = data.entities.live().members().map(Row).collect();
    for row in rows {
        let (columns, mut prefab) = (&mut data.columns, Prefab::new());
        W::__each_component(&mut TakeOut { columns, row, prefab: &mut prefab });
        repair(&mut prefab);
        data.entities.masks_mut()[row.0] = prefab.mask().0;
        W::__each_component(&mut PutBack { columns, row, prefab: &mut prefab });
    }
}

struct TakeOut<'a, W: Layout> {
    columns: &'a mut Columns<W>,
    row: Row,
    prefab: &'a mut Prefab<W>,
}

impl<W: Layout> EachComponent<W> for TakeOut<'_, W> {
    fn component<T: 'static>(&mut self)
    where
        W: Has<T>,
    {
        if let Some(value) = self.columns.of_mut::<T>().take(self.row) {
            self.prefab.insert(value);
        }
    }
}

struct PutBack<'a, W: Layout> {
    columns: &'a mut Columns<W>,
    row: Row,
    prefab: &'a mut Prefab<W>,
}

impl<W: Layout> EachComponent<W> for PutBack<'_, W> {
    fn component<T: 'static>(&mut self)
    where
        W: Has<T>,
    {
        let (column, row) = (self.columns.of_mut::<T>(), self.row);
        match self.prefab.remove::<T>() {
            Some(value) => column.put(row, value),
            // A saved mark must not outlive the value that it was for.
            None => column.changes_mut().into_iter().for_each(|changes| changes.unmark(row)),
        }
    }
}
