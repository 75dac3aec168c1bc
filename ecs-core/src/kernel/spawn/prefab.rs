//! An entity's worth of components, chosen at run time.

use super::tree::{Children, relate};
use crate::kernel::declare::bundle::{Bundle, Masks, Shape, Sink};
use crate::kernel::declare::key::Key;
use crate::kernel::declare::layout::{Has, HasArchetype, Layout, archetype_index};
use crate::kernel::declare::requirements::broken_requirements;
use crate::kernel::declare::visitor::{Visitor, visit_archetype};
use crate::kernel::mask::bits::Bits;
use crate::kernel::storage::{Cloneable, Data, Fresh, Kind, Part, Refused, Row, Storage};
use crate::{Ecs, Entity, Error, Mask, Template};
use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::any::Any;
use core::fmt;

/// Any set of the world `W`'s components, not yet spawned: a blank entity in a level editor.
///
/// It may break a `#[requires]` while it is being built. [`spawn_prefab`](crate::Ecs::spawn_prefab)
/// checks the whole set once. Start from [`new`](Self::new), from
/// [`template_prefab`](crate::Ecs::template_prefab) or from [`entity_prefab`](crate::Ecs::entity_prefab).
/// It is `Clone` and serialisable if the world is.
///
/// A template's prefab carries the archetype's `#[children]`, and spawns them. They are not serialised:
/// to store a tree, use a scene.
///
#[doc = example!()]
/// let mut prefab = Prefab::new().with(Velocity::default());
/// assert!(prefab.check().is_err());
///
/// prefab.insert(Position::default());
/// let entity = world.spawn_prefab(prefab)?;
/// assert!(world.has::<(Position, Velocity)>(entity));
/// # Ok::<(), ecs_core::Error>(())
/// ```
pub struct Prefab<W: Ecs> {
    /// By component index.
    pub(super) parts: BTreeMap<usize, Box<dyn Part<W>>>,
    /// Each with the index of the relation by which it is to name this one.
    pub(super) children: Vec<(usize, Self)>,
}

// SAFETY: every part is one of `W`'s components, and `W::Columns` has a column of each.
unsafe impl<W: Ecs<Columns: Send>> Send for Prefab<W> {}
// SAFETY: as for `Send`.
unsafe impl<W: Ecs<Columns: Sync>> Sync for Prefab<W> {}

impl<W: Ecs> Prefab<W> {
    /// A prefab with no components.
    pub const fn new() -> Self {
        Self { parts: BTreeMap::new(), children: Vec::new() }
    }

    /// Adds or overwrites components.
    pub fn insert<B: Bundle<W>>(&mut self, bundle: B) {
        const { Masks::<W, B>::check() };
        B::Shape::put(bundle, &mut Filling(self));
    }

    /// [`insert`](Self::insert), for chaining.
    #[must_use]
    pub fn with<B: Bundle<W>>(mut self, bundle: B) -> Self {
        self.insert(bundle);
        self
    }

    /// Takes a component out.
    pub fn remove<T: 'static>(&mut self) -> Option<T>
    where
        W: Has<T>,
    {
        let part: Box<dyn Any> = self.parts.remove(&<W as Has<T>>::INDEX)?;
        part.downcast().ok().map(|value| *value)
    }

    /// Drops the components in a mask, for a tool that knows them by name.
    pub fn remove_mask(&mut self, mask: Mask<W>) {
        self.parts.retain(|&index, _| !mask.0.get(index));
    }

    /// A component, if the prefab has it.
    pub fn get<T: 'static>(&self) -> Option<&T>
    where
        W: Has<T>,
    {
        <dyn Any>::downcast_ref(&**self.parts.get(&<W as Has<T>>::INDEX)?)
    }

    /// A component, if the prefab has it.
    pub fn get_mut<T: 'static>(&mut self) -> Option<&mut T>
    where
        W: Has<T>,
    {
        <dyn Any>::downcast_mut(&mut **self.parts.get_mut(&<W as Has<T>>::INDEX)?)
    }

    /// Which components it has.
    pub fn mask(&self) -> Mask<W> {
        let mut mask = Mask::<W>::EMPTY;
        self.parts.keys().for_each(|&index| mask.0.set(index, true));
        mask
    }

    /// An [`Error::Requirement`] for every `#[requires]` that it breaks.
    pub fn broken_requirements(&self) -> impl Iterator<Item = Error> + use<W> {
        broken_requirements::<W>(self.mask().0)
    }

    /// Fails with the first of the [`broken_requirements`](Self::broken_requirements).
    pub fn check(&self) -> Result<(), Error> {
        self.broken_requirements().next().map_or(Ok(()), Err)
    }

    /// How many entities it spawns: itself, and the `#[children]` that it carries.
    pub fn tree_size(&self) -> usize {
        1 + self.children.iter().map(|(_, child)| child.tree_size()).sum::<usize>()
    }

    /// Shows the component index and the target of each relation.
    pub(crate) fn each_target(&mut self, mut visit: impl FnMut(usize, &mut Entity)) {
        for index in W::RELATIONS {
            if let Some(target) = self.parts.get_mut(index).and_then(|part| (**part).target()) {
                visit(*index, target);
            }
        }
    }

    /// Each indexed component's index and value.
    pub(super) fn keys(&self) -> impl Iterator<Item = (usize, &dyn Key)> {
        self.parts.iter().filter_map(|(&index, part)| Some((index, (**part).key()?)))
    }

