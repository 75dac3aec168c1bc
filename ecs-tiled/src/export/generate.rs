//! The custom types that a world should have in a project.

use super::Omitted;
use super::merge::manifest;
use crate::catalog::{Catalog, archetype_names};
use crate::types::ToTiled;
use ecs_core::SerdeWorld;
use serde_json::Value as Json;

pub(crate) struct Generated {
    /// In order of name, without ids, and with the manifest last.
    pub types: Vec<Json>,
    pub omitted: Vec<Omitted>,
}

pub(crate) fn generate<W: SerdeWorld>(
    catalog: &Catalog<W>,
    world: &W,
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
    for archetype in archetypes {
        let name = archetype.name();
        let Some(template) = world.template_prefab(name) else { continue };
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
        types.extend(under_names(&class, archetype_names(archetype)));
    }
    types.sort_by(|a, b| a["name"].as_str().cmp(&b["name"].as_str()));
    let hidden = hidden.iter().map(|component| component.info.name());
    types.push(manifest(&types, hidden.chain(hidden_archetypes.iter().map(|info| info.name()))));
    let omitted =
        tiled.omitted.into_iter().map(|(name, reason)| Omitted { name, reason }).collect();
    Generated { types, omitted }
}

/// Aliases get classes too: when Tiled saves a property whose class it lacks, it drops the class's name.
fn under_names(
    class: &Json,
    names: impl Iterator<Item = &'static str>,
) -> impl Iterator<Item = Json> {
    names.map(|name| {
        let mut class = class.clone();
        class["name"] = name.into();
        class
    })
}
