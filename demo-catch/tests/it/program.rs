//! The program, as a user runs it.

use serde_json::Value;
use std::path::Path;
use std::process::Command;

struct Ran {
    status: Option<i32>,
    out: String,
    err: String,
}

fn run(folder: &Path, args: &str) -> Ran {
    let mut command = Command::new(env!("CARGO_BIN_EXE_demo-catch"));
    command.current_dir(folder).env_remove("DISPLAY").args(args.split_whitespace());
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    Ran { status: output.status.code(), out, err }
}

fn summary(folder: &Path, args: &str) -> Value {
    let Ran { status, out, err } = run(folder, &format!("--headless --json {args}"));
    assert_eq!(status, Some(0), "{err}");
    serde_json::from_str(out.lines().last().unwrap()).unwrap()
}

fn fixtures() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures"))
}

#[test]
fn a_replay_gives_the_same_summary_and_picture() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let played = summary(folder, "--autoplay --ticks 700 --record run --screenshot played.png");
    assert_eq!(played["ticks"], 700);
    assert_eq!(summary(folder, "--replay run --screenshot replayed.png"), played);
    let [played, replayed] = ["played.png", "replayed.png"].map(|file| folder.join(file));
    assert!(std::fs::read(played).unwrap() == std::fs::read(replayed).unwrap());
}

#[test]
fn the_seed_decides_the_game() {
    let checksum =
        |seed| summary(fixtures(), &format!("--autoplay --seed {seed}"))["checksum"].take();
    assert_eq!(checksum(5), checksum(5));
    assert_ne!(checksum(5), checksum(6));
}

#[test]
fn a_headless_game_that_nobody_plays_is_lost() {
    assert_eq!(summary(fixtures(), "--seed 1")["game_over"], true);
}

/// If this diverges, raise `Game::REVISION` and add a fixture. Never record this one again.
#[test]
fn a_replay_of_revision_1_still_plays() {
    let summary = summary(fixtures(), "--replay revision-1.replay");
    assert_eq!((&summary["ticks"], &summary["score"]), (&Value::from(900), &Value::from(6)));
}

#[test]
fn a_damaged_replay_gets_one_line_that_names_it() {
    let folder = tempfile::tempdir().unwrap();
    let whole = std::fs::read(fixtures().join("revision-1.replay")).unwrap();
    std::fs::write(folder.path().join("cut"), &whole[..whole.len() / 2]).unwrap();
    let Ran { status, out, err } = run(folder.path(), "--replay cut --json");
    assert_eq!((status, out.as_str(), err.lines().count()), (Some(1), "", 1));
    assert!(err.starts_with("error: cannot play cut: this replay is damaged"), "{err}");
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_bot_plays_one_game() {
    let Ran { status, out, err } = run(fixtures(), "--seed 2");
    assert_eq!(err, "No display (DISPLAY is not set): playing one autoplay game headless.\n");
    assert_eq!((status, &out), (Some(0), &run(fixtures(), "--seed 2 --headless --autoplay").out));
    assert!(out.starts_with("Game over") && out.contains("score"), "{out}");
}

#[test]
fn a_replay_sounds_as_its_run_did_and_listening_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let unheard = summary(folder, "--autoplay --seed 1 --ticks 300 --record run");
    assert_eq!(summary(folder, "--autoplay --seed 1 --ticks 300 --sound played.wav"), unheard);
    summary(folder, "--replay run --sound replayed.wav");
    let [played, replayed] =
        ["played.wav", "replayed.wav"].map(|file| std::fs::read(folder.join(file)).unwrap());
    assert!(played == replayed);

    // A 44-byte header, then five seconds of 16-bit stereo at 44,100 Hz.
    assert_eq!((&played[..4], played.len()), (&b"RIFF"[..], 44 + 5 * 44_100 * 4));
    let peak = played[44..].as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).max();
    assert!(peak > Some(3000), "{peak:?}");
}

/// Recorded with `tuning.json`, by the bot. Never record it again.
#[test]
fn a_replay_holds_its_tuning() {
    let summary = summary(fixtures(), "--replay tuned-1.replay");
    assert_eq!((&summary["ticks"], &summary["speed"]), (&Value::from(300), &Value::from(4)));
}

#[test]
fn a_missing_tuning_file_is_named() {
    let Ran { status, err, .. } = run(fixtures(), "--headless --tuning none.json");
    let cause = std::fs::File::open(fixtures().join("none.json")).unwrap_err();
    assert_eq!((status, err), (Some(1), format!("error: cannot tune with none.json: {cause}\n")));
}

#[test]
fn no_output_replaces_the_tuning_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tuning.json");
    std::fs::write(&path, "{}").unwrap();
    for output in ["record", "screenshot", "sound"] {
        let args = format!("--headless --tuning tuning.json --{output} ./tuning.json");
        let Ran { status, err, .. } = run(folder.path(), &args);
        assert!(status == Some(1) && err.contains("would overwrite"), "{err}");
        assert_eq!(std::fs::read(&path).unwrap(), b"{}");
    }
}
