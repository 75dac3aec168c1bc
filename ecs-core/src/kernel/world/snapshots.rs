//! A ring of recent worlds, for rewinding.

use alloc::collections::VecDeque;

/// The most recent copies of a world. It reuses their memory, so once it has gone round it allocates
/// only if the world grows or its values allocate when cloned.
///
/// A restore rewinds handles with everything else: one kept outside the world may die, and may later
/// name another entity.
///
#[doc = example!()]
/// let mut history = Snapshots::new(60);
/// for _ in 0..100 {
///     history.push(&world);
///     world.spawn_good();
/// }
/// assert!(history.rewind(0, &mut world));
/// assert_eq!(world.len(), 99);
/// assert!(history.rewind(9, &mut world));
/// assert_eq!(world.len(), 89);
/// ```
#[derive(Clone, Debug)]
pub struct Snapshots<W> {
    /// Oldest first. Those from `len` on are spares, kept for their memory.
    worlds: VecDeque<W>,
    len: usize,
    capacity: usize,
}

impl<W: Clone> Snapshots<W> {
    /// An empty ring that keeps at most `capacity` snapshots.
    pub const fn new(capacity: usize) -> Self {
        Self { worlds: VecDeque::new(), len: 0, capacity }
    }

    /// Adds a copy of `world`, in place of the oldest if the ring is full.
    pub fn push(&mut self, world: &W) {
        if self.capacity == 0 {
            return;
        }
        if self.len == self.capacity {
            self.worlds.rotate_left(1);
            self.len -= 1;
        }
        match self.worlds.get_mut(self.len) {
            Some(spare) => spare.clone_from(world),
            None => self.worlds.push_back(world.clone()),
        }
        self.len += 1;
    }

    /// The snapshot from `age` pushes ago. The newest has age 0.
    pub fn get(&self, age: usize) -> Option<&W> {
        self.worlds.get(self.len.checked_sub(age)?.checked_sub(1)?)
    }

    /// Restores `world` from the snapshot of this age, and forgets that one and all newer ones.
    /// Returns `false`, and changes nothing, if there is none so old.
    pub fn rewind(&mut self, age: usize, world: &mut W) -> bool {
        let Some(snapshot) = self.get(age) else { return false };
        world.clone_from(snapshot);
        self.len -= age + 1;
        true
    }

    /// How many snapshots there are.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Forgets every snapshot, and keeps the memory.
    pub fn clear(&mut self) {
        self.len = 0;
    }
}
