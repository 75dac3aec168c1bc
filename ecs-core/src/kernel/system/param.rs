//! The types that a system can take.

use super::claim::Claim;
use super::commands::Commands;
use crate::kernel::declare::layout::{HasEvent, HasResource, Layout, ResourceInfo, Tracks, info};
use crate::kernel::query::{Access, Query, QueryData, QueryFilter, ReadOnly, Within};
use crate::kernel::storage::{Data, Revision};
use crate::kernel::world::events::{EventQueue, Events, EventsMut};
use crate::{
    Cascades, Ecs, Entity, HandsBack, HasIndex, HasRelation, Indexed, Reclaimed, Related, Tree,
};
use core::fmt;
use core::hash::Hash;
use core::iter::Copied;
use core::marker::PhantomData;
use core::ops::{Deref, DerefMut};
use core::slice::Iter;

/// What parameters are made from.
pub struct Context<'w, W: Layout> {
    pub(super) data: &'w Data<W>,
    pub(super) commands: Option<Commands<'w, W>>,
}

/// # Safety
///
/// `CLAIM` covers everything that an `Item` borrows.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a system parameter of `{W}`",
    note = "a system takes `Query`, `Res`, `ResMut`, `Events`, `EventsMut`, `Removed`, `Related`, `Tree`, `Indexed`, `Reclaimed`, `Commands`, tuples of them, and structs with `#[derive(SystemParam)]`",
    note = "to pass a value such as `dt`, wrap the system in a closure; call a function that takes `&mut World` directly, or schedule it with `call`"
)]
pub unsafe trait Param<W: Layout> {
    /// The parameter, borrowing a world for `'w`.
    type Item<'w>;
    /// What it borrows.
    const CLAIM: Claim;

    /// # Safety
    ///
    /// `CLAIM` has passed `check`, and for `'w`, nothing that clashes with it borrows the world.
    unsafe fn fetch<'w>(context: &mut Context<'w, W>) -> Self::Item<'w>;
}

/// A parameter that changes nothing.
///
/// # Safety
///
/// Its items hold no mutable borrow of the world.
#[diagnostic::on_unimplemented(
    message = "`{Self}` can change the world, but `run_ref` only reads, as does a condition",
    note = "use `run`, or make the change in a system of its own"
)]
pub unsafe trait ReadOnlyParam<W: Layout>: Param<W> {}

macro_rules! tuple_param {
    ($($param:ident $index:tt),*) => {
        // SAFETY: the claim holds that of each element.
        unsafe impl<W: Layout, $($param: Param<W>),*> Param<W> for ($($param,)*) {
            type Item<'w> = ($($param::Item<'w>,)*);
            const CLAIM: Claim = Claim::All(&[$($param::CLAIM),*]);

            #[inline]
            #[allow(unused_variables, unused_unsafe, clippy::unused_unit)]
            unsafe fn fetch<'w>(context: &mut Context<'w, W>) -> Self::Item<'w> {
                // SAFETY: the caller's promise covers each element.
                unsafe { ($($param::fetch(context),)*) }
            }
        }

        // SAFETY: no element writes.
        unsafe impl<W: Layout, $($param: ReadOnlyParam<W>),*> ReadOnlyParam<W> for ($($param,)*) {}
    };
}

for_each_tuple!(tuple_param);

// SAFETY: the claim holds the access of both data and filter.
unsafe impl<W: Layout, Q: QueryData + Within<W>, F: QueryFilter + Within<W>> Param<W>
    for Query<'_, Q, F>
{
    type Item<'w> = Query<'w, Q, F>;
    const CLAIM: Claim = Claim::Query(Access::All(&[Q::ACCESS, F::ACCESS]));

    #[inline]
    unsafe fn fetch<'w>(context: &mut Context<'w, W>) -> Self::Item<'w> {
        // SAFETY: as the caller promises.
        unsafe { Query::new(context.data) }
    }
}

// SAFETY: the data only reads, as every filter does.
unsafe impl<W: Layout, Q: ReadOnly + Within<W>, F: QueryFilter + Within<W>> ReadOnlyParam<W>
    for Query<'_, Q, F>
{
}

