//! Whose scores and saves are whose.

use std::fs;
use std::path::Path;

use demo_pinball::buttons::{NEXT_TABLE, RESTART, REWIND};
use demo_pinball::resources::Tick;
use demo_pinball::storage::{SAVE_FILE, SCORE_FILE, write_save};
use demo_pinball::{Options, table};
use demo_shell::{Game, Key, Pilot};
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
    let kept = json!([{"score": cabinet.game.score(), "assisted": false}]);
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

    let mut abyss = open(folder, None);
    abyss.hold(NEXT_TABLE, 1);
    let [one, two] = files.map(|file| open(folder, Some(&file)));
    assert_eq!([open(folder, None), abyss, one, two].map(after_f9), [10, 20, 30, 40].map(Tick));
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
