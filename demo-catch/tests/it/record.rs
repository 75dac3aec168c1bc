//! The best score, from one run to the next.

use crate::play::Play;
use demo_catch::world::World;
use demo_catch::{Options, START};
use demo_shell::tiny_skia::IntRect;
use demo_shell::{Canvas, DroppedFile, Game, Host, Launch, Pilot};
use std::fs;
use std::path::Path;

const VERSION_1: &str = include_str!("../fixtures/best-v1.json");

fn open(folder: &Path, pilot: Pilot) -> Play {
    let mut options = Options::default();
    options.data_folder = Some(folder.to_owned());
    Play::launched(Launch::new(1, pilot, 1), &options)
}

fn score(play: &mut Play, points: u32) {
    play.tap(START);
    for _ in 0..points {
        play.drop_item(1, World::spawn_good);
    }
}

#[test]
fn the_best_score_is_shown_in_the_next_run_and_is_in_no_checksum() {
    let folder = tempfile::tempdir().unwrap();
    let folder = &folder.path().join("new");
    let (mut first, mut other_window) = (open(folder, Pilot::Human), open(folder, Pilot::Human));
    score(&mut first, 2);
    score(&mut other_window, 1);
    score(&mut open(folder, Pilot::Bot), 3);
    assert_eq!(fs::read_to_string(folder.join("best.json")).unwrap(), VERSION_1);

    let (mut next, mut fresh) = (open(folder, Pilot::Human).game, Play::at_title(1).game);
    assert!(Canvas::screenshot(&mut next) != Canvas::screenshot(&mut fresh));
    assert_eq!(next.checksum(), fresh.checksum());
}

#[test]
fn a_file_that_cannot_be_read_is_named_once_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("best.json");
    let newer = r#"{"format":"catch-best","version":2,"data":[]}"#;
    let as_windows_saves = format!("\u{feff}{VERSION_1}\r\n");
    for (text, cause) in [("{", Some("EOF")), (newer, Some("newer")), (&as_windows_saves, None)] {
        fs::write(&path, text).unwrap();
        let (mut play, mut host) =
            (open(folder.path(), Pilot::Human), Host::detached(Pilot::Human));
        score(&mut play, 1);
        play.game.frame(&mut host);
        let notices: Vec<_> = host.notices().collect();
        match cause {
            Some(cause) => assert!(
                matches!(notices[..], [one] if one.contains("best.json") && one.contains(cause)),
                "{notices:?}"
            ),
            None => assert!(notices.is_empty(), "{notices:?}"),
        }
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

/// Loses the game, and says whether its sign has the green of a new best score.
fn celebrates(play: &mut Play) -> bool {
    play.drop_item(0, World::spawn_good);
    let line = IntRect::from_xywh(80, 116, 160, 8).unwrap();
    let line = Canvas::screenshot(&mut play.game).clone_rect(line).unwrap();
    line.pixels().iter().any(|it| [it.red(), it.green(), it.blue()] == [0x84, 0xd0, 0x5c])
}

#[test]
fn only_a_best_score_that_is_kept_is_celebrated() {
    let folder = tempfile::tempdir().unwrap();
    let [mut first, mut stale, mut tuned] = [(); 3].map(|()| open(folder.path(), Pilot::Human));
    score(&mut stale, 1);
    score(&mut first, 2);
    let file = [DroppedFile::new("easy.json", r#"{"Item":{"velocity":{"speed":2}}}"#)];
    tuned.game.open(&file, &mut Host::detached(Pilot::Human)).unwrap();
    score(&mut tuned, 3);
    assert_eq!([&mut first, &mut stale, &mut tuned].map(celebrates), [true, false, false]);
}

#[test]
fn a_score_that_could_not_be_written_is_written_later() {
    let folder = tempfile::tempdir().unwrap();
    let in_the_way = folder.path().join("data");
    fs::write(&in_the_way, "").unwrap();
    let mut play = open(&in_the_way, Pilot::Human);
    score(&mut play, 2);
    assert!(!celebrates(&mut play));
    fs::remove_file(&in_the_way).unwrap();
    play.tap(START);
    assert_eq!(fs::read_to_string(in_the_way.join("best.json")).unwrap(), VERSION_1);
}
