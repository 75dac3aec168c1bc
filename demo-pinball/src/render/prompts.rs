//! What the picture tells a player to do. It names only the controls that work.

use crate::components::Button;

/// What the game is played with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hands {
    Keys,
    Fingers,
    /// Keys, in a game for two where this flipper is the player's own.
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a page has no game for two"))]
    Shared(Button),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Prompts {
    pub hands: Hands,
    pub can_quit: bool,
    pub can_fill_screen: bool,
    pub has_other_tables: bool,
}

/// What to press, and what it does.
type Control = (&'static str, &'static str);

impl Prompts {
    /// For a keyboard on a desktop.
    pub const DESKTOP: Self =
        Self { hands: Hands::Keys, can_quit: true, can_fill_screen: true, has_other_tables: false };

    pub(super) fn start(self) -> &'static str {
        self.either("PRESS ENTER", "TAP TO PLAY")
    }

    pub(super) fn launch(self) -> &'static str {
        self.either("HOLD SPACE", "HOLD RIGHT")
    }

    pub(super) fn again(self) -> &'static str {
        self.either("Enter: play again", "Tap to play again")
    }

    pub(super) fn rewind(self) -> Option<&'static str> {
        let words = self.either("Hold R to rewind", "Hold the score to rewind");
        (!matches!(self.hands, Hands::Shared(_))).then_some(words)
    }

    /// After a game a finger on the display rewinds, so only the menu has the next table then.
    pub(super) fn next_table(self, is_after_game: bool) -> Option<&'static str> {
        let by_touch = if is_after_game { "Menu: next table" } else { "Tap the name: next table" };
        self.has_other_tables.then_some(self.either("Tab: next table", by_touch))
    }

    /// The controls, in the few words that fit the panel.
    pub(super) fn controls(self) -> Vec<Control> {
        let mut controls = match self.hands {
            Hands::Keys => vec![
                ("← →", "Flippers"),
                ("Enter", "Start"),
                ("Space", "Plunger"),
                ("F2", "Restart"),
                ("A W D", "Nudge"),
                ("Tab", "Table"),
                ("R", "Rewind"),
                ("P", "Pause"),
                ("F5 F9", "Save, load"),
                ("H", "Menu"),
                ("F1", "Debug view"),
            ],
            Hands::Shared(own) => vec![
                ("← →", if own == Button::Left { "Left flipper" } else { "Right flipper" }),
                ("Enter", "Play again"),
                ("Space", "Plunger"),
                ("A W D", "Nudge"),
            ],
            Hands::Fingers => {
                return vec![
                    ("Left", "Flipper"),
                    ("Right", "Flipper"),
                    ("Top", "Nudge"),
                    ("Right", "Plunger"),
                    ("Score", "Rewind"),
                    ("Title", "Menu, save"),
                ];
            }
        };
        controls.push(("M", "Mute"));
        controls.extend(self.can_fill_screen.then_some(("F", "Full screen")));
        controls.extend(self.can_quit.then_some(("Esc", "Quit")));
        controls.retain(|&(key, _)| key != "Tab" || self.has_other_tables);
        controls
    }

    /// The controls for the menu, which has room for more words.
    pub(super) fn controls_in_full(self) -> Vec<Control> {
        if self.hands != Hands::Fingers {
            return self.controls();
        }
        vec![
            ("Left side", "Left flipper"),
            ("Right side", "Right flipper"),
            ("Hold right", "Draw the plunger"),
            ("Top of table", "Nudge"),
            ("Hold the score", "Rewind"),
        ]
    }

    fn either(self, keys: &'static str, fingers: &'static str) -> &'static str {
        if self.hands == Hands::Fingers { fingers } else { keys }
    }
}
