//! Loading, unloading and reloading, and the references between objects.

use crate::game::*;
use crate::support::*;
use ecs_core::prelude::*;
use ecs_tiled::{Level, Loader, ProblemKind, Source, Value};

/// Each object follows the next, and the last follows the first.
fn ring(count: u32) -> String {
    let follow = |id| component("follow", &member("leader", "object", id % count + 1));
    (1..=count).map(|id| object(id, "", &follow(id))).collect()
}

fn busy_world() -> World {
    let mut world = World::new();
    let entities: Vec<_> = (0..300).map(|_| world.spawn_bumper()).collect();
    entities.into_iter().step_by(3).for_each(|entity| world.despawn(entity).unwrap());
    world
}

#[test]
fn references_stay_within_each_copy_of_a_level() {
    let mut world = busy_world();
    let copies = [load(&mut world, &ring(100)).unwrap(), load(&mut world, &ring(100)).unwrap()];
    assert_eq!(world.len(), 400);
    for loaded in &copies {
        for id in 1..=100 {
            let follow: &Follow = get(&world, loaded, id).unwrap();
            assert_eq!(Some(follow.leader), loaded.level.entity(id % 100 + 1));
        }
    }
}

#[test]
fn handles_that_the_hook_copies_come_out_right() {
    let mut world = busy_world();
    let outsider = world.spawn_post();
    let objects = ring(2) + &object(3, "", &member("friend", "object", 1));
    let loader = Loader::<World>::new(source(&objects));
    let mut loader = loader.on_object(|object, entity| {
        let friend = object.properties.get("friend").and_then(Value::as_object);
        let to = entity
            .remove::<Follow>()
            .map(|follow| follow.leader)
            .or_else(|| entity.handle(friend?));
        let actions = vec![Action::Teleport { to: to.ok_or("no target")?, delay: None }];
        entity.insert(Switch { targets: vec![outsider, Entity::DANGLING], next: to, actions });
        Ok(())
    });
    let loaded = loader.load(&mut world).unwrap();
    for (id, target) in [(1, 2), (2, 1), (3, 1)] {
        let to = loaded.level.entity(target).unwrap();
        let actions = vec![Action::Teleport { to, delay: None }];
        let expected =
            Switch { targets: vec![outsider, Entity::DANGLING], next: Some(to), actions };
        assert_eq!(get(&world, &loaded, id), Some(&expected));
    }
}

