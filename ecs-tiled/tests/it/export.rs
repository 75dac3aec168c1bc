//! Writing types into a project.

use crate::game::*;
use crate::support::*;
use ecs_core::prelude::*;
use ecs_tiled::{Color, Exporter, Loader, Source, export_types};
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
    // Colours are no part of the format.
    let mut written = read_json(&project);
    for custom in written["propertyTypes"].as_array_mut().unwrap() {
        custom.as_object_mut().unwrap().remove("color");
    }
    assert_eq!(written, read_json(&fixture("game.tiled-project")));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_project_that_the_editor_saved_is_still_up_to_date() {
    let folder = tempfile::tempdir().unwrap();
    let project = folder.path().join("p");
    fs::copy(fixture("resaved.tiled-project"), &project).unwrap();
    assert!(!export_types(&World::new(), &project).unwrap().changed);
    crate::stored_levels::assert_is_the_fixture(
        Source::file(fixture("level.tmx")).project(project),
    );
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
        (r#"{"best": 1200, "name": "Ada"}"#, "not a Tiled project"),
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

#[test]
fn a_hidden_archetype_leaves_the_menus_and_a_stray_type_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let project = folder.path().join("p");
    let mut world = World::new();
    let exporter = Exporter::new().hide::<Post>().hide::<Cache>().hide::<u8>();
    let omitted = exporter.write(&world, &project).unwrap().omitted;
    assert_eq!(Vec::from_iter(omitted.iter().map(|omitted| &*omitted.name)), ["u8"]);
    assert!(custom_type(&project, "Post").is_null() && custom_type(&project, "Bumper").is_object());
    let source =
        source(&object(1, r#"type="Post""#, "")).with_file("p", fs::read(project).unwrap());
    let loaded = Loader::new(source.project("p")).strict(true).load(&mut world).unwrap();
    assert_eq!(get(&world, &loaded, 1), Some(&Solid));
}

#[test]
fn new_classes_get_distinct_colours_and_a_designers_own_are_kept() {
    let folder = tempfile::tempdir().unwrap();
    let project = folder.path().join("p");
    let (red, blue) = (Color::rgb(255, 0, 0), Color::rgb(0, 0, 255));
    let exporter = |color| Exporter::new().color::<Bumper>(color).color::<Score>(blue);
    exporter(red).write(&World::new(), &project).unwrap();
    let mut types = read_json(&project)["propertyTypes"].take();
    let types = types.as_array_mut().unwrap();
    types.retain(|custom| custom["type"] == "class");
    let colors: HashSet<_> = types.iter().map(|class| class["color"].as_str().unwrap()).collect();
    assert_eq!(colors.len(), types.len());
    assert!(!exporter(blue).write(&World::new(), &project).unwrap().changed);
    assert_eq!(
        ["Bumper", "score"].map(|name| custom_type(&project, name)["color"].take()),
        ["#ffff0000", "#ff0000ff"]
    );

    // The grey that the editor saves for a class without a colour is nobody's choice.
    fs::copy(fixture("resaved.tiled-project"), &project).unwrap();
    assert!(exporter(red).write(&World::new(), &project).unwrap().changed);
    assert_eq!(
        ["Bumper", "Post"].map(|name| custom_type(&project, name)["color"].take()),
        ["#ffff0000", "#ffa0a0a4"]
    );
}

#[test]
fn a_path_that_the_editor_respells_is_still_up_to_date_but_a_string_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let project = folder.path().join("p");
    let mut world = World::new();
    let look = &mut world.template_mut::<Bumper>().look;
    (look.sound, look.label) = ("./sfx/hit.ogg".into(), "./label".into());
    export_types(&world, &project).unwrap();
    let saved = fs::read_to_string(&project).unwrap();
    let saved = saved.replace("./sfx/hit", "sfx/hit").replace("sounds/ding", "x/../sounds/ding");
    fs::write(&project, &saved).unwrap();
    let source = Source::file("a").with_file("a", tmx("")).project(&project);
    assert_eq!(Loader::new(source).load(&mut world).unwrap().warnings, []);
    assert!(!export_types(&world, &project).unwrap().changed);
    fs::write(&project, saved.replace("./label", "label")).unwrap();
    assert!(export_types(&world, &project).unwrap().changed);
}
