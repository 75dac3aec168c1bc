//! Prints the report from a program without `std`, on Unix. The C library gives it memory and output.
//!
//! If any dependency linked `std`, its panic handler would clash with this one and fail the build.

#![no_std]
#![no_main]

extern crate alloc;

use core::alloc::{GlobalAlloc, Layout};
use core::ffi::{c_int, c_void};

#[link(name = "c")]
unsafe extern "C" {
    fn posix_memalign(memory: &mut *mut c_void, align: usize, size: usize) -> c_int;
    fn free(memory: *mut c_void);
    fn write(file: c_int, bytes: *const c_void, len: usize) -> isize;
    safe fn abort() -> !;
}

const STDOUT: c_int = 1;
const STDERR: c_int = 2;

struct Malloc;

#[global_allocator]
static ALLOCATOR: Malloc = Malloc;

// SAFETY: `posix_memalign` gives unshared memory of the size and alignment asked for, or fails.
unsafe impl GlobalAlloc for Malloc {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let (mut memory, align) = (core::ptr::null_mut(), layout.align().max(size_of::<usize>()));
        // SAFETY: the alignment is a power of two, and at least the size of a pointer.
        let failed = unsafe { posix_memalign(&mut memory, align, layout.size()) } != 0;
        if failed { core::ptr::null_mut() } else { memory.cast() }
    }

    unsafe fn dealloc(&self, memory: *mut u8, _: Layout) {
        // SAFETY: the caller passes live memory from `alloc`.
        unsafe { free(memory.cast()) }
    }
}

/// Whether all of the text was written.
fn print(file: c_int, text: &str) -> bool {
    // SAFETY: the pointer and the length are those of one string.
    unsafe { write(file, text.as_ptr().cast(), text.len()) == text.len() as isize }
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo<'_>) -> ! {
    print(STDERR, &alloc::format!("{info}\n"));
    abort()
}

// The precompiled `alloc` refers to these two parts of the unwinder, which never runs here.
#[unsafe(no_mangle)]
extern "C" fn rust_eh_personality() -> ! {
    abort()
}

#[unsafe(no_mangle)]
extern "C" fn _Unwind_Resume() -> ! {
    abort()
}

#[unsafe(no_mangle)]
extern "C" fn main(_argc: c_int, _argv: *const *const u8) -> c_int {
    if print(STDOUT, &probes::report()) { 0 } else { 1 }
}
