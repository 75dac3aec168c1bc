//! What a scene holds, which is also how it is saved.

use super::{Places, Scene};
use crate::{Cloneable, Ecs, Entity, Loadable, Prefab, Savable};
use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// The version that this release writes, and the newest that it reads.
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Scene", deny_unknown_fields)]
#[serde(bound(serialize = "W: Savable", deserialize = "W: Loadable"))]
pub(super) struct Contents<W: Ecs> {
    pub version: Version,
    pub roots: Vec<Entity>,
    /// In the order in which a paste spawns and links them.
    pub entities: Vec<(Entity, Prefab<W>)>,
    /// By a relation's name, the siblings whose order is another than that, in their order.
    pub order: BTreeMap<String, Vec<Entity>>,
}

impl<W: Cloneable> Clone for Contents<W> {
    fn clone(&self) -> Self {
        let (roots, order) = (self.roots.clone(), self.order.clone());
        Self { version: Version, roots, entities: self.entities.clone(), order }
    }
}

/// Checked as it is read, so that a newer scene is refused before its other fields confuse the reader.
pub(super) struct Version;

impl Serialize for Version {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        VERSION.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            VERSION => Ok(Self),
            other => Err(de::Error::custom(format_args!(
                "the scene has format version {other}, and this release reads version {VERSION}"
            ))),
        }
    }
}

impl<W: Savable> Serialize for Scene<W> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.contents.serialize(serializer)
    }
}

impl<'de, W: Loadable> Deserialize<'de> for Scene<W> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let contents = Contents::deserialize(deserializer)?;
        let places = Places::new(contents.entities.iter().map(|member| member.0));
        check(&contents, &places).map_err(de::Error::custom)?;
        Ok(Self { contents, places })
    }
}

fn check<W: Ecs>(contents: &Contents<W>, places: &Places) -> Result<(), String> {
    if places.of(Entity::DANGLING).is_some() {
        return Err("an entity of the scene has the handle `Entity::DANGLING`".into());
    }
    for (list, sorted) in
        [("entities", places), ("roots", &Places::new(contents.roots.iter().copied()))]
    {
        if let Some(pair) = sorted.0.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err(format!("`{list}` has entity {} twice", pair[0].0));
        }
    }
    let roots = contents.roots.iter().map(|entity| ("roots", entity));
    let siblings = contents.order.values().flatten().map(|entity| ("order", entity));
    match roots.chain(siblings).find(|(_, entity)| places.of(**entity).is_none()) {
        Some((list, entity)) => {
            Err(format!("`{list}` has entity {entity}, which is not in the scene"))
        }
        None => Ok(()),
    }
}
