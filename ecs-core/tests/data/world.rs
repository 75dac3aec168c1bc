//! A world whose components use most of what serde can do.

use ecs_core::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

data! {
    pub struct Speed(pub f32);
    pub struct Hp { pub now: u8, #[serde(alias = "limit")] pub max: u8 }
    pub struct Boss;
    pub enum Attack { #[default] Bite, Spit(u8), Leap(i8, i8), Beam { reach: f32, colour: char } }
    pub struct Brain {
        pub attack: Attack,
        pub fallback: Option<Hp>,
        pub route: Vec<(i16, i16)>,
        pub loot: BTreeMap<u8, Hp>,
        pub seed: u64,
        pub health: Hp,
    }
    pub struct Notes {
        #[serde(skip)]
        pub cache: u8,
        #[serde(skip_deserializing)]
        pub shown: u8,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub tags: Vec<String>,
        pub level: u8,
    }
    pub struct Armour { pub weight: u8, #[serde(flatten)] pub hp: Hp }

    #[serde(tag = "kind")]
    pub enum Inside { #[default] Off, Ring { size: u8, attack: Attack }, Disc { size: u8 } }
    #[serde(tag = "kind", content = "with")]
    pub enum Beside { #[default] Off, Ring { size: u8, gap: Option<u8> }, Disc { size: u8 } }
    #[serde(untagged)]
    pub enum Bare { #[default] Off, Ring { size: u8, gap: u8 }, Line { length: u8 } }
    pub struct Auras { pub inside: Inside, pub beside: Beside, pub bare: Bare }

    pub struct Rules { pub gravity: f32, pub lives: u8 }
    pub struct Roar(pub u8);
}

/// Checks its values, and has no `Default`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Bounds")]
pub struct Span {
    pub low: u8,
    pub high: u8,
}

#[derive(Deserialize)]
#[serde(rename = "Span")]
struct Bounds {
    low: u8,
    high: u8,
}

impl TryFrom<Bounds> for Span {
    type Error = &'static str;

    fn try_from(Bounds { low, high }: Bounds) -> Result<Self, Self::Error> {
        if low <= high { Ok(Self { low, high }) } else { Err("`low` is above `high`") }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Glint(pub u8);

pub fn hp(now: u8, max: u8) -> Hp {
    Hp { now, max }
}

pub fn brain() -> Brain {
    Brain {
        attack: Attack::Beam { reach: 2.0, colour: 'r' },
        fallback: Some(hp(1, 2)),
        route: vec![(1, 1), (2, 2)],
        loot: [(1, hp(3, 4))].into(),
        seed: 5,
        health: hp(6, 7),
    }
}

pub fn auras() -> Auras {
    Auras {
        inside: Inside::Ring { size: 1, attack: Attack::Spit(2) },
        beside: Beside::Ring { size: 3, gap: Some(4) },
        bare: Bare::Ring { size: 5, gap: 6 },
    }
}

define_world! {
    #[derive(Clone, Debug, Serialize, Deserialize)]
    pub struct World {
        components {
            #[alias("pace")] speed: Speed,
            #[track] hp: Hp,
            #[requires(hp)] boss: Boss,
            brain: Brain,
            notes: Notes,
            armour: Armour,
            auras: Auras,
            span: Span,
            #[transient] glint: Glint,
        }
        resources { #[alias("laws")] rules: Rules, #[transient] glint: Glint }
        events { roar: Roar }
        archetypes {
            abstract Foe { speed: Speed(1.0), hp: hp(10, 10), span: Span { low: 1, high: 5 } }
            #[alias("Gremlin")]
            Imp: Foe { glint: Glint(3), notes: Notes { cache: 9, ..Notes::default() } }
            Brute: Foe { hp: hp(30, 30) }
            King: Brute { boss, brain: brain() }
            Idol { armour: Armour { weight: 1, hp: hp(2, 3) }, auras: auras() }
        }
    }
}
