//! Stretching, turning and skewing points, with the same result on every platform.

pub(crate) fn add(a: [f64; 2], b: [f64; 2]) -> [f64; 2] {
    [a[0] + b[0], a[1] + b[1]]
}

pub(crate) fn sub(a: [f64; 2], b: [f64; 2]) -> [f64; 2] {
    [a[0] - b[0], a[1] - b[1]]
}

pub(crate) fn mul(a: [f64; 2], b: [f64; 2]) -> [f64; 2] {
    [a[0] * b[0], a[1] * b[1]]
}

pub(crate) fn half(size: [f64; 2]) -> [f64; 2] {
    size.map(|side| side / 2.0)
}

/// Rotates clockwise with y down. Quarter turns are exact.
pub(crate) fn rotate([x, y]: [f64; 2], degrees: f64) -> [f64; 2] {
    let (sin, cos) = match degrees.rem_euclid(360.0) {
        0.0 => return [x, y],
        90.0 => (1.0, 0.0),
        180.0 => (0.0, -1.0),
        270.0 => (-1.0, 0.0),
        degrees => libm::sincos(degrees.to_radians()),
    };
    [x * cos - y * sin, x * sin + y * cos]
}

/// The top-left and bottom-right corners of the box around some points.
pub(crate) fn bounds(points: &[[f64; 2]]) -> [[f64; 2]; 2] {
    [f64::min, f64::max]
        .map(|pick| [0, 1].map(|i| points.iter().map(|p| p[i]).reduce(pick).unwrap_or(0.0)))
}

pub(crate) fn corners([low, high]: [[f64; 2]; 2]) -> [[f64; 2]; 4] {
    [low, [high[0], low[1]], high, [low[0], high[1]]]
}

/// How the editor puts map coordinates on screen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Projection {
    #[default]
    Flat,
    /// `aspect` is a diamond's width over its height, and `top` the x of the first one's top corner.
    Isometric { aspect: f64, top: f64 },
    /// How far x moves for each pixel of y, and y for each pixel of x.
    Skewed([f64; 2]),
}

impl Projection {
    /// For a grid with this many rows of diamonds of this size.
    pub fn isometric([width, height]: [f64; 2], rows: u32) -> Self {
        if width <= 0.0 || height <= 0.0 {
            return Self::Flat;
        }
        Self::Isometric { aspect: width / height, top: f64::from(rows) * width / 2.0 }
    }

    pub fn point_to_screen(self, point: [f64; 2]) -> [f64; 2] {
        let [x, y] = self.step_to_screen(point);
        if let Self::Isometric { top, .. } = self { [top + x, y] } else { [x, y] }
    }

    pub fn point_to_map(self, [x, y]: [f64; 2]) -> [f64; 2] {
        self.step_to_map(if let Self::Isometric { top, .. } = self { [x - top, y] } else { [x, y] })
    }

    /// The same for a distance, which has no origin.
    pub fn step_to_screen(self, [x, y]: [f64; 2]) -> [f64; 2] {
        match self {
            Self::Flat => [x, y],
            Self::Isometric { aspect, .. } => [(x - y) * aspect / 2.0, (x + y) / 2.0],
            Self::Skewed([across, down]) => [x + across * y, y + down * x],
        }
    }

    pub fn step_to_map(self, [x, y]: [f64; 2]) -> [f64; 2] {
        match self {
            Self::Isometric { aspect, .. } => [y + x / aspect, y - x / aspect],
            // A skew that flattens the map into a line cannot be undone.
            Self::Skewed([across, down]) if across * down != 1.0 => {
                [x - across * y, y - down * x].map(|axis| axis / (1.0 - across * down))
            }
            Self::Flat | Self::Skewed(_) => [x, y],
        }
    }
}
