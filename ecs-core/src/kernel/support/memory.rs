//! Taking memory ahead of need, fetching it ahead of a write, and giving it back.

use alloc::vec::Vec;
use core::mem::MaybeUninit;

pub(crate) const CACHE_LINE: usize = 64;

/// Makes room for `total` elements, counting those that are there.
pub(crate) fn reserve_total<T>(vec: &mut Vec<T>, total: usize) {
    vec.reserve(total.saturating_sub(vec.len()));
}

/// How much memory `vec` has taken.
pub(crate) fn bytes_of<T>(vec: &Vec<T>) -> usize {
    vec.capacity() * size_of::<T>()
}

/// What becomes of memory that is no longer in use.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Spare {
    Keep,
    Release,
}

impl Spare {
    pub(crate) fn truncate<T>(self, vec: &mut Vec<T>, len: usize) {
        vec.truncate(len);
        if self == Self::Release {
            vec.shrink_to_fit();
        }
    }
}

/// Hands the whole pages of a large buffer back to Linux. Freeing does not: glibc keeps them resident.
#[cfg(all(feature = "std", target_os = "linux", not(miri)))]
pub(crate) fn release_pages(buffer: &mut [MaybeUninit<u8>]) {
    use core::ffi::{c_int, c_void};

    /// Below this, the call and the page faults that follow cost more than the memory is worth.
    const LARGE: usize = 256 << 10;
    const MADV_DONTNEED: c_int = 4;
    unsafe extern "C" {
        safe fn getpagesize() -> c_int;
        fn madvise(start: *mut c_void, len: usize, advice: c_int) -> c_int;
    }

    let (start, len) = (buffer.as_mut_ptr().cast::<c_void>(), buffer.len());
    if len >= LARGE {
        let page = getpagesize() as usize;
        let skipped = start.addr().wrapping_neg() % page;
        let whole = len.saturating_sub(skipped) / page * page;
        // SAFETY: the pages lie within `buffer`, and this at most changes their bytes, which may be
        // anything. If it fails they stay as they are.
        unsafe { madvise(start.wrapping_byte_add(skipped), whole, MADV_DONTNEED) };
    }
}

#[cfg(not(all(feature = "std", target_os = "linux", not(miri))))]
pub(crate) fn release_pages(_: &mut [MaybeUninit<u8>]) {}

/// Starts to fetch the cache line at `place`, which is about to be written. Stores that miss the cache
/// wait for their lines one after another, whereas these fetches overlap. That speeds up spawns on
/// an Intel Xeon by more than it slows them on an AMD EPYC.
#[inline]
pub(crate) fn prefetch<T>(place: *const T) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    // SAFETY: the target has SSE, and a prefetch of any address has no effect but on timing.
    unsafe {
        core::arch::x86_64::_mm_prefetch::<{ core::arch::x86_64::_MM_HINT_T0 }>(place.cast());
    }
    _ = place;
}
