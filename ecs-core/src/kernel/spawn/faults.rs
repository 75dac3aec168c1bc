//! What a world would refuse about prefabs that name each other, found with no world.

use super::prefab::Prefab;
use crate::kernel::declare::key::Key;
use crate::kernel::declare::roles::Roles;
use crate::kernel::storage::cycles;
use crate::{Ecs, Entity, Error};
use alloc::collections::BTreeMap;
use alloc::vec::Vec;

/// One reason why a group of prefabs cannot be spawned. From [`Prefab::check_group`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GroupFault {
    /// The places of the prefabs at fault: a cycle's from child to parent, the second and the first
    /// holder of a unique value, or else just one.
    pub prefabs: Vec<usize>,
    /// Whether it lies in one of the `#[children]` that the first of those carries.
    pub is_in_child: bool,
    /// An [`Error::Requirement`], [`Error::UnsetTarget`], [`Error::Cycle`] or [`Error::Duplicate`].
    pub error: Error,
}

impl<W: Ecs> Prefab<W> {
    /// Everything that would keep `prefabs` from being spawned together in an empty world, for a level
    /// loader that must know before it unloads. They name each other by `handles`, one for each, which
    /// need not be alive. Nothing is changed.
    ///
    #[doc = example!(relations)]
    /// let [a, b] = [(); 2].map(|()| world.spawn(()));
    /// let mut prefabs = [Prefab::<World>::new().with(ChildOf(b)), Prefab::new().with(ChildOf(a))];
    /// let faults = Prefab::check_group(&mut prefabs, &[a, b]);
    /// assert_eq!(faults[0].prefabs, [0, 1]);
    /// assert!(matches!(faults[0].error, ecs_core::Error::Cycle { .. }));
    /// ```
    ///
    /// # Panics
    ///
    /// If the two differ in length.
    pub fn check_group(prefabs: &mut [Self], handles: &[Entity]) -> Vec<GroupFault> {
        assert_eq!(prefabs.len(), handles.len(), "each prefab needs one handle");
        let mut faults = Vec::new();
        for (place, prefab) in prefabs.iter_mut().enumerate() {
            prefab.check_tree(place, None, &mut faults);
        }
        for &index in W::RELATIONS.iter().filter(|&&index| W::COMPONENTS[index].cascades()) {
            find_cycles(prefabs, handles, index, &mut faults);
        }
        if Roles::<W>::HAS_UNIQUE {
            find_duplicates(prefabs, handles, &mut faults);
        }
        faults
    }

    /// An [`Error::Duplicate`] for each `#[index(unique)]` value, of its own or of a child that it
    /// carries, that an entity of `world` has.
    pub fn duplicates(&self, world: &W) -> Vec<Error> {
        let (data, mut errors) = (&W::__storage(world).data, Vec::new());
        self.each_in_tree(&mut |member| {
            let outcomes =
                member.keys().map(|(index, key)| data.check_key(Entity::DANGLING, index, key));
            errors.extend(outcomes.filter_map(Result::err));
        });
        errors
    }

    /// `given` is the relation by which a carried child is to name its parent.
    fn check_tree(&mut self, place: usize, given: Option<usize>, faults: &mut Vec<GroupFault>) {
        let unset = self.unset_relations(given).into_iter();
        let unset = unset.map(|relation| Error::UnsetTarget { entity: Entity::DANGLING, relation });
        let fault =
            |error| GroupFault { prefabs: alloc::vec![place], is_in_child: given.is_some(), error };
        faults.extend(self.broken_requirements().chain(unset).map(fault));
        for (relation, child) in &mut self.children {
            child.check_tree(place, Some(*relation), faults);
        }
    }
}

/// The cycles of the relation that is component number `index`.
fn find_cycles<W: Ecs>(
    prefabs: &mut [Prefab<W>],
    handles: &[Entity],
    index: usize,
    faults: &mut Vec<GroupFault>,
) {
    let mut links = Vec::new();
    for (place, prefab) in prefabs.iter_mut().enumerate() {
        let target = prefab.parts.get_mut(&index).and_then(|part| (**part).target());
        links.extend(target.map(|&mut target| (handles[place], target, place)));
    }
    links.sort_unstable();
    let parent =
        |link: usize| links.binary_search_by_key(&links[link].1, |&(entity, ..)| entity).ok();
    for start in cycles(links.len(), parent) {
        let around =
            core::iter::successors(Some(start), |&link| parent(link).filter(|&next| next != start));
        let ((entity, target, _), relation) = (links[start], W::COMPONENTS[index].name());
        let (prefabs, error) =
            (around.map(|link| links[link].2).collect(), Error::Cycle { entity, relation, target });
        faults.push(GroupFault { prefabs, is_in_child: false, error });
    }
}

fn find_duplicates<W: Ecs>(
    prefabs: &[Prefab<W>],
    handles: &[Entity],
    faults: &mut Vec<GroupFault>,
) {
    let mut by_hash = BTreeMap::<_, Vec<(&dyn Key, usize)>>::new();
    for (place, prefab) in prefabs.iter().enumerate() {
        prefab.each_in_tree(&mut |member| {
            for (index, key) in member.keys().filter(|&(index, _)| W::COMPONENTS[index].is_unique())
            {
                let earlier = by_hash.entry((index, key.hashed())).or_default();
                let Some(&(_, first)) = earlier.iter().find(|(other, _)| key.equals(*other)) else {
                    earlier.push((key, place));
                    continue;
                };
                let error = Error::Duplicate {
                    component: W::COMPONENTS[index].name(),
                    holder: handles[first],
                };
                let is_in_child = !core::ptr::eq(member, prefab);
                faults.push(GroupFault { prefabs: alloc::vec![place, first], is_in_child, error });
            }
        });
    }
}
