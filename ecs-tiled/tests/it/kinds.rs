//! Archetypes that template files define.

use crate::export::custom_type;
use crate::game::*;
use crate::support::*;
use ecs_core::TemplateFile;
use ecs_core::prelude::*;
use ecs_tiled::{Loader, ProblemKind, Source, export_types};
use serde_json::json;

fn modded(file: serde_json::Value) -> World {
    let file: TemplateFile<World> = serde_json::from_str(&file.to_string()).unwrap();
    let mut world = World::new();
    world.load_templates([&file]).unwrap();
    world
}

fn with_prize() -> World {
    modded(json!({ "Prize": { "extends": "Post", "score": 50, "body": { "mass": 4.0 } } }))
}

#[test]
fn a_kind_is_a_class_for_objects_and_tiles() {
    let tile = r#"<tileset firstgid="1"><tile id="0" type="Prize"/></tileset>
        <layer width="1" height="1"><data encoding="csv">1</data></layer><objectgroup"#;
    let objects = object(1, r#"type="Prize""#, "")
        + &object(2, r#"type="Prize""#, &component("score", &member("value", "int", 7)));
    let map = tmx(&objects).replacen("<objectgroup", tile, 1);
    let mut world = with_prize();
    let loader = Loader::new(Source::embedded("a", map).with_tiles());
    let loaded = loader.strict(true).load(&mut world).unwrap();
    assert_eq!(get(&world, &loaded, 1), Some(&Body { mass: 4.0, ..Body::default() }));
    let scores = world.query_filtered::<&Score, With<Solid>>().map(|score| score.0);
    assert_eq!(Vec::from_iter(scores), [50, 7, 50]);

    let slip = load(&mut world, &object(1, r#"type="Prise""#, "")).unwrap().warnings;
    assert!(slip[0].message.ends_with("did you mean `Prize`?"), "{slip:?}");
}

#[test]
fn the_export_has_the_kinds_that_are_loaded() {
    let folder = tempfile::tempdir().unwrap();
    let project = &folder.path().join("p");
    let warnings = |mut world: World| {
        let loader = Loader::new(Source::file("a").with_file("a", tmx("")).project(project));
        loader.strict(true).load(&mut world).unwrap().warnings
    };
    export_types(&World::new(), project).unwrap();
    let stale = warnings(with_prize());
    assert_eq!((stale.len(), stale[0].kind), (1, ProblemKind::StaleProject));
    assert!(stale[0].message.contains("`Prize`"), "{stale:?}");

    assert_eq!(export_types(&with_prize(), project).unwrap().omitted, []);
    let prize = custom_type(project, "Prize");
    assert_eq!(prize["useAs"], json!(["object", "tile"]));
    let values =
        prize["members"].as_array().unwrap().iter().map(|it| json!([it["name"], it["value"]]));
    assert_eq!(
        serde_json::Value::from_iter(values),
        json!([["body", { "mass": 4.0 }], ["position", {}], ["score", { "value": 50 }], ["solid", {}]])
    );
    assert_eq!(warnings(with_prize()), []);

    export_types(&World::new(), project).unwrap();
    assert!(custom_type(project, "Prize").is_null());
}

#[test]
fn a_kind_does_not_take_the_name_of_a_type() {
    let folder = tempfile::tempdir().unwrap();
    let project = &folder.path().join("p");
    let world = modded(json!({ "Side": { "extends": "Post" } }));
    let omitted = export_types(&world, project).unwrap().omitted;
    assert_eq!(Vec::from_iter(omitted.iter().map(|omitted| &*omitted.name)), ["Side"]);
    assert_eq!(custom_type(project, "Side")["type"], "enum");
}
