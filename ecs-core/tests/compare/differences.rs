//! Listing all that differs between two worlds.

use ecs_core::Difference;
use ecs_core::prelude::*;
use ecs_core::reflect::Value;
use serde::{Deserialize, Serialize};

macro_rules! data {
    ($($item:item)*) => {$(#[derive(Clone, Default, Serialize, Deserialize)] $item)*};
}

data! {
    struct Position { x: f32, y: f32 }
    struct Health(u8);
    struct Score(u32);
    struct Grid(Vec<u8>);
    struct Hit(u8);
    struct Glow;
}

#[derive(Clone, Serialize, Deserialize)]
struct ChildOf(Entity);

define_world! {
    #[compactable]
    #[derive(Clone, Serialize, Deserialize)]
    struct World {
        components {
            position: Position,
            #[track] health: Health,
            #[relation] child_of: ChildOf,
            #[transient] glow: Glow,
        }
        resources { score: Score, grid: Grid }
        events { hit: Hit }
        archetypes { Imp { position, health: Health(5) } }
    }
}

fn lines(ours: &World, theirs: &World) -> Vec<String> {
    ours.differences(theirs).iter().map(ToString::to_string).collect()
}

#[test]
fn each_difference_is_listed_with_both_values() {
    let mut ours = World::new();
    let [first, second, third] = [(); 3].map(|()| ours.spawn(Position::default()));
    let mut theirs = ours.clone();
    theirs.insert(first, Position { x: 1.0, y: 2.0 }).unwrap();
    theirs.despawn(second).unwrap();
    theirs.spawn((Position { x: 7.0, y: 0.0 }, Glow));
    ours.insert(third, ChildOf(first)).unwrap();
    theirs.resource_mut::<Score>().0 = 9;
    theirs.template_mut::<Imp>().health.0 = 6;
    theirs.send(Hit(3));
    assert_eq!(
        lines(&ours, &theirs),
        [
            "`position` of entity 0v0 differs: x is 0.0 in ours and 1.0 in theirs; y is 0.0 in ours and 2.0 in theirs",
            "entity 1v0 is alive only in ours: {position: {x: 0.0, y: 0.0}}",
            "entity 1v1 is alive only in theirs: {position: {x: 7.0, y: 0.0}}",
            "`child_of` of entity 2v0 differs: 0v0 in ours and absent in theirs",
            "resource `score` differs: 0 in ours and 9 in theirs",
            "`health` of template `Imp` differs: 5 in ours and 6 in theirs",
            "the `hit` events differ: this_tick[0] is absent in ours and 3 in theirs",
        ]
    );
    let score = &ours.differences(&theirs)[4];
    assert_eq!(
        (score.difference, &score.ours, &score.theirs),
        (Difference::Resource("score"), &Some(Value::Int(0)), &Some(Value::Int(9)))
    );
}

#[test]
fn an_entity_with_nothing_saved_is_still_named() {
    let mut ours = World::new();
    ours.spawn(Glow);
    assert_eq!(lines(&ours, &World::new()), ["entity 0v0 is alive only in ours: {}"]);
}

#[test]
fn hidden_state_is_listed_beside_the_rest() {
    let mut ours = World::new();
    let parent = ours.spawn(Health(1));
    let [elder, _] = [(); 2].map(|()| ours.spawn(ChildOf(parent)));
    ours.end_tick();
    ours.end_tick();
    let mut theirs = ours.clone();
    theirs.get_mut::<Health>(parent).unwrap().0 = 1;
    theirs.remove::<ChildOf>(elder).unwrap();
    theirs.insert(elder, ChildOf(parent)).unwrap();
    let passing = theirs.spawn(Health(2));
    theirs.despawn(passing).unwrap();
    let lines = lines(&ours, &theirs);
    let starts = [
        "the tracked changes of `health` differ: marks.changed_this_tick[0] is absent in ours and [0, 1]",
        "the order of the `child_of` children of entity 0v0 differs: [0] is 1v0 in ours and 2v0",
        "the bounds or the free slots differ: generations[3] is absent in ours and 2 in theirs",
    ];
    assert!(
        lines.len() == 3 && lines.iter().zip(starts).all(|(a, b)| a.starts_with(b)),
        "{lines:#?}"
    );
}

#[test]
fn a_long_line_is_cut_unless_it_is_wanted_whole() {
    let (mut ours, mut theirs) = (World::new(), World::new());
    ours.resource_mut::<Grid>().0 = vec![0; 1000];
    theirs.resource_mut::<Grid>().0 = [vec![0; 900], vec![1; 100]].concat();
    let grid = &ours.differences(&theirs)[0];
    let line = grid.to_string();
    assert!(line.starts_with("resource `grid` differs: [900] is 0 in ours and 1 in theirs; "));
    assert!(line.ends_with("; and 92 more"), "{line}");
    assert!(format!("{grid:#}").ends_with("[999] is 0 in ours and 1 in theirs"));
}

#[test]
fn a_kind_from_a_file_is_named() {
    let [ours, theirs] = [1, 2].map(|health| {
        let file = serde_json::json!({ "Wisp": { "extends": [], "health": health } });
        let mut world = World::new();
        world.load_templates([&serde_json::from_value(file).unwrap()]).unwrap();
        world
    });
    let line = r#"the kinds from template files differ: ["Wisp"][0]["health"] is 1 in ours and 2 in theirs"#;
    assert_eq!(lines(&ours, &theirs), [line]);
}

#[test]
fn an_incremental_worlds_list_agrees_with_its_own_checksum() {
    define_world! {
        #[incremental]
        #[derive(Clone, Serialize)]
        struct World { components { #[track] health: Health, #[disables] asleep: Glow } }
    }
    let [ours, theirs] = [0, 1].map(|writes| {
        let mut world = World::new();
        let sleeper = world.spawn(Health(1));
        (0..2).for_each(|_| world.end_tick());
        world.insert(sleeper, Glow).unwrap();
        (0..writes).for_each(|_| world.insert(sleeper, Health(1)).unwrap());
        (0..2).for_each(|_| world.end_tick());
        world
    });
    assert_ne!(ours.checksum(), theirs.checksum());
    assert_eq!(ours.diff(&theirs), Some(Difference::Changes("health")));
}

fn change(world: &mut World, random: &mut fastrand::Rng) {
    let all: Vec<_> = world.query_mask(Mask::EMPTY).collect();
    let mut any = || random.choice(&all).copied().unwrap_or(Entity::DANGLING);
    let (entity, other) = (any(), any());
    match random.u8(..10) {
        0 | 1 => drop(world.spawn_imp()),
        2 => drop(world.despawn(entity)),
        3 | 4 => drop(world.insert(entity, ChildOf(other))),
        5 => drop(world.insert(entity, Health(random.u8(..2)))),
        6 => drop(world.remove::<Position>(entity)),
        7 => drop(world.insert(entity, Glow)),
        8 => world.compact(),
        _ => world.end_tick(),
    }
}

#[test]
fn the_list_agrees_with_the_checksum_and_with_its_mirror() {
    let (mut random, mut ours) = (fastrand::Rng::with_seed(1), World::new());
    for _ in 0..400 {
        let mut theirs = ours.clone();
        (0..random.u8(..3)).for_each(|_| change(&mut theirs, &mut random));
        change(&mut ours, &mut random);
        let (found, mirror) = (ours.differences(&theirs), theirs.differences(&ours));
        assert_eq!(found.is_empty(), ours.checksum() == theirs.checksum());
        assert_eq!(found.first().map(|it| it.difference), ours.diff(&theirs));
        assert_eq!(found.len(), mirror.len());
        for (a, b) in found.iter().zip(&mirror) {
            assert_eq!((a.difference, &a.ours, &a.theirs), (b.difference, &b.theirs, &b.ours));
            assert_ne!(a.ours, a.theirs, "{a}");
        }
    }
}
