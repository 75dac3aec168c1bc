//! Spawning a scene, and rewriting the handles in it.

use super::format::Contents;
use super::{Places, Scene, Scenes};
use crate::data::reflect::Destination;
use crate::kernel::mask::bits::Bits;
use crate::{Entity, Error, Mask, Prefab, SerdeWorld};
use alloc::vec::Vec;

/// The entities that a [`paste`](Scenes::paste) made: a map from a scene's handles to their copies.
#[derive(Clone, Debug)]
pub struct Pasted {
    places: Places,
    copies: Vec<Entity>,
    roots: Vec<Entity>,
}

impl Pasted {
    /// The copy of an entity, or `None` if that was not in the scene.
    pub fn get(&self, original: Entity) -> Option<Entity> {
        self.places.of(original).map(|place| self.copies[place])
    }

    /// The copies of the scene's [`roots`](Scene::roots), in their order.
    pub fn roots(&self) -> &[Entity] {
        &self.roots
    }

    /// Each of the scene's handles with its copy, in order of the former.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Entity, Entity)> {
        self.places.0.iter().map(|&(original, place)| (original, self.copies[place]))
    }
}

/// `bundle` makes the components that each root is given. A handle to an entity outside the scene
/// means something only in the world that it came from.
pub(super) fn paste<W: SerdeWorld>(
    world: &mut W,
    Scene { contents, places }: Scene<W>,
    destination: Destination,
    bundle: impl Fn() -> Prefab<W>,
) -> Result<Pasted, Error> {
    let Contents { roots, entities, order } = contents;
    let (originals, mut prefabs): (Vec<_>, Vec<_>) = entities.into_iter().unzip();
    if destination == Destination::OtherWorld {
        for prefab in &mut prefabs {
            let cut = relations(prefab, |target| places.of(target).is_none());
            prefab.remove_mask(cut);
        }
    }
    // A bundle's handles are already this world's, so only what was there before it is rewritten.
    let mut foreign: Vec<_> = prefabs.iter().map(Prefab::mask).collect();
    for place in roots.iter().filter_map(|&root| places.of(root)) {
        let mut bundle = bundle();
        check_targets(world, originals[place], &mut bundle)?;
        bundle.remove_mask(relations(&mut prefabs[place], |_| true));
        foreign[place] = Mask(foreign[place].0.minus(bundle.mask().0));
        prefabs[place].overlay(bundle);
    }

    let mut reserved = Vec::new();
    let link = |copies: &[Entity], prefabs: &mut [Prefab<W>]| {
        reserved.extend_from_slice(copies);
        let copy_of = &mut |_, handle| match places.of(handle) {
            Some(place) => Some(copies[place]),
            None => (destination == Destination::SameWorld).then_some(handle),
        };
        prefabs.iter_mut().enumerate().try_for_each(|(place, prefab)| {
            (prefab.translate(foreign[place], destination, copy_of))
                .map_err(|(component, _)| Error::Rewrite { entity: originals[place], component })
        })
    };
    let copies = world.paste_prefabs(prefabs, link).map_err(|error| {
        // The handles that were reserved have been given back, and would mean nothing to the caller.
        let original =
            |copy| reserved.iter().position(|&it| it == copy).map_or(copy, |at| originals[at]);
        match error {
            Error::Cycle { entity, relation, target } => {
                Error::Cycle { entity: original(entity), relation, target: original(target) }
            }
            Error::Duplicate { component, holder } => {
                Error::Duplicate { component, holder: original(holder) }
            }
            other => other,
        }
    })?;

    let mut pasted = Pasted { places, copies, roots: Vec::new() };
    pasted.roots = roots.iter().filter_map(|&root| pasted.get(root)).collect();
    let data = &mut W::__storage_mut(world).data;
    for (name, siblings) in &order {
        // A saved scene may date from when this component was a relation.
        let Some(&index) = W::RELATIONS.iter().find(|&&it| W::COMPONENTS[it].answers_to(name))
        else {
            continue;
        };
        for child in siblings.iter().filter_map(|&sibling| pasted.get(sibling)) {
            if crate::Related::<()>::by_index(data, index).parent(child).is_some() {
                data.links_mut(index).reorder(child.slot(), None);
            }
        }
    }
    Ok(pasted)
}

/// The prefab's relations whose targets are `picked`.
fn relations<W: SerdeWorld>(prefab: &mut Prefab<W>, picked: impl Fn(Entity) -> bool) -> Mask<W> {
    let mut mask = Mask::<W>::EMPTY;
    prefab.each_target(|index, &mut target| mask.0.set(index, picked(target)));
    mask
}

fn check_targets<W: SerdeWorld>(
    world: &W,
    entity: Entity,
    bundle: &mut Prefab<W>,
) -> Result<(), Error> {
    let mut outcome = Ok(());
    bundle.each_target(|index, &mut target| {
        if !world.contains(target) {
            outcome =
                Err(Error::DeadTarget { entity, relation: W::COMPONENTS[index].name(), target });
        }
    });
    outcome
}
