//! Sets of components in constant expressions, where the world's mask type cannot be used.

/// The most component types that a world can have.
const MAX_COMPONENTS: usize = 1024;

/// A set of component indices that notices when a union adds one twice.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct ComponentSet {
    pub(crate) lanes: [u32; MAX_COMPONENTS / 32],
    pub(crate) repeated: Option<usize>,
}

impl ComponentSet {
    pub(crate) const EMPTY: Self = Self { lanes: [0; MAX_COMPONENTS / 32], repeated: None };

    /// The set of these indices.
    pub const fn of(mut indices: &[usize]) -> Self {
        let mut set = Self::EMPTY;
        while let [index, rest @ ..] = indices {
            set.insert(*index);
            indices = rest;
        }
        set
    }

    pub(crate) const fn insert(&mut self, index: usize) {
        self.lanes[index / 32] |= 1 << (index % 32);
    }

    pub(crate) const fn contains(&self, index: usize) -> bool {
        self.lanes[index / 32] >> (index % 32) & 1 == 1
    }

    pub(crate) const fn is_empty(&self) -> bool {
        !self.meets(self)
    }

    pub(crate) const fn meets(&self, other: &Self) -> bool {
        let mut lane = 0;
        while lane < self.lanes.len() && self.lanes[lane] & other.lanes[lane] == 0 {
            lane += 1;
        }
        lane < self.lanes.len()
    }

    /// Removes and returns the lowest index.
    pub(crate) const fn pop(&mut self) -> Option<usize> {
        let mut lane = 0;
        while lane < self.lanes.len() {
            let bits = self.lanes[lane];
            if bits != 0 {
                self.lanes[lane] &= bits - 1;
                return Some(lane * 32 + bits.trailing_zeros() as usize);
            }
            lane += 1;
        }
        None
    }

    pub(crate) const fn union(mut self, mut other: Self) -> Self {
        if other.repeated.is_some() {
            self.repeated = other.repeated;
        }
        while let Some(index) = other.pop() {
            if self.contains(index) {
                self.repeated = Some(index);
            }
            self.insert(index);
        }
        self
    }
}
