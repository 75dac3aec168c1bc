//! The traits behind a query's data and filter, and their implementations for tuples.

use super::access::Access;
use super::state::{ColumnState, Notes};
use crate::Ecs;
use crate::kernel::declare::layout::Layout;
use crate::kernel::storage::{Data, Row};

/// Something that picks rows. Safe code cannot implement it, which seals the traits built on it.
///
/// # Safety
///
/// What `sift` leaves of `word` are rows that satisfy what `Borrows::ACCESS` says of this term, and
/// `present` and `is_mixed` tell the truth about its options.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a query term",
    note = "a component goes by reference, as in `&T` or `&mut T`, or inside a filter such as `With<T>`"
)]
pub unsafe trait Term {
    /// What it holds on to while a query runs.
    type State: Copy;
    /// Whether every match has some component, which proves that it is alive. Then `reach` is a
    /// column's.
    const NEEDS_COMPONENT: bool;
    /// How many `Option`s it holds.
    const OPTIONS: u32 = 0;

    /// A bit for each of 64 blocks, set at least for those that hold a match.
    fn summary(state: &Self::State, group: usize) -> u64;

    /// No block from this one on holds a match. One comparison with it stands for every column's
    /// bounds check.
    #[inline]
    fn reach(_state: &Self::State) -> usize {
        usize::MAX
    }

    /// The matches in a block, as far as whole words can tell.
    ///
    /// # Safety
    ///
    /// `block` is below `reach`.
    unsafe fn word(state: &Self::State, block: usize) -> u64;

    /// Those of `bits`, a part of `word`, that also pass the tests which go row by row.
    #[inline(always)]
    fn sift(_state: &Self::State, _block: usize, bits: u64) -> u64 {
        bits
    }

    /// A flag for each option, in order, set if any of the matches `bits` has it.
    #[inline]
    fn present(_state: &Self::State, _block: usize, _bits: u64) -> u64 {
        0
    }

    /// Whether some of the matches `bits` have an option that others lack.
    #[inline]
    fn is_mixed(_state: &Self::State, _block: usize, _bits: u64) -> bool {
        false
    }

    /// What `touch` must be told.
    #[inline(always)]
    fn notes(_state: &Self::State) -> Notes {
        Notes::Nothing
    }

    /// Marks matches as changed, if this term hands them out mutably.
    #[inline]
    fn touch(_state: &Self::State, _block: usize, _bits: u64) {}

    /// Lists the columns that a match must be in, for error messages.
    fn each_needed(_state: &Self::State, _visit: &mut dyn FnMut(&ColumnState)) {}
}

/// [`Term::word`], for any block.
#[inline(always)]
pub(super) fn word_of<T: Term>(state: &T::State, block: usize) -> u64 {
    // SAFETY: the block has just been compared.
    if block < T::reach(state) { unsafe { T::word(state, block) } } else { 0 }
}

/// A term whose components `W` has.
///
/// # Safety
///
/// `ACCESS` names every component that the term's items borrow.
pub unsafe trait Borrows<W: Layout>: Term {
    /// What it needs, excludes and borrows.
    const ACCESS: Access;

    /// # Safety
    ///
    /// The result is not used once the borrow of `data` has ended.
    unsafe fn borrow(data: &Data<W>) -> Self::State;
}

/// Query data or a filter that mentions only components of the world `W`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a query on the components of `{W}`",
    note = "declare each component in `define_world!`"
)]
pub trait Within<W: Ecs>: Borrows<W> {}

impl<W: Layout, T: Borrows<W>> Within<W> for T {}

/// What a query yields for each entity.
///
/// | Term | Matches an entity that | Yields |
/// |---|---|---|
/// | [`Entity`](crate::Entity) | is alive | its handle |
/// | `&T`, `&mut T` | has `T` | the reference |
/// | [`Mut<T>`](crate::Mut) | has the tracked `T` | a reference that marks a change on a write |
/// | `Option<Q>` | is alive | `Q`'s item, if `Q` matches |
/// | [`Via<R, Q>`](crate::Via) | has the relation `R`, whose target matches `Q` | the target's item |
/// | a tuple of up to 16 | matches each | a tuple |
/// | a [derived](derive@crate::QueryData) struct | matches each field | the struct |
///
/// One query holds at most 63 `Option`s.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not something that a query can yield: a component needs `&` or `&mut`",
    label = "write `&T` or `&mut T` for a component `T`",
    note = "use `&T`, `&mut T`, `Entity`, `Option<&T>`, `Via`, a tuple of them, or a struct with `#[derive(QueryData)]`",
    note = "`With` and `Without` go in the filter, which is the second type parameter"
)]
pub trait QueryData: Term {
    /// What one entity yields.
    type Item<'a>;
    /// The same terms, with every mutable one made shared.
    type ReadOnly: ReadOnly + Term<State = Self::State>;

