//! Compiling a hot loop twice on x86-64, and picking at run time.
//!
//! Both copies give bit-identical results: they visit the same slots in the same order, and Rust
//! never fuses or reorders float operations by itself.
//!
//! `work` is an `#[inline(always)]` function. What it needs comes as separate
//! arguments, by value, so that the user's closure is inlined and the compiler knows what can alias.

#[cfg(all(target_arch = "x86_64", feature = "std", not(target_feature = "avx2")))]
mod chosen {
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
    pub(crate) fn tuned<A, B, C, R>(a: A, b: B, c: C, work: impl FnOnce(A, B, C) -> R) -> R {
        if has_avx2() {
            // SAFETY: the processor has every feature that `with_avx2` enables.
            unsafe { with_avx2(a, b, c, work) }
        } else {
            super::baseline(a, b, c, work)
        }
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    fn with_avx2<A, B, C, R>(a: A, b: B, c: C, work: impl FnOnce(A, B, C) -> R) -> R {
        work(a, b, c)
    }
}

#[cfg(not(all(target_arch = "x86_64", feature = "std", not(target_feature = "avx2"))))]
mod chosen {
    pub(crate) use super::baseline as tuned;
}

pub(crate) use chosen::tuned;

#[inline]
pub(crate) fn baseline<A, B, C, R>(a: A, b: B, c: C, work: impl FnOnce(A, B, C) -> R) -> R {
    work(a, b, c)
}

/// Tells the compiler to keep the branch that calls this out of the straight path.
#[cold]
#[inline(always)]
pub(crate) fn rarely() {}
