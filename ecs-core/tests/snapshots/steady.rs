//! A bounded world runs a game without allocating.

use crate::formats::Format;
use crate::game::{Health, Hit, Player, Position, Score, Velocity};
use crate::heap::allocations;
use ecs_core::prelude::*;

const BOUND: usize = 300;

define_world! {
    #[derive(Clone, Serialize, Deserialize)]
    struct Arena {
        components {
            position: Position,
            #[requires(position)]
            velocity: Velocity,
            #[track]
            health: Health,
            player: Player,
        }
        resources { score: Score, scorer: Cursor<Hit> }
        events { hit: Hit }
        archetypes { Spark { position, velocity: Velocity(1.0, 0.0), health: Health(5) } }
    }
}

fn emit(mut commands: Commands<Arena>, mut spark: ResMut<Template<Spark>>) {
    spark.velocity.1 += 1.0;
    for lane in 0..20 {
        commands.stamp_with::<Spark>(move |spark| spark.position.y = lane as f32);
    }
    let marked = commands.spawn(Health(3));
    commands.insert(marked, (Position::default(), Player));
}

fn wear(mut healths: Query<(Entity, Mut<Health>)>, mut hits: EventsMut<Hit>) {
    healths.for_each(|(entity, mut health)| {
        health.0 -= 1;
        hits.send(Hit { victim: Some(entity), damage: 1 });
    });
}

fn reap(changed: Query<(Entity, &Health), Changed<Health>>, mut commands: Commands<Arena>) {
    for (entity, health) in &changed {
        match health.0 {
            1 => commands.remove::<Velocity>(entity),
            ..1 => commands.despawn(entity),
            _ => {}
        }
    }
}

fn tally(
    hits: Events<Hit>,
    gone: Removed<Health>,
    new: Query<Entity, Added<Health>>,
    mut cursor: ResMut<Cursor<Hit>>,
    mut score: ResMut<Score>,
) {
    score.0 += (hits.read(&mut cursor).count() + gone.iter().count() + new.iter().count()) as u64;
}

fn frame(world: &mut Arena) {
    world.run(emit);
    world.stamp_many::<Spark>(10, |_, _| {});
    let flashes = [(); 3].map(|()| world.spawn(Position::default()));
    world.despawn_batch(flashes);
    world.query_mut::<(&mut Position, &Velocity)>().for_each(|(at, speed)| at.x += speed.0);
    world.run(wear);
    world.run(reap);
    world.run(tally);
    world.end_tick();
}

#[test]
fn a_steady_game_loop_allocates_nothing() {
    let (mut world, mut history) = (Arena::bounded(BOUND), Snapshots::new(3));
    let mut run = |frames| {
        for number in 1..=frames {
            history.push(&world);
            frame(&mut world);
            if number % 100 == 0 {
                assert!(history.rewind(2, &mut world));
            }
        }
    };
    // The buffers of commands and events grow to fit the busiest tick.
    assert!(allocations(|| run(12)) > 0);
    assert_eq!(allocations(|| run(500)), 0);
    assert!(world.len() > 100 && world.resource::<Score>().0 > 50_000);
}

#[test]
fn storage_never_allocates_in_a_bounded_world_or_its_copies() {
    let mut original = Arena::bounded(BOUND);
    original.spawn_spark();
    let mut restored = Arena::new();
    restored.clone_from(&original);
    for mut world in [original.clone(), restored, Format::Postcard.reopen(&original), original] {
        let mut rng = fastrand::Rng::with_seed(3);
        let fill_and_empty = || {
            for _ in 0..3 {
                while world.room() > 0 {
                    let entity = match rng.u8(..4) {
                        0 => world.spawn(Player),
                        1 => world.spawn(()),
                        2 => world.spawn_spark(),
                        _ => {
                            let count = world.room().min(9);
                            world.spawn_batch((0..).map(Health).take(count)).last().unwrap()
                        }
                    };
                    world.insert(entity, (Spark::declared(), Player)).unwrap();
                }
                assert!(world.try_spawn(Player).is_err() && world.len() == BOUND);
                let oldest = world.query::<Entity>().next();
                assert_eq!(world.despawn_batch(oldest), 1);
                world.despawn_all();
                world.end_tick();
            }
        };
        assert_eq!(allocations(fill_and_empty), 0);
    }
}

#[test]
fn a_schedule_and_its_stepper_do_not_allocate() {
    fn kindle(mut commands: Commands<Arena>) {
        let spark = commands.stamp_named("Spark").unwrap();
        commands.afterwards(move |world| world.despawn(spark).unwrap());
    }
    let play = ecs_core::Schedule::new().system(kindle).call(Arena::end_tick);
    let tick = ecs_core::Schedule::new().nest("play", play).run_if(|_: Res<Score>| true);
    let (mut world, mut stepper) = (Arena::bounded(BOUND), ecs_core::Stepper::default());
    let mut frame = || {
        tick.run(&mut world).unwrap();
        stepper.finish(&tick, &mut world, &mut ()).unwrap();
    };
    frame();
    assert_eq!(allocations(|| (0..50).for_each(|_| frame())), 0);
    assert_eq!((world.len(), world.removed::<Health>().iter().count()), (0, 1));
}
