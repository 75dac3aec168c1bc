//! Peers agree, and present each event once.

use super::game::{self, Hits, Shot};
use super::{Table, patient};
use ecs_core::prelude::*;
use ecs_net::rollback::{Effect, Effects};

#[test]
fn two_peers_agree_across_spawns_despawns_and_template_edits() {
    let mut table = Table::new(1, patient());
    table.join(1, patient());
    table.play(400);
    table.assert_agreed();
    // Whichever peer happens to be ahead does most of the guessing.
    assert!(table.peers.iter().any(|peer| peer.replayed > 100 && peer.cancelled > 10));
    let world = table.peers[0].session.world();
    assert!(world.resource::<Hits>().0[..2].iter().all(|&hits| hits > 10));
    assert!(world.template::<Shot>().speed.0 > Shot::declared().speed.0);
}

#[test]
fn each_press_takes_effect_after_the_delay() {
    let mut table = Table::new(2, patient());
    table.join(1, patient());
    table.play(60);
    let (host, guest) = (&table.peers[0], &table.peers[1]);
    let first = *guest.inputs.keys().next().unwrap();
    for frame in first + 3..guest.session.confirmed() {
        assert!(host.inputs[&frame] == [0, 1].map(|player| Some(game::bot(player, frame - 2))));
    }
}

#[test]
fn damaged_and_foreign_packets_are_ignored() {
    let (mut table, mut rng) = (Table::new(3, patient()), fastrand::Rng::with_seed(3));
    table.join(1, patient());
    for _ in 0..10 {
        for (from, to) in [(0, 1), (1, 0), (7, 0), (7, 1)].repeat(10) {
            let mut noise: Vec<u8> = (0..rng.usize(..40)).map(|_| rng.u8(..5)).collect();
            if from == 7 {
                noise.extend(crc32fast::hash(&noise).to_le_bytes());
            }
            table.link.borrow_mut().send(from, to, &noise);
        }
        table.play(5);
    }
    table.assert_agreed();
}

#[test]
fn equal_events_are_counted_and_one_never_presented_is_not_cancelled() {
    let mut effects = Effects::default();
    effects.record(0, &['a', 'x']);
    effects.record(0, &['a', 'a']);
    assert!(effects.drain().eq([Effect::Play { frame: 0, event: 'a' }; 2]));
    effects.record(0, &['b', 'a']);
    let expected = [Effect::Cancel { frame: 0, event: 'a' }, Effect::Play { frame: 0, event: 'b' }];
    assert!(effects.drain().eq(expected));
}

#[test]
fn an_event_that_holds_nan_is_played_once() {
    let mut effects = Effects::default();
    let counts = [(); 2].map(|()| {
        effects.record(0, &[f32::NAN]);
        effects.drain().count()
    });
    assert_eq!(counts, [1, 0]);
}
