//! A deserializer that follows a path into a type, to ask what is there or to make a sample of it.
//!
//! A question stops at its answer. So a field that accepts no made-up value hides only itself, and
//! not the fields after it.

use super::data::Step;
use super::schema::{Integer, Type};
use super::{Data, DataError};
use ecs_core::Entity;
use serde::de::value::{SeqDeserializer, StrDeserializer};
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, Visitor};
use std::any::type_name;
use std::cell::Cell;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::marker::PhantomData;
use std::path::PathBuf;

type Result<T> = std::result::Result<T, DataError>;
type Names = &'static [&'static str];

/// How far a probe goes into a type that contains itself.
const MAX_DEPTH: usize = 64;

/// What lies at the end of a path.
pub(super) enum Found {
    Leaf(Type),
    Option,
    List,
    Tuple {
        name: Name,
        len: usize,
    },
    /// `fields` includes aliases.
    Struct {
        name: Name,
        fields: Names,
    },
    /// `variants` includes aliases.
    Enum {
        name: Name,
        variants: Names,
    },
}

#[derive(Clone, Copy)]
pub(super) enum Name {
    None,
    /// The data of an enum's variant.
    Variant,
    /// serde's name, and Rust's, which tells generic instances apart.
    Type(&'static str, &'static str),
}

#[derive(Default)]
pub(super) struct Answer {
    pub found: Cell<Option<Found>>,
    /// Stands for the field or variant of the path's last step. Aliases share it.
    pub key: Cell<Option<u64>>,
}

#[derive(Clone, Copy)]
pub(super) struct Probe<'a> {
    path: &'a [Step],
    /// `None` makes a sample, which has every part that `path` names.
    answer: Option<&'a Answer>,
    depth: usize,
}

impl<'a> Probe<'a> {
    pub fn new(path: &'a [Step], answer: Option<&'a Answer>) -> Self {
        Self { path, answer, depth: 0 }
    }

    /// Stops here if this is the place that was asked about.
    fn report(self, found: impl FnOnce() -> Found) -> Result<()> {
        match (self.answer, self.path) {
            (Some(answer), []) => {
                answer.found.set(Some(found()));
                Err(DataError::new("found"))
            }
            _ if self.depth > MAX_DEPTH => Err(DataError::new("too deep")),
            _ => Ok(()),
        }
    }

    fn hidden(self, reason: &'static str, empty: Option<Data>) -> Result<()> {
        self.report(|| Found::Leaf(Type::Hidden { reason, empty }))
    }

    fn next_step(self) -> Option<Step> {
        self.path.first().copied()
    }

    /// The probe for one part. Off the path it makes a sample.
    fn enter(self, step: Step) -> Self {
        let depth = self.depth + 1;
        match self.path {
            [next, path @ ..] if *next == step => Self { path, depth, ..self },
            _ => Self { path: &[], answer: None, depth },
        }
    }

    fn key<'de, S: DeserializeSeed<'de>>(self, seed: S, name: &str) -> Result<S::Value> {
        let key = seed.deserialize(StrDeserializer::<DataError>::new(name))?;
        if let (Some(answer), [_]) = (self.answer, self.path) {
            answer.key.set(identity(&key));
        }
        Ok(key)
    }

    fn tuple<'de, V: Visitor<'de>>(self, name: Name, len: usize, visitor: V) -> Result<V::Value> {
        self.report(|| Found::Tuple { name, len })?;
        visitor
            .visit_seq(SeqDeserializer::new((0..len).map(|index| self.enter(Step::Index(index)))))
    }

    fn record<'de, V: Visitor<'de>>(
        self,
        name: Name,
        fields: Names,
        visitor: V,
    ) -> Result<V::Value> {
        self.report(|| Found::Struct { name, fields })?;
        visitor.visit_map(Fields { probe: self, rest: fields, seen: Vec::new(), current: "" })
    }
}

impl<'de> de::IntoDeserializer<'de, DataError> for Probe<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! integers {
    ($($method:ident $visit:ident $type:ident,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            self.report(|| Found::Leaf(Type::Int(Integer {
                name: stringify!($type),
                min: $type::MIN as i128,
                max: i128::try_from($type::MAX).unwrap_or(i128::MAX),
                is_nonzero: type_name::<V::Value>().contains("::NonZero"),
            })))?;
            visitor.$visit(1)
        }
    )*};
}

macro_rules! leaves {
    ($($method:ident => $type:expr, $visit:ident($($sample:expr)?);)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            self.report(|| Found::Leaf($type))?;
            visitor.$visit($($sample)?)
        }
    )*};
}

const SHAPELESS: Type = Type::Hidden {
    reason: "it has no fixed shape, like an untagged or internally tagged enum",
    empty: None,
};
const BYTES: Type =
    Type::Hidden { reason: "it is raw bytes", empty: Some(Data::Bytes(Vec::new())) };

