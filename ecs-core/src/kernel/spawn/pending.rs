//! A prefab between being given its handle and being spawned, which for a command are far apart.

use super::group::Group;
use super::prefab::Prefab;
use crate::kernel::declare::layout::Layout;
use crate::kernel::declare::roles::Roles;
use crate::kernel::storage::{Allocator, Entities, Fresh, Storage};
use crate::{Entity, Error};

pub(crate) enum Pending<W: Layout> {
    Alone(Entity, Prefab<W>),
    /// One that carries children.
    Tree(Group<W>),
    /// It may still hold values to reclaim.
    Refused(Prefab<W>),
}

impl<W: Layout> Pending<W> {
    /// Takes the handles that `prefab` needs, if it can be spawned, and returns its own.
    pub(crate) fn reserve(
        mut prefab: Prefab<W>,
        allocator: &mut Allocator<W>,
        entities: &Entities<W>,
    ) -> (Self, Result<Entity, Error>) {
        let size = prefab.tree_size();
        let fits = if size <= allocator.room() { Ok(()) } else { Err(Error::Full) };
        if let Err(error) = prefab.check().and(prefab.check_targets(Entity::DANGLING)).and(fits) {
            return (Self::Refused(prefab), Err(error));
        }
        if Roles::<W>::HAS_RELATIONS && size > 1 {
            return match Group::reserve(alloc::vec![prefab], allocator, entities, |_, _| Ok(())) {
                Ok((group, roots)) => (Self::Tree(group), Ok(roots[0])),
                Err(error) => (Self::Refused(Prefab::new()), Err(error)),
            };
        }
        let entity = entities.in_slot(allocator.take_slot(prefab.mask().0));
        (Self::Alone(entity, prefab), Ok(entity))
    }

    pub(crate) fn spawn(self, storage: &mut Storage<W>) {
        match self {
            Self::Alone(entity, prefab) => {
                let (_, row) = storage.occupy(entity.slot(), prefab.mask().0);
                prefab.fill(&mut Fresh { data: &mut storage.data, row });
                storage.settle(entity);
            }
            Self::Tree(group) if Roles::<W>::HAS_RELATIONS => group.spawn(storage),
            refused => refused.cancel(storage),
        }
    }

    /// Lets go of the values. The caller frees the slots.
    pub(crate) fn cancel(self, storage: &mut Storage<W>) {
        match self {
            Self::Alone(entity, prefab) => prefab.turn_away(storage, entity),
            Self::Refused(prefab) => prefab.turn_away(storage, Entity::DANGLING),
            Self::Tree(group) => {
                group
                    .members
                    .into_iter()
                    .for_each(|(entity, prefab)| prefab.turn_away(storage, entity));
            }
        }
    }
}
