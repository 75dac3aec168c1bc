//! `#[version]`, `#[before]`, retired values and migrations, in a world and in its parts.

use crate::formats::Format;
use ecs_core::prelude::*;
use ecs_core::{Load, Scene, define_part};

data! {
    pub struct Percent(pub u8);
    pub struct Permille(pub u16);
    pub struct Health(pub f32);
    pub struct Needs { pub food: u8, pub rest: u8 }
    pub struct Fed(pub u8);
    /// What has been done to an entity, in order.
    pub struct Log(pub Vec<String>);
}

impl From<Percent> for Health {
    fn from(old: Percent) -> Self {
        Self(f32::from(old.0) / 100.0)
    }
}

impl From<Permille> for Health {
    fn from(old: Permille) -> Self {
        Self(f32::from(old.0) / 1000.0)
    }
}

define_world! {
    #[derive(Clone, Serialize, Deserialize)]
    struct First {
        components { health: Percent, needs: Needs, log: Log }
        resources { health: Percent }
        events { health: Percent }
        archetypes { Pawn { health: Percent(100) } }
    }
}

define_world! {
    #[version(2)]
    #[derive(Serialize, Deserialize)]
    struct Second { components { health: Permille, log: Log } }
}

mod today {
    use super::*;

    define_world! {
        #[version(3)]
        #[derive(Clone, Serialize, Deserialize)]
        pub struct World {
            components {
                #[before(3, Permille)] #[before(2, Percent)] #[requires(fed)] health: Health,
                fed: Fed,
                log: Log,
            }
            resources { #[before(2, Percent)] health: Health }
            events { #[before(2, Percent)] health: Health }
            archetypes { Pawn { health: Health(1.0), fed } }
            retired { needs: Needs => split }
            migrations { 3 => feed, 1 => |entity| note(entity, "first") }
        }
    }

    fn split(needs: Needs, entity: &mut Prefab<World>) {
        note(entity, &format!("split at {:?}", entity.get::<Health>().map(|it| it.0)));
        entity.insert(Fed(needs.food));
    }

    fn feed(entity: &mut Prefab<World>) {
        note(entity, "third");
        if entity.get::<Fed>().is_none() {
            entity.insert(Fed(1));
        }
    }
}

fn note<W: Has<Log>>(entity: &mut Prefab<W>, step: &str) {
    if let Some(log) = entity.get_mut::<Log>() {
        log.0.push(step.into());
    }
}

fn log<W: Has<Log>>(world: &W, entity: Entity) -> String {
    world.get::<Log>(entity).unwrap().0.join(", ")
}

fn first() -> (First, Entity) {
    let mut world = First::new();
    world.spawn(Needs { food: 1, rest: 1 });
    let pawn = world.spawn((Percent(50), Needs { food: 7, rest: 2 }, Log::default()));
    world.resource_mut::<Percent>().0 = 25;
    world.template_mut::<Pawn>().health.0 = 75;
    world.send(Percent(10));
    (world, pawn)
}

#[test]
fn conversions_come_first_then_retired_values_migrations_and_repair() {
    let (old, pawn) = first();
    for format in Format::ALL {
        let world: today::World = format.reopen(&old);
        assert_eq!((world.get(pawn), world.get(pawn)), (Some(&Health(0.5)), Some(&Fed(7))));
        assert_eq!(world.resource::<Health>(), &Health(0.25));
        assert_eq!(world.template::<today::Pawn>().health, Health(0.75));
        assert_eq!(world.events::<Health>().this_tick(), [Health(0.1)]);
        assert_eq!(format.reopen::<today::World>(&world).diff(&world), None);
    }
    let load = Load::<today::World>::new().repair(|entity| note(entity, "repair"));
    let world = load.read_bytes(&old.to_bytes().unwrap()).unwrap();
    assert_eq!(log(&world, pawn), "split at Some(0.5), first, third, repair");
}

#[test]
fn a_save_gets_only_what_came_after_it_and_a_newer_one_is_refused() {
    let mut old = Second::new();
    let pawn = old.spawn((Permille(125), Log::default()));
    let world = today::World::from_bytes(&old.to_bytes().unwrap()).unwrap();
    assert_eq!((world.get(pawn), log(&world, pawn)), (Some(&Health(0.125)), "third".into()));
    for format in Format::ALL {
        let refusal = format.refusal::<Second>(&format.save(&world));
        assert_eq!(refusal, "the save is from version 3 of the game, and this is version 2");
    }
}

#[test]
fn scenes_and_kinds_are_converted_and_migrated() {
    let (mut old, pawn) = first();
    let text = serde_json::to_string(&old.copy_out([pawn])).unwrap();
    let binary = postcard::to_allocvec(&old.copy_out([pawn])).unwrap();
    let version_1 = r#"{"version":1,"roots":[4294967296],"order":{},
        "entities":[[4294967296,{"needs":{"food":7,"rest":2},"health":50,"log":[]}]]}"#;
    let scenes: [Scene<today::World>; 3] = [
        serde_json::from_str(&text).unwrap(),
        postcard::from_bytes(&binary).unwrap(),
        serde_json::from_str(version_1).unwrap(),
    ];
    let file = r#"{ "Glutton": { "extends": "Pawn", "health": 50, "needs": { "food": 7, "rest": 0 }, "log": [] } }"#;
    old.load_templates([&serde_json::from_str(file).unwrap()]).unwrap();
    let mut world: today::World = Format::Json.reopen(&old);
    let pasted = scenes.map(|scene| world.paste(&scene).unwrap().roots()[0]);
    for entity in pasted.into_iter().chain(world.stamp_named("Glutton")) {
        assert_eq!(
            (&*log(&world, entity), world.get(entity)),
            ("split at Some(0.5), first, third", Some(&Fed(7)))
        );
    }
}

#[test]
fn a_save_of_format_1_is_version_0_unless_the_game_knows_better() {
    let mut generations = [0; 64];
    generations[0] = 1;
    let save = serde_json::json!({
        "version": 1, "generations": &generations[..], "keys": [[]], "blocks": [0],
        "components": { "health": { "slots": [[0, 1]], "values": [50] } },
        "resources": {}, "templates": {}, "events": {},
    });
    let health = |load: Load<today::World>| {
        load.deserialize(&save).unwrap().query::<&Health>().next().unwrap().0
    };
    assert_eq!([health(Load::new()), health(Load::new().assume_version(2))], [0.5, 0.05]);
}

mod library {
    use super::*;

