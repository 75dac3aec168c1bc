//! The game as a player meets it: buttons, keys, clicks and the picture.

use std::fs;

use demo_pinball::buttons::*;
use demo_pinball::resources::Tick;
use demo_pinball::storage::ScoreFile;
use demo_pinball::{Options, Pinball, table};
use demo_shell::{Buttons, Canvas, Event, Game, Key, Pilot};
use ecs_core::prelude::*;

use crate::player::Cabinet;
use crate::support::*;

#[test]
fn the_attract_mode_plays_for_no_points_until_a_game_starts() {
    let mut cabinet = Cabinet::new(Pilot::Human, Options::default());
    cabinet.hold(Buttons::NONE, 900);
    assert!(game(cabinet.game.world()).score > 0 && cabinet.game.score() == 0);
    cabinet.hold(NEXT_TABLE, 3);
    assert_eq!(table::name(cabinet.game.world()), "Abyss");
    cabinet.hold(START, 1);
    assert_eq!(cabinet.game.checksum(), TABLES[1].load().checksum());
}

#[test]
fn rewinding_goes_back_exactly_and_at_most_ten_seconds() {
    let mut cabinet = Cabinet::new(Pilot::Human, Options::default());
    cabinet.autoplay(300);
    let oldest = cabinet.game.checksum();
    cabinet.autoplay(480);
    let (recent, picture) = (cabinet.game.checksum(), cabinet.picture());
    cabinet.autoplay(120);
    assert!(cabinet.picture() != picture);

    cabinet.hold(REWIND, 120);
    assert_eq!(cabinet.game.checksum(), recent);
    cabinet.hold(REWIND, 1000);
    assert_eq!(cabinet.game.checksum(), oldest);
}

#[test]
fn f9_returns_to_f5_even_in_another_run_on_another_table() {
    let folder = tempfile::tempdir().unwrap();
    let options = Options { data_folder: Some(folder.path().into()), ..Options::default() };
    let mut first =
        Cabinet::new(Pilot::Human, Options { builtin: Some(TABLES[1]), ..options.clone() });
    first.autoplay(400);
    first.key(Key::F5);

    let mut second = Cabinet::new(Pilot::Human, options.clone());
    second.picture();
    second.key(Key::F9);
    assert_eq!(second.game.checksum(), first.game.checksum());
    let table_rows = |picture: Vec<u8>| {
        picture.chunks(820 * 4).map(|row| row[..460 * 4].to_vec()).collect::<Vec<_>>()
    };
    assert!(table_rows(second.picture()) == table_rows(first.picture()));

    let mut replay = Cabinet::new(Pilot::Replay, options);
    replay.key(Key::F9);
    assert_eq!(*replay.game.world().resource::<Tick>(), Tick(0));
}

#[test]
fn only_a_persons_finished_game_is_a_high_score_and_only_once() {
    for (pilot, entries) in [(Pilot::Human, 1), (Pilot::Bot, 0)] {
        let folder = tempfile::tempdir().unwrap();
        let mut cabinet = Cabinet::new(
            pilot,
            Options { data_folder: Some(folder.path().into()), ..Options::default() },
        );
        cabinet.lose();
        let score = cabinet.game.score();
        cabinet.hold(REWIND, 60);
        cabinet.hold(Buttons::NONE, 1200);
        assert!(!cabinet.game.is_over(), "the attract mode should be back");

        let mut scores = ScoreFile::new(folder.path());
        scores.refresh().unwrap();
        let kept: Vec<_> = scores.of("Nova").iter().map(|entry| entry.score).collect();
        assert_eq!(kept, vec![score; entries]);
    }
}

#[test]
fn the_debug_view_selects_what_is_clicked_and_steps() {
    let mut cabinet = Cabinet::new(Pilot::Human, Options::default());
    let bumper = named(cabinet.game.world(), "bumper 1");
    let spot = position(cabinet.game.world(), bumper);
    let click = Event::Click { x: spot.x, y: spot.y };
    cabinet.press_f1();
    let unselected = cabinet.picture();
    cabinet.game.event(click, &mut cabinet.host);
    assert_eq!(cabinet.game.inspected(), Some(bumper));
    assert!(cabinet.picture() != unselected);
    cabinet.game.event(click, &mut cabinet.host);
    assert_eq!(cabinet.game.inspected(), Some(named(cabinet.game.world(), "bumper 1 glow")));

    cabinet.key(Key::KeyN);
    assert!(cabinet.host.is_paused());
    cabinet.press_f1();
    assert!(cabinet.host.is_paused() && cabinet.game.inspected().is_none());
}

