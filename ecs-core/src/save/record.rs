//! Reading structs and maps whose parts need context, which serde's derive cannot give.

use super::report::Report;
use alloc::string::String;
use core::fmt;
use serde::de::{
    self, Deserialize, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor,
};

/// The fields of one of the format's structs. [`fields!`] implements it.
pub(crate) trait Fields: Copy + 'static {
    /// The struct's name.
    const OF: &'static str;
    const ALL: &'static [Self];
    /// In the same order.
    const NAMES: &'static [&'static str];
    /// Those that hold an `Option`, which a format such as TOML leaves out when it is `None`.
    const OPTIONAL: &'static [Self];

    fn index(self) -> usize;

    fn name(self) -> &'static str {
        Self::NAMES[self.index()]
    }
}

/// Declares an enum of a struct's fields, so that a reader cannot forget one.
macro_rules! fields {
    ($enum:ident of $of:literal { $($field:ident = $name:literal,)* } optional [$($optional:ident),*]) => {
        #[derive(Clone, Copy)]
        pub(crate) enum $enum {
            $($field,)*
        }

        impl $crate::save::record::Fields for $enum {
            const OF: &'static str = $of;
            const ALL: &'static [Self] = &[$(Self::$field),*];
            const NAMES: &'static [&'static str] = &[$($name),*];
            const OPTIONAL: &'static [Self] = &[$(Self::$optional),*];

            fn index(self) -> usize {
                self as usize
            }
        }
    };
}

pub(crate) use fields;

/// A struct that is read field by field.
pub(crate) trait ReadFields {
    type Field: Fields;

    /// The fields that the struct has, as far as those read so far tell. They depend on its version.
    fn fields(&self) -> &'static [Self::Field] {
        Self::Field::ALL
    }

    fn field<'de, D: Deserializer<'de>>(
        &mut self,
        field: Self::Field,
        value: D,
    ) -> Result<(), D::Error>;
}

/// A map that is read entry by entry, each under a name.
pub(crate) trait ReadEntries {
    fn entry<'de, D: Deserializer<'de>>(&mut self, name: &str, value: D) -> Result<(), D::Error>;
}

/// Reads a struct that has exactly its fields, by position or by name in any order. By name, an
/// optional one may be missing.
pub(crate) fn read_struct<'de, D: Deserializer<'de>, R: ReadFields>(
    deserializer: D,
    report: &Report,
    reader: &mut R,
) -> Result<(), D::Error> {
    deserializer.deserialize_struct(R::Field::OF, R::Field::NAMES, Struct { report, reader })
}

/// Reads a map from names. `noun` says what they name.
pub(crate) fn read_map<'de, D: Deserializer<'de>>(
    deserializer: D,
    noun: &'static str,
    report: &Report,
    reader: &mut impl ReadEntries,
) -> Result<(), D::Error> {
    deserializer.deserialize_map(Map { noun, report, reader })
}

struct Entry<'a, P>(&'a str, &'a mut P);

impl<'de, P: ReadEntries> DeserializeSeed<'de> for Entry<'_, P> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.1.entry(self.0, deserializer)
    }
}

struct Field<'a, R: ReadFields>(R::Field, &'a mut R);

impl<'de, R: ReadFields> DeserializeSeed<'de> for Field<'_, R> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.1.field(self.0, deserializer)
    }
}

struct Struct<'a, R> {
    report: &'a Report,
    reader: &'a mut R,
}

impl<'de, R: ReadFields> Visitor<'de> for Struct<'_, R> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a saved `{}`", R::Field::OF)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<(), A::Error> {
        for place in 0.. {
            let Some(&field) = self.reader.fields().get(place) else { break };
            if seq.next_element_seed(Field(field, self.reader))?.is_none() {
                return Err(self.report.refuse(format_args!("`{}` is missing", field.name())));
            }
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        // An unknown field is reported last, since the version may yet explain it.
        let (mut seen, mut unknown) = (0u32, None);
        while let Some(FieldName(name)) = map.next_key()? {
            let Some(&field) = R::Field::ALL.iter().find(|field| field.name() == name) else {
                map.next_value::<IgnoredAny>()?;
                unknown.get_or_insert(name);
                continue;
            };
            if seen >> field.index() & 1 == 1 {
                return Err(self.report.refuse(format_args!("`{name}` is given twice")));
            }
            seen |= 1 << field.index();
            map.next_value_seed(Field(field, self.reader))?;
        }
        let bits = |fields: &[R::Field]| fields.iter().fold(0, |bits, it| bits | 1 << it.index());
        let first = |bits: u32| R::Field::NAMES.get(bits.trailing_zeros() as usize).copied();
        let expected = bits(self.reader.fields());
        let missing = first(expected & !seen & !bits(R::Field::OPTIONAL));
        match (missing, unknown.as_deref().or(first(seen & !expected))) {
            (Some(field), _) => Err(self.report.refuse(format_args!("`{field}` is missing"))),
            (_, Some(name)) => Err(self
                .report
                .refuse(format_args!("a saved `{}` has no field `{name}`", R::Field::OF))),
            (None, None) => Ok(()),
        }
    }
}

pub(crate) struct FieldName(pub(crate) String);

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
    reader: &'a mut P,
}

impl<'de, P: ReadEntries> Visitor<'de> for Map<'_, P> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a map by {} name", self.noun)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let in_name = |error| self.report.within(format_args!("the {} names", self.noun), error);
        while let Some(name) = map.next_key::<String>().map_err(in_name)? {
            map.next_value_seed(Entry(&name, self.reader)).map_err(|error| {
                self.report.within(format_args!("{} `{name}`", self.noun), error)
            })?;
        }
        Ok(())
    }
}
