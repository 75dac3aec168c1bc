//! No edit in the debugger stops the game or its drawing.

use demo_pinball::components::*;
use demo_pinball::storage::read_save;
use demo_pinball::{Builtin, Options, World, world};
use demo_shell::{Buttons, Canvas, Game, Key, Pilot};
use ecs_core::prelude::*;
use ecs_core::reflect::{Place, Value};
use glam::Vec2;

use crate::player::Cabinet;
use crate::support::*;

fn in_game(options: Options) -> Cabinet {
    let mut cabinet = Cabinet::new(Pilot::Human, options);
    cabinet.autoplay(200);
    cabinet
}

fn edit(cabinet: &mut Cabinet, change: impl FnOnce(&mut World)) -> bool {
    cabinet.game.edit("a test", &mut cabinet.host, change)
}

fn play_and_draw(cabinet: &mut Cabinet) {
    cabinet.autoplay(2);
    cabinet.game.draw(&mut Canvas::new(demo_pinball::Pinball::SIZE, 0.25));
}

/// Copies of `value` with one number made extreme. Of a long list, only the first two are tried.
fn extremes(value: &Value) -> Vec<Value> {
    let with = |index: usize, parts: &[Value]| -> Vec<Vec<Value>> {
        let replace = |new| [&parts[..index], &[new], &parts[index + 1..]].concat();
        extremes(&parts[index]).into_iter().map(replace).collect()
    };
    match value {
        Value::F32(_) => [1e9, -1e9, f32::MAX, f32::NAN, 0.0, 1e-30].map(Value::F32).into(),
        Value::Int(_) => [0, 255, u32::MAX.into(), u64::MAX.into()].map(Value::Int).into(),
        Value::Some(it) => extremes(it).into_iter().map(|it| Value::Some(it.into())).collect(),
        Value::Seq(items) => {
            (0..items.len().min(2)).flat_map(|index| with(index, items)).map(Value::Seq).collect()
        }
        Value::Struct(fields) => {
            let (names, values): (Vec<_>, Vec<_>) = fields.iter().cloned().unzip();
            let changed = (0..values.len()).flat_map(|index| with(index, &values));
            changed.map(|new| Value::Struct(names.iter().copied().zip(new).collect())).collect()
        }
        _ => Vec::new(),
    }
}

/// Tries each extreme at `place` on `start`, and counts the refusals.
fn try_extremes(
    cabinet: &mut Cabinet,
    start: &World,
    place: Place<'_>,
    then: fn(&mut World),
) -> usize {
    let mut refusals = 0;
    for value in extremes(&start.value(place).unwrap()) {
        let mut edited = start.clone();
        if edited.set_value(place, &value).is_err() {
            continue;
        }
        then(&mut edited);
        if edit(cabinet, |world| *world = edited) {
            // Shown only if the game then panics.
            eprintln!("{place:?} = {value:?}");
            play_and_draw(cabinet);
            assert!(edit(cabinet, |world| world.clone_from(start)));
        } else {
            refusals += 1;
        }
    }
    refusals
}

/// The starter, which has pictures and is quick to draw, with one of every other component.
fn with_everything() -> Cabinet {
    let mut cabinet =
        in_game(Options { table: Some(crate_file("tables/starter.tmx")), ..Options::default() });
    let is_made = edit(&mut cabinet, |world| {
        let (at, since) = (Transform::at(Vec2::new(200.0, 500.0)), Default::default());
        let line = Shape::polyline([Vec2::ZERO, Vec2::X * 90.0]);
        let more = MoreShapes([Shape::circle(5.0)].into());
        let looks = (Caption { text: "A".into(), ..Caption::default() }, Speckles::default());
        let track = world.spawn((at, line, more, Depth(99), looks.0, looks.1, Sound::default()));
        let motion = Motion { home: at, ..Motion::default() };
        let part = world.spawn((at, Shape::circle(9.0), Bounds::default(), Depth(99), motion));
        world.insert(part, (Collider::default(), Gate::default(), Animator::default())).unwrap();
        world
            .insert(part, (Sensor, Field::default(), Hole::default(), Spinner::default()))
            .unwrap();
        let ramp = Ramp { track: Some(track), ..Ramp::default() };
        world.insert(part, (ramp, Spinning { phase: 0.0, rate: 9.0 }, Light::default())).unwrap();
        world.insert(part, (Indicator::default(), Lit { since }, Flash { since })).unwrap();
        world.spawn((at, Popup { source: part, points: 5, since: *world.resource() }));
        let ball = place_ball(world, at.position, Vec2::ZERO);
        world.insert(ball, Riding { ramp: part, distance: 9.0, speed: 500.0 }).unwrap();
        let touch = Touch { entity: part, point: at.position, normal: Vec2::X, age: 0 };
        world.query_mut::<&mut Touches>().for_each(|touches| touches.0 = vec![touch]);
    });
    assert!(is_made);
    cabinet
}

