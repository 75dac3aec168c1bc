//! Writing types into a project.

use crate::game::*;
use crate::support::*;
use ecs_core::prelude::*;
use ecs_tiled::{Exporter, Loader, Source, export_types};
use serde_json::{Value, json};
use std::collections::HashSet;
use std::fs;
use std::path::Path;

pub fn custom_type(project: &Path, name: &str) -> Value {
    let types = read_json(project)["propertyTypes"].take();
    types
        .as_array()
        .unwrap()
        .iter()
        .find(|custom| custom["name"] == name)
        .cloned()
        .unwrap_or_default()
}

#[test]
fn the_spelling_of_types_has_not_changed() {
    let folder = tempfile::tempdir().unwrap();
    let project = folder.path().join("game.tiled-project");
    let exported = export_types(&World::new(), &project).unwrap();
    assert_eq!((exported.changed, exported.omitted), (true, vec![]));
    assert_eq!(read_json(&project), read_json(&fixture("game.tiled-project")));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_project_that_the_editor_saved_is_still_up_to_date() {
    let folder = tempfile::tempdir().unwrap();
    let project = folder.path().join("p");
    fs::copy(fixture("resaved.tiled-project"), &project).unwrap();
    assert!(!export_types(&World::new(), &project).unwrap().changed);
    crate::stored::assert_is_the_fixture(Source::file(fixture("level.tmx")).project(project));
}

#[test]
fn an_archetype_holds_only_what_differs() {
    let bumper = custom_type(&fixture("game.tiled-project"), "Bumper");
    assert_eq!(bumper["useAs"], json!(["object", "tile"]));
    let body = bumper["members"].as_array().unwrap().iter().find(|member| member["name"] == "body");
    assert_eq!(
        body.unwrap()["value"],
        json!({ "bounce": 0.9, "layers": "3", "velocity": { "y": 1.0 } })
    );
}

#[test]
fn the_rest_of_the_file_is_kept_and_a_second_run_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let project = folder.path().join("проект.tiled-project");
    let own = json!({ "id": 3, "name": "Mood", "type": "enum", "values": ["雨"], "future": 0.1 });
    let before =
        json!({ "commands": [{ "name": "run" }], "folders": ["maps"], "propertyTypes": [own] });
    fs::write(&project, format!("\u{feff}{before:#}").replace('\n', "\r\n")).unwrap();
    assert!(export_types(&World::new(), &project).unwrap().changed);

    let mut after = read_json(&project);
    assert_eq!([&after["commands"], &after["folders"]], [&before["commands"], &before["folders"]]);
    let types = after["propertyTypes"].as_array_mut().unwrap();
    assert_eq!(types[0], own);
    assert_eq!(
        HashSet::<_>::from_iter(types.iter().map(|t| t["id"].as_u64().unwrap())).len(),
        types.len()
    );

    // As the editor saves it: with a colour, and with whole floats as integers.
    types.iter_mut().find(|custom| custom["name"] == "Bumper").unwrap()["color"] =
        json!("#ff112233");
    let saved = after.to_string().replace(".0,", ",").replace(".0}", "}");
    fs::write(&project, &saved).unwrap();
    assert!(!export_types(&World::new(), &project).unwrap().changed);
    assert_eq!(fs::read_to_string(&project).unwrap(), saved);

    let mut world = World::new();
    world.template_mut::<Bumper>().score = Score(11);
    let id = custom_type(&project, "Bumper")["id"].take();
    assert!(export_types(&world, &project).unwrap().changed);
    let bumper = custom_type(&project, "Bumper");
    assert_eq!([&bumper["id"], &bumper["color"]], [&id, &json!("#ff112233")]);
}

#[test]
fn a_file_that_cannot_take_the_types_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let project = folder.path().join("p");
    for (content, expected) in [
        (r#"{"propertyTypes": [{"id": 1, "name": "Side", "values": ["Up"]}]}"#, "own type `Side`"),
        (r#"{"propertyTypes": ["#, "line 1, column 19"),
        (r#"{"propertyTypes": [4]}"#, "not a Tiled project"),
        (r#"{"type": "map", "layers": []}"#, "not a Tiled project"),
        ("<map/>", "not a Tiled project"),
    ] {
        fs::write(&project, content).unwrap();
        let error = export_types(&World::new(), &project).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
        assert_eq!(fs::read_to_string(&project).unwrap(), content);
    }
}

#[test]
fn a_hidden_component_leaves_the_menus_but_not_its_archetype() {
    let folder = tempfile::tempdir().unwrap();
    let (project, map) = (folder.path().join("p"), folder.path().join("a.tmx"));
    let mut world = World::new();
    Exporter::new().hide::<Look>().write(&world, &project).unwrap();
    assert!(custom_type(&project, "look").is_null() && custom_type(&project, "IVec3").is_null());
    assert!(!custom_type(&project, "Bumper").to_string().contains("look"));

    fs::write(&map, tmx(&object(1, r#"type="Bumper""#, ""))).unwrap();
    let loaded =
        Loader::new(Source::file(map).project(project)).strict(true).load(&mut world).unwrap();
    assert_eq!(get(&world, &loaded, 1), Some(&Bumper::declared().look));
}
