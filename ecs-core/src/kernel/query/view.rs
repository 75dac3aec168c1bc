//! The query that a system takes.

use super::chunks::{Chunked, Chunks};
use super::iter::QueryIter;
use super::selection::Selection;
use super::term::{QueryData, QueryFilter, Within};
use crate::kernel::declare::layout::Layout;
use crate::kernel::storage::{Data, Directory, Links, Row};
use crate::{Entity, Error};
use core::borrow::Borrow;
use core::fmt;

/// What the read-only form of `Q` yields.
pub(crate) type ReadItem<'a, Q> = <<Q as QueryData>::ReadOnly as QueryData>::Item<'a>;

/// The entities that have the data `Q` and pass the filter `F`: a system parameter, also available
/// from [`Ecs::view`](crate::Ecs::view).
///
/// It borrows columns and knows no world type, so one system can serve many worlds. It is not an
/// iterator, and can be gone through any number of times. It skips an entity that has a `#[disables]`
/// component, unless one of its terms names that component.
///
#[doc = example!()]
/// fn fall(mut movers: Query<(&mut Position, &Velocity), Without<Player>>) {
///     for (position, velocity) in &mut movers {
///         position.y += velocity.y;
///     }
/// }
/// world.run(fall);
/// ```
pub struct Query<'w, Q: QueryData, F: QueryFilter = ()> {
    // For `'w`, this query alone may borrow its matches as `Q` does.
    selection: Selection<Q, F>,
    directory: Directory<'w>,
}

// SAFETY: it stands for the references in `Q`. Beyond those it only reads bits and sets atomic ones.
unsafe impl<Q: QueryData + Send, F: QueryFilter> Send for Query<'_, Q, F> {}
// SAFETY: as for `Send`.
unsafe impl<Q: QueryData + Sync, F: QueryFilter> Sync for Query<'_, Q, F> {}

impl<'w, Q: QueryData, F: QueryFilter> Query<'w, Q, F> {
    /// # Safety
    ///
    /// `Q` has passed `check`. For `'w`, nothing aliases what the matches' items borrow.
    #[inline]
    pub(crate) unsafe fn new<W: Layout>(data: &'w Data<W>) -> Self
    where
        Q: Within<W>,
        F: Within<W>,
    {
        // SAFETY: `directory` ties the query to the borrow of `data`.
        let selection = unsafe { Selection::new(data) };
        Self { selection, directory: data.entities.directory() }
    }

    /// Iterates, reading only.
    #[inline]
    pub fn iter(&self) -> QueryIter<'_, Q::ReadOnly, F> {
        // SAFETY: while `self` is shared, it hands out shared references only.
        unsafe { QueryIter::new(self.selection.read_only()) }
    }

