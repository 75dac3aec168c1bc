//! Archetypes that are defined while the game runs, as by a template file.

use super::part::Original;
use super::revision::Revision;
use crate::Error;
use crate::kernel::declare::layout::{Has, Layout};
use crate::kernel::support::memory::bytes_of;
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::any::Any;
use core::hash::BuildHasher;
use core::panic::{RefUnwindSafe, UnwindSafe};
use rustc_hash::FxBuildHasher;

/// A named set of values to stamp. `spawn/kind.rs` makes and stamps one.
#[doc(hidden)]
pub struct Kind<W: Layout> {
    pub(crate) name: String,
    /// Each with its component's index.
    pub(crate) values: Vec<(usize, Box<dyn Original<W>>)>,
    pub(crate) mask: W::Bits,
    /// The indices of the declared archetypes whose `#[children]` it stamps too.
    pub(crate) children_of: Vec<usize>,
    /// How many entities one stamp makes.
    pub(crate) tree_size: usize,
    /// Why it cannot be stamped as it is, as when a cascading relation was never set.
    pub(crate) fault: Option<Error>,
}

// SAFETY: every value is one of `W`'s components, and `W::Columns` has a column of each.
unsafe impl<W: Layout<Columns: Send>> Send for Kind<W> {}
// SAFETY: as for `Send`.
unsafe impl<W: Layout<Columns: Sync>> Sync for Kind<W> {}
impl<W: Layout> UnwindSafe for Kind<W> {}
impl<W: Layout> RefUnwindSafe for Kind<W> {}

impl<W: Layout> Kind<W> {
    pub(crate) fn get<T: 'static>(&self) -> Option<&T>
    where
        W: Has<T>,
    {
        let (_, value) = self.values.iter().find(|(index, _)| *index == <W as Has<T>>::INDEX)?;
        <dyn Any>::downcast_ref(&**value)
    }
}

impl<W: Layout> Clone for Kind<W> {
    fn clone(&self) -> Self {
        let values = self.values.iter().map(|(index, value)| (*index, (**value).copy())).collect();
        Self { name: self.name.clone(), values, children_of: self.children_of.clone(), ..*self }
    }
}

/// A world's kinds, in order of name. In any world, a restore copies them only if they have changed.
pub(crate) struct Kinds<W: Layout> {
    list: Vec<Kind<W>>,
    /// A hash table of places in `list`, at most half full. Its length is 0 or a power of two.
    by_hash: Vec<Option<u32>>,
    revision: Revision,
}

impl<W: Layout> Kinds<W> {
    pub(super) const fn new() -> Self {
        Self { list: Vec::new(), by_hash: Vec::new(), revision: Revision::new() }
    }

    #[inline]
    pub(crate) fn list(&self) -> &[Kind<W>] {
        &self.list
    }

    pub(crate) fn revision(&self) -> &Revision {
        &self.revision
    }

    /// The place of the kind with this name.
    #[inline]
    pub(crate) fn position(&self, name: &str) -> Option<usize> {
        let mut places =
            self.buckets(name).map_while(|bucket| Some((*self.by_hash.get(bucket)?)? as usize));
        places.find(|&place| self.list[place].name == name)
    }

    /// Where in `by_hash` a name may be, in order. It does not end.
    #[inline]
    fn buckets(&self, name: &str) -> impl Iterator<Item = usize> + use<W> {
        let (first, last) =
            (FxBuildHasher.hash_one(name) as usize, self.by_hash.len().wrapping_sub(1));
        (0..).map(move |step| first.wrapping_add(step) & last)
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Kind<W>> {
        self.position(name).map(|place| &self.list[place])
    }

    /// Replaces them all. No two of `kinds` have one name.
    pub(crate) fn replace(&mut self, mut kinds: Vec<Kind<W>>) {
        kinds.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        self.revision.erase();
        let _old = core::mem::replace(&mut self.list, kinds);
        self.hash_names();
    }

    /// Adds a kind, or replaces the one with its name.
    pub(crate) fn set(&mut self, kind: Kind<W>) {
        self.revision.erase();
        match self.list.binary_search_by(|other| other.name.cmp(&kind.name)) {
            Ok(place) => self.list[place] = kind,
            Err(place) => {
                self.list.insert(place, kind);
                self.hash_names();
            }
        }
    }

    fn hash_names(&mut self) {
        self.by_hash = alloc::vec![None; (2 * self.list.len()).next_power_of_two()];
        for (kind, place) in self.list.iter().zip(0..) {
            let free = self.buckets(&kind.name).find(|&bucket| self.by_hash[bucket].is_none());
            self.by_hash[free.expect("the table is never full")] = Some(place);
        }
    }

    /// Swaps them with `list` and keeps the revision, so that one can be read while the world is
    /// written. The caller swaps them back.
    #[inline]
    pub(crate) fn swap(&mut self, list: &mut Vec<Kind<W>>) {
        core::mem::swap(&mut self.list, list);
    }

    pub(super) fn copy_from(&mut self, source: &Self) {
        self.revision.copy_if_stale(&source.revision, || {
            let _old = core::mem::replace(&mut self.list, source.list.clone());
            self.by_hash.clone_from(&source.by_hash);
        });
    }

    pub(super) fn bytes(&self) -> usize {
        let bytes = |kind: &Kind<W>| {
            let values: usize =
                kind.values.iter().map(|&(index, _)| W::COMPONENTS[index].size).sum();
            values + kind.name.capacity() + bytes_of(&kind.values) + bytes_of(&kind.children_of)
        };
        bytes_of(&self.list) + bytes_of(&self.by_hash) + self.list.iter().map(bytes).sum::<usize>()
    }
}
