//! Values by name.

use super::world::*;
use ecs_core::reflect::{Place, Value, ValueError};
use ecs_core::*;
use serde_json::json;

fn set(world: &mut World, place: Place<'_>, patch: serde_json::Value) -> Result<(), ValueError> {
    world.set_value(place, &World::type_at(place)?.read(patch)?)
}

#[test]
fn every_value_reads_as_its_json_and_writes_back_unchanged() {
    let mut world = World::new();
    let entities = [world.spawn_king(), world.spawn_idol(), world.spawn(Notes::default())];
    let before = world.checksum();
    for entity in entities {
        let prefab = serde_json::to_value(world.entity_prefab(entity)).unwrap();
        assert_eq!(world.value_names(entity).count(), prefab.as_object().unwrap().len());
        for name in world.value_names(entity) {
            let place = Place::Component(entity, name);
            let value = world.value(place).unwrap();
            assert_eq!(json!(value), prefab[name]);
            world.set_value(place, &value).unwrap();
            set(&mut world, place, json!(value)).unwrap();
        }
    }
    assert_eq!(world.checksum(), before);
}

#[test]
fn a_read_marks_nothing_and_a_write_counts_as_a_change() {
    let mut world = World::new();
    let imp = world.spawn_imp();
    world.end_tick();
    let (place, before) = (Place::Component(imp, "hp"), world.checksum());
    world.value(place).unwrap();
    set(&mut world, place, json!({ "now": 300 })).unwrap_err();
    assert_eq!(world.checksum(), before);

    set(&mut world, place, json!({ "limit": 12 })).unwrap();
    assert_eq!(world.get(imp), Some(&hp(10, 12)));
    assert!(world.query_filtered::<Entity, ChangedThisTick<Hp>>().eq([imp]));
    assert_eq!(world.remove_value(imp, "hp"), Ok(true));
    assert_eq!(world.remove_value(imp, "hp"), Ok(false));
    assert_eq!(world.removed::<Hp>().this_tick(), [imp]);
}

#[test]
fn a_write_keeps_a_skipped_field_and_an_old_value_undoes_it() {
    let mut world = World::new();
    let imp = world.spawn_imp();
    let place = Place::Component(imp, "notes");
    let old = world.value(place).unwrap();
    set(&mut world, place, json!({ "tags": ["red"] })).unwrap();
    assert_eq!(
        world.get(imp),
        Some(&Notes { tags: vec!["red".into()], cache: 9, ..Notes::default() })
    );
    world.set_value(place, &old).unwrap();
    assert_eq!(world.get(imp), Some(&Notes { cache: 9, ..Notes::default() }));
}

#[test]
fn an_insert_starts_from_the_default_or_must_be_whole() {
    let mut world = World::new();
    let entity = world.spawn(hp(5, 5));
    let only = |name, number| Value::Struct(vec![(name, Value::Int(number))]);
    world.insert_value(entity, "hp", &only("max", 9)).unwrap();
    assert_eq!(world.get(entity), Some(&hp(0, 9)));

    let error = world.insert_value(entity, "span", &only("low", 0)).unwrap_err();
    assert_eq!(error.to_string(), "in `span`: missing field `high`");
    let start = World::type_at(Place::Component(entity, "span")).unwrap().start(&[]).unwrap();
    world.insert_value(entity, "span", &start).unwrap();
    assert_eq!(world.get(entity), Some(&Span { low: 0, high: 0 }));
}

#[test]
fn resources_templates_and_events_have_names() {
    let mut world = World::new();
    assert!(World::resource_names().eq(["rules"]) && World::event_names().eq(["roar"]));
    world.resource_mut::<Rules>().lives = 3;
    set(&mut world, Place::Resource("laws"), json!({ "gravity": 9 })).unwrap();
    assert_eq!(world.resource::<Rules>(), &Rules { gravity: 9.0, lives: 3 });

    world.template_mut::<Imp>().glint.0 = 8;
    set(&mut world, Place::Template("Gremlin", "pace"), json!(4)).unwrap();
    assert_eq!(world.value(Place::Template("Imp", "speed")), Ok(Value::F32(4.0)));
    let imp = world.spawn_imp();
    assert_eq!((world.get(imp), world.get(imp)), (Some(&Speed(4.0)), Some(&Glint(8))));
    assert_eq!(world.get::<Notes>(imp).unwrap().cache, 9);

    world.send(Roar(1));
    world.end_tick();
    world.send(Roar(2));
    assert_eq!(world.event_values("roar"), Ok([vec![Value::Int(1)], vec![Value::Int(2)]]));
}

#[test]
fn a_refusal_says_why_and_changes_nothing() {
    let mut world = World::new();
    let (king, blank, dead) = (world.spawn_king(), world.spawn(()), world.spawn(()));
    world.despawn(dead).unwrap();
    let before = world.checksum();
    let of_king = |name| Place::Component(king, name);
    for (place, patch, message) in [
        (of_king("sped"), json!(1), "in `sped`: there is no such component; did you mean `speed`?"),
        (of_king("glint"), json!(1), "in `glint`: it is #[transient], so it has no saved value"),
        (of_king("span"), json!({ "low": 9 }), "in `span`: `low` is above `high`"),
        (of_king("hp"), json!({ "mx": 9 }), "in `mx`: there is no such field; did you mean `max`?"),
        (Place::Component(blank, "speed"), json!(1), "in `speed`: entity 64v0 has no `speed`"),
        (Place::Component(dead, "speed"), json!(1), "in `speed`: entity 65v0 is not alive"),
        (
            Place::Resource("glint"),
            json!(1),
            "in `glint`: there is no such saved resource; the choices are `rules`",
        ),
        (
            Place::Template("imp", "speed"),
            json!(1),
            "in `imp.speed`: there is no such archetype; did you mean `Imp`?",
        ),
        (
            Place::Template("Idol", "speed"),
            json!(1),
            "in `Idol.speed`: the archetype does not have this component",
        ),
    ] {
        assert_eq!(set(&mut world, place, patch).unwrap_err().to_string(), message);
    }
    let misspelt = Value::Struct(vec![("health", Value::Struct(vec![("nwo", Value::Int(1))]))]);
    assert_eq!(
        world.set_value(of_king("brain"), &misspelt).unwrap_err().path(),
        "brain.health.nwo"
    );

    let broken = Some(Error::Requirement { component: "boss", requires: "hp" });
    assert_eq!(world.remove_value(king, "hp").unwrap_err().refusal(), broken);
    assert_eq!(world.insert_value(blank, "boss", &Value::Unit).unwrap_err().refusal(), broken);
    assert_eq!(world.checksum(), before);
}
