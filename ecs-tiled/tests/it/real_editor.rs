//! Against the real editor. `cargo xtask tiled` runs these, with `TILED` set to its executable.

use crate::game::*;
use crate::stored_levels::assert_is_the_fixture;
use crate::support::{cells_of, component, fixture, get, object, plain, read_json, tmx};
use ecs_core::prelude::*;
use ecs_tiled::{Gid, Loader, Map, Source, export_types};
use serde_json::json;
use std::fs;
use std::path::Path;
use std::process::Command;

fn editor() -> Command {
    Command::new(std::env::var_os("TILED").expect("TILED names the editor's executable"))
}

/// Tiled exits with 0 on most errors, so callers check what it wrote.
fn convert(folder: &Path, options: &[&str], format: &str, from: &str, to: &str) {
    let status = editor()
        .current_dir(folder)
        .args(["--project", "game.tiled-project"])
        .args(options)
        .args(["--export-map", format, from, to])
        .status();
    assert!(status.unwrap().success() && folder.join(to).exists());
}

const RESOLVE: &[&str] = &["--detach-templates", "--resolve-types-and-properties"];

#[test]
#[ignore = "needs the Tiled editor: run `cargo xtask tiled`"]
fn tiled_resolves_bare_objects_to_the_rust_defaults() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    assert_eq!(export_types(&World::new(), path("game.tiled-project")).unwrap().omitted, []);

    let components: Vec<_> =
        World::components().iter().filter(|info| !info.is_transient()).collect();
    let archetypes = World::archetypes()
        .iter()
        .map(|info| (format!(r#"type="{}""#, info.name()), String::new()));
    let bare = components.iter().map(|info| (String::new(), component(info.name(), "")));
    let objects: String =
        archetypes.chain(bare).zip(1..).map(|((a, p), id)| object(id, &a, &p)).collect();
    fs::write(
        path("bare.tmx"),
        tmx(&objects).replace("<map ", r#"<map orientation="orthogonal" "#),
    )
    .unwrap();
    convert(folder.path(), RESOLVE, "json", "bare.tmx", "resolved.tmj");

    // Tiled spelled out every member that the project declares, so no Rust default can fill a gap below.
    let properties = |source: Source| {
        let objects = Map::read(&source.project(path("game.tiled-project"))).unwrap().objects;
        plain(objects.iter().map(|object| json!(object.properties)).collect())
    };
    let mut resolved = read_json(&path("resolved.tmj"));
    let theirs = resolved["layers"][0]["objects"].as_array_mut().unwrap();
    for (ours, theirs) in
        properties(Source::file(path("bare.tmx"))).as_array().unwrap().iter().zip(&*theirs)
    {
        for (name, members) in ours.as_object().unwrap() {
            let property =
                theirs["properties"].as_array().unwrap().iter().find(|p| p["name"] == **name);
            let keys = |value: &serde_json::Value| {
                Vec::from_iter(value.as_object().unwrap().keys().cloned())
            };
            assert_eq!(keys(&property.expect(name)["value"]), keys(members), "{name}");
        }
    }
    // Nor can a template. `follow` has no default for its reference, so it gets one.
    theirs.iter_mut().for_each(|object| object["type"] = json!(""));
    theirs.last_mut().unwrap()["properties"][0]["value"]["leader"] = json!(1);
    fs::write(path("resolved.tmj"), resolved.to_string()).unwrap();

    let mut world = World::new();
    let loader = Loader::<World>::new(Source::file(path("resolved.tmj"))).strict(true);
    let mut loader = loader.on_object(|_, entity| {
        if entity.get::<Body>().is_some() && entity.get::<Position>().is_none() {
            entity.insert(Position::default());
        }
        Ok(())
    });
    let loaded = &loader.load(&mut world).unwrap();
    let world = &world;
    macro_rules! assert_has {
        ($($id:literal => [$($value:expr),*],)*) => {$($(assert_eq!(get(world, loaded, $id), Some(&$value));)*)*};
    }
    let (post, bumper) = (Post::declared(), Bumper::declared());
    assert_has! {
        1 => [post.position, post.solid],
        2 => [bumper.position, bumper.solid, bumper.body, bumper.score, bumper.side],
        2 => [bumper.action, bumper.look, bumper.switch],
        3 => [Position::default()],
        4 => [Body::default()],
        5 => [Solid],
        6 => [Score::default()],
        7 => [Side::default()],
        8 => [Look::default()],
        9 => [Action::default()],
        10 => [Switch::default()],
        11 => [Follow { leader: loaded.level.entity(1).unwrap(), distance: 0.0 }],
    }
    assert_eq!(world.len(), 11);
}

#[test]
#[ignore = "needs the Tiled editor: run `cargo xtask tiled`"]
fn a_level_means_the_same_after_tiled_saves_or_resolves_it() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::create_dir(folder.join("parts")).unwrap();
    for name in ["level.tmx", "parts/heavy.tj", "parts/things.tsx"] {
        fs::copy(fixture(name), folder.join(name)).unwrap();
    }
    export_types(&World::new(), folder.join("game.tiled-project")).unwrap();
    for (options, format, from, to) in [
        (&[][..], "json", "level.tmx", "saved.tmj"),
        (&[][..], "tmx", "saved.tmj", "saved.tmx"),
        (RESOLVE, "json", "level.tmx", "resolved.tmj"),
        (RESOLVE, "tmx", "level.tmx", "resolved.tmx"),
    ] {
        convert(folder, options, format, from, to);
        println!("{to}");
        assert_is_the_fixture(Source::file(folder.join(to)));
    }
}

/// A cell's column, row and global id.
type ExportedCell = (i32, i32, u32);

/// The name and cells of each tile layer in a map that Tiled exported with its data as CSV.
fn exported_cells(holder: &serde_json::Value, found: &mut Vec<(String, Vec<ExportedCell>)>) {
    for layer in holder["layers"].as_array().into_iter().flatten() {
        exported_cells(layer, found);
        if layer["type"] != "tilelayer" {
            continue;
        }
        let mut cells = Vec::new();
        for chunk in layer["chunks"].as_array().map_or(std::slice::from_ref(layer), Vec::as_slice) {
            let [x, y, width] = ["x", "y", "width"].map(|key| chunk[key].as_i64().unwrap() as i32);
            for (index, gid) in (0..).zip(chunk["data"].as_array().unwrap()) {
                cells.push((x + index % width, y + index / width, gid.as_u64().unwrap() as u32));
            }
        }
        cells.retain(|cell| cell.2 != 0);
        cells.sort_by_key(|&(x, y, _)| (y, x));
        found.push((layer["name"].as_str().unwrap().to_owned(), cells));
    }
}

/// Has Tiled decode each map, so that nothing here decodes what it checks.
const EXPORT_AS_CSV: &str = r#"
for (let i = 0; i < tiled.scriptArguments.length; i += 2) {
    const [from, to] = tiled.scriptArguments.slice(i);
    const map = tiled.mapFormatForFile(from).read(from);
    // Without its project, Tiled cannot write every property.
    const strip = holder => { holder.setProperties({}); (holder.layers || holder.objects || []).forEach(strip); };
    strip(map);
    map.layerDataFormat = TileMap.CSV;
    tiled.mapFormat("json").write(map, to);
}"#;

#[test]
#[ignore = "needs the Tiled editor: run `cargo xtask tiled`"]
fn the_cells_of_every_public_map_are_those_that_tiled_exports() {
    let maps = crate::public_maps::listed();
    let folder = tempfile::tempdir().unwrap();
    let (script, exported) =
        (folder.path().join("a.js"), |n| folder.path().join(format!("{n}.tmj")));
    fs::write(&script, EXPORT_AS_CSV).unwrap();
    let pairs = maps.iter().enumerate().flat_map(|(n, map)| [map.path.clone(), exported(n)]);
    assert!(editor().arg("--evaluate").arg(script).args(pairs).status().unwrap().success());
    let mut total = 0;
    for (n, listed) in maps.iter().enumerate() {
        let (theirs, mut expected) = (read_json(&exported(n)), Vec::new());
        exported_cells(&theirs, &mut expected);
        let map = Map::read(&listed.source.clone().with_tiles()).unwrap();
        // Tiled numbers the tilesets afresh when it exports.
        let firsts = theirs["tilesets"]
            .as_array()
            .unwrap()
            .iter()
            .map(|set| set["firstgid"].as_u64().unwrap() as u32);
        let firsts = Vec::from_iter(map.tilesets().map(|(first, _)| first.0).zip(firsts));
        let renumber = |(x, y, gid): (i32, i32, u32)| {
            let (ours, theirs) =
                firsts.iter().rfind(|first| first.0 <= Gid(gid).unflipped().0).unwrap();
            (x, y, gid - ours + theirs)
        };
        let ours = map.tile_layers().map(|tiles| {
            (tiles.layer.name.clone(), Vec::from_iter(cells_of(tiles).into_iter().map(renumber)))
        });
        assert!(ours.eq(expected.iter().cloned()), "{:?}", listed.path);
        total += expected.iter().map(|layer| layer.1.len()).sum::<usize>();
    }
    println!("{total} cells in {} maps agree", maps.len());
}

#[test]
#[ignore = "needs the Tiled editor: run `cargo xtask tiled`"]
fn layers_mean_the_same_after_tiled_saves_them_as_json() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    export_types(&World::new(), folder.join("game.tiled-project")).unwrap();
    crate::pictures::save_images(folder);
    let read = |name| Map::read(&Source::file(folder.join(name)).with_tiles()).unwrap();
    for (name, grid) in crate::generated_maps::GRIDS {
        // The collection ends at gid 9, so Tiled would move the tileset after it.
        let scene = crate::generated_maps::scene(grid, true, "").replace(
            r#"<tile id="2""#,
            r#"<tile id="3"><image source="tall.png" width="20" height="44"/></tile><tile id="2""#,
        );
        fs::write(folder.join("a.tmx"), scene).unwrap();
        convert(folder, &[], "json", "a.tmx", "a.tmj");
        assert!(read("a.tmx").layers == read("a.tmj").layers, "{name}");
    }
}
