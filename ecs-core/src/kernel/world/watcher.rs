//! Mirroring one component outside the world.

use super::written::{Finding, Written};
use crate::kernel::declare::layout::info;
use crate::kernel::storage::revision::CHANGED_IN_SECRET;
use crate::kernel::storage::{BLOCK, rows_in};
use crate::{Entity, Has};
use alloc::vec::Vec;
use core::fmt;

/// A copy of every `T` in a world, which reports each difference since it last looked. Keep it outside
/// the world, beside the renderer or whatever else mirrors the game.
///
/// It compares values, so it is right after a restore or a load, for disabled entities, and however
/// seldom it runs. Change tracking is none of those, being part of the game's state. In an
/// `#[incremental]` world it skips the blocks that nothing has written.
///
#[doc = example!()]
/// let mut watcher = ecs_core::Watcher::<Sprite>::default();
/// let mut drawn = std::collections::BTreeMap::new();
/// let mut draw = |world: &World| {
///     watcher.update(world, |entity, _old, new| match new {
///         Some(sprite) => _ = drawn.insert(entity, sprite.0),
///         None => _ = drawn.remove(&entity),
///     });
///     drawn.len()
/// };
///
/// let snapshot = world.clone();
/// world.spawn(Sprite(7));
/// assert_eq!(draw(&world), 1);
/// world.clone_from(&snapshot);
/// assert_eq!(draw(&world), 0);
/// ```
#[derive(Clone)]
pub struct Watcher<T> {
    /// By slot, each with the entity that had it.
    values: Vec<Option<(Entity, T)>>,
    written: Written,
}

impl<T> Default for Watcher<T> {
    fn default() -> Self {
        Self { values: Vec::new(), written: Written::default() }
    }
}

impl<T: Clone + PartialEq + 'static> Watcher<T> {
    /// Calls `report` with the entity, the old value and the new one, for each `T` that has come, gone
    /// or changed since the last update. Those that have gone come first.
    ///
    /// A value that holds a NaN equals nothing, so it may be reported again without a change.
    pub fn update<W: Has<T>>(
        &mut self,
        world: &W,
        mut report: impl FnMut(Entity, Option<&T>, Option<&T>),
    ) {
        let data = &W::__storage(world).data;
        let (column, values) = (data.columns.of::<T>(), &mut self.values);
        let held = |block, rows| {
            rows_in(block, rows).filter_map(|row| Some((row.0 % BLOCK, column.get(row)?)))
        };
        self.written.update_column(data, <W as Has<T>>::INDEX, |finding| match finding {
            Finding::Lost(entity) => {
                if let Some(old) = value_of(values, entity) {
                    report(entity, Some(old), None);
                    values[entity.slot()] = None;
                }
            }
            Finding::Written(block, rows, holders) => {
                for (entity, new) in held(block, rows).map(|(offset, new)| (holders[offset], new)) {
                    if entity.slot() >= values.len() {
                        values.resize_with(entity.slot() + 1, || None);
                    }
                    match &mut values[entity.slot()] {
                        Some((_, old)) if old == new => {}
                        Some((_, old)) => {
                            report(entity, Some(old), Some(new));
                            old.clone_from(new);
                        }
                        vacant => {
                            report(entity, None, Some(new));
                            *vacant = Some((entity, new.clone()));
                        }
                    }
                }
            }
            Finding::Skipped(block, rows, holders) => {
                let Some(same) = (const { <W as Has<T>>::COPYING.check() }) else { return };
                let is_same = |(offset, new)| {
                    value_of(values, holders[offset]).is_some_and(|old| same(old, new))
                };
                assert!(
                    held(block, rows).all(is_same),
                    "in `{}`, {CHANGED_IN_SECRET}",
                    info::<W, T>().name()
                );
            }
        });
    }

    /// The value that an entity had at the last update.
    pub fn get(&self, entity: Entity) -> Option<&T> {
        value_of(&self.values, entity)
    }
}

fn value_of<T>(values: &[Option<(Entity, T)>], entity: Entity) -> Option<&T> {
    let (holder, value) = values.get(entity.slot())?.as_ref()?;
    (*holder == entity).then_some(value)
}

impl<T: fmt::Debug> fmt::Debug for Watcher<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map()
            .entries(self.values.iter().flatten().map(|(entity, value)| (entity, value)))
            .finish()
    }
}