// SAFETY: commands borrow the allocator and the queue, which no other parameter can reach.
unsafe impl<W: Ecs> Param<W> for Commands<'_, W> {
    type Item<'w> = Commands<'w, W>;
    const CLAIM: Claim = Claim::Commands;

    #[inline]
    unsafe fn fetch<'w>(context: &mut Context<'w, W>) -> Self::Item<'w> {
        context.commands.take().expect("a system takes `Commands` once, and only through `run`")
    }
}

/// Implements the parameter for a way to follow a relation.
macro_rules! relation_param {
    ($param:ident, $bound:ident) => {
        // SAFETY: it reads only the relation's index and the handles, which change only between systems.
        unsafe impl<W: $bound<R>, R: 'static> Param<W> for $param<'_, R> {
            type Item<'w> = $param<'w, R>;
            const CLAIM: Claim = Claim::Nothing;

            #[inline]
            unsafe fn fetch<'w>(context: &mut Context<'w, W>) -> Self::Item<'w> {
                $param::new(context.data)
            }
        }

        // SAFETY: it holds only shared references.
        unsafe impl<W: $bound<R>, R: 'static> ReadOnlyParam<W> for $param<'_, R> {}
    };
}

relation_param!(Related, HasRelation);
relation_param!(Tree, Cascades);

// SAFETY: it reads only an index, its column and the handles, which change only between systems.
unsafe impl<W: HasIndex<T>, T: Hash + Eq + 'static> Param<W> for Indexed<'_, T> {
    type Item<'w> = Indexed<'w, T>;
    const CLAIM: Claim = Claim::Nothing;

    #[inline]
    unsafe fn fetch<'w>(context: &mut Context<'w, W>) -> Self::Item<'w> {
        Indexed::new(context.data)
    }
}

// SAFETY: it holds only shared references.
unsafe impl<W: HasIndex<T>, T: Hash + Eq + 'static> ReadOnlyParam<W> for Indexed<'_, T> {}

// SAFETY: it writes one component's list of waiting values. That is claimed as a resource, numbered
// from the top so that no real one has its index.
unsafe impl<W: HandsBack<T>, T: 'static> Param<W> for Reclaimed<'_, T> {
    type Item<'w> = Reclaimed<'w, T>;
    const CLAIM: Claim = Claim::Write(ResourceInfo {
        index: usize::MAX - info::<W, T>().index(),
        name: info::<W, T>().name(),
        aliases: &[],
    });

    #[inline]
    unsafe fn fetch<'w>(context: &mut Context<'w, W>) -> Self::Item<'w> {
        // SAFETY: the caller promises that nothing else borrows this list.
        Reclaimed(unsafe { context.data.columns.of::<T>().waiting().get_unchecked_mut() })
    }
}

/// A system parameter that reads a resource, or a [`Template`](crate::Template).
///
#[doc = example!()]
/// let sprite = world.run_ref(|good: Res<Template<Good>>, score: Res<Score>| good.sprite.0 + score.0);
/// assert_eq!(sprite, 13);
/// ```
pub struct Res<'w, T>(&'w T);

/// A system parameter that changes a resource, or a [`Template`](crate::Template).
///
#[doc = example!()]
/// world.run(|mut score: ResMut<Score>| score.0 += 1);
/// assert_eq!(world.resource::<Score>().0, 1);
/// ```
pub struct ResMut<'w, T>(
    &'w mut T,
    /// In an incremental world. It is erased only on a write, so that an unwritten value is not copied.
    Option<&'w Revision>,
);

macro_rules! reads_as_target {
    ($($wrapper:ident),*) => {$(
        impl<T> Deref for $wrapper<'_, T> {
            type Target = T;

            #[inline]
            fn deref(&self) -> &T {
                self.0
            }
        }

        impl<T: fmt::Debug> fmt::Debug for $wrapper<'_, T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}

reads_as_target!(Res, ResMut);

impl<T> DerefMut for ResMut<'_, T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        if let Some(revision) = self.1 {
            revision.erase();
        }
        self.0
    }
}

