//! Tuples of parameters, closures as commands, and stamping by name.

use ecs_core::prelude::*;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
struct Level(u8);

define_world! {
    #[derive(Clone)]
    struct World {
        components { level: Level }
        resources { counts: Vec<usize> }
        archetypes { Imp { level: Level(1) } #[alias("Troll")] Ogre { level: Level(5) } }
    }
}

#[test]
fn a_tuple_of_parameters_is_a_parameter() {
    type Census<'w> = (Query<'w, &'static Level>, ResMut<'w, Vec<usize>>);
    fn breed(((levels, mut counts), mut commands): (Census, Commands<World>), (): ()) {
        counts.push(levels.len());
        commands.stamp::<Imp>();
    }

    let mut world = World::new();
    world.run(breed);
    world.run(breed);
    let read = |(levels, counts): (Query<&Level>, Res<Vec<usize>>)| (levels.len(), counts.clone());
    assert_eq!(world.run_ref(read), (2, vec![0, 1]));
}

#[test]
fn closures_run_in_order_after_the_other_commands() {
    let mut world = World::new();
    world.run(|mut commands: Commands<World>| {
        for n in 1..=200 {
            commands.afterwards(move |world| {
                let count = n * 1000 + world.len();
                world.resource_mut::<Vec<usize>>().push(count);
                world.run(|mut commands: Commands<World>| commands.stamp::<Ogre>());
            });
            commands.stamp::<Imp>();
        }
    });
    assert!(world.resource::<Vec<usize>>().iter().copied().eq((1..=200).map(|n| n * 1001 + 199)));
}

#[test]
fn a_closure_may_replace_the_world() {
    let mut world = World::new();
    let mut other = World::bounded(1);
    let ogre = other.spawn_ogre();
    world.run(move |mut commands: Commands<World>| {
        commands.afterwards(move |world| *world = other);
        commands.stamp::<Imp>();
        commands.stamp::<Imp>();
    });
    assert!(world.query::<(Entity, &Level)>().eq([(ogre, &Level(5))]));
    assert_eq!((world.len(), world.room()), (1, 0));
}

#[test]
fn a_panic_drops_each_waiting_closure_once() {
    for stage in ["system", "command", "closure"] {
        let (mut world, token) = (World::new(), Rc::new(()));
        let hold = |commands: &mut Commands<World>| {
            let token = token.clone();
            commands.afterwards(move |_| drop(token));
        };
        let system = |mut commands: Commands<World>| {
            hold(&mut commands);
            commands.stamp_with::<Imp>(move |_| assert_ne!(stage, "command"));
            commands.afterwards(move |_| assert_ne!(stage, "closure"));
            hold(&mut commands);
            assert_ne!(stage, "system");
        };
        assert!(catch_unwind(AssertUnwindSafe(|| world.run(system))).is_err());
        assert_eq!((Rc::strong_count(&token), world.len()), (1, usize::from(stage == "closure")));
    }
}

#[test]
fn a_command_stamps_by_name_or_alias() {
    let mut world = World::new();
    world.template_mut::<Imp>().level.0 = 2;
    let stamped = world.run(|mut commands: Commands<World>| {
        ["Imp", "Ogre", "Troll", "imp"].map(|name| commands.stamp_named(name))
    });
    let levels = stamped.map(|entity| Some(world.get::<Level>(entity?).unwrap().0));
    assert_eq!((levels, world.len()), ([Some(2), Some(5), Some(5), None], 3));
}
