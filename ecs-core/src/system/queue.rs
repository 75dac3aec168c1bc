//! Closures packed into a byte buffer, so that commands do not allocate once it is warm.

use crate::declare::layout::Layout;
use crate::storage::Storage;
use crate::support::unwind::repair_on_panic;
use alloc::vec::Vec;
use core::marker::PhantomData;
use core::mem::MaybeUninit;

/// Precedes each closure in the buffer.
struct Head<W: Layout> {
    /// Moves the closure out, and calls it or, given no world, drops it.
    consume: unsafe fn(*const MaybeUninit<u8>, Option<&mut W>),
    size: u32,
    /// Whether it lets the other commands go first.
    waits: bool,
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
    pub(super) fn push(&mut self, command: impl FnOnce(&mut Storage<W>) + 'static) {
        self.push_closure(move |world| command(W::__storage_mut(world)), false);
    }

    /// Adds a closure that [`apply`](Self::apply) leaves for [`finish`](Self::finish).
    #[inline]
    pub(super) fn push_waiting(&mut self, command: impl FnOnce(&mut W) + 'static) {
        self.push_closure(command, true);
    }

    #[inline]
    fn push_closure<C: FnOnce(&mut W) + 'static>(&mut self, command: C, waits: bool) {
        /// # Safety
        ///
        /// `at` holds a `C` that nothing will read again.
        unsafe fn consume<W, C: FnOnce(&mut W)>(at: *const MaybeUninit<u8>, world: Option<&mut W>) {
            // SAFETY: as the caller promises.
            let command = unsafe { at.cast::<C>().read_unaligned() };
            if let Some(world) = world {
                command(world);
            }
        }

        let size = u32::try_from(size_of::<C>()).expect("a command is smaller than 4 GiB");
        let (len, added) = (self.bytes.len(), size_of::<Head<W>>() + size_of::<C>());
        self.bytes.reserve(added);
        // SAFETY: `reserve` made room for the head and the closure.
        unsafe {
            let head = self.bytes.as_mut_ptr().add(len).cast::<Head<W>>();
            head.write_unaligned(Head { consume: consume::<W, C>, size, waits });
            head.add(1).cast::<C>().write_unaligned(command);
            self.bytes.set_len(len + added);
        }
    }

    /// Consumes what is left, oldest first. With `defer`, a closure that waits moves to the back.
    #[inline]
    fn drain(&mut self, mut world: Option<&mut W>, defer: bool) {
        let end = self.bytes.len();
        while self.next < end {
            // SAFETY: a head lies at `next`, made by `push_closure` for the closure that follows it.
            // `next` moves on before the closure can panic, so it is consumed or moved once.
            unsafe {
                let head = self.bytes.as_ptr().add(self.next).cast::<Head<W>>();
                let Head { consume, size, waits } = head.read_unaligned();
                let start = self.next;
                self.next += size_of::<Head<W>>() + size as usize;
                if waits && defer {
                    self.bytes.extend_from_within(start..self.next);
                } else {
                    consume(head.add(1).cast(), world.as_deref_mut());
                }
            }
        }
    }

    /// Calls the closures that do not wait, in order.
    #[inline]
    pub(super) fn apply(&mut self, world: &mut W) {
        self.drain(Some(world), true);
    }

    /// Calls the closures that waited, in order, and hands the buffer back.
    #[inline]
    pub(super) fn finish(mut self, world: &mut W) -> Vec<MaybeUninit<u8>> {
        self.drain(Some(world), false);
        core::mem::take(&mut self.bytes)
    }
}

impl<W: Layout> Drop for Queue<W> {
    fn drop(&mut self) {
        repair_on_panic(self, |queue| queue.drain(None, false), |queue| queue.drain(None, false));
    }
}
