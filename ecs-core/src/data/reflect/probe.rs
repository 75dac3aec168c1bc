//! A deserializer that follows a path into a type, to ask what is there or to make a sample of it.
//!
//! A question stops at its answer. So a field that accepts no made-up value hides only itself, and
//! not the fields after it.

use super::decode::Decoder;
use super::{Integer, Step, TypeName, TypeShape, Value, ValueError};
use crate::Entity;
use crate::save::handle::is_entity;
use alloc::vec::Vec;
use core::any::type_name;
use core::cell::{Cell, RefCell};
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;
use serde::de::value::{MapDeserializer, SeqDeserializer, StrDeserializer};
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, Visitor};

type Result<T> = core::result::Result<T, ValueError>;
type Names = &'static [&'static str];

/// How far a probe goes into a type that contains itself.
const MAX_DEPTH: usize = 64;

/// What lies at the end of a path, in the detail that a format needs. Names include aliases.
#[derive(Clone)]
pub(super) enum Found {
    Plain(TypeShape),
    UnitVariant,
    Identifier,
    Map,
    Struct(TypeName, Names),
    Enum(TypeName, Names),
}

#[derive(Default)]
pub(super) struct Answer {
    pub found: Cell<Option<Found>>,
    /// Stands for the field or variant of the path's last step. Aliases share it.
    pub key: Cell<Option<u64>>,
    /// serde's names of the newtypes around what was found, from the outside in.
    pub newtypes: RefCell<Vec<&'static str>>,
    /// Rust's names of those, and then of what was found.
    pub rust_types: RefCell<Vec<&'static str>>,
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

    /// The answer to fill in, if this is the place that was asked about.
    fn asked(self) -> Option<&'a Answer> {
        self.answer.filter(|_| self.path.is_empty())
    }

    /// Stops here if this is the place that was asked about. `T` is the type that is being read.
    fn report<T>(self, found: Found) -> Result<()> {
        let Some(answer) = self.asked() else { return self.check_depth() };
        let is_part_of_enum = matches!(
            found,
            Found::UnitVariant
                | Found::Struct(TypeName::Variant, _)
                | Found::Plain(TypeShape::Tuple(TypeName::Variant, _))
        );
        if !is_part_of_enum {
            answer.rust_types.borrow_mut().push(type_name::<T>());
        }
        answer.found.set(Some(found));
        Err(ValueError::new("found"))
    }

    fn check_depth(self) -> Result<()> {
        if self.depth > MAX_DEPTH { Err(ValueError::new("too deep")) } else { Ok(()) }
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
        let key = seed.deserialize(StrDeserializer::<ValueError>::new(name))?;
        if let (Some(answer), [_]) = (self.answer, self.path) {
            answer.key.set(identity(&key));
        }
        Ok(key)
    }

    fn tuple<'de, V: Visitor<'de>>(
        self,
        name: TypeName,
        len: usize,
        visitor: V,
    ) -> Result<V::Value> {
        self.report::<V::Value>(Found::Plain(TypeShape::Tuple(name, len)))?;
        visitor
            .visit_seq(SeqDeserializer::new((0..len).map(|index| self.enter(Step::Index(index)))))
    }

    fn record<'de, V: Visitor<'de>>(
        self,
        name: TypeName,
        fields: Names,
        visitor: V,
    ) -> Result<V::Value> {
        self.report::<V::Value>(Found::Struct(name, fields))?;
        visitor.visit_map(Fields { probe: self, rest: fields, seen: Vec::new(), current: "" })
    }
}

