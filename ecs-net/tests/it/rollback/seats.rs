//! Joining, leaving and being refused.

use super::{Peer, Table, patient};
use ecs_net::rollback::{Error, Notice, Settings};
use std::time::Duration;

fn seat_changes(peer: &Peer) -> Vec<Notice<usize>> {
    let is_change = |it: &&Notice<_>| matches!(it, Notice::Joined(_) | Notice::Left(_));
    peer.notices.iter().filter(is_change).cloned().collect()
}

#[test]
fn a_player_joins_late_leaves_and_comes_back() {
    let mut table = Table::new(4, patient());
    table.play(20);
    table.join(1, patient());
    table.play(40);
    table.join(2, patient());
    table.play(40);
    table.assert_agreed();

    table.peers.remove(1);
    table.play(40);
    let host = &table.peers[0];
    assert!(matches!(host.inputs[&(host.session.confirmed() - 1)][..], [Some(_), None, Some(_)]));

    table.join(11, patient());
    table.play(40);
    table.assert_agreed();
    assert_eq!(table.peers[2].session.player(), Some(1));
    let expected = [Notice::Joined(1), Notice::Left(1), Notice::Joined(1)];
    assert_eq!(seat_changes(&table.peers[1])[1..], expected);
}

#[test]
fn a_player_whose_machine_died_takes_the_seat_back_before_the_timeout() {
    let mut table = Table::new(5, patient());
    table.join(1, patient());
    table.play(30);
    let _silent = table.peers.pop();
    table.join(11, patient());
    table.play(30);
    table.assert_agreed();
}

#[test]
fn a_large_greeting_arrives_whole() {
    let (mut table, mut rng) = (Table::new(6, patient()), fastrand::Rng::with_seed(6));
    let greeting: Vec<u8> = (0..300_000).map(|_| rng.u8(..)).collect();
    table.peers[0].session.set_greeting(greeting.clone());
    table.join(1, patient());
    table.play(5);
    assert!(table.peers[1].session.greeting() == greeting);
}

#[test]
fn a_guest_that_falls_silent_loses_its_seat_and_the_host_plays_on() {
    let mut table = Table::new(7, Settings { timeout: Duration::from_secs(2), ..patient() });
    table.join(1, patient());
    table.play_until(|peers| peers[1].session.player().is_some());
    let _silent = table.peers.pop();
    table.play(20);
    assert!(table.peers[0].notices.ends_with(&[Notice::Interrupted(1), Notice::Left(1)]));
}

#[test]
fn a_guest_hears_that_the_host_has_left_and_how_far_it_had_confirmed() {
    let mut table = Table::new(8, patient());
    table.join(1, patient());
    table.play(30);
    let confirmed = table.peers.remove(0).session.confirmed();
    table.play_until(|peers| peers[0].error.is_some());
    assert_eq!(table.peers[0].session.poll(), Err(Error::HostLeft));
    assert_eq!(table.peers[0].session.confirmed(), confirmed);
}

#[test]
fn another_revision_is_named_on_both_sides_and_a_full_game_says_so() {
    let mut table = Table::new(9, patient());
    table.join(1, Settings::new("duel 2"));
    table.join(10, patient());
    table.play_until(|peers| peers[1..].iter().all(|peer| peer.error.is_some()));
    let (ours, theirs) = ("duel 2".to_owned(), "duel 1".to_owned());
    assert_eq!(
        table.peers[0].notices[0],
        Notice::OtherRevision { address: 1, theirs: ours.clone() }
    );
    assert_eq!(table.peers[1].error, Some(Error::Revision { ours, theirs }));
    assert_eq!(table.peers[2].error, Some(Error::TurnedAway));
}

/// The first two messages are the same in every format.
#[test]
fn another_network_format_is_refused_in_words_that_every_release_reads() {
    let sealed = |body: &[u8]| [body, &crc32fast::hash(body).to_le_bytes()].concat();
    let mut table = Table::new(10, patient());
    (0..9).for_each(|_| table.link.borrow_mut().send(5, 0, &sealed(b"\x00\x09\x06duel 1")));
    table.play(20);
    let theirs = "duel 1, in network format 9".to_owned();
    assert_eq!(table.peers[0].notices[0], Notice::OtherRevision { address: 5, theirs });
    assert_eq!(table.link.borrow_mut().receive(5), Some((0, sealed(b"\x01\x01\x06duel 1"))));
}
