//! Relations as object references, and archetypes with children.

use crate::game::data;
use crate::support::*;
use ecs_core::prelude::*;
use ecs_tiled::{Loader, Source, export_types};

data! {
    pub struct ChildOf(pub Entity);
    pub struct OwnedBy(pub Entity);
    pub struct Target(pub Entity);
    #[derive(Default)]
    pub struct Tag(pub u8);
}

define_world! {
    #[derive(Serialize, Deserialize)]
    pub struct World {
        components {
            tag: Tag,
            #[relation(cascade)] child_of: ChildOf,
            #[relation(cascade)] owned_by: OwnedBy,
            #[relation] target: Target,
        }
        archetypes {
            Gem { tag: Tag(3) }
            #[children(child_of: Gem)]
            Wand { tag: Tag(2) }
            #[children(child_of: Wand)]
            Hero { tag: Tag(1), target }
            Hat { child_of }
            Loan { owned_by }
            #[children(child_of: Loan)]
            Debtor { tag }
        }
    }
}

fn refers(id: u32, relation: &str, to: u32) -> String {
    object(id, "", &component(relation, &member("value", "object", to)))
}

#[test]
fn a_relation_is_a_reference_that_may_point_forward() {
    let objects = [
        refers(5, "child_of", 1),
        refers(4, "child_of", 1),
        refers(1, "target", 2),
        refers(2, "target", 1),
    ];
    let mut world = World::new();
    let level = load(&mut world, &objects.concat()).unwrap().level;
    let [one, two, four, five] = [1, 2, 4, 5].map(|id| level.entity(id).unwrap());
    assert!(world.children::<ChildOf>(one).eq([five, four]));
    assert_eq!(world.get(one), Some(&Target(two)));
    world.despawn(one).unwrap();
    assert_eq!((world.len(), world.get::<Target>(two)), (1, None));
}

#[test]
fn a_cyclic_damaged_or_unset_relation_names_its_objects_and_the_old_level_stays() {
    let mut world = World::new();
    let mut level = load(&mut world, &object(1, r#"type="Hero""#, "")).unwrap().level;
    let before = (world.checksum(), level.clone());
    let objects = [
        refers(1, "child_of", 2),
        refers(2, "child_of", 3).replace("<object", r#"<object name="arm""#),
        refers(3, "child_of", 2),
        refers(4, "owned_by", 4),
        refers(5, "child_of", 99),
        refers(6, "child_of", 0),
        object(7, r#"type="Hat""#, ""),
        object(8, r#"type="Debtor""#, ""),
    ];
    let error = Loader::new(source(&objects.concat())).reload(&mut world, &mut level).unwrap_err();
    let expected = r#"
a.tmx: object 2 "arm": property `child_of`: this closes a cycle: object 2 "arm" -> object 3 -> object 2 "arm"
a.tmx: object 4: property `owned_by`: this closes a cycle: object 4 -> object 4
a.tmx: object 5: property `child_of.value`: refers to object 99, which is not in the map
a.tmx: object 6: property `child_of`: must refer to an object; only an `Option<Entity>` may be left empty
a.tmx: object 7: property `child_of`: must refer to the object that this one belongs to
a.tmx: object 8: one of its archetype's children has `owned_by` with no target"#;
    assert_eq!(error.to_string(), expected.trim_start());
    assert_eq!((world.checksum(), level), before);
}

#[test]
fn an_archetype_stamps_its_children_which_count_against_the_room() {
    let hero = object(1, r#"type="Hero""#, &component("tag", &member("value", "int", 9)));
    let mut world = World::bounded(4);
    let mut level = load(&mut world, &(hero.clone() + &refers(2, "child_of", 1))).unwrap().level;
    let under = world.descendants::<ChildOf>(level.entity(1).unwrap());
    assert_eq!(
        Vec::from_iter(under.map(|e| world.get::<Tag>(e).map(|tag| tag.0))),
        [Some(2), Some(3), None]
    );
    assert_eq!(level.entities().count(), 4);

    let mut reload = |objects: &str| Loader::new(source(objects)).reload(&mut world, &mut level);
    let error = reload(&(hero.clone() + &object(2, r#"type="Wand""#, ""))).unwrap_err();
    assert_eq!(error.to_string(), "a.tmx: the level has 5 entities, but the world has room for 4");
    reload(&hero).unwrap();
    assert_eq!(world.len(), 3);
}

#[test]
fn a_level_gets_the_handles_of_spawning_one_by_one() {
    let objects = object(1, r#"type="Hero""#, "") + &object(2, r#"type="Gem""#, "");
    let (mut loaded, mut spawned) = (World::new(), World::new());
    let level = load(&mut loaded, &objects).unwrap().level;
    assert_eq!(
        [1, 2].map(|id| level.entity(id).unwrap()),
        [spawned.spawn_hero(), spawned.spawn_gem()]
    );
    assert_eq!(loaded.checksum(), spawned.checksum());
}

#[test]
fn a_relation_is_exported_as_a_reference() {
    let folder = tempfile::tempdir().unwrap();
    let project = folder.path().join("p");
    assert_eq!(export_types(&World::new(), &project).unwrap().omitted, []);
    assert_eq!(crate::export::custom_type(&project, "child_of")["members"][0]["type"], "object");
    let source = Source::file("a").with_file("a", tmx("")).project(project);
    assert_eq!(Loader::new(source).load(&mut World::new()).unwrap().warnings, []);
}

mod with_a_device {
    use super::*;
    use std::sync::atomic::{AtomicU32, Ordering};

    static OPENED: AtomicU32 = AtomicU32::new(0);

    pub struct Speakers;

    impl Default for Speakers {
        fn default() -> Self {
            OPENED.fetch_add(1, Ordering::Relaxed);
            Self
        }
    }

    define_world! {
        #[derive(Serialize, Deserialize)]
        pub struct World {
            components { tag: Tag, #[relation(cascade)] child_of: ChildOf }
            resources { #[local] speakers: Speakers }
            archetypes { Gem { tag } #[children(child_of: Gem)] Wand { tag } }
        }
    }

    #[test]
    fn checking_children_and_a_stale_project_makes_no_second_world() {
        let folder = tempfile::tempdir().unwrap();
        let (project, mut world) = (folder.path().join("p"), World::new());
        export_types(&world, &project).unwrap();
        world.template_mut::<Gem>().tag = Tag(1);
        let source = Source::file("a").with_file("a", tmx(&object(1, r#"type="Wand""#, "")));
        let loaded = Loader::new(source.project(project)).load(&mut world).unwrap();
        assert_eq!((world.len(), loaded.warnings.len(), OPENED.load(Ordering::Relaxed)), (2, 1, 1));
    }
}
