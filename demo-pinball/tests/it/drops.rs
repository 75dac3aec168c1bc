//! Tables that are dropped on the game, as a page hands them over.

use std::fs;
use std::path::Path;

use demo_pinball::buttons::NEXT_TABLE;
use demo_pinball::resources::Tick;
use demo_pinball::storage::SCORE_FILE;
use demo_pinball::{Options, table};
use demo_shell::{Buttons, DroppedFile, Game, Key, Pilot};
use ecs_core::prelude::*;
use serde_json::{Value, json};

use crate::player::Cabinet;
use crate::support::*;

const TARGET: &str = r#"<object id="1" type="Rollover" x="900" y="500" width="90" height="9"/>"#;

fn drop_map(cabinet: &mut Cabinet, path: &str, text: &str) {
    cabinet.game.open(&[DroppedFile::new(path, text)], &mut cabinet.host).unwrap();
}

fn with_map(folder: &Path, path: &str, text: &str) -> Cabinet {
    let options = Options { data_folder: Some(folder.into()), ..Options::default() };
    let mut cabinet = Cabinet::new(Pilot::Human, options);
    drop_map(&mut cabinet, path, text);
    cabinet
}

#[test]
fn a_drop_asks_before_it_ends_a_game() {
    let mut cabinet = Cabinet::new(Pilot::Human, Options::default());
    cabinet.autoplay(600);
    let before = cabinet.game.checksum();
    drop_map(&mut cabinet, "mine.tmx", &map(""));
    cabinet.answer(false);
    assert_eq!(cabinet.game.checksum(), before);
    drop_map(&mut cabinet, "mine.tmx", &map(""));
    cabinet.answer(true);
    assert_eq!(table::name(cabinet.game.world()), "Untitled");
}

#[test]
fn tab_reaches_the_built_in_tables_and_the_latest_drop() {
    let mut cabinet = Cabinet::new(Pilot::Human, Options::default());
    drop_map(&mut cabinet, "first.tmx", &map(""));
    drop_map(&mut cabinet, "second.tmx", &map(TARGET));
    let dropped = cabinet.game.checksum();
    let titles = [(); 3].map(|()| {
        cabinet.hold(Buttons::NONE, 1);
        cabinet.hold(NEXT_TABLE, 1);
        table::name(cabinet.game.world()).to_owned()
    });
    assert_eq!(titles, ["Nova", "Abyss", "Untitled"]);
    assert_eq!(cabinet.game.checksum(), dropped);
}

#[test]
fn a_dropped_table_is_known_by_its_text_and_not_by_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, text) = (folder.path(), map(TARGET));
    let mut cabinet = with_map(folder, "mine.tmx", &text);
    cabinet.autoplay(31);
    cabinet.key(Key::F5);

    let from_windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for (path, text, tick) in
        [("tables/mine.tmx", &text, 30), ("mine.tmx", &from_windows, 30), ("mine.tmx", &map(""), 0)]
    {
        let mut cabinet = with_map(folder, path, text);
        cabinet.key(Key::F9);
        assert_eq!(*cabinet.game.world().resource::<Tick>(), Tick(tick), "{path}");
    }
}

#[test]
fn a_dropped_table_finds_what_was_kept_under_its_place_in_the_drop() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, key) = (folder.path(), "Untitled (tables/mine.tmx)");
    let old = json!({"score": 999_999_999, "assisted": false});
    let stored = json!({"format": "pinball-scores", "version": 1, "data": {key: [old]}});
    fs::write(folder.join(SCORE_FILE), stored.to_string()).unwrap();
    fs::create_dir(folder.join("saves")).unwrap();
    let save = folder.join(format!("saves/untitled-{:08x}.json", crc32fast::hash(key.as_bytes())));
    fs::copy(crate_file("tests/fixtures/save-v1.json"), save).unwrap();

    let text = fs::read_to_string(crate_file("tests/fixtures/faults/components-alone.tmx"));
    let mut cabinet = with_map(folder, "tables/mine.tmx", &text.unwrap());
    cabinet.finish(Game::autoplay);
    let kept: Value = serde_json::from_slice(&fs::read(folder.join(SCORE_FILE)).unwrap()).unwrap();
    let new = json!([old, {"score": cabinet.game.score(), "assisted": false}]);
    assert!(kept["data"].as_object().unwrap().values().any(|list| *list == new), "{kept}");
    cabinet.key(Key::F9);
    assert_eq!(*cabinet.game.world().resource::<Tick>(), Tick(900));
}

#[test]
fn a_drop_that_fails_says_first_what_to_do() {
    let nova = fs::read(crate_file("tables/nova.tmx")).unwrap();
    for (name, bytes, advice) in [
        ("nova.tmx", &nova[..], "drop their folder"),
        ("notes.json", b"[1, 2]", "one .tmx or .tmj map"),
    ] {
        let mut cabinet = Cabinet::new(Pilot::Human, Options::default());
        let error = cabinet.game.open(&[DroppedFile::new(name, bytes)], &mut cabinet.host);
        let message = format!("{:#}", error.unwrap_err());
        let lines: Vec<_> = message.lines().collect();
        assert!(lines[0].contains(advice) && lines.len() <= 2, "{message}");
    }
}
