//! Counting what the current thread allocates, so that tests can run side by side.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

#[derive(Clone, Copy, Debug)]
pub struct Usage {
    /// Calls that took memory. A reallocation is one.
    pub allocations: usize,
    /// The most bytes held at once.
    pub peak: isize,
    /// How many more bytes are held at the end than at the start.
    pub held: isize,
}

const NOTHING: Usage = Usage { allocations: 0, peak: 0, held: 0 };

thread_local!(static USAGE: Cell<Usage> = const { Cell::new(NOTHING) });

pub fn measure<R>(work: impl FnOnce() -> R) -> (R, Usage) {
    USAGE.set(NOTHING);
    (work(), USAGE.get())
}

pub fn allocations(work: impl FnOnce()) -> usize {
    measure(work).1.allocations
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call goes on to `System` unchanged, and counting allocates nothing.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        USAGE.with(|usage| {
            let Usage { allocations, peak, held } = usage.get();
            let held = held.saturating_add_unsigned(layout.size());
            usage.set(Usage { allocations: allocations + 1, peak: peak.max(held), held });
        });
        // SAFETY: as the caller promises.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        let held = USAGE.get().held.saturating_sub_unsigned(layout.size());
        USAGE.set(Usage { held, ..USAGE.get() });
        // SAFETY: as the caller promises.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[test]
fn the_count_sees_growth_and_release() {
    let ((), usage) = measure(|| {
        drop(std::hint::black_box(vec![0u8; 500]));
        std::hint::black_box(vec![0u8; 100]).reserve_exact(100);
    });
    assert_eq!((usage.allocations, usage.peak, usage.held), (3, 500, 0));
}
