//! Short ways to write maps and load them.

use ecs_core::{Ecs, Has, SerdeWorld};
use ecs_tiled::{Error, Loaded, Loader, Problem, Source};
use std::path::{Path, PathBuf};

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1").join(name)
}

pub fn tmx(objects: &str) -> String {
    format!(
        r#"<map width="4" height="4" tilewidth="16" tileheight="16"><objectgroup name="o">{objects}</objectgroup></map>"#
    )
}

pub fn source(objects: &str) -> Source {
    Source::embedded("a.tmx", tmx(objects))
}

pub fn object(id: u32, attributes: &str, properties: &str) -> String {
    format!(r#"<object id="{id}" {attributes}><properties>{properties}</properties></object>"#)
}

pub fn class(name: &str, class: &str, members: &str) -> String {
    format!(
        r#"<property name="{name}" type="class" propertytype="{class}"><properties>{members}</properties></property>"#
    )
}

/// A component under its own name.
pub fn component(name: &str, members: &str) -> String {
    class(name, name, members)
}

pub fn member(name: &str, kind: &str, value: impl std::fmt::Display) -> String {
    format!(r#"<property name="{name}" type="{kind}" value="{value}"/>"#)
}

pub fn load<W: SerdeWorld>(world: &mut W, objects: &str) -> Result<Loaded, Error> {
    Loader::new(source(objects)).load(world)
}

/// A component of the entity made from an object.
pub fn get<'w, T: 'static, W: Ecs + Has<T>>(
    world: &'w W,
    loaded: &Loaded,
    id: u32,
) -> Option<&'w T> {
    world.get(loaded.level.entity(id).expect("the object has an entity"))
}

pub fn lines(problems: &[Problem]) -> Vec<String> {
    problems.iter().map(Problem::to_string).collect()
}

pub fn read_json(path: &Path) -> serde_json::Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

/// JSON has one sort of number.
pub fn plain(value: serde_json::Value) -> serde_json::Value {
    use serde_json::Value;
    match value {
        Value::Number(number) => number.as_f64().into(),
        Value::Array(items) => items.into_iter().map(plain).collect(),
        Value::Object(members) => {
            members.into_iter().map(|(key, value)| (key, plain(value))).collect()
        }
        other => other,
    }
}

/// The column, row and gid of each cell.
pub fn cells_of(tiles: &ecs_tiled::TileLayer) -> Vec<(i32, i32, u32)> {
    tiles.cells().map(|cell| (cell.x, cell.y, cell.gid.0)).collect()
}

/// A file of `fixtures/awkward`, with an old project beside it under the name `old`.
pub fn awkward(name: &str) -> Source {
    let read = |name: &str| std::fs::read(fixture("../awkward").join(name)).unwrap();
    Source::embedded(name, read(name)).with_file("old", read("saved-by-1.11.tiled-project"))
}

/// A file of `fixtures/misread`, with its tile layers.
pub fn misread(name: &str) -> Source {
    Source::file(fixture("../misread").join(name)).with_tiles()
}
