//! Where objects are, and their shapes.

use crate::support::{awkward, fixture, misread, source};
use ecs_tiled::{Align, Color, Map, Object, Shape, Source};
use std::time::Duration;

fn objects(source: &Source) -> Vec<Object> {
    Map::read(source).unwrap().objects
}

#[test]
fn rotation_is_clockwise_about_the_position() {
    let object =
        &objects(&source(r#"<object id="1" x="10" y="20" width="8" height="2" rotation="90"/>"#))
            [0];
    assert_eq!((object.to_map([8.0, 0.0]), object.center()), ([10.0, 28.0], [9.0, 24.0]));
}

#[test]
fn lines_and_text_keep_their_details() {
    let text =
        r##"<text pixelsize="9" color="#ff0000" halign="center" valign="bottom">a&#10;b</text>"##;
    let line = r#"<polyline points="0,0 -1.5,2e1"/>"#;
    let objects = objects(&source(&format!(
        r#"<object width="5" height="6">{text}</object><object>{line}</object>"#
    )));
    let Shape::Text { size: [5.0, 6.0], text } = &objects[0].shape else { panic!("{objects:?}") };
    assert_eq!((&*text.content, text.pixel_size, text.color), ("a\nb", 9, Color::rgb(255, 0, 0)));
    assert_eq!((text.horizontal, text.vertical), (Align::Center, Align::End));
    assert_eq!(objects[1].shape, Shape::Polyline { points: vec![[0.0, 0.0], [-1.5, 20.0]] });
}

#[test]
fn an_instance_overrides_its_size_only_as_a_pair() {
    let instances = r#"<object template="t" width="9"/><object template="t" width="9" height="8"><capsule/></object>"#;
    let template = r#"<template><object width="2" height="3"><ellipse/></object></template>"#;
    let shapes: Vec<_> =
        objects(&source(instances).with_file("t", template)).into_iter().map(|o| o.shape).collect();
    assert_eq!(shapes, [Shape::Ellipse { size: [2.0, 3.0] }, Shape::Capsule { size: [9.0, 8.0] }]);
}

#[test]
fn a_tile_stands_on_its_position_and_its_collision_shapes_follow_it() {
    let object = &objects(&Source::file(fixture("level.tmx")))[5];
    let Shape::Tile { size: [32.0, 16.0], tile } = &object.shape else { panic!("{object:?}") };
    assert_eq!((tile.id, tile.flip_x, tile.flip_y, tile.top_left), (0, true, false, [0.0, -16.0]));
    assert_eq!(tile.image.as_deref(), Some("parts/post.png"));
    // From 1 to 5 of 16 across, doubled and mirrored, is from 22 to 30.
    assert_eq!(tile.collision[0].position, [22.0, -4.0]);
    assert_eq!(tile.collision[0].shape, Shape::Rectangle { size: [8.0, 4.0] });
}

#[test]
fn a_templates_gid_counts_from_its_own_tileset() {
    let map = r#"<map><tileset firstgid="1" source="absent.tsx"/><objectgroup><object template="t"/></objectgroup></map>"#;
    let template =
        r#"<template><tileset firstgid="1" source="own.json"/><object gid="3"/></template>"#;
    let tileset = r#"{"name": "own", "tilewidth": 8, "tileheight": 4, "objectalignment": "center", "tiles": [
        {"id": 2, "class": "Rock", "objectgroup": {"objects": [{"x": 4, "y": 0, "width": 2, "height": 1, "rotation": 90}]}}]}"#;
    let object = &objects(
        &Source::embedded("a", map).with_file("t", template).with_file("own.json", tileset),
    )[0];
    let Shape::Tile { size: [8.0, 4.0], tile } = &object.shape else { panic!("{object:?}") };
    assert_eq!((&*object.class, &*tile.tileset, object.center()), ("Rock", "own", [0.0, 0.0]));
    let points = vec![[0.0, 0.0], [0.0, 2.0], [-1.0, 2.0], [-1.0, 0.0]];
    assert_eq!(
        (tile.collision[0].position, &tile.collision[0].shape),
        ([0.0, -2.0], &Shape::Polygon { points })
    );
}

#[test]
fn an_isometric_layers_offset_is_on_screen() {
    let map = r#"<map orientation="isometric" width="2" height="2" tilewidth="64" tileheight="32">
        <objectgroup><object x="32" y="0"/></objectgroup>
        <objectgroup offsetx="10" offsety="3"><object x="32" y="0"/></objectgroup></map>"#;
    let map = Map::read(&Source::embedded("a", map)).unwrap();
    assert_eq!(
        [0, 1].map(|i| map.to_screen(map.objects[i].position)),
        [[96.0, 16.0], [106.0, 19.0]]
    );
}

fn collision(name: &str) -> ([f64; 2], Shape) {
    let object = Map::read(&awkward(name)).unwrap().objects.remove(0);
    let Shape::Tile { tile, .. } = &object.shape else { panic!("{object:?}") };
    (object.to_map(tile.collision[0].position), tile.collision[0].shape.clone())
}

#[test]
fn collision_shapes_follow_the_tilesets_grid_and_fill_mode() {
    let points = vec![[0.0, 0.0], [32.0, 16.0], [0.0, 32.0], [-32.0, 16.0]];
    assert_eq!(collision("isometric-tileset-grid.tmx"), ([32.0, 0.0], Shape::Polygon { points }));
    assert_eq!(
        collision("preserve-aspect-fit.tmx"),
        ([16.0, 0.0], Shape::Rectangle { size: [32.0; 2] })
    );
}

#[test]
fn objects_are_placed_as_on_screen_where_the_grid_is_not_upright() {
    let map = Map::read(&awkward("isometric-tile-object.tmx")).unwrap();
    assert_eq!(map.to_screen(map.objects[0].center()), [320.0, 96.0]);

    let read = |grid: &str, layer: &str| {
        let map = format!(
            r#"<map {grid} tilewidth="64" tileheight="32"><objectgroup {layer}</objectgroup></map>"#
        );
        Map::read(&Source::embedded("a", map)).unwrap()
    };
    let map =
        read(r#"orientation="isometric""#, r#"><object width="32" height="32" rotation="90"/>"#);
    assert_eq!(map.to_screen(map.objects[0].center()), [-16.0, 0.0]);
    let map = read(
        r#"orientation="oblique" skewx="16""#,
        r#"offsetx="3" offsety="8"><object x="10" y="32"/>"#,
    );
    assert_eq!(map.to_screen(map.objects[0].position), [29.0, 40.0]);
    assert_eq!(map.from_screen([29.0, 40.0]), map.objects[0].position);
}

#[test]
fn a_diagonal_flip_turns_a_tile_object_about_its_foot() {
    let pose = |object: &Object| {
        let quad = object.quad(Duration::ZERO).unwrap();
        (quad.center, quad.rotation, quad.flip_x, quad.flip_y)
    };
    let square = misread("diagonal-object.tmx");
    assert_eq!(pose(&objects(&square)[0]), ([8.0, 8.0], 90.0, false, true));

    let text = std::fs::read_to_string(fixture("../misread/diagonal-object.tmx")).unwrap();
    let wide = |more: &str| {
        let text = text.replace(r#"y="16" width="16""#, &format!(r#"y="16" width="48" {more}"#));
        objects(&Source::embedded("a", text)).remove(0)
    };
    assert_eq!(pose(&wide("")), ([8.0, -8.0], 90.0, false, true));
    assert_eq!(pose(&wide(r#"rotation="90""#)), ([24.0, 24.0], 180.0, false, true));
    assert_eq!(wide(r#"visible="0""#).quad(Duration::ZERO), None);
}
