//! Other people's maps, against Tiled's own resolved export. They live outside the repository.

use crate::support::{plain, read_json};
use ecs_tiled::{Map, Shape, Source};
use serde_json::{Value, json};
use std::io::Write;
use std::path::{Path, PathBuf};

fn corpus() -> Option<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/tiled");
    if folder.is_dir() {
        return folder.canonicalize().ok();
    }
    assert!(std::env::var_os("CI").is_none(), "{} is absent", folder.display());
    // The test harness hides what `eprintln!` prints in a test that passes.
    let note = format!("skipped the public maps: {} is absent\n", folder.display());
    std::io::stderr().write_all(note.as_bytes()).unwrap();
    None
}

pub struct Listed {
    pub path: PathBuf,
    pub source: Source,
    objects: usize,
}

/// Empty if the maps are absent.
pub fn listed() -> Vec<Listed> {
    let Some(folder) = corpus().map(|corpus| corpus.join("maps")) else { return Vec::new() };
    let table = std::fs::read_to_string(folder.join("EXPECTED.tsv")).unwrap();
    let map = |row: &str| {
        let [name, project, count] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let mut source = Source::file(folder.join(name));
        if project != "-" {
            source = source.project(folder.join(project));
        }
        Listed { path: folder.join(name), source, objects: count.parse().unwrap() }
    };
    let maps = Vec::from_iter(table.lines().skip(1).map(map));
    assert!(maps.len() >= 55);
    maps
}

/// Every object of an exported map, with the offsets of the layers around it added.
fn objects(holder: &Value, offset: [f64; 2], found: &mut Vec<Value>) {
    let number = |of: &Value, key| of[key as &str].as_f64().unwrap_or(0.0);
    let offset = [offset[0] + number(holder, "offsetx"), offset[1] + number(holder, "offsety")];
    for mut object in holder["objects"].as_array().cloned().unwrap_or_default() {
        object["position"] =
            json!([number(&object, "x") + offset[0], number(&object, "y") + offset[1]]);
        found.push(object);
    }
    holder["layers"]
        .as_array()
        .into_iter()
        .flatten()
        .for_each(|layer| objects(layer, offset, found));
}

fn properties(holder: &Value) -> Value {
    let list = holder["properties"].as_array().into_iter().flatten();
    Value::Object(list.map(|p| (p["name"].as_str().unwrap().into(), p["value"].clone())).collect())
}

fn assert_agrees(map: &Map, resolved: &Path) {
    let exported = read_json(resolved);
    assert_eq!(plain(json!(map.properties)), plain(properties(&exported)), "{resolved:?}");
    let mut expected = Vec::new();
    objects(&exported, [0.0; 2], &mut expected);
    assert_eq!(map.objects.len(), expected.len(), "{resolved:?}");
    for (ours, theirs) in map.objects.iter().zip(expected) {
        let their_size = json!([theirs["width"], theirs["height"]]);
        let points =
            |points: &[[f64; 2]]| points.iter().map(|[x, y]| json!({"x": x, "y": y})).collect();
        let (key, geometry, their_geometry) = match &ours.shape {
            Shape::Point => ("point", json!([0, 0]), their_size),
            Shape::Rectangle { size } => ("", json!(size), their_size),
            Shape::Ellipse { size } => ("ellipse", json!(size), their_size),
            Shape::Text { size, .. } => ("text", json!(size), their_size),
            // Without the image, Tiled cannot size a tile object that gives no size.
            Shape::Tile { .. } if theirs["width"] == 0 => ("gid", json!([0, 0]), their_size),
            Shape::Tile { size, .. } => ("gid", json!(size), their_size),
            Shape::Polygon { points: p } => ("polygon", points(p), theirs["polygon"].clone()),
            Shape::Polyline { points: p } => ("polyline", points(p), theirs["polyline"].clone()),
            other => panic!("no case for {other:?}"),
        };
        let keys = ["point", "ellipse", "capsule", "text", "gid", "polygon", "polyline"];
        let their_key = keys.into_iter().find(|key| theirs.get(key).is_some()).unwrap_or("");
        let [id, name, class, position, rotation, visible] =
            ["id", "name", "type", "position", "rotation", "visible"].map(|key| &theirs[key]);
        assert_eq!(
            plain(json!([
                [ours.id, ours.name, ours.class, ours.position, ours.rotation, ours.visible],
                [key, geometry, ours.properties]
            ])),
            plain(json!([
                [id, name, class, position, rotation, visible],
                [their_key, their_geometry, properties(&theirs)]
            ])),
            "{resolved:?}"
        );
    }
}

#[test]
fn every_public_map_has_its_objects_and_agrees_with_tiled() {
    let (maps, mut compared) = (listed(), 0);
    for Listed { path, source, objects } in &maps {
        let map = Map::read(source).unwrap();
        assert_eq!(map.objects.len(), *objects, "{path:?}");
        let whole = Map::read(&source.clone().with_tiles()).unwrap();
        assert!(whole.objects == map.objects, "{path:?}");
        let resolved = PathBuf::from(format!("{}.resolved.tmj", path.display()));
        if resolved.exists() {
            assert_agrees(&map, &resolved);
            compared += 1;
        }
    }
    assert!(maps.is_empty() || compared >= 9);
}

#[test]
fn the_inheritance_cases_agree_with_tiled() {
    let Some(folder) = corpus().map(|corpus| corpus.join("inheritance")) else { return };
    let read = |name| {
        Map::read(&Source::file(folder.join(name)).project(folder.join("cases.tiled-project")))
            .unwrap()
    };
    for name in ["cases.tmx", "cases.tmj"] {
        assert_agrees(&read(name), &folder.join("cases.resolved.tmj"));
    }
    let object = &read("capsule-and-list.tmx").objects[0];
    assert_eq!(object.shape, Shape::Capsule { size: [80.0, 20.0] });
    assert_eq!(json!(object.properties), json!({ "l": [1, { "x": 1.0, "y": 3.0 }] }));
}