    define_part! {
        #[version(2)]
        #[alias("vitals")]
        pub body {
            components { #[before(2, Percent)] health: Health, fed: Fed, log: Log }
            retired { needs: Needs => split, health.shield }
            migrations { 1 => |entity| note(entity, "part 1"), 2 => |entity| note(entity, "part 2") }
        }
    }

    define_part! { pub person { parts { body } } }

    define_part! { #[version(1)] pub vitals { components { health: Percent, needs: Needs, log: Log } } }

    fn split<W: Has<Fed>>(needs: Needs, entity: &mut Prefab<W>) {
        entity.insert(Fed(needs.food));
    }
}

#[test]
fn a_part_has_a_version_of_its_own() {
    define_world! { #[version(5)] #[derive(Serialize, Deserialize)] struct Old { parts { library::vitals } } }
    define_world! {
        #[version(6)]
        #[derive(Serialize, Deserialize)]
        struct New { parts { library::person } migrations { 6 => |entity| note(entity, "world") } }
    }
    let mut old = Old::new();
    let pawn = old.spawn((Percent(50), Needs { food: 7, rest: 2 }, Log::default()));
    for format in Format::ALL {
        let new: New = format.reopen(&format.reopen::<New>(&old));
        assert_eq!((new.get(pawn), new.get(pawn)), (Some(&Health(0.5)), Some(&Fed(7))));
        assert_eq!(log(&new, pawn), "part 2, world");
        let refusal = format.refusal::<Old>(&format.save(&new));
        assert!(
            refusal.starts_with("in part `body`: the world has nothing of this name"),
            "{refusal}"
        );
    }
}
