//! Whose scores and saves are whose.

use std::fs;
use std::path::Path;

use demo_pinball::buttons::{NEXT_TABLE, RESTART, REWIND};
use demo_pinball::resources::Tick;
use demo_pinball::storage::{SAVE_FILE, SCORE_FILE, write_save};
use demo_pinball::{Builtin, Options, table};
use demo_shell::{Buttons, Game, Key, Pilot};
use ecs_core::prelude::*;
use serde_json::{Value, json};

use crate::player::Cabinet;
use crate::support::*;

/// The stock tables or the one in `file`, with `folder` as the data folder.
fn open(folder: &Path, file: Option<&Path>) -> Cabinet {
    let (table, data_folder) = (file.map(Path::to_owned), Some(folder.to_owned()));
    Cabinet::new(Pilot::Human, Options { table, data_folder, ..Options::default() })
}

fn scores(folder: &Path) -> Value {
    serde_json::from_slice::<Value>(&fs::read(folder.join(SCORE_FILE)).unwrap()).unwrap()["data"]
        .take()
}

fn key(title: &str, file: &Path) -> String {
    format!("{title} ({})", file.canonicalize().unwrap().display())
}

fn after_f9(mut cabinet: Cabinet) -> Tick {
    cabinet.key(Key::F9);
    *cabinet.game.world().resource()
}

#[test]
fn a_copy_of_nova_leaves_novas_scores_and_save_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, copy) = (folder.path(), crate_file("tables/nova.tmx"));
    fs::copy(crate_file("tests/fixtures/scores-v1.json"), folder.join(SCORE_FILE)).unwrap();
    fs::copy(crate_file("tests/fixtures/save-v1.json"), folder.join(SAVE_FILE)).unwrap();
    let stock = scores(folder)["Nova"].take();

    assert_eq!(after_f9(open(folder, Some(&copy))), Tick(0));
    let mut cabinet = open(folder, Some(&copy));
    cabinet.autoplay(51);
    cabinet.key(Key::F5);
    cabinet.lose();
    let id = scores(folder)[key("Nova", &copy)][0]["game"].take();
    let kept = json!([{"score": cabinet.game.score(), "assisted": false, "game": id}]);
    assert_eq!((&scores(folder)["Nova"], &scores(folder)[key("Nova", &copy)]), (&stock, &kept));
    assert_eq!(after_f9(open(folder, Some(&copy))), Tick(50));
    assert_eq!(after_f9(open(folder, None)), Tick(900));
}

#[test]
fn each_table_has_its_own_save_and_a_replay_writes_none() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let files = ["one.tmx", "two.tmx"].map(|name| folder.join(name));
    let mut stock = open(folder, None);
    for ticks in [11, 21] {
        stock.autoplay(ticks);
        stock.key(Key::F5);
        stock.hold(RESTART, 1);
        stock.hold(NEXT_TABLE, 1);
    }
    for (file, ticks) in files.iter().zip([31, 41]) {
        fs::write(file, map("")).unwrap();
        let mut cabinet = open(folder, Some(file));
        cabinet.autoplay(ticks);
        cabinet.key(Key::F5);
    }
    let options = Options { data_folder: Some(folder.into()), ..Options::default() };
    let mut replay = Cabinet::new(Pilot::Replay, options);
    replay.autoplay(51);
    replay.key(Key::F5);

    let (nova, mut abyss) = (open(folder, None), open(folder, None));
    abyss.hold(NEXT_TABLE, 1);
    let [one, two] = files.map(|file| open(folder, Some(&file)));
    assert_eq!([nova, abyss, one, two].map(after_f9), [10, 20, 30, 40].map(Tick));
}

#[test]
fn a_designers_table_finds_what_version_0_1_stored_under_its_title() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, file) = (folder.path(), crate_file("tests/fixtures/faults/components-alone.tmx"));
    let old = json!({"score": 999_999_999, "assisted": false});
    let stored = json!({"format": "pinball-scores", "version": 1, "data": {"Untitled": [old]}});
    fs::write(folder.join(SCORE_FILE), stored.to_string()).unwrap();
    let mut saved = table::load_file(&file).unwrap().world;
    run(&mut saved, 77, IDLE);
    write_save(&folder.join(SAVE_FILE), &saved).unwrap();

    assert_eq!(after_f9(open(folder, Some(&file))), Tick(77));
    assert_eq!(after_f9(open(folder, None)), Tick(77), "it opens even if the map is gone");
    let mut cabinet = open(folder, Some(&file));
    cabinet.finish(Game::autoplay);
    let new = json!({"score": cabinet.game.score(), "assisted": false});
    assert_eq!(scores(folder)[key("Untitled", &file)], json!([old, new]));
}

#[test]
fn a_game_that_is_rewound_from_its_end_has_one_more_entry_at_most() {
    let folder = tempfile::tempdir().unwrap();
    let mut cabinet = open(folder.path(), None);
    cabinet.lose();
    let mut endings = vec![cabinet.game.score()];
    for _ in 0..20 {
        if endings.len() == 3 {
            break;
        }
        cabinet.hold(REWIND, 600);
        cabinet.finish(Game::autoplay);
        endings.extend(Some(cabinet.game.score()).filter(|score| Some(score) > endings.last()));
    }
    let entry = |score, assisted| json!({"score": score, "assisted": assisted});
    assert_eq!(
        scores(folder.path())["Nova"],
        json!([entry(endings[2], true), entry(endings[0], false)])
    );
}

