//! The methods of every world.

use crate::kernel::declare::bundle::{Bundle, Masks};
use crate::kernel::declare::layout::{
    Has, HasArchetype, HasEvent, HasResource, Layout, Tracks, archetype_index, info,
};
use crate::kernel::declare::visitor::{Visitor, visit_archetype};
use crate::kernel::error::panic_full;
use crate::kernel::find::{Found, HasIndex, Lookup};
use crate::kernel::mask::bits::Bits;
use crate::kernel::query::{self, Query, QueryData, QueryFilter, QueryIter, ReadOnly, Within};
use crate::kernel::spawn::group::spawn_group;
use crate::kernel::spawn::kind::stamp_kind;
use crate::kernel::spawn::live::{insert_prefab, take_prefab};
use crate::kernel::spawn::tree::{stamp_tree, tree_size};
use crate::kernel::storage::{Allocator, Cloneable, DeadTarget, Spawned, Storage};
use crate::kernel::system::{self, ReadOnlySystem, Removed, System, Takes};
use crate::kernel::world::debug::{Debuggable, values_of};
use crate::kernel::world::events::EventQueue;
use crate::{
    Ancestors, Cascades, ChildIter, ColumnUsage, Descendants, HandsBack, HasRelation, Reclaimed,
    Related, Tree,
};
use crate::{ArchetypeInfo, ComponentInfo, Entity, Error, Events, Full, Mask, Prefab, Template};
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::fmt::Debug;
use core::hash::Hash;

/// The methods of every world that [`define_world!`](crate::define_world) declares.
///
/// A spawned bundle that breaks a `#[requires]`, and a query or system that aliases a component
/// mutably, fail a constant assertion. That stops `cargo build`, but `cargo check` does not see it.
///
#[doc = example!()]
/// let mut world = World::new();
/// let entity = world.spawn((Position::default(), Velocity { x: 1.0, y: 0.0 }));
/// world.query_mut::<(&mut Position, &Velocity)>().for_each(|(p, v)| p.x += v.x);
/// assert_eq!(world.get::<Position>(entity).unwrap().x, 1.0);
/// ```
pub trait Ecs: Layout {
    /// A world with no entities, and with resources and templates as declared.
    fn new() -> Self {
        let resources = Self::__resources();
        Self::__make_locals(&resources);
        Self::__wrap(Storage::new(resources))
    }

    /// Like [`new`](Self::new), with memory for about `entities` entities in every column.
    fn with_capacity(entities: usize) -> Self {
        let mut world = Self::new();
        Self::__storage_mut(&mut world).reserve(entities);
        world
    }

    /// A world that holds exactly `entities` entities of any mix, and whose entity and component
    /// storage never allocates again. Clones and saves keep the bound.
    ///
    /// Commands and events have buffers of their own, which grow to fit the busiest tick. So does a
    /// tracked component's list of removals, once a tick removes it more than `entities` times, and a
    /// list of values to reclaim, once more than `entities` wait.
    ///
    /// # Panics
    ///
    /// If `entities` is 2³¹ or more.
    ///
    #[doc = example!()]
    /// let mut world = World::bounded(2);
    /// world.spawn(Player);
    /// world.spawn_good();
    /// assert!(world.try_stamp::<Good>().is_err());
    /// ```
    fn bounded(entities: usize) -> Self {
        let mut world = Self::new();
        let storage = Self::__storage_mut(&mut world);
        storage.allocator = Allocator::new(Some(entities));
        storage.reserve(entities);
        world
    }

    /// How many entities are alive.
    #[inline]
    fn len(&self) -> usize {
        Self::__storage(self).allocator.len()
    }

    /// Whether no entity is alive.
    #[inline]
    fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many more entities fit. A world that is not [`bounded`](Self::bounded) holds 2³¹ − 1.
    #[inline]
    fn room(&self) -> usize {
        Self::__storage(self).allocator.room()
    }

