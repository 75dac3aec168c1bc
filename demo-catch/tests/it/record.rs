//! The best score, from one run to the next.

use crate::play::Play;
use demo_catch::world::World;
use demo_catch::{Options, START};
use demo_shell::{Canvas, Game, Host, Launch, Pilot};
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
