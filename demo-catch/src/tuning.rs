//! A designer's changes to the templates.

use crate::components::*;
use crate::edits::{self, Edits};
use crate::world::{Bad, FIELD, Good, LANES, Player, TOP_SPEED, World};
use anyhow::{Context, Result, bail, ensure};
use ecs_core::TemplateFile;
use ecs_core::prelude::*;
use serde_json::Value;
use std::ops::RangeInclusive;

/// A tuning file that is known to load, and to give a game that can be played.
/// The default changes nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tuning(Option<String>);

impl Tuning {
    /// The most that a file may hold: hundreds of times what there is to tune.
    pub const MOST_BYTES: usize = 1 << 20;
    /// The most kinds of item that a file may add.
    pub const MOST_KINDS: usize = 100;

    /// Checks a file's contents. An error names the place and the cause.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        ensure!(bytes.len() <= Self::MOST_BYTES, "it is larger than 1 MB");
        Self::of_any_size(bytes)
    }

    /// As [`parse`](Self::parse), for a replay, whose tuning has every value written out.
    pub(crate) fn of_any_size(bytes: &[u8]) -> Result<Self> {
        let text = str::from_utf8(bytes).context("it is not UTF-8 text")?;
        let text = text.trim_start_matches('\u{feff}');
        let mut trial = World::new();
        load(&mut trial, text)?;
        check(&trial)?;
        Ok(Self(Some(text.to_owned())))
    }

    /// Sets every template to its declared values, changed by this tuning and the world's [`Edits`].
    pub fn apply(&self, world: &mut World) {
        match &self.0 {
            Some(text) => load(world, text).expect("it has loaded before"),
            None => world.reset_templates(),
        }
        if !world.resource::<Edits>().is_empty() {
            let mut file = templates(world);
            world.resource::<Edits>().make(&mut file);
            load(world, &file.to_string()).expect("each value came from a template of its type");
            world.resource_mut::<Edits>().settle();
        }
    }

    /// A file with every template's values. It gives the same game whatever is declared later.
    pub(crate) fn in_full(&self) -> Value {
        let mut world = World::new();
        self.apply(&mut world);
        templates(&world)
    }

    /// Whether any template differs from its declaration.
    pub(crate) fn changes_anything(&self) -> bool {
        self.0.is_some() && self.in_full() != Self::default().in_full()
    }

    /// The shortest file that gives the same game as this tuning with `edits`.
    pub(crate) fn with_edits(&self, edits: &Edits) -> String {
        let mut edited = self.in_full();
        edits.make(&mut edited);
        format!("{:#}\n", edits::patch(&Self::default().in_full(), &edited))
    }
}

fn load(world: &mut World, text: &str) -> Result<()> {
    let file: TemplateFile<World> = serde_json::from_str(text)?;
    Ok(world.load_templates([&file])?)
}

/// A world's templates as JSON. It goes by way of text, which keeps an `f32`'s shortest digits.
pub(crate) fn templates(world: &World) -> Value {
    let text = serde_json::to_string(&world.template_file());
    text.and_then(|text| serde_json::from_str(&text)).expect("the components all have a JSON form")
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
    check_body("Bad", &bad.position, &bad.collider)?;

    let most = Tuning::MOST_KINDS;
    ensure!(world.kind_names().len() <= most, "it adds more than {most} kinds of item");
    world.kind_names().try_for_each(|kind| check_kind(world, kind))
}

/// Every kind that a file adds is dropped as an item, so it must be one.
fn check_kind(world: &World, kind: &str) -> Result<()> {
    let item = world.template_prefab(kind).expect("the world listed the name");
    let has_role = item.get::<Prize>().is_some() || item.get::<Hazard>().is_some();
    let is_item = has_role && item.get::<Sprite>().is_some() && item.get::<Steering>().is_none();
    let (true, Some(position), Some(velocity), Some(collider)) =
        (is_item, item.get(), item.get(), item.get())
    else {
        bail!(
            "archetype `{kind}` is not a falling item: extend `Good` or `Bad`, \
             or extend `Item` and add a `sprite` and a `prize` or `hazard`"
        );
    };
    check_fall(kind, velocity)?;
    check_body(kind, position, collider)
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
