//! The custom types that a world should have in a project.

use super::merge::manifest;
use crate::catalog::{Catalog, archetype_names};
use crate::types::ToTiled;
use ecs_core::{Prefab, SerdeWorld};
use serde_json::Value as Json;
use std::fmt;

/// A component, a member or a value that was left out of the project.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Omitted {
    /// A path such as `inventory.items`.
    pub name: String,
    /// Why Tiled cannot express it.
    pub reason: String,
}

impl fmt::Display for Omitted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` is left out: {}", self.name, self.reason)
    }
}

pub(crate) struct Generated {
    /// In order of name, without ids, and with the manifest last.
    pub types: Vec<Json>,
    pub omitted: Vec<Omitted>,
}

/// Archetypes and kinds have the values of `world`. With none, archetypes have their declared values.
pub(crate) fn generate<W: SerdeWorld>(
    catalog: &Catalog<W>,
    world: Option<&W>,
    is_hidden: impl Fn(&str) -> bool,
) -> Generated {
    let mut tiled = ToTiled::new(&catalog.schema);
    let (hidden, wanted): (Vec<_>, Vec<_>) =
        catalog.components.iter().partition(|c| is_hidden(c.info.name()));
    let mut types = Vec::new();
    let mut shown = Vec::new();
    for component in wanted {
        let class = tiled.class(component.class);
        if catalog.schema.is_expressible(component.class) {
            types.extend(under_names(&class, component.names()));
            shown.push(component);
        } else {
            let reason = "it has no `Default` to supply what Tiled cannot express";
            tiled.omitted.insert((component.info.name().to_owned(), reason.to_owned()));
        }
    }
    types.extend(tiled.supporting_types(shown.iter().map(|component| component.class)));
    let (hidden_archetypes, archetypes): (Vec<_>, Vec<_>) =
        W::archetypes().iter().partition(|archetype| is_hidden(archetype.name()));
    let mut all_names =
        Vec::from_iter(archetypes.into_iter().map(|it| Vec::from_iter(archetype_names(it))));
    for kind in world.into_iter().flat_map(W::kind_names) {
        if catalog.component(kind).is_some() || catalog.schema.has_type(kind) {
            let reason = "a component, or a type that one uses, has the same name";
            tiled.omitted.insert((kind.to_owned(), reason.to_owned()));
        } else {
            all_names.push(vec![kind]);
        }
    }
    for names in all_names {
        let name = names[0];
        let template = world.map_or_else(|| Prefab::declared(name), |it| it.template_prefab(name));
        let Some(template) = template else { continue };
        let mut members = Vec::new();
        for component in &shown {
            match (component.get)(&template) {
                Some(Ok(data)) => members.push(tiled.member(name, component.class, &data)),
                Some(Err(error)) => {
                    tiled.omitted.insert((
                        format!("{name}.{}", component.info.name()),
                        error.cause().to_owned(),
                    ));
                }
                None => {}
            }
        }
        let class = ToTiled::class_of(name, &["object", "tile"], members);
        types.extend(under_names(&class, names.into_iter()));
    }
    types.sort_by(|a, b| a["name"].as_str().cmp(&b["name"].as_str()));
    let hidden = hidden.iter().map(|component| component.info.name());
    types.push(manifest(&types, hidden.chain(hidden_archetypes.iter().map(|info| info.name()))));
    let omitted =
        tiled.omitted.into_iter().map(|(name, reason)| Omitted { name, reason }).collect();
    Generated { types, omitted }
}

/// Aliases get classes too: when Tiled saves a property whose class it lacks, it drops the class's name.
fn under_names<'a>(
    class: &Json,
    names: impl Iterator<Item = &'a str>,
) -> impl Iterator<Item = Json> {
    names.map(|name| {
        let mut class = class.clone();
        class["name"] = name.into();
        class
    })
}
