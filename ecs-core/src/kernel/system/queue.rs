//! Closures packed into a byte buffer, so that commands do not allocate once it is warm.

use crate::kernel::declare::layout::Layout;
use crate::kernel::storage::Storage;
use alloc::vec::Vec;
use core::marker::PhantomData;
use core::mem::MaybeUninit;

/// What becomes of a command.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fate {
    Apply,
    /// The system or an earlier command has panicked.
    Cancel,
}

/// Precedes each closure in the buffer.
struct Head<W: Layout> {
    /// Moves the closure out, and calls it.
    consume: unsafe fn(*const MaybeUninit<u8>, &mut W, Fate),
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
        self.push_or_cancel(move |storage, fate| {
            if fate == Fate::Apply {
                command(storage);
            }
        });
    }

    /// Adds a closure that is called whatever its fate, as it may hold values to reclaim.
    #[inline]
    pub(super) fn push_or_cancel(&mut self, command: impl FnOnce(&mut Storage<W>, Fate) + 'static) {
        self.push_closure(move |world, fate| command(W::__storage_mut(world), fate), false);
    }

    /// Adds a closure that [`apply`](Self::apply) leaves for [`finish`](Self::finish).
    #[inline]
    pub(super) fn push_waiting(&mut self, command: impl FnOnce(&mut W) + 'static) {
        let unless_cancelled = move |world: &mut W, fate| {
            if fate == Fate::Apply {
                command(world);
            }
        };
        self.push_closure(unless_cancelled, true);
    }

    #[inline]
    fn push_closure<C: FnOnce(&mut W, Fate) + 'static>(&mut self, command: C, waits: bool) {
        /// # Safety
        ///
        /// `at` holds a `C` that nothing will read again.
        unsafe fn consume<W, C: FnOnce(&mut W, Fate)>(
            at: *const MaybeUninit<u8>,
            world: &mut W,
            fate: Fate,
        ) {
            // SAFETY: as the caller promises.
            let command = unsafe { at.cast::<C>().read_unaligned() };
            command(world, fate);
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
    fn drain(&mut self, world: &mut W, fate: Fate, defer: bool) {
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
                    consume(head.add(1).cast(), world, fate);
                }
            }
        }
    }

    /// Calls the closures that do not wait, in order.
    #[inline]
    pub(super) fn apply(&mut self, world: &mut W) {
        self.drain(world, Fate::Apply, true);
    }

    /// Calls the closures that waited, in order, and hands the buffer back.
    #[inline]
    pub(super) fn finish(&mut self, world: &mut W) -> Vec<MaybeUninit<u8>> {
        self.drain(world, Fate::Apply, false);
        core::mem::take(&mut self.bytes)
    }

    /// Cancels the closures that are left. A queue that is just dropped would leak them.
    pub(super) fn cancel(&mut self, world: &mut W) {
        self.drain(world, Fate::Cancel, false);
    }
}
