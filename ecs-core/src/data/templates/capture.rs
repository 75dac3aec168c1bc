//! Making a file of a world's templates, in the plainest form that loads back.

use super::lineage::{concrete, line};
use super::spelling::{spell, without_nones};
use super::{Edit, Entry, Form};
use crate::data::reflect::{Catalog, Component, Extent, Value};
use crate::kernel::storage::Data;
use crate::{Entity, Prefab, SerdeWorld};
use alloc::vec::Vec;
use core::any::Any;

pub(super) fn capture<W: SerdeWorld>(data: &Data<W>) -> Vec<Entry> {
    let catalog = Catalog::<W>::new();
    let mut entries = Vec::new();
    for (index, name) in W::ARCHETYPES.iter().map(|info| info.name()).enumerate() {
        let ancestors = line::<W>(name).skip(1).filter_map(|it| concrete::<W>(it.name));
        let ancestors = ancestors.map(|index| Prefab::of_template(data, index));
        let bases: Vec<_> = Prefab::declared(name).into_iter().chain(ancestors).collect();
        let mut edits = edits(&catalog, &Prefab::of_template(data, index), &bases);
        edits.retain(|edit| !matches!(edit.value, Value::Unit | Value::Entity(Entity::DANGLING)));
        entries.push(Entry { name: name.into(), edits, ..Entry::default() });
    }
    for kind in data.kinds.list() {
        let parents = kind.children_of.iter();
        let bases: Vec<_> =
            parents.clone().map(|&index| Prefab::of_template(data, index)).collect();
        entries.push(Entry {
            name: kind.name.clone(),
            extends: Some(parents.map(|&index| W::ARCHETYPES[index].name().into()).collect()),
            is_abstract: false,
            edits: edits(&catalog, &Prefab::of_kind(data, kind), &bases),
        });
    }
    entries.sort_by(|a, b| a.name.cmp(&b.name));
    entries
}

/// `bases` holds each value that a load might lay these edits over.
fn edits<W: SerdeWorld>(
    catalog: &Catalog<W>,
    values: &Prefab<W>,
    bases: &[Prefab<W>],
) -> Vec<Edit> {
    let edit = |component: &Component<W>| {
        let bases: Vec<_> = bases.iter().filter_map(component.of_prefab).collect();
        let (form, value) = plainest(component, (component.of_prefab)(values)?, &bases);
        Some(Edit { component: component.info.index(), form, value })
    };
    let mut edits: Vec<_> = catalog.iter().filter_map(edit).collect();
    edits.sort_by_key(|edit| W::COMPONENTS[edit.component].name());
    edits
}

fn plainest<W: SerdeWorld>(
    component: &Component<W>,
    wanted: &dyn Any,
    bases: &[&dyn Any],
) -> (Form, Value) {
    let ty = &component.ty;
    let Ok(value) = ty.value_of(wanted) else {
        return (Form::Part, Value::Unset("a template has a value whose `Serialize` fails"));
    };
    let Some(spelt) = spell(ty, &value) else { return (Form::Exact, value) };
    let is_wanted = |made: &dyn Any| ty.is_same(made, wanted) == Ok(true);
    // The comparison is with a value that was read too, since a field may be written but never read.
    let rebuilt = ty.build(&value);
    let is_right = |made: &dyn Any| {
        is_wanted(made) || rebuilt.as_ref().is_ok_and(|it| ty.is_same(made, &**it) == Ok(true))
    };
    let gives_it = |patch: Option<&Value>, extent| {
        let over = |base: &&dyn Any| match patch.map(|patch| ty.change(*base, patch, extent)) {
            Some(Ok(Some(change))) => is_right(&*change.fresh),
            Some(Err(_)) => false,
            Some(Ok(None)) | None => is_right(*base),
        };
        match bases {
            [] => patch.is_some_and(|it| component.make(it, extent).is_ok_and(|it| is_right(&*it))),
            _ => bases.iter().all(over),
        }
    };
    let in_toml = without_nones(&spelt);
    let loads = |extent| gives_it(Some(&spelt), extent) && gives_it(in_toml.as_ref(), extent);
    match [Extent::Part, Extent::Whole].into_iter().find(|&extent| loads(extent)) {
        Some(Extent::Part) => (Form::Part, spelt),
        Some(Extent::Whole) => (Form::Whole, spelt),
        None => (Form::Exact, value),
    }
}
