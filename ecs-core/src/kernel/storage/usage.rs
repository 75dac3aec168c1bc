//! What a component costs, for tools.

use super::bitset::BitSet;
use super::row::BLOCK;

/// How many entities have a component, and how they lie in its column. See [`Ecs::column_usage`](crate::Ecs::column_usage).
///
#[doc = example!()]
/// world.spawn_batch((0..100).map(Sprite));
/// let sprite = World::components().iter().find(|info| info.name() == "sprite").unwrap();
/// let usage = world.column_usage(sprite);
/// assert_eq!((usage.len, usage.runs, usage.bytes), (100, 1, 128 * size_of::<Sprite>()));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ColumnUsage {
    /// How many entities have the component.
    pub len: usize,
    /// How many stretches of adjacent rows they make. Queries are fastest when these are long.
    pub runs: usize,
    /// The size of the blocks of 64 rows that hold a value. What the values own is not counted.
    pub bytes: usize,
}

impl ColumnUsage {
    /// Measures a column whose values take `size` bytes each.
    pub(crate) fn of(present: &BitSet, size: usize) -> Self {
        let (mut usage, mut carry) = (Self::default(), 0);
        for &word in present.words() {
            usage.len += word.count_ones() as usize;
            usage.runs += (word & !(word << 1 | carry)).count_ones() as usize;
            usage.bytes += if word == 0 { 0 } else { BLOCK * size };
            carry = word >> (BLOCK - 1);
        }
        usage
    }
}
