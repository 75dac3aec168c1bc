//! What a scene holds, and how it is saved.
//!
//! **Version 2** is stored as a world's version 3 is (`save/file.rs`), with the fields of [`Stored`].
//! Its bytes start with `ECSS`.
//!
//! **Version 1** is a struct `Scene` of `version`, `roots`, `entities` and `order`. Each entity is a pair
//! of its handle and a map from component name to value. It counts as version 0 of the game.

use super::{Places, Scene};
use crate::save::catalog::{Catalog, Versions};
use crate::save::envelope::{Bytes, FileKind};
use crate::save::fault::Fault;
use crate::save::file::{About, Column, Name, Named};
use crate::save::limits::Budget;
use crate::save::record::{ReadFields, fields, read_struct};
use crate::save::report::Report;
use crate::save::wire::wire_struct;
use crate::save::{about, pack_prefabs, read_unversioned_prefab, unpack_prefabs};
use crate::{Cloneable, Ecs, Entity, Loadable, Prefab, Savable};
use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

const SCENE: FileKind = FileKind { noun: "scene", magic: *b"ECSS", version: 2 };

pub(super) struct Contents<W: Ecs> {
    pub roots: Vec<Entity>,
    /// In the order in which a paste spawns and links them.
    pub entities: Vec<(Entity, Prefab<W>)>,
    /// By a relation's name, the siblings whose order is another than that, in their order.
    pub order: BTreeMap<String, Vec<Entity>>,
}

impl<W: Cloneable> Clone for Contents<W> {
    fn clone(&self) -> Self {
        let (roots, order) = (self.roots.clone(), self.order.clone());
        Self { roots, entities: self.entities.clone(), order }
    }
}

#[derive(Default)]
struct Stored<'a> {
    about: About<'a>,
    roots: Vec<Entity>,
    entities: Vec<Entity>,
    /// A slot is a place in `entities`.
    components: Named<'a, Column<'a>>,
    order: Vec<(Name<'a>, Vec<Entity>)>,
}

wire_struct!(Stored<'a> { about, roots, entities, components, order });

impl<'a> Stored<'a> {
    fn of<W: Savable>(contents: &'a Contents<W>) -> Result<Self, Fault> {
        let (entities, prefabs): (_, Vec<_>) =
            contents.entities.iter().map(|(entity, prefab)| (*entity, prefab)).unzip();
        Ok(Self {
            about: about::<W>(),
            roots: contents.roots.clone(),
            entities,
            components: pack_prefabs(&prefabs)?,
            order: contents.order.iter().map(|(name, it)| (name.into(), it.clone())).collect(),
        })
    }

    fn open<W: Loadable>(self) -> Result<Contents<W>, Fault> {
        let (catalog, budget) =
            (Catalog::new(Versions::saved::<W>(&self.about)?), Budget::new(None));
        budget.earn(self.components.size());
        let mut prefabs = unpack_prefabs(self.components, self.entities.len(), &catalog, &budget)?;
        prefabs.iter_mut().for_each(|prefab| catalog.migrate(prefab));
        Ok(Contents {
            roots: self.roots,
            entities: self.entities.into_iter().zip(prefabs).collect(),
            order: self.order.into_iter().map(|(name, it)| (name.into_owned(), it)).collect(),
        })
    }
}

impl<W: Savable> Serialize for Scene<W> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = Stored::of(&self.contents).map_err(ser::Error::custom)?;
        if !serializer.is_human_readable() {
            return SCENE.serialize(
                "Scene",
                &SCENE.seal(&stored, stored.components.size()),
                serializer,
            );
        }
        let mut record = serializer.serialize_struct("Scene", 6)?;
        record.serialize_field("version", &SCENE.version)?;
        record.serialize_field("about", &stored.about)?;
        record.serialize_field("roots", &stored.roots)?;
        record.serialize_field("entities", &stored.entities)?;
        record.serialize_field("components", &stored.components)?;
        record.serialize_field("order", &self.contents.order)?;
        record.end()
    }
}

impl<'de, W: Loadable> Deserialize<'de> for Scene<W> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let later = if deserializer.is_human_readable() { TEXT } else { BINARY };
        let (stored, members) = Default::default();
        let mut reader =
            Reader { version: 1, later, has_about: false, stored, members, whole: None };
        read_struct(deserializer, &Report::default(), &mut reader)?;
        let contents = match reader.whole {
            Some(contents) => contents,
            None => {
                let mut contents = reader.stored.open().map_err(de::Error::custom)?;
                contents
                    .entities
                    .extend(reader.members.into_iter().map(|(entity, it)| (entity, it.0)));
                contents
            }
        };
        let places = Places::new(contents.entities.iter().map(|member| member.0));
        check(&contents, &places).map_err(de::Error::custom)?;
        Ok(Self { contents, places })
    }
}

fields! {
    Field of "Scene" {
        Version = "version",
        About = "about",
        Bytes = "bytes",
        Roots = "roots",
        Entities = "entities",
        Components = "components",
        Order = "order",
    } optional []
}

const VERSION_1: &[Field] = &[Field::Version, Field::Roots, Field::Entities, Field::Order];
const BINARY: &[Field] = &[Field::Version, Field::Bytes];
const TEXT: &[Field] =
    &[Field::Version, Field::About, Field::Roots, Field::Entities, Field::Components, Field::Order];

/// The version comes last if a tool has sorted the fields, but `about` then comes first.
struct Reader<W: Ecs> {
    version: u32,
    /// The fields of version 2 in this format.
    later: &'static [Field],
    has_about: bool,
    stored: Stored<'static>,
    /// The entities of version 1.
    members: Vec<(Entity, Unversioned<W>)>,
    /// What `bytes` held.
    whole: Option<Contents<W>>,
}

impl<W: Loadable> ReadFields for Reader<W> {
    type Field = Field;

    fn fields(&self) -> &'static [Field] {
        if self.version == 1 { VERSION_1 } else { self.later }
    }

    fn field<'de, D: Deserializer<'de>>(&mut self, field: Field, value: D) -> Result<(), D::Error> {
        let stored = &mut self.stored;
        match field {
            Field::Version => {
                self.version = Deserialize::deserialize(value)?;
                SCENE.check_version(self.version).map_err(de::Error::custom)?;
            }
            Field::About => {
                (stored.about, self.has_about) = (Deserialize::deserialize(value)?, true)
            }
            Field::Bytes => {
                let contents = SCENE.open(&Bytes::deserialize(value)?.0).and_then(Stored::open);
                (self.whole, self.later) = (Some(contents.map_err(de::Error::custom)?), BINARY);
            }
            Field::Roots => stored.roots = Deserialize::deserialize(value)?,
            Field::Entities if self.has_about || self.version > 1 => {
                stored.entities = Deserialize::deserialize(value)?
            }
            Field::Entities => self.members = Deserialize::deserialize(value)?,
            Field::Components => stored.components = Deserialize::deserialize(value)?,
            Field::Order => stored.order = BTreeMap::deserialize(value)?.into_iter().collect(),
        }
        Ok(())
    }
}

struct Unversioned<W: Ecs>(Prefab<W>);

impl<'de, W: Loadable> Deserialize<'de> for Unversioned<W> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_unversioned_prefab(deserializer).map(Self)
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
