//! Relations and rows in a save. Never change a fixture or a number here.

use super::*;
use crate::formats::{Format, edited};
use serde_json::{Value, json};

const CHECKSUM: u64 = 0x197A3E9B60E3D426;
const VERSION_2: [(Format, &[u8]); 3] = [
    (Format::Json, include_bytes!("../../fixtures/version-2.json")),
    (Format::Ron, include_bytes!("../../fixtures/version-2.ron")),
    (Format::Postcard, include_bytes!("../../fixtures/version-2.postcard")),
];

// The same components, before the game adopted any feature.
define_world! {
    #[derive(Serialize, Deserialize)]
    struct Old {
        components {
            #[track] target: Target, owned_by: OwnedBy, child_of: ChildOf,
            place: Place, #[track] health: Health, pooled: Pooled, paused: Paused,
        }
        retired { Gem, Wand, Bar, Hero, Boss, Pet }
    }
}

/// The world in the fixtures, and its boss.
fn sample() -> (packed::World, Entity) {
    let mut world = packed::World::bounded(150);
    let (gone, boss) = (world.spawn_hero(), world.spawn_boss());
    let pet = world.stamp_with::<packed::Pet>(|pet| pet.owned_by.0 = boss);
    world.insert(pet, (ChildOf(boss), Paused)).unwrap();
    world.move_child::<ChildOf>(pet, 1).unwrap();
    world.end_tick();
    world.despawn(gone).unwrap();
    world.compact();
    world.spawn((Health(4), Target(pet)));
    (world, boss)
}

/// Everything but the order of queries.
fn observe<W>(world: &W, boss: Entity) -> (Vec<(Entity, String, bool)>, Vec<Entity>)
where
    W: ecs_core::Cascades<ChildOf> + ecs_core::Debuggable + Tracks<Health> + Has<Paused>,
{
    let mut entities = list(world.query_mask(Mask::EMPTY));
    entities.sort();
    let changed = world.view::<Option<&Paused>, Changed<Health>>();
    let describe = |entity| {
        (
            entity,
            format!("{:?}", world.inspect(entity).collect::<Vec<_>>()),
            changed.contains(entity),
        )
    };
    (
        entities.into_iter().map(describe).collect::<Vec<_>>(),
        list(world.descendants::<ChildOf>(boss)),
    )
}

#[test]
fn version_2_opens_whole() {
    for (format, bytes) in VERSION_2 {
        let ((mut original, boss), mut world) =
            (sample(), format.load::<packed::World>(bytes).unwrap());
        assert_eq!((world.checksum(), original.checksum()), (CHECKSUM, CHECKSUM));
        assert_eq!(observe(&world, boss), observe(&original, boss));
        assert_eq!(world.spawn_boss(), original.spawn_boss());
        assert!(world.query::<Entity>().eq(original.query::<Entity>()));
    }
}

#[test]
fn a_save_crosses_between_a_plain_world_and_a_compactable_one() {
    for format in Format::ALL {
        let (world, boss) = sample();
        let mut plain: plain::World = format.reopen(&world);
        assert_eq!(observe(&plain, boss), observe(&world, boss));
        plain.stamp_many::<plain::Bar>(plain.room(), |_, _| {});
        let mut back: packed::World = format.reopen(&format.reopen::<plain::World>(&plain));
        assert!(back.query::<Entity>().eq(plain.query::<Entity>()));
        back.compact();
        assert_eq!((observe(&back, boss), back.len()), (observe(&plain, boss), 150));
        assert_eq!(format.reopen::<Old>(&back).len(), 150);
    }
}

#[test]
fn a_damaged_parent_is_refused_and_deletes_nothing() {
    let saves = [serde_json::from_slice(VERSION_2[0].1), serde_json::to_value(sample().0)];
    for mut save in saves.map(Result::unwrap) {
        let parent = &mut save["components"]["child_of"]["values"][0];
        *parent = json!(parent.as_u64().unwrap() + (2 << 32));
        let refusal = packed::World::load(save).unwrap_err().to_string();
        assert!(refusal.starts_with("in relation `child_of`: the target of entity"), "{refusal}");
    }
}

