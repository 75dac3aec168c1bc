//! `#[index]` and `#[index(unique)]` through loads and reloads.

use crate::game::data;
use crate::support::*;
use ecs_core::prelude::*;
use ecs_tiled::{Loader, ProblemKind};

data! {
    #[derive(Default, Eq, Hash)]
    pub struct Team(u8);
    #[derive(Default, Eq, Hash)]
    pub struct Uid(u8);
    #[derive(Eq, Hash)]
    pub struct Guards(Entity);
    pub struct ChildOf(Entity);
}

define_world! {
    #[derive(Serialize, Deserialize)]
    pub struct World {
        components {
            #[index] team: Team,
            #[index] guards: Guards,
            #[index(unique)] uid: Uid,
            #[relation(cascade)] child_of: ChildOf,
        }
        archetypes {
            Crown { uid: Uid(99) }
            #[children(child_of: Crown)]
            King { team }
        }
    }
}

fn unit(id: u32, team: u8, uid: u8) -> String {
    let value = |name, value: u8| component(name, &member("value", "int", value));
    object(id, &format!(r#"name="unit {id}""#), &(value("team", team) + &value("uid", uid)))
}

#[test]
fn a_level_is_found_by_value_and_a_reload_frees_its_values() {
    let guard = object(4, "", &component("guards", &member("value", "object", 2)));
    let mut world = World::new();
    let objects = [unit(1, 5, 10), unit(2, 6, 11), unit(3, 5, 12), guard].concat();
    let mut level = load(&mut world, &objects).unwrap().level;
    let [one, two, three, four] = [1, 2, 3, 4].map(|id| level.entity(id).unwrap());
    assert!(world.find(&Team(5)).eq([one, three]) && world.find(&Uid(11)).eq([two]));
    assert!(world.find(&Guards(two)).eq([four]));

    // This one goes with the old level, though it is no part of it.
    world.spawn((Uid(20), ChildOf(one)));
    let objects = unit(1, 6, 11) + &unit(2, 6, 20);
    Loader::new(source(&objects)).reload(&mut world, &mut level).unwrap();
    assert!(world.find(&Uid(11)).eq(level.entity(1)) && world.find(&Uid(20)).eq(level.entity(2)));
    assert_eq!([5, 6].map(|team| world.find(&Team(team)).count()), [0, 2]);
}

#[test]
fn a_duplicate_names_its_objects_and_the_old_level_stays() {
    let mut world = World::new();
    let resident = world.spawn(Uid(7));
    let mut level = load(&mut world, &unit(1, 0, 1)).unwrap().level;
    let before = (world.checksum(), level.clone());
    let kings = object(4, r#"type="King""#, "") + &object(5, r#"type="King""#, "");
    let objects = [unit(1, 0, 1), unit(2, 0, 1), unit(3, 0, 7), kings].concat();
    let error = Loader::new(source(&objects)).reload(&mut world, &mut level).unwrap_err();
    let expected = format!(
        r#"
a.tmx: object 2 "unit 2": property `uid`: it must be unique, but object 1 "unit 1" has the same value
a.tmx: object 3 "unit 3": property `uid`: it must be unique, but the world's entity {resident:?} has the same value
a.tmx: object 5: one of its archetype's children has the same `uid` as object 4 or a child of that, but it must be unique"#
    );
    assert_eq!(error.to_string(), expected.trim_start());
    assert!(error.problems().iter().all(|problem| problem.kind == ProblemKind::Duplicate));
    assert!(world.find(&Uid(1)).eq(level.entity(1)));
    assert_eq!((world.checksum(), level), before);
}