    /// Spawns an entity with a bundle's components.
    ///
    /// # Panics
    ///
    /// If the world is full, if a cascading relation is still [`Entity::DANGLING`], or if another entity
    /// has one of its `#[index(unique)]` values.
    ///
    #[doc = example!()]
    /// let entity = world.spawn((Position { x: 1.0, y: 2.0 }, Player));
    /// assert!(world.has::<Player>(entity));
    /// ```
    #[inline(always)]
    #[track_caller]
    fn spawn<B: Bundle<Self>>(&mut self, bundle: B) -> Entity {
        const { Masks::<Self, B>::check_spawn() };
        Self::__storage_mut(self).spawn(bundle)
    }

    /// Like [`spawn`](Self::spawn), but hands the bundle back if the world is full.
    #[inline]
    fn try_spawn<B: Bundle<Self>>(&mut self, bundle: B) -> Result<Entity, Full<B>> {
        const { Masks::<Self, B>::check_spawn() };
        if self.room() == 0 {
            Err(Full(bundle))
        } else {
            Ok(Self::__storage_mut(self).spawn(bundle))
        }
    }

    /// Spawns every bundle now, a block at a time, which is faster than one by one.
    ///
    /// # Panics
    ///
    /// If the world fills up. Then, as when the iterator panics, those spawned so far remain.
    ///
    #[doc = example!()]
    /// world.spawn_batch((0..10).map(Sprite));
    /// let handles: Vec<Entity> = world.spawn_batch((0..5).map(Health)).collect();
    /// assert_eq!((world.len(), handles.len()), (15, 5));
    /// ```
    #[inline]
    #[track_caller]
    fn spawn_batch<I: IntoIterator<Item: Bundle<Self>>>(&mut self, bundles: I) -> Spawned<'_> {
        const { Masks::<Self, I::Item>::check_spawn() };
        Self::__storage_mut(self).spawn_batch(bundles.into_iter())
    }

    /// Spawns a copy of an archetype's template, and of its `#[children]` under it. `spawn_good()` is
    /// short for `stamp::<Good>()`.
    ///
    /// # Panics
    ///
    /// As for [`spawn`](Self::spawn). Then none of them is spawned.
    #[inline]
    #[track_caller]
    fn stamp<A: Clone + 'static>(&mut self) -> Entity
    where
        Self: HasArchetype<A>,
    {
        self.stamp_with::<A>(|_| {})
    }

    /// Like [`stamp`](Self::stamp), but hands the copy back if the world is full.
    #[inline]
    fn try_stamp<A: Clone + 'static>(&mut self) -> Result<Entity, Full<A>>
    where
        Self: HasArchetype<A>,
    {
        if self.room() < const { tree_size::<Self, A>() } {
            return Err(Full(self.template::<A>().clone()));
        }
        Ok(self.stamp::<A>())
    }

    /// Like [`stamp`](Self::stamp), but edits the copy first.
    ///
    #[doc = example!()]
    /// let entity = world.stamp_with::<Good>(|good| good.position.x = 128.0);
    /// assert_eq!(world.get::<Position>(entity).unwrap().x, 128.0);
    /// assert_eq!(world.template::<Good>().position.x, 0.0);
    /// ```
    #[inline]
    #[track_caller]
    fn stamp_with<A: Clone + 'static>(&mut self, edit: impl FnOnce(&mut A)) -> Entity
    where
        Self: HasArchetype<A>,
    {
        let mut bundle = self.template::<A>().clone();
        edit(&mut bundle);
        if const { tree_size::<Self, A>() == 1 } {
            return self.spawn(bundle);
        }
        if self.room() < const { tree_size::<Self, A>() } {
            panic_full();
        }
        stamp_tree(Self::__storage_mut(self), bundle)
    }

    /// Stamps `count` copies as one [batch](Self::spawn_batch). `edit` gets each with its number.
    ///
    /// # Panics
    ///
    /// If they do not all fit, before any is spawned.
    #[inline]
    #[track_caller]
    fn stamp_many<A: Clone + 'static>(
        &mut self,
        count: usize,
        mut edit: impl FnMut(usize, &mut A),
    ) -> Spawned<'_>
    where
        Self: HasArchetype<A>,
    {
        if count > self.room() / const { tree_size::<Self, A>() } {
            panic_full();
        }
        let template = self.template::<A>().clone();
        let bundles = (0..count).map(move |index| {
            let mut bundle = template.clone();
            edit(index, &mut bundle);
            bundle
        });
        if const { tree_size::<Self, A>() == 1 } {
            self.spawn_batch(bundles)
        } else {
            Self::__storage_mut(self).spawn_each(bundles, stamp_tree)
        }
    }

    /// Like [`stamp`](Self::stamp), for the archetype with this name or alias, which may come from a
    /// template file. `None` if there is no such archetype.
    ///
    #[doc = example!()]
    /// let entity = world.stamp_named("Good").expect("a known archetype");
    /// assert_eq!(world.get::<Sprite>(entity), Some(&Sprite(13)));
    /// ```
    #[must_use = "an unknown name stamps nothing"]
    #[track_caller]
    fn stamp_named(&mut self, archetype: &str) -> Option<Entity> {
        struct Stamper<'a, W>(&'a mut W, Option<Entity>);

        impl<W: Ecs> Visitor<W> for Stamper<'_, W> {
            fn archetype<A: Clone + 'static>(&mut self)
            where
                W: HasArchetype<A>,
            {
                self.1 = Some(self.0.stamp::<A>());
            }
        }

        if let Some(place) = Self::__storage(self).data.kinds.position(archetype) {
            return Some(stamp_kind(Self::__storage_mut(self), place));
        }
        let mut stamper = Stamper(self, None);
        visit_archetype(archetype_index::<Self>(archetype)?, &mut stamper);
        stamper.1
    }

    /// The names of the archetypes that template files have defined, in order. Those of the declaration
    /// are in [`archetypes`](Self::archetypes).
    fn kind_names(&self) -> impl ExactSizeIterator<Item = &str> {
        Self::__storage(self).data.kinds.list().iter().map(|kind| kind.name.as_str())
    }

    /// An archetype's [`Template`].
    #[inline]
    fn template<A>(&self) -> &A
    where
        Self: HasArchetype<A>,
    {
        self.resource::<Template<A>>()
    }

    /// An archetype's [`Template`], to edit for later stamps.
    #[inline]
    fn template_mut<A>(&mut self) -> &mut A
    where
        Self: HasArchetype<A>,
    {
        self.resource_mut::<Template<A>>()
    }

    /// Puts every template back to its declared values, and forgets those that template files defined.
    fn reset_templates(&mut self) {
        Self::__storage_mut(self).data.kinds.replace(Vec::new());
        Self::__each_archetype(&mut crate::kernel::spawn::template::Reset(
            &mut Self::__storage_mut(self).data,
        ));
    }

    /// Ends an entity and drops its components. What names it by a cascading relation ends first, and
    /// what names it by a plain one loses that.
    ///
    /// # Errors
    ///
    /// [`Error::Dead`].
    ///
    #[doc = example!()]
    /// let entity = world.spawn(Player);
    /// assert!(world.despawn(entity).is_ok());
    /// assert!(world.despawn(entity).is_err());
    /// ```
    #[inline]
    fn despawn(&mut self, entity: Entity) -> Result<(), Error> {
        Self::__storage_mut(self).despawn(entity)
    }

    /// Ends each of `entities` that is alive, and returns how many did, not counting cascades. The result
    /// is that of a [`despawn`](Self::despawn) for each, but many entities of plain data go faster.
    ///
    #[doc = example!()]
    /// let sparks: Vec<Entity> = world.spawn_batch((0..10).map(Sprite)).collect();
    /// world.despawn(sparks[0])?;
    /// assert_eq!(world.despawn_batch(sparks), 9);
    /// # Ok::<(), ecs_core::Error>(())
    /// ```
    #[inline]
    fn despawn_batch(&mut self, entities: impl IntoIterator<Item = Entity>) -> usize {
        Self::__storage_mut(self).despawn_batch(entities.into_iter())
    }

    /// Ends every entity. Resources, templates, events and memory are kept.
    fn despawn_all(&mut self) {
        Self::__storage_mut(self).despawn_all();
    }

    /// Adds a bundle's components to an entity, and drops any that they overwrite.
    ///
    /// # Errors
    ///
    /// [`Error::Dead`], [`Error::Requirement`] or [`Error::Duplicate`]; for a relation, [`Error::DeadTarget`],
    /// [`Error::UnsetTarget`] or [`Error::Cycle`]. The bundle is dropped.
    ///
    #[doc = example!()]
    /// let entity = world.spawn(Player);
    /// world.insert(entity, (Sprite(7), Health(3)))?;
    /// assert_eq!(world.get::<Sprite>(entity), Some(&Sprite(7)));
    /// # Ok::<(), ecs_core::Error>(())
    /// ```
    #[inline(always)]
    fn insert<B: Bundle<Self>>(&mut self, entity: Entity, bundle: B) -> Result<(), Error> {
        const { Masks::<Self, B>::check() };
        Self::__storage_mut(self).insert(entity, bundle, DeadTarget::Refuse)
    }

    /// Takes a bundle's components off an entity. If it lacks any, takes none and gives `None`.
    ///
    /// # Errors
    ///
    /// [`Error::Dead`], or [`Error::Requirement`] if a component that would remain requires one. A
    /// `#[local]` component that requires one goes too.
    ///
    #[doc = example!()]
    /// let entity = world.spawn_good();
    /// assert!(world.remove::<Position>(entity).is_err());
    /// assert!(world.remove::<(Position, Velocity)>(entity)?.is_some());
    /// assert!(world.remove::<Position>(entity)?.is_none());
    /// # Ok::<(), ecs_core::Error>(())
    /// ```
    #[inline]
    fn remove<B: Bundle<Self>>(&mut self, entity: Entity) -> Result<Option<B>, Error> {
        const { Masks::<Self, B>::check() };
        Self::__storage_mut(self).remove(entity)
    }

    /// [`insert`](Self::insert) for components that are chosen at run time. The prefab's children are
    /// not spawned.
    ///
    /// # Errors
    ///
    /// As for `insert`.
    fn insert_prefab(&mut self, entity: Entity, prefab: Prefab<Self>) -> Result<(), Error> {
        insert_prefab(Self::__storage_mut(self), entity, prefab)
    }

    /// Takes off an entity whichever of some components it has.
    ///
    /// # Errors
    ///
    /// As for [`remove`](Self::remove).
    ///
    #[doc = example!()]
    /// let (from, to) = (world.spawn_good(), world.spawn(()));
    /// let motion = world.take_prefab(from, Mask::of::<(Position, Velocity)>())?;
    /// world.insert_prefab(to, motion)?;
    /// assert!(world.has::<Velocity>(to) && !world.has::<Position>(from));
    /// # Ok::<(), ecs_core::Error>(())
    /// ```
    fn take_prefab(
        &mut self,
        entity: Entity,
        components: Mask<Self>,
    ) -> Result<Prefab<Self>, Error> {
        take_prefab(Self::__storage_mut(self), entity, components.0)
    }

    /// Whether an entity is alive.
    #[inline]
    fn contains(&self, entity: Entity) -> bool {
        Self::__storage(self).data.entities.contains(entity)
    }

    /// Whether an entity is alive and has all of a bundle's components.
    #[inline]
    fn has<B: Bundle<Self>>(&self, entity: Entity) -> bool {
        self.mask(entity).is_some_and(|mask| mask.0.covers(Masks::<Self, B>::mask()))
    }

    /// An entity's component. `None` if it is dead or lacks it.
    #[inline]
    fn get<T>(&self, entity: Entity) -> Option<&T>
    where
        Self: Has<T>,
    {
        Self::__storage(self).get(entity)
    }

    /// An entity's component, which counts as changed. `None` if it is dead or lacks it. A relation or an
    /// indexed component fails the build: change one with [`insert`](Self::insert).
    #[inline]
    fn get_mut<T>(&mut self, entity: Entity) -> Option<&mut T>
    where
        Self: Has<T>,
    {
        const { info::<Self, T>().assert_mutable() };
        Self::__storage_mut(self).get_mut(entity)
    }

    /// The entities whose `#[index]` component equals `value`, disabled or not, in order of slot. In a
    /// system, take [`Indexed`](crate::Indexed).
    ///
    /// ```
    /// use ecs_core::prelude::*;
    ///
    /// #[derive(PartialEq, Eq, Hash)]
    /// struct Tile(i32, i32);
    /// define_world! { struct World { components { #[index] tile: Tile } } }
    ///
    /// let mut world = World::new();
    /// let [rat, bat] = [Tile(3, 4), Tile(0, 0)].map(|tile| world.spawn(tile));
    /// world.insert(bat, Tile(3, 4))?;
    /// assert!(world.find(&Tile(3, 4)).eq([rat, bat]));
    /// # Ok::<(), ecs_core::Error>(())
    /// ```
    #[inline]
    fn find<T: Hash + Eq + 'static>(&self, value: &T) -> Found<'_>
    where
        Self: HasIndex<T>,
    {
        Lookup::new(&Self::__storage(self).data).find(value)
    }

    /// The entities whose `R` names `parent`, in the order in which they were linked. None if it is
    /// dead.
    #[inline]
    fn children<R>(&self, parent: Entity) -> ChildIter<'_>
    where
        Self: HasRelation<R>,
    {
        Related::<R>::new(&Self::__storage(self).data).children(parent)
    }

    /// Everything under `root`, depth first, with each parent before its children. None if it is dead.
    ///
    #[doc = example!(relations)]
    /// let hero = world.spawn(());
    /// let [hand, hat] = [(); 2].map(|()| world.spawn(ChildOf(hero)));
    /// let wand = world.spawn(ChildOf(hand));
    /// assert!(world.descendants::<ChildOf>(hero).eq([hand, wand, hat]));
    /// assert!(world.ancestors::<ChildOf>(wand).eq([hand, hero]));
    /// ```
    #[inline]
    fn descendants<R>(&self, root: Entity) -> Descendants<'_>
    where
        Self: Cascades<R>,
    {
        Tree::<R>::new(&Self::__storage(self).data).descendants(root)
    }

    /// Everything above `entity`, nearest first. None if it is dead.
    #[inline]
    fn ancestors<R>(&self, entity: Entity) -> Ancestors<'_>
    where
        Self: Cascades<R>,
    {
        Tree::<R>::new(&Self::__storage(self).data).ancestors(entity)
    }

    /// Moves `child` to place `index` among its parent's children, or to the end if there are too few.
    ///
    /// # Errors
    ///
    /// [`Error::Dead`], or [`Error::MissingComponent`] if it has no `R`.
    ///
    #[doc = example!(relations)]
    /// let bag = world.spawn(());
    /// let [map, key, gem] = [(); 3].map(|()| world.spawn(ChildOf(bag)));
    /// world.move_child::<ChildOf>(gem, 0)?;
    /// assert!(world.children::<ChildOf>(bag).eq([gem, map, key]));
    /// # Ok::<(), ecs_core::Error>(())
    /// ```
    fn move_child<R>(&mut self, child: Entity, index: usize) -> Result<(), Error>
    where
        Self: HasRelation<R>,
    {
        let (data, info) = (&mut Self::__storage_mut(self).data, info::<Self, R>());
        data.entities.row(child).ok_or(Error::Dead(child))?;
        let (links, slot) = (data.links_mut(info.index()), child.slot());
        let missing = Error::MissingComponent { entity: child, component: info.name() };
        links.move_to(slot, links.parent(slot).ok_or(missing)?, index);
        Ok(())
    }

    /// Sorts the children of `parent`. Equal ones keep their order. It allocates.
    ///
    #[doc = example!(relations)]
    /// let bag = world.spawn(());
    /// let [far, near] = [9, 1].map(|x| world.spawn((ChildOf(bag), Offset(x))));
    /// let offset = |world: &World, entity| world.get::<Offset>(entity).map(|offset| offset.0);
    /// world.sort_children::<ChildOf>(bag, |world, a, b| offset(world, a).cmp(&offset(world, b)));
    /// assert!(world.children::<ChildOf>(bag).eq([near, far]));
    /// ```
    fn sort_children<R>(
        &mut self,
        parent: Entity,
        mut compare: impl FnMut(&Self, Entity, Entity) -> Ordering,
    ) where
        Self: HasRelation<R>,
    {
        let mut children: Vec<_> = self.children::<R>(parent).collect();
        children.sort_by(|&a, &b| compare(self, a, b));
        let links = Self::__storage_mut(self).data.links_mut(info::<Self, R>().index());
        children.into_iter().for_each(|child| links.reorder(child.slot(), None));
    }

    /// For a tool: follows one of the world's [`components`](Self::components). `None` if it is no relation.
    ///
    #[doc = example!(relations)]
    /// let hero = world.spawn(());
    /// let wand = world.spawn(ChildOf(hero));
    /// let child_of = world.related(&World::components()[0]).unwrap();
    /// assert_eq!(child_of.parent(wand), Some(hero));
    /// ```
    fn related(&self, component: &ComponentInfo) -> Option<Related<'_, ()>> {
        let (data, index) = (&Self::__storage(self).data, component.index());
        Self::RELATIONS.contains(&index).then(|| Related::by_index(data, index))
    }

    /// Hands over each `#[local(reclaim)]` `T` that the world would have dropped, with the entity that had it or was to
    /// have it, oldest first. That entity may be dead. Values wait however many ticks pass, and a
    /// debug build panics once about a million do.
    ///
    /// They come from an overwrite, a despawn, the loss of a required component, a restore, a
    /// command's remove, a refused insert, and a command that a panic cancels. A refused prefab's come
    /// with [`Entity::DANGLING`].
    /// [`remove`](Ecs::remove) gives its value to the caller instead.
    ///
    /// Dropping the world drops its values, so call [`despawn_all`](Ecs::despawn_all) and this first.
    ///
    /// ```
    /// use ecs_core::prelude::*;
    ///
    /// struct Body(u32);
    /// define_world! { struct World { components { #[local(reclaim)] body: Body } } }
    ///
    /// let mut world = World::new();
    /// let ball = world.spawn(Body(7));
    /// world.despawn(ball)?;
    /// let freed: Vec<_> = world.reclaim::<Body>().map(|(entity, body)| (entity, body.0)).collect();
    /// assert_eq!(freed, [(ball, 7)]);
    /// # Ok::<(), ecs_core::Error>(())
    /// ```
    #[inline]
    fn reclaim<T: 'static>(&mut self) -> Reclaimed<'_, T>
    where
        Self: HandsBack<T>,
    {
        Reclaimed(Self::__storage_mut(self).data.columns.waiting_mut::<T>())
    }

    /// A resource.
    #[inline]
    fn resource<T>(&self) -> &T
    where
        Self: HasResource<T>,
    {
        Self::__storage(self).data.resource()
    }

    /// A resource, to change.
    #[inline]
    fn resource_mut<T>(&mut self) -> &mut T
    where
        Self: HasResource<T>,
    {
        Self::__storage_mut(self).data.resource_mut()
    }

    /// Iterates over the entities that match `Q`, reading only.
    #[inline]
    fn query<Q: ReadOnly + Within<Self>>(&self) -> QueryIter<'_, Q> {
        self.view::<Q, ()>().into_iter()
    }

    /// Iterates over the entities that match `Q`.
    #[inline]
    fn query_mut<Q: QueryData + Within<Self>>(&mut self) -> QueryIter<'_, Q> {
        const { query::check::<Self, Q>() };
        // SAFETY: `Q` is checked, and the world is borrowed mutably.
        unsafe { Query::new(&Self::__storage_mut(self).data) }.into_iter()
    }

    /// Iterates over the entities that match `Q` and pass `F`, reading only.
    ///
    #[doc = example!()]
    /// world.spawn((Sprite(1), Player));
    /// world.spawn(Sprite(2));
    /// assert!(world.query_filtered::<&Sprite, Without<Player>>().eq([&Sprite(2)]));
    /// ```
    #[inline]
    fn query_filtered<Q: ReadOnly + Within<Self>, F: QueryFilter + Within<Self>>(
        &self,
    ) -> QueryIter<'_, Q, F> {
        self.view().into_iter()
    }

    /// Iterates over the entities that match `Q` and pass `F`.
    #[inline]
    fn query_filtered_mut<Q: QueryData + Within<Self>, F: QueryFilter + Within<Self>>(
        &mut self,
    ) -> QueryIter<'_, Q, F> {
        const { query::check::<Self, Q>() };
        // SAFETY: as in `query_mut`.
        unsafe { Query::new(&Self::__storage_mut(self).data) }.into_iter()
    }

    /// A read-only [`Query`] outside a system, for lookups. `F` is `()` for no filter.
    ///
    #[doc = example!()]
    /// let entity = world.spawn((Sprite(1), Health(3)));
    /// let view = world.view::<(&Sprite, &Health), ()>();
    /// assert_eq!(view.get(entity), Some((&Sprite(1), &Health(3))));
    /// ```
    #[inline]
    fn view<Q: ReadOnly + Within<Self>, F: QueryFilter + Within<Self>>(&self) -> Query<'_, Q, F> {
        // SAFETY: `Q` only reads, and so does whatever else shares the world.
        unsafe { Query::new(&Self::__storage(self).data) }
    }

    /// A [`Query`] outside a system, for lookups. `F` is `()` for no filter.
    #[inline]
    fn view_mut<Q: QueryData + Within<Self>, F: QueryFilter + Within<Self>>(
        &mut self,
    ) -> Query<'_, Q, F> {
        const { query::check::<Self, Q>() };
        // SAFETY: as in `query_mut`.
        unsafe { Query::new(&Self::__storage_mut(self).data) }
    }

    /// Calls a [`System`], applies its [`Commands`](crate::Commands), and returns its value.
    ///
    #[doc = example!()]
    /// fn count(sprites: Query<&Sprite>) -> usize {
    ///     sprites.len()
    /// }
    /// world.spawn_good();
    /// assert_eq!(world.run(count), 1);
    /// ```
    #[inline]
    fn run<Params, Out, S: Takes<Params, Out> + System<Self, Params, Out>>(
        &mut self,
        system: S,
    ) -> Out {
        const { system::check::<Self, Params, Out, S>() };
        // SAFETY: the system is checked.
        unsafe { system::run(self, system) }
    }

    /// Calls a system that only reads, and returns its value.
    #[inline]
    fn run_ref<Params, Out, S: Takes<Params, Out> + ReadOnlySystem<Self, Params, Out>>(
        &self,
        system: S,
    ) -> Out {
        system::run_ref(Self::__storage(self), system)
    }

    /// Adds an event to the open tick.
    #[inline]
    #[track_caller]
    fn send<E>(&mut self, event: E)
    where
        Self: HasEvent<E>,
    {
        self.resource_mut::<EventQueue<E>>().send(event);
    }

    /// The [`Events`] of one type.
    #[inline]
    fn events<E>(&self) -> Events<'_, E>
    where
        Self: HasEvent<E>,
    {
        Events(self.resource())
    }

    /// The entities that lost a `#[track]` component. See [`Removed`].
    fn removed<T: 'static>(&self) -> Removed<'_, T>
    where
        Self: Tracks<T>,
    {
        Removed::new(&Self::__storage(self).data)
    }

    /// Closes the open tick: its events and changes become the last tick's, and older ones are
    /// dropped. A world with events or `#[track]` must call this regularly. A debug build panics
    /// once about a million events or removals of one type have piled up.
    ///
    #[doc = example!()]
    /// world.send(Hit(1));
    /// world.end_tick();
    /// assert_eq!(world.events::<Hit>().last_tick(), [Hit(1)]);
    /// world.end_tick();
    /// assert_eq!(world.events::<Hit>().last_tick(), []);
    /// ```
    fn end_tick(&mut self) {
        Self::__storage_mut(self).end_tick();
    }

    /// Spawns a [`Prefab`] whole, in the block for its components.
    ///
    /// # Errors
    ///
    /// [`Error::Requirement`], [`Error::UnsetTarget`], [`Error::Duplicate`] or [`Error::Full`]. The prefab
    /// is dropped, except for the values that wait for [`reclaim`](Self::reclaim).
    fn spawn_prefab(&mut self, prefab: Prefab<Self>) -> Result<Entity, Error> {
        spawn_group(Self::__storage_mut(self), alloc::vec![prefab], |_, _| Ok(()))
            .map(|roots| roots[0])
    }

    /// A copy of the current template of the archetype with this name or alias, if there is one.
    ///
    #[doc = example!()]
    /// let prefab = world.template_prefab("Good").unwrap().with(Player);
    /// let entity = world.spawn_prefab(prefab)?;
    /// assert_eq!(world.get::<Sprite>(entity), Some(&Sprite(13)));
    /// # Ok::<(), ecs_core::Error>(())
    /// ```
    fn template_prefab(&self, archetype: &str) -> Option<Prefab<Self>> {
        let data = &Self::__storage(self).data;
        match archetype_index::<Self>(archetype) {
            Some(index) => Some(Prefab::of_template(data, index)),
            None => data.kinds.get(archetype).map(|kind| Prefab::of_kind(data, kind)),
        }
    }

    /// A copy of an entity's components, in a world that derives `Clone`. `None` if it is dead.
    fn entity_prefab(&self, entity: Entity) -> Option<Prefab<Self>>
    where
        Self: Cloneable,
    {
        let data = &Self::__storage(self).data;
        data.entities.row(entity).map(|row| Prefab::of_row(data, row))
    }

    /// The world's components, in the order of the declaration.
    fn components() -> &'static [ComponentInfo] {
        Self::COMPONENTS
    }

    /// A resource's name in the declaration.
    fn resource_name<T>() -> &'static str
    where
        Self: HasResource<T>,
    {
        <Self as HasResource<T>>::RESOURCE.name
    }

    /// An event's name in the declaration.
    fn event_name<E>() -> &'static str
    where
        Self: HasEvent<E>,
    {
        Self::resource_name::<EventQueue<E>>()
    }

    /// For a library: the entity that a relation names, which is its field 0.
    fn target_of<R>(mut relation: R) -> Entity
    where
        Self: HasRelation<R>,
    {
        Self::__target(&mut relation).map_or(Entity::DANGLING, |target| *target)
    }

    /// The world's archetypes, except `abstract` ones, in the order of the declaration.
    fn archetypes() -> &'static [ArchetypeInfo] {
        Self::ARCHETYPES
    }

    /// Which components an entity has. `None` if it is dead.
    #[inline]
    fn mask(&self, entity: Entity) -> Option<Mask<Self>> {
        Self::__storage(self).data.entities.mask(entity).map(Mask)
    }

    /// The names of an entity's components, in the order of the declaration. None if it is dead.
    fn component_names(&self, entity: Entity) -> impl Iterator<Item = &'static str> + use<Self> {
        self.mask(entity).unwrap_or(Mask::EMPTY).iter().map(ComponentInfo::name)
    }

    /// An entity's components by name, in a world that derives `Debug`. None if it is dead.
    ///
    #[doc = example!()]
    /// let entity = world.spawn(Sprite(7));
    /// let lines: Vec<_> = world.inspect(entity).map(|(name, value)| format!("{name}: {value:?}")).collect();
    /// assert_eq!(lines, ["sprite: Sprite(7)"]);
    /// ```
    fn inspect(&self, entity: Entity) -> impl Iterator<Item = (&'static str, &dyn Debug)>
    where
        Self: Debuggable,
    {
        values_of(self, entity).into_iter()
    }

    /// The entities that have all the components in a [`Mask`], disabled or not, in the order of queries.
    fn query_mask(&self, mask: Mask<Self>) -> impl Iterator<Item = Entity> {
        query::entities_with(&Self::__storage(self).data, mask.0)
    }

    /// Measures one of the world's [`components`](Self::components), 64 rows at a time.
    ///
    /// # Panics
    ///
    /// It may, if `component` is of another world type.
    fn column_usage(&self, component: &ComponentInfo) -> ColumnUsage {
        let present = Self::__storage(self).data.columns.header(component.index()).present();
        ColumnUsage::of(present, component.size)
    }
}

impl<W: Layout> Ecs for W {}
