//! `--tuning`: a file that changes the templates.

use crate::play::Play;
use demo_catch::tuning::Tuning;
use demo_catch::world::World;
use demo_catch::{Options, RESTART, START};
use demo_shell::{DroppedFile, Game, Host, Launch, Pilot};
use ecs_core::prelude::*;
use std::fs;

const EXAMPLE: &str = include_str!("../../tuning.json");

#[test]
fn saving_retunes_a_broken_save_does_not_and_new_games_start_tuned() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tuning.json");
    fs::write(&path, format!("\u{feff}{}", EXAMPLE.replace('\n', "\r\n"))).unwrap();
    let mut options = Options::default();
    (options.tuning, options.data_folder) = (Some(path.clone()), Some(folder.path().into()));
    let mut play = Play::launched(Launch::new(1, Pilot::Human, 1), &options);
    let mut host = Host::detached(Pilot::Human);
    play.tap(START);
    for _ in 0..3 {
        play.drop_item(1, World::spawn_good);
    }
    assert_eq!(play.speeds(), [4.0, 6.0]);
    assert!(!folder.path().join("best.json").exists(), "a tuned game sets no record");

    fs::write(&path, r#"{ "Item": { "velocity": { "sped": 2 } } }"#).unwrap();
    play.game.frame(&mut host);
    let problem = host.problem().unwrap();
    assert!(problem.contains("tuning.json") && problem.contains("`speed`"), "{problem}");
    play.tap(RESTART);
    assert_eq!(play.speeds(), [3.0, 5.0]);

    fs::write(&path, r#"{ "Good": { "velocity": { "speed": 2 } } }"#).unwrap();
    play.game.frame(&mut host);
    assert_eq!((play.speeds(), host.problem()), ([2.0, 1.0], None));
}

#[test]
fn a_dropped_file_tunes_the_game() {
    let mut play = Play::started(1);
    let files = [DroppedFile::new("tuning.json", EXAMPLE)];
    play.game.open(&files, &mut Host::detached(Pilot::Replay)).unwrap();
    assert_eq!(play.speeds(), [1.0, 1.0]);
    play.game.open(&files, &mut Host::detached(Pilot::Human)).unwrap();
    assert_eq!(play.speeds(), [3.0, 5.0]);
}

#[test]
fn a_file_of_all_the_declared_values_changes_nothing() {
    let mut world = World::new();
    let file = serde_json::to_vec(&world.template_file()).unwrap();
    Tuning::parse(&file).unwrap().apply(&mut world);
    assert_eq!(world.checksum(), World::new().checksum());
}

#[test]
fn a_file_that_would_break_the_game_is_refused_with_its_place() {
    for (file, cause) in [
        (r#"{"Player":{"steering":{"lane":3}}}"#, "`lane`: 3 is outside the range from 0 to 2"),
        (r#"{"Player":{"velocity":{"speed":0}}}"#, "`Player`, component `velocity`, field `speed`"),
        (r#"{"Bad":{"velocity":{"speed":9}}}"#, "`Bad`, component `velocity`, field `speed`"),
        (r#"{"Item":{"velocity":{"yv":-1}}}"#, "field `yv`"),
        (r#"{"Good":{"collider":{"shape":{"Circle":{"radius":-1}}}}}"#, "field `radius`"),
        ("{}\n}", "trailing characters at line 2"),
        (&" ".repeat(Tuning::MOST_BYTES + 1), "larger than 1 MB"),
    ] {
        let error = format!("{:#}", Tuning::parse(file.as_bytes()).unwrap_err());
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn an_unrelated_file_is_told_what_may_be_dropped() {
    let files = [DroppedFile::new("holiday.png", *b"\x89PNG")];
    let refusal = Play::at_title(1).game.open(&files, &mut Host::detached(Pilot::Human));
    assert!(refusal.unwrap_err().to_string().starts_with("Drop one replay"));
}
