//! Archetypes that files define, and layers of files.

use super::formats::*;
use ecs_core::prelude::*;
use ecs_core::reflect::{Place, Value};
use serde::{Deserialize, Serialize};
use std::panic::{AssertUnwindSafe, catch_unwind};

data! {
    pub struct Hp { pub now: u8, pub max: u8 }
    pub struct Speed(pub u8);
    pub struct Flies;
    pub struct Glint(pub u8);
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Glow {
    colour: char,
    radius: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct ChildOf(Entity);

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Uid(u8);

/// Its `Clone` panics once the test has lit it.
#[derive(Debug, Serialize, Deserialize)]
struct Fuse(u8);

thread_local!(static IS_LIT: std::cell::Cell<bool> = const { std::cell::Cell::new(false) });

impl Clone for Fuse {
    fn clone(&self) -> Self {
        assert!(!IS_LIT.get());
        Self(self.0)
    }
}

define_world! {
    #[derive(Clone, Serialize, Deserialize)]
    struct World {
        components {
            hp: Hp, speed: Speed, glow: Glow, #[requires(speed)] flies: Flies,
            #[transient] glint: Glint, #[relation(cascade)] child_of: ChildOf,
            #[index(unique)] uid: Uid, fuse: Fuse,
        }
        archetypes {
            abstract Foe { hp: Hp { now: 5, max: 5 }, speed: Speed(1) }
            #[alias("Mouse")]
            Rat: Foe { glint: Glint(3) }
            Snail: Foe { speed: Speed(0) }
            Wheel { hp }
            #[children(child_of: Wheel, Wheel)]
            abstract Vehicle { speed }
            Cart: Vehicle {}
            Wagon: Vehicle {}
        }
    }
}

const CORE: &str = r#"{
    "Wisp": { "extends": "Rat", "glow": { "colour": "b", "radius": 6 }, "hp": { "now": 1 }, "flies": {} },
    "Rat": { "hp": { "max": 8 } },
    "Rock": { "extends": [], "hp": { "max": 9 } },
    "Sled": { "extends": ["Cart", "Wagon"] }
}"#;

fn of<T: Clone + 'static>(world: &World, kind: &str) -> Option<T>
where
    World: Has<T>,
{
    world.template_prefab(kind).unwrap().get().cloned()
}

#[test]
fn a_file_defines_archetypes_that_stamp_like_the_others() {
    let mut world: World = Json.open(&[CORE]);
    assert!(world.kind_names().eq(["Rock", "Sled", "Wisp"]));
    let wisp = world.stamp_named("Wisp").unwrap();
    assert!(world.component_names(wisp).eq(["hp", "speed", "glow", "flies", "glint"]));
    assert_eq!((world.get(wisp), world.get(wisp)), (Some(&Hp { now: 1, max: 8 }), Some(&Glint(3))));
    let rock = world.run(|mut commands: Commands<World>| commands.stamp_named("Rock")).unwrap();
    assert_eq!(world.get(rock), Some(&Hp { now: 0, max: 9 }));

    let direct = world.stamp_named("Sled").unwrap();
    let queued = world.run(|mut commands: Commands<World>| commands.stamp_named("Sled")).unwrap();
    let prefab = world.spawn_prefab(world.template_prefab("Sled").unwrap()).unwrap();
    assert_eq!([direct, queued, prefab].map(|it| world.children::<ChildOf>(it).count()), [2; 3]);
}

#[test]
fn a_later_file_edits_an_earlier_ones_kinds_and_their_parents() {
    let a_mod = r#"{ "Foe": { "speed": 4 }, "Mouse": { "hp": { "now": 7, "max": 7 } },
        "Wisp": { "glow": { "radius": 2 } }, "Rock": { "extends": "Wheel", "speed": 1 },
        "Spark": { "extends": "Wisp", "hp": { "max": 2 } } }"#;
    let mut world: World = Json.open(&[CORE, a_mod]);
    assert_eq!(of(&world, "Wisp"), Some(Hp { now: 1, max: 7 }));
    assert_eq!(of(&world, "Spark"), Some(Glow { colour: 'b', radius: 2 }));
    assert_eq!(
        (of(&world, "Spark"), of(&world, "Spark")),
        (Some(Speed(4)), Some(Hp { now: 1, max: 2 }))
    );
    assert_eq!(of(&world, "Rock"), Some(Hp::default()));
    assert_loads_back(&world);

    let spark = world.stamp_named("Spark").unwrap();
    Json.load(&mut world, &[CORE]).unwrap();
    assert!(world.template_prefab("Spark").is_none() && world.has::<Glow>(spark));
}