    /// The names of its cascading relations that were never set, apart from component number `given`.
    pub(super) fn unset_relations(&mut self, given: Option<usize>) -> Vec<&'static str> {
        let relations = self.parts.iter_mut().filter(|&(&index, _)| Some(index) != given);
        let unset = relations.filter_map(|(&index, part)| {
            let info = &W::COMPONENTS[index];
            info.is_unset(*(**part).target()?).then(|| info.name())
        });
        unset.collect()
    }

    /// Shows itself and all that it carries, parents first.
    pub(super) fn each_in_tree<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.children.iter().for_each(|(_, child)| child.each_in_tree(visit));
    }

    /// Drops it, except for the values that are to be reclaimed.
    pub(super) fn refuse(self, storage: &mut Storage<W>, entity: Entity) {
        let mut sink = Refused { columns: &mut storage.data.columns, entity };
        self.parts.into_values().for_each(|part| part.refuse(&mut sink));
    }

    pub(super) fn fill(self, sink: &mut Fresh<'_, W>) {
        self.parts.into_values().for_each(|part| part.place(sink));
    }

    /// The values that the archetype with this name or alias is declared with, and its `#[children]`.
    /// It needs no world. For the values as they are now, use [`template_prefab`](Ecs::template_prefab).
    pub fn declared(archetype: &str) -> Option<Self> {
        archetype_index::<W>(archetype).map(|index| Self::of_archetype(None, index))
    }

    /// A copy of the template of archetype number `index`, with its children.
    pub(crate) fn of_template(data: &Data<W>, index: usize) -> Self {
        Self::of_archetype(Some(data), index)
    }

    /// A copy of a kind, with the children that it inherits.
    pub(crate) fn of_kind(data: &Data<W>, kind: &Kind<W>) -> Self {
        let mut prefab = Self::new();
        prefab.parts.extend(
            kind.values.iter().map(|(index, value)| (*index, (**value).copy() as Box<dyn Part<W>>)),
        );
        kind.children_of[..].each(&mut Adopt(Some(data), &mut prefab));
        prefab
    }

    /// With no world to take templates from, it takes the declared values.
    fn of_archetype(data: Option<&Data<W>>, index: usize) -> Self {
        struct Find<'a, W: Layout>(Option<&'a Data<W>>, Prefab<W>);

        impl<W: Layout> Visitor<W> for Find<'_, W> {
            fn archetype<A: Clone + 'static>(&mut self)
            where
                W: HasArchetype<A>,
            {
                self.1 = Prefab::of_type::<A>(self.0);
            }
        }

        let mut find = Find(data, Self::new());
        visit_archetype(index, &mut find);
        find.1
    }

    fn of_type<A: Clone + 'static>(data: Option<&Data<W>>) -> Self
    where
        W: HasArchetype<A>,
    {
        let values =
            data.map_or_else(W::__declared, |data| A::clone(data.resource::<Template<A>>()));
        let mut prefab = Self::new().with(values);
        <W as HasArchetype<A>>::__each_child(&mut Adopt(data, &mut prefab));
        prefab
    }

    pub(crate) fn overlay(&mut self, other: Self) {
        // Not `append`, which leaks the new value if dropping the old one panics.
        self.parts.extend(other.parts);
    }
}

/// Gives a prefab a copy of each child.
struct Adopt<'a, W: Layout>(Option<&'a Data<W>>, &'a mut Prefab<W>);

impl<W: Layout> Visitor<W> for Adopt<'_, W> {
    fn child<A: Clone + 'static>(&mut self, relation: usize)
    where
        W: HasArchetype<A>,
    {
        let mut child = Prefab::of_type::<A>(self.0);
        if !child.parts.contains_key(&relation) {
            relate(&mut Filling(&mut child), relation, Entity::DANGLING);
        }
        self.1.children.push((relation, child));
    }
}

impl<W: Cloneable> Prefab<W> {
    pub(crate) fn of_row(data: &Data<W>, row: Row) -> Self {
        Self::cloned(Model::Row(data, row))
    }

    fn cloned(model: Model<'_, W>) -> Self {
        let mut copy = (model, Self::new());
        W::__each_clone(&mut copy);
        copy.1
    }
}

enum Model<'a, W: Layout> {
    Row(&'a Data<W>, Row),
    Prefab(&'a Prefab<W>),
}

impl<W: Layout> Visitor<W> for (Model<'_, W>, Prefab<W>) {
    fn cloned<T: Clone + 'static>(&mut self)
    where
        W: Has<T>,
    {
        let value = match self.0 {
            Model::Row(data, row) => data.columns.of::<T>().get(row),
            Model::Prefab(prefab) => prefab.get::<T>(),
        };
        if let Some(value) = value {
            Filling(&mut self.1).put(value.clone());
        }
    }
}

/// A prefab as the other end of a bundle.
pub(super) struct Filling<'a, W: Layout>(pub(super) &'a mut Prefab<W>);

impl<W: Layout> Sink<W> for Filling<'_, W> {
    fn put<T: 'static>(&mut self, value: T) -> Option<T>
    where
        W: Has<T>,
    {
        let old = self.0.remove::<T>();
        self.0.parts.insert(<W as Has<T>>::INDEX, Box::new(value));
        old
    }
}

impl<W: Ecs> Default for Prefab<W> {
    fn default() -> Self {
        Self::new()
    }
}

/// `#[local]` components are left out.
impl<W: Cloneable> Clone for Prefab<W> {
    fn clone(&self) -> Self {
        Self { children: self.children.clone(), ..Self::cloned(Model::Prefab(self)) }
    }
}

impl<W: Ecs> fmt::Debug for Prefab<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Prefab").field(&self.mask()).finish()
    }
}
