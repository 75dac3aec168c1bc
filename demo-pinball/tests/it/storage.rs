//! Saves and high scores. There is a fixture of each version, which must open for ever.

use std::fs;

use demo_pinball::components::{Ball, Table};
use demo_pinball::resources::{Faults, Tick};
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
        (good.replacen(r#""version":1"#, r#""version":3"#, 1), "newer release"),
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

#[test]
fn a_version_2_save_opens_and_plays_on_as_version_1_does() {
    let [mut old, mut new] = ["save-v1.json", "save-v2.json"]
        .map(|name| read_save(&crate_file("tests/fixtures").join(name)).unwrap());
    play(&mut old, &mut Bot::new(0), 600);
    play(&mut new, &mut Bot::new(0), 600);
    assert_eq!(new.diff(&old), None);
}

#[test]
fn a_save_as_an_editor_leaves_it_opens_and_one_with_a_wrong_letter_does_not() {
    let good = fs::read_to_string(crate_file("tests/fixtures/save-v2.json")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("save.json");
    fs::write(&path, format!("\u{feff}{}\r\n", good.replace(",\"", ",\r\n  \""))).unwrap();
    assert_eq!(game(&read_save(&path).unwrap()).score, 7200);

    let mut bad = good.into_bytes();
    let middle = bad.len() / 2;
    bad[middle] = if bad[middle] == b'A' { b'B' } else { b'A' };
    fs::write(&path, bad).unwrap();
    assert!(read_save(&path).unwrap_err().to_string().contains("save.json"));
}

#[test]
fn a_game_whose_captive_ball_has_left_the_table_saves_and_loads() {
    let map = crate_file("tests/fixtures/faults/loose-ball.tmx");
    let mut world = table::load_file(&map).unwrap().world;
    run(&mut world, 120, IDLE);
    assert_eq!(world.resource::<Faults>().escaped, 1);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("save.json");
    write_save(&path, &world).unwrap();
    assert_eq!(read_save(&path).unwrap().diff(&world), None);
}

#[test]
fn saving_loses_nothing_that_was_in_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let (path, good) = (folder.path().join("save.json"), TABLES[0].load());
    let refusal = |world| {
        let before = fs::read(&path).unwrap();
        let message = write_save(&path, world).unwrap_err().to_string();
        assert!(fs::read(&path).unwrap() == before);
        message
    };

    write_save(&path, &good).unwrap();
    let mut unplayable = good.clone();
    unplayable.query_mut::<&mut Table>().for_each(|table| table.gravity = -1.0);
    assert!(refusal(&unplayable).contains("it would not load"));

    fs::write(&path, r#"{"format":"pinball-save","version":3}"#).unwrap();
    assert!(refusal(&good).contains("newer release"));

    fs::write(&path, "{\"format\":\"pinb").unwrap();
    write_save(&path, &good).unwrap();
    assert_eq!(fs::read(folder.path().join("save.damaged-1.json")).unwrap(), b"{\"format\":\"pinb");
}

#[test]
fn two_windows_that_write_at_once_lose_no_score() {
    let folder = tempfile::tempdir().unwrap();
    let tables = |window| (0..25).map(move |number| format!("{window}{number}"));
    std::thread::scope(|scope| {
        for window in ['a', 'b'] {
            let mut scores = ScoreFile::new(folder.path());
            let mut record = move |table: String| scores.record(&table, unassisted(5)).1.is_empty();
            scope.spawn(move || assert!(tables(window).all(&mut record)));
        }
    });
    let mut scores = ScoreFile::new(folder.path());
    scores.refresh().unwrap();
    assert!(tables('a').chain(tables('b')).all(|table| scores.of(&table) == [unassisted(5)]));
}

#[test]
fn a_score_that_cannot_be_written_is_written_with_the_next() {
    let folder = tempfile::tempdir().unwrap();
    let mut scores = ScoreFile::new(folder.path());
    scores.record("Nova", unassisted(1));
    // With a folder in the lock's place, the file can be read and not written.
    let obstacle = folder.path().join("scores.json.lock");
    fs::remove_file(&obstacle).unwrap();
    fs::create_dir(&obstacle).unwrap();
    let (place, problems) = scores.record("Nova", unassisted(3));
    assert!(place == Some(0) && problems[0].to_string().contains("Cannot write"), "{problems:?}");
    fs::remove_dir(&obstacle).unwrap();
    assert!(scores.record("Nova", unassisted(2)).1.is_empty());

    let mut later = ScoreFile::new(folder.path());
    later.refresh().unwrap();
    assert_eq!(later.of("Nova"), [3, 2, 1].map(unassisted));
}
