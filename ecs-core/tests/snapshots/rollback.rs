//! The ggrs example.

#[path = "../../examples/rollback/game.rs"]
mod game;
#[path = "../../examples/rollback/loopback.rs"]
mod loopback;
#[path = "../../examples/rollback/netcode.rs"]
mod netcode;

use ecs_core::prelude::*;
use game::{Hits, Input, Shot, World};
use ggrs::GgrsError;
use netcode::{Config, Simulation};

const FRAMES: i32 = 1_000;

/// Rolls back seven frames on every frame. `meddle` changes the world behind the session's back.
fn sync_test(frames: i32, mut meddle: impl FnMut(&mut World)) -> Result<World, GgrsError> {
    let builder = ggrs::SessionBuilder::<Config>::new().with_check_distance(7);
    let (mut session, mut simulation) = (builder.start_synctest_session()?, Simulation::start());
    for frame in 0..frames {
        (0..2).try_for_each(|player| session.add_local_input(player, game::bot(player, frame)))?;
        for request in session.advance_frame()? {
            simulation.fulfil(vec![request]);
            meddle(&mut simulation.world);
        }
    }
    assert_eq!(simulation.rollbacks as i32, frames - 8);
    Ok(simulation.world)
}

/// The checksum at the start of each frame, in a game with no network and no rollback.
fn offline(frames: i32, delay: i32) -> Vec<u64> {
    let mut world = game::start();
    let mut checksums = vec![world.checksum()];
    for frame in 0..frames {
        let input = |player| match frame - delay {
            ..0 => Input::default(),
            pressed => game::bot(player, pressed),
        };
        game::advance(&mut world, [0, 1].map(input));
        checksums.push(world.checksum());
    }
    checksums
}

#[test]
fn the_sync_test_passes_across_spawns_despawns_and_template_edits() {
    let world = sync_test(300, |_| {}).unwrap();
    assert_eq!(offline(300, 0).pop(), Some(world.checksum()));
    assert!(world.resource::<Hits>().0.iter().all(|&hits| hits > 10));
    assert!(world.template::<Shot>().speed.0 > Shot::declared().speed.0);
    assert!(world.query::<Entity>().any(|entity| !entity.to_string().ends_with("v0")));
}

#[test]
fn the_sync_test_catches_state_outside_the_world() {
    let mut outside = 0;
    let outcome = sync_test(30, |world| {
        outside += 1;
        world.template_mut::<Shot>().speed.0 = outside;
    });
    assert!(matches!(outcome, Err(GgrsError::MismatchedChecksum { .. })));
}

#[test]
fn two_peers_agree_on_every_confirmed_frame() {
    let expected = offline(FRAMES, loopback::INPUT_DELAY as i32);
    for peer in loopback::play(FRAMES).unwrap() {
        assert_eq!(peer.checksums, expected);
        assert!(peer.rollbacks > 20, "only {} rollbacks", peer.rollbacks);
    }
}
