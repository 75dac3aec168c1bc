//! Compiling a query's loop twice on x86-64, and picking at run time.
//!
//! Both copies give bit-identical results: they visit the same slots in the same order, and Rust
//! never fuses or reorders float operations by itself.

use super::iter::QueryIter;
use super::term::{QueryData, QueryFilter};

#[cfg(all(target_arch = "x86_64", feature = "std", not(target_feature = "avx2")))]
mod chosen {
    use super::{QueryData, QueryFilter, QueryIter};
    use core::sync::atomic::{AtomicU8, Ordering::Relaxed};
    use std::arch::is_x86_feature_detected as detected;

    const UNKNOWN: u8 = 0;
    const ABSENT: u8 = 1;
    const PRESENT: u8 = 2;

    /// One load answers for all four features.
    static AVX2: AtomicU8 = AtomicU8::new(UNKNOWN);

    #[inline(always)]
    fn has_avx2() -> bool {
        let known = AVX2.load(Relaxed);
        known == PRESENT || known == UNKNOWN && detect()
    }

    #[cold]
    fn detect() -> bool {
        let all =
            detected!("avx2") && detected!("bmi1") && detected!("bmi2") && detected!("popcnt");
        AVX2.store(if all { PRESENT } else { ABSENT }, Relaxed);
        all
    }

    #[inline(always)]
    pub(crate) fn fold<'w, Q: QueryData, F: QueryFilter, A>(
        iter: QueryIter<'w, Q, F>,
        state: A,
        visit: impl FnMut(A, Q::Item<'w>) -> A,
    ) -> A {
        if has_avx2() {
            // SAFETY: the processor has every feature that `fold_avx2` enables.
            unsafe { fold_avx2(iter, state, visit) }
        } else {
            super::fold_baseline(iter, state, visit)
        }
    }

    /// Takes the closure by value, so that it is inlined here and compiled with these features.
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    fn fold_avx2<'w, Q: QueryData, F: QueryFilter, A>(
        iter: QueryIter<'w, Q, F>,
        state: A,
        visit: impl FnMut(A, Q::Item<'w>) -> A,
    ) -> A {
        iter.fold_here(state, visit)
    }
}

#[cfg(not(all(target_arch = "x86_64", feature = "std", not(target_feature = "avx2"))))]
mod chosen {
    pub(crate) use super::fold_baseline as fold;
}

pub(super) use chosen::fold;

#[inline]
pub(crate) fn fold_baseline<'w, Q: QueryData, F: QueryFilter, A>(
    iter: QueryIter<'w, Q, F>,
    state: A,
    visit: impl FnMut(A, Q::Item<'w>) -> A,
) -> A {
    iter.fold_here(state, visit)
}
