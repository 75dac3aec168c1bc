//! Taking memory ahead of need, and giving it back.

use alloc::vec::Vec;

/// Makes room for `total` elements, counting those that are there.
pub(crate) fn reserve_total<T>(vec: &mut Vec<T>, total: usize) {
    vec.reserve(total.saturating_sub(vec.len()));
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
