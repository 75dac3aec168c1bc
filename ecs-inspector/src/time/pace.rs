//! When the game may run.

#[derive(Default)]
pub struct Pace {
    is_paused: bool,
    /// The game gets one turn in 2 to this power.
    pub halvings: u32,
    turns: u32,
    /// How many steps the user has asked for while paused.
    owed: u32,
    /// Whether the next of them is one system, and not a tick.
    owes_system: bool,
}

impl Pace {
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub fn speed(&self) -> f32 {
        0.5f32.powi(self.halvings as i32)
    }

    pub fn pause(&mut self) {
        self.is_paused = true;
    }

    pub fn resume(&mut self) {
        (self.is_paused, self.owed, self.owes_system) = (false, 0, false);
    }

    pub fn owe_tick(&mut self) {
        (self.is_paused, self.owed) = (true, self.owed + 1);
    }

    pub fn owe_system(&mut self) {
        (self.is_paused, self.owed, self.owes_system) = (true, 1, true);
    }

    pub fn take_system(&mut self) -> bool {
        std::mem::take(&mut self.owes_system)
    }

    pub fn take_turn(&mut self) -> bool {
        if self.is_paused {
            return self.owed.checked_sub(1).map(|left| self.owed = left).is_some();
        }
        self.turns = self.turns.wrapping_add(1);
        self.turns.trailing_zeros() >= self.halvings
    }
}
