//! Choosing a scene's entities, and copying them.

use super::format::{Contents, Version};
use super::{Places, Scene};
use crate::kernel::declare::roles::Roles;
use crate::{Cloneable, Ecs, Entity, Mask, Related};
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec::Vec;

pub(super) fn copy_out<W: Cloneable>(
    world: &W,
    roots: impl IntoIterator<Item = Entity>,
) -> Scene<W> {
    let mut is_root = BTreeSet::new();
    let roots: Vec<_> =
        roots.into_iter().filter(|&root| world.contains(root) && is_root.insert(root)).collect();
    let cascading =
        W::RELATIONS.iter().map(|&index| &W::COMPONENTS[index]).filter(|it| it.cascades());
    let trees: Vec<_> = cascading.filter_map(|info| world.related(info)).collect();
    let members = without_strays(under(&roots, &trees), &is_root, &trees);

    let places = Places::new(members.iter().copied());
    let order = sibling_order(world, &members, &places);
    let copy = |entity| {
        let mut prefab = world.entity_prefab(entity).expect("a relation names only live entities");
        prefab.remove_mask(Mask(Roles::<W>::unsaved()));
        (entity, prefab)
    };
    let entities = members.into_iter().map(copy).collect();
    Scene { contents: Contents { version: Version, roots, entities, order }, places }
}

/// The roots and all that is under them, each once, depth first.
fn under(roots: &[Entity], trees: &[Related<'_, ()>]) -> Vec<Entity> {
    let (mut found, mut seen) = (Vec::new(), BTreeSet::new());
    let mut waiting: Vec<_> = roots.iter().rev().copied().collect();
    while let Some(entity) = waiting.pop() {
        if seen.insert(entity) {
            found.push(entity);
            waiting.extend(trees.iter().flat_map(|tree| tree.children(entity)).rev());
        }
    }
    found
}

/// Drops what hangs from something outside, which then is outside itself. A root always stays.
fn without_strays(
    found: Vec<Entity>,
    roots: &BTreeSet<Entity>,
    trees: &[Related<'_, ()>],
) -> Vec<Entity> {
    let mut inside: BTreeSet<_> = found.iter().copied().collect();
    let hangs_outside = |&entity: &Entity| {
        trees.iter().filter_map(|tree| tree.parent(entity)).any(|parent| !inside.contains(&parent))
    };
    let mut strays: Vec<_> = found.iter().copied().filter(hangs_outside).collect();
    while let Some(stray) = strays.pop() {
        if !roots.contains(&stray) && inside.remove(&stray) {
            strays.extend(trees.iter().flat_map(|tree| tree.children(stray)));
        }
    }
    found.into_iter().filter(|entity| inside.contains(entity)).collect()
}

/// A paste links children in the order of `members`. This lists the siblings for which that is wrong.
fn sibling_order<W: Cloneable>(
    world: &W,
    members: &[Entity],
    places: &Places,
) -> BTreeMap<String, Vec<Entity>> {
    let of_relation = |&index: &usize| {
        let info = &W::COMPONENTS[index];
        let (related, mut listed) = (world.related(info)?, Vec::new());
        for &parent in members {
            let siblings = related.children(parent).filter_map(|child| places.of(child));
            if !siblings.clone().is_sorted() {
                listed.extend(siblings.map(|place| members[place]));
            }
        }
        (!listed.is_empty()).then(|| (info.name().into(), listed))
    };
    W::RELATIONS.iter().filter_map(of_relation).collect()
}
