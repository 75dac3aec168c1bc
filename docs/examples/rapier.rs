//! One rapier body for each ball, through despawns, a pause, a rewind and a load:
//! `cargo run -p docs --example rapier`.
//!
//! The world holds the game's state, and rapier a mirror of it that is never saved. `mirror` is the
//! only code that makes or frees a body, and nothing tells it what has happened.

use ecs_core::Reclaimed;
use ecs_core::prelude::*;
use rapier2d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle};
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
struct Motion {
    position: [f32; 2],
    velocity: [f32; 2],
}
#[derive(Clone, Serialize, Deserialize)]
struct Radius(f32);
#[derive(Clone, Serialize, Deserialize)]
struct OwnedBy(Entity);
#[derive(Clone, Serialize, Deserialize)]
struct Frozen;
struct Body(RigidBodyHandle);

define_world! {
    #[derive(Clone, Serialize, Deserialize)]
    struct World {
        components {
            motion: Motion,
            #[requires(motion)] radius: Radius,
            #[relation(cascade)] owned_by: OwnedBy,
            #[disables] frozen: Frozen,
            #[local(reclaim)] #[requires(radius)] body: Body,
        }
        resources { paused: bool, #[local] physics: PhysicsWorld }
        archetypes {
            Moon { motion, radius: Radius(0.2) }
            #[children(owned_by: Moon, Moon)]
            Planet { motion, radius: Radius(0.5) }
        }
    }
}

/// `Option<&Frozen>` brings in the disabled balls, which keep their bodies.
type Ball<'a> = (Entity, &'a Radius, Option<&'a Frozen>);

fn mirror(
    lost: Reclaimed<Body>,
    bare: Query<Ball, Without<Body>>,
    mut physics: ResMut<PhysicsWorld>,
    mut commands: Commands<World>,
) {
    for (_, body) in lost {
        physics.remove_body(body.0).expect("each body is freed once");
    }
    for (entity, radius, _) in &bare {
        let body = RigidBodyBuilder::dynamic().user_data(entity.to_bits().into());
        commands.insert(entity, Body(physics.insert(body, ColliderBuilder::ball(radius.0)).0));
    }
}

/// Tells rapier each ball's motion first, since a body that outlives a rewind is still in the future.
fn step(
    mut balls: Query<(&Body, &mut Motion, Option<&Frozen>)>,
    mut physics: ResMut<PhysicsWorld>,
) {
    for (body, motion, frozen) in &mut balls {
        let body = &mut physics.bodies[body.0];
        body.set_enabled(frozen.is_none());
        body.set_translation(motion.position.into(), true);
        body.set_linvel(motion.velocity.into(), true);
    }
    physics.step();
    for (body, motion, _) in &mut balls {
        let body = &physics.bodies[body.0];
        *motion = Motion { position: body.translation().into(), velocity: body.linvel().into() };
    }
}

fn play(world: &mut World, ticks: usize) {
    for _ in 0..ticks {
        if !world.resource::<bool>() {
            world.run(mirror);
            world.run(step);
        }
        world.end_tick();
    }
}

/// Checks that balls and bodies pair off, and counts them.
fn census(world: &World, after: &str) -> usize {
    let physics = world.resource::<PhysicsWorld>();
    for (entity, radius, _) in world.query::<Ball>() {
        let body = &physics.bodies[world.get::<Body>(entity).expect("a ball has a body").0];
        assert_eq!(body.user_data, entity.to_bits().into());
        assert_eq!(
            physics.colliders[body.colliders()[0]].shape().as_ball().unwrap().radius,
            radius.0
        );
    }
    let balls = world.query::<Ball>().count();
    assert_eq!((physics.bodies.len(), physics.colliders.len()), (balls, balls), "after {after}");
    println!("after {after}: {balls} balls, {} bodies", physics.bodies.len());
    balls
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut world = World::new();
    let planets =
        world.stamp_many::<Planet>(6, |i, it| it.motion.position = [3.0 * i as f32, 10.0]);
    let planets: Vec<Entity> = planets.collect();
    world.insert(planets[5], Frozen)?;
    play(&mut world, 10);
    assert_eq!(census(&world, "the start"), 18);
    let height =
        |world: &World, index: usize| world.get::<Motion>(planets[index]).unwrap().position[1];
    assert!(height(&world, 4) < 10.0 && height(&world, 5) == 10.0);
    let (snapshot, save) = (world.clone(), postcard::to_allocvec(&world)?);

    // Each planet takes its moons with it, and a ball without a radius loses its body.
    world.despawn(planets[0])?;
    world.despawn(planets[5])?;
    world.remove::<Radius>(planets[1])?;
    play(&mut world, 1);
    assert_eq!(census(&world, "despawns"), 11);

    // `Removed` would have forgotten these within two ticks.
    *world.resource_mut::<bool>() = true;
    world.despawn(planets[2])?;
    world.spawn_moon();
    play(&mut world, 60);
    *world.resource_mut::<bool>() = false;
    play(&mut world, 1);
    assert_eq!(census(&world, "a pause"), 9);

    let survivor = world.get::<Body>(planets[4]).unwrap().0;
    world.clone_from(&snapshot);
    play(&mut world, 1);
    assert_eq!(census(&world, "a rewind"), 18);
    assert_eq!(world.get::<Body>(planets[4]).unwrap().0, survivor);
    let rewound = height(&world, 4);

    // Loading into the running world keeps its engine, and hands every old body back.
    world.clone_from(&postcard::from_bytes(&save)?);
    play(&mut world, 1);
    assert_eq!(census(&world, "a load"), 18);
    assert_eq!(height(&world, 4), rewound);

    world.despawn_all();
    world.run(mirror);
    assert_eq!(census(&world, "the end"), 0);
    Ok(())
}

#[test]
fn every_ball_has_exactly_one_body() {
    main().unwrap();
}
