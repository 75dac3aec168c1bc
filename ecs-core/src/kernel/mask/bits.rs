//! The per-entity bitmask, as narrow as the world's number of components allows.

use crate::kernel::mask::set::ComponentSet;
use bitvec::array::BitArray;
use bitvec::order::Lsb0;
use bitvec::store::BitStore;
use core::cmp::Ordering;

/// A mask of `N` lanes. Lanes stop at `u32` because `bitvec` has no `u64` on 32-bit targets.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Lanes<L: BitStore, const N: usize>(BitArray<[L; N], Lsb0>);

/// One bit per component type. Operations on constants fold away.
pub trait Bits: Copy + Ord + Send + Sync + Unpin + 'static {
    const NONE: Self;
    const LANES: usize;

    /// The bits of components `32 * index..32 * (index + 1)`.
    fn lane(&self, index: usize) -> u32;
    fn from_lanes(lane: impl Fn(usize) -> u32) -> Self;
    fn set(&mut self, index: usize, value: bool);

    #[inline]
    fn get(&self, index: usize) -> bool {
        self.lane(index / 32) >> (index % 32) & 1 == 1
    }

    /// The components in the mask, ascending.
    #[inline]
    fn ones(self) -> impl Iterator<Item = usize> {
        Ones { mask: self, word: 0, bits: word_of(self, 0) }
    }

    /// The mask with one more component.
    #[inline]
    fn with(self, index: usize) -> Self {
        Self::from_lanes(|i| self.lane(i) | u32::from(i == index / 32) << (index % 32))
    }

    /// For tables, whose high bits are the best mixed. Nothing that is saved depends on it.
    #[inline]
    fn hash(self) -> u32 {
        let (mut hash, mut lane) = (0u32, 0);
        while lane < Self::LANES {
            hash = (hash.rotate_left(7) ^ self.lane(lane)).wrapping_mul(0x9E37_79B1);
            lane += 1;
        }
        hash
    }

    #[inline]
    fn of(set: &ComponentSet) -> Self {
        Self::from_lanes(|i| set.lanes[i])
    }

    #[inline]
    fn or(self, other: Self) -> Self {
        Self::from_lanes(|i| self.lane(i) | other.lane(i))
    }

    #[inline]
    fn and(self, other: Self) -> Self {
        Self::from_lanes(|i| self.lane(i) & other.lane(i))
    }

    #[inline]
    fn minus(self, other: Self) -> Self {
        Self::from_lanes(|i| self.lane(i) & !other.lane(i))
    }

    #[inline]
    fn covers(self, other: Self) -> bool {
        other.minus(self) == Self::NONE
    }

    #[inline]
    fn meets(self, other: Self) -> bool {
        self.minus(other) != self
    }
}

macro_rules! lanes_of {
    ($($lane:ty),*) => {$(
        impl<const N: usize> PartialEq for Lanes<$lane, N> {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.0.data == other.0.data
            }
        }

        impl<const N: usize> Eq for Lanes<$lane, N> {}

        impl<const N: usize> PartialOrd for Lanes<$lane, N> {
            #[inline]
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                Some(self.cmp(other))
            }
        }

        impl<const N: usize> Ord for Lanes<$lane, N> {
            #[inline]
            fn cmp(&self, other: &Self) -> Ordering {
                self.0.data.cmp(&other.0.data)
            }
        }

        impl<const N: usize> Bits for Lanes<$lane, N> {
            const NONE: Self = Self(BitArray::ZERO);
            const LANES: usize = N;

            #[inline]
            fn lane(&self, index: usize) -> u32 {
                self.0.data[index].into()
            }

            #[inline]
            fn from_lanes(lane: impl Fn(usize) -> u32) -> Self {
                let (mut bits, mut index) = (Self::NONE, 0);
                while index < N {
                    bits.0.data[index] = lane(index) as $lane;
                    index += 1;
                }
                bits
            }

            fn set(&mut self, index: usize, value: bool) {
                self.0.set(index, value);
            }
        }
    )*};
}

lanes_of!(u8, u16, u32);

/// Two lanes at once, so that a mask of up to 64 components is walked in one loop.
#[inline]
fn word_of<M: Bits>(mask: M, word: usize) -> u64 {
    let high = if 2 * word + 1 < M::LANES { mask.lane(2 * word + 1) } else { 0 };
    u64::from(high) << 32 | u64::from(mask.lane(2 * word))
}

struct Ones<M> {
    mask: M,
    word: usize,
    bits: u64,
}

impl<M: Bits> Iterator for Ones<M> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while self.bits == 0 {
            if 2 * (self.word + 1) >= M::LANES {
                return None;
            }
            self.word += 1;
            self.bits = word_of(self.mask, self.word);
        }
        let index = self.word * 64 + self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(index)
    }
}

/// The numbers whose bits are set in word number `word` of a bit set, ascending.
#[inline]
pub(crate) fn ones_in(word: usize, mut bits: u64) -> impl Iterator<Item = usize> + Clone {
    core::iter::from_fn(move || {
        let number = (bits != 0).then(|| word * 64 + bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(number)
    })
}
