//! What a paste and a duplicate make of awkward components.

use ecs_core::prelude::*;
use ecs_core::{Error, Scene};
use serde::{Deserialize, Deserializer, Serialize};
use std::collections::{BTreeMap, HashSet};

macro_rules! saved {
    ($($item:item)*) => {$(#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)] $item)*};
}

saved! {
    struct ChildOf(Entity);
    struct Target(Entity);
    struct Debts { owed: BTreeMap<(u8, Entity), Entity>, known: HashSet<Entity> }
    struct Link { tag: Tag, to: Entity }
    #[serde(untagged)]
    enum Stance { Friend(Entity), Foe(Entity) }
    #[serde(untagged)]
    enum Aim { Number(u64), At(Entity) }
    struct Gun { aim: Aim }
    #[derive(Eq, Hash)]
    struct Uid(u8);
    struct Hit;
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct Tag(String);

impl<'de> Deserialize<'de> for Tag {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <&str>::deserialize(deserializer).map(|text| Self(text.into()))
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Ear(Cursor<Hit>);

#[derive(Clone, Debug, PartialEq)]
struct Glow(u8);
struct Voice;

define_world! {
    #[derive(Clone, Serialize, Deserialize)]
    struct World {
        components {
            #[relation(cascade)] child_of: ChildOf, #[relation] target: Target,
            debts: Debts, link: Link, stance: Stance, gun: Gun, ear: Ear,
            #[index(unique)] uid: Uid, #[transient] glow: Glow, #[local] voice: Voice,
        }
        events { hit: Hit }
    }
}

#[test]
fn a_duplicate_keeps_transient_components_and_leaves_off_local_and_unique_ones() {
    let mut world = World::new();
    let orc = world.spawn((Glow(3), Voice, Uid(1)));
    world.spawn((ChildOf(orc), Uid(2)));
    let twin = world.duplicate(orc).unwrap();
    assert!(world.component_names(twin).eq(["glow"]) && world.get(twin) == Some(&Glow(3)));
    assert_eq!((world.len(), world.query::<&Uid>().count()), (4, 2));

    let scene = world.copy_out([orc]);
    assert_eq!(
        world.paste(&scene).unwrap_err(),
        Error::Duplicate { component: "uid", holder: orc }
    );
    assert_eq!(world.len(), 4);
    let mut next = World::new();
    let copy = next.paste(&scene).unwrap().roots()[0];
    assert!(next.find(&Uid(1)).eq([copy]));
}

#[test]
fn a_type_that_reads_a_borrowed_str_is_rewritten() {
    let mut world = World::new();
    let link = |to| Link { tag: Tag("x".into()), to };
    let entity = world.spawn(());
    world.insert(entity, link(entity)).unwrap();
    let twin = world.duplicate(entity).unwrap();
    assert_eq!(world.get(twin), Some(&link(twin)));
}

#[test]
fn a_rewrite_that_gives_another_variant_is_refused() {
    let mut world = World::new();
    let [friend, foe, gunner] = [(); 3].map(|()| world.spawn(()));
    world.insert(friend, Stance::Friend(friend)).unwrap();
    world.insert(foe, Stance::Foe(foe)).unwrap();
    world.insert(gunner, Gun { aim: Aim::At(gunner) }).unwrap();
    assert_eq!(world.duplicate(foe), Err(Error::Rewrite { entity: foe, component: "stance" }));
    assert_eq!(world.duplicate(gunner), Err(Error::Rewrite { entity: gunner, component: "gun" }));
    let twin = world.duplicate(friend).unwrap();
    assert_eq!((world.get(twin), world.len()), (Some(&Stance::Friend(twin)), 4));
}

#[test]
fn a_paste_leaves_off_the_entries_whose_keys_are_outside() {
    let (mut level, mut next) = (World::new(), World::new());
    let [a, b, hero] = [(); 3].map(|()| level.spawn(()));
    let owed = [((0, a), hero), ((0, b), hero), ((0, hero), a)].into();
    level.insert(hero, Debts { owed, known: [a, b, hero].into() }).unwrap();
    let copy = next.paste(&level.copy_out([hero])).unwrap().roots()[0];
    let left = Debts { owed: [((0, copy), Entity::DANGLING)].into(), known: [copy].into() };
    assert_eq!(next.get(copy), Some(&left));

    let twin = level.duplicate(hero).unwrap();
    assert_eq!(level.get::<Debts>(twin).unwrap().known, [a, b, twin].into());
}

#[test]
fn a_pasted_cursor_starts_afresh_and_a_duplicated_one_keeps_its_place() {
    let hear = |world: &mut World, count| {
        (0..count).for_each(|_| world.send(Hit));
        world.run(|hits: Events<Hit>, mut ears: Query<&mut Ear>| {
            ears.iter_mut().map(|ear| hits.read(&mut ear.0).count()).collect::<Vec<_>>()
        })
    };
    let mut level = World::new();
    let guard = level.spawn(Ear::default());
    hear(&mut level, 3);
    let scene = level.copy_out([guard]);
    let stored: Scene<World> =
        serde_json::from_str(&serde_json::to_string(&scene).unwrap()).unwrap();
    for scene in [scene, stored] {
        let mut next = World::new();
        next.paste(&scene).unwrap();
        assert_eq!(hear(&mut next, 5), [5]);
    }
    level.duplicate(guard).unwrap();
    assert_eq!(hear(&mut level, 1), [1, 1]);
}

#[test]
fn members_keep_their_order_among_outsiders_that_have_the_same_target() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..if cfg!(miri) { 3 } else { 200 } {
        let mut world = World::new();
        let hero = world.spawn(());
        let mut all: Vec<_> = (0..rng.u8(..6)).map(|_| world.spawn(ChildOf(hero))).collect();
        all.extend((0..rng.u8(..12)).map(|_| world.spawn(())));
        rng.shuffle(&mut all);
        all.iter().for_each(|&it| world.insert(it, Target(hero)).unwrap());
        let map = world.paste(&world.copy_out([hero])).unwrap();
        assert!(
            world.children::<Target>(map.roots()[0]).eq(all.iter().filter_map(|&it| map.get(it)))
        );
    }
}
