//! Scenes: `copy_out`, `paste` and `duplicate`.

use ecs_core::reflect::{Place, Value};
use ecs_core::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

macro_rules! links {
    ($($item:item)*) => {$(#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)] $item)*};
}

links! {
    pub struct ChildOf(pub Entity);
    pub struct OwnedBy(pub Entity);
    pub struct Target(pub Entity);
    /// Its `Serialize` does not show the target as a handle.
    pub struct Shy(#[serde(with = "as_number")] pub Entity);
    #[serde(tag = "kind")]
    pub enum Order { Follow { leader: Entity } }
    pub struct Wits { pub order: Order, pub grudges: BTreeMap<String, Entity> }
    pub struct Mind { #[serde(flatten)] pub wits: Wits }
}

data! {
    pub struct Name(pub String);
    pub struct Bag { pub items: Vec<Entity>, #[serde(skip)] pub cache: u8 }
    pub struct Held;
    pub struct Pooled;
}

mod as_number {
    use super::*;

    pub fn serialize<S: serde::Serializer>(entity: &Entity, to: S) -> Result<S::Ok, S::Error> {
        entity.to_bits().serialize(to)
    }

    pub fn deserialize<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Entity, D::Error> {
        u64::deserialize(from).map(|bits| Entity::from_bits(bits).unwrap())
    }
}

/// Refuses a dangling handle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Entity")]
pub struct Leash(Entity);

impl TryFrom<Entity> for Leash {
    type Error = &'static str;

    fn try_from(entity: Entity) -> Result<Self, Self::Error> {
        if entity == Entity::DANGLING { Err("loose") } else { Ok(Self(entity)) }
    }
}

#[derive(Clone, Debug)]
pub struct Glow;
pub struct Voice;

define_world! {
    #[derive(Clone, Debug, Serialize, Deserialize)]
    pub struct World {
        components {
            #[track] name: Name,
            #[relation(cascade)] child_of: ChildOf,
            #[relation(cascade)] owned_by: OwnedBy,
            #[relation] target: Target,
            #[relation] shy: Shy,
            #[requires(child_of)] held: Held,
            #[disables] pooled: Pooled,
            bag: Bag,
            mind: Mind,
            leash: Leash,
            #[transient] glow: Glow,
            #[local] voice: Voice,
        }
        archetypes {
            Wand { name: name("wand") }
            #[children(child_of: Wand)]
            Hero { name: name("hero") }
        }
    }
}

fn name(text: &str) -> Name {
    Name(text.into())
}

fn bag(items: impl Into<Vec<Entity>>) -> Bag {
    Bag { items: items.into(), cache: 0 }
}

/// A world in which the low handles of any other name strangers.
fn crowded() -> World {
    let mut world = World::new();
    world.spawn_batch((0..500).map(|_| name("stranger")));
    world
}

fn names(world: &World, entities: impl Iterator<Item = Entity>) -> String {
    entities.map(|entity| world.get::<Name>(entity).unwrap().0.as_str()).collect()
}

#[test]
fn every_handle_inside_is_rewritten_and_every_other_dangles() {
    let mut world = World::new();
    let (hero, goblin) = (world.spawn(name("h")), world.spawn(name("g")));
    let wand = world.spawn((ChildOf(hero), Shy(hero), Target(goblin)));
    let mind = |leader, foe| Mind {
        wits: Wits { order: Order::Follow { leader }, grudges: [("old".into(), foe)].into() },
    };
    world.insert(hero, (bag([wand, goblin, hero]), mind(wand, goblin), Target(wand))).unwrap();
    let before = world.checksum();

    let mut next = crowded();
    let map = next.paste(&world.copy_out([hero])).unwrap();
    let [new_hero, new_wand] = [hero, wand].map(|old| map.get(old).unwrap());
    assert!(map.iter().eq([(hero, new_hero), (wand, new_wand)]));
    assert_eq!((map.get(goblin), map.roots(), next.len()), (None, &[new_hero][..], 502));
    assert_eq!(next.get(new_hero), Some(&bag([new_wand, Entity::DANGLING, new_hero])));
    assert_eq!(next.get(new_hero), Some(&mind(new_wand, Entity::DANGLING)));
    assert_eq!(next.get(new_wand), Some(&Shy(new_hero)));
    assert!(next.children::<Target>(new_wand).eq([new_hero]));
    assert!(next.component_names(new_wand).eq(["child_of", "shy"]));
    assert!(next.query_filtered::<Entity, AddedThisTick<Name>>().any(|it| it == new_hero));
    assert_eq!(world.checksum(), before);
}

#[test]
fn what_also_hangs_from_something_outside_stays_behind() {
    let mut world = World::new();
    let (hero, guild) = (world.spawn(name("h")), world.spawn(name("g")));
    let wand = world.spawn((name("w"), ChildOf(hero), Pooled));
    world.spawn((name("c"), ChildOf(wand), OwnedBy(hero)));
    let membership = world.spawn((name("m"), ChildOf(hero), OwnedBy(guild)));
    let badge = world.spawn((name("b"), ChildOf(membership), OwnedBy(hero)));
    world.spawn((name("p"), ChildOf(badge)));
    world.spawn((name("t"), Target(hero)));
    let dead = world.spawn(());
    world.despawn(dead).unwrap();

    let taken = |roots: &[Entity]| {
        let mut next = World::new();
        let map = next.paste(&world.copy_out(roots.iter().copied())).unwrap();
        let mut letters: Vec<_> = names(&next, map.iter().map(|pair| pair.1)).chars().collect();
        letters.sort_unstable();
        String::from_iter(letters)
    };
    assert_eq!(taken(&[hero]), "chw");
    assert_eq!(taken(&[wand, hero, dead, hero]), "chw");
    assert_eq!(taken(&[hero, guild]), "bcghmpw");
    assert_eq!(taken(&[hero, membership]), "bchmpw");
    assert_eq!(taken(&[wand]), "w");
    assert!(world.copy_out([dead]).is_empty());
    assert_eq!(world.copy_out([wand, dead, hero, wand]).roots(), [wand, hero]);
}

#[test]
fn a_cycle_across_two_relations_is_copied_once() {
    let mut world = World::new();
    let root = world.spawn(name("r"));
    let a = world.spawn((name("a"), ChildOf(root)));
    let b = world.spawn((name("b"), ChildOf(a)));
    world.insert(a, OwnedBy(b)).unwrap();
    let twin = world.duplicate(root).unwrap();
    let [a, b] = world.descendants::<ChildOf>(twin).collect::<Vec<_>>()[..] else { panic!() };
    assert_eq!((world.get(a), world.len()), (Some(&OwnedBy(b)), 6));
}

/// A hero whose three children stand in another order by each relation.
fn family(world: &mut World) -> Entity {
    let hero = world.spawn(name("h"));
    let [a, b, c] = ["a", "b", "c"].map(|it| world.spawn((name(it), ChildOf(hero))));
    [b, c, a].into_iter().for_each(|child| world.insert(child, OwnedBy(hero)).unwrap());
    [a, c, b].into_iter().for_each(|child| world.insert(child, Target(hero)).unwrap());
    world.move_child::<ChildOf>(c, 0).unwrap();
    world.insert(hero, bag([b])).unwrap();
    hero
}

#[track_caller]
fn assert_family(world: &World, hero: Entity) {
    assert_eq!(names(world, world.children::<ChildOf>(hero)), "cab");
    assert_eq!(names(world, world.children::<OwnedBy>(hero)), "bca");
    assert_eq!(names(world, world.children::<Target>(hero)), "acb");
    assert_eq!(world.get(hero), Some(&bag([world.children::<OwnedBy>(hero).next().unwrap()])));
}

#[test]
fn each_paste_keeps_the_order_of_children_by_every_relation() {
    let mut world = crowded();
    let hero = family(&mut world);
    let scene = world.copy_out([hero]);
    for _ in 0..2 {
        let copy = world.paste(&scene).unwrap().roots()[0];
        assert_family(&world, copy);
    }
    let twin = world.duplicate(hero).unwrap();
    assert_family(&world, twin);
    assert_family(&world, hero);
}

#[test]
fn only_saved_components_are_pasted_and_they_keep_their_skipped_fields() {
    let mut world = World::new();
    let hero = world.spawn((Glow, Voice, Bag { items: vec![], cache: 7 }));
    let wand = world.spawn((ChildOf(hero), Bag { items: vec![hero], cache: 7 }));
    let map = world.paste(&world.copy_out([hero])).unwrap();
    let [hero, wand] = [hero, wand].map(|old| map.get(old).unwrap());
    assert!(world.component_names(hero).eq(["bag"]));
    assert_eq!([hero, wand].map(|it| world.get::<Bag>(it).unwrap().cache), [7, 7]);
}

#[test]
fn a_required_relation_to_the_outside_needs_a_new_parent() {
    let mut world = World::new();
    let hero = world.spawn(name("h"));
    let wand = world.spawn((name("w"), ChildOf(hero), Held));
    let gem = world.spawn((name("g"), ChildOf(wand)));
    let (scene, mut next) = (world.copy_out([wand, gem]), World::new());
    let broken = Error::Requirement { component: "held", requires: "child_of" };
    assert_eq!(next.paste(&scene).unwrap_err(), broken);

    // The new parent has the very handle that the wand has in the scene.
    next.spawn(name("x"));
    let heir = next.spawn((name("k"), ChildOf(hero), Held));
    assert_eq!(heir, wand);
    let map = next.paste_with(&scene, (ChildOf(heir), bag([heir]))).unwrap();
    assert_eq!(names(&next, next.ancestors::<ChildOf>(map.roots()[1])), "wkx");
    assert!(map.roots().iter().all(|&root| next.get(root) == Some(&bag([heir]))));

    next.despawn(heir).unwrap();
    let dead = Error::DeadTarget { entity: wand, relation: "child_of", target: heir };
    assert_eq!(next.paste_with(&scene, ChildOf(heir)).unwrap_err(), dead);
}

#[test]
fn a_duplicate_keeps_outside_handles_and_stamps_no_extra_children() {
    let mut world = World::new();
    let (camp, prey) = (world.spawn(name("camp")), world.spawn(name("prey")));
    let hero = world.spawn_hero();
    let wand = world.children::<ChildOf>(hero).next().unwrap();
    world.insert(hero, (ChildOf(camp), Held, Target(prey), bag([prey, wand]))).unwrap();
    let twin = world.duplicate(hero).unwrap();
    let [twin_wand] = world.children::<ChildOf>(twin).collect::<Vec<_>>()[..] else { panic!() };
    assert!(world.children::<ChildOf>(camp).eq([hero, twin]));
    assert!(world.children::<Target>(prey).eq([hero, twin]));
    assert_eq!((world.get(twin), world.len()), (Some(&bag([prey, twin_wand])), 6));

    world.despawn(twin).unwrap();
    assert_eq!(world.duplicate(twin), Err(Error::Dead(twin)));
}

/// Checks that a paste fails, and leaves the world and its later handles as they were.
#[track_caller]
fn refusal(mut world: World, scene: &Scene<World>) -> Error {
    let mut untouched = world.clone();
    let error = world.paste(scene).unwrap_err();
    assert_eq!(world.diff(&untouched), None);
    assert_eq!(world.spawn(name("next")), untouched.spawn(name("next")));
    error
}

#[test]
fn a_paste_is_all_or_nothing() {
    let mut world = World::new();
    let (hero, post) = (family(&mut world), world.spawn(()));
    assert_eq!(refusal(World::bounded(3), &world.copy_out([hero])), Error::Full);
    World::bounded(4).paste(&world.copy_out([hero])).unwrap();

    let dog = world.spawn((ChildOf(hero), Leash(post)));
    let error = refusal(crowded(), &world.copy_out([hero]));
    assert_eq!(error, Error::Rewrite { entity: dog, component: "leash" });
}

const JSON: &str = include_str!("../fixtures/scene-1.json");
const POSTCARD: &[u8] = include_bytes!("../fixtures/scene-1.postcard");

#[test]
fn version_1_and_what_is_written_open() {
    let mut world = World::new();
    let hero = family(&mut world);
    let scene = world.copy_out([hero]);
    let scenes: [Scene<World>; 5] = [
        serde_json::from_str(JSON).unwrap(),
        postcard::from_bytes(POSTCARD).unwrap(),
        serde_json::from_str(&serde_json::to_string(&scene).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_allocvec(&scene).unwrap()).unwrap(),
        ron::from_str(&ron::to_string(&scene).unwrap()).unwrap(),
    ];
    for scene in scenes {
        let mut next = crowded();
        let copy = next.paste(&scene).unwrap().get(hero).unwrap();
        assert_family(&next, copy);
    }
}

#[test]
fn a_saved_scene_opens_in_an_edited_world() {
    define_world! {
        #[compactable]
        #[derive(Clone, Serialize, Deserialize)]
        struct Edited {
            components {
                target: Target,
                #[relation(cascade)] #[alias("owned_by")] owner: OwnedBy,
                child_of: ChildOf,
                name: Name,
            }
            retired { bag: Bag }
        }
    }
    let mut world = Edited::new();
    let hero = world.paste(&postcard::from_bytes(POSTCARD).unwrap()).unwrap().roots()[0];
    let owned = world.children::<OwnedBy>(hero).map(|it| world.get::<Name>(it).unwrap().0.clone());
    assert_eq!(owned.collect::<String>(), "bca");
    assert_eq!(world.query::<&Target>().filter(|target| target.0 == hero).count(), 3);
}

#[test]
fn a_damaged_scene_is_refused_by_name() {
    let edited = |pointer: &str, value: serde_json::Value| {
        let mut file: serde_json::Value = serde_json::from_str(JSON).unwrap();
        *file.pointer_mut(pointer).unwrap() = value;
        serde_json::from_value::<Scene<World>>(file)
    };
    let (hero, stranger) = (1u64 << 32, 9 + (1u64 << 32));
    for (pointer, value, message) in [
        (
            "/version",
            3.into(),
            "the scene has format version 3, and this release reads versions 1 to 2: a newer release wrote it",
        ),
        ("/entities/1/0", hero.into(), "`entities` has entity 0v0 twice"),
        (
            "/entities/1/0",
            u64::MAX.into(),
            "an entity of the scene has the handle `Entity::DANGLING`",
        ),
        ("/roots", vec![hero, hero].into(), "`roots` has entity 0v0 twice"),
        ("/roots/0", stranger.into(), "`roots` has entity 9v0, which is not in the scene"),
        ("/order/target/0", stranger.into(), "`order` has entity 9v0, which is not in the scene"),
    ] {
        assert_eq!(edited(pointer, value).unwrap_err().to_string(), message);
    }
    let looped = edited("/entities/0/1", serde_json::json!({ "child_of": hero })).unwrap();
    let message = refusal(crowded(), &looped).to_string();
    assert_eq!(message, "`child_of` from entity 0v0 to 0v0 closes a cycle");
}

#[test]
fn a_scene_with_any_one_byte_changed_pastes_whole_or_not_at_all() {
    let mut pasted = 0;
    for (at, byte) in (0..POSTCARD.len()).flat_map(|at| [0, 1, 64, 65, 128, 255].map(|it| (at, it)))
    {
        let mut bytes = POSTCARD.to_vec();
        bytes[at] = byte;
        let Ok(scene) = postcard::from_bytes::<Scene<World>>(&bytes) else { continue };
        let mut world = World::new();
        let made = world.paste(&scene).map_or(0, |_| scene.len());
        let reloaded: World =
            postcard::from_bytes(&postcard::to_allocvec(&world).unwrap()).unwrap();
        assert_eq!((world.len(), reloaded.diff(&world)), (made, None));
        pasted += usize::from(made > 0);
    }
    assert!(pasted > 20, "{pasted}");
}

#[test]
fn prefabs_are_pasted_with_the_handles_of_single_spawns() {
    let prefabs = |world: &World| {
        let pet = Prefab::new().with(OwnedBy(Entity::DANGLING));
        vec![pet, world.template_prefab("Hero").unwrap()]
    };
    let (mut world, mut singly) = (crowded(), crowded());
    let unset = world.paste_prefabs(prefabs(&singly), |_, _| Ok::<_, Error>(()));
    assert!(matches!(unset, Err(Error::UnsetTarget { relation: "owned_by", .. })));

    let handles = world.paste_prefabs(prefabs(&singly), |handles, prefabs| {
        prefabs[0].insert(OwnedBy(handles[1]));
        Ok::<_, Error>(())
    });
    let stranger = singly.query::<Entity>().next().unwrap();
    let (pet, hero) = (singly.spawn(OwnedBy(stranger)), singly.spawn_hero());
    assert_eq!((handles, world.len()), (Ok(vec![pet, hero]), 503));
    assert!(world.children::<OwnedBy>(hero).eq([pet]));
}

#[test]
fn a_write_by_name_obeys_relations() {
    let mut world = World::new();
    let (old, new) = (world.spawn(Voice), world.spawn(()));
    let child = world.spawn(ChildOf(old));
    let place = Place::Component(child, "child_of");
    world.set_value(place, &Value::Entity(new)).unwrap();
    assert_eq!(world.children::<ChildOf>(old).count(), 0);

    let cycle = world.insert_value(new, "child_of", &Value::Entity(child)).unwrap_err();
    assert!(matches!(cycle.refusal(), Some(Error::Cycle { .. })));
    let dead = world.set_value(place, &Value::Entity(Entity::DANGLING)).unwrap_err();
    assert!(dead.refusal().is_some() && world.children::<ChildOf>(new).eq([child]));
    let local = world.remove_value(old, "voice").unwrap_err();
    assert_eq!(local.to_string(), "in `voice`: it is #[local], so it has no saved value");
}

#[test]
fn a_template_file_reaches_the_children_that_an_archetype_stamps() {
    let mut world = World::new();
    world
        .load_templates([&serde_json::from_str(r#"{ "Wand": { "name": "staff" } }"#).unwrap()])
        .unwrap();
    let hero = world.spawn_hero();
    assert_eq!(names(&world, world.children::<ChildOf>(hero)), "staff");
}

#[test]
fn a_chain_of_a_million_is_copied_saved_and_pasted() {
    define_world! {
        #[derive(Clone, Serialize, Deserialize)]
        struct Chain { components { #[relation(cascade)] child_of: ChildOf } }
    }
    const LINKS: usize = if cfg!(miri) { 100 } else { 1_000_000 };
    let mut world = Chain::new();
    let root = world.spawn(());
    let tip = (0..LINKS).fold(root, |parent, _| world.spawn(ChildOf(parent)));
    let bytes = postcard::to_allocvec(&world.copy_out([root])).unwrap();
    let map = world.paste(&postcard::from_bytes(&bytes).unwrap()).unwrap();
    let ancestors = world.ancestors::<ChildOf>(map.get(tip).unwrap());
    assert_eq!(ancestors.enumerate().last(), Some((LINKS - 1, map.roots()[0])));
}
