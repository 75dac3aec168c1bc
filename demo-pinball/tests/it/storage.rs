//! Saves and high scores. The fixtures are version 1 of each, and must open for ever.

use std::fs;

use demo_pinball::components::Ball;
use demo_pinball::resources::Tick;
use demo_pinball::storage::{HighScore, SCORE_FILE, ScoreFile, read_save, write_save};
use demo_pinball::{Bot, World, table, tick};
use ecs_core::prelude::*;

use crate::support::*;

fn play(world: &mut World, bot: &mut Bot, ticks: u32) {
    for _ in 0..ticks {
        let input = bot.play(world);
        tick(world, input);
    }
}

fn unassisted(score: u64) -> HighScore {
    HighScore { score, assisted: false }
}

#[test]
fn a_game_saved_mid_ball_has_the_same_future() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new folder/save.json");
    for builtin in TABLES {
        let (mut world, mut bot) = (builtin.load(), Bot::new(3));
        for _ in 0..3 {
            play(&mut world, &mut bot, 437);
            write_save(&path, &world).unwrap();
            let mut loaded = read_save(&path).unwrap();
            play(&mut loaded, &mut bot.clone(), 600);
            play(&mut world, &mut bot, 600);
            assert_eq!(loaded.checksum(), world.checksum());
        }
    }
}

#[test]
fn a_version_1_save_opens_and_plays_on() {
    let mut world = read_save(&crate_file("tests/fixtures/save-v1.json")).unwrap();
    let before = game(&world);
    assert_eq!(
        (table::name(&world), *world.resource::<Tick>(), before.score),
        ("Nova", Tick(900), 7200)
    );
    assert_eq!(world.query::<&Ball>().count(), 1);
    play(&mut world, &mut Bot::new(0), 600);
    assert!(game(&world).score > before.score);
}

#[test]
fn a_bad_save_is_refused_with_its_name_and_the_cause() {
    let good = fs::read_to_string(crate_file("tests/fixtures/save-v1.json")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("save.json");
    let cases = [
        (good[..good.len() / 2].to_owned(), "EOF"),
        (good.replacen(r#""version":1"#, r#""version":2"#, 1), "newer release"),
        (good.replacen("pinball-save", "pinball-scores", 1), "pinball-scores"),
        (good.replace(r#""gravity":860.0"#, r#""gravity":-1.0"#), "table.gravity is -1"),
    ];
    for (text, cause) in cases {
        fs::write(&path, text).unwrap();
        let message = read_save(&path).unwrap_err().to_string();
        assert!(message.contains("save.json") && message.contains(cause), "{message}");
    }
}

#[test]
fn version_1_scores_open() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(crate_file("tests/fixtures/scores-v1.json"), folder.path().join(SCORE_FILE)).unwrap();
    let mut scores = ScoreFile::new(folder.path());
    scores.refresh().unwrap();
    assert_eq!(
        scores.of("Nova"),
        [HighScore { score: 412_350, assisted: true }, unassisted(96_100)]
    );
    assert_eq!(scores.of("Abyss"), [unassisted(58_020)]);
}

#[test]
fn the_best_five_are_kept_even_with_two_windows_open() {
    let folder = tempfile::tempdir().unwrap();
    let mut windows = [ScoreFile::new(folder.path()), ScoreFile::new(folder.path())];
    let games = [
        (30, Some(0)),
        (50, Some(0)),
        (10, Some(2)),
        (40, Some(1)),
        (20, Some(3)),
        (5, None),
        (60, Some(0)),
    ];
    for (turn, (score, place)) in games.into_iter().enumerate() {
        let (found, problems) = windows[turn % 2].record("Nova", unassisted(score));
        assert_eq!((found, problems.len()), (place, 0));
    }
    windows[1].refresh().unwrap();
    assert_eq!(windows[1].of("Nova"), [60, 50, 40, 30, 20].map(unassisted));
}

#[test]
fn each_damaged_score_file_is_set_aside() {
    let folder = tempfile::tempdir().unwrap();
    for (number, damage) in [(1, "{\"format\":\"pinb"), (2, "")] {
        fs::write(folder.path().join(SCORE_FILE), damage).unwrap();
        let (place, problems) = ScoreFile::new(folder.path()).record("Nova", unassisted(7));
        let aside = format!("scores.damaged-{number}.json");
        assert!(place == Some(0) && problems[0].to_string().contains(&aside), "{problems:?}");
        assert_eq!(fs::read_to_string(folder.path().join(aside)).unwrap(), damage);
    }
    let mut scores = ScoreFile::new(folder.path());
    scores.refresh().unwrap();
    assert_eq!(scores.of("Nova"), [unassisted(7)]);
}

#[test]
fn a_newer_score_file_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (path, newer) =
        (folder.path().join(SCORE_FILE), r#"{"format":"pinball-scores","version":2}"#);
    fs::write(&path, newer).unwrap();
    let (_, problems) = ScoreFile::new(folder.path()).record("Nova", unassisted(7));
    assert!(format!("{:#}", problems[0]).contains("newer release"));
    assert_eq!(fs::read_to_string(path).unwrap(), newer);
}
