//! How deeply a value may nest, and how much memory a load may take.

use super::fault::Fault;
use core::cell::Cell;

/// Each struct, tuple, list, map, `Some` and variant with contents is a level.
pub(super) const MAX_DEPTH: usize = 512;

#[cold]
pub(super) fn too_deep() -> Fault {
    Fault::new(format_args!("a value nests more than {MAX_DEPTH} levels deep"))
}

/// The memory that a load may still ask for. It is charged before each allocation whose size the save
/// decides, and nothing is given back.
pub(crate) struct Budget {
    spent: Cell<usize>,
    limit: Cell<usize>,
    /// How much each byte of the save raises the limit.
    per_byte: usize,
}

impl Budget {
    /// Without a limit, 256 MiB and 64 times the size of the save.
    pub(crate) fn new(limit: Option<usize>) -> Self {
        let (limit, per_byte) = limit.map_or((256 << 20, 64), |limit| (limit, 0));
        Self { spent: Cell::new(0), limit: Cell::new(limit), per_byte }
    }

    /// Notes that the save really holds this many more bytes.
    #[inline]
    pub(crate) fn earn(&self, bytes: usize) {
        self.limit.set(self.limit.get().saturating_add(bytes.saturating_mul(self.per_byte)));
    }

    /// Charges for `count` things of `size` bytes. Each counts as at least one, which bounds the time
    /// that values of no size can take.
    #[inline]
    pub(super) fn spend(&self, count: usize, size: usize) -> Result<(), Fault> {
        let spent = self.spent.get().saturating_add(count.saturating_mul(size.max(1)));
        if spent > self.limit.get() {
            return Err(self.exceeded());
        }
        self.spent.set(spent);
        Ok(())
    }

    /// Gives a function that takes back all that is spent from now on, for work that is thrown away.
    pub(super) fn refund(&self) -> impl Fn() {
        let spent = self.spent.get();
        move || self.spent.set(spent)
    }

    #[cold]
    fn exceeded(&self) -> Fault {
        Fault::new(format_args!(
            "the load needs more than its limit of {} bytes of memory, which `Load::memory_limit` sets",
            self.limit.get()
        ))
    }
}
