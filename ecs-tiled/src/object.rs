//! Objects, and where their shapes lie.

use crate::linear::{Projection, add, half, rotate, sub};
use crate::problem::Place;
use crate::quad::Pose;
use crate::{Layer, Properties, Shape, TileQuad};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

/// An object, with whatever it inherits from its template, its tile and its class.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// The id that references use. It is 0 for one made from a cell.
    pub id: u32,
    /// The name, or an empty string.
    pub name: String,
    /// The class, or an empty string.
    pub class: String,
    /// The layer that holds it.
    pub layer: Arc<Layer>,
    /// The column and row, if a load made it from a cell of a tile layer.
    pub cell: Option<[i32; 2]>,
    /// The object's origin in map coordinates: y points down, and layer offsets are added.
    pub position: [f64; 2],
    /// Degrees clockwise about `position`, on screen.
    ///
    /// A gid's flags can turn a tile too. That turn is added here, and `position` is moved so that
    /// the object lies where the editor draws it.
    pub rotation: f64,
    /// The outline, relative to `position` and before rotation.
    pub shape: Shape,
    /// Its place among the objects of its layer, in the order that the editor draws them.
    pub draw_order: usize,
    /// The object's own visibility. See also [`Layer::visible`].
    pub visible: bool,
    /// From 0 to 1.
    pub opacity: f64,
    /// The properties. In a load, those that became components are left out.
    pub properties: Properties,
}

impl Object {
    /// Turns a point of the shape into map coordinates, with the same result on every platform.
    ///
    /// On isometric and oblique maps, tiles and text stand upright, so their points are pixels on
    /// screen. Those of other shapes run along the grid.
    pub fn to_map(&self, local: [f64; 2]) -> [f64; 2] {
        let projection = self.layer.projection;
        let turn = |step| projection.step_to_map(rotate(step, self.rotation));
        let step = match self.shape {
            Shape::Tile { .. } | Shape::Text { .. } => turn(local),
            _ if self.rotation == 0.0 || projection == Projection::Flat => {
                rotate(local, self.rotation)
            }
            _ => turn(projection.step_to_screen(local)),
        };
        add(self.position, step)
    }

    /// The middle of the shape's bounding box, in map coordinates.
    pub fn center(&self) -> [f64; 2] {
        let [low, high] = self.shape.bounds();
        self.to_map(half(add(low, high)))
    }

    /// What to draw for a tile object, once animations have run for this long.
    /// `None` for any other shape, and for an object that is not [`visible`](Self::visible).
    pub fn quad(&self, time: Duration) -> Option<TileQuad<'_>> {
        let (Shape::Tile { size, tile }, true) = (&self.shape, self.visible) else { return None };
        let center = self.layer.projection.point_to_screen(self.center());
        let flip = [tile.flip_x, tile.flip_y];
        Pose { center, size: *size, rotation: self.rotation, flip }.quad(tile.definition(), time)
    }

    /// Where a fault of this object lies, in the map with this name.
    pub(crate) fn place<'a>(&'a self, map: &'a Path) -> Place<'a> {
        match self.cell {
            Some(cell) => Place::cell(map, &self.layer.name, cell),
            None => Place::object(map, self.id, &self.name),
        }
    }

    /// Moves the object so that its middle is at this point on screen.
    pub(crate) fn center_on(&mut self, point: [f64; 2]) {
        let center = self.layer.projection.point_to_map(point);
        self.position = add(self.position, sub(center, self.center()));
    }
}
