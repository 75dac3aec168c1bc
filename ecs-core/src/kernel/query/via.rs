//! The term that reads through a relation.

use super::access::Access;
use super::named::{Field, Mutates, No};
use super::selection::Selection;
use super::state::{ColumnState, Lent, LentDirectory};
use super::term::{Borrows, QueryData, ReadOnly, Shares, Term};
use crate::HasRelation;
use crate::kernel::declare::layout::info;
use crate::kernel::storage::{BLOCK, Data, Links, Node, Row};
use crate::kernel::support::dispatch::rarely;
use core::fmt;
use core::marker::PhantomData;
use core::ops::Deref;

/// Query data that reads `Q` on the target of the relation `R`.
///
/// It matches an entity whose target matches `Q`, and yields the target's item. A disabled target
/// does not match, unless `Q` names what disables it. Wrap it in `Option` to visit the others too.
///
/// The target can be any entity, so nothing in the same system may borrow a component of `Q` mutably,
/// whatever the filters. In a [derived struct](derive@crate::QueryData), a field of this type
/// dereferences to the item.
///
#[doc = example!(relations)]
/// let hero = world.spawn(Place(100));
/// let goblin = world.spawn((Offset(0), Target(hero)));
/// for (offset, prey) in world.query_mut::<(&mut Offset, Via<Target, &Place>)>() {
///     offset.0 = prey.0;
/// }
/// assert_eq!(world.get::<Offset>(goblin).unwrap().0, 100);
/// ```
pub struct Via<R, Q>(Q, PhantomData<fn() -> R>);

impl<R, Q> Deref for Via<R, Q> {
    type Target = Q;

    #[inline]
    fn deref(&self) -> &Q {
        &self.0
    }
}

impl<R, Q: Clone> Clone for Via<R, Q> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<R, Q: Copy> Copy for Via<R, Q> {}

impl<R, Q: fmt::Debug> fmt::Debug for Via<R, Q> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

pub struct ViaState<Q: Term> {
    relation: ColumnState,
    links: Lent<Links>,
    /// A short cut through `links`.
    flat: Lent<[Node]>,
    directory: LentDirectory,
    targets: Selection<Q, ()>,
}

impl<Q: Term> Clone for ViaState<Q> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Q: Term> Copy for ViaState<Q> {}

impl<Q: Term> ViaState<Q> {
    /// No relation names a dead entity, so there is no generation to compare.
    #[inline]
    fn target(&self, row: Row) -> Option<Row> {
        let directory = self.directory.get();
        let slot = directory.at(row).slot();
        let target = match self.flat.get(slot) {
            Some(node) => node.parent(),
            None => {
                rarely();
                self.links.parent(slot)
            }
        };
        Some(directory.row_of_slot(target?))
    }
}

// SAFETY: the word is the relation's presence bits. `sift` leaves only rows whose targets match `Q`.
unsafe impl<R: 'static, Q: ReadOnly> Term for Via<R, Q> {
    type State = ViaState<Q>;
    const NEEDS_COMPONENT: bool = true;

    #[inline]
    fn summary(state: &Self::State, group: usize) -> u64 {
        state.relation.summary(group)
    }

    #[inline]
    fn reach(state: &Self::State) -> usize {
        state.relation.reach()
    }

    #[inline]
    unsafe fn word(state: &Self::State, block: usize) -> u64 {
        // SAFETY: as the caller promises.
        unsafe { state.relation.word(block) }
    }

    #[inline]
    fn sift(state: &Self::State, block: usize, mut bits: u64) -> u64 {
        let mut rest = bits;
        while rest != 0 {
            let row = Row(block * BLOCK + rest.trailing_zeros() as usize);
            if !state.target(row).is_some_and(|target| state.targets.matches(target)) {
                bits &= !row.bit();
            }
            rest &= rest - 1;
        }
        bits
    }

    fn each_needed(state: &Self::State, visit: &mut dyn FnMut(&ColumnState)) {
        visit(&state.relation);
    }
}

// SAFETY: it borrows what `Q` does, from any entity. The links change only between systems.
unsafe impl<W: HasRelation<R>, R: 'static, Q: ReadOnly + Borrows<W>> Borrows<W> for Via<R, Q> {
    const ACCESS: Access =
        Access::All(&[Access::With(info::<W, R>().index()), Access::Elsewhere(&Q::ACCESS)]);

    #[inline]
    unsafe fn borrow(data: &Data<W>) -> Self::State {
        const { assert!(info::<W, R>().is_relation(), "declare the component `#[relation]`") };
        let links = data.links(const { info::<W, R>().index() });
        // SAFETY: as the caller promises.
        unsafe {
            ViaState {
                relation: ColumnState::new::<W, R>(data),
                links: Lent::new(links),
                flat: Lent::new(links.flat()),
                directory: LentDirectory::new(data.entities.directory()),
                targets: Selection::new(data),
            }
        }
    }
}

impl<R: 'static, Q: ReadOnly> QueryData for Via<R, Q> {
    type Item<'a> = Q::Item<'a>;
    type ReadOnly = Self;

    #[inline]
    unsafe fn item_at<'a>(state: &Self::State, base: usize, offset: usize) -> Q::Item<'a> {
        // SAFETY: the row matches, so `sift` found that it has a target, which matches `Q`. `Q` only
        // reads, and `Access::check_reach` showed that nothing writes to what it reads.
        unsafe { Q::item(&state.targets.data, state.target(Row(base + offset)).unwrap_unchecked()) }
    }
}

// SAFETY: the item is `Q`'s.
unsafe impl<R, Q: Shares> Shares for Via<R, Q> {}

impl<R, Q> Mutates for Via<R, Q> {
    type Answer = No;
}

impl<R: 'static, Q: ReadOnly + Field> Field for Via<R, Q> {
    type At<'a> = Via<R, Q::At<'a>>;

    #[inline]
    fn from_item<'a>(item: Self::Item<'a>) -> Self::At<'a> {
        Via(Q::from_item(item), PhantomData)
    }
}