    /// # Safety
    ///
    /// `row` matches. For `'a`, the world stays borrowed and nothing aliases what the item borrows.
    #[doc(hidden)]
    #[inline(always)]
    unsafe fn item<'a>(state: &Self::State, Row(row): Row) -> Self::Item<'a> {
        // SAFETY: as the caller promises.
        unsafe { Self::item_at(state, row, 0) }
    }

    /// The item of row `base + offset`. Given apart, `base` is scaled once for a whole loop.
    ///
    /// # Safety
    ///
    /// As for `item`.
    #[doc(hidden)]
    unsafe fn item_at<'a>(state: &Self::State, base: usize, offset: usize) -> Self::Item<'a>;

    /// Like `item_at`, but told which options the row has, so that it need not look.
    ///
    /// # Safety
    ///
    /// As for `item`, and the low bits of `present` are what `Term::present` gives for the row.
    #[doc(hidden)]
    #[inline(always)]
    unsafe fn item_given<'a>(
        state: &Self::State,
        base: usize,
        offset: usize,
        _present: u64,
    ) -> Self::Item<'a> {
        // SAFETY: as the caller promises.
        unsafe { Self::item_at(state, base, offset) }
    }
}

/// Query data that changes nothing.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not known to only read; to borrow a component mutably, use the `_mut` form, such as `query_mut`",
    note = "`query`, `query_filtered`, `view` and `Via` only read, as does a system given to `run_ref`"
)]
pub trait ReadOnly: QueryData + Shares {}

impl<Q: QueryData + Shares> ReadOnly for Q {}

/// Seals [`ReadOnly`], which a user could otherwise implement for `&mut TheirType`.
///
/// # Safety
///
/// The items hold no mutable reference.
#[diagnostic::on_unimplemented(
    message = "`{Self}` borrows a component mutably, but only reading is possible here; use the `_mut` form, such as `query_mut`, or `run` in place of `run_ref`",
    note = "`Via` can only read: to write to a target, look it up with `get_mut` in a second query"
)]
pub unsafe trait Shares {}

/// Which entities a query visits, beyond having its data: [`With`](crate::With),
/// [`Without`](crate::Without), [`Or`](crate::Or), the change filters such as
/// [`Changed`](crate::Changed), or a tuple of filters that must all pass. `()` passes everything.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a query filter",
    note = "use `With<T>`, `Without<T>`, `Or<(A, B)>`, `Added<T>`, `Changed<T>` or a tuple of them; data goes in one tuple, as in `Query<(&A, &B)>`"
)]
pub trait QueryFilter: Term + Filters {}

/// Seals [`QueryFilter`].
pub trait Filters {}

/// Fails the build unless a word has a flag for each option.
#[track_caller]
pub(super) const fn flags_for(options: u32) -> u32 {
    assert!(options < u64::BITS, "a query holds at most 63 `Option`s");
    options
}

