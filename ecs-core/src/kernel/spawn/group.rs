//! Spawning prefabs, which may name each other, all or nothing. Every prefab is spawned this way.

use super::prefab::Prefab;
use crate::kernel::declare::layout::Layout;
use crate::kernel::declare::roles::Roles;
use crate::kernel::storage::{Allocator, Data, Entities, Fresh, Storage, settle};
use crate::kernel::support::unwind::{finally, for_each_despite_panic, repair_on_panic};
use crate::{Entity, Error};
use alloc::vec::Vec;

/// Prefabs on their way into a world. For a command, taking their handles and spawning them are far
/// apart. Whatever happens, it ends in [`spawn`](Self::spawn), which hands back what is to be reclaimed.
pub(crate) struct Group<W: Layout> {
    /// Once they have handles, each carried child follows its parent here as a prefab of its own.
    prefabs: Vec<Prefab<W>>,
    /// One for each prefab, or none while the group is not accepted.
    handles: Vec<Entity>,
}

impl<W: Layout> Group<W> {
    pub(crate) fn new(prefabs: Vec<Prefab<W>>) -> Self {
        Self { prefabs, handles: Vec::new() }
    }

    /// Takes handles for the prefabs and for the children that they carry, and returns the former.
    /// `link` may edit values, knowing those, and `check` has the last word. After an error or a panic
    /// nothing is taken.
    pub(crate) fn reserve<E: From<Error>>(
        &mut self,
        allocator: &mut Allocator<W>,
        entities: &Entities<W>,
        link: impl FnOnce(&[Entity], &mut [Prefab<W>]) -> Result<(), E>,
        check: impl FnOnce(&Self) -> Result<(), Error>,
    ) -> Result<Vec<Entity>, E> {
        self.prefabs.iter().try_for_each(Prefab::check)?;
        if self.prefabs.iter().map(Prefab::tree_size).fold(0, usize::saturating_add)
            > allocator.room()
        {
            return Err(Error::Full.into());
        }
        let blocks = allocator.blocks.count();
        let (mut handles, mut roots) = (Vec::new(), Vec::with_capacity(self.prefabs.len()));
        for prefab in &self.prefabs {
            let root = handles.len();
            prefab.each_in_tree(&mut |member| {
                handles.push(entities.in_slot(allocator.take_slot(member.mask().0)));
            });
            roots.push(handles[root]);
        }

        let give_back = |allocator: &mut Allocator<W>| {
            for slot in handles.iter().map(|handle| handle.slot()) {
                allocator.give_back(slot, entities.directory().generation(slot));
            }
            allocator.blocks.truncate(blocks);
        };
        let complete = |_: &mut Allocator<W>| {
            link(&roots, &mut self.prefabs)?;
            if self.prefabs.iter().any(|prefab| !prefab.children.is_empty()) {
                for prefab in core::mem::take(&mut self.prefabs) {
                    self.flatten(prefab, &handles);
                }
            }
            assert_eq!(self.prefabs.len(), handles.len(), "a prefab has lost its children");
            let faults = Prefab::check_group(&mut self.prefabs, &handles);
            faults.first().map_or_else(|| check(self), |fault| Err(fault.error)).map_err(E::from)
        };
        repair_on_panic(allocator, complete, give_back).inspect_err(|_| give_back(allocator))?;
        self.handles = handles;
        Ok(roots)
    }

    /// Adds a prefab and then its children, which it points at their parents.
    fn flatten(&mut self, mut prefab: Prefab<W>, handles: &[Entity]) {
        let entity = handles.get(self.prefabs.len()).copied().unwrap_or(Entity::DANGLING);
        let children = core::mem::take(&mut prefab.children);
        self.prefabs.push(prefab);
        for (relation, mut child) in children {
            child.each_target(|index, target| {
                *target = if index == relation { entity } else { *target }
            });
            self.flatten(child, handles);
        }
    }

    /// Fails if an entity has one of the group's unique values.
    pub(crate) fn check_keys(&self, data: &Data<W>) -> Result<(), Error> {
        let mut keys =
            self.prefabs.iter().filter(|_| Roles::<W>::HAS_UNIQUE).flat_map(Prefab::keys);
        keys.try_for_each(|(index, key)| data.check_key(Entity::DANGLING, index, key))
    }

    /// Whether it has its handles.
    pub(crate) fn is_accepted(&self) -> bool {
        self.handles.len() == self.prefabs.len()
    }

    /// Spawns the prefabs if they were accepted, and else lets go of them.
    pub(crate) fn spawn(&mut self, storage: &mut Storage<W>) {
        if !self.is_accepted() {
            return self.cancel(storage);
        }
        // All are alive before any is linked, as a source may come before its target.
        for (entity, prefab) in self.handles.iter().zip(&self.prefabs) {
            storage.occupy(entity.slot(), prefab.mask().0);
        }
        for (entity, prefab) in self.handles.iter().zip(self.prefabs.drain(..)) {
            let row = storage.data.entities.directory().row_of_slot(entity.slot());
            prefab.fill(&mut Fresh { data: &mut storage.data, row });
        }
        for_each_despite_panic(self.handles.iter(), |&entity| settle(storage, entity));
        storage.watch_backlog(self.handles.len());
    }

    /// Lets go of the values. The caller frees any slots that were taken.
    pub(crate) fn cancel(&mut self, storage: &mut Storage<W>) {
        let handles = self.handles.iter().copied().chain(core::iter::repeat(Entity::DANGLING));
        for_each_despite_panic(self.prefabs.drain(..).zip(handles), |(prefab, entity)| {
            prefab.refuse(storage, entity)
        });
    }
}

/// Spawns `prefabs` now, as [`Group::reserve`] describes, and returns their handles.
pub(crate) fn spawn_group<W: Layout, E: From<Error>>(
    storage: &mut Storage<W>,
    prefabs: Vec<Prefab<W>>,
    link: impl FnOnce(&[Entity], &mut [Prefab<W>]) -> Result<(), E>,
) -> Result<Vec<Entity>, E> {
    finally(
        &mut (storage, Group::new(prefabs)),
        |(Storage { allocator, data, .. }, group)| {
            group.reserve(allocator, &data.entities, link, |group| group.check_keys(data))
        },
        |(storage, group)| group.spawn(storage),
    )
}
