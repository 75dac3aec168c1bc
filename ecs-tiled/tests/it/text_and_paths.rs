//! Text encodings, line ends and paths, as people really save them.

use crate::game::{Look, World};
use crate::stored_levels::assert_is_the_fixture;
use crate::support::*;
use ecs_core::prelude::*;
use ecs_tiled::{Loader, Map, Source, Value};
use std::fs;

const PARTS: [&str; 3] = ["parts/heavy.tj", "parts/things.tsx", "game.tiled-project"];

/// The fixture in memory, with every file saved another way.
fn resaved(map: &str, save: impl Fn(String) -> Vec<u8>) -> Source {
    let read = |name| save(fs::read_to_string(fixture(name)).unwrap().replace("\r\n", "\n"));
    let source =
        Source::embedded("levels/level.json", read(map)).project("./levels/game.tiled-project");
    PARTS
        .into_iter()
        .fold(source, |source, name| source.with_file(format!("levels/{name}"), read(name)))
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    let utf16 = |text: String| {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    for map in ["level.tmx", "level.tmj"] {
        assert_is_the_fixture(resaved(map, String::into_bytes));
        assert_is_the_fixture(resaved(map, |text| format!("\u{feff}{text}").into()));
        assert_is_the_fixture(resaved(map, |text| text.replace('\n', "\r\n").into()));
        assert_is_the_fixture(resaved(map, utf16));
    }
}

#[test]
fn tiled_1_9_spells_type_as_class() {
    let as_1_9 = |text: String| {
        text.replace(r#"type="Bumper""#, r#"class="Bumper""#)
            .replace(r#"type="Post""#, r#"class="Post""#)
    };
    assert_is_the_fixture(resaved("level.tmx", |text| as_1_9(text).into()));
}

#[test]
fn paths_may_be_in_any_script_and_lead_upwards() {
    let folder = tempfile::tempdir().unwrap();
    let [map, template] =
        ["уровни/一.tmx", "قوالب/my post.tx"].map(|name| folder.path().join(name));
    [&map, &template].iter().for_each(|file| fs::create_dir(file.parent().unwrap()).unwrap());
    let sound =
        r#"<properties><property name="sound" type="file" value="../音/a.wav"/></properties>"#;
    fs::write(&template, format!(r#"<template><object name="柱">{sound}</object></template>"#))
        .unwrap();
    fs::write(&map, tmx(r#"<object id="1" template="..\قوالب\my post.tx"/>"#)).unwrap();
    let read = Map::read(&Source::file(&map)).unwrap();
    assert_eq!(read.objects[0].name, "柱");
    assert_eq!(read.objects[0].properties.get("sound"), Some(&Value::File("../音/a.wav".into())));
    assert_eq!(read.files, [map, template]);
}

#[test]
fn an_embedded_map_never_reads_the_disk() {
    let on_disk = fixture("parts/heavy.tj");
    let error =
        Map::read(&source(&format!(r#"<object id="1" template="{}"/>"#, on_disk.display())));
    assert!(error.unwrap_err().to_string().contains("not among the embedded files"));
}

#[test]
fn every_path_can_have_the_projects_folder_as_its_base() {
    // The editor copies the whole of an archetype's member when one part of it is edited.
    let edited = component("look", &member("sound", "file", "../sounds/ding.wav"));
    let objects = object(1, r#"type="Bumper""#, "") + &object(2, r#"type="Bumper""#, &edited);
    let objects = objects + r#"<object id="3" template="../parts/heavy.tj"/>"#;
    let map = tmx(&objects)
        .replace("</map>", r#"<imagelayer><image source="sky.png"/></imagelayer></map>"#);
    let source = Source::embedded("game/levels/a.tmx", map)
        .with_file("game/parts/heavy.tj", std::fs::read(fixture("parts/heavy.tj")).unwrap())
        .with_file("game/levels/sky.png", "pixels")
        .with_tiles()
        .paths_from("game");
    let mut world = World::new();
    let loaded = Loader::new(source.clone()).strict(true).load(&mut world).unwrap();
    let sounds =
        [1, 2, 3].map(|id| get::<Look, _>(&world, &loaded, id).unwrap().sound.to_str().unwrap());
    assert_eq!(sounds, ["sounds/ding.wav", "sounds/ding.wav", "parts/thud.wav"]);
    let sky = &loaded.map.images().next().unwrap().path;
    assert_eq!((&**sky, source.read(sky).unwrap()), ("levels/sky.png", b"pixels".into()));
    assert!(
        source.read("sky.png").unwrap_err().to_string().ends_with("not among the embedded files")
    );
}
