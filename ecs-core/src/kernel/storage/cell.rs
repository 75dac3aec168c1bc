//! Holders for resources.

use super::revision::Revision;
use core::cell::UnsafeCell;

#[cfg(not(feature = "std"))]
use core::cell::OnceCell as Once;
#[cfg(feature = "std")]
use std::sync::OnceLock as Once;

/// A resource that a system can borrow mutably while its other parameters share the world.
#[doc(hidden)]
pub struct Shared<T>(UnsafeCell<T>, Revision);

// SAFETY: the value is written through `&Shared` only while the world is borrowed mutably. Threads
// that merely share a world just read it.
unsafe impl<T: Sync> Sync for Shared<T> {}

impl<T> Shared<T> {
    pub const fn new(value: T) -> Self {
        Self(UnsafeCell::new(value), Revision::new())
    }

    #[inline]
    pub(crate) fn get(&self) -> &T {
        // SAFETY: whoever calls `get_unchecked_mut` rules out this call while their borrow lasts.
        unsafe { &*self.0.get() }
    }

    #[inline]
    pub fn get_mut(&mut self) -> &mut T {
        self.1.erase();
        self.0.get_mut()
    }

    #[inline]
    pub(crate) fn revision(&self) -> &Revision {
        &self.1
    }

    /// # Safety
    ///
    /// Nothing else borrows the value, or will, while the result is in use.
    #[inline]
    #[allow(clippy::mut_from_ref)]
    pub(crate) unsafe fn get_unchecked_mut(&self) -> &mut T {
        self.1.erase();
        // SAFETY: as the caller promises.
        unsafe { self.get_unrevised_mut() }
    }

    /// For a caller that erases the [`revision`](Self::revision) itself, before it writes.
    ///
    /// # Safety
    ///
    /// As for [`get_unchecked_mut`](Self::get_unchecked_mut).
    #[inline]
    #[allow(clippy::mut_from_ref)]
    pub(crate) unsafe fn get_unrevised_mut(&self) -> &mut T {
        // SAFETY: as the caller promises.
        unsafe { &mut *self.0.get() }
    }
}

#[doc(hidden)]
pub fn duplicate<T: Clone>(cell: &Shared<T>) -> Shared<T> {
    let copy = Shared::new(cell.get().clone());
    copy.1.copy_if_stale(&cell.1, || {});
    copy
}

/// A `#[local]` resource. It is made on first use, so that a snapshot opens no audio device.
#[doc(hidden)]
pub struct Local<T>(Once<Shared<T>>);

impl<T> Local<T> {
    pub const fn unmade() -> Self {
        Self(Once::new())
    }

    #[inline]
    pub fn get_or_make(&self, make: impl FnOnce() -> T) -> &Shared<T> {
        self.0.get_or_init(|| Shared::new(make()))
    }
}
