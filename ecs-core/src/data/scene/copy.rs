//! Choosing a scene's entities, and copying them.

use super::format::Contents;
use super::{Places, Scene};
use crate::kernel::storage::Links;
use crate::{Cloneable, Ecs, Entity, Mask, Related};
use alloc::collections::{BTreeMap, BTreeSet, VecDeque};
use alloc::string::String;
use alloc::vec::Vec;

pub(super) fn copy_out<W: Cloneable>(
    world: &W,
    roots: impl IntoIterator<Item = Entity>,
    left_off: Mask<W>,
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
        prefab.remove_mask(left_off);
        (entity, prefab)
    };
    let entities = members.into_iter().map(copy).collect();
    Scene { contents: Contents { roots, entities, order }, places }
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
        let (related, mut families) = (world.related(info)?, BTreeMap::<_, Vec<_>>::new());
        for &member in members {
            if let Some(parent) = related.parent(member).and_then(|parent| places.of(parent)) {
                families.entry(parent).or_default().push(member);
            }
        }
        let links = W::__storage(world).data.links(index);
        let reordered = families.values().filter(|family| family.len() > 1).filter_map(|family| {
            Some(in_linked_order(links, family)).filter(|ordered| ordered != family)
        });
        let listed: Vec<_> = reordered.flatten().collect();
        (!listed.is_empty()).then(|| (info.name().into(), listed))
    };
    W::RELATIONS.iter().filter_map(of_relation).collect()
}

/// Sorts some of one parent's children without walking all the others. Each of them looks for the next,
/// and they take turns, so that the longest search can be left unfinished.
fn in_linked_order(links: &Links, family: &[Entity]) -> Vec<Entity> {
    let by_slot: BTreeMap<_, _> = family.iter().map(|child| child.slot()).zip(0..).collect();
    let end = family.len();
    // For each child and for the end of the list, the child that comes before it.
    let mut before = alloc::vec![None; end + 1];
    let mut searches: VecDeque<_> = by_slot.iter().map(|(&slot, &child)| (child, slot)).collect();
    while searches.len() > 1
        && let Some((child, slot)) = searches.pop_front()
    {
        match links.next_sibling(slot).map(|next| (next, by_slot.get(&next))) {
            Some((next, None)) => searches.push_back((child, next)),
            Some((_, Some(&found))) => before[found] = Some(child),
            None => before[end] = Some(child),
        }
    }
    // That leaves two runs: one up to the end of the list, and before it one up to the last searcher.
    let back_from = |last| core::iter::successors(last, |&child: &usize| before[child]);
    let backwards = back_from(before[end]).chain(back_from(Some(searches[0].0)));
    let mut ordered: Vec<_> = backwards.map(|child| family[child]).collect();
    ordered.reverse();
    ordered
}
