//! Shows what the reader sees in a map, with no world: one JSON object a line.
//!
//! `cargo run -p ecs-tiled --example dump -- [--tiles] MAP [PROJECT]`
//!
//! A line is an object or, with `--tiles`, a tile layer.

use ecs_tiled::{Map, Object, Shape, Source, TileLayer};
use serde_json::{Value, json};
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

fn main() -> ExitCode {
    let (tiles, arguments): (Vec<_>, Vec<_>) =
        std::env::args_os().skip(1).partition(|argument| argument == "--tiles");
    let source = match arguments.as_slice() {
        [map] if map != "--help" && map != "-h" => Source::file(map),
        [map, project] => Source::file(map).project(project),
        _ => {
            eprintln!("usage: dump [--tiles] MAP [PROJECT]");
            return ExitCode::from(2);
        }
    };
    let result = if tiles.is_empty() {
        Map::read(&source).map(|map| print_objects(&map))
    } else {
        Map::read(&source.with_tiles()).map(|map| map.tile_layers().try_for_each(print_cells))
    };
    match result {
        Err(error) => eprintln!("{error}"),
        Ok(Err(error)) if error.kind() != io::ErrorKind::BrokenPipe => eprintln!("{error}"),
        Ok(_) => return ExitCode::SUCCESS,
    }
    ExitCode::FAILURE
}

/// Written cell by cell, since a layer may have millions.
fn print_cells(tiles: &TileLayer) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    write!(out, r#"{{"layer":{},"cells":["#, json!(tiles.layer.name))?;
    for (index, cell) in tiles.cells().enumerate() {
        write!(out, "{}[{},{},{}]", if index == 0 { "" } else { "," }, cell.x, cell.y, cell.gid.0)?;
    }
    writeln!(out, "]}}")?;
    out.flush()
}

fn print_objects(map: &Map) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    map.objects.iter().try_for_each(|object| writeln!(out, "{}", describe(object)))?;
    out.flush()
}

fn describe(object: &Object) -> Value {
    let mut line = match &object.shape {
        Shape::Point => json!({ "shape": "point" }),
        Shape::Rectangle { size } => json!({ "shape": "rectangle", "size": size }),
        Shape::Ellipse { size } => json!({ "shape": "ellipse", "size": size }),
        Shape::Capsule { size } => json!({ "shape": "capsule", "size": size }),
        Shape::Polygon { points } => json!({ "shape": "polygon", "points": points }),
        Shape::Polyline { points } => json!({ "shape": "polyline", "points": points }),
        Shape::Text { size, text } => {
            json!({ "shape": "text", "size": size, "text": text.content })
        }
        Shape::Tile { size, tile } => {
            json!({ "shape": "tile", "size": size, "tileset": tile.tileset, "tile": tile.id })
        }
        _ => json!({ "shape": "unknown" }),
    };
    line["id"] = json!(object.id);
    line["name"] = json!(object.name);
    line["class"] = json!(object.class);
    line["layer"] = json!(object.layer.name);
    line["x"] = json!(object.position[0]);
    line["y"] = json!(object.position[1]);
    line["rotation"] = json!(object.rotation);
    line["properties"] = json!(object.properties);
    line
}
