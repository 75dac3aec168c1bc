//! Reading structs and maps whose parts need context, which serde's derive cannot give.

use super::report::Report;
use alloc::string::String;
use core::fmt;
use serde::de::{
    self, Deserialize, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor,
};

/// Something that is read part by part, each under a name.
pub(super) trait Parts {
    fn part<'de, D: Deserializer<'de>>(&mut self, name: &str, value: D) -> Result<(), D::Error>;
}

/// Reads a struct that has exactly these fields, by position or by name in any order.
pub(super) fn read_struct<'de, D: Deserializer<'de>>(
    deserializer: D,
    (name, fields): (&'static str, &'static [&'static str]),
    report: &Report,
    parts: &mut impl Parts,
) -> Result<(), D::Error> {
    deserializer.deserialize_struct(name, fields, Struct { name, fields, report, parts })
}

/// Reads a map from names. `noun` says what they name.
pub(super) fn read_map<'de, D: Deserializer<'de>>(
    deserializer: D,
    noun: &'static str,
    report: &Report,
    parts: &mut impl Parts,
) -> Result<(), D::Error> {
    deserializer.deserialize_map(Map { noun, report, parts })
}

struct Part<'a, P>(&'a str, &'a mut P);

impl<'de, P: Parts> DeserializeSeed<'de> for Part<'_, P> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.1.part(self.0, deserializer)
    }
}

struct Struct<'a, P> {
    name: &'static str,
    fields: &'static [&'static str],
    report: &'a Report,
    parts: &'a mut P,
}

impl<'de, P: Parts> Visitor<'de> for Struct<'_, P> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a saved `{}`", self.name)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<(), A::Error> {
        for field in self.fields {
            if seq.next_element_seed(Part(field, self.parts))?.is_none() {
                return Err(self.report.refuse(format_args!("`{field}` is missing")));
            }
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        // An unknown field is reported last, since the version may yet explain it.
        let (mut seen, mut unknown) = (0u32, None);
        while let Some(FieldName(name)) = map.next_key()? {
            let Some(index) = self.fields.iter().position(|field| *field == name) else {
                map.next_value::<IgnoredAny>()?;
                unknown.get_or_insert(name);
                continue;
            };
            if seen >> index & 1 == 1 {
                return Err(self.report.refuse(format_args!("`{name}` is given twice")));
            }
            seen |= 1 << index;
            map.next_value_seed(Part(&name, self.parts))?;
        }
        match (self.fields.get(seen.trailing_ones() as usize), unknown) {
            (Some(field), _) => Err(self.report.refuse(format_args!("`{field}` is missing"))),
            (_, Some(name)) => Err(self
                .report
                .refuse(format_args!("a saved `{}` has no field `{name}`", self.name))),
            (None, None) => Ok(()),
        }
    }
}

struct FieldName(String);

impl<'de> Deserialize<'de> for FieldName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Name;

        impl Visitor<'_> for Name {
            type Value = FieldName;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a field name")
            }

            fn visit_str<E: de::Error>(self, name: &str) -> Result<FieldName, E> {
                Ok(FieldName(name.into()))
            }

            fn visit_bytes<E: de::Error>(self, name: &[u8]) -> Result<FieldName, E> {
                self.visit_str(&String::from_utf8_lossy(name))
            }
        }

        deserializer.deserialize_identifier(Name)
    }
}

struct Map<'a, P> {
    noun: &'static str,
    report: &'a Report,
    parts: &'a mut P,
}

impl<'de, P: Parts> Visitor<'de> for Map<'_, P> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a map by {} name", self.noun)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let in_name = |error| self.report.within(format_args!("the {} names", self.noun), error);
        while let Some(name) = map.next_key::<String>().map_err(in_name)? {
            map.next_value_seed(Part(&name, self.parts)).map_err(|error| {
                self.report.within(format_args!("{} `{name}`", self.noun), error)
            })?;
        }
        Ok(())
    }
}
