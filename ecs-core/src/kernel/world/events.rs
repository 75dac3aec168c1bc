//! Events: values that one system sends and others read, kept for two ticks.

use alloc::vec::{Drain, Vec};
use core::fmt;
use core::marker::PhantomData;
use core::slice::Iter;

/// The events of the last closed tick, followed by those of the open one.
#[derive(Debug)]
#[doc(hidden)]
pub struct EventQueue<E> {
    pub(crate) events: Vec<E>,
    /// How many of `events` belong to the closed tick.
    pub(crate) closed: usize,
    /// How many were sent before the first of `events`.
    pub(crate) expired: u64,
}

impl<E> EventQueue<E> {
    pub const EMPTY: Self = Self { events: Vec::new(), closed: 0, expired: 0 };

    /// The queue in a save. A `#[transient]` one has no events, and all that were sent have expired.
    #[allow(dead_code)]
    pub(crate) fn loaded(events: Vec<E>, closed: usize, expired: u64) -> Self {
        Self { events, closed, expired }
    }

    /// The queue of a `#[transient]` event, in a save that does not say how many were sent.
    #[allow(dead_code)]
    pub(crate) fn uncounted() -> Self {
        Self::EMPTY
    }

    /// How many events were ever sent.
    pub(crate) fn sent(&self) -> u64 {
        self.expired + self.events.len() as u64
    }

    #[inline]
    pub(crate) fn send(&mut self, event: E) {
        self.events.push(event);
    }

    /// Closes the open tick. The expired events are dropped with the result, so that a caller can
    /// close every queue before any user code runs.
    pub fn close(&mut self) -> Drain<'_, E> {
        let expired = self.closed;
        self.closed = self.events.len() - expired;
        self.expired += expired as u64;
        self.events.drain(..expired)
    }
}

impl<E: Clone> Clone for EventQueue<E> {
    fn clone(&self) -> Self {
        Self { events: self.events.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        // Zero first: a panic in the clone may leave fewer events than either queue had.
        self.closed = 0;
        self.events.clone_from(&source.events);
        (self.closed, self.expired) = (source.closed, source.expired);
    }
}

/// A reader's place among the events of type `E`. A new one starts at the oldest event still kept.
///
/// It is a plain value. Keep it in a resource, so that it is cloned, saved and rolled back with the
/// events. A cursor kept elsewhere can be left ahead of a restored world; it then starts again at the
/// open tick.
pub struct Cursor<E> {
    pub(crate) next: u64,
    pub(crate) missed: u64,
    event: PhantomData<fn() -> E>,
}

impl<E> Cursor<E> {
    /// How many events had expired unseen when this cursor last read. It is always 0 for a cursor
    /// that reads in every tick.
    ///
    #[doc = example!()]
    /// let mut cursor = Cursor::default();
    /// world.send(Hit(1));
    /// world.end_tick();
    /// world.end_tick();
    /// assert_eq!(world.events::<Hit>().read(&mut cursor).count(), 0);
    /// assert_eq!(cursor.missed(), 1);
    /// ```
    pub fn missed(&self) -> u64 {
        self.missed
    }
}

impl<E> Default for Cursor<E> {
    fn default() -> Self {
        Self { next: 0, missed: 0, event: PhantomData }
    }
}

impl<E> Clone for Cursor<E> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<E> PartialEq for Cursor<E> {
    fn eq(&self, other: &Self) -> bool {
        (self.next, self.missed) == (other.next, other.missed)
    }
}

impl<E> Eq for Cursor<E> {}

impl<E> fmt::Debug for Cursor<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cursor").field("next", &self.next).field("missed", &self.missed).finish()
    }
}

/// A system parameter that reads events, also available from [`Ecs::events`](crate::Ecs::events).
///
/// Events are kept for the open tick and the one before; [`end_tick`](crate::Ecs::end_tick) drops
/// older ones.
///
#[doc = example!()]
/// let mut cursor = Cursor::<Hit>::default();
/// world.send(Hit(3));
/// world.end_tick();
/// world.send(Hit(4));
///
/// world.run(|hits: Events<Hit>| {
///     assert_eq!(hits.last_tick(), [Hit(3)]);
///     assert_eq!(hits.this_tick(), [Hit(4)]);
///     assert_eq!(hits.read(&mut cursor).count(), 2);
///     assert_eq!(hits.read(&mut cursor).count(), 0);
/// });
/// ```
#[derive(Debug)]
pub struct Events<'w, E>(pub(crate) &'w EventQueue<E>);

impl<'w, E> Events<'w, E> {
    /// The events that `cursor` has not seen, oldest first. The cursor moves past all of them at
    /// once, so the iterator does not borrow it.
    pub fn read(&self, cursor: &mut Cursor<E>) -> Iter<'w, E> {
        let EventQueue { ref events, closed, expired } = *self.0;
        let end = self.0.sent();
        let seen =
            if cursor.next > end { closed } else { cursor.next.saturating_sub(expired) as usize };
        (cursor.next, cursor.missed) = (end, expired.saturating_sub(cursor.next));
        events[seen..].iter()
    }

    /// The events sent in the open tick so far. These depend on the order of systems.
    pub fn this_tick(&self) -> &'w [E] {
        &self.0.events[self.0.closed..]
    }

    /// The events sent in the last closed tick.
    pub fn last_tick(&self) -> &'w [E] {
        &self.0.events[..self.0.closed]
    }
}

/// A system parameter that sends events. It can read them too, as [`Events`] does.
///
#[doc = example!()]
/// world.run(|mut hits: EventsMut<Hit>| hits.send(Hit(1)));
/// assert_eq!(world.events::<Hit>().this_tick(), [Hit(1)]);
/// ```
#[derive(Debug)]
pub struct EventsMut<'w, E>(pub(crate) &'w mut EventQueue<E>);

impl<E> EventsMut<'_, E> {
    /// Adds an event to the open tick.
    #[inline]
    pub fn send(&mut self, event: E) {
        self.0.send(event);
    }

    /// See [`Events::read`].
    pub fn read(&self, cursor: &mut Cursor<E>) -> Iter<'_, E> {
        Events(self.0).read(cursor)
    }

    /// See [`Events::this_tick`].
    pub fn this_tick(&self) -> &[E] {
        Events(self.0).this_tick()
    }

    /// See [`Events::last_tick`].
    pub fn last_tick(&self) -> &[E] {
        Events(self.0).last_tick()
    }
}
