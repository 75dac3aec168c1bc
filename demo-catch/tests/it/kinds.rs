//! Kinds of item that a tuning file adds.

use crate::play::Play;
use demo_catch::components::{Position, Prize, Sprite, State, Velocity};
use demo_catch::tuning::Tuning;
use demo_catch::{Catch, Options, RESTART};
use demo_shell::{DroppedFile, Flags, Game, Host, Pilot};
use ecs_core::prelude::*;
use std::collections::BTreeSet;

const PEARS: &str = include_str!("../../pears.json");

fn with_file(file: &str) -> Play {
    let mut play = Play::at_title(1);
    let files = [DroppedFile::new("file.json", file)];
    play.game.open(&files, &mut Host::detached(Pilot::Human)).unwrap();
    play
}

#[test]
fn one_item_in_three_is_a_pear_in_any_lane_and_it_scores() {
    let mut play = with_file(PEARS);
    let mut lanes = Vec::new();
    for _ in 0..150 {
        play.tap(RESTART);
        let (world, [item]) = (&play.game.world, play.falling()[..].try_into().unwrap());
        if world.get::<Sprite>(item) == Some(&Sprite::Pear) {
            assert!(world.has::<Prize>(item) && world.get::<Velocity>(item).unwrap().speed == 4.0);
            lanes.push(world.get::<Position>(item).unwrap().x as u32);
        }
    }
    assert!((35..65).contains(&lanes.len()), "{}", lanes.len());
    assert_eq!(BTreeSet::from_iter(lanes), [128, 160, 192].into());
    assert_eq!(play.drop_item(1, |world| world.stamp_named("Pear").unwrap()), State::Caught);
    assert_eq!(play.game.score(), 1);
}

#[test]
fn a_kind_that_is_no_falling_item_is_refused() {
    let many: Vec<_> = (0..101).map(|n| format!(r#""K{n}":{{"extends":"Bad"}}"#)).collect();
    for (file, cause) in [
        (r#"{"Rock":{"extends":"Item"}}"#, "`Rock` is not a falling item"),
        (r#"{"Twin":{"extends":"Player","prize":null}}"#, "`Twin` is not a falling item"),
        (r#"{"Kite":{"extends":"Good","velocity":{"yv":0}}}"#, "`Kite`, component `velocity`"),
        (&format!("{{{}}}", many.join(",")), "more than 100 kinds"),
    ] {
        let error = format!("{:#}", Tuning::parse(file.as_bytes()).unwrap_err());
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_replay_holds_every_template_and_kind() {
    let folder = tempfile::tempdir().unwrap();
    let path = Some(folder.path().join("run"));
    let mut options = Options::default();
    options.tuning = Some(concat!(env!("CARGO_MANIFEST_DIR"), "/pears.json").into());
    let flags = Flags { headless: true, seed: Some(1), ticks: Some(900), ..Flags::default() };
    let record = Flags { autoplay: true, record: path.clone(), ..flags.clone() };
    let played = demo_shell::play(&record, |launch| Catch::launch(launch, &options)).unwrap();

    let replayed = demo_shell::play(&Flags { replay: path, ..flags }, |launch| {
        let setup: serde_json::Value = serde_json::from_slice(launch.setup.unwrap())?;
        // No later change to the declaration can reach a value that the replay states.
        assert_eq!(setup["Player"]["velocity"]["speed"], 8.0);
        Catch::launch(launch, &Options::default())
    });
    assert_eq!(replayed.unwrap().summary, played.summary);
}

#[test]
fn a_saved_tuning_file_keeps_the_kinds() {
    let play = with_file(PEARS);
    assert_eq!(with_file(&play.game.tuning_file()).game.checksum(), play.game.checksum());
}