#[test]
fn an_old_save_gives_slot_order_and_its_dead_targets_have_just_died() {
    let mut old = Old::new();
    let (gone, root) = (dead(&mut old), old.spawn(()));
    let [a, b] = [(); 2].map(|()| old.spawn(Place(0)));
    for child in [b, a] {
        old.insert(child, (ChildOf(root), Target(gone))).unwrap();
    }
    let orphan = old.spawn((Health(0), ChildOf(gone)));
    let under = old.spawn((Health(0), ChildOf(orphan)));
    for format in Format::ALL {
        let world: packed::World = format.reopen(&old);
        assert_eq!((list(world.children::<ChildOf>(root)), world.len()), (vec![a, b], 3));
        assert_eq!(world.removed::<Health>().this_tick(), [under, orphan]);
        assert_eq!(world.removed::<Target>().this_tick(), [a, b]);
    }
}

#[test]
fn a_cycle_or_an_unset_relation_is_refused_by_name_and_can_be_repaired() {
    let mut old = Old::new();
    let [a, b] = [(); 2].map(|()| old.spawn(Place(0)));
    old.insert(b, ChildOf(a)).unwrap();
    for (target, cause) in [
        (b, "`child_of` from entity 0v0 to 1v0 closes a cycle"),
        (a, "`child_of` from entity 0v0 to 0v0 closes a cycle"),
        (Entity::DANGLING, "`child_of` of entity 0v0 is still `Entity::DANGLING`"),
    ] {
        old.insert(a, (ChildOf(target), Pooled)).unwrap();
        let refusal = Format::Postcard.refusal::<plain::World>(&Format::Postcard.save(&old));
        assert!(refusal.contains(cause), "{refusal}");
        let world = packed::World::load_with(serde_json::to_value(&old).unwrap(), |entity| {
            entity.remove::<Pooled>().and_then(|_| entity.remove::<ChildOf>());
        });
        assert_eq!(list(world.unwrap().ancestors::<ChildOf>(b)), [a]);
    }
}

#[test]
fn a_damaged_order_or_table_of_rows_is_refused() {
    let mut world = packed::World::new();
    let root = world.spawn(Place(0));
    world.spawn_batch([ChildOf(root); 2]);
    let save = serde_json::to_value(&world).unwrap();
    assert_eq!(
        (&save["children"], &save["rows"]),
        (&json!({"child_of": [[1, 2]]}), &json!([[0, 1], [64, 2]]))
    );
    let cases: [(&str, Value, &str); 10] = [
        (
            "children",
            json!({"child_of": [[1, 1]]}),
            "relation `child_of`: entity 2v0 is not listed",
        ),
        ("children", json!({"child_of": [[1, 2], [1, 1]]}), "entity 1v0 is listed twice"),
        ("children", json!({"child_of": [[1, u32::MAX]]}), "slot 3 does not have the relation"),
        ("children", json!({"parent": []}), "in the order of relation `parent`"),
        ("rows", json!([[0, 1], [64, 1]]), "in `rows`: slot 2 has no row"),
        ("rows", json!([[0, 1], [64, u32::MAX]]), "no entity is left for row 66"),
        ("rows", json!([[0, 1], [64, 1], [64, 1]]), "row 64 is given twice"),
        ("rows", json!([[0, 1], [127, 2]]), "row 128 is past the 2 blocks"),
        ("rows", json!([[0, 3]]), "block 1 is empty, but has a key"),
        ("version", json!(1), "has no field `about`"),
    ];
    for (field, value, cause) in cases {
        let refusal = edited(&world, |save| save[field] = value).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn in_a_compactable_world_a_slot_retires_and_its_row_does_not() {
    let mut world = packed::World::bounded(64);
    world.spawn_batch((0..64).map(Place));
    let mut world = edited(&world, |save| save["generations"][0] = json!(u32::MAX - 2)).unwrap();
    let last_tenant = world.query::<Entity>().next().unwrap();
    world.despawn(last_tenant).unwrap();
    let mut plain: plain::World = Format::Postcard.reopen(&world);
    let mut back: packed::World = Format::Postcard.reopen(&plain);
    assert_eq!([world.spawn(()), plain.spawn(()), back.spawn(())].map(Entity::slot), [64; 3]);
    assert_eq!(world.query::<Entity>().next().unwrap().slot(), 64);
    assert_eq!(Format::Json.reopen::<packed::World>(&world).checksum(), world.checksum());
}
