//! Cells that become entities.

use crate::game::*;
use crate::support::*;
use ecs_core::prelude::*;
use ecs_tiled::{Loader, Map, Shape, Source, TileCell};
use std::time::Duration;

/// Gid 1 is a plain wall, 2 an archetype, and 3 has a component.
fn level(attributes: &str, cells: &str, score: i32) -> Source {
    let score = component("score", &member("value", "int", score));
    let map = format!(
        r#"<map {attributes} width="2" height="2" tilewidth="16" tileheight="16">
        <tileset firstgid="1" tilewidth="16" tileheight="32" columns="3"><image source="a.png"/>
            <tileoffset x="1" y="2"/>
            <tile id="0" type="wall"/>
            <tile id="1" type="Post"><objectgroup><object x="1" y="2" width="4" height="8"/></objectgroup></tile>
            <tile id="2"><properties>{score}<property name="note" value="hi"/></properties></tile>
        </tileset>
        <layer name="things" offsetx="100"><data encoding="csv">{cells}</data></layer>
        <objectgroup><object id="7" type="Post"/></objectgroup></map>"#
    );
    Source::embedded("a.tmx", map).with_tiles()
}

#[test]
fn a_tile_with_components_or_an_archetype_is_an_entity_for_each_cell() {
    let mut world = World::new();
    let mut loader =
        Loader::<World>::new(level("", "1,2,3,3", 5)).strict(true).on_object(|object, entity| {
            entity.insert(Position(object.center().map(|axis| axis as f32).into()));
            if object.cell == Some([1, 1]) {
                entity.skip();
            }
            Ok(())
        });
    let mut loaded = loader.load(&mut world).unwrap();
    let scores =
        Vec::from_iter(world.query::<(&Position, &Score)>().map(|(at, n)| (at.0.to_array(), n.0)));
    assert_eq!((world.len(), scores), (3, vec![([109.0, 18.0], 5)]));
    assert_eq!(cells_of(loaded.map.tile_layer("things").unwrap()), [(0, 0, 1), (1, 1, 3)]);
    let objects = &loaded.map.objects;
    assert_eq!(Vec::from_iter(objects.iter().map(|o| o.cell)), [None, Some([1, 0]), Some([0, 1])]);
    assert_eq!((objects[2].properties.len(), &*objects[2].layer.name), (1, "things"));
    assert!(get::<Solid, _>(&world, &loaded, 7).is_some());

    let old = Vec::from_iter(loaded.level.entities());
    loader.reload(&mut world, &mut loaded.level).unwrap();
    assert!(
        world.len() == 3 && old.len() == 3 && !old.iter().any(|&entity| world.contains(entity))
    );
    loaded.level.unload(&mut world);
    assert_eq!(world.len(), 0);
}

#[test]
fn a_faulty_tile_is_reported_once_and_a_refused_cell_by_its_place() {
    let mut world = World::new();
    let error = Loader::<World>::new(level("", "2,3,3,2", 256))
        .on_object(
            |object, _| if object.cell == Some([1, 1]) { Err("not here".into()) } else { Ok(()) },
        )
        .load(&mut world)
        .unwrap_err();
    let expected = [
        r#"a.tmx: layer "things": cell (1, 0): property `score.value`: 256 is out of range for u8 (0 to 255)"#,
        r#"a.tmx: layer "things": cell (1, 1): not here"#,
    ];
    assert_eq!((lines(error.problems()), world.len()), (expected.map(String::from).into(), 0));
}

#[test]
fn a_cells_object_looks_and_collides_as_the_cell_did() {
    let round = |point: [f64; 2]| point.map(|axis| (axis * 1e6).round() as i64);
    let middle = |shape: &Shape, at: [f64; 2]| {
        let points = match shape {
            Shape::Polygon { points } => [points[0], points[2]],
            other => other.bounds(),
        };
        [0, 1].map(|i| at[i] + (points[0][i] + points[1][i]) / 2.0)
    };
    for (name, grid) in crate::generated_maps::GRIDS {
        for flags in 0..16_u32 {
            let source = level(grid, &format!("0,0,0,{}", flags << 28 | 2), 0);
            let map = Map::read(&source).unwrap();
            let cell = map.tile_layer("things").unwrap().get(1, 1).unwrap();
            let loaded = Loader::new(source).load(&mut World::new()).unwrap();
            let object = &loaded.map.objects[1];
            let [ours, cells] =
                [object.quad(Duration::ZERO), cell.quad(Duration::ZERO)].map(|quad| {
                    let quad = quad.unwrap();
                    (round(quad.center), quad.size, quad.rotation, quad.flip_x, quad.flip_y)
                });
            assert_eq!(ours, cells, "{name} {flags}");
            let Shape::Tile { tile, .. } = &object.shape else { panic!() };
            let (own, shown) = (&tile.collision[0], cell.collision().next().unwrap());
            let own = map.to_screen(object.to_map(middle(&own.shape, own.position)));
            assert_eq!(round(own), round(middle(&shown.shape, shown.position)), "{name} {flags}");
        }
    }
}

#[test]
fn a_diagonal_flip_swaps_the_axes_of_a_collision_shape() {
    let map = Map::read(&level("", "2,0,536870914,0", 0)).unwrap();
    let shape =
        |cell: TileCell<'_>| cell.collision().map(|c| (c.position, c.shape)).next().unwrap();
    let expected = [([102.0, -12.0], [4.0, 8.0]), ([103.0, 19.0], [8.0, 4.0])];
    assert_eq!(
        Vec::from_iter(map.tile_layer("things").unwrap().cells().map(shape)),
        expected.map(|(at, size)| (at, Shape::Rectangle { size }))
    );
}
