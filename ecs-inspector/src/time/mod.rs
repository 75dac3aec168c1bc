//! The game's pace, its systems, and the record of its past.

mod changes;
mod pace;
mod series;
mod systems;
mod timeline;

pub use changes::{Change, Changes};
pub use pace::Pace;
pub use series::Series;
pub use systems::{System, Systems};
pub use timeline::Timeline;
