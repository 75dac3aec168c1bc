//! Physics sends hits several times a tick. Scoring sees each once, and sound plays last tick's.

use ecs_core::prelude::*;

struct Bumper {
    points: u32,
}

struct Hit {
    points: u32,
}

/// The cursor sits beside the total, so that a snapshot would rewind both.
#[derive(Default)]
struct Score {
    total: u32,
    hits: Cursor<Hit>,
}

define_world! {
    struct World {
        components {
            bumper: Bumper,
        }
        resources {
            score: Score,
        }
        events {
            hit: Hit,
        }
    }
}

fn physics(bumpers: Query<&Bumper>, mut hits: EventsMut<Hit>) {
    for bumper in &bumpers {
        hits.send(Hit { points: bumper.points });
    }
}

fn score(hits: Events<Hit>, mut score: ResMut<Score>) {
    for hit in hits.read(&mut score.hits) {
        score.total += hit.points;
    }
}

fn main() {
    let mut world = World::new();
    world.spawn(Bumper { points: 10 });

    for tick in 0..3 {
        for _step in 0..4 {
            // The reader runs before the sender here, and still loses nothing.
            world.run(score);
            world.run(physics);
        }
        world.end_tick();
        println!("tick {tick}: {} sounds to play", world.events::<Hit>().last_tick().len());
    }
    world.run(score);
    assert_eq!(world.resource::<Score>().total, 3 * 4 * 10);

    // Events last two ticks, so a reader that starts this late has missed some.
    let mut late = Cursor::default();
    let seen = world.events::<Hit>().read(&mut late).count();
    println!("a late reader saw {seen} hits and missed {}", late.missed());
    assert_eq!((seen, late.missed()), (4, 8));
}
