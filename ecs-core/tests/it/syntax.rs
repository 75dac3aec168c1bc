//! The core syntax and calls, exactly as programs outside this repository write them.

use ecs_core::prelude::*;

define_world! {
    #[derive(Clone, Debug)]              // also Serialize, Deserialize; each only if the user asks
    pub struct World {
        components {
            position: Position,          // any 'static type, once: a path, a generic, a foreign type
            #[requires(position)]
            velocity: Velocity,
            sprite: Sprite,
            player: Player,
        }
        resources {                      // every section but components is optional
            score: Score,                // starts as Default::default()
            lives: Lives = Lives(3),
        }
        archetypes {
            abstract Dropper {           // only a parent: no struct, no template
                position,                // Default::default()
                velocity: Velocity { speed: 1.0, ..Default::default() },
            }
            Good: Dropper { sprite: Sprite(13) }   // copies its parent's entries, adds, may override
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Position {
    x: f32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Velocity {
    speed: f32,
    angle: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sprite(u32);

#[derive(Clone, Debug)]
pub struct Player;

#[derive(Clone, Debug, Default)]
pub struct Score(u32);

#[derive(Clone, Debug)]
pub struct Lives(u8);

#[test]
#[rustfmt::skip]
#[allow(unused_variables, unused_mut)]
fn the_tour_of_a_world_runs() -> Result<(), ecs_core::Error> {
    let mut world = World::new();                       // also Default, with_capacity(n), bounded(n)

    let a: Entity = world.spawn((Position::default(), Player));   // a Bundle: a component, a tuple or an archetype struct
    let many: Vec<Entity> = world.spawn_batch((0..100).map(|_| (Position::default(), Sprite(1)))).collect();
    let b = world.spawn_good();                         // generated constructor; the same as:
    let c = world.stamp::<Good>();
    let d = world.stamp_with::<Good>(|good| good.position.x = 128.0);
    world.stamp_many::<Good>(1_000, |i, good| good.position.x = i as f32);   // batches spawn eagerly; the handles are optional
    world.template_mut::<Good>().velocity.speed = 2.0;  // later stamps only; also template, reset_templates

    world.insert(a, Sprite(7))?;                        // any bundle; ecs_core::Error is non_exhaustive
    let sprite: Option<Sprite> = world.remove::<Sprite>(a)?;      // any bundle; None if it lacks any part
    let position: Option<&Position> = world.get::<Position>(a);   // also get_mut, has, contains, len
    world.resource_mut::<Score>().0 += 1;               // also resource
    world.despawn(b)?;                                  // also despawn_all, which keeps resources and templates

    // These return iterators that override fold and count, so for_each takes the tuned path.
    for (entity, position) in world.query::<(Entity, &Position)>() {}
    for (position, sprite) in world.query_mut::<(&mut Position, Option<&Sprite>)>() {}
    world.query_mut::<(&mut Position, &Velocity)>().for_each(|(p, v)| p.x += v.speed);
    let n = world.query_filtered::<&Position, (With<Sprite>, Without<Player>)>().count();  // also query_filtered_mut, Or<(A, B)>

    fn steer(
        mut movers: Query<(Entity, &mut Position), Without<Player>>,   // not an iterator: iter, iter_mut, for_each, get, get_mut
        players: Query<&Position, With<Player>>,
        mut score: ResMut<Score>,                       // also Res, and ResMut<Template<Good>>
        mut commands: Commands<World>,                  // spawn, stamp, stamp_with, insert, remove, despawn
    ) {
        for (entity, position) in &mut movers { commands.despawn(entity); }
    }
    assert_eq!((n, world.len(), sprite), (1_102, 1_103, Some(Sprite(7))));
    assert_eq!(world.get::<Position>(c), Some(&Position { x: 1.0 }));
    assert_eq!(world.get::<Position>(d), Some(&Position { x: 129.0 }));
    assert!(!world.contains(b) && many.len() == 100 && many.iter().all(|&e| world.contains(e)));
    world.run(steer);                                   // a function or a capturing closure; returns its value

    assert!(world.query::<Entity>().eq([a]));
    assert_eq!((world.resource::<Score>().0, world.resource::<Lives>().0), (1, 3));
    Ok(())
}

#[test]
fn an_archetype_is_a_plain_struct_with_its_parents_entries() {
    let Good { position, velocity, sprite } = Good::declared().clone();
    assert_eq!((position.x, velocity.speed, velocity.angle, sprite), (0.0, 1.0, 0.0, Sprite(13)));
}

#[test]
fn an_argument_may_read_the_world_that_it_goes_into() {
    let mut world = World::default();
    let entity = world.spawn(Player);
    world.insert(entity, Sprite(world.len() as u32)).unwrap();
    assert_eq!(world.get::<Sprite>(entity), Some(&Sprite(1)));
}
