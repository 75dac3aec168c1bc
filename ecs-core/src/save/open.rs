//! Fitting a [`Save`] to what the world declares today.

use super::Loadable;
use super::assemble::check_slots;
use super::catalog::{Catalog, Counted, Namespace, Seen, Versions};
use super::fault::Fault;
use super::file::{Column, Events, Kinds, Name, Named, Prefabs, Save};
use super::format::range;
use super::gather::{
    Gathered, GatheredColumn, Places, check_expired, edit_template, find_archetype,
};
use super::limits::Budget;
use super::packed::List;
use crate::Prefab;
use crate::kernel::storage::{BLOCK, BitSet, Kind, words_of};
use alloc::collections::BTreeSet;
use alloc::format;
use alloc::vec::Vec;

type Outcome<T = ()> = Result<T, Fault>;

pub(super) fn open<'a, W: Loadable>(
    save: Save<'a>,
    budget: &'a Budget,
) -> Outcome<Gathered<'a, W>> {
    let mut world = Gathered::<W>::new(Versions::saved::<W>(&save.about)?, budget);
    let Err(fault) = gather(&mut world, save, budget) else { return Ok(world) };
    // By hand, since a `Drop` that panics during a return leaks the result.
    drop(world);
    Err(fault)
}

fn gather<'a, W: Loadable>(
    world: &mut Gathered<'a, W>,
    save: Save<'a>,
    budget: &'a Budget,
) -> Outcome<()> {
    let placed = |field| move |fault| Fault::from(format!("in `{field}`: {fault}"));
    world.columns = unpack_columns(save.components, &world.catalog, budget)?;
    world.places = Places {
        bound: save.bound,
        generations: save.generations.expand(budget, |it| it).map_err(placed("generations"))?,
        is_padded: false,
        keys: save.keys,
        blocks: save.blocks.expand(budget, |key| key.checked_sub(1)).map_err(placed("blocks"))?,
        rows: save.rows,
    };
    world.children = save.children;
    let mut seen = Seen::default();
    for (name, list) in &save.resources.0 {
        resource(world, name, list, &mut seen).map_err(|it| it.within("resource", name))?;
    }
    for (name, queue) in &save.events.0 {
        events(world, name, queue, &mut seen).map_err(|it| it.within("event", name))?;
    }
    templates(world, save.templates)?;
    kinds(world, save.kinds)
}

/// In the catalog's order, so the retired ones come last.
fn unpack_columns<W: Loadable>(
    columns: Named<'_, Column<'_>>,
    catalog: &Catalog<W>,
    budget: &Budget,
) -> Outcome<Vec<GatheredColumn>> {
    let (mut seen, mut gathered) = (Seen::default(), Vec::new());
    for (name, Column { slots, changes, held, values: list }) in columns.0 {
        let found = catalog.unpack((Namespace::Component, &name), &list, &mut seen, budget);
        if let Some((entry, values)) = found.map_err(|fault| fault.within("component", &name))? {
            gathered.push(GatheredColumn { entry, slots, changes, held, values, len: list.count });
        }
    }
    gathered.sort_by_key(|column| column.entry);
    Ok(gathered)
}

/// `count` prefabs that were stored by column. They have not been migrated.
pub(crate) fn unpack_prefabs<W: Loadable>(
    columns: Named<'_, Column<'_>>,
    count: usize,
    catalog: &Catalog<W>,
    budget: &Budget,
) -> Outcome<Vec<Prefab<W>>> {
    // What a value takes in a prefab, besides itself.
    const PER_PART: usize = 64;
    let mut places = BitSet::new();
    places.grow(count.div_ceil(BLOCK));
    words_of(0..count).for_each(|(block, bits)| places.add(block, bits));
    let mut prefabs: Vec<_> = (0..count).map(|_| Prefab::new()).collect();
    for mut column in unpack_columns(columns, catalog, budget)? {
        let checked =
            check_slots(&column, &places).and_then(|()| budget.spend(column.len, PER_PART));
        checked.map_err(|fault| fault.within("component", catalog.entries[column.entry].name))?;
        for place in column.slots.iter().flat_map(range).rev() {
            catalog.give(column.entry, &mut column.values, &mut prefabs[place]);
        }
    }
    Ok(prefabs)
}

