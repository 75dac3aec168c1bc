//! The menu, which holds what a small screen has no room for and what a finger has no key for.
//! It fills the window, and is laid out in points so that its text is the same size everywhere.

use glam::Vec2;

use crate::components::Bounds;
use crate::layout::rect;

const BUTTON_HEIGHT: f32 = 42.0;
const GAP: f32 = 6.0;
const WIDEST: f32 = 620.0;
/// A menu that is at least this wide has its commands in one row.
const WIDE: f32 = 440.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Page {
    #[default]
    Rules,
    Scores,
    Controls,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Save,
    Load,
    NextTable,
    NewGame,
    Show(Page),
    Close,
}

impl Item {
    pub fn label(self) -> &'static str {
        match self {
            Self::Save => "Save",
            Self::Load => "Load",
            Self::NextTable => "Next table",
            Self::NewGame => "New game",
            Self::Show(Page::Rules) => "Rules",
            Self::Show(Page::Scores) => "Scores",
            Self::Show(Page::Controls) => "Controls",
            Self::Close => "Close",
        }
    }
}

/// An open menu.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Menu {
    pub page: Page,
    /// The size that it was last drawn at.
    pub room: Vec2,
}

impl Menu {
    /// Each button and its place. The commands are at the top, clear of the shell's messages.
    pub fn buttons(&self) -> Vec<(Item, Bounds)> {
        let commands = [Item::Save, Item::Load, Item::NextTable, Item::NewGame];
        let [rules, scores, controls] = [Page::Rules, Page::Scores, Page::Controls].map(Item::Show);
        let tabs = [rules, scores, controls, Item::Close];
        let column = self.column();
        let rows = commands.chunks(if column.size().x < WIDE { 2 } else { 4 }).chain([&tabs[..]]);
        let mut buttons = Vec::new();
        for (row, items) in rows.enumerate() {
            let pitch = (column.size().x + GAP) / items.len() as f32;
            let top = column.min.y + (BUTTON_HEIGHT + GAP) * row as f32;
            let place =
                |index| rect(column.min.x + pitch * index as f32, top, pitch - GAP, BUTTON_HEIGHT);
            buttons.extend(items.iter().enumerate().map(|(index, &item)| (item, place(index))));
        }
        buttons
    }

    pub fn item_at(&self, point: Vec2) -> Option<Item> {
        let mut buttons = self.buttons().into_iter();
        buttons.find(|(_, place)| place.grown(GAP / 2.0).contains(point)).map(|(item, _)| item)
    }

    /// The space under the buttons, for the page.
    pub fn body(&self) -> Bounds {
        let top = self.buttons().last().map_or(0.0, |(_, place)| place.max.y) + 2.0 * GAP;
        let column = self.column();
        Bounds { min: Vec2::new(column.min.x + 4.0, top), max: column.max - Vec2::X * 4.0 }
    }

    fn column(&self) -> Bounds {
        let width = (self.room.x - 2.0 * GAP).min(WIDEST);
        rect((self.room.x - width) / 2.0, GAP, width, self.room.y - 2.0 * GAP)
    }
}
