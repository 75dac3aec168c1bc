//! Spawning prefabs that name each other, all or nothing.

use super::prefab::Prefab;
use crate::kernel::declare::layout::Layout;
use crate::kernel::declare::roles::Roles;
use crate::kernel::storage::{Allocator, Entities, Fresh, Storage, find_cycle};
use crate::kernel::support::unwind::{for_each_despite_panic, repair_on_panic};
use crate::{Entity, Error};
use alloc::vec::Vec;

/// Prefabs that have passed every check, each with the handle that has been taken for it.
pub(crate) struct Group<W: Layout> {
    pub(super) members: Vec<(Entity, Prefab<W>)>,
}

impl<W: Layout> Group<W> {
    /// Takes handles for `prefabs` and for the children that they carry, and returns the former.
    /// `finish` may edit values, knowing the handles. After an error or a panic nothing is taken.
    pub(crate) fn reserve<E: From<Error>>(
        mut prefabs: Vec<Prefab<W>>,
        allocator: &mut Allocator<W>,
        entities: &Entities<W>,
        finish: impl FnOnce(&[Entity], &mut [Prefab<W>]) -> Result<(), E>,
    ) -> Result<(Self, Vec<Entity>), E> {
        prefabs.iter().try_for_each(Prefab::check)?;
        if prefabs.iter().map(Prefab::tree_size).fold(0, usize::saturating_add) > allocator.room() {
            return Err(Error::Full.into());
        }
        let blocks = allocator.blocks.count();
        let (mut handles, mut roots) = (Vec::new(), Vec::with_capacity(prefabs.len()));
        for prefab in &prefabs {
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
            finish(&roots, &mut prefabs)?;
            prefabs.iter().try_for_each(Prefab::check)?;
            let mut group = Self { members: Vec::with_capacity(handles.len()) };
            prefabs.into_iter().for_each(|prefab| group.add(prefab, &handles));
            assert_eq!(group.members.len(), handles.len(), "a prefab has lost its children");
            group.check_relations()?;
            Ok(group)
        };
        let group = repair_on_panic(allocator, complete, give_back);
        group.inspect_err(|_| give_back(allocator)).map(|group| (group, roots))
    }

    /// Adds a prefab and then its children, which it points at their parents.
    fn add(&mut self, mut prefab: Prefab<W>, handles: &[Entity]) {
        let (entity, children) = (handles[self.members.len()], prefab.take_children());
        self.members.push((entity, prefab));
        for (relation, mut child) in children {
            child.each_target(|index, target| {
                *target = if index == relation { entity } else { *target }
            });
            self.add(child, handles);
        }
    }

    fn check_relations(&mut self) -> Result<(), Error> {
        for &index in W::RELATIONS.iter().filter(|&&index| W::COMPONENTS[index].cascades()) {
            let relation = W::COMPONENTS[index].name();
            let mut links = Vec::new();
            for (entity, prefab) in &mut self.members {
                prefab.check_targets(*entity)?;
                prefab.each_target(|other, &mut target| {
                    links.extend((other == index).then_some((*entity, target)));
                });
            }
            links.sort_unstable();
            let parent = |member: usize| {
                links.binary_search_by_key(&links[member].1, |&(entity, _)| entity).ok()
            };
            if let Some((entity, target)) = find_cycle(links.len(), parent).map(|at| links[at]) {
                return Err(Error::Cycle { entity, relation, target });
            }
        }
        Ok(())
    }

    pub(crate) fn spawn(self, storage: &mut Storage<W>) {
        // All are alive before any is linked, as a source may come before its target.
        let occupy =
            |(entity, prefab): &(Entity, Prefab<W>)| storage.occupy(entity.slot(), prefab.mask().0);
        let places: Vec<_> = self.members.iter().map(occupy).collect();
        for ((_, prefab), &(_, row)) in self.members.into_iter().zip(&places) {
            prefab.fill(&mut Fresh { data: &mut storage.data, row });
        }
        if Roles::<W>::HAS_RELATIONS {
            for_each_despite_panic(places.into_iter(), |(entity, _)| storage.settle(entity));
        }
    }
}

impl<W: Layout> Storage<W> {
    /// Spawns `prefabs`, as [`Group::reserve`] describes, and returns their handles.
    pub(crate) fn spawn_group<E: From<Error>>(
        &mut self,
        prefabs: Vec<Prefab<W>>,
        finish: impl FnOnce(&[Entity], &mut [Prefab<W>]) -> Result<(), E>,
    ) -> Result<Vec<Entity>, E> {
        let (group, handles) =
            Group::reserve(prefabs, &mut self.allocator, &self.data.entities, finish)?;
        group.spawn(self);
        Ok(handles)
    }
}