#[test]
fn an_extreme_value_in_any_field_is_refused_or_plays_and_draws() {
    let mut cabinet = with_everything();
    let start = cabinet.game.world().clone();
    let (mut tried, mut refusals) = (Vec::new(), 0);
    // A driven part and a ball treat their transform and their shape differently from the rest.
    let mut entities: Vec<_> = start.query::<Entity>().collect();
    entities.sort();
    for entity in entities {
        let kind = (start.has::<Motion>(entity), start.has::<Ball>(entity));
        for name in start.value_names(entity) {
            let key = (name, ["transform", "shape"].contains(&name).then_some(kind));
            if !tried.contains(&key) {
                tried.push(key);
                refusals +=
                    try_extremes(&mut cabinet, &start, Place::Component(entity, name), |_| {});
            }
        }
    }
    for name in World::resource_names() {
        refusals += try_extremes(&mut cabinet, &start, Place::Resource(name), |_| {});
    }
    assert!(tried.len() > 35 && refusals > 300, "{refusals} refusals in {tried:?}");
}

#[test]
fn an_extreme_value_in_a_template_is_refused_or_plays_and_draws() {
    let mut cabinet =
        in_game(Options { table: Some(crate_file("tables/starter.tmx")), ..Options::default() });
    let start = cabinet.game.world().clone();
    type Spawn = fn(&mut World);
    let spawns: [(&str, Spawn); 2] = [
        ("SteelBall", |world| _ = place_ball(world, [200.0, 500.0], Vec2::ZERO)),
        ("Bumper", |world| _ = world.stamp::<world::Bumper>()),
    ];
    for (archetype, spawn) in spawns {
        let mut sample = World::new();
        let entity = sample.stamp_named(archetype).unwrap();
        let places = sample.value_names(entity).map(|name| Place::Template(archetype, name));
        assert!(places.map(|it| try_extremes(&mut cabinet, &start, it, spawn)).sum::<usize>() > 20);
    }
}

#[test]
fn a_rotation_that_is_no_angle_is_refused_in_an_entity_and_in_every_template() {
    let mut cabinet = in_game(Options::default());
    let wild = Transform { rotation: Vec2::new(1e9, 0.0), ..Transform::default() };
    let bumper = named(cabinet.game.world(), "bumper 1");
    assert!(!edit(&mut cabinet, |world| world.insert(bumper, wild).unwrap()));
    for archetype in World::archetypes() {
        let (place, value) =
            (Place::Template(archetype.name(), "transform"), Value::of(&wild).unwrap());
        assert!(!edit(&mut cabinet, |world| world.set_value(place, &value).unwrap()), "{place:?}");
    }
}

#[test]
fn a_save_that_holds_such_a_rotation_still_opens_and_draws() {
    let folder = tempfile::tempdir().unwrap();
    let good = std::fs::read_to_string(crate_file("tests/fixtures/save-v1.json")).unwrap();
    for wild in ["[1e9,0.0]", "[3e4,1e3]", "[0.0,0.0]"] {
        let path = folder.path().join("save.json");
        std::fs::write(
            &path,
            good.replace(r#""rotation":[1.0,0.0]"#, &format!(r#""rotation":{wild}"#)),
        )
        .unwrap();
        let saved = read_save(&path).unwrap();
        assert!(saved.query::<&Transform>().any(|at| !at.rotation.is_normalized()));
        let mut cabinet =
            in_game(Options { data_folder: Some(folder.path().into()), ..Options::default() });
        cabinet.key(Key::F9);
        assert_eq!(cabinet.game.checksum(), saved.checksum());
        cabinet.picture();
    }
}

#[test]
fn a_ball_that_an_edit_takes_away_is_served_again() {
    let removals: [fn(&mut World, Entity); 2] =
        [|world, ball| world.despawn(ball).unwrap(), |world, ball| _ = world.remove::<Ball>(ball)];
    for (ticks, remove) in [10, 600].into_iter().flat_map(|ticks| removals.map(|it| (ticks, it))) {
        let mut cabinet = Cabinet::new(Pilot::Human, Options::default());
        cabinet.autoplay(ticks);
        let balls = |world: &World| Vec::from_iter(world.query_filtered::<Entity, With<Ball>>());
        let (before, [ball]) =
            (game(cabinet.game.world()), balls(cabinet.game.world()).try_into().unwrap());
        assert!(edit(&mut cabinet, |world| remove(world, ball)));
        cabinet.hold(Buttons::NONE, 1);
        assert_eq!(balls(cabinet.game.world()).len(), 1);
        assert_eq!(game(cabinet.game.world()).ball, before.ball);
    }
}

#[test]
fn every_archetype_that_can_be_spawned_is_seen_in_the_middle_of_the_table() {
    let mut cabinet =
        Cabinet::new(Pilot::Human, Options { builtin: Some(Builtin::Nova), ..Options::default() });
    cabinet.hold(demo_pinball::buttons::START, 1);
    let bare = cabinet.picture();
    for name in World::archetypes().iter().map(|it| it.name()).filter(|&it| it != "Playfield") {
        let mut entity = Entity::DANGLING;
        assert!(edit(&mut cabinet, |world| entity = world.stamp_named(name).unwrap()), "{name}");
        assert!(position(cabinet.game.world(), entity).abs_diff_eq(Vec2::new(230.0, 400.0), 1.0));
        assert_eq!(cabinet.picture() != bare, name != "Outhole", "{name}");
        assert!(edit(&mut cabinet, |world| world.despawn(entity).unwrap()));
    }
}
