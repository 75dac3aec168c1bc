//! A table's rules, as data.
//!
//! An entity **fires** when a ball hits it or a [`Switch`] names it. Each of its components then
//! does its part: a [`Score`] pays, a [`Light`] comes on, a [`Switch`] passes the signal along.

use ecs_core::Entity;
use ecs_tiled::Color;
use serde::{Deserialize, Serialize};

use super::rgb;

/// The table's own settings. One object has it, and that object's outline is the playfield.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    /// The title, under which high scores are kept too.
    pub name: String,
    /// The rule card on the score panel, one rule a line.
    pub rules: String,
    /// The colour of the score panel's lettering.
    pub accent: Color,
    /// The pull down the slope, in pixels a second squared.
    pub gravity: f32,
    /// Balls in a game.
    pub balls: u32,
    /// For how long each new ball is given back if it drains.
    pub saver_seconds: f32,
}

impl Default for Table {
    fn default() -> Self {
        Self {
            name: "Untitled".to_owned(),
            rules: String::new(),
            accent: rgb(0xffb030),
            gravity: 860.0,
            balls: 3,
            saver_seconds: 10.0,
        }
    }
}

/// Pays when the entity fires.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    /// Paid at once, times the multiplier.
    pub points: u32,
    /// Added to the end-of-ball bonus.
    pub bonus: u32,
}

impl Default for Score {
    fn default() -> Self {
        Self { points: 100, bonus: 0 }
    }
}

/// A lamp. It flashes when the entity fires, and rules can light it and ask whether it is lit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Light {
    /// Its colour when it is on.
    pub color: Color,
    /// Whether firing leaves it lit.
    pub latch: bool,
    /// Whether it blinks while lit, to call for a shot.
    pub blink: bool,
    /// Whether each new ball lights it.
    pub starts_lit: bool,
    /// For how long it stays lit; 0 is until a rule puts it out.
    pub seconds: f32,
}

impl Default for Light {
    fn default() -> Self {
        Self { color: rgb(0xffd040), latch: false, blink: false, starts_lit: false, seconds: 0.0 }
    }
}

/// The entity fires only while its light is lit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WhileLit {
    /// Whether firing puts the light out.
    pub once: bool,
}

impl Default for WhileLit {
    fn default() -> Self {
        Self { once: true }
    }
}

/// Acts on other entities when this one fires.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Switch {
    /// These fire on the next tick.
    pub fires: Vec<Entity>,
    /// These lights come on.
    pub lights: Vec<Entity>,
    /// These lights go out.
    pub clears: Vec<Entity>,
    /// Each of these banks lights its first unlit member.
    pub advances: Vec<Entity>,
}

/// Fires when all of its members are lit, and puts them out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bank {
    /// Entities with a light, from left to right.
    pub members: Vec<Entity>,
    /// Whether the flipper buttons shift the lit members along.
    pub lane_change: bool,
}

/// Changes the game when the entity fires.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Award {
    /// Added to the multiplier, which stops at 5.
    pub multiplier: u32,
    /// More balls to put on the table now.
    pub multiball: u32,
    /// More balls to play after this one.
    pub extra_balls: u32,
    /// Runs the ball saver for this long.
    pub saver_seconds: f32,
}

/// Shows a message when the entity fires.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Announce {
    /// A word or two.
    pub text: String,
}

/// A number in the game's state that a light can show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gauge {
    /// The score multiplier.
    #[default]
    Multiplier,
    /// The ball saver's seconds.
    SaverSeconds,
    /// Balls on the table or on their way to it.
    BallsInPlay,
    /// Extra balls won and not yet played.
    ExtraBalls,
}

/// Keeps a light lit exactly while a gauge is within a range.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Indicator {
    /// What it watches.
    pub gauge: Gauge,
    /// The lowest reading that lights it.
    pub at_least: u32,
    /// The highest.
    pub at_most: u32,
}

impl Default for Indicator {
    fn default() -> Self {
        Self { gauge: Gauge::default(), at_least: 1, at_most: 999 }
    }
}
