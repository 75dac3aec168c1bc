//! Closures packed into a byte buffer, so that commands do not allocate once it is warm.

use crate::declare::layout::Layout;
use crate::storage::Storage;
use crate::support::unwind::repair_on_panic;
use alloc::vec::Vec;
use core::marker::PhantomData;
use core::mem::MaybeUninit;

/// Precedes each closure in the buffer.
struct Head<W: Layout> {
    /// Moves the closure out, and calls it or, given no storage, drops it.
    consume: unsafe fn(*const MaybeUninit<u8>, Option<&mut Storage<W>>),
    size: usize,
}

/// From `next` on, `bytes` is a series of heads, each followed by a closure that the queue owns.
/// Nothing in it is aligned.
pub(super) struct Queue<W: Layout> {
    bytes: Vec<MaybeUninit<u8>>,
    next: usize,
    /// The closures need not be `Send` or `Sync`.
    closures: PhantomData<*mut W>,
}

impl<W: Layout> Queue<W> {
    #[inline]
    pub(super) fn new(mut bytes: Vec<MaybeUninit<u8>>) -> Self {
        bytes.clear();
        Self { bytes, next: 0, closures: PhantomData }
    }

    #[inline]
    pub(super) fn push<C: FnOnce(&mut Storage<W>) + 'static>(&mut self, command: C) {
        /// # Safety
        ///
        /// `at` holds a `C` that nothing will read again.
        unsafe fn consume<W: Layout, C: FnOnce(&mut Storage<W>)>(
            at: *const MaybeUninit<u8>,
            storage: Option<&mut Storage<W>>,
        ) {
            // SAFETY: as the caller promises.
            let command = unsafe { at.cast::<C>().read_unaligned() };
            if let Some(storage) = storage {
                command(storage);
            }
        }

        let (len, added) = (self.bytes.len(), size_of::<Head<W>>() + size_of::<C>());
        self.bytes.reserve(added);
        // SAFETY: `reserve` made room for the head and the closure.
        unsafe {
            let head = self.bytes.as_mut_ptr().add(len).cast::<Head<W>>();
            head.write_unaligned(Head { consume: consume::<W, C>, size: size_of::<C>() });
            head.add(1).cast::<C>().write_unaligned(command);
            self.bytes.set_len(len + added);
        }
    }

    /// Consumes what is left, oldest first.
    #[inline]
    fn drain(&mut self, mut storage: Option<&mut Storage<W>>) {
        while self.next < self.bytes.len() {
            // SAFETY: a head lies at `next`, made by `push` for the closure that follows it. `next`
            // moves on before the closure can panic, so it is consumed once.
            unsafe {
                let head = self.bytes.as_ptr().add(self.next).cast::<Head<W>>();
                let Head { consume, size } = head.read_unaligned();
                self.next += size_of::<Head<W>>() + size;
                consume(head.add(1).cast(), storage.as_deref_mut());
            }
        }
    }

    /// Calls the closures in order, and hands the buffer back.
    #[inline]
    pub(super) fn apply(mut self, storage: &mut Storage<W>) -> Vec<MaybeUninit<u8>> {
        self.drain(Some(storage));
        core::mem::take(&mut self.bytes)
    }
}

impl<W: Layout> Drop for Queue<W> {
    fn drop(&mut self) {
        repair_on_panic(self, |queue| queue.drain(None), |queue| queue.drain(None));
    }
}
