//! `load_with` mends an old save's entities, and moves and marks nothing.

use crate::formats::Format;
use crate::game::*;
use ecs_core::prelude::*;
use ecs_core::{AddedThisTick, LoadError, Loadable};
use serde::{Deserialize, Serialize};

fn repaired<W: Loadable>(
    world: &impl serde::Serialize,
    repair: impl FnMut(&mut Prefab<W>),
) -> Result<W, LoadError> {
    W::load_with(&mut postcard::Deserializer::from_bytes(&Format::Postcard.save(world)), repair)
}

#[test]
fn a_repair_that_does_nothing_sees_each_entity_once_and_changes_nothing() {
    for mut world in worlds() {
        let mut calls = 0;
        let mut loaded: World = repaired(&world, |_| calls += 1).unwrap();
        assert_eq!((calls, observe(&loaded)), (world.len(), observe(&world)));
        assert_eq!(loaded.checksum(), world.checksum());
        assert_eq!(play(&mut loaded, 5, 50), play(&mut world, 5, 50));
    }
}

define_world! {
    #[derive(Serialize)]
    struct Old { components { player: Player, #[track] health: Health, name: Name } }
}

define_world! {
    #[derive(Debug, Serialize, Deserialize)]
    struct New {
        components {
            #[requires(position)] player: Player,
            #[track] position: Position,
            #[track] health: Health,
            name: Name,
        }
    }
}

#[test]
fn an_old_save_gains_what_is_now_required_and_keeps_its_handles() {
    let mut old = Old::new();
    let named = old.spawn(Name("rock".into()));
    let heroes: Vec<_> = old.spawn_batch((0..70).map(|n| (Player, Health(n)))).collect();
    let refusal = repaired::<New>(&old, |_| {}).unwrap_err().to_string();
    assert!(refusal.starts_with("in entity 64v0: `player` requires `position`"), "{refusal}");

    let mut new: New = repaired(&old, |entity| {
        if let Some(&Health(health)) = entity.get() {
            entity.insert(Position { x: health as f32, y: 0.0 });
            if health > 0 {
                entity.remove::<Health>();
            }
        }
    })
    .unwrap();
    assert!(new.query_filtered::<Entity, With<Position>>().eq(heroes.iter().copied()));
    assert_eq!(new.get::<Position>(heroes[69]).unwrap().x, 69.0);
    assert!(new.component_names(heroes[1]).eq(["player", "position"]));
    assert!(new.component_names(named).eq(["name"]));

    assert_eq!(new.query_filtered::<Entity, AddedThisTick<Position>>().count(), 0);
    assert!(new.query_filtered::<Entity, AddedThisTick<Health>>().eq([heroes[0]]));
    assert_eq!(new.removed::<Health>().this_tick(), []);
    assert_eq!(Format::Json.reopen::<New>(&new).checksum(), new.checksum());
    assert_eq!(new.spawn(Name("next".into())), old.spawn(Name("next".into())));
}

#[test]
fn a_repair_that_breaks_a_requirement_is_refused() {
    let mut world = World::new();
    world.spawn_monster();
    let error = repaired::<World>(&world, |entity| _ = entity.remove::<Position>()).unwrap_err();
    assert!(error.to_string().starts_with("in entity 0v0: `velocity` requires `position`"));
}

#[test]
fn a_repair_may_add_retarget_and_drop_relations() {
    #[derive(Serialize, Deserialize)]
    struct ChildOf(Entity);

    define_world! {
        #[derive(Serialize, Deserialize)]
        struct Family { components { health: Health, #[relation(cascade)] child_of: ChildOf } }
    }
    let mut old = Family::new();
    let [first, second, orphan] = [0, 1, 2].map(|n| old.spawn(Health(n)));
    let [moved, freed, a, b] = [3, 4, 5, 6].map(|n| old.spawn((Health(n), ChildOf(first))));
    old.move_child::<ChildOf>(b, 0).unwrap();

    let new: Family = repaired(&old, |entity| match entity.get() {
        Some(Health(2 | 3)) => entity.insert(ChildOf(second)),
        Some(Health(4)) => _ = entity.remove::<ChildOf>(),
        _ => {}
    })
    .unwrap();
    assert!(new.children::<ChildOf>(first).eq([b, a]));
    let mut adopted: Vec<_> = new.children::<ChildOf>(second).collect();
    adopted.sort_unstable();
    assert_eq!((adopted, new.has::<ChildOf>(freed)), (vec![orphan, moved], false));

    let looped = repaired::<Family>(&old, |entity| entity.insert(ChildOf(first)));
    assert!(looped.is_err_and(|error| error.to_string().contains("cycle")));
}