impl<'de> Deserializer<'de> for Probe<'_> {
    type Error = DataError;

    integers! {
        deserialize_i8 visit_i8 i8,
        deserialize_i16 visit_i16 i16,
        deserialize_i32 visit_i32 i32,
        deserialize_i64 visit_i64 i64,
        deserialize_i128 visit_i128 i128,
        deserialize_u8 visit_u8 u8,
        deserialize_u16 visit_u16 u16,
        deserialize_u32 visit_u32 u32,
        deserialize_u64 visit_u64 u64,
        deserialize_u128 visit_u128 u128,
    }

    leaves! {
        deserialize_bool => Type::Bool, visit_bool(false);
        deserialize_f32 => Type::F32, visit_f32(1.0);
        deserialize_f64 => Type::F64, visit_f64(1.0);
        deserialize_char => Type::Char, visit_char('a');
        deserialize_str => Type::String, visit_str("");
        deserialize_identifier => Type::String, visit_str("");
        deserialize_unit => Type::Unit, visit_unit();
        deserialize_bytes => BYTES, visit_bytes(&[]);
        deserialize_byte_buf => BYTES, visit_bytes(&[]);
        deserialize_any => SHAPELESS, visit_unit();
        deserialize_ignored_any => SHAPELESS, visit_unit();
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if type_name::<V::Value>() == type_name::<PathBuf>() {
            self.report(|| Found::Leaf(Type::Path))?;
        }
        self.deserialize_str(visitor)
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.report(|| Found::Option)?;
        match self.next_step() {
            Some(step) => visitor.visit_some(self.enter(step)),
            None => visitor.visit_none(),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &str,
        visitor: V,
    ) -> Result<V::Value> {
        if name == "Entity" && type_name::<V::Value>().starts_with("ecs_core::") {
            self.report(|| Found::Leaf(Type::Entity { optional: false }))?;
            return visitor.visit_newtype_struct(&Data::Entity(Entity::DANGLING.to_bits()));
        }
        if self.depth > MAX_DEPTH {
            return Err(DataError::new("too deep"));
        }
        visitor.visit_newtype_struct(Self { depth: self.depth + 1, ..self })
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.report(|| Found::List)?;
        visitor.visit_seq(SeqDeserializer::new(
            self.next_step().map(|step| self.enter(step)).into_iter(),
        ))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value> {
        self.tuple(Name::None, len, visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        len: usize,
        visitor: V,
    ) -> Result<V::Value> {
        self.tuple(Name::Type(name, type_name::<V::Value>()), len, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if type_name::<V::Value>().split('<').next().is_some_and(|name| name.ends_with("Map")) {
            self.hidden("Tiled has no maps; use a list of pairs", Some(Data::Map(Vec::new())))?;
        } else {
            self.hidden("it is a map, or uses `#[serde(flatten)]`", None)?;
        }
        Data::Map(Vec::new()).deserialize_any(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: Names,
        visitor: V,
    ) -> Result<V::Value> {
        self.record(Name::Type(name, type_name::<V::Value>()), fields, visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: Names,
        visitor: V,
    ) -> Result<V::Value> {
        self.report(|| Found::Enum { name: Name::Type(name, type_name::<V::Value>()), variants })?;
        let name = match self.next_step() {
            Some(Step::Variant(name)) => name,
            _ => variants.first().ok_or_else(|| DataError::new("no variants"))?,
        };
        visitor.visit_enum(Variant { probe: self, name })
    }
}

/// The fields of a struct: the one on the path alone for a question, and all of them for a sample.
struct Fields<'a> {
    probe: Probe<'a>,
    rest: Names,
    seen: Vec<u64>,
    current: &'static str,
}

impl<'de> de::MapAccess<'de> for Fields<'_> {
    type Error = DataError;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(Step::Field(name)) = self.probe.next_step().filter(|_| self.current.is_empty())
        else {
            return Ok(None);
        };
        self.current = name;
        self.probe.key(seed, name).map(Some)
    }

    /// Derived impls ask by type, so names can be tried until one means a field not yet given.
    fn next_key<K: Deserialize<'de>>(&mut self) -> Result<Option<K>> {
        if let Some(key) = self.next_key_seed(PhantomData)? {
            self.seen.extend(identity(&key));
            return Ok(Some(key));
        }
        while let (None, [name, rest @ ..]) = (self.probe.answer, self.rest) {
            self.rest = rest;
            let key = K::deserialize(StrDeserializer::<DataError>::new(name))?;
            let is_given = self.probe.next_step() == Some(Step::Field(name))
                || identity(&key).is_some_and(|identity| self.seen.contains(&identity));
            if !is_given {
                self.seen.extend(identity(&key));
                self.current = name;
                return Ok(Some(key));
            }
        }
        Ok(None)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        seed.deserialize(self.probe.enter(Step::Field(self.current)))
    }
}

/// A derived impl reads a name into a small enum, and reads an alias into the same variant of it.
fn identity<K>(key: &K) -> Option<u64> {
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    (size_of::<K>() <= 2).then(|| hasher.hash_one(std::mem::discriminant(key)))
}

struct Variant<'a> {
    probe: Probe<'a>,
    name: &'static str,
}

impl<'de, 'a> de::EnumAccess<'de> for Variant<'a> {
    type Error = DataError;
    type Variant = Probe<'a>;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Probe<'a>)> {
        Ok((self.probe.key(seed, self.name)?, self.probe.enter(Step::Variant(self.name))))
    }
}

impl<'de> de::VariantAccess<'de> for Probe<'_> {
    type Error = DataError;

    fn unit_variant(self) -> Result<()> {
        self.report(|| Found::Leaf(Type::Unit))
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value> {
        self.tuple(Name::Variant, len, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: Names, visitor: V) -> Result<V::Value> {
        self.record(Name::Variant, fields, visitor)
    }
}