impl<'de> de::IntoDeserializer<'de, ValueError> for Probe<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! integers {
    ($($method:ident $visit:ident $type:ident,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            self.report::<V::Value>(Found::Plain(TypeShape::Int(Integer {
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
    ($($method:ident => $found:expr, $visit:ident($($sample:expr)?);)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            self.report::<V::Value>($found)?;
            visitor.$visit($($sample)?)
        }
    )*};
}

impl<'de> Deserializer<'de> for Probe<'_> {
    type Error = ValueError;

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
        deserialize_bool => Found::Plain(TypeShape::Bool), visit_bool(false);
        deserialize_f32 => Found::Plain(TypeShape::F32), visit_f32(1.0);
        deserialize_f64 => Found::Plain(TypeShape::F64), visit_f64(1.0);
        deserialize_char => Found::Plain(TypeShape::Char), visit_char('a');
        deserialize_str => Found::Plain(TypeShape::String), visit_borrowed_str("");
        deserialize_identifier => Found::Identifier, visit_borrowed_str("");
        deserialize_unit => Found::Plain(TypeShape::Unit), visit_unit();
        deserialize_bytes => Found::Plain(TypeShape::Bytes), visit_borrowed_bytes(&[]);
        deserialize_byte_buf => Found::Plain(TypeShape::Bytes), visit_borrowed_bytes(&[]);
        deserialize_any => Found::Plain(TypeShape::Any), visit_unit();
    }

    /// This is how a struct reads past a field that it does not have, so there is nothing to report.
    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if type_name::<V::Value>() == "std::path::PathBuf" {
            self.report::<V::Value>(Found::Plain(TypeShape::Path))?;
        }
        self.deserialize_str(visitor)
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.report::<V::Value>(Found::Plain(TypeShape::Option))?;
        match self.next_step() {
            Some(step) => visitor.visit_some(self.enter(step)),
            None => visitor.visit_none(),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value> {
        if is_entity(name) {
            self.report::<Entity>(Found::Plain(TypeShape::Entity))?;
            static HANDLE: Value = Value::Entity(Entity::DANGLING);
            return visitor.visit_newtype_struct(Decoder(&HANDLE));
        }
        self.check_depth()?;
        if let Some(answer) = self.asked() {
            answer.newtypes.borrow_mut().push(name);
            answer.rust_types.borrow_mut().push(type_name::<V::Value>());
        }
        visitor.visit_newtype_struct(Self { depth: self.depth + 1, ..self })
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.report::<V::Value>(Found::Plain(TypeShape::List))?;
        visitor.visit_seq(SeqDeserializer::new(
            self.next_step().map(|step| self.enter(step)).into_iter(),
        ))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value> {
        self.tuple(TypeName::Anonymous, len, visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        len: usize,
        visitor: V,
    ) -> Result<V::Value> {
        self.tuple(TypeName::Named(name), len, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.report::<V::Value>(Found::Map)?;
        let entry = match self.next_step() {
            Some(Step::Key(index) | Step::Entry(index)) => {
                Some((self.enter(Step::Key(index)), self.enter(Step::Entry(index))))
            }
            _ => None,
        };
        visitor.visit_map(MapDeserializer::new(entry.into_iter()))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: Names,
        visitor: V,
    ) -> Result<V::Value> {
        self.record(TypeName::Named(name), fields, visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: Names,
        visitor: V,
    ) -> Result<V::Value> {
        self.report::<V::Value>(Found::Enum(TypeName::Named(name), variants))?;
        let name = match self.next_step() {
            Some(Step::Variant(name)) => name,
            _ => variants.first().ok_or_else(|| ValueError::new("no variants"))?,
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
    type Error = ValueError;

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
            let key = K::deserialize(StrDeserializer::<ValueError>::new(name))?;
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
    struct Digits(u64);

    impl Hasher for Digits {
        fn write(&mut self, bytes: &[u8]) {
            self.0 = bytes.iter().fold(self.0, |number, &byte| number << 8 | u64::from(byte));
        }

        fn finish(&self) -> u64 {
            self.0
        }
    }

    // Hashing is the only way to get a number out of a discriminant.
    let mut digits = Digits(0);
    core::mem::discriminant(key).hash(&mut digits);
    (size_of::<K>() <= 2).then(|| digits.finish())
}

struct Variant<'a> {
    probe: Probe<'a>,
    name: &'static str,
}

impl<'de, 'a> de::EnumAccess<'de> for Variant<'a> {
    type Error = ValueError;
    type Variant = Probe<'a>;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Probe<'a>)> {
        Ok((self.probe.key(seed, self.name)?, self.probe.enter(Step::Variant(self.name))))
    }
}

impl<'de> de::VariantAccess<'de> for Probe<'_> {
    type Error = ValueError;

    fn unit_variant(self) -> Result<()> {
        self.report::<()>(Found::UnitVariant)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value> {
        self.tuple(TypeName::Variant, len, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: Names, visitor: V) -> Result<V::Value> {
        self.record(TypeName::Variant, fields, visitor)
    }
}
