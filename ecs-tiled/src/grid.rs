//! Where cells lie on screen, in each orientation.

use crate::linear::{Projection, add, bounds, corners, half, mul, sub};

/// How a map's grid is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Orientation {
    /// Rectangles.
    #[default]
    Orthogonal,
    /// Diamonds. Map coordinates run along the grid, and are not pixels: see
    /// [`Map::to_screen`](crate::Map::to_screen).
    Isometric,
    /// Diamonds in staggered rows.
    Staggered,
    /// Hexagons.
    Hexagonal,
    /// Skewed rectangles. Map coordinates are those before the skew: see
    /// [`Map::to_screen`](crate::Map::to_screen).
    Oblique,
}

/// What a map says about its grid, beyond its public fields.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct GridOptions {
    /// Columns are staggered, rather than rows.
    pub stagger_x: bool,
    /// The even ones are shifted, rather than the odd.
    pub stagger_even: bool,
    pub hex_side: f64,
    /// In pixels for each tile.
    pub skew: [f64; 2],
    /// Whether drawing runs right to left, and bottom to top.
    pub backwards: [bool; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Grid {
    pub orientation: Orientation,
    pub tile: [f64; 2],
    pub projection: Projection,
    pub options: GridOptions,
}

/// The measures of a staggered or hexagonal grid. A diamond is a hexagon whose side is zero.
struct Stagger {
    /// The axis whose index decides whether a line of cells is shifted.
    axis: usize,
    even: bool,
    /// A cell's box, which the editor rounds down so that half a step is a whole pixel.
    size: [f64; 2],
    /// From one cell to the next.
    step: [f64; 2],
}

impl Stagger {
    fn is_shifted(&self, cell: [i32; 2]) -> bool {
        (cell[self.axis] & 1 == 1) != self.even
    }

    fn top_left(&self, cell: [i32; 2]) -> [f64; 2] {
        let mut corner = mul(cell.map(f64::from), self.step);
        if self.is_shifted(cell) {
            corner[1 - self.axis] += self.step[1 - self.axis] / 2.0;
        }
        corner
    }

    fn center(&self, cell: [i32; 2]) -> [f64; 2] {
        add(self.top_left(cell), half(self.size))
    }

    /// A measure that is 1 on a cell's outline, and less inside.
    fn distance(&self, cell: [i32; 2], point: [f64; 2]) -> f64 {
        let away = sub(point, self.center(cell)).map(f64::abs);
        let (along, across) = (self.axis, 1 - self.axis);
        let sideways = away[across] / (self.size[across] / 2.0);
        let slope = self.size[along] - self.step[along];
        sideways.max((away[along] + sideways * slope) / (self.size[along] / 2.0))
    }

    fn rough_cell(&self, point: [f64; 2]) -> [i32; 2] {
        [0, 1].map(|i| (point[i] / self.step[i]).floor() as i32)
    }
}

impl Grid {
    fn stagger(&self) -> Option<Stagger> {
        let axis = usize::from(!self.options.stagger_x);
        let mut side = [0.0; 2];
        match self.orientation {
            Orientation::Hexagonal => side[axis] = self.options.hex_side,
            Orientation::Staggered => {}
            _ => return None,
        }
        let slope = half(sub(self.tile, side)).map(f64::trunc);
        let size = add(side, add(slope, slope));
        let mut step = size;
        step[axis] -= slope[axis];
        Some(Stagger { axis, even: self.options.stagger_even, size, step })
    }

    /// A cell's size in map coordinates, on a grid that is not staggered.
    fn unit(&self) -> [f64; 2] {
        if self.orientation == Orientation::Isometric { [self.tile[1]; 2] } else { self.tile }
    }

    fn on_screen(&self, cell: [i32; 2], within: [f64; 2]) -> [f64; 2] {
        self.projection.point_to_screen(mul(add(cell.map(f64::from), within), self.unit()))
    }

    pub fn center(&self, cell: [i32; 2]) -> [f64; 2] {
        self.stagger().map_or_else(|| self.on_screen(cell, [0.5; 2]), |grid| grid.center(cell))
    }

    /// Where the bottom-left corner of a cell's tile goes.
    pub fn foot(&self, cell: [i32; 2]) -> [f64; 2] {
        match (self.stagger(), self.orientation) {
            (Some(grid), _) => add(grid.top_left(cell), [0.0, grid.size[1]]),
            (None, Orientation::Isometric) => {
                sub(self.on_screen(cell, [1.0; 2]), [self.tile[0] / 2.0, 0.0])
            }
            (None, _) => self.on_screen(cell, [0.0, 1.0]),
        }
    }

    pub fn cell_at(&self, point: [f64; 2]) -> [i32; 2] {
        let Some(grid) = self.stagger() else {
            let (point, unit) = (self.projection.point_to_map(point), self.unit());
            return [0, 1].map(|i| (point[i] / unit[i]).floor() as i32);
        };
        // A cell reaches into the next step on both axes, so the point may lie in one before.
        let [x, y] = grid.rough_cell(point);
        let (left, up) = (x.saturating_sub(1), y.saturating_sub(1));
        [[left, y], [x, up], [left, up]].into_iter().fold([x, y], |best, cell| {
            if grid.distance(cell, point) < grid.distance(best, point) { cell } else { best }
        })
    }

    /// The first and last cells of a block that holds every cell whose foot is in `area`.
    pub fn cells_around(&self, area: [[f64; 2]; 2]) -> [[i32; 2]; 2] {
        let [low, high] = bounds(&corners(area).map(|corner| self.cell_at(corner).map(f64::from)));
        [low.map(|index| (index - 2.0) as i32), high.map(|index| (index + 2.0) as i32)]
    }

    /// The box of a block of cells, in map coordinates.
    pub fn block_bounds(&self, first: [i32; 2], last: [i32; 2]) -> [[f64; 2]; 2] {
        let Some(grid) = self.stagger() else {
            let end = add(last.map(f64::from), [1.0; 2]);
            return [first.map(f64::from), end].map(|corner| mul(corner, self.unit()));
        };
        let second = [0, 1].map(|i| first[i].saturating_add(1).min(last[i]));
        let before_last = [0, 1].map(|i| last[i].saturating_sub(1).max(first[i]));
        let mut extremes = [first, second, before_last, last];
        extremes[1][1 - grid.axis] = first[1 - grid.axis];
        extremes[2][1 - grid.axis] = last[1 - grid.axis];
        let [low, high] = bounds(&extremes.map(|cell| grid.top_left(cell)));
        [low, add(high, grid.size)]
    }

    /// Cells are drawn in order of this key.
    pub fn draw_order(&self, cell: [i32; 2]) -> [i64; 2] {
        let [x, y] = cell.map(i64::from);
        match (self.stagger(), self.orientation) {
            (Some(grid), _) => [2 * y + i64::from(grid.is_shifted(cell)), x],
            (None, Orientation::Isometric) => [x + y, x],
            (None, _) => {
                let [left, up] = self.options.backwards;
                [if up { -y } else { y }, if left { -x } else { x }]
            }
        }
    }
}
