//! Buttons: the only input that reaches a simulation.

/// One of a game's buttons. Replays store its number, so a game never renumbers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Button(u8);

impl Button {
    pub(crate) const COUNT: u8 = 16;

    /// The button with this number.
    ///
    /// # Panics
    /// If the number is 16 or more.
    pub const fn new(number: u8) -> Self {
        assert!(number < Self::COUNT, "buttons are numbered from 0 to 15");
        Self(number)
    }

    const fn bit(self) -> u16 {
        1 << self.0
    }
}

/// A set of buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buttons(pub(crate) u16);

impl Buttons {
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// This set and `button`.
    #[must_use]
    pub const fn with(self, button: Button) -> Self {
        Self(self.0 | button.bit())
    }

    /// This set, and `button` too if `condition` holds.
    #[must_use]
    pub const fn with_if(self, button: Button, condition: bool) -> Self {
        if condition { self.with(button) } else { self }
    }

    /// Whether `button` is in the set.
    pub const fn contains(self, button: Button) -> bool {
        self.0 & button.bit() != 0
    }
}

impl From<Button> for Buttons {
    fn from(button: Button) -> Self {
        Self::NONE.with(button)
    }
}

/// The buttons of one tick, and how they differ from those of the tick before.
///
/// ```
/// use demo_shell::{Button, Input};
///
/// const FIRE: Button = Button::new(0);
/// let first = Input::default().then(FIRE);
/// let second = first.then(FIRE);
/// assert!(first.pressed(FIRE));
/// assert!(second.held(FIRE) && !second.pressed(FIRE));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    now: Buttons,
    before: Buttons,
}

impl Input {
    /// The next tick's input, in which `held` are down.
    #[must_use]
    pub fn then(self, held: impl Into<Buttons>) -> Self {
        Self { now: held.into(), before: self.now }
    }

    /// Whether `button` is down.
    pub const fn held(self, button: Button) -> bool {
        self.now.contains(button)
    }

    /// Whether `button` went down on this tick.
    pub const fn pressed(self, button: Button) -> bool {
        self.now.contains(button) && !self.before.contains(button)
    }

    /// Whether `button` came up on this tick.
    pub const fn released(self, button: Button) -> bool {
        !self.now.contains(button) && self.before.contains(button)
    }
}
