//! Spawning a scene, and rewriting the handles in it.

use super::format::Contents;
use super::{Places, Scene, Scenes};
use crate::data::reflect::{Value, ValueError};
use crate::kernel::mask::bits::Bits;
use crate::{ComponentInfo, ComponentVisitor, Entity, Error, Has, Mask, Prefab, SerdeWorld};
use alloc::vec::Vec;
use serde::Serialize;
use serde::de::DeserializeOwned;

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

/// What becomes of a handle to an entity that is not in the scene.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outside {
    Cut,
    Keep,
}

/// `gift` makes the components that each root is given.
pub(super) fn paste<W: SerdeWorld>(
    world: &mut W,
    Scene { contents, places }: Scene<W>,
    outside: Outside,
    gift: impl Fn() -> Prefab<W>,
) -> Result<Pasted, Error> {
    let Contents { roots, entities, order, .. } = contents;
    let (originals, mut prefabs): (Vec<_>, Vec<_>) = entities.into_iter().unzip();
    if outside == Outside::Cut {
        for prefab in &mut prefabs {
            let cut = relations(prefab, |target| places.of(target).is_none());
            prefab.remove_mask(cut);
        }
    }
    // A gift's handles are already this world's, so only what was there before it is rewritten.
    let mut foreign: Vec<_> = prefabs.iter().map(Prefab::mask).collect();
    for place in roots.iter().filter_map(|&root| places.of(root)) {
        let mut gift = gift();
        check_targets(world, originals[place], &mut gift)?;
        gift.remove_mask(relations(&mut prefabs[place], |_| true));
        foreign[place] = Mask(foreign[place].0.minus(gift.mask().0));
        prefabs[place].overlay(gift);
    }

    let mut reserved = Vec::new();
    let link = |copies: &[Entity], prefabs: &mut [Prefab<W>]| {
        reserved.extend_from_slice(copies);
        let copy_of = |handle| match (places.of(handle), outside) {
            (Some(place), _) => copies[place],
            (None, Outside::Cut) => Entity::DANGLING,
            (None, Outside::Keep) => handle,
        };
        prefabs.iter_mut().enumerate().try_for_each(|(place, prefab)| {
            rewrite(prefab, foreign[place], &copy_of)
                .map_err(|component| Error::Rewrite { entity: originals[place], component })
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
    gift: &mut Prefab<W>,
) -> Result<(), Error> {
    let mut outcome = Ok(());
    gift.each_target(|index, &mut target| {
        if !world.contains(target) {
            outcome =
                Err(Error::DeadTarget { entity, relation: W::COMPONENTS[index].name(), target });
        }
    });
    outcome
}

/// Rewrites the handles in some of a prefab's components. Fails with the name of one that refuses.
fn rewrite<W: SerdeWorld>(
    prefab: &mut Prefab<W>,
    components: Mask<W>,
    copy_of: &impl Fn(Entity) -> Entity,
) -> Result<(), &'static str> {
    // A relation's own `Serialize` may hide its target, which must never be left naming a stranger.
    let mut targets = Vec::new();
    prefab.each_target(|index, &mut target| {
        targets.push(if components.0.get(index) { copy_of(target) } else { target });
    });
    let mut rewrite = Rewrite { prefab, components, copy_of, refused: None };
    W::visit_components(&mut rewrite);
    rewrite.refused.map_or(Ok(()), Err)?;
    let mut targets = targets.into_iter();
    prefab.each_target(|_, target| *target = targets.next().unwrap_or(*target));
    Ok(())
}

struct Rewrite<'a, W: SerdeWorld, F> {
    prefab: &'a mut Prefab<W>,
    components: Mask<W>,
    copy_of: &'a F,
    refused: Option<&'static str>,
}

impl<W: SerdeWorld, F: Fn(Entity) -> Entity> ComponentVisitor<W> for Rewrite<'_, W, F> {
    fn visit<T>(&mut self, info: &'static ComponentInfo, _: Option<fn() -> T>)
    where
        T: Serialize + DeserializeOwned + 'static,
        W: Has<T>,
    {
        if self.components.0.get(info.index())
            && let Some(component) = self.prefab.get_mut::<T>()
            && rewrite_value(component, self.copy_of).is_err()
        {
            self.refused.get_or_insert(info.name());
        }
    }
}

fn rewrite_value<T: Serialize + DeserializeOwned>(
    component: &mut T,
    copy_of: &dyn Fn(Entity) -> Entity,
) -> Result<(), ValueError> {
    let (mut value, mut has_changed) = (Value::of(component)?, false);
    value.for_each_entity(&mut |handle| {
        has_changed |= core::mem::replace(handle, copy_of(*handle)) != *handle;
    });
    if has_changed {
        *component = value.to()?;
    }
    Ok(())
}