/// Implements the shared and the mutable parameter for one kind of resource.
macro_rules! resource_params {
    ($shared:ident, $mutable:ident, $bound:ident, $stored:ty, |$cell:ident| $borrow:expr) => {
        // SAFETY: it reads the one resource that it claims.
        unsafe impl<W: $bound<T>, T: 'static> Param<W> for $shared<'_, T> {
            type Item<'w> = $shared<'w, T>;
            const CLAIM: Claim = Claim::Read(<W as HasResource<$stored>>::RESOURCE);

            #[inline]
            unsafe fn fetch<'w>(context: &mut Context<'w, W>) -> Self::Item<'w> {
                $shared(context.data.resource::<$stored>())
            }
        }

        // SAFETY: it holds only a shared reference.
        unsafe impl<W: $bound<T>, T: 'static> ReadOnlyParam<W> for $shared<'_, T> {}

        // SAFETY: it writes the one resource that it claims.
        unsafe impl<W: $bound<T>, T: 'static> Param<W> for $mutable<'_, T> {
            type Item<'w> = $mutable<'w, T>;
            const CLAIM: Claim = Claim::Write(<W as HasResource<$stored>>::RESOURCE);

            #[inline]
            unsafe fn fetch<'w>(context: &mut Context<'w, W>) -> Self::Item<'w> {
                let $cell = <W as HasResource<$stored>>::__cell(&context.data.resources);
                // SAFETY: the caller promises that nothing else borrows this resource.
                unsafe { $borrow }
            }
        }
    };
}

resource_params!(Res, ResMut, HasResource, T, |cell| {
    ResMut(cell.get_unrevised_mut(), W::INCREMENTAL.then(|| cell.revision()))
});
resource_params!(Events, EventsMut, HasEvent, EventQueue<T>, |cell| {
    EventsMut(cell.get_unchecked_mut())
});

/// A system parameter that lists the entities that lost the `#[track]` component `T` in the last
/// closed tick, by a remove or a despawn. An entity is listed once per loss, in the order of loss.
///
/// An insert and then a remove within one tick is reported here only. A remove and then an insert is
/// reported here, and as [`Added`](crate::Added) and [`Changed`](crate::Changed).
///
#[doc = example!()]
/// let entity = world.spawn(Health(1));
/// world.despawn(entity)?;
/// world.end_tick();
/// world.run(|removed: Removed<Health>| assert!(removed.iter().eq([entity])));
/// # Ok::<(), ecs_core::Error>(())
/// ```
pub struct Removed<'w, T> {
    last_tick: &'w [Entity],
    this_tick: &'w [Entity],
    component: PhantomData<fn() -> T>,
}

impl<'w, T: 'static> Removed<'w, T> {
    pub(crate) fn new<W: Tracks<T>>(data: &'w Data<W>) -> Self {
        let changes = data.columns.of::<T>().header().changes();
        Self {
            last_tick: changes.map_or(&[], |changes| &changes.removed),
            this_tick: changes.map_or(&[], |changes| &changes.removed_this_tick),
            component: PhantomData,
        }
    }

    /// Iterates over [`last_tick`](Self::last_tick).
    pub fn iter(&self) -> Copied<Iter<'w, Entity>> {
        self.last_tick.iter().copied()
    }

    /// The losses of the last closed tick.
    pub fn last_tick(&self) -> &'w [Entity] {
        self.last_tick
    }

    /// The losses of the open tick so far. These depend on the order of systems.
    pub fn this_tick(&self) -> &'w [Entity] {
        self.this_tick
    }
}

impl<'w, T: 'static> IntoIterator for Removed<'w, T> {
    type Item = Entity;
    type IntoIter = Copied<Iter<'w, Entity>>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'w, T: 'static> IntoIterator for &Removed<'w, T> {
    type Item = Entity;
    type IntoIter = Copied<Iter<'w, Entity>>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

// SAFETY: the lists change only between systems.
unsafe impl<W: Tracks<T>, T: 'static> Param<W> for Removed<'_, T> {
    type Item<'w> = Removed<'w, T>;
    const CLAIM: Claim = Claim::Nothing;

    unsafe fn fetch<'w>(context: &mut Context<'w, W>) -> Self::Item<'w> {
        Removed::new(context.data)
    }
}

// SAFETY: it holds only shared references.
unsafe impl<W: Tracks<T>, T: 'static> ReadOnlyParam<W> for Removed<'_, T> {}

impl<T> fmt::Debug for Removed<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { last_tick, this_tick, .. } = self;
        f.debug_struct("Removed")
            .field("last_tick", last_tick)
            .field("this_tick", this_tick)
            .finish()
    }
}
