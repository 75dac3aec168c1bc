//! What an object gets from its tile.

use super::inherit::{TileRef, Traits};
use crate::limits::{Budget, Exceeded, text_weight};
use crate::shape::rotate;
use crate::{Collision, Orientation, Properties, Shape, Tile};
use std::collections::HashMap;

pub(super) struct Tileset {
    pub name: String,
    pub image: Option<String>,
    pub tile_size: [f64; 2],
    pub offset: [f64; 2],
    pub alignment: String,
    /// Only the tiles that have something to say.
    pub tiles: HashMap<u32, TileData>,
}

#[derive(Default)]
pub(super) struct TileData {
    pub class: String,
    pub image: Option<String>,
    pub size: Option<[f64; 2]>,
    pub properties: Properties,
    /// Each shape with its position.
    pub collision: Vec<([f64; 2], Traits)>,
}

impl Tileset {
    /// Where an object's position lies on its tile, as fractions of the width and height.
    fn anchor(&self, orientation: Orientation) -> [f64; 2] {
        match self.alignment.as_str() {
            "topleft" => [0.0, 0.0],
            "top" => [0.5, 0.0],
            "topright" => [1.0, 0.0],
            "left" => [0.0, 0.5],
            "center" => [0.5, 0.5],
            "right" => [1.0, 0.5],
            "bottomleft" => [0.0, 1.0],
            "bottom" => [0.5, 1.0],
            "bottomright" => [1.0, 1.0],
            _ if orientation == Orientation::Isometric => [0.5, 1.0],
            _ => [0.0, 1.0],
        }
    }
}

/// Gives an object its tile's class and properties, and returns its shape.
pub(super) fn apply(
    object: &mut Traits,
    TileRef { tileset, id, flip }: TileRef,
    orientation: Orientation,
    budget: &mut Budget,
) -> Result<Shape, Exceeded> {
    let plain = TileData::default();
    let data = tileset.tiles.get(&id).unwrap_or(&plain);
    budget.spend(data.properties.weight() + text_weight(&data.class))?;
    if object.class.is_empty() {
        object.class.clone_from(&data.class);
    }
    object.properties.inherit(&data.properties);

    let natural = data.size.unwrap_or(tileset.tile_size);
    let size = [0, 1].map(|i| if object.size[i] == 0.0 { natural[i] } else { object.size[i] });
    let scale = [0, 1].map(|i| if natural[i] > 0.0 { size[i] / natural[i] } else { 1.0 });
    let anchor = tileset.anchor(orientation);
    let top_left = [0, 1].map(|i| tileset.offset[i] * scale[i] - anchor[i] * size[i]);
    let stretch = Stretch {
        origin: [0, 1].map(|i| top_left[i] + if flip[i] { size[i] } else { 0.0 }),
        scale: [0, 1].map(|i| if flip[i] { -scale[i] } else { scale[i] }),
    };
    let tile = Tile {
        tileset: tileset.name.clone(),
        id,
        image: data.image.clone().or_else(|| tileset.image.clone()),
        flip_x: flip[0],
        flip_y: flip[1],
        top_left,
        collision: data.collision.iter().map(|(at, shape)| stretch.collision(*at, shape)).collect(),
    };
    let shape = Shape::Tile { size, tile: Box::new(tile) };
    budget.spend(shape.weight())?;
    Ok(shape)
}

/// From a tile's own pixels to the frame of an object that shows it.
struct Stretch {
    origin: [f64; 2],
    scale: [f64; 2],
}

impl Stretch {
    fn scaled(&self, point: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|i| point[i] * self.scale[i])
    }

    fn collision(&self, at: [f64; 2], traits: &Traits) -> Collision {
        let rotation = traits.rotation.unwrap_or(0.0);
        let mut position = [0, 1].map(|i| self.origin[i] + self.scaled(at)[i]);
        let mut shape = traits.sized_shape();
        if rotation != 0.0 {
            shape = outline(&shape).map_or(shape, |points| Shape::Polygon { points });
        }
        match &mut shape {
            Shape::Polygon { points } | Shape::Polyline { points } => {
                points.iter_mut().for_each(|point| *point = self.scaled(rotate(*point, rotation)));
            }
            Shape::Rectangle { size }
            | Shape::Ellipse { size }
            | Shape::Capsule { size }
            | Shape::Text { size, .. } => {
                let reach = self.scaled(*size);
                position = [0, 1].map(|i| position[i] + reach[i].min(0.0));
                *size = reach.map(f64::abs);
            }
            Shape::Point | Shape::Tile { .. } => {}
        }
        Collision {
            name: traits.name.clone(),
            class: traits.class.clone(),
            position,
            shape,
            properties: traits.properties.clone(),
        }
    }
}

/// The corners of a rectangle, or points around an ellipse or a capsule.
fn outline(shape: &Shape) -> Option<Vec<[f64; 2]>> {
    let (size, radius) = match *shape {
        Shape::Rectangle { size: [w, h] } => {
            return Some(vec![[0.0; 2], [w, 0.0], [w, h], [0.0, h]]);
        }
        Shape::Ellipse { size } => (size, size.map(|side| side / 2.0)),
        Shape::Capsule { size } => (size, [size[0].min(size[1]) / 2.0; 2]),
        _ => return None,
    };
    let around = (0..32).map(|step| rotate([1.0, 0.0], (f64::from(step) + 0.5) * 360.0 / 32.0));
    let point = |towards: [f64; 2]| {
        [0, 1].map(|i| {
            let half = size[i] / 2.0;
            half + (half - radius[i]) * towards[i].signum() + radius[i] * towards[i]
        })
    };
    Some(around.map(point).collect())
}
