//! What the picture tells a player to do, at a keyboard and on a touch screen.

/// The words for one way of playing.
#[derive(PartialEq)]
pub(crate) struct Prompts {
    pub(super) start: &'static str,
    pub(super) launch: &'static str,
    pub(super) again: &'static str,
    pub(super) rewind: &'static str,
    pub(super) next_table: &'static str,
    /// What to press and what it does, in two columns.
    pub(super) controls: &'static [(&'static str, &'static str)],
}

impl Prompts {
    pub const KEYS: Self = Self {
        start: "PRESS ENTER",
        launch: "HOLD SPACE",
        again: "Enter: play again",
        rewind: "Hold R to rewind",
        next_table: "Tab: next table",
        controls: &[
            ("← →", "Flippers"),
            ("Enter", "Start"),
            ("Space", "Plunger"),
            ("F2", "Restart"),
            ("A W D", "Nudge"),
            ("Tab", "Table"),
            ("R", "Rewind"),
            ("P", "Pause"),
            ("F5 F9", "Save, load"),
            ("M", "Mute"),
            ("F1", "Debug view"),
            ("F", "Full screen"),
            ("Esc", "Quit"),
        ],
    };

    pub const TOUCH: Self = Self {
        start: "TAP TO PLAY",
        launch: "HOLD RIGHT",
        again: "Tap to play again",
        rewind: "Hold the display to rewind",
        next_table: "Tap the title: next table",
        controls: &[
            ("Left", "Flipper"),
            ("Right", "Flipper"),
            ("Top", "Nudge"),
            ("Right", "Plunger"),
            ("Display", "Rewind"),
            ("Title", "Table, restart"),
        ],
    };
}
