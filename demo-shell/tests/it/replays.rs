use crate::toy::*;
use demo_shell::{Flags, Pilot, Replay, ReplayError};
use tempfile::NamedTempFile;

/// The toy's bot on seed 7 and level "one". It must play for ever: never record it again.
const FORMAT_1: &[u8] = include_bytes!("../fixtures/format-1.replay");

fn file_of(bytes: &[u8]) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    file
}

/// The fixture after an edit that its CRC does not give away.
fn resealed(edit: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut bytes = FORMAT_1[..FORMAT_1.len() - 4].to_vec();
    edit(&mut bytes);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

#[test]
fn a_replay_holds_its_seed_level_and_length() {
    let file = file_of(b"");
    let flags =
        Flags { record: Some(file.path().into()), seed: None, ticks: Some(20), ..bot_flags() };
    let recorded = play(&flags).unwrap();
    let replayed = demo_shell::play(&replay_flags(file.path()), |launch| {
        Ok(Toy::<1>::new(launch, b"another"))
    });
    let replayed = replayed.unwrap();
    assert_eq!(replayed.summary, recorded.summary);
    assert_eq!((replayed.game.pilot, &replayed.game.level[..]), (Pilot::Replay, &b"one"[..]));
}

#[test]
fn format_1_still_plays() {
    let summary = play(&replay_flags(file_of(FORMAT_1).path())).unwrap().summary;
    assert_eq!(summary, play(&bot_flags()).unwrap().summary);
    let replay = Replay::from_bytes(FORMAT_1).unwrap();
    assert_eq!(replay.buttons().filter(|held| held.contains(TAP)).count(), 10);
    assert_eq!(replay.to_bytes(), FORMAT_1);
}

#[test]
fn ticks_shorten_a_replay_but_do_not_lengthen_it() {
    let file = file_of(FORMAT_1);
    let ticks =
        |n| play(&Flags { ticks: Some(n), ..replay_flags(file.path()) }).unwrap().summary.ticks;
    assert_eq!((ticks(4), ticks(400)), (4, 29));
}

#[test]
fn a_replay_plays_on_past_a_game_over() {
    let file = file_of(&resealed(|bytes| bytes[50..58].copy_from_slice(&15u64.to_le_bytes())));
    let head_start = |launch: demo_shell::Launch<'_>| {
        let mut toy = Toy::<1>::new(launch, b"");
        toy.taps = 5;
        Ok(toy)
    };
    assert_eq!(demo_shell::play(&replay_flags(file.path()), head_start).unwrap().summary.ticks, 29);
}

#[test]
fn a_diverging_replay_names_the_tick() {
    let file = file_of(FORMAT_1);
    for tick in [1, 17, 29] {
        let message = message(demo_shell::play(&replay_flags(file.path()), |launch| {
            let mut toy = Toy::<1>::new(launch, b"");
            toy.glitch = Some(tick);
            Ok(toy)
        }));
        let expected = format!("{} diverges at tick {tick}:", file.path().display());
        assert!(message.starts_with(&expected), "{message}");
    }
}

#[test]
fn a_later_revision_plays_an_old_replay_and_checks_its_score() {
    let file = file_of(FORMAT_1);
    let replay = |head_start| {
        demo_shell::play(&replay_flags(file.path()), |launch| {
            let mut toy = Toy::<2>::new(launch, b"");
            toy.taps = head_start;
            Ok(toy)
        })
    };
    let outcome = replay(0).unwrap();
    assert_eq!((outcome.game.launched_as, outcome.summary.score), (1, WINNING_SCORE));
    assert!(message(replay(1)).contains("the score is 11, but was recorded as 10"));
}

#[test]
fn replays_of_other_games_and_newer_releases_are_refused() {
    for (offset, byte, expected) in [
        (10, 2, "format version 2, but this release reads only up to 1"),
        (20, b'j', r#"it is for "joy", and this is "toy""#),
        (23, 2, "from a newer release"),
    ] {
        let file = file_of(&resealed(|bytes| bytes[offset] = byte));
        let message = message(play(&replay_flags(file.path())));
        assert!(message.contains(expected), "{message}");
        assert!(message.contains(file.path().to_str().unwrap()), "{message}");
    }
}

#[test]
fn every_cut_and_every_flipped_bit_is_noticed() {
    for length in 0..FORMAT_1.len() {
        assert!(Replay::from_bytes(&FORMAT_1[..length]).is_err(), "cut at {length}");
        for bit in 0..8 {
            let mut bytes = FORMAT_1.to_vec();
            bytes[length] ^= 1 << bit;
            assert!(Replay::from_bytes(&bytes).is_err(), "bit {bit} of byte {length}");
        }
    }
}

#[test]
fn a_count_larger_than_the_file_is_refused() {
    for (field, offset) in [("game name", 12), ("setup", 35), ("ticks", 58)] {
        for count in [1 << 36, u64::MAX] {
            let bytes =
                resealed(|bytes| bytes[offset..][..8].copy_from_slice(&count.to_le_bytes()));
            assert_eq!(Replay::from_bytes(&bytes), Err(ReplayError::Malformed { field, offset }));
        }
    }
}

#[test]
fn a_valid_crc_does_not_excuse_a_wrong_length() {
    for length in (0..FORMAT_1.len() + 8).filter(|&length| length != FORMAT_1.len() - 4) {
        assert!(Replay::from_bytes(&resealed(|bytes| bytes.resize(length, 0))).is_err());
    }
}
