//! Working out every template from the declaration and some files.

use super::lineage::{concrete, declared, has, inherits, line};
use super::spot::Spot;
use super::{EXTENDS, Edit, Entry, Form, TemplateFile};
use crate::data::reflect::{Catalog, Extent};
use crate::kernel::mask::bits::Bits;
use crate::kernel::storage::{Data, Kind};
use crate::save::suggest::unknown_name;
use crate::{LoadError, Mask, Prefab, SerdeWorld};
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Display;

type Result<T = ()> = core::result::Result<T, LoadError>;
/// The declared archetypes' templates by index, and the new archetypes.
type Templates<W> = (Vec<Prefab<W>>, Vec<Kind<W>>);

pub(super) fn resolve<W: SerdeWorld>(
    data: &Data<W>,
    files: &[&TemplateFile<W>],
) -> Result<Templates<W>> {
    let mut resolver = Resolver {
        data,
        files,
        catalog: Catalog::new(),
        layers: BTreeMap::new(),
        made: BTreeMap::new(),
        overridden: BTreeMap::new(),
    };
    resolver.gather()?;
    let templates = W::ARCHETYPES.iter().map(|info| resolver.template(info.name()));
    let templates = templates.collect::<Result<_>>()?;
    let definitions = resolver.layers.values().map(|layers| layers[0]);
    let mut kinds = Vec::new();
    for Layer { entry, .. } in
        definitions.filter(|it| it.entry.extends.is_some()).collect::<Vec<_>>()
    {
        resolver.make_with_ancestors(&entry.name)?;
        kinds.extend((!entry.is_abstract).then_some(entry.name.as_str()));
    }
    let kinds = kinds.into_iter().filter_map(|name| resolver.made.remove(name));
    Ok((templates, kinds.map(|made| made.kind).collect()))
}

/// What one file says of an archetype.
#[derive(Clone, Copy)]
struct Layer<'f> {
    file: usize,
    entry: &'f Entry,
}

/// An archetype that can serve as a parent.
struct Made<'f, W: SerdeWorld> {
    kind: Kind<W>,
    /// For each component's index, the archetype that last set its value.
    setters: BTreeMap<usize, &'f str>,
}

struct Resolver<'f, W: SerdeWorld> {
    data: &'f Data<W>,
    files: &'f [&'f TemplateFile<W>],
    catalog: Catalog<W>,
    /// By archetype, in the order of the files. A new archetype's first is its definition.
    layers: BTreeMap<&'f str, Vec<Layer<'f>>>,
    made: BTreeMap<&'f str, Made<'f, W>>,
    /// For an archetype and a component that it sets, the one whose value it changed.
    overridden: BTreeMap<(&'f str, usize), &'f str>,
}

impl<'f, W: SerdeWorld> Resolver<'f, W> {
    fn spot(&self, layer: Layer<'_>) -> Spot {
        let file = match &self.files[layer.file].name {
            Some(name) => format!("`{name}`"),
            None if self.files.len() > 1 => format!("{}", layer.file + 1),
            None => String::new(),
        };
        Spot { file, archetype: layer.entry.name.clone(), ..Spot::default() }
    }

    fn refuse<T>(&self, layer: Layer<'_>, cause: impl Display) -> Result<T> {
        Err(self.spot(layer).error(cause))
    }

    fn unknown(&self, name: &str) -> String {
        let defined = self.layers.keys().copied().filter(|name| declared::<W>(name).is_none());
        unknown_name("archetype", name, W::LINEAGE.iter().map(|it| it.name).chain(defined))
    }

    fn gather(&mut self) -> Result {
        for (file, entries) in self.files.iter().map(|file| &file.entries).enumerate() {
            for entry in entries {
                let (layer, name) = (Layer { file, entry }, entry.name.as_str());
                if entry.extends.is_some() {
                    self.layers.remove(name);
                } else if declared::<W>(name).is_none() && !self.layers.contains_key(name) {
                    let cause = format!("{} (a new one needs `{EXTENDS}`)", self.unknown(name));
                    return self.refuse(layer, cause);
                }
                self.layers.entry(name).or_default().push(layer);
            }
        }
        Ok(())
    }

    /// Applies the edits that `reaches` picks among those of one archetype.
    fn apply(
        &self,
        editor: &str,
        values: &mut Prefab<W>,
        reaches: impl Fn(usize) -> bool,
    ) -> Result {
        for &layer in self.layers.get(editor).into_iter().flatten() {
            for Edit { component, form, value } in &layer.entry.edits {
                if !reaches(*component) {
                    continue;
                }
                let extent = if *form == Form::Part { Extent::Part } else { Extent::Whole };
                let component = self.catalog.get(*component);
                component.edit_prefab(values, value, extent).map_err(|error| {
                    let (component, field) = (component.info.name().into(), error.path().into());
                    Spot { component, field, ..self.spot(layer) }.error(error.cause())
                })?;
            }
        }
        Ok(())
    }

    /// The values of a declared archetype. An abstract one has no template, so it borrows each
    /// component from a descendant that inherits it, and lacks any that none does.
    fn template(&self, name: &str) -> Result<Prefab<W>> {
        let mut values = Prefab::<W>::declared(name).unwrap_or_default();
        for heir in W::ARCHETYPES.iter().filter(|_| concrete::<W>(name).is_none()) {
            let mut lent = Prefab::<W>::declared(heir.name()).unwrap_or_default();
            let is_lent = |index| has::<W>(name, index) && inherits::<W>(heir.name(), name, index);
            lent.remove_mask(mask(lent.mask().0.ones().filter(|&index| !is_lent(index))));
            values.overlay(lent);
        }
        let held = values.mask().0;
        for editor in line::<W>(name).collect::<Vec<_>>().into_iter().rev() {
            let reaches = |index| held.get(index) && inherits::<W>(name, editor.name, index);
            self.apply(editor.name, &mut values, reaches)?;
        }
        Ok(values)
    }