#[test]
fn of_two_parents_the_later_wins_unless_it_only_inherits() {
    let world: World = Json.open(&[r#"{
        "Fast": { "extends": "Rat", "speed": 9, "hp": { "now": 2 } },
        "Big": { "extends": "Rat", "hp": { "max": 50 } },
        "Winged": { "extends": [], "abstract": true, "flies": null },
        "Boss": { "extends": ["Fast", "Big", "Winged"] },
        "Grunt": { "extends": "Foe" }, "Foe": { "speed": 2 }
    }"#]);
    assert_eq!(
        (of(&world, "Boss"), of(&world, "Boss")),
        (Some(Speed(9)), Some(Hp { now: 5, max: 50 }))
    );
    assert_eq!((of(&world, "Boss"), of(&world, "Grunt")), (Some(Flies), Some(Speed(2))));
    assert!(world.template_prefab("Winged").is_none() && of::<Glint>(&world, "Grunt").is_none());
}

#[test]
fn an_error_names_the_file_kind_component_and_field_and_changes_nothing() {
    for (text, message) in [
        (
            r#"{"Wsip": {}}"#,
            "`Wsip`: there is no such archetype; did you mean `Wisp`? (a new one needs `extends`)",
        ),
        (
            r#"{"A": {"extends": "Wsip"}}"#,
            "`A`: it extends `Wsip`: there is no such archetype; did you mean `Wisp`?",
        ),
        (r#"{"A": {"extends": "A"}}"#, "`A`: it extends `A`, which closes a cycle"),
        (
            r#"{"A": {"extends": "B"}, "B": {"extends": ["Rat", "A"]}}"#,
            "`B`: it extends `A`, which closes a cycle",
        ),
        (r#"{"Rock": {"flies": {}}}"#, "`Rock`: `flies` requires `speed`"),
        (
            r#"{"Rock": {"glow": {"radius": 1}}}"#,
            "`Rock`, component `glow`: missing field `colour`",
        ),
        (r#"{"A": {"extends": "Vehicle"}}"#, "`A`: it extends `Vehicle`, which is abstract"),
    ] {
        let mut world: World = Json.open(&[CORE]);
        let (before, files) = (world.checksum(), [CORE, text].map(|it| Json.read(it).unwrap()));
        let error = world.load_templates(&files).unwrap_err().to_string();
        assert!(error.starts_with(&format!("in file 2, archetype {message}")), "{error}");
        let error = world.load_templates([&files[0], &files[1].clone().named("mod.json")]);
        assert!(error.unwrap_err().to_string().starts_with("in file `mod.json`, archetype"));
        assert!(world.checksum() == before && world.kind_names().count() == 3);
    }
    for (text, message) in [
        (r#"{"Rat": {"extends": "Snail"}}"#, "the game declares this archetype"),
        (r#"{"A": {"extend": "Rat"}}"#, "did you mean `extends`?"),
        (r#"{"A": {"extends": 3}}"#, "expected a name in quotes for `extends`"),
        (r#"{"A": {"extends": [], "flies": false}}"#, "expected `{}`"),
        (
            r#"{"A": {"extends": [], "hp": {"mx": 1}}}"#,
            "in archetype `A`, component `hp`, field `mx`",
        ),
        (r#"{"Rat": {}}, "Snail": {}}"#, "trailing characters"),
    ] {
        let error = Json.read::<World>(text).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_world_that_is_not_clone_cannot_have_kinds() {
    define_world! { #[derive(Serialize, Deserialize)] struct Plain { components { hp: Hp } } }
    let error = Json.load(&mut Plain::new(), &[r#"{"A": {"extends": []}}"#]).unwrap_err();
    assert!(error.ends_with("only in a world that derives `Clone`"), "{error}");
}

#[test]
fn a_kind_has_a_place_and_is_part_of_a_snapshot() {
    let mut world: World = Json.open(&[CORE]);
    let (snapshot, place) = (world.clone(), Place::Template("Sled", "speed"));
    world.set_value(place, &Value::Int(7)).unwrap();
    let sled = world.stamp_named("Sled").unwrap();
    assert_eq!((world.get(sled), world.children::<ChildOf>(sled).count()), (Some(&Speed(7)), 2));
    world.clone_from(&snapshot);
    assert_eq!(world.value(place), Ok(Value::Int(0)));
    let error = world.value(Place::Template("Seld", "speed")).unwrap_err();
    assert!(error.cause().ends_with("did you mean `Sled`?"));
}

#[test]
fn a_save_keeps_its_kinds_until_files_are_loaded_again() {
    let mut world: World = Json.open(&[CORE]);
    let wisp = world.stamp_named("Wisp").unwrap();
    let mut loaded = World::from_bytes(&world.to_bytes().unwrap()).unwrap();
    assert_eq!(Json.write(&loaded.template_file()), Json.write(&world.template_file()));
    Json.load(&mut loaded, &[]).unwrap();
    assert!(loaded.stamp_named("Wisp").is_none() && loaded.has::<Glow>(wisp));
}

#[test]
fn a_stamp_that_cannot_finish_leaves_no_entity() {
    let file = r#"{"King": {"extends": "Cart", "uid": 1}, "Bomb": {"extends": "Cart", "fuse": 1}}"#;
    let mut world: World = Json.open(&[file]);
    let king = world.stamp_named("King").unwrap();
    IS_LIT.set(true);
    for kind in ["King", "Bomb"] {
        assert!(catch_unwind(AssertUnwindSafe(|| world.stamp_named(kind))).is_err());
        let queue = |mut commands: Commands<World>| commands.stamp_named(kind);
        assert!(catch_unwind(AssertUnwindSafe(|| world.run(queue))).is_err());
        assert_eq!((world.len(), world.kind_names().count()), (3, 2));
    }
    IS_LIT.set(false);
    assert!(world.find(&Uid(1)).eq([king]) && world.stamp_named("Bomb").is_some());
}

#[test]
fn a_long_chain_of_parents_needs_no_stack() {
    let link = |at: usize| format!(r#""K{at}": {{"extends": "K{}"}}"#, at + 1);
    let links: Vec<_> = (0..if cfg!(miri) { 10 } else { 10_000 }).map(link).collect();
    let file = format!(r#"{{ {}, "K{}": {{"extends": "Rat"}} }}"#, links.join(","), links.len());
    assert_eq!(of(&Json.open(&[&file]), "K0"), Some(Speed(1)));
}

/// The file is never to be edited: every later release must read it.
#[test]
fn a_stored_file_with_every_form_opens() {
    let world: World = Json.open(&[include_str!("stored-templates.json")]);
    assert_eq!(
        (of(&world, "Wisp"), of(&world, "Wisp")),
        (Some(Flies), Some(Hp { now: 2, max: 3 }))
    );
    assert_eq!(
        (of(&world, "Wisp"), of(&world, "Wisp")),
        (Some(Speed(4)), Some(Glow { colour: 'b', radius: 6 }))
    );
}
