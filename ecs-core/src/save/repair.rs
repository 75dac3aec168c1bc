//! Letting the game mend each entity of an old save.

use crate::Prefab;
use crate::kernel::declare::layout::{Has, Layout};
use crate::kernel::declare::visitor::Visitor;
use crate::kernel::storage::{Columns, Data, Row};

/// Shows `edit` one entity. The world is not yet anyone's, so a panic just drops it.
pub(super) fn edit_entity<W: Layout>(
    data: &mut Data<W>,
    row: Row,
    edit: &mut dyn FnMut(&mut Prefab<W>),
) {
    let (columns, mut prefab) = (&mut data.columns, Prefab::new());
    W::__each_component(&mut TakeOut { columns, row, prefab: &mut prefab });
    edit(&mut prefab);
    data.entities.masks_mut()[row.0] = prefab.mask().0;
    W::__each_component(&mut PutBack { columns, row, prefab: &mut prefab });
}

struct TakeOut<'a, W: Layout> {
    columns: &'a mut Columns<W>,
    row: Row,
    prefab: &'a mut Prefab<W>,
}

impl<W: Layout> Visitor<W> for TakeOut<'_, W> {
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

impl<W: Layout> Visitor<W> for PutBack<'_, W> {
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
