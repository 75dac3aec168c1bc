//! A grid of tiles: looking cells up, drawing them and colliding with them.

use crate::cells::Cells;
use crate::grid::Grid;
use crate::linear::{add, sub};
use crate::overhang::Overhang;
use crate::quad::Pose;
use crate::tileset::Tilesets;
use crate::{Collision, Gid, Layer, TileQuad, TileRef};
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

/// A layer of tiles, finite or infinite. Points on screen include the layer's offset.
///
/// It may be stored as CSV, as XML elements, or as base64 that is plain or compressed with gzip, zlib
/// or zstd. Data of the wrong length is an error, and a cell past the end of its tileset a warning.
///
/// ```
/// use ecs_tiled::{Gid, Map, Source};
///
/// let map = r#"<map width="3" height="2" tilewidth="16" tileheight="16">
///     <tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="1" type="wall"/></tileset>
///     <layer name="ground"><data encoding="csv">2,2,1, 2,2,0</data></layer>
/// </map>"#;
/// let map = Map::read(&Source::embedded("a.tmx", map).with_tiles())?;
/// let ground = map.tile_layer("ground").unwrap();
///
/// let [x, y] = ground.cell_at([40.0, 5.0]);
/// assert_eq!(ground.get(x, y).unwrap().gid, Gid(1));
/// assert_eq!(ground.visible([[0.0, 0.0], [10.0, 20.0]]).count(), 2);
///
/// let walls = ground.merge(|cell| cell.tile.class() == "wall");
/// assert_eq!(walls[0].bounds, [[0.0, 0.0], [32.0, 32.0]]);
/// # Ok::<(), ecs_tiled::Error>(())
/// ```
#[derive(Clone, PartialEq)]
#[non_exhaustive]
pub struct TileLayer {
    /// Its name, visibility, opacity and so on.
    pub layer: Arc<Layer>,
    pub(crate) cells: Cells,
    pub(crate) grid: Grid,
    /// They cover every gid in `cells`.
    pub(crate) tilesets: Arc<Tilesets>,
    pub(crate) overhang: Overhang,
}

/// A cell that shows a tile.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct TileCell<'a> {
    /// The column. An infinite map has negative ones too.
    pub x: i32,
    /// The row.
    pub y: i32,
    /// The tile's number, with its flips.
    pub gid: Gid,
    /// The tile.
    pub tile: TileRef<'a>,
    layer: &'a TileLayer,
}

/// A rectangle of cells, from [`TileLayer::merge`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CellBlock {
    /// The column and row of its first cell.
    pub first: [i32; 2],
    /// Those of its last, which is inside it.
    pub last: [i32; 2],
    /// Its low and high corners in map coordinates, as objects have them. On a staggered or
    /// hexagonal map, whose cells make no rectangles, this is the box around them.
    pub bounds: [[f64; 2]; 2],
}

