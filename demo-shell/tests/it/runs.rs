use crate::toy::*;
use clap::Parser;
use demo_shell::tiny_skia::Pixmap;
use demo_shell::{Flags, Pilot};

#[test]
fn a_headless_run_stops_at_game_over_or_after_its_ticks() {
    let ending = |ticks| {
        let summary = play(&Flags { ticks, ..bot_flags() }).unwrap().summary;
        (summary.ticks, summary.game_over)
    };
    assert_eq!(ending(None), (29, true));
    assert_eq!(ending(Some(1000)), (29, true));
    assert_eq!(ending(Some(5)), (5, false));
    assert_eq!(ending(Some(0)), (0, false));
}

#[test]
fn a_game_that_never_ends_stops_after_fifteen_minutes() {
    let outcome = play(&Flags { autoplay: false, ..bot_flags() }).unwrap();
    assert_eq!((outcome.game.pilot, outcome.summary.ticks), (Pilot::Nobody, 15 * 60 * 60));
}

#[test]
fn the_json_summary_is_one_line_with_the_games_own_fields() {
    let summary = play(&Flags { ticks: Some(0), ..bot_flags() }).unwrap().summary;
    let expected = serde_json::json!({
        "game": "toy", "seed": 7, "ticks": 0, "score": 0, "game_over": false,
        "checksum": "000000000004ddff", "level": 3,
    });
    assert_eq!(summary.to_json(), expected);
    assert!(!summary.to_json().to_string().contains('\n'));
}

#[test]
fn the_screenshot_is_the_last_frame() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("last.png");
    play(&Flags { screenshot: Some(path.clone()), ..bot_flags() }).unwrap();
    let picture = Pixmap::load_png(path).unwrap();
    assert_eq!((picture.width(), picture.height()), (12, 8));
    assert_eq!(u64::from(picture.pixel(0, 0).unwrap().blue()), WINNING_SCORE);
}

#[test]
fn an_unwritable_output_is_reported_before_the_game_is_built() {
    let folder = tempfile::tempdir().unwrap();
    for path in [folder.path().join("missing/run.replay"), folder.path().to_owned()] {
        let flags = Flags { record: Some(path.clone()), ..bot_flags() };
        let message = message(demo_shell::play::<Toy>(&flags, |_| panic!("too late")));
        assert!(message.starts_with(&format!("cannot write {}: ", path.display())), "{message}");
    }
}

#[test]
fn a_screenshot_never_overwrites_the_replay() {
    let folder = tempfile::tempdir().unwrap();
    let path = Some(folder.path().join("run"));
    let message = message(play(&Flags { record: path.clone(), screenshot: path, ..bot_flags() }));
    assert!(message.contains("would overwrite the recording"), "{message}");
}

#[test]
fn the_sound_never_overwrites_another_file_of_the_run() {
    let folder = tempfile::tempdir().unwrap();
    let path = Some(folder.path().join("run"));
    let flags = Flags { screenshot: path.clone(), sound: path, ..bot_flags() };
    let message = message(demo_shell::play::<Toy>(&flags, |_| panic!("too late")));
    assert!(message.contains("the sound would overwrite the screenshot"), "{message}");
}

#[test]
fn the_bot_and_a_replay_cannot_both_play() {
    let error = Flags::try_parse_from(["toy", "--autoplay", "--replay", "file"]).unwrap_err();
    assert_eq!(error.kind(), clap::error::ErrorKind::ArgumentConflict);
}

#[test]
fn a_recording_never_overwrites_the_replay_however_that_is_spelt() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run");
    std::fs::create_dir(folder.path().join("inner")).unwrap();
    play(&Flags { record: Some(path.clone()), ..bot_flags() }).unwrap();
    let whole = std::fs::read(&path).unwrap();
    let record = Some(folder.path().join("inner/../run"));
    let message = message(play(&Flags { record, ticks: Some(3), ..replay_flags(&path) }));
    assert!(message.contains("the recording would overwrite the replay"), "{message}");
    assert_eq!(std::fs::read(&path).unwrap(), whole);
}

#[cfg(target_os = "linux")]
#[test]
fn sound_to_a_pipe_is_refused_before_the_run() {
    use std::os::fd::AsRawFd;

    let (_reader, writer) = std::io::pipe().unwrap();
    let sound = Some(format!("/dev/fd/{}", writer.as_raw_fd()).into());
    let flags = Flags { sound, ..bot_flags() };
    let message = message(demo_shell::play::<Toy>(&flags, |_| panic!("too late")));
    assert!(message.contains("cannot go to a pipe"), "{message}");
}
