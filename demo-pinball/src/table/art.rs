//! Turns Tiled's tile objects and image layers into components.

use std::time::Duration;

use anyhow::{Result, ensure};
use ecs_core::prelude::*;
use ecs_tiled::{Color, Layer, Map, MapImage, MapLayer, Object, Shape as Outline, Value};
use glam::Vec2;

use super::vector;
use crate::World;
use crate::components::*;

const MOST_FRAMES: usize = 1000;

/// A tile object's picture, for an entity that lies at `origin` in the object's frame.
pub(super) fn picture(object: &Object, origin: Vec2) -> Result<Option<Picture>> {
    let Outline::Tile { size, tile } = &object.shape else { return Ok(None) };
    let mut lengths: Vec<_> = tile.definition().frames().iter().map(|it| it.duration).collect();
    let count = lengths.len();
    ensure!(
        count <= MOST_FRAMES,
        "its animation has {count} frames, and the limit is {MOST_FRAMES}"
    );
    // A frame of no length stops an animation, and a still tile is one such frame.
    let stop = lengths.iter().position(Duration::is_zero).or((count == 0).then_some(0));
    lengths.resize(stop.map_or(count, |last| last + 1), Duration::ZERO);

    // A hidden object is on the table like any other, and so has its picture.
    let mut object = object.clone();
    object.visible = true;
    let mut time = Duration::ZERO;
    let frames = lengths.into_iter().filter_map(|length| {
        let quad = object.quad(time);
        time += length;
        let quad = quad?;
        // An old or handwritten tileset may not say how large a tile's own image is.
        let part = Some(quad.rect).filter(|rect| !rect[2..].contains(&0));
        let clip = Clip { part, ..clip(quad.image, &object.layer, object.opacity) };
        let size = vector(if part.is_some() { quad.size } else { *size });
        Some(Frame { clip, size, until: time.as_millis() as u64 })
    });
    let picture = Picture {
        frames: frames.collect(),
        looped: stop.is_none(),
        center: vector(tile.top_left) + vector(*size) / 2.0 - origin,
        mirror: [tile.flip_x, tile.flip_y].map(|flip| if flip { -1.0 } else { 1.0 }).into(),
    };
    Ok((!picture.frames.is_empty()).then_some(picture))
}

/// Spawns the visible image layers of the map that `world` came from, and warns of tile layers.
pub(super) fn add_backdrops(world: &mut World, map: &Map) -> Vec<String> {
    // The playfield's own sprite is opaque, so nothing is left beneath it.
    let mut depth = world.query_filtered::<&Depth, With<Table>>().next().map_or(0, |it| it.0);
    let mut objects_below = 0;
    let mut warnings = Vec::new();
    for layer in &map.layers {
        let common = layer.layer();
        match layer {
            MapLayer::Objects(objects) => objects_below += objects.objects.len() as u32,
            _ if !common.visible => {}
            MapLayer::Image(layer) => {
                let Some(image) = &layer.image else { continue };
                depth = depth.max(objects_below);
                let overhead = common.properties.get("overhead") == Some(&Value::Bool(true));
                let backdrop =
                    Backdrop { clip: clip(image, common, 1.0), repeat: layer.repeat, overhead };
                world.spawn((backdrop, Transform::at(vector(common.offset)), Depth(depth)));
            }
            _ => warnings.push(format!(
                "the tile layer {:?} is not drawn: place tiles as objects, with Insert Tile",
                common.name
            )),
        }
    }
    warnings
}

fn clip(image: &MapImage, layer: &Layer, opacity: f64) -> Clip {
    let alpha = (f64::from(layer.tint.a) * layer.opacity * opacity).round() as u8;
    let tint = Color { a: alpha, ..layer.tint };
    Clip { transparent: image.transparent, tint, ..Clip::whole(&image.path) }
}
