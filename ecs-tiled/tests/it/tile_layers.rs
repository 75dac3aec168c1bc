//! Cells: their encodings, their limits and their places.

use crate::generated_maps::{GRIDS, scene};
use crate::support::{cells_of, fixture, lines, misread};
use base64::Engine;
use ecs_core::Ecs;
use ecs_tiled::{Color, Error, Gid, Loader, Map, MapLayer, ProblemKind, Shape, Source, WorldFile};
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use serde_json::json;
use std::collections::HashSet;
use std::io::Read;
use std::time::Duration;

fn read(map: impl AsRef<[u8]>) -> Result<Map, Error> {
    Map::read(&Source::embedded("a", map).with_tiles())
}

fn tmx(attributes: &str, layers: &str) -> String {
    let tileset =
        r#"<tileset firstgid="1" name="s" tilewidth="16" tileheight="16" tilecount="9"/>"#;
    format!(r#"<map tilewidth="16" tileheight="16" {attributes}>{tileset}{layers}</map>"#)
}

fn layer(width: u32, height: u32, data: &str) -> String {
    format!(r#"<layer name="floor" width="{width}" height="{height}">{data}</layer>"#)
}

fn csv(gids: &[u32]) -> String {
    Vec::from_iter(gids.iter().map(u32::to_string)).join(",")
}

fn base64(gids: &[u32], compression: &str) -> String {
    let (raw, mut packed) = (Vec::from_iter(gids.iter().flat_map(|gid| gid.to_le_bytes())), vec![]);
    let level = ruzstd::encoding::CompressionLevel::Fastest;
    match compression {
        "gzip" => drop(GzEncoder::new(&*raw, Compression::fast()).read_to_end(&mut packed)),
        "zlib" => drop(ZlibEncoder::new(&*raw, Compression::fast()).read_to_end(&mut packed)),
        "zstd" => packed = ruzstd::encoding::compress_to_vec(&*raw, level),
        _ => packed = raw,
    }
    base64::engine::general_purpose::STANDARD.encode(packed)
}

/// A map of one layer, three by two, in each format and encoding. As a chunk, it is at (-3, -1).
fn encodings(gids: &[u32], is_chunk: bool) -> Vec<String> {
    let elements: String = gids.iter().map(|gid| format!("<tile gid=\"{gid}\"/>\r\n")).collect();
    let mut xml = vec![
        (String::new(), elements.replace(r#" gid="0""#, "")),
        (r#"encoding="csv""#.into(), format!("\r\n{}\r\n", csv(gids).replacen(',', ",\r\n", 1))),
    ];
    let mut json = vec![json!({ "data": gids })];
    json.push(json!({ "data": Vec::from_iter(gids.iter().map(|&gid| f64::from(gid))) }));
    for compression in ["", "gzip", "zlib", "zstd"] {
        let text = base64(gids, compression);
        let wrapped = format!("\n  {}\n  {}\n", &text[..8], &text[8..]);
        xml.push((format!(r#"encoding="base64" compression="{compression}""#), wrapped));
        json.push(json!({ "encoding": "base64", "compression": compression, "data": text }));
    }
    let xml = xml.into_iter().map(|(attributes, mut cells)| {
        if is_chunk {
            cells = format!(r#"<chunk x="-3" y="-1" width="3" height="2">{cells}</chunk>"#);
        }
        tmx("", &layer(3, 2, &format!("<data {attributes}>{cells}</data>")))
    });
    let json = json.into_iter().map(|mut layer| {
        if is_chunk {
            let data = layer["data"].take();
            layer["chunks"] = json!([{ "x": -3, "y": -1, "width": 3, "height": 2, "data": data }]);
        }
        (layer["name"], layer["width"], layer["height"]) = ("floor".into(), 3.into(), 2.into());
        let map = json!({ "tilesets": [{ "firstgid": 1 }], "layers": [layer] });
        format!("{map:#}").replace('/', "\\/")
    });
    xml.chain(json).collect()
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let gids = [1, 0, 0xf000_0003, 0x8000_0000, 9, 0x4000_0002];
    for (is_chunk, [x, y]) in [(false, [0, 0]), (true, [-3, -1])] {
        let expected = [(0, 0, 1), (2, 0, gids[2]), (1, 1, 9), (2, 1, gids[5])];
        let expected = expected.map(|(column, row, gid)| (x + column, y + row, gid));
        for text in encodings(&gids, is_chunk) {
            let map = read(&text).unwrap();
            let floor = map.tile_layer("floor").unwrap();
            assert_eq!(cells_of(floor), expected, "{text}");
            assert_eq!(floor.get(x + 2, y).map(|cell| cell.tile.id()), Some(2));
            let absent = [(x + 1, y), (x, y + 1), (x + 3, y), (x - 1, y + 1), (i32::MIN, i32::MAX)];
            assert!(absent.iter().all(|&(x, y)| floor.get(x, y).is_none()));
        }
    }
}

#[test]
fn a_layer_of_the_wrong_length_names_itself_but_only_on_request() {
    for (gids, found) in [(&[1; 5][..], "5"), (&[1; 7], "more"), (&[1; 999], "more")] {
        for (is_chunk, chunk) in [(false, ""), (true, "chunk (-3, -1): ")] {
            for text in encodings(gids, is_chunk) {
                let expected =
                    format!("a: layer \"floor\": {chunk}3 by 2 needs 6 cells, but it has {found}");
                assert_eq!(read(&text).unwrap_err().to_string(), expected);
                assert_eq!(Map::read(&Source::embedded("a", text)).unwrap().layers, []);
            }
        }
    }
}

#[test]
fn damaged_data_names_the_cause() {
    let chunk = |x: i64| format!(r#"<chunk x="{x}" width="2" height="1">1,1</chunk>"#);
    let cut = &base64(&[1, 2], "zlib")[..8];
    for (attributes, cells, expected) in [
        (r#"encoding="csv""#, "1,x", r#"value 2 should be a gid, but is "x""#),
        (r#"encoding="csv""#, "4294967296,1", r#"value 1 should be a gid, but is "4294967296""#),
        (r#"encoding="csv""#, &(chunk(0) + &chunk(1)), "two chunks hold cell (1, 0)"),
        (r#"encoding="csv""#, &chunk(i32::MAX.into()), "past the last column"),
        (r#"encoding="hex""#, "00", r#"unknown encoding "hex""#),
        (r#"encoding="base64""#, "AA!A", "its base64 is damaged"),
        (r#"encoding="base64""#, "AAAAAAAA", "it ends in the middle of a cell"),
        (r#"encoding="base64" compression="lz4""#, "", r#"unknown compression "lz4""#),
        (r#"encoding="base64" compression="zlib""#, cut, "its zlib is damaged"),
        (r#"encoding="base64" compression="zstd""#, cut, "its zstd is damaged"),
    ] {
        let map = tmx("", &layer(2, 1, &format!("<data {attributes}>{cells}</data>")));
        let error = read(map).unwrap_err().to_string();
        assert!(error.starts_with("a: layer \"floor\": ") && error.contains(expected), "{error}");
    }
}

#[test]
fn too_many_cells_are_refused_before_any_is_decoded() {
    let data = r#"<data encoding="base64" compression="zlib">not even base64</data>"#;
    for layers in [layer(u32::MAX, u32::MAX, data), layer(8192, 4097, data).repeat(2)] {
        let error = read(tmx("", &layers)).unwrap_err();
        assert_eq!(Vec::from_iter(error.problems().iter().map(|p| p.kind)), [ProblemKind::Limit]);
        assert!(error.to_string().ends_with("past the limit of 67108864"), "{error}");
    }
}

#[test]
fn chunks_may_lie_far_apart_and_an_infinite_layer_may_have_none() {
    let chunk = |at: i32| format!(r#"<chunk x="{at}" y="{at}" width="1" height="1">2</chunk>"#);
    let far = format!(r#"<data encoding="csv">{}{}</data>"#, chunk(i32::MAX - 1), chunk(i32::MIN));
    let layers = layer(9, 9, &far) + &layer(9, 9, r#"<data encoding="csv"/>"#);
    let map = read(tmx(r#"infinite="1""#, &layers)).unwrap();
    let everywhere = [[f64::NEG_INFINITY; 2], [f64::INFINITY; 2]];
    assert_eq!(Vec::from_iter(map.tile_layers().map(|l| l.visible(everywhere).count())), [2, 0]);
    assert_eq!(map.tile_layer("floor").unwrap().merge(|_| true).len(), 2);
}

#[test]
fn a_cell_without_a_tile_is_reported_once_for_its_layer() {
    let map = tmx("", &layer(3, 1, r#"<data encoding="csv">9,10,40</data>"#));
    let source = Source::embedded("a", &map).with_tiles();
    let loaded = Loader::new(source).load(&mut crate::game::World::new()).unwrap();
    let more = "(and 1 more of its cells lack a tile)";
    let expected = format!(r#"a: layer "floor": cell (1, 0): tileset "s" has no tile 9 {more}"#);
    assert_eq!(lines(&loaded.warnings), [expected]);
    let error = read(map.replace(r#"firstgid="1""#, r#"firstgid="10""#)).unwrap_err().to_string();
    assert!(
        error.starts_with(r#"a: layer "floor": cell (0, 0): no tileset has tile 9"#),
        "{error}"
    );
    let error = read(map.replace(r#"name="s""#, r#"source="lost.tsx""#)).unwrap_err();
    assert_eq!(error.to_string(), "a: tileset lost.tsx: not among the embedded files");
}

#[test]
fn each_orientation_has_its_places() {
    // Cell (3, 1) of each grid: its middle, and that of a sheet's tile in it, which is as large.
    let expected = [
        [[112.0, 24.0], [112.0, 24.0]],
        [[112.0, 24.0], [112.0, 24.0]],
        [[192.0, 40.0], [192.0, 40.0]],
        [[128.0, 16.0], [128.0, 16.0]],
        [[64.0, 24.0], [64.0, 24.0]],
        [[128.0, 20.0], [128.0, 20.0]],
        [[112.0, 18.5], [112.0, 18.0]],
        [[81.5, 32.0], [82.0, 32.0]],
        [[88.0, 24.0], [88.0, 24.0]],
        [[124.0, 24.0], [128.0, 24.0]],
        [[112.0, -4.0], [112.0, 0.0]],
        [[100.0, 38.0], [96.0, 36.0]],
    ];
    let one = layer(4, 2, r#"<data encoding="csv">0,0,0,0,0,0,0,1</data>"#);
    for ((name, grid), expected) in GRIDS.into_iter().zip(expected) {
        let map = read(scene(grid, false, &one)).unwrap();
        let floor = map.tile_layer("floor").unwrap();
        let quad = floor.get(3, 1).unwrap().quad(Duration::ZERO).unwrap();
        assert_eq!([floor.cell_center(3, 1), quad.center], expected, "{name}");
    }
}

#[test]
fn a_point_lies_in_the_cell_around_it_and_cells_share_the_screen_evenly() {
    for (name, grid) in GRIDS {
        let map = read(scene(grid, false, "")).unwrap();
        let over = map.tile_layer("over").unwrap();
        for (x, y) in (-2..2).flat_map(|x| (-2..2).map(move |y| (x, y))) {
            let [across, down] = over.cell_center(x, y);
            for [right, below] in [[0.0, 0.0], [9.0, 0.0], [-9.0, 0.0], [0.0, 6.0], [0.0, -6.0]] {
                assert_eq!(over.cell_at([across + right, down + below]), [x, y], "{name}");
            }
            // Past the middle of the way to any other cell, a point has left this one.
            for (other_x, other_y) in [(x + 1, y), (x, y + 1), (x - 1, y + 1), (x + 1, y + 1)] {
                let [far_across, far_down] = over.cell_center(other_x, other_y);
                let point = [across * 0.48 + far_across * 0.52, down * 0.48 + far_down * 0.52];
                assert_ne!(over.cell_at(point), [x, y], "{name}");
            }
        }
    }
}

#[test]
fn the_visible_cells_are_those_of_the_whole_layer_that_reach_the_view() {
    let rng = &mut fastrand::Rng::with_seed(1);
    for (name, grid) in GRIDS {
        let map = read(scene(grid, true, "")).unwrap();
        let ground = map.tile_layer("ground").unwrap();
        let all = Vec::from_iter(ground.visible([[-1e6; 2], [1e6; 2]]));
        assert_eq!(all.len(), ground.cells().count(), "{name}");
        for _ in 0..8 {
            let low = ground.cell_center(rng.i32(-16..0), rng.i32(-16..16));
            let high = low.map(|axis| axis + rng.f64() * 90.0);
            let shown = Vec::from_iter(ground.visible([low, high]).map(|cell| (cell.x, cell.y)));
            let reaches = all.iter().filter(|cell| {
                let quad = cell.quad(Duration::ZERO).unwrap();
                let (sin, cos) = quad.rotation.to_radians().sin_cos();
                // A picture that keeps its aspect counts with the whole of its box.
                let [w, h] =
                    if cell.tile.tileset().name == "fitted" { [32.0, 16.0] } else { quad.size };
                let span = [w * cos.abs() + h * sin.abs(), w * sin.abs() + h * cos.abs()];
                let half = span.map(|side| side / 2.0 - 1e-9);
                (0..2).all(|i| {
                    quad.center[i] - half[i] < high[i] && quad.center[i] + half[i] > low[i]
                })
            });
            assert_eq!(shown, Vec::from_iter(reaches.map(|cell| (cell.x, cell.y))), "{name}");
        }
    }
}

#[test]
fn merged_blocks_cover_the_solid_cells_once() {
    let room = r#"<data encoding="csv">1,1,1,1, 1,2,0,1, 1,0,0,1, 1,1,1,1</data>"#;
    let map = read(tmx("", &layer(4, 4, room).replace("<layer", r#"<layer offsetx="5""#))).unwrap();
    let walls = map.tile_layer("floor").unwrap().merge(|cell| cell.gid == Gid(1));
    assert_eq!((walls.len(), walls[2].first, walls[2].last), (4, [3, 1], [3, 2]));
    assert_eq!(walls[2].bounds, [[53.0, 16.0], [69.0, 48.0]]);

    let map = read(scene(GRIDS[0].1, true, "")).unwrap();
    let (ground, mut covered) = (map.tile_layer("ground").unwrap(), HashSet::new());
    for block in ground.merge(|_| true) {
        for y in block.first[1]..=block.last[1] {
            assert!((block.first[0]..=block.last[0]).all(|x| covered.insert((x, y))));
        }
    }
    assert_eq!(covered, ground.cells().map(|cell| (cell.x, cell.y)).collect());
    let full = map.tile_layer("hidden").unwrap().merge(|_| true);
    assert_eq!(
        Vec::from_iter(full.iter().map(|b| [b.first, b.last])),
        [[[-16, -16], [-1, -1]], [[-16, 0], [15, 15]]]
    );
}

#[test]
fn layers_come_in_order_with_their_groups_applied() {
    let far =
        r#"<group parallaxx="0.5"><imagelayer name="far" parallaxx="0.5" repeatx="1"/></group>"#;
    let text = scene(r#"parallaxoriginx="20""#, false, far);
    let map = read(&text).unwrap();
    let layers = Vec::from_iter(map.layers.iter().map(MapLayer::layer));
    let names =
        Vec::from_iter(layers.iter().map(|layer| (layer.index, &*layer.name, layer.visible)));
    let shown = ["sky", "ground", "over", "things", "hidden", "far"].into_iter().enumerate();
    assert_eq!(names, Vec::from_iter(shown.map(|(index, name)| (index, name, name != "hidden"))));
    let over = layers[2];
    assert_eq!((over.screen_offset, over.opacity), ([-8.0, 14.0], 0.8 * 0.75));
    assert_eq!((over.tint, &over.groups[1]), (Color::rgb(128, 192, 128), &"inner".to_owned()));
    assert_eq!(map.parallax_shift(layers[5], [120.0, 50.0]), [105.0, 0.0]);
    let [.., MapLayer::Objects(things), _, MapLayer::Image(far)] = &map.layers[..] else {
        panic!()
    };
    assert_eq!(
        (&things.objects[..], far.repeat, &far.image),
        (&[1, 0, 2][..], [true, false], &None)
    );
    assert_eq!(Vec::from_iter(map.objects.iter().map(|object| object.draw_order)), [1, 0, 2]);
    let paths = Vec::from_iter(map.images().map(|image| &*image.path));
    assert_eq!(paths, ["sheet.png", "small.png", "tall.png"]);
    // The place of an object's layer does not depend on whether tile layers are read.
    assert_eq!(Map::read(&Source::embedded("a", text)).unwrap().objects[0].layer.index, 3);
}

#[test]
fn a_tile_has_its_rectangle_and_its_frames() {
    let map = read(scene("", false, "")).unwrap();
    let rect = |gid| map.tile(Gid(gid)).map(|tile| tile.rect().unwrap());
    let expected = [Some([37, 21, 32, 16]), Some([0, 0, 20, 44]), None, Some([8, 4, 40, 12]), None];
    assert_eq!([0x8000_0005, 7, 8, 9, 15].map(rect), expected);
    assert_eq!(
        Vec::from_iter(map.tilesets().map(|(first, set)| (first.0, set.tiles().count()))),
        [(1, 6), (7, 2), (11, 4)]
    );
    let Shape::Tile { tile, .. } = &map.objects[1].shape else { panic!() };
    let frame = |millis| tile.definition().frame(Duration::from_millis(millis)).id();
    assert_eq!(
        ([0, 99, 100, 199, 200].map(frame), tile.gid),
        ([1, 1, 5, 5, 1], Some(Gid(0x8000_0002)))
    );
    let quad = map.quad(Gid(0x2000_0002), [5.0, 6.0], Duration::from_millis(100)).unwrap();
    assert_eq!(
        (quad.rect, quad.rotation, quad.flip_x, quad.flip_y),
        ([71, 21, 32, 16], 90.0, false, true)
    );
}

#[test]
fn the_editors_own_conversions_have_the_same_layers() {
    let source = |name| Source::file(fixture("../tiles").join(name)).with_tiles();
    let map = Map::read(&WorldFile::read(&source("all.world")).unwrap().maps[0].source).unwrap();
    let cells = [(0, 0, 1), (1, 0, 2), (2, 0, 0x8000_0003), (1, 1, 0x2000_0002), (2, 1, 4)];
    assert_eq!(Vec::from_iter(map.tile_layers().map(cells_of)), [cells; 5]);
    assert_eq!(map.images().next().unwrap().transparent, Some(Color::rgb(255, 0, 255)));
    for name in ["layers.tmj", "layers-old.tmj"] {
        assert_eq!(Map::read(&source(name)).unwrap().layers, map.layers, "{name}");
    }
}

#[test]
fn the_parallax_origin_is_added_as_the_editor_shows_it() {
    let map = Map::read(&misread("parallax-origin.tmx")).unwrap();
    assert_eq!(map.parallax_shift(map.layers[0].layer(), [100.0, 0.0]), [100.0, 0.0]);
}

#[test]
fn a_layer_begins_at_its_x_and_y() {
    let json = json!({ "tilewidth": 16, "tileheight": 16, "tilesets": [{ "firstgid": 1 }],
        "layers": [{ "name": "g", "x": 3, "y": 2, "width": 2, "height": 1, "data": [1, 2] }] });
    for map in [Map::read(&misread("tile-layer-xy.tmx")), read(json.to_string())] {
        let map = map.unwrap();
        let tiles = map.tile_layer("g").unwrap();
        assert_eq!(cells_of(tiles), [(3, 2, 1), (4, 2, 2)]);
        assert_eq!(tiles.cell_center(3, 2), [56.0, 40.0]);
    }
    let images = r#"<imagelayer x="7" y="9"/><imagelayer x="7" y="9" offsetx="1"/>
        <imagelayer offsety="5"/>"#;
    let layers = read(tmx("", images)).unwrap().layers;
    let offsets = Vec::from_iter(layers.iter().map(|it| it.layer().screen_offset));
    assert_eq!(offsets, [[7.0, 9.0], [1.0, 0.0], [0.0, 5.0]]);
}

#[test]
fn gzip_and_zlib_may_have_each_others_name_and_a_layer_may_be_blank() {
    let cells = |map: Result<Map, Error>| cells_of(map.unwrap().tile_layers().next().unwrap());
    assert_eq!(cells(Map::read(&misread("gzip-labelled-zlib.tmx"))), [(0, 0, 1), (1, 0, 2)]);
    assert_eq!(cells(Map::read(&misread("blank-layer.tmx"))), []);
    let named_gzip = |text: &str| {
        let data = format!(r#"<data encoding="base64" compression="gzip">{text}</data>"#);
        cells(read(tmx("", &layer(2, 1, &data))))
    };
    assert_eq!(named_gzip(&base64(&[1, 2], "zlib")), [(0, 0, 1), (1, 0, 2)]);
    assert_eq!(named_gzip("\n  "), []);
    assert_eq!(named_gzip(r#"<chunk x="4" y="4" width="16" height="16"/>"#), []);
}

#[test]
fn the_size_of_its_image_decides_how_a_tileset_is_cut() {
    let rects = |source: &Source| {
        let map = Map::read(source).unwrap();
        let cells = map.tile_layer("g").unwrap().cells();
        Vec::from_iter(cells.map(|cell| cell.quad(Duration::ZERO).map(|quad| quad.rect)))
    };
    let (stale, expected) = (misread("stale-columns.tmx"), [[32, 0, 16, 16], [48, 16, 16, 16]]);
    assert_eq!(rects(&stale), expected.map(Some));
    assert_eq!(rects(&stale.clone().with_image_sizes(|_| None)), expected.map(Some));
    let grown = stale.with_image_sizes(|_| Some([128, 16]));
    assert_eq!(rects(&grown), [[32, 0, 16, 16], [112, 0, 16, 16]].map(Some));

    let map = r#"<map><tileset firstgid="1" source="art/t.tsx"/>
        <tileset firstgid="9"><tile id="0"><image source="art/t.png"/></tile></tileset>
        <layer name="g" width="2" height="1"><data encoding="csv">8,9</data></layer></map>"#;
    let tileset = r#"<tileset tilewidth="16" tileheight="16"><image source="t.png" trans="ff00ff"/></tileset>"#;
    let bare = Source::embedded("maps/a", map).with_file("maps/art/t.tsx", tileset).with_tiles();
    let warnings = Loader::new(bare.clone()).load(&mut crate::game::World::new()).unwrap().warnings;
    assert!(warnings[0].message.contains("`Source::with_image_sizes`"), "{warnings:?}");
    let measured =
        bare.with_image_sizes(|file| file.ends_with("maps/art/t.png").then_some([64, 32]));
    assert_eq!(rects(&measured), [[48, 16, 16, 16], [0, 0, 64, 32]].map(Some));
    let keys = Vec::from_iter(Map::read(&measured).unwrap().images().map(|it| it.transparent));
    assert_eq!(keys, [Some(Color::rgb(255, 0, 255)), None]);
}

#[test]
fn large_tiles_are_visible_from_afar_however_many_a_layer_has() {
    let rng = &mut fastrand::Rng::with_seed(3);
    let tile = |id: u32| {
        let side = 16 + 50 * id;
        format!(r#"<tile id="{id}"><image source="a.png" width="{side}" height="{side}"/></tile>"#)
    };
    let tileset =
        format!(r#"<tileset firstgid="10">{}</tileset>"#, String::from_iter((0..9).map(tile)));
    for share in [0.0, 0.01, 0.5] {
        let gids = (0..1600).map(|_| if rng.f32() < share { rng.u32(11..19) } else { 10 });
        let data = format!(r#"<data encoding="csv">{}</data>"#, csv(&Vec::from_iter(gids)));
        let map = read(tmx("", &(tileset.clone() + &layer(40, 40, &data)))).unwrap();
        let floor = map.tile_layer("floor").unwrap();
        for _ in 0..10 {
            let low = [0; 2].map(|_| rng.f64() * 1200.0 - 400.0);
            let high = low.map(|axis| axis + 50.0);
            let reaches = floor.cells().filter(|cell| {
                let ecs_tiled::TileQuad { center, size, .. } = cell.quad(Duration::ZERO).unwrap();
                (0..2).all(|i| {
                    center[i] - size[i] / 2.0 < high[i] && center[i] + size[i] / 2.0 > low[i]
                })
            });
            let place = |cell: ecs_tiled::TileCell<'_>| (cell.x, cell.y);
            assert!(floor.visible([low, high]).map(place).eq(reaches.map(place)), "{share}");
        }
    }
}
