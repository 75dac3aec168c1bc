//! The per-entity bitmask, as narrow as the world's number of components allows.

use crate::mask::set::ComponentSet;
use bitvec::array::BitArray;
use bitvec::order::Lsb0;
use bitvec::store::BitStore;

/// A mask of `N` lanes. Lanes stop at `u32` because `bitvec` has no `u64` on 32-bit targets.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Lanes<L: BitStore, const N: usize>(BitArray<[L; N], Lsb0>);

/// One bit per component type. Operations on constants fold away.
pub trait Bits: Copy + Eq + Send + Sync + Unpin + 'static {
    const NONE: Self;
    const LANES: usize;

    /// The bits of components `32 * index..32 * (index + 1)`.
    fn lane(&self, index: usize) -> u32;
    fn from_lanes(lane: impl Fn(usize) -> u32) -> Self;
    fn get(&self, index: usize) -> bool;
    fn set(&mut self, index: usize, value: bool);
    fn ones(self) -> impl Iterator<Item = usize>;

    #[inline(always)]
    fn of(set: &ComponentSet) -> Self {
        Self::from_lanes(|i| set.lanes[i])
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self::from_lanes(|i| self.lane(i) | other.lane(i))
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self::from_lanes(|i| self.lane(i) & !other.lane(i))
    }

    #[inline(always)]
    fn covers(self, other: Self) -> bool {
        other.minus(self) == Self::NONE
    }

    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        self.minus(other) != self
    }
}

macro_rules! lanes_of {
    ($($lane:ty),*) => {$(
        impl<const N: usize> PartialEq for Lanes<$lane, N> {
            #[inline(always)]
            fn eq(&self, other: &Self) -> bool {
                self.0.data == other.0.data
            }
        }

        impl<const N: usize> Eq for Lanes<$lane, N> {}

        impl<const N: usize> Bits for Lanes<$lane, N> {
            const NONE: Self = Self(BitArray::ZERO);
            const LANES: usize = N;

            #[inline(always)]
            fn lane(&self, index: usize) -> u32 {
                self.0.data[index].into()
            }

            #[inline(always)]
            fn from_lanes(lane: impl Fn(usize) -> u32) -> Self {
                let (mut bits, mut index) = (Self::NONE, 0);
                while index < N {
                    bits.0.data[index] = lane(index) as $lane;
                    index += 1;
                }
                bits
            }

            fn get(&self, index: usize) -> bool {
                self.0[index]
            }

            fn set(&mut self, index: usize, value: bool) {
                self.0.set(index, value);
            }

            fn ones(self) -> impl Iterator<Item = usize> {
                let mut from = 0;
                core::iter::from_fn(move || {
                    let index = from + self.0[from..].first_one()?;
                    from = index + 1;
                    Some(index)
                })
            }
        }
    )*};
}

lanes_of!(u8, u16, u32);
