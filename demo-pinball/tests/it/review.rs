//! The warnings of `--check`.

use std::fs;
use std::path::Path;

use demo_pinball::{review, table};
use ecs_tiled::Source;

use crate::support::*;

fn fault(name: &str) -> String {
    fs::read_to_string(crate_file("tests/fixtures/faults").join(name)).unwrap()
}

fn warnings(map: &str) -> Vec<String> {
    review(&table::load(Source::embedded("test.tmx", map), Path::new("test.tmx")).unwrap().world)
}

/// A small table that gets no warning, with `objects` added.
fn sound_table(objects: &str) -> String {
    fault("components-alone.tmx").replace("</objectgroup>", &format!("{objects}</objectgroup>"))
}

#[track_caller]
fn assert_warns(map: &str, expected: &[&str]) {
    let found = warnings(map);
    let matches = found.iter().zip(expected).all(|(found, expected)| found.contains(expected));
    assert!(matches && found.len() == expected.len(), "{found:#?}");
}

fn point(id: u32, components: &[(&str, &str)]) -> String {
    object(&format!(r#"id="{id}" x="50" y="50""#), components)
}

#[test]
fn sound_tables_get_no_warning() {
    for builtin in TABLES {
        assert_eq!(review(&builtin.load()), [""; 0]);
    }
    assert_warns(&sound_table(""), &[]);
}

#[test]
fn what_goes_wrong_in_play_is_named_with_its_object_or_place() {
    assert_warns(&fault("blocked-lane.tmx"), &[r#"object 11 "lid" blocks the ball at (435, 62"#]);
    assert_warns(
        &fault("no-outer-wall.tmx"),
        &["escaped from the playfield near (435, ", "a game cannot start"],
    );
    assert_warns(
        &fault("hole-blocked.tmx"),
        &["no object has a `flipper`", "object 4: ", "a game cannot end"],
    );
}

#[test]
fn a_game_that_cannot_end_is_told_why() {
    let floor =
        r#"<object id="20" name="floor" type="Bumper" x="10" y="680" width="410" height="9"/>"#;
    assert_warns(&sound_table(floor), &[r#"keeps hitting object 20 "floor""#]);

    let extra = member("extra_balls", "int", 1);
    let giver = r#"id="20" type="Rollover" x="425" y="400" width="20" height="9""#;
    assert_warns(
        &sound_table(&object(giver, &[("award", &extra)])),
        &["the `award` of object 20 keeps giving it back"],
    );
}

#[test]
fn loops_of_switches_are_found_unless_a_light_ends_them() {
    assert_warns(&fault("switch-fires-itself.tmx"), &[r#"11 "loop": its `switch` fires itself"#]);

    let fires = |id| references("fires", &[id]);
    let first = point(20, &[("switch", &fires(21))]);
    let second = point(21, &[("switch", &fires(20))]);
    assert_warns(&sound_table(&(first.clone() + &second)), &["itself, by way of object 21"]);
    let guarded = point(21, &[("switch", &fires(20)), ("light", ""), ("while_lit", "")]);
    assert_warns(&sound_table(&(first + &guarded)), &[]);

    let (members, lights) = (references("members", &[21]), references("lights", &[21]));
    let bank = point(20, &[("bank", &members), ("switch", &lights)]) + &point(21, &[("light", "")]);
    assert_warns(&sound_table(&bank), &["object 20: its `switch` is part of a loop"]);
}

#[test]
fn idle_and_misplaced_objects_are_named() {
    let objects = [
        r#"<object id="20" type="Post" x="900" y="9" width="9" height="9"/>"#.to_owned(),
        object(r#"id="21" x="-50" y="-50""#, &[("bank", "")]),
        point(22, &[("score", ""), ("switch", &references("fires", &[23]))]),
        point(23, &[("score", "")]),
        point(24, &[("score", ""), ("sensor", ""), ("light", ""), ("while_lit", "")]),
        point(25, &[("score", ""), ("bank", &references("members", &[9, 8]))]),
        point(26, &[("score", ""), ("bank", &references("members", &[9]))]),
    ];
    let mut found = warnings(&sound_table(&objects.concat()));
    found.sort();
    let expected = [
        "object 20: it is off the table",
        "object 21: its `bank` is empty",
        "object 22: nothing can fire its `score`: it has no `collider`",
        "object 23: nothing can fire its `score`",
        "object 24: nothing can fire its `score`: it has a `while_lit`",
        "object 25: nothing can fire its `score`: nothing ever lights object 8,",
    ];
    let matches = found.iter().zip(expected).all(|(found, start)| found.starts_with(start));
    assert!(matches && found.len() == expected.len(), "{found:#?}");
}

#[test]
fn rules_must_fit_the_panel() {
    let rules = member("rules", "string", "Too long. ".repeat(8) + &"&#10;Short".repeat(8));
    let playfield = r#"id="1" type="Playfield" x="0" y="0" width="460" height="800""#;
    let map = sound_table("")
        .replace(&format!("<object {playfield}/>"), &object(playfield, &[("table", &rules)]));
    assert_warns(&map, &["line 1 is so long", "it has 9 lines, and only 8"]);
}
