//! Small tables written in place, and ways to play them.

use std::path::{Path, PathBuf};

use demo_pinball::components::{Ball, Name, Transform};
use demo_pinball::resources::{Game, Input, Phase};
use demo_pinball::world::SteelBall;
use demo_pinball::{Builtin, World, table, tick};
use ecs_core::prelude::*;
use ecs_tiled::Source;
use glam::Vec2;

pub const TABLES: [Builtin; 2] = [Builtin::Nova, Builtin::Abyss];
pub const IDLE: Input = Input { left: false, right: false, launch: false, nudge: None };

/// A path within this crate.
pub fn crate_file(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A map of an empty playfield, 1,000 pixels square, with `objects` added.
pub fn map(objects: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="100" height="100" tilewidth="10" tileheight="10">
        <objectgroup>
        <object id="901" name="playfield" type="Playfield" x="0" y="0" width="1000" height="1000"/>
        <object id="902" name="plunger" type="Shooter" x="960" y="900" width="20" height="14"/>
        <object id="903" name="drain" type="Outhole" x="0" y="950" width="1000" height="50"/>
        {objects}
        </objectgroup></map>"#
    )
}

/// An object with `attributes` and components, each given as a name and its members' XML.
pub fn object(attributes: &str, components: &[(&str, &str)]) -> String {
    let property = |(name, members): &(&str, &str)| {
        format!(
            r#"<property name="{name}" type="class" propertytype="{name}">
            <properties>{members}</properties></property>"#
        )
    };
    let properties: String = components.iter().map(property).collect();
    format!("<object {attributes}><properties>{properties}</properties></object>")
}

/// One member of a component.
pub fn member(name: &str, kind: &str, value: impl std::fmt::Display) -> String {
    format!(r#"<property name="{name}" type="{kind}" value="{value}"/>"#)
}

/// A member that lists objects.
pub fn references(name: &str, ids: &[u32]) -> String {
    let items: String =
        ids.iter().map(|id| format!(r#"<item type="object" value="{id}"/>"#)).collect();
    format!(r#"<property name="{name}" type="list">{items}</property>"#)
}

pub fn try_load(objects: &str) -> Result<table::Loaded, table::Error> {
    table::load(Source::embedded("test.tmx", map(objects).into_bytes()), Path::new("test.tmx"))
}

/// A small table in the middle of its first ball, which the test has yet to place.
pub fn small_table(objects: &str) -> World {
    mid_ball(try_load(objects).unwrap().world)
}

pub fn mid_ball(mut world: World) -> World {
    *world.resource_mut() =
        Game { phase: Phase::Playing, ball: 1, multiplier: 1, in_play: 1, ..Game::default() };
    world
}

pub fn place_ball(
    world: &mut World,
    position: impl Into<Vec2>,
    velocity: impl Into<Vec2>,
) -> Entity {
    let ball = world.stamp_with::<SteelBall>(|ball| {
        ball.transform.position = position.into();
        ball.rigid_body.velocity = velocity.into();
    });
    world.insert(ball, Ball::default()).unwrap();
    ball
}

pub fn named(world: &World, text: &str) -> Entity {
    let mut all = world.query::<(Entity, &Name)>();
    all.find(|(_, name)| &*name.text == text)
        .unwrap_or_else(|| panic!("nothing is called {text}"))
        .0
}

pub fn position(world: &World, entity: Entity) -> Vec2 {
    world.get::<Transform>(entity).unwrap().position
}

pub fn game(world: &World) -> Game {
    *world.resource()
}

pub fn run(world: &mut World, ticks: u32, input: Input) {
    (0..ticks).for_each(|_| tick(world, input));
}

/// Plays with no input until `done`, which must happen within a minute.
pub fn run_until(world: &mut World, mut done: impl FnMut(&World) -> bool) {
    for _ in 0..3600 {
        if done(world) {
            return;
        }
        tick(world, IDLE);
    }
    panic!("it never happened: {:?}", game(world));
}