fn resource<W: Loadable>(
    world: &mut Gathered<'_, W>,
    name: &str,
    list: &List<'_>,
    seen: &mut Seen,
) -> Outcome {
    if list.count != 1 {
        return Err(format!("it has {} values, and not one", list.count).into());
    }
    let found = world.catalog.unpack((Namespace::Resource, name), list, seen, world.budget)?;
    found.into_iter().for_each(|(entry, values)| world.set_resource(entry, values));
    Ok(())
}

fn events<W: Loadable>(
    world: &mut Gathered<'_, W>,
    name: &str,
    &Events { expired, closed, ref kept }: &Events<'_>,
    seen: &mut Seen,
) -> Outcome {
    let sent = expired.saturating_add(kept.count as u64);
    check_expired(sent)?;
    if closed > kept.count {
        return Err(format!("{closed} of its {} events are of the last tick", kept.count).into());
    }
    let mut counted = world.catalog.counted.iter();
    if let Some(Counted(_, set)) =
        counted.find(|it| it.0.name == name || it.0.aliases.contains(&name))
    {
        set(Some(sent), &mut world.storage.data);
    } else if let Some((entry, values)) =
        world.catalog.unpack((Namespace::Event, name), kept, seen, world.budget)?
    {
        world.set_events(entry, values, closed, expired);
    }
    Ok(())
}

fn named_prefabs<'a, W: Loadable>(
    world: &Gathered<'_, W>,
    Prefabs { names, components }: Prefabs<'a>,
    place: &str,
) -> Outcome<impl Iterator<Item = (Name<'a>, Prefab<W>)> + use<'a, W>> {
    let prefabs = unpack_prefabs(components, names.len(), &world.catalog, world.budget);
    Ok(names.into_iter().zip(prefabs.map_err(|fault| format!("in {place}: {fault}"))?))
}

fn templates<W: Loadable>(world: &mut Gathered<'_, W>, saved: Prefabs<'_>) -> Outcome {
    let mut seen = Seen::default();
    for (name, values) in named_prefabs(world, saved, "a template")? {
        let found = find_archetype::<W>(&name, &mut seen);
        if let Some(index) = found.map_err(|fault| fault.within("archetype", &name))? {
            edit_template(&mut world.storage.data, index, values);
        }
    }
    Ok(())
}

/// A kind is saved whole, so it is migrated and checked as an entity is.
fn kinds<W: Loadable>(world: &mut Gathered<'_, W>, saved: Kinds<'_>) -> Outcome {
    if saved.children_of.len() != saved.prefabs.names.len() {
        return Err(Fault::new("in `kinds`: `children_of` is not as long as `names`"));
    }
    let (mut kinds, mut names) = (Vec::new(), BTreeSet::new());
    let prefabs = named_prefabs(world, saved.prefabs, "a kind")?;
    for ((name, mut values), parents) in prefabs.zip(saved.children_of) {
        // The game has since declared it.
        if W::ARCHETYPES.iter().any(|info| info.answers_to(&name)) {
            continue;
        }
        world.catalog.migrate(&mut values);
        let kind = match names.insert(name.clone()) {
            true => kind(&name, values, &parents),
            false => Err(Fault::new("it is given twice")),
        };
        kinds.push(kind.map_err(|fault| fault.within("kind", &name))?);
    }
    world.storage.data.kinds.replace(kinds);
    Ok(())
}

fn kind<W: Loadable>(name: &str, values: Prefab<W>, parents: &[Name<'_>]) -> Outcome<Kind<W>> {
    values.check().map_err(Fault::new)?;
    let mut children_of = Vec::new();
    for parent in parents {
        let found = find_archetype::<W>(parent, &mut Seen::default());
        children_of.extend(found.map_err(|fault| fault.within("archetype", parent))?);
    }
    let kind = Kind::new(name.into(), values, children_of);
    kind.ok_or_else(|| Fault::new("only a world that derives `Clone` can have kinds"))
}
