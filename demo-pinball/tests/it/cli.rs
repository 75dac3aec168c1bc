//! The program, run as a user runs it.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;

use crate::support::*;

fn pinball(folder: &Path, args: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_demo-pinball"))
        .current_dir(folder)
        .args(args)
        .output()
        .unwrap()
}

fn summary(folder: &Path, args: &[&str]) -> Value {
    let output = pinball(folder, &[&["--headless", "--json"], args].concat());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn the_bot_plays_to_the_end_and_so_does_nobody() {
    for pilot in [&["--autoplay", "--seed=1", "--builtin=abyss"][..], &[]] {
        let summary = summary(Path::new("."), pilot);
        assert_eq!((&summary["game_over"], &summary["escaped"]), (&true.into(), &0.into()));
        assert!(summary["score"].as_u64() > Some(0) && summary["ticks"].as_u64() < Some(36_000));
    }
}

#[test]
fn a_replay_gives_the_same_summary_even_once_its_table_is_gone() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(
        folder.join("mine.tmx"),
        map(r#"<object id="1" type="Rollover" x="900" y="500" width="90" height="9"/>"#),
    )
    .unwrap();
    let recorded =
        summary(folder, &["--autoplay", "--table=mine.tmx", "--ticks=400", "--record=game"]);
    assert!(recorded["score"].as_u64() > Some(0));
    fs::remove_file(folder.join("mine.tmx")).unwrap();
    assert_eq!(summary(folder, &["--replay=game", "--screenshot=end.png"]), recorded);
    assert!(fs::read(folder.join("end.png")).unwrap().starts_with(b"\x89PNG"));
}

/// If this fails, the physics or the rules have changed: see `demo_shell::Game::REVISION`.
#[test]
fn replays_of_revision_1_play_on() {
    for (file, ticks, score) in
        [("nova-v1.replay", 1800, 27_970), ("abyss-v1.replay", 1800, 10_580)]
    {
        let summary = summary(&crate_file("tests/fixtures"), &["--replay", file]);
        assert_eq!((&summary["ticks"], &summary["score"]), (&ticks.into(), &score.into()));
    }
}

#[test]
fn check_passes_a_good_table_and_fails_a_bad_one() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("good.tmx"), map("")).unwrap();
    fs::write(folder.join("bad.tmx"), map("<object")).unwrap();
    assert!(pinball(folder, &["--check", "good.tmx"]).status.success());
    for (flag, file) in [("--check", "bad.tmx"), ("--check", "absent.tmx"), ("--table", "bad.tmx")]
    {
        let output = pinball(folder, &[flag, file]);
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains(file));
    }
}

#[test]
fn export_types_writes_the_designers_components_only() {
    let folder = tempfile::tempdir().unwrap();
    assert!(pinball(folder.path(), &["--export-types", "new.tiled-project"]).status.success());
    let project = fs::read_to_string(folder.path().join("new.tiled-project")).unwrap();
    assert!(project.contains("\"kicker\"") && project.contains("\"Bumper\""));
    assert!(!project.contains("\"asleep\""));
}

#[test]
fn check_calls_only_a_table_without_warnings_playable() {
    let check = |file| {
        let output = pinball(&crate_file(""), &["--check", file]);
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
    };
    assert_eq!(check("tables/nova.tmx"), ["tables/nova.tmx: \"Nova\" is playable.\n", ""]);
    let [verdict, warnings] = check("tests/fixtures/faults/blocked-lane.tmx");
    assert!(verdict.ends_with("loads, with 1 warning.\n"), "{verdict}");
    assert!(warnings.contains("blocked-lane.tmx: a game cannot start"), "{warnings}");
}

#[test]
fn a_replay_that_asks_for_too_much_memory_is_refused() {
    let folder = crate_file("tests/fixtures/faults");
    let output = pinball(&folder, &["--headless", "--replay", "big-bound.replay"]);
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && message.contains("limit is 150000"), "{message}");
}

/// The checksums are those that version 0.1 printed.
#[test]
fn replays_of_revision_1_end_on_their_checksums() {
    for (file, checksum) in [
        ("nova-v1.replay", "e1247f1a418a2442"),
        ("abyss-v1.replay", "71514195aad2eed5"),
        ("hole-blocked-v1.replay", "571c079c6ac75ff1"),
    ] {
        let summary = summary(&crate_file("tests/fixtures"), &["--replay", file]);
        assert_eq!((&summary["checksum"], &summary["stuck"]), (&checksum.into(), &0.into()));
    }
}

#[test]
fn a_replay_with_tables_of_version_2_ends_on_its_checksum() {
    let summary = summary(&crate_file("tests/fixtures"), &["--replay", "pond-v2.replay"]);
    assert_eq!(
        (&summary["table"], &summary["checksum"]),
        (&"Pond".into(), &"b3b5284095e1a8b4".into())
    );
}

#[test]
fn no_output_is_written_over_the_table() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("mine.tmx"), map("")).unwrap();
    let output = pinball(folder, &["--headless", "--table=mine.tmx", "--record=mine.tmx"]);
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(fs::read_to_string(folder.join("mine.tmx")).unwrap(), map(""));
}