    /// Iterates.
    #[inline]
    pub fn iter_mut(&mut self) -> QueryIter<'_, Q, F> {
        // SAFETY: the iterator borrows `self` mutably.
        unsafe { QueryIter::new(self.selection) }
    }

    /// Visits every match on the tuned path. On a query that is not `mut`, use `iter().for_each`.
    #[inline]
    pub fn for_each<'a>(&'a mut self, visit: impl FnMut(Q::Item<'a>)) {
        self.iter_mut().for_each(visit);
    }

    /// See [`QueryIter::for_each_pair`].
    #[inline]
    pub fn for_each_pair(&mut self, visit: impl FnMut(Q::Item<'_>, Q::Item<'_>)) {
        self.iter_mut().for_each_pair(visit);
    }

    /// See [`QueryIter::par_for_each`].
    #[cfg(feature = "rayon")]
    pub fn par_for_each<'a>(&'a mut self, visit: impl Fn(Q::Item<'a>) + Sync)
    where
        Q: Send,
    {
        self.iter_mut().par_for_each(visit);
    }

    /// See [`QueryIter::chunks`].
    #[inline]
    pub fn chunks(&mut self) -> Chunks<'_, Q, F>
    where
        Q: Chunked,
    {
        self.iter_mut().chunks()
    }

    /// Visits these entities in the order given, such as those that a spatial grid found. It skips
    /// any that is dead or does not match, and visits a repeated one again.
    ///
    #[doc = example!()]
    /// let near = [world.spawn(Health(5)), world.spawn(Sprite(0))];
    /// world.run(|mut targets: Query<&mut Health>| targets.for_each_in(near, |health| health.0 -= 1));
    /// assert_eq!(world.get::<Health>(near[0]), Some(&Health(4)));
    /// ```
    #[inline]
    pub fn for_each_in(
        &mut self,
        entities: impl IntoIterator<Item: Borrow<Entity>>,
        mut visit: impl FnMut(Q::Item<'_>),
    ) {
        for entity in entities {
            if let Some(item) = self.get_mut(*entity.borrow()) {
                visit(item);
            }
        }
    }

    /// Whether the entity is alive and matches.
    #[inline]
    pub fn contains(&self, entity: Entity) -> bool {
        self.matching_row(entity).is_some()
    }

    #[inline]
    fn matching_row(&self, entity: Entity) -> Option<Row> {
        match self.directory.row(entity) {
            Some(row) if self.selection.matches(row) => Some(row),
            _ => None,
        }
    }

    /// How many entities match. It counts bits, 64 rows at a time.
    #[inline]
    pub fn len(&self) -> usize {
        self.iter().count()
    }

    /// Whether nothing matches.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    /// One entity's item, reading only. `None` if it is dead or does not match, filter included.
    #[inline]
    pub fn get(&self, entity: Entity) -> Option<ReadItem<'_, Q>> {
        // SAFETY: the row matches, and while `self` is shared it hands out shared references only.
        Some(unsafe { Q::ReadOnly::item(&self.selection.data, self.matching_row(entity)?) })
    }

    /// One entity's item. `None` if it is dead or does not match, filter included.
    #[inline]
    pub fn get_mut(&mut self, entity: Entity) -> Option<Q::Item<'_>> {
        // SAFETY: the row matches, and the item borrows `self` mutably.
        Some(unsafe { self.touch(self.matching_row(entity)?) })
    }

    /// The items of several different entities at once.
    ///
    /// # Errors
    ///
    /// For the first entity at fault: [`Error::Dead`], [`Error::MissingComponent`],
    /// [`Error::Disabled`], [`Error::FilteredOut`] or [`Error::Repeated`].
    ///
    #[doc = example!()]
    /// let (a, b) = (world.spawn(Health(1)), world.spawn(Health(2)));
    /// let mut healths = world.view_mut::<&mut Health, ()>();
    /// let [first, second] = healths.get_disjoint_mut([a, b])?;
    /// std::mem::swap(first, second);
    /// assert_eq!(healths.get_disjoint_mut([a, a]), Err(ecs_core::Error::Repeated(a)));
    /// # Ok::<(), ecs_core::Error>(())
    /// ```
    #[inline]
    pub fn get_disjoint_mut<const N: usize>(
        &mut self,
        entities: [Entity; N],
    ) -> Result<[Q::Item<'_>; N], Error> {
        let mut rows = [Row(0); N];
        for (index, entity) in entities.into_iter().enumerate() {
            let row = self.directory.row(entity).ok_or(Error::Dead(entity))?;
            if !self.selection.matches(row) {
                return Err(self.selection.mismatch(entity, row));
            } else if rows[..index].contains(&row) {
                return Err(Error::Repeated(entity));
            }
            rows[index] = row;
        }
        // SAFETY: the rows match and are all different, and the items borrow `self` mutably.
        Ok(rows.map(|row| unsafe { self.touch(row) }))
    }

    /// Visits each parent and child of `links` that both match, parents first.
    #[inline]
    pub(crate) fn for_each_link(
        &mut self,
        links: &Links,
        mut visit: impl FnMut(ReadItem<'_, Q>, Q::Item<'_>),
    ) {
        // A copy, so that the compiler knows that no item can alias it.
        let query = Self { selection: self.selection, directory: self.directory };
        links.for_each_pair(
            |slot| {
                let row = query.directory.row_of_slot(slot);
                (row, query.selection.has(row))
            },
            |(parent, parent_matches), (child, child_matches)| {
                // The rows could be equal only if the links were another world's.
                if parent_matches && child_matches && parent != child {
                    // SAFETY: both rows match, they differ, and neither item outlives this call.
                    unsafe {
                        visit(Q::ReadOnly::item(&query.selection.data, parent), query.touch(child));
                    }
                }
            },
        );
    }

    /// The only match, reading only. See [`QueryIter::single`].
    pub fn single(&self) -> Result<ReadItem<'_, Q>, Error> {
        self.iter().single()
    }

    /// The only match. See [`QueryIter::single`].
    pub fn single_mut(&mut self) -> Result<Q::Item<'_>, Error> {
        self.iter_mut().single()
    }

    /// # Safety
    ///
    /// The row matches, and for `'a` this query hands out no other item for it.
    #[inline]
    unsafe fn touch<'a>(&self, row: Row) -> Q::Item<'a> {
        self.selection.touch(row.block(), row.bit());
        // SAFETY: as the caller promises.
        unsafe { Q::item(&self.selection.data, row) }
    }
}

impl<'w, Q: QueryData, F: QueryFilter> IntoIterator for Query<'w, Q, F> {
    type Item = Q::Item<'w>;
    type IntoIter = QueryIter<'w, Q, F>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        // SAFETY: the iterator takes over this query's borrow.
        unsafe { QueryIter::new(self.selection) }
    }
}

impl<'a, Q: QueryData, F: QueryFilter> IntoIterator for &'a Query<'_, Q, F> {
    type Item = ReadItem<'a, Q>;
    type IntoIter = QueryIter<'a, Q::ReadOnly, F>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a, Q: QueryData, F: QueryFilter> IntoIterator for &'a mut Query<'_, Q, F> {
    type Item = Q::Item<'a>;
    type IntoIter = QueryIter<'a, Q, F>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}

impl<Q: QueryData, F: QueryFilter> fmt::Debug for Query<'_, Q, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Query").field("len", &self.len()).finish()
    }
}
