//! Damage, excess and silence.

use super::game::{self, Name, Note, Ping, Pos, World};
use super::{Pair, damage};
use crate::heap;
use ecs_core::prelude::*;
use ecs_net::replication::{Client, Dropped, Error, MAX_PACKET, Server};

#[test]
fn any_flipped_bit_cut_or_excess_is_refused_in_both_directions() {
    let mut pair = Pair::new(game::protocol);
    pair.world.spawn((Name(1), Pos(2)));
    let (update, acknowledgement) =
        (pair.packets(|it| it.show_all()).remove(0), pair.client.acknowledgement());
    let variants = |packet: &[u8]| {
        let flip = |bit: usize| {
            let mut packet = packet.to_vec();
            packet[bit / 8] ^= 1 << (bit % 8);
            packet
        };
        let cuts = (0..packet.len()).map(|len| packet[..len].to_vec());
        Vec::from_iter((0..packet.len() * 8).map(flip).chain(cuts))
    };
    for packet in variants(&update) {
        assert_eq!(pair.client.receive(&mut pair.seen, &packet), Err(Error::Damaged));
    }
    for packet in variants(&acknowledgement) {
        assert_eq!(pair.server.receive(0, &packet), Err(Error::Damaged));
    }
    let (large, limit) = (damage::sealed(&[3; MAX_PACKET]), MAX_PACKET);
    let too_large = Error::TooLarge { bytes: limit + 4, limit };
    assert_eq!(pair.client.receive(&mut pair.seen, &large), Err(too_large.clone()));
    assert_eq!(pair.server.receive(0, &large), Err(too_large));

    assert_eq!(pair.seen.checksum(), World::new().checksum());
    pair.deliver(&[update]).unwrap();
    assert_eq!(pair.seen.len(), 1);
}

#[test]
fn damage_under_a_good_crc_is_refused_or_leaves_a_whole_world() {
    let mut rng = fastrand::Rng::with_seed(1);
    for attempt in [damage::try_on_client, damage::try_on_server] {
        assert!(!attempt(&[1, 3]));
        let refused = (0..150).filter(|_| attempt(&[(); 5].map(|()| rng.u8(..)))).count();
        assert!((50..150).contains(&refused), "{refused} were refused");
    }
}

#[test]
fn an_update_over_the_clients_limit_is_refused_as_it_comes() {
    let mut pair = Pair::new(game::protocol);
    pair.client = pair.client.with_max_update(3_000);
    pair.world.spawn(Note::Text("x".repeat(9_000)));
    let packets = pair.packets(|view| view.show_all());
    assert!(matches!(
        pair.deliver(&packets),
        Err(Error::TooLarge { bytes: ..4_200, limit: 3_000 })
    ));
}

#[test]
fn an_acknowledgement_of_what_was_never_sent_is_refused() {
    let mut pair = Pair::new(game::protocol);
    for lie in [[4, 99, 1], [4, 0, 99]] {
        assert!(matches!(pair.server.receive(0, &damage::sealed(&lie)), Err(Error::Malformed(_))));
    }
}

#[test]
fn a_client_that_never_acknowledges_costs_bounded_memory_and_is_dropped() {
    let mut pair = Pair::new(game::protocol);
    let ((), usage) = heap::measure(|| {
        while pair.server.clients().count() == 1 {
            pair.world.despawn_all();
            let at = pair.world.spawn(Note::Text(pair.server.tick().to_string().repeat(5_000)));
            pair.packets(|view| {
                view.show_all();
                view.send(&Ping { number: 0, at });
            });
        }
    });
    assert_eq!(pair.server.tick(), 602);
    assert!(pair.server.dropped().eq([(0, Dropped::Silent)]));
    // It was offered 8 MB.
    assert!(usage.peak < 500_000, "{usage:?}");
}

define_world! { struct Chat { components { x: u8 } events { line: String } } }

#[test]
fn a_client_that_falls_far_behind_is_dropped_however_patient_the_server_is() {
    let protocol = || ecs_net::replication::Protocol::<Chat>::new().event::<String>();
    let mut server = Server::new(protocol()).with_patience(u64::MAX);
    let (world, line) = (Chat::new(), "x".repeat(1 << 20));
    server.connect(0);
    (0..16).for_each(|_| server.update(&world, |_, view| view.send(&line)));
    assert!(server.dropped().eq([(0, Dropped::Behind)]));
}

#[test]
fn a_reliable_packet_out_of_order_is_refused_and_a_repeated_one_ignored() {
    let mut server = Server::new(game::protocol());
    server.connect(0);
    let (mut client, mut seen) = (Client::new(game::protocol()), World::new());
    let hello = server.packets(0).next().unwrap().bytes;
    assert!(matches!(
        client.receive(&mut seen, &damage::sealed(&[1, 1, 0])),
        Err(Error::Malformed(_))
    ));
    assert_eq!([(); 2].map(|()| client.receive(&mut seen, &hello)), [Ok(false), Ok(false)]);
}
