//! The report of a desync.

use super::game::{Hits, Position, World};
use super::{Table, patient};
use ecs_core::prelude::*;
use ecs_net::rollback::{Desync, Error};

fn reports(table: &mut Table) -> Vec<Desync> {
    table.play_until(|peers| peers.iter().all(|peer| peer.error.is_some()));
    let report = |error| match error {
        Some(Error::Desync(report)) => report,
        other => panic!("{other:?}"),
    };
    table.peers.iter().map(|peer| report(peer.error.clone())).collect()
}

/// Puts the next frame wrong, and the one after right again.
fn blip(world: &mut World, frame: u32) {
    world.resource_mut::<Hits>().0[9] = u32::from(frame == 150);
}

#[test]
fn both_peers_list_every_difference_of_the_first_bad_frame() {
    let mut table = Table::new(11, patient());
    table.join(1, patient());
    table.peers[1].fault = |world, frame| {
        if frame >= 150 {
            world.resource_mut::<Hits>().0[9] += 7;
            *world.query_mut::<&mut Position>().next().unwrap() = Position::default();
        }
    };
    let [host, guest] = reports(&mut table).try_into().unwrap();
    assert_eq!((host.frame, host.guest, guest.frame, guest.guest), (151, 1, 151, 1));
    assert_eq!((host.differences.len(), guest.differences.len()), (2, 2), "{host}");
    for (here, there) in host.differences.iter().zip(&guest.differences) {
        assert_eq!((&here.ours, &here.theirs), (&there.theirs, &there.ours));
    }
    let text = host.to_string();
    assert!(text.contains("`position`") && text.contains("0 in ours and 7 in theirs"), "{text}");
}

#[test]
fn a_difference_of_one_frame_is_found_and_a_third_peer_is_told() {
    let mut table = Table::new(12, patient());
    (1..=2).for_each(|address| table.join(address, patient()));
    table.peers[2].fault = blip;
    let found =
        reports(&mut table).into_iter().map(|it| (it.frame, it.guest, it.differences.len()));
    assert!(found.eq([(151, 2, 1), (151, 2, 0), (151, 2, 1)]));
}
