//! To and from the Tiled editor.

use crate::world::*;
use ecs_core::prelude::*;
use ecs_tiled::{Error, Exporter, Level, Loader, Map, Object, Shape, Source};
use macroquad::math::Rect;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// Puts the game's components and archetypes in the editor's menus.
pub fn export(world: &World, project: &Path) -> Result<(), Error> {
    let exporter = Exporter::new().hide::<Look>().hide::<Position>().hide::<Firefly>();
    exporter.write(world, project)?.omitted.iter().for_each(|omitted| eprintln!("{omitted}"));
    Ok(())
}

pub fn source(map: &Path) -> Source {
    let measure = |file: &Path| image::image_dimensions(file).ok().map(Into::into);
    Source::file(map).with_tiles().with_image_sizes(measure)
}

/// Replaces the level in the world, and gives its map. On an error the old level stays.
pub fn load(world: &mut World, source: &Source) -> Result<Map, Error> {
    let mut loader = Loader::<World>::new(source.clone()).on_object(|object, entity| {
        entity.insert(Position(point(object.center())));
        if let Some(look) = look(object) {
            entity.insert(look);
        }
        Ok(())
    });
    let old_players = Vec::from_iter(world.query_filtered::<Entity, With<Speed>>());
    let mut level = world.resource::<Level>().clone();
    let loaded = loader.reload(world, &mut level)?;
    *world.resource_mut() = level;
    loaded.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));

    // A map with no player gets one, which is no part of its level.
    world.despawn_batch(old_players);
    if world.query::<&Speed>().next().is_none() {
        let (player, map) = (world.spawn_player(), &loaded.map);
        let (x, y) = (map.width as i32 / 2, map.height as i32 / 2);
        let middle = map.tile_layers().next().map(|tiles| map.from_screen(tiles.cell_center(x, y)));
        let middle = middle.map_or(point(map.pixel_size()) / 2.0, point);
        world.get_mut::<Position>(player).expect("a player has a position").0 = middle;
    }
    Ok(loaded.map)
}

/// `None` unless the editor shows a tile for this object.
fn look(object: &Object) -> Option<Look> {
    let Shape::Tile { tile, .. } = &object.shape else { return None };
    let quad = object.quad(Duration::ZERO)?;
    Some(Look {
        tile: tile.gid?,
        size: point(quad.size),
        rotation: quad.rotation,
        flip: [quad.flip_x, quad.flip_y],
        opacity: object.opacity,
        layer: object.layer.index,
        order: object.draw_order,
    })
}

/// Rectangles that cover the tiles of the class `wall`.
pub fn walls(map: &Map) -> Vec<Rect> {
    let blocks =
        map.tile_layers().flat_map(|tiles| tiles.merge(|cell| cell.tile.class() == "wall"));
    let corners = blocks.map(|block| block.bounds.map(point));
    corners.map(|[low, high]| Rect::new(low.x, low.y, high.x - low.x, high.y - low.y)).collect()
}

/// Files, each with the time at which it was last saved.
pub struct Watched(Vec<(PathBuf, Option<SystemTime>)>);

impl Watched {
    pub fn new(files: impl IntoIterator<Item = PathBuf>) -> Self {
        Self(files.into_iter().map(|file| (file.clone(), saved_at(&file))).collect())
    }

    pub fn has_changed(&self) -> bool {
        self.0.iter().any(|(file, time)| saved_at(file) != *time)
    }
}

fn saved_at(file: &Path) -> Option<SystemTime> {
    file.metadata().and_then(|data| data.modified()).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_level_has_a_player_and_a_reload_replaces_it() {
        let mut world = World::new();
        let source = source(Path::new("assets/level.tmx"));
        load(&mut world, &source).unwrap();
        let entities = world.len();
        load(&mut world, &source).unwrap();
        assert_eq!((world.len(), world.query::<&Speed>().count()), (entities, 1));
    }
}
