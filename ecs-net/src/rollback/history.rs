//! The worlds of recent frames.

use std::collections::VecDeque;

/// A copy of the world at the start of each of a run of frames. It reuses their memory.
pub(super) struct History<W> {
    first: u32,
    worlds: VecDeque<W>,
    spares: Vec<W>,
}

impl<W: Clone> History<W> {
    pub(super) fn new() -> Self {
        Self { first: 0, worlds: VecDeque::new(), spares: Vec::new() }
    }

    /// The newest frame.
    pub(super) fn last(&self) -> u32 {
        self.first + self.worlds.len().saturating_sub(1) as u32
    }

    pub(super) fn get(&self, frame: u32) -> Option<&W> {
        self.worlds.get(frame.checked_sub(self.first)? as usize)
    }

    /// Adds the frame after the newest.
    pub(super) fn push(&mut self, world: &W) {
        let copy = self.spares.pop().map(|mut spare| {
            spare.clone_from(world);
            spare
        });
        self.worlds.push_back(copy.unwrap_or_else(|| world.clone()));
    }

    /// Keeps `world` as this frame, and no later frame. Earlier ones stay if they lead up to it.
    pub(super) fn set(&mut self, frame: u32, world: &W) {
        if self.get(frame).is_none() {
            self.first = frame;
        }
        self.spares.extend(self.worlds.drain((frame - self.first) as usize..).rev());
        self.push(world);
    }

    /// Restores a frame that is kept, and forgets the later ones.
    pub(super) fn rewind(&mut self, frame: u32, world: &mut W) {
        let place = (frame - self.first) as usize;
        world.clone_from(&self.worlds[place]);
        self.spares.extend(self.worlds.drain(place + 1..).rev());
    }

    pub(super) fn forget_before(&mut self, frame: u32) {
        let count = frame.min(self.last()).saturating_sub(self.first);
        self.spares.extend(self.worlds.drain(..count as usize));
        self.first += count;
    }
}