/// Saves just before the last ball drains.
fn save_late(cabinet: &mut Cabinet) {
    cabinet.lose();
    cabinet.hold(RESTART, 1);
    while (game(cabinet.game.world()).ball, game(cabinet.game.world()).in_play) != (3, 0) {
        let buttons = cabinet.game.unattended(cabinet.input);
        cabinet.hold(buttons, 1);
    }
    cabinet.key(Key::F5);
}

#[test]
fn a_saved_game_has_one_entry_however_often_it_is_loaded_and_finished() {
    for is_finished_first in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        let mut cabinet = open(folder, None);
        save_late(&mut cabinet);
        if is_finished_first {
            cabinet.lose();
        }
        for run in 0..6 {
            if run % 2 == 1 {
                cabinet = open(folder, None);
            }
            cabinet.key(Key::F9);
            cabinet.lose();
        }
        let kept = scores(folder)["Nova"].take();
        let assisted: Vec<_> = kept.as_array().unwrap().iter().map(|it| &it["assisted"]).collect();
        assert_eq!(assisted, [false, !is_finished_first], "another game came first: {kept}");
    }
}

#[test]
fn a_better_ending_of_a_loaded_game_replaces_its_entry() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::copy(crate_file("tests/fixtures/save-v1.json"), folder.join(SAVE_FILE)).unwrap();
    let mut best = 0;
    for pilot in [Game::unattended, Game::autoplay, Game::unattended] {
        let mut cabinet = open(folder, None);
        cabinet.key(Key::F9);
        cabinet.finish(pilot);
        best = best.max(cabinet.game.score());
        let kept = scores(folder)["Nova"].take();
        assert_eq!((&kept[0]["score"], &kept[1]), (&best.into(), &Value::Null));
    }
}

#[test]
fn scores_that_name_their_game_and_the_chosen_table_open() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for (fixture, name) in [
        ("scores-v1-with-games.json", SCORE_FILE),
        ("save-v2.json", SAVE_FILE),
        ("table-v1.json", "table.json"),
    ] {
        fs::copy(crate_file("tests/fixtures").join(fixture), folder.join(name)).unwrap();
    }
    let (mut cabinet, before) = (open(folder, None), scores(folder));
    assert_eq!(table::name(cabinet.game.world()), "Abyss");
    cabinet.key(Key::F9);
    cabinet.lose();
    assert_eq!((table::name(cabinet.game.world()), scores(folder)), ("Nova", before));
}

#[test]
fn f9_never_replaces_a_game_with_the_save_of_another_table() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::copy(crate_file("tests/fixtures/save-v1.json"), folder.join(SAVE_FILE)).unwrap();
    let mut cabinet = open(folder, None);
    cabinet.autoplay(20);
    cabinet.key(Key::F5);
    cabinet.hold(NEXT_TABLE, 1);
    cabinet.autoplay(300);
    let before = cabinet.game.checksum();
    cabinet.key(Key::F9);
    assert!(cabinet.notices().contains("There is no save of this table"));
    assert_eq!((table::name(cabinet.game.world()), cabinet.game.checksum()), ("Abyss", before));
}

#[test]
fn the_bot_never_saves() {
    let folder = tempfile::tempdir().unwrap();
    let options = Options { data_folder: Some(folder.path().into()), ..Options::default() };
    let mut cabinet = Cabinet::new(Pilot::Bot, options);
    cabinet.hold(NEXT_TABLE, 1);
    cabinet.autoplay(20);
    cabinet.key(Key::F5);
    assert!(cabinet.notices().contains("Not while the bot plays"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_person_starts_on_the_table_that_they_chose_last() {
    let folder = tempfile::tempdir().unwrap();
    open(folder.path(), None).hold(NEXT_TABLE, 1);
    for (pilot, builtin, title) in [
        (Pilot::Human, None, "Abyss"),
        (Pilot::Human, Some(Builtin::Nova), "Nova"),
        (Pilot::Bot, None, "Nova"),
    ] {
        let options = Options { builtin, table: None, data_folder: Some(folder.path().into()) };
        assert_eq!(table::name(Cabinet::new(pilot, options).game.world()), title);
    }
}

#[test]
fn a_high_score_that_is_not_saved_is_shown_so_and_tried_again_at_the_end() {
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let obstacle = folders[1].path().join("scores.json.lock");
    fs::create_dir(&obstacle).unwrap();
    let [mut saved, mut unsaved] = [0, 1].map(|index| open(folders[index].path(), None));
    for cabinet in [&mut saved, &mut unsaved] {
        cabinet.lose();
        cabinet.hold(Buttons::NONE, 1);
    }
    assert!(unsaved.picture() != saved.picture());
    fs::remove_dir(&obstacle).unwrap();
    unsaved.game.finish().unwrap();
    assert!(unsaved.picture() == saved.picture());
    assert_eq!(scores(folders[1].path()), scores(folders[0].path()));
}