macro_rules! tuple_term {
    ($($term:ident $index:tt),*) => {
        #[allow(unused_variables, unused_unsafe, clippy::let_and_return)]
        // SAFETY: a row matches only if it matches every term.
        unsafe impl<$($term: Term),*> Term for ($($term,)*) {
            type State = ($($term::State,)*);
            const NEEDS_COMPONENT: bool = false $(|| $term::NEEDS_COMPONENT)*;
            const OPTIONS: u32 = flags_for(0 $(+ $term::OPTIONS)*);

            #[inline]
            fn summary(state: &Self::State, group: usize) -> u64 {
                !0 $(& $term::summary(&state.$index, group))*
            }

            #[inline]
            fn reach(state: &Self::State) -> usize {
                usize::MAX $(.min($term::reach(&state.$index)))*
            }

            #[inline(always)]
            unsafe fn word(state: &Self::State, block: usize) -> u64 {
                // SAFETY: the block is within the reach of every term.
                unsafe { !0 $(& $term::word(&state.$index, block))* }
            }

            #[inline(always)]
            fn sift(state: &Self::State, block: usize, bits: u64) -> u64 {
                $(let bits = $term::sift(&state.$index, block, bits);)*
                bits
            }

            #[inline]
            fn present(state: &Self::State, block: usize, bits: u64) -> u64 {
                let (flags, next) = (0, 0u32);
                $(let (flags, next) =
                    (flags | $term::present(&state.$index, block, bits) << next, next + $term::OPTIONS);)*
                flags
            }

            #[inline]
            fn is_mixed(state: &Self::State, block: usize, bits: u64) -> bool {
                false $(|| $term::is_mixed(&state.$index, block, bits))*
            }

            #[inline]
            fn notes(state: &Self::State) -> Notes {
                Notes::Nothing $(.or($term::notes(&state.$index)))*
            }

            #[inline]
            fn touch(state: &Self::State, block: usize, bits: u64) {
                $($term::touch(&state.$index, block, bits);)*
            }

            fn each_needed(state: &Self::State, visit: &mut dyn FnMut(&ColumnState)) {
                $($term::each_needed(&state.$index, visit);)*
            }
        }

        #[allow(unused_variables, unused_unsafe, clippy::unused_unit)]
        // SAFETY: the access lists that of every term.
        unsafe impl<W: Layout, $($term: Borrows<W>),*> Borrows<W> for ($($term,)*) {
            const ACCESS: Access = Access::All(&[$($term::ACCESS),*]);

            #[inline]
            unsafe fn borrow(data: &Data<W>) -> Self::State {
                // SAFETY: the caller's promise covers each term.
                unsafe { ($($term::borrow(data),)*) }
            }
        }

        #[allow(unused_variables, unused_unsafe, clippy::unused_unit)]
        impl<$($term: QueryData),*> QueryData for ($($term,)*) {
            type Item<'a> = ($($term::Item<'a>,)*);
            type ReadOnly = ($($term::ReadOnly,)*);

            #[inline(always)]
            unsafe fn item_at<'a>(state: &Self::State, base: usize, offset: usize) -> Self::Item<'a> {
                // SAFETY: the row matches each term, and `Access::check` showed that no two alias.
                unsafe { ($($term::item_at(&state.$index, base, offset),)*) }
            }

            #[inline(always)]
            #[allow(unused_mut, unused_assignments)]
            unsafe fn item_given<'a>(
                state: &Self::State,
                base: usize,
                offset: usize,
                mut present: u64,
            ) -> Self::Item<'a> {
                ($({
                    // SAFETY: as in `item_at`, and the flags of the terms before have been shifted out.
                    let item = unsafe { $term::item_given(&state.$index, base, offset, present) };
                    present >>= $term::OPTIONS;
                    item
                },)*)
            }
        }

        // SAFETY: no term holds a mutable reference.
        unsafe impl<$($term: Shares),*> Shares for ($($term,)*) {}
        impl<$($term: QueryFilter),*> QueryFilter for ($($term,)*) {}
        impl<$($term: QueryFilter),*> Filters for ($($term,)*) {}
    };
}

for_each_tuple!(tuple_term);

/// Implements [`Term`] and [`Borrows`] for a term that matches the rows of one column, or those of
/// them that have a mark.
macro_rules! column_term {
    ($term:ty, $bound:ident, $access:ident $(, marked $mark:expr)? $(, { $($methods:tt)* })?) => {
        // SAFETY: the word is the column's presence bits, or a part of them.
        unsafe impl<T: 'static> Term for $term {
            type State = ColumnState;
            const NEEDS_COMPONENT: bool = true;

            #[inline]
            fn summary(state: &ColumnState, group: usize) -> u64 {
                state.summary(group)
            }

            #[inline(always)]
            fn reach(state: &ColumnState) -> usize {
                state.reach()
            }

            #[inline(always)]
            unsafe fn word(state: &ColumnState, block: usize) -> u64 {
                // SAFETY: as the caller promises.
                (unsafe { state.word(block) }) $(& state.marked(block, $mark))?
            }

            fn each_needed(state: &ColumnState, visit: &mut dyn FnMut(&ColumnState)) {
                visit(state);
            }

            $($($methods)*)?
        }

        column_term!(@borrows $term, $bound, $access);
    };
    (@borrows $term:ty, $bound:ident, $access:ident) => {
        // SAFETY: the term uses the column of `T` and no other.
        unsafe impl<W: $crate::$bound<T>, T: 'static> Borrows<W> for $term {
            const ACCESS: Access = Access::$access(<W as $crate::Has<T>>::INDEX);

            #[inline]
            unsafe fn borrow(data: &Data<W>) -> ColumnState {
                // SAFETY: as the caller promises.
                unsafe { ColumnState::new::<W, T>(data) }
            }
        }
    };
}

pub(super) use column_term;
