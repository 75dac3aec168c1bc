//! Game time, which components and resources both count in.

use serde::{Deserialize, Serialize};

/// Ticks in a second of game time.
pub const TICK_RATE: u32 = 60;

/// A moment of game time. As a resource, the present.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tick(pub u32);

impl Tick {
    /// The length of a tick in seconds.
    pub const SECONDS: f32 = 1.0 / TICK_RATE as f32;

    /// Seconds since the game began.
    pub fn seconds(self) -> f32 {
        self.since(Self(0))
    }

    /// Seconds since `earlier`.
    pub fn since(self, earlier: Self) -> f32 {
        self.0.saturating_sub(earlier.0) as f32 / TICK_RATE as f32
    }
}
