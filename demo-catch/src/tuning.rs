//! A designer's changes to the templates.

use crate::components::{Collider, Position, Shape, Velocity};
use crate::world::{Bad, FIELD, Good, LANES, Player, TOP_SPEED, World};
use anyhow::{Context, Result, ensure};
use ecs_core::TemplateFiles;
use ecs_core::prelude::*;
use std::ops::RangeInclusive;

/// A tuning file that is known to load, and to give a game that can be played.
/// The default changes nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tuning(Option<String>);

impl Tuning {
    /// The most that a file may hold: hundreds of times what there is to tune.
    pub const MOST_BYTES: usize = 1 << 20;

    /// Checks a file's contents. An error names the place and the cause.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        ensure!(bytes.len() <= Self::MOST_BYTES, "it is larger than 1 MB");
        let text = str::from_utf8(bytes).context("it is not UTF-8 text")?;
        let text = text.trim_start_matches('\u{feff}');
        let mut trial = World::new();
        load(&mut trial, text)?;
        check(&trial)?;
        Ok(Self(Some(text.to_owned())))
    }

    /// Sets every template to its declared values, changed by this tuning.
    pub fn apply(&self, world: &mut World) {
        match &self.0 {
            Some(text) => load(world, text).expect("it has loaded before"),
            None => world.reset_templates(),
        }
    }

    /// The file's text, if there is a file.
    pub fn text(&self) -> Option<&str> {
        self.0.as_deref()
    }
}

fn load(world: &mut World, text: &str) -> Result<()> {
    let mut json = serde_json::Deserializer::from_str(text);
    world.load_templates(&mut json)?;
    Ok(json.end()?)
}

/// The library vouches for the names and types, and this for the values.
pub(crate) fn check(world: &World) -> Result<()> {
    let (player, good, bad) =
        (world.template::<Player>(), world.template::<Good>(), world.template::<Bad>());
    let lane = player.steering.lane as f32;
    within("Player", "steering", "lane", lane, 0.0..=(LANES.len() - 1) as f32)?;
    within("Player", "velocity", "speed", player.velocity.speed, 0.1..=FIELD.0 as f32)?;
    within("Player", "velocity", "yv", player.velocity.yv, 0.0..=0.0)?;
    check_body("Player", &player.position, &player.collider)?;
    check_fall("Good", &good.velocity)?;
    check_body("Good", &good.position, &good.collider)?;
    check_fall("Bad", &bad.velocity)?;
    check_body("Bad", &bad.position, &bad.collider)
}

/// An item that never came down would hold up the game, and a faster one could miss the basket.
fn check_fall(archetype: &str, velocity: &Velocity) -> Result<()> {
    within(archetype, "velocity", "xv", velocity.xv, -1.0..=1.0)?;
    within(archetype, "velocity", "yv", velocity.yv, 0.1..=1.0)?;
    within(archetype, "velocity", "speed", velocity.speed, 0.1..=TOP_SPEED)
}

fn check_body(archetype: &str, position: &Position, collider: &Collider) -> Result<()> {
    let (wide, high) = (FIELD.0 as f32, FIELD.1 as f32);
    within(archetype, "position", "x", position.x, 0.0..=wide)?;
    within(archetype, "position", "y", position.y, 0.0..=high)?;
    let size = |field, value| within(archetype, "collider", field, value, 0.0..=wide);
    match collider.shape {
        Shape::Rectangle { width, height } => size("width", width).and(size("height", height)),
        Shape::Circle { radius } => size("radius", radius),
    }
}

fn within(
    archetype: &str,
    component: &str,
    field: &str,
    value: f32,
    range: RangeInclusive<f32>,
) -> Result<()> {
    ensure!(
        range.contains(&value),
        "in archetype `{archetype}`, component `{component}`, field `{field}`: \
         {value} is outside the range from {} to {}",
        range.start(),
        range.end()
    );
    Ok(())
}
