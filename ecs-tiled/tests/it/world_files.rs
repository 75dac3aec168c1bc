//! `.world` files.

use crate::generated_maps::scene;
use crate::support::misread;
use ecs_tiled::{Map, Source, WorldFile};
use serde_json::json;

#[test]
fn a_world_lists_its_maps_and_matches_its_patterns() {
    let read = |world: serde_json::Value| {
        let source = Source::embedded("w/all.world", world.to_string()).with_tiles();
        let names = ["w/m_1_-2.tmx", "w/m_0_0.tmx", "w/other.tmx", "m_5_5.tmx"];
        WorldFile::read(
            &names.iter().fold(source, |s, name| s.with_file(name, scene("", false, ""))),
        )
    };
    let pattern = json!({ "regexp": r"m_(-?\d+)_(-?\d+)\.tmx", "multiplierX": 100, "multiplierY": 50.0, "offsetX": 7 });
    let listed =
        json!({ "fileName": "../m_5_5.tmx", "x": -10.0, "y": 20, "width": 1, "height": 2 });
    let maps = read(json!({ "maps": [listed], "patterns": [pattern] })).unwrap().maps;
    let places = maps
        .iter()
        .map(|map| (map.path.to_string_lossy().replace('\\', "/"), map.position, map.size));
    let expected = [
        ("m_5_5.tmx", [-10, 20], [1, 2]),
        ("w/m_0_0.tmx", [7, 0], [100, 50]),
        ("w/m_1_-2.tmx", [107, -100], [100, 50]),
    ];
    assert_eq!(
        Vec::from_iter(places),
        expected.map(|(path, at, size)| (path.to_owned(), at, size))
    );
    assert_eq!(Map::read(&maps[0].source).unwrap().tile_layers().count(), 3);

    let error = |world| read(world).unwrap_err().to_string();
    assert_eq!(error(json!({ "score": 3 })), "w/all.world: this JSON is not a Tiled world");
    let expected = r#"w/all.world: pattern "m_(.)": it needs two groups, which capture x and y"#;
    assert_eq!(error(json!({ "patterns": [{ "regexp": "m_(.)" }] })), expected);
}

#[test]
fn a_map_with_no_place_or_no_file_is_refused() {
    let error = |world: serde_json::Value| {
        WorldFile::read(&Source::embedded("w", world.to_string())).unwrap_err().to_string()
    };
    for world in [
        json!({ "maps": [{ "fileName": "a.tmx", "x": null }] }),
        json!({ "patterns": [{ "regexp": "(.)(.)", "multiplierX": null }] }),
    ] {
        let error = error(world);
        assert!(error.starts_with("w: line 1, column ") && error.contains("null"), "{error}");
    }
    for name in ["", " ", "maps/", ".."] {
        assert_eq!(
            error(json!({ "maps": [{ "fileName": "a.tmx" }, { "fileName": name }] })),
            format!("w: map 2: `fileName` {name:?} names no file")
        );
    }
}

#[test]
fn a_pattern_that_would_be_slow_is_refused_and_a_long_one_is_not() {
    let error = WorldFile::read(&misread("slow-patterns.world")).unwrap_err().to_string();
    assert!(error.contains(r#"pattern "(?:(?:.?){100}"#) && error.contains("limit"), "{error}");

    let name = "a rather long name for one part of the overworld ".repeat(4);
    let world =
        json!({ "patterns": [{ "regexp": name.clone() + r"(-?\d{1,9})_(-?\d{1,9})\.tm[xj]" }] });
    let source = Source::embedded("w", world.to_string()).with_file(name + "3_-4.tmj", "");
    assert_eq!(WorldFile::read(&source).unwrap().maps[0].position, [3, -4]);
}