impl TileLayer {
    /// The cell in this column and row, unless it is empty or outside the layer.
    pub fn get(&self, x: i32, y: i32) -> Option<TileCell<'_>> {
        self.cell(([x, y], self.cells.get([x, y])))
    }

    /// Every cell that is not empty, row by row from the top left.
    pub fn cells(&self) -> impl Iterator<Item = TileCell<'_>> {
        self.cells.iter().filter_map(|cell| self.cell(cell))
    }

    /// The cells whose tiles reach into a rectangle on screen, in the order that the editor draws
    /// them. `view` is its top-left and bottom-right corners. The cost follows its size.
    pub fn visible(&self, view: [[f64; 2]; 2]) -> impl Iterator<Item = TileCell<'_>> {
        let [low, high] = view.map(|corner| sub(corner, self.layer.screen_offset));
        let reach = [self.overhang.reach; 2];
        let [first, last] = self.grid.cells_around([sub(low, reach), add(high, reach)]);
        let near = self.cells.within([first, last]).filter_map(|cell| self.cell(cell));
        let is_far = |cell: &&[i32; 2]| (0..2).any(|i| cell[i] < first[i] || cell[i] > last[i]);
        let far = self.overhang.larger.iter().filter(is_far).filter_map(|&[x, y]| self.get(x, y));
        let is_in_view = |cell: &TileCell<'_>| {
            let [low, high] = cell.pose().bounds();
            (0..2).all(|i| low[i] < view[1][i] && high[i] > view[0][i])
        };
        let mut shown = Vec::from_iter(near.filter(is_in_view));
        shown.extend(far.filter(is_in_view));
        shown.sort_by_key(|cell| self.grid.draw_order([cell.x, cell.y]));
        shown.into_iter()
    }

    /// The middle of a cell, on screen.
    pub fn cell_center(&self, x: i32, y: i32) -> [f64; 2] {
        add(self.grid.center([x, y]), self.layer.screen_offset)
    }

    /// The column and row under a point on screen, whether or not the layer has that cell.
    pub fn cell_at(&self, point: [f64; 2]) -> [i32; 2] {
        self.grid.cell_at(sub(point, self.layer.screen_offset))
    }

    /// Covers exactly the cells that `is_solid` accepts with few rectangles that do not overlap.
    ///
    /// It takes each row's stretches whole, and joins those that have the same ends as one above.
    pub fn merge(&self, is_solid: impl FnMut(&TileCell<'_>) -> bool) -> Vec<CellBlock> {
        let mut blocks: Vec<[[i32; 2]; 2]> = Vec::new();
        // The index of the lowest block so far that spans each pair of columns.
        let mut lowest = std::collections::HashMap::new();
        let mut solid = self.cells().filter(is_solid).map(|cell| [cell.x, cell.y]).peekable();
        while let Some(first) = solid.next() {
            let mut last = first;
            while let Some(next) = solid.next_if(|&[x, y]| y == last[1] && x - 1 == last[0]) {
                last = next;
            }
            let index = lowest.entry([first[0], last[0]]).or_insert(blocks.len());
            match blocks.get_mut(*index) {
                Some([_, end]) if end[1] + 1 == last[1] => *end = last,
                _ => {
                    *index = blocks.len();
                    blocks.push([first, last]);
                }
            }
        }
        let block = |[first, last]: [[i32; 2]; 2]| {
            let bounds = self.grid.block_bounds(first, last).map(|at| add(at, self.layer.offset));
            CellBlock { first, last, bounds }
        };
        blocks.into_iter().map(block).collect()
    }

    fn cell(&self, ([x, y], gid): ([i32; 2], Gid)) -> Option<TileCell<'_>> {
        let (tileset, id) = self.tilesets.find(gid)?;
        Some(TileCell { x, y, gid, tile: TileRef { tileset, id }, layer: self })
    }
}

impl<'a> TileCell<'a> {
    /// What to draw once animations have run for this long. `None` if the tile has no picture.
    pub fn quad(&self, time: Duration) -> Option<TileQuad<'a>> {
        self.pose().quad(self.tile, time)
    }

    /// The tile's collision shapes on screen, stretched, flipped and turned as this cell shows them.
    pub fn collision(&self) -> impl Iterator<Item = Collision> + use<'a> {
        self.pose().collision(self.tile)
    }

    pub(crate) fn pose(&self) -> Pose {
        let TileLayer { grid, layer, .. } = self.layer;
        let (size, offset) = self.tile.in_cell(grid.tile);
        let foot = add(grid.foot([self.x, self.y]), layer.screen_offset);
        Pose::standing(self.gid, add(foot, offset), size, grid.orientation)
    }
}

impl fmt::Debug for TileLayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { layer, cells, .. } = self;
        f.debug_struct("TileLayer").field("layer", layer).field("cells", cells).finish()
    }
}

impl fmt::Debug for TileCell<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cell ({}, {}): {:?}, {:?}", self.x, self.y, self.gid, self.tile)
    }
}
