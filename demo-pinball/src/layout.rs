//! Where the parts of the picture are, in logical units, on each kind of screen.

use glam::Vec2;

use crate::components::Bounds;

/// The size of the part of the picture that the table is fitted into.
pub(crate) const STAGE: Vec2 = Vec2::new(460.0, 800.0);
/// The whole picture in [`Layout::Desk`].
pub(crate) const DESK_SIZE: (u32, u32) = (820, 800);
/// The dots of the dot-matrix display, across and down.
pub(crate) const DOTS: (u32, u32) = (104, 34);

/// The height of the strip above an upright table.
const STRIP: f32 = 110.0;
/// The width of the space on each side of the table, on a phone that is held sideways.
const WING: f32 = 440.0;
/// With fewer points than this to a unit, the panel's text is too small to read.
const SMALLEST_DESK: f32 = 0.7;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Layout {
    /// The table, with a panel of rules, scores and controls beside it.
    #[default]
    Desk,
    /// The table, under a strip that holds the score. The rest is in the menu.
    Upright,
    /// The table in the middle, with the score on its left and the menu's button on its right.
    Sideways,
}

pub(crate) fn rect(left: f32, top: f32, width: f32, height: f32) -> Bounds {
    let min = Vec2::new(left, top);
    Bounds { min, max: min + Vec2::new(width, height) }
}

impl Layout {
    const ALL: [Self; 3] = [Self::Desk, Self::Upright, Self::Sideways];

    /// The layout that suits a room of this many points.
    pub fn for_room(room: Vec2) -> Self {
        let [desk, upright, sideways] = Self::ALL.map(|it| (room / it.size()).min_element());
        match () {
            () if desk >= SMALLEST_DESK && upright < 1.15 * desk => Self::Desk,
            () if upright > 1.1 * sideways => Self::Upright,
            () => Self::Sideways,
        }
    }

    /// The layout of a picture of this size.
    pub fn of_picture(size: Vec2) -> Self {
        Self::ALL.into_iter().find(|layout| layout.size() == size).unwrap_or_default()
    }

    pub fn size(self) -> Vec2 {
        match self {
            Self::Desk => Vec2::new(DESK_SIZE.0 as f32, DESK_SIZE.1 as f32),
            Self::Upright => STAGE + Vec2::Y * STRIP,
            Self::Sideways => STAGE + Vec2::X * 2.0 * WING,
        }
    }

    /// Where the table is.
    pub fn stage(self) -> Bounds {
        let min = match self {
            Self::Desk => Vec2::ZERO,
            Self::Upright => Vec2::Y * STRIP,
            Self::Sideways => Vec2::X * WING,
        };
        Bounds { min, max: min + STAGE }
    }

    /// The rest of the picture.
    pub fn surround(self) -> Vec<Bounds> {
        let right = self.stage().max.x;
        let beside = rect(right, 0.0, self.size().x - right, STAGE.y);
        match self {
            Self::Desk => vec![beside],
            Self::Upright => vec![rect(0.0, 0.0, STAGE.x, STRIP)],
            Self::Sideways => vec![rect(0.0, 0.0, WING, STAGE.y), beside],
        }
    }

    /// Where the dot-matrix display is.
    pub fn display(self) -> Bounds {
        let (left, top, pitch) = match self {
            Self::Desk => (STAGE.x + 24.0, 84.0, 3.0),
            Self::Upright => (4.0, 4.0, 3.0),
            Self::Sideways => (12.0, 20.0, 4.0),
        };
        rect(left, top, DOTS.0 as f32 * pitch, DOTS.1 as f32 * pitch)
    }

    /// Where a tap opens the menu: on the panel's title, or on and around the menu's button.
    pub fn menu_target(self) -> Bounds {
        match self {
            Self::Desk => rect(STAGE.x, 0.0, self.size().x - STAGE.x, self.display().min.y),
            Self::Upright => rect(320.0, 0.0, STAGE.x - 320.0, STRIP),
            Self::Sideways => rect(WING + STAGE.x, 0.0, WING, 240.0),
        }
    }

    /// How much larger than on a desk the words over the table must be, to be read on a phone.
    pub fn sign_zoom(self) -> f32 {
        match self {
            Self::Desk => 1.0,
            Self::Upright => 1.35,
            Self::Sideways => 1.95,
        }
    }
}