    /// Parents first, and with no recursion, since a file may hold a chain of any length.
    fn make_with_ancestors(&mut self, name: &'f str) -> Result {
        let (mut waiting, mut open) = (alloc::vec![(name, 0)], BTreeSet::from([name]));
        while let Some((name, next)) = waiting.pop().filter(|it| !self.made.contains_key(it.0)) {
            let definition = self.layers[name][0];
            let Some(parent) = parents(definition.entry).get(next).map(|it| true_name::<W>(it))
            else {
                self.make(definition)?;
                continue;
            };
            waiting.push((name, next + 1));
            if self.made.contains_key(parent) {
                continue;
            } else if declared::<W>(parent).is_some() {
                self.make_declared(parent, definition)?;
            } else if !self.layers.contains_key(parent) {
                return self.refuse(
                    definition,
                    format!("it extends `{parent}`: {}", self.unknown(parent)),
                );
            } else if open.insert(parent) {
                waiting.push((parent, 0));
            } else {
                return self
                    .refuse(definition, format!("it extends `{parent}`, which closes a cycle"));
            }
        }
        Ok(())
    }

    fn make_declared(&mut self, name: &'f str, child: Layer<'f>) -> Result {
        let (values, index) = (self.template(name)?, concrete::<W>(name));
        let held = values.mask().0;
        let is_bare = |heir: &crate::ArchetypeInfo| {
            heir.tree_size() == 1 && line::<W>(heir.name()).any(|it| it.name == name)
        };
        let is_known = line::<W>(name).flat_map(|it| it.declares).all(|&index| held.get(index))
            && W::ARCHETYPES.iter().any(is_bare);
        if index.is_none() && !is_known {
            let cause =
                "which is abstract, and has `#[children]` or a value that no archetype inherits";
            return self.refuse(child, format!("it extends `{name}`, {cause}; extend another"));
        }
        let setters = held.ones().map(|index| (index, name)).collect();
        let kind = self.kind(child, name, values, Vec::from_iter(index))?;
        self.made.insert(name, Made { kind, setters });
        Ok(())
    }

    fn make(&mut self, definition: Layer<'f>) -> Result {
        let name = definition.entry.name.as_str();
        let (mut values, mut setters, mut ancestors) = (Prefab::new(), BTreeMap::new(), Vec::new());
        for parent in parents(definition.entry).iter().map(|it| &self.made[true_name::<W>(it)]) {
            let mut given = Prefab::of_kind(self.data, &parent.kind);
            for (&index, &setter) in &parent.setters {
                if setters.get(&index).is_some_and(|&held| self.builds_on(held, setter, index)) {
                    given.remove_mask(mask([index]));
                } else {
                    setters.insert(index, setter);
                }
            }
            values.overlay(given);
            parent.kind.children_of.iter().for_each(|&index| adopt::<W>(&mut ancestors, index));
        }
        self.apply(name, &mut values, |_| true)?;

        let layers = &self.layers[name];
        for edit in layers.iter().flat_map(|layer| &layer.entry.edits) {
            let earlier = setters.insert(edit.component, name).filter(|&earlier| earlier != name);
            self.overridden.extend(earlier.map(|earlier| ((name, edit.component), earlier)));
        }
        if let (false, Err(error)) = (definition.entry.is_abstract, values.check()) {
            let adds = |layer: &&Layer<'_>| {
                let mut added =
                    layer.entry.edits.iter().map(|it| W::COMPONENTS[it.component].name());
                added.any(|it| matches!(error, crate::Error::Requirement { component, .. } if component == it))
            };
            return self.refuse(*layers.iter().find(adds).unwrap_or(&definition), error);
        }
        let kind = self.kind(definition, name, values, ancestors)?;
        self.made.insert(name, Made { kind, setters });
        Ok(())
    }

    /// Whether `setter`'s value of a component is `earlier`'s, or was made from it.
    fn builds_on(&self, setter: &'f str, earlier: &str, component: usize) -> bool {
        let before = |&setter: &&'f str| self.overridden.get(&(setter, component)).copied();
        core::iter::successors(Some(setter), before).any(|setter| setter == earlier)
    }

    fn kind(
        &self,
        layer: Layer<'_>,
        name: &str,
        values: Prefab<W>,
        ancestors: Vec<usize>,
    ) -> Result<Kind<W>> {
        let cause = "a file can define an archetype only in a world that derives `Clone`";
        Kind::new(name.into(), values, ancestors).ok_or_else(|| self.spot(layer).error(cause))
    }
}

fn parents(entry: &Entry) -> &[String] {
    entry.extends.as_deref().unwrap_or_default()
}

fn true_name<W: SerdeWorld>(archetype: &str) -> &str {
    declared::<W>(archetype).unwrap_or(archetype)
}

fn mask<W: SerdeWorld>(components: impl IntoIterator<Item = usize>) -> Mask<W> {
    Mask(components.into_iter().fold(W::Bits::NONE, Bits::with))
}

/// Adds a declared archetype to those whose `#[children]` a kind stamps. Two of one family may share
/// their children, so the later takes the earlier's place.
fn adopt<W: SerdeWorld>(ancestors: &mut Vec<usize>, new: usize) {
    let family = |index: usize| {
        let info = &W::ARCHETYPES[index];
        line::<W>(info.name()).last().filter(|_| info.tree_size() > 1).map(|root| root.name)
    };
    ancestors.retain(|&old| old != new && (family(old).is_none() || family(old) != family(new)));
    ancestors.push(new);
}