#[test]
fn a_saved_table_reloads_and_a_broken_one_keeps_the_old() {
    let folder = tempfile::tempdir().unwrap();
    let (path, template) = (folder.path().join("mine.tmx"), folder.path().join("part.tx"));
    fs::write(&path, map("")).unwrap();
    let mut cabinet =
        Cabinet::new(Pilot::Human, Options { table: Some(path.clone()), ..Options::default() });
    cabinet.autoplay(20);
    let (before, picture) = (cabinet.game.checksum(), cabinet.picture());

    fs::write(&path, map(r#"<object id="1" name="new" template="part.tx" x="5" y="5"/>"#)).unwrap();
    cabinet.game.frame(&mut cabinet.host);
    assert!(cabinet.game.table_error().unwrap().contains("part.tx"));
    assert_eq!(cabinet.game.checksum(), before);
    assert!(cabinet.picture() != picture);

    fs::write(&template, r#"<template><object type="Post" width="9" height="9"/></template>"#)
        .unwrap();
    cabinet.game.frame(&mut cabinet.host);
    assert_eq!(cabinet.game.table_error(), None);
    assert_eq!(
        position(cabinet.game.world(), named(cabinet.game.world(), "new")),
        [9.5, 9.5].into()
    );
}

#[test]
fn every_pixel_is_painted_at_any_window_size() {
    let mut cabinet = Cabinet::new(Pilot::Human, Options::default());
    cabinet.autoplay(200);
    for scale in [0.01, 0.37, 1.0, 1.35] {
        let mut canvas = Canvas::new(Pinball::SIZE, scale);
        cabinet.game.draw(&mut canvas);
        assert!(canvas.pixmap().pixels().iter().all(|pixel| pixel.alpha() == 255), "at {scale}");
    }
}

#[test]
fn a_game_with_points_can_be_restarted() {
    let mut cabinet = Cabinet::new(Pilot::Human, Options::default());
    cabinet.autoplay(600);
    assert!(cabinet.game.score() > 0);
    cabinet.hold(RESTART, 1);
    assert_eq!(cabinet.game.checksum(), TABLES[0].load().checksum());
}

#[test]
fn a_game_is_rewound_from_its_end_except_in_a_replay_of_revision_1() {
    for (revision, over) in [(1, true), (2, false)] {
        let mut cabinet = Cabinet::of_revision(revision, Pilot::Replay, Options::default());
        cabinet.lose();
        cabinet.hold(Buttons::NONE, 100);
        cabinet.hold(REWIND, 300);
        assert_eq!(cabinet.game.is_over(), over);
        assert_eq!(game(cabinet.game.world()).in_play == 0, over);
    }
}

#[test]
fn a_sprite_is_seen_unless_a_designer_made_it_transparent() {
    let red = member("stroke", "color", "#ffff0000");
    let clear = member("width", "float", 4);
    let filled = member("fill", "color", "#ffff0000");
    let (disc, line) = ("<ellipse/>", r#"<polyline points="0,0 90,90"/>"#);
    let picture = |objects: &str| {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("mine.tmx");
        fs::write(&path, map(objects)).unwrap();
        Cabinet::new(Pilot::Bot, Options { table: Some(path), ..Options::default() }).picture()
    };
    let empty = picture("");
    for (members, shape, seen) in [
        ("", disc, true),
        ("", line, true),
        (&red, disc, true),
        (&filled, line, true),
        (&clear, disc, false),
    ] {
        let part = object(r#"id="1" x="99" y="99" width="60" height="60""#, &[("sprite", members)]);
        let part = part.replace("</object>", &format!("{shape}</object>"));
        assert_eq!(picture(&part) != empty, seen, "{part}");
    }
}