#[test]
fn an_archetype_starts_from_the_template_as_it_is_now() {
    let mut world = World::new();
    world.template_mut::<Bumper>().score = Score(77);
    let source = source(&object(1, r#"class="Bumper""#, "")).project("p");
    let source = source.with_file("p", std::fs::read(fixture("game.tiled-project")).unwrap());
    let loaded = Loader::new(source).strict(true).load(&mut world).unwrap();
    assert_eq!(get(&world, &loaded, 1), Some(&Score(77)));
    let warnings = lines(&loaded.warnings).concat();
    assert!(warnings.starts_with("p: out of date for `Bumper`, whose template"), "{warnings}");
}

#[test]
fn a_designers_own_class_can_bundle_components() {
    let project = r#"{"propertyTypes": [
        {"id": 1, "name": "Coin", "type": "class", "useAs": ["object"], "members": [
            {"name": "worth", "type": "class", "propertyType": "score", "value": {"value": 5}},
            {"name": "notes", "type": "class", "propertyType": "Notes", "value": {}}]},
        {"id": 2, "name": "Notes", "type": "class", "useAs": ["property"], "members": [
            {"name": "author", "type": "string", "value": "anon"}]}]}"#;
    let source = source(&object(1, r#"type="Coin""#, "")).with_file("p", project).project("p");
    let mut world = World::new();
    let loaded = Loader::new(source).strict(true).load(&mut world).unwrap();
    assert_eq!(get(&world, &loaded, 1), Some(&Score(5)));
    let properties = serde_json::json!(loaded.map.objects[0].properties);
    assert_eq!(properties, serde_json::json!({ "notes": { "author": "anon" } }));
}

#[test]
fn unloading_touches_only_the_level() {
    let mut world = busy_world();
    let mut level = load(&mut world, &ring(5)).unwrap().level;
    let gone = level.entity(2).unwrap();
    world.despawn(gone).unwrap();
    let tenant = world.spawn(Follow { leader: gone, distance: 1.0 });
    assert_eq!(tenant.slot(), gone.slot());
    level.unload(&mut world);
    assert!(world.contains(tenant));
    assert_eq!((world.len(), level), (201, Level::default()));
}

#[test]
fn a_reload_replaces_the_level_unless_it_fails() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.tmx");
    let mut world = busy_world();
    let mut loader = Loader::new(Source::file(&path));
    std::fs::write(&path, tmx(&ring(5))).unwrap();
    let mut level = loader.load(&mut world).unwrap().level;

    let (mut twin, old) = (world.clone(), level.clone());
    std::fs::write(&path, tmx(&(ring(3) + r#"<object id="9" template="new.tx"/>"#))).unwrap();
    let error = loader.reload(&mut world, &mut level).unwrap_err();
    assert_eq!(error.files(), [path.clone(), folder.path().join("new.tx")]);
    assert_eq!((world.checksum(), &level), (twin.checksum(), &old));

    std::fs::write(folder.path().join("new.tx"), "<template><object/></template>").unwrap();
    let loaded = loader.reload(&mut world, &mut level).unwrap();
    assert_eq!((world.len(), &loaded.map.files[..]), (204, error.files()));
    assert!(old.entities().all(|entity| !world.contains(entity)));
    // The failure left no trace in the handles that came next.
    assert_eq!(loader.reload(&mut twin, &mut old.clone()).unwrap().level, level);
}

#[test]
fn a_level_in_a_resource_is_saved_with_the_world() {
    let mut world = busy_world();
    *world.resource_mut::<Level>() = load(&mut world, &ring(5)).unwrap().level;
    let mut world: World = serde_json::from_str(&serde_json::to_string(&world).unwrap()).unwrap();
    std::mem::take(world.resource_mut::<Level>()).unload(&mut world);
    assert_eq!(world.len(), 200);
}

#[test]
fn a_bounded_world_takes_all_of_a_level_or_none() {
    let mut world = World::bounded(5);
    let mut level = load(&mut world, &ring(4)).unwrap().level;
    let before = world.checksum();
    assert_eq!(load(&mut world, &ring(2)).unwrap_err().problems()[0].kind, ProblemKind::WorldFull);
    assert_eq!(world.checksum(), before);
    Loader::new(source(&ring(5))).reload(&mut world, &mut level).unwrap();
    assert_eq!(world.len(), 5);
}

#[test]
fn the_hook_can_skip_an_object_that_nothing_refers_to() {
    let load = |objects: &str| {
        let mut loader = Loader::<World>::new(source(objects)).on_object(|object, entity| {
            match object.id {
                2 => entity.skip(),
                3 => return Err("a ball needs a round shape".into()),
                _ => {}
            }
            Ok(())
        });
        loader.load(&mut World::new())
    };
    let level = load(r#"<object id="1"/><object id="2"/>"#).unwrap().level;
    assert_eq!([1, 2].map(|id| level.entity(id).is_some()), [true, false]);
    assert_eq!(
        lines(load(&ring(3)).unwrap_err().problems()),
        [
            "a.tmx: object 1: property `follow`: refers to object 2, which the game skips",
            "a.tmx: object 3: a ball needs a round shape",
        ]
    );
}

mod fussy {
    use super::*;

    /// Reads back only with the handle that it was first given.
    #[derive(Clone, serde::Serialize, serde::Deserialize)]
    #[serde(try_from = "(Entity, u64)")]
    pub struct Sealed(Entity, u64);

    impl TryFrom<(Entity, u64)> for Sealed {
        type Error = &'static str;

        fn try_from((entity, seal): (Entity, u64)) -> Result<Self, Self::Error> {
            (entity.to_bits() == seal).then_some(Self(entity, seal)).ok_or("the seal is broken")
        }
    }

    define_world! {
        #[derive(Serialize, Deserialize)]
        pub struct World { components { sealed: Sealed } }
    }

    #[test]
    fn a_component_that_refuses_its_real_handles_is_an_error_and_the_old_level_stays() {
        for old in ["", r#"<object id="1"/>"#] {
            let mut world = World::new();
            let mut level = load(&mut world, old).unwrap().level;
            let before = (world.checksum(), level.clone());
            let mut loader =
                Loader::<World>::new(source(r#"<object id="4"/>"#)).on_object(|_, entity| {
                    let itself = entity.handle(4).unwrap();
                    entity.insert(Sealed(itself, itself.to_bits()));
                    Ok(())
                });
            let error = loader.reload(&mut world, &mut level).unwrap_err();
            assert_eq!(error.to_string(), "a.tmx: object 4: property `sealed`: the seal is broken");
            assert_eq!((world.checksum(), level), before);
        }
    }
}
