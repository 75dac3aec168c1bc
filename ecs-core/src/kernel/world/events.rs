//! Events: values that one system sends and others read, kept for two ticks.

use crate::kernel::storage::new_series;
use crate::kernel::support::memory::reserve_total;
use alloc::vec::{Drain, Vec};
use core::fmt;
use core::marker::PhantomData;
use core::slice::Iter;

/// A debug build stops when this many events of one type have been sent in one tick.
const MOST_UNCLOSED: usize = 1 << 20;

/// Room for this many branches is taken at once, so that a game that rewinds does not allocate later.
const USUAL_BRANCHES: usize = 8;

/// The branch of events that were loaded, and of a cursor that is new or was loaded.
const UNKNOWN: u32 = 0;

/// The events of the last closed tick, followed by those of the open one.
#[derive(Debug)]
#[doc(hidden)]
pub struct EventQueue<E> {
    pub(crate) events: Vec<E>,
    /// How many of `events` belong to the closed tick.
    pub(crate) closed: usize,
    /// How many were sent before the first of `events`.
    pub(crate) expired: u64,

    // The rest is never saved. It tells a cursor whose count is of some other events than these.
    /// In order, back to the one that holds the last expired event.
    branches: Vec<Branch>,
    /// Whether this very queue began the last branch, and so may add to it.
    owns_branch: bool,
    /// Whether the count began again at a load, while the cursors in the save kept theirs.
    was_recounted: bool,
}

/// Events that one queue sent in a row. A copy of the queue goes on in a branch of its own, so a serial
/// and a count together name one history.
#[derive(Clone, Copy, Debug)]
struct Branch {
    /// How many events came before it.
    start: u64,
    serial: u32,
}

impl<E> EventQueue<E> {
    pub const EMPTY: Self = Self::loaded(Vec::new(), 0, 0);

    /// The queue in a save. A `#[transient]` one has no events, and all that were sent have expired.
    pub(crate) const fn loaded(events: Vec<E>, closed: usize, expired: u64) -> Self {
        Self {
            events,
            closed,
            expired,
            branches: Vec::new(),
            owns_branch: false,
            was_recounted: false,
        }
    }

    /// The queue of a `#[transient]` event, in a save that does not say how many were sent.
    pub(crate) fn uncounted() -> Self {
        Self { was_recounted: true, ..Self::EMPTY }
    }

    /// How many events were ever sent.
    pub(crate) fn sent(&self) -> u64 {
        self.expired + self.events.len() as u64
    }

    #[inline]
    #[track_caller]
    pub(crate) fn send(&mut self, event: E) {
        debug_assert!(
            self.events.len() - self.closed < MOST_UNCLOSED,
            "{MOST_UNCLOSED} events of type `{}` were sent in one tick; call `end_tick` once a tick, or they pile up",
            core::any::type_name::<E>(),
        );
        if !self.owns_branch {
            self.begin_branch();
        }
        self.events.push(event);
    }

    #[cold]
    fn begin_branch(&mut self) {
        reserve_total(&mut self.branches, USUAL_BRANCHES);
        self.branches.push(Branch { start: self.sent(), serial: new_series() });
        self.owns_branch = true;
    }

    /// The branch that holds the last of the first `count` events.
    fn branch_at(&self, count: u64) -> u32 {
        self.branches.iter().rfind(|branch| branch.start < count).map_or(UNKNOWN, |it| it.serial)
    }

    /// Whether what `cursor` has read are this queue's events, as far as can be told.
    fn is_counted_by(&self, &Cursor { next, branch, .. }: &Cursor<E>) -> bool {
        match branch {
            _ if next > self.sent() => false,
            UNKNOWN => next == 0 || !self.was_recounted,
            _ => next < self.expired || branch == self.branch_at(next),
        }
    }

    /// Where a cursor that has lost its place goes on: where its branch ends here, or else at the start.
    #[cold]
    fn parting_from(&self, cursor: &Cursor<E>) -> u64 {
        let mut later = self.branches.iter().skip_while(|branch| branch.serial != cursor.branch);
        later.next().map_or(0, |_| later.next().map_or(self.sent(), |branch| branch.start))
    }

    /// Closes the open tick. The expired events are dropped with the result, so that a caller can
    /// close every queue before any user code runs.
    pub fn close(&mut self) -> Drain<'_, E> {
        let expired = self.closed;
        self.closed = self.events.len() - expired;
        self.expired += expired as u64;
        while self.branches.get(1).is_some_and(|second| second.start < self.expired) {
            self.branches.remove(0);
        }
        self.events.drain(..expired)
    }
}

impl<E: Clone> Clone for EventQueue<E> {
    fn clone(&self) -> Self {
        let mut copy = Self::EMPTY;
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        // First, since a panic in the clone may leave fewer events than either queue had.
        (self.closed, self.owns_branch) = (0, false);
        self.branches.clear();
        self.events.clone_from(&source.events);
        if !source.branches.is_empty() {
            reserve_total(&mut self.branches, USUAL_BRANCHES);
        }
        self.branches.extend_from_slice(&source.branches);
        (self.closed, self.expired) = (source.closed, source.expired);
        self.was_recounted = source.was_recounted;
    }
}

/// A reader's place among the events of type `E`. A new one starts at the oldest event still kept.
///
/// It is a plain value. Keep it in a resource, so that it is cloned, saved and rolled back with the
/// events. One that is kept elsewhere, or carried to another world, can
/// [lose its place](Self::lost_place). It never skips an event without counting it as
/// [missed](Self::missed).
pub struct Cursor<E> {
    pub(crate) next: u64,
    pub(crate) missed: u64,
    /// The branch of the last event that it has passed. Neither this nor `lost_place` is saved.
    branch: u32,
    lost_place: bool,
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

    /// Whether, when this cursor last read, the events that it had seen were not this world's: a restore
    /// had taken them back, or the cursor came from another world.
    ///
    /// It then read on from where the two histories part. If that was not known, it read all that is
    /// kept, as a new cursor does, and so may have given some events a second time.
    ///
    #[doc = example!()]
    /// let (snapshot, mut cursor) = (world.clone(), Cursor::default());
    /// world.send(Hit(1));
    /// world.events::<Hit>().read(&mut cursor);
    ///
    /// world.clone_from(&snapshot);
    /// world.send(Hit(2));
    /// assert!(world.events::<Hit>().read(&mut cursor).eq([&Hit(2)]));
    /// assert!(cursor.lost_place());
    /// ```
    pub fn lost_place(&self) -> bool {
        self.lost_place
    }
}

impl<E> Default for Cursor<E> {
    fn default() -> Self {
        Self { next: 0, missed: 0, branch: UNKNOWN, lost_place: false, event: PhantomData }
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
        let queue = self.0;
        cursor.lost_place = !queue.is_counted_by(cursor);
        let seen = if cursor.lost_place { queue.parting_from(cursor) } else { cursor.next };
        (cursor.next, cursor.missed) = (queue.sent(), queue.expired.saturating_sub(seen));
        cursor.branch = queue.branch_at(cursor.next);
        queue.events[seen.saturating_sub(queue.expired) as usize..].iter()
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
    ///
    /// # Panics
    ///
    /// In a debug build, if the tick already has 1,048,576 of this type: a sign that nothing calls
    /// [`end_tick`](crate::Ecs::end_tick).
    #[inline]
    #[track_caller]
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
