//! Reading a template file. This refuses what is wrong whichever files are loaded beside it.

use super::exact::Exact;
use super::lineage::{declared, has};
use super::spot::Spot;
use super::{ABSTRACT, EXTENDS, Edit, Entry, Form, TemplateFile};
use crate::SerdeWorld;
use crate::data::reflect::{Catalog, Component, Reader};
use crate::save::REPEATED;
use crate::save::suggest::unknown_name;
use alloc::collections::BTreeSet;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

impl<'de, W: SerdeWorld> Deserialize<'de> for TemplateFile<W> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut reading = Reading::<W> { catalog: Catalog::new(), spot: Spot::default() };
        match deserializer.deserialize_map(Archetypes(&mut reading)) {
            Ok(entries) => Ok(Self::of(entries)),
            Err(error) if reading.spot.archetype.is_empty() => Err(error),
            Err(error) => Err(de::Error::custom(reading.spot.error(error))),
        }
    }
}

struct Reading<W: SerdeWorld> {
    catalog: Catalog<W>,
    /// An error leaves it where it was.
    spot: Spot,
}

struct Archetypes<'a, W: SerdeWorld>(&'a mut Reading<W>);

impl<'de, W: SerdeWorld> Visitor<'de> for Archetypes<'_, W> {
    type Value = Vec<Entry>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map from archetypes to their components")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Vec<Entry>, A::Error> {
        let (mut entries, mut seen) = (Vec::new(), BTreeSet::new());
        while let Some(given) = map.next_key::<String>()? {
            let name = declared::<W>(&given).unwrap_or(&given).to_string();
            self.0.spot.archetype = given;
            if name.is_empty() {
                return Err(de::Error::custom("an archetype needs a name"));
            } else if !seen.insert(name.clone()) {
                return Err(de::Error::custom(REPEATED));
            }
            let entry = Entry { name, ..Entry::default() };
            entries.push(map.next_value_seed(Components { reading: self.0, entry })?);
            self.0.spot.archetype.clear();
        }
        Ok(entries)
    }
}

/// Reads what a file gives for one archetype.
struct Components<'a, W: SerdeWorld> {
    reading: &'a mut Reading<W>,
    entry: Entry,
}

impl<'de, W: SerdeWorld> DeserializeSeed<'de> for Components<'_, W> {
    type Value = Entry;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Entry, D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de, W: SerdeWorld> Visitor<'de> for Components<'_, W> {
    type Value = Entry;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map from components to their values")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Entry, A::Error> {
        let is_declared = declared::<W>(&self.entry.name).is_some();
        while let Some(key) = map.next_key::<String>()? {
            match key.as_str() {
                EXTENDS | ABSTRACT if is_declared && self.component(&key).is_err() => {
                    let cause = "the game declares this archetype, so a file cannot give it";
                    return Err(de::Error::custom(format_args!("{cause} `{key}`")));
                }
                EXTENDS if !is_declared && self.entry.extends.is_some() => {
                    return Err(de::Error::duplicate_field(EXTENDS));
                }
                EXTENDS if !is_declared => self.entry.extends = Some(map.next_value_seed(Parents)?),
                ABSTRACT if !is_declared => self.entry.is_abstract = map.next_value()?,
                _ => self.edit(&key, &mut map)?,
            }
        }
        if self.entry.is_abstract && self.entry.extends.is_none() {
            return Err(de::Error::custom("`abstract` needs `extends` beside it"));
        }
        Ok(self.entry)
    }
}

impl<W: SerdeWorld> Components<'_, W> {
    fn edit<'de, A: MapAccess<'de>>(&mut self, key: &str, map: &mut A) -> Result<(), A::Error> {
        let suffixed = |form: Form| Some((key.strip_suffix(form.suffix())?, form));
        let (name, form) =
            suffixed(Form::Whole).or(suffixed(Form::Exact)).unwrap_or((key, Form::Part));
        self.reading.spot.component = name.into();
        let component = self.component(name).map_err(de::Error::custom)?;
        let Reading { catalog, spot } = self.reading;
        let value = if form == Form::Exact {
            map.next_value::<Exact>()?.into_value().map_err(de::Error::custom)?
        } else {
            let mut reader = Reader::new(&catalog.get(component).ty);
            map.next_value_seed(&mut reader).inspect_err(|_| spot.field = reader.place())?
        };
        self.entry.edits.push(Edit { component, form, value });
        spot.component.clear();
        Ok(())
    }

    /// The index of a component that this archetype may be given.
    fn component(&self, name: &str) -> Result<usize, String> {
        let (archetype, catalog) = (&self.entry.name, &self.reading.catalog);
        let is_declared = declared::<W>(archetype).is_some();
        let may_have = |index| !is_declared || has::<W>(archetype, index);
        match catalog.named(name).map(|component| component.info.index()) {
            Some(index) if !may_have(index) => Err("the archetype does not have this component, \
                and a file cannot add one; define a new archetype with `extends`"
                .into()),
            Some(index) if self.entry.edits.iter().any(|edit| edit.component == index) => {
                Err(REPEATED.into())
            }
            Some(index) => Ok(index),
            None => Err(Component::<W>::why_unsaved(name).map(Into::into).unwrap_or_else(|| {
                let known = catalog.iter().map(|it| it.info).filter(|info| may_have(info.index()));
                let keywords = [EXTENDS, ABSTRACT].into_iter().filter(|_| !is_declared);
                unknown_name("component", name, known.map(|info| info.name()).chain(keywords))
            })),
        }
    }
}

/// Reads one name, or a list of them.
struct Parents;

impl<'de> DeserializeSeed<'de> for Parents {
    type Value = Vec<String>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Vec<String>, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Parents {
    type Value = Vec<String>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name in quotes for `extends`, or a list of them")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Vec<String>, E> {
        Ok(alloc::vec![name.into()])
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Vec<String>, A::Error> {
        core::iter::from_fn(|| seq.next_element().transpose()).collect()
    }
}
