//! Passing events to sound and particles once, however often their frame is played.

use super::settings::MAX_UNCONFIRMED;
use std::collections::BTreeMap;

/// What to do about an event. See [`Effects`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect<E> {
    /// Present it. After a correction its frame may be a few behind the newest.
    Play {
        /// The frame that sent it.
        frame: u32,
        /// The event.
        event: E,
    },
    /// It was played, but came of a wrong guess. Stop it, if it still shows.
    Cancel {
        /// The frame that it was played for.
        frame: u32,
        /// The event.
        event: E,
    },
}

/// Remembers which events of each recent frame have been presented. Keep it outside the world.
///
/// An event is known by its frame and its value. So one that a correction moves or changes is
/// cancelled, and played as it now is.
///
/// ```
/// use ecs_net::rollback::{Effect, Effects};
///
/// let mut sounds = Effects::default();
/// sounds.record(7, &["shot", "hit"]);
/// assert_eq!(sounds.drain().count(), 2);
///
/// sounds.record(7, &["shot"]);
/// assert!(sounds.drain().eq([Effect::Cancel { frame: 7, event: "hit" }]));
/// ```
#[derive(Clone, Debug)]
pub struct Effects<E> {
    presented: BTreeMap<u32, Vec<E>>,
    recorded: BTreeMap<u32, Vec<E>>,
}

impl<E: Clone + PartialEq> Effects<E> {
    /// Notes all the events of a frame. Call it each time that a frame is played, even with none.
    pub fn record(&mut self, frame: u32, events: &[E]) {
        self.recorded.insert(frame, events.to_vec());
    }

    /// What has changed since the last call, in order of frame, and within one cancellations first.
    pub fn drain(&mut self) -> impl Iterator<Item = Effect<E>> + use<E> {
        let mut effects = Vec::new();
        while let Some((frame, events)) = self.recorded.pop_first() {
            let mut unmatched = self.presented.remove(&frame).unwrap_or_default();
            // Backwards, so that a frame that is played the same way takes each from the end.
            unmatched.reverse();
            let mut new = Vec::new();
            for event in &events {
                match unmatched.iter().rposition(|old| is_same(old, event)) {
                    Some(place) => drop(unmatched.remove(place)),
                    None => new.push(Effect::Play { frame, event: event.clone() }),
                }
            }
            let cancelled =
                unmatched.into_iter().rev().map(|event| Effect::Cancel { frame, event });
            effects.extend(cancelled.chain(new));
            self.presented.insert(frame, events);
            while self.presented.len() > MAX_UNCONFIRMED as usize + 1 {
                self.presented.pop_first();
            }
        }
        effects.into_iter()
    }
}

/// An event that holds a NaN equals nothing, and would otherwise be played at each correction.
#[expect(clippy::eq_op)]
fn is_same<E: PartialEq>(a: &E, b: &E) -> bool {
    a == b || (a != a && b != b)
}

impl<E> Default for Effects<E> {
    fn default() -> Self {
        Self { presented: BTreeMap::new(), recorded: BTreeMap::new() }
    }
}
