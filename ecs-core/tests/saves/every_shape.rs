//! The rule itself: values of every serde shape, under every attribute, load back equal in every format.

use ecs_core::prelude::*;
use fastrand::Rng;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ffi::CString;
use std::net::Ipv4Addr;

macro_rules! saved {
    ($($item:item)*) => { $(#[derive(Clone, Debug, Serialize, Deserialize)] $item)* };
}

saved! {
    struct Marker;
    struct Empty {}
    struct Newtype(u16);
    struct Pair(i8, String);
    #[serde(transparent)]
    struct Transparent { inner: f64 }
    #[serde(from = "u8", into = "u8")]
    struct Converted(u8);

    #[serde(rename_all = "kebab-case", deny_unknown_fields)]
    struct Optional {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        left_out: Option<u8>,
        #[serde(default = "some", rename = "an odd \"name\"", alias = "earlier")]
        none_is_not_the_default: Option<u8>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        list: Vec<Any>,
        #[serde(skip)]
        _cache: (),
        #[serde(serialize_with = "as_bytes")]
        bytes: Vec<u8>,
    }

    /// What serde has to buffer.
    struct Buffered { entity: Entity, address: Ipv4Addr, costs: BTreeMap<u32, f32>, nested: Option<Option<bool>>, mood: Mood }
    struct Flat { id: u32, #[serde(flatten)] inner: Buffered, #[serde(flatten)] rest: BTreeMap<String, i16> }
    #[serde(tag = "kind")]
    enum Internal { Unit, Wide { a: u8, b: String }, Turned { b: u32, a: Newtype }, Inner(Buffered) }
    #[serde(tag = "t", content = "c")]
    enum Adjacent { Unit, One(f32), Two(u8, u8), Named { x: i64 } }
    #[serde(untagged)]
    enum Untagged { Number(i32), Text(String), Pair(bool, bool), Inner(Buffered), Nothing }
    #[serde(tag = "struct")]
    struct Tagged { x: u8 }
    enum Mood { Calm, #[serde(skip)] _Loading, Angry(u8), Dead, #[serde(other)] Other }

    enum Any {
        Unit,
        Units((), Marker, Empty, [u8; 0], Option<Marker>, Option<()>),
        Unsigned(u8, u16, u32, u64, u128, usize),
        Signed(i8, i16, i32, i64, i128, isize),
        Floats(f32, Option<f32>, Transparent),
        Text { letter: char, text: String, bytes: CString },
        Wrapped(Newtype, Pair, Converted, Tagged),
        Nested(Option<Option<Box<Any>>>),
        Variant(Box<Any>),
        List(Vec<Any>),
        Grid(BTreeMap<(i32, i32), Any>),
        Outcome(Result<[Mood; 2], std::time::Duration>),
        Optional(Optional),
        Flat(Flat),
        Internal(Internal),
        Adjacent(Adjacent),
        Untagged(Untagged),
    }
}

fn some() -> Option<u8> {
    Some(9)
}

fn as_bytes<S: serde::Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytes)
}

impl From<u8> for Converted {
    fn from(stored: u8) -> Self {
        Self(!stored)
    }
}

impl From<Converted> for u8 {
    fn from(value: Converted) -> Self {
        !value.0
    }
}

struct Random(Rng);

impl Random {
    /// Of any width, and often at an end of its range.
    fn bits(&mut self) -> u128 {
        let bits =
            [0, 1 << self.0.u8(..128), self.0.u128(..) >> self.0.u8(..128)][self.0.usize(..3)];
        if self.0.bool() { bits } else { !bits }
    }

    fn f32(&mut self) -> f32 {
        let odd = [f32::NAN, f32::INFINITY, -0.0, 7.038531e-26, f32::MAX, 1e-12, 16_777_216.0];
        [f32::from_bits(self.0.u32(..)), self.0.f32(), self.0.choice(odd).unwrap()]
            [self.0.usize(..3)]
    }

    fn f64(&mut self) -> f64 {
        let short = f64::from(self.0.i32(..)) / 1e3;
        [f64::from_bits(self.0.u64(..)), self.0.f64(), self.f32().into(), short][self.0.usize(..4)]
    }

    fn text(&mut self) -> String {
        let odd = [
            "",
            "null",
            "~",
            "1.0",
            "0x10",
            "true",
            " a: b ",
            "\"\\\n\r\t\0",
            "\u{85}\u{feff}é🎱",
            "'''\n",
        ];
        self.0.choice(odd).unwrap().into()
    }

    fn maybe<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.0.bool().then(|| make(self))
    }

    fn many<T, C: FromIterator<T>>(&mut self, mut make: impl FnMut(&mut Self) -> T) -> C {
        (0..self.0.u8(..4)).map(|_| make(self)).collect()
    }

    fn mood(&mut self) -> Mood {
        let moods = [Mood::Calm, Mood::Angry(self.0.u8(..)), Mood::Dead, Mood::Other];
        self.0.choice(moods).unwrap()
    }

    fn buffered(&mut self) -> Buffered {
        Buffered {
            entity: Entity::from_bits(self.0.u64(..)).unwrap_or(Entity::DANGLING),
            address: self.0.u32(..).into(),
            costs: self.many(|it| (it.0.u32(..), it.f32())),
            nested: self.maybe(|it| it.maybe(|it| it.0.bool())),
            mood: self.mood(),
        }
    }

    fn any(&mut self, depth: u8) -> Any {
        let inner = |it: &mut Self| it.any(depth.saturating_sub(1));
        let [a, b, c, d, e] = [(); 5].map(|()| self.bits());
        match self.0.u8(..if depth == 0 { 12 } else { 17 }) {
            0 => Any::Unit,
            1 => Any::Units((), Marker, Empty {}, [], self.maybe(|_| Marker), self.maybe(|_| ())),
            2 => Any::Unsigned(a as _, b as _, c as _, d as _, e, a as _),
            3 => Any::Signed(a as _, b as _, c as _, d as _, e as _, a as _),
            4 => Any::Floats(self.f32(), self.maybe(Self::f32), Transparent { inner: self.f64() }),
            5 => {
                let bytes = CString::new(self.many::<_, Vec<_>>(|it| it.0.u8(1..))).unwrap();
                let letter = self.text().pop().unwrap_or(self.0.char(..));
                Any::Text { letter, text: self.text(), bytes }
            }
            6 => Any::Wrapped(
                Newtype(a as _),
                Pair(b as _, self.text()),
                Converted(c as _),
                Tagged { x: d as _ },
            ),
            7 => Any::Outcome(
                self.maybe(|it| [it.mood(), it.mood()])
                    .ok_or(std::time::Duration::from_nanos(a as _)),
            ),
            8 => Any::Flat(Flat {
                id: a as _,
                inner: self.buffered(),
                rest: self.many(|it| (it.text(), b as _)),
            }),
            9 => {
                let (wide, turned) = (
                    Internal::Wide { a: a as _, b: self.text() },
                    Internal::Turned { b: b as _, a: Newtype(c as _) },
                );
                let all = [Internal::Unit, wide, turned, Internal::Inner(self.buffered())];
                Any::Internal(self.0.choice(all).unwrap())
            }
            10 => {
                let all = [
                    Adjacent::Unit,
                    Adjacent::One(self.f32()),
                    Adjacent::Two(a as _, b as _),
                    Adjacent::Named { x: c as _ },
                ];
                Any::Adjacent(self.0.choice(all).unwrap())
            }
            11 => {
                let (text, inner) = (Untagged::Text(self.text()), Untagged::Inner(self.buffered()));
                let all = [
                    Untagged::Number(a as _),
                    text,
                    Untagged::Pair(true, false),
                    inner,
                    Untagged::Nothing,
                ];
                Any::Untagged(self.0.choice(all).unwrap())
            }
            12 => Any::Nested(self.maybe(|it| it.maybe(|it| Box::new(inner(it))))),
            13 => Any::Variant(Box::new(inner(self))),
            14 => Any::List(self.many(inner)),
            15 => Any::Grid(self.many(|it| ((it.0.i32(..), a as _), inner(it)))),
            _ => Any::Optional(Optional {
                left_out: self.maybe(|_| a as _),
                none_is_not_the_default: self.maybe(|_| b as _),
                list: self.many(inner),
                _cache: (),
                bytes: self.many(|it| it.0.u8(..)),
            }),
        }
    }
}

define_world! {
    #[derive(Serialize, Deserialize)]
    struct World {
        components { any: Any, marker: Marker }
        resources { any: Any = Any::Unit }
        events { any: Any }
        archetypes { Thing { any: Any::Unit } }
    }
}

fn world(seed: u64) -> World {
    let (mut random, mut world) = (Random(Rng::with_seed(seed)), World::new());
    for _ in 0..seed % 24 {
        world.spawn((random.any(3), Marker));
    }
    *world.resource_mut::<Any>() = random.any(3);
    world.template_mut::<Thing>().any = random.any(3);
    world.send(random.any(3));
    world
}

/// `Debug` tells any two floats apart, but for kinds of NaN.
fn shown(world: &World) -> String {
    let entities: Vec<_> = world.query::<(Entity, &Any, &Marker)>().collect();
    let events = world.events::<Any>();
    format!(
        "{:?}",
        (entities, world.resource::<Any>(), &world.template::<Thing>().any, events.this_tick())
    )
}

type Reopen = fn(&World) -> Result<World, Box<dyn std::error::Error>>;

const FORMATS: [(&str, Reopen); 11] = [
    ("bytes", |world| Ok(World::from_bytes(&world.to_bytes()?)?)),
    ("JSON", |world| Ok(serde_json::from_str(&serde_json::to_string(world)?)?)),
    ("sorted JSON", |world| Ok(serde_json::from_str(&serde_json::to_value(world)?.to_string())?)),
    ("RON", |world| Ok(ron::from_str(&ron::ser::to_string_pretty(world, Default::default())?)?)),
    ("YAML", |world| Ok(serde_yaml_ng::from_str(&serde_yaml_ng::to_string(world)?)?)),
    ("TOML", |world| Ok(toml::from_str(&toml::to_string(world)?)?)),
    ("postcard", |world| Ok(postcard::from_bytes(&postcard::to_allocvec(world)?)?)),
    ("bincode", |world| {
        let config = bincode::config::standard();
        Ok(bincode::serde::decode_from_slice(
            &bincode::serde::encode_to_vec(world, config)?,
            config,
        )?
        .0)
    }),
    ("MessagePack", |world| Ok(rmp_serde::from_slice(&rmp_serde::to_vec(world)?)?)),
    ("named MessagePack", |world| Ok(rmp_serde::from_slice(&rmp_serde::to_vec_named(world)?)?)),
    ("CBOR", |world| {
        let mut bytes = Vec::new();
        ciborium::into_writer(world, &mut bytes)?;
        Ok(ciborium::from_reader(&bytes[..])?)
    }),
];

#[track_caller]
fn assert_equal_everywhere(world: &World, label: u64) {
    for (format, reopen) in FORMATS {
        let loaded = reopen(world).unwrap_or_else(|error| panic!("{format}, {label}: {error}"));
        assert_eq!(shown(&loaded), shown(world), "{format}, {label}");
    }
}

#[test]
fn random_values_load_back_equal() {
    (0..120).for_each(|seed| assert_equal_everywhere(&world(seed), seed));
}

#[test]
fn values_as_deep_as_text_shows_them_and_deeper_load_back_equal() {
    let mut world = World::new();
    for depth in 0..12 {
        let any = world.resource_mut::<Any>();
        *any = Any::Grid([((0, 0), any.clone())].into());
        assert_equal_everywhere(&world, depth);
    }
}
