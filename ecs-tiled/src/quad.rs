//! How a tile's picture and collision shapes are laid on the screen.

use crate::linear::{add, bounds, corners, half, mul, rotate};
use crate::{Collision, Gid, MapImage, Orientation, TileRef};
use std::time::Duration;

/// A rectangle of an image, and where to draw it.
///
/// Stretch it to `size`, mirror it, and then rotate it about its middle, which goes at `center`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileQuad<'a> {
    /// The image.
    pub image: &'a MapImage,
    /// The part of it: left, top, width and height.
    pub rect: [u32; 4],
    /// Where its middle goes on screen.
    pub center: [f64; 2],
    /// Its width and height on screen, before rotation.
    pub size: [f64; 2],
    /// Degrees clockwise.
    pub rotation: f64,
    /// Whether it is mirrored left to right.
    pub flip_x: bool,
    /// Whether it is mirrored top to bottom.
    pub flip_y: bool,
}

/// The box that a tile is fitted into.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pose {
    pub center: [f64; 2],
    pub size: [f64; 2],
    pub rotation: f64,
    pub flip: [bool; 2],
}

impl TileRef<'_> {
    /// The size of its box in a layer whose cells have this size, and how far that box is moved.
    pub(crate) fn in_cell(self, cell: [f64; 2]) -> ([f64; 2], [f64; 2]) {
        let size = if self.tileset.fills_cell { cell } else { self.size() };
        (size, mul(self.tileset.offset, self.scale(size)))
    }

    /// By how much its picture is stretched in a box of this size.
    pub(crate) fn scale(self, size: [f64; 2]) -> [f64; 2] {
        let natural = self.size();
        let scale = [0, 1].map(|i| if natural[i] > 0.0 { size[i] / natural[i] } else { 1.0 });
        if self.tileset.keeps_aspect { [scale[0].min(scale[1]); 2] } else { scale }
    }
}

impl Pose {
    /// A box about a point, turned by a gid's flags.
    pub fn new(gid: Gid, center: [f64; 2], size: [f64; 2], orientation: Orientation) -> Self {
        let (rotation, flip) = match gid.flags() {
            [x, y, sixth, third] if orientation == Orientation::Hexagonal => {
                (60.0 * f64::from(sixth) + 120.0 * f64::from(third), [x, y])
            }
            [x, y, true, _] => (90.0, [y, !x]),
            [x, y, false, _] => (0.0, [x, y]),
        };
        Self { center, size, rotation, flip }
    }

    /// A box that stands on its bottom-left corner, as it still does if the gid lays it on its side.
    pub fn standing(gid: Gid, foot: [f64; 2], size: [f64; 2], orientation: Orientation) -> Self {
        let pose = Self::new(gid, foot, size, orientation);
        let is_on_side = pose.rotation != 0.0 && orientation != Orientation::Hexagonal;
        let [across, up] = half(if is_on_side { [size[1], size[0]] } else { size });
        Self { center: add(foot, [across, -up]), ..pose }
    }

    pub fn bounds(&self) -> [[f64; 2]; 2] {
        let reach = half(self.size);
        let corners = corners([reach.map(|side| -side), reach]);
        bounds(&corners.map(|corner| add(self.center, rotate(corner, self.rotation))))
    }

    pub fn quad<'a>(&self, tile: TileRef<'a>, time: Duration) -> Option<TileQuad<'a>> {
        let frame = tile.frame(time);
        Some(TileQuad {
            image: frame.image()?,
            rect: frame.rect()?,
            center: self.center,
            size: mul(frame.size(), frame.scale(self.size)),
            rotation: self.rotation,
            flip_x: self.flip[0],
            flip_y: self.flip[1],
        })
    }

    pub fn collision(self, tile: TileRef<'_>) -> impl Iterator<Item = Collision> {
        let scale = mirrored(tile.scale(self.size), self.flip);
        let linear = move |point| rotate(mul(point, scale), self.rotation);
        let origin = add(self.center, linear(half(tile.size()).map(|side| -side)));
        tile.collision().iter().map(move |shape| shape.clone().transformed(origin, linear))
    }
}

pub(crate) fn mirrored(scale: [f64; 2], flip: [bool; 2]) -> [f64; 2] {
    [0, 1].map(|i| if flip[i] { -scale[i] } else { scale[i] })
}
