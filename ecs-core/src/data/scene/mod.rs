//! Copying entities out of a world and into one. `docs/scenes.md` describes the rules and the format.

mod copy;
mod format;
mod paste;

pub use paste::Pasted;

use crate::data::reflect::Destination;
use crate::kernel::declare::layout::Layout;
use crate::kernel::declare::roles::Roles;
use crate::kernel::mask::bits::Bits;
use crate::kernel::spawn::group::spawn_group;
use crate::{Bundle, Cloneable, Ecs, Entity, Error, Mask, Prefab, SerdeWorld};
use alloc::vec::Vec;
use core::fmt;
use format::Contents;

/// Moving entities between worlds, with every handle inside them rewritten. Every world has it, and
/// needs to derive `Clone`, `Serialize` and `Deserialize` to use a [`Scene`].
///
/// Components are cloned, and serde finds the handles in them. Where one changes, the clone is written
/// as by [`set_value`](crate::ByName::set_value), and must then serialise as the same value with its
/// new handles. Below a component's top level, two variants of an untagged enum that serialise exactly
/// alike cannot be told apart, here or in a save.
///
/// ```
/// use ecs_core::prelude::*;
///
/// #[derive(Clone, serde::Serialize, serde::Deserialize)]
/// struct ChildOf(Entity);
///
/// define_world! {
///     #[derive(Clone, Serialize, Deserialize)]
///     struct World { components { name: char, #[relation(cascade)] child_of: ChildOf } }
/// }
///
/// let (mut level, mut next_level) = (World::new(), World::new());
/// let hero = level.spawn('h');
/// let wand = level.spawn(('w', ChildOf(hero)));
///
/// let map = next_level.paste(&level.copy_out([hero]))?;
/// assert!(next_level.children::<ChildOf>(map.roots()[0]).eq(map.get(wand)));
///
/// let twin = level.duplicate(wand)?;
/// assert!(level.children::<ChildOf>(hero).eq([wand, twin]));
/// # Ok::<(), ecs_core::Error>(())
/// ```
pub trait Scenes: Ecs {
    /// A copy of the roots that are alive and of everything under their cascading relations, except
    /// what also hangs from something outside. It holds saved components only.
    fn copy_out(&self, roots: impl IntoIterator<Item = Entity>) -> Scene<Self>
    where
        Self: SerdeWorld + Cloneable,
    {
        copy::copy_out(self, roots, Mask(Roles::<Self>::unsaved()))
    }

    /// Spawns a copy of a scene, all or nothing, with children in their order.
    ///
    /// A handle to an entity of the scene becomes that of its copy. Any other becomes
    /// [`Entity::DANGLING`], except that a relation with such a target is left off, as is an entry of a
    /// map or a set with such a key. An event [`Cursor`](crate::Cursor) starts afresh.
    ///
    /// # Errors
    ///
    /// [`Error::Requirement`], as when a relation that is left off is required, in which case
    /// [`paste_with`](Self::paste_with) can supply it; [`Error::Full`]; [`Error::Rewrite`];
    /// [`Error::Duplicate`] for a unique value that the world has; or [`Error::Cycle`] for
    /// a damaged scene. They name the scene's handles.
    fn paste(&mut self, scene: &Scene<Self>) -> Result<Pasted, Error>
    where
        Self: SerdeWorld + Cloneable,
    {
        self.paste_with(scene, ())
    }

    /// Like [`paste`](Self::paste), but gives each root a bundle, such as a parent and a position.
    ///
    /// The bundle overwrites the root's own components, except a relation to another entity of the
    /// scene. Its handles are this world's, and stay as they are.
    ///
    /// # Errors
    ///
    /// Those of `paste`, or [`Error::DeadTarget`] for a relation in the bundle.
    fn paste_with<B: Bundle<Self> + Clone>(
        &mut self,
        scene: &Scene<Self>,
        bundle: B,
    ) -> Result<Pasted, Error>
    where
        Self: SerdeWorld + Cloneable,
    {
        paste::paste(self, scene.clone(), Destination::OtherWorld, || {
            Prefab::new().with(bundle.clone())
        })
    }

    /// Copies an entity and what [`copy_out`](Self::copy_out) finds under it, within this world.
    /// Handles to anything else are kept, so the copy is the last child of the same parent.
    ///
    /// It copies `#[transient]` components too, but serde cannot see into those, so of their handles only
    /// a relation's target is rewritten. It leaves off `#[local]` and `#[index(unique)]` components.
    ///
    /// # Errors
    ///
    /// [`Error::Dead`], [`Error::Full`], [`Error::Rewrite`], or [`Error::Requirement`] if a unique
    /// component is required.
    fn duplicate(&mut self, entity: Entity) -> Result<Entity, Error>
    where
        Self: SerdeWorld + Cloneable,
    {
        let unique = Self::COMPONENTS.iter().filter(|info| info.is_unique());
        let unique = unique.fold(Self::Bits::NONE, |bits, info| bits.with(info.index()));
        let scene = copy::copy_out(self, [entity], Mask(unique));
        paste::paste(self, scene, Destination::SameWorld, Prefab::new)?
            .get(entity)
            .ok_or(Error::Dead(entity))
    }

    /// For a level loader: spawns prefabs that name each other, all or nothing, and returns their
    /// handles. These are the handles that [`spawn_prefab`](Ecs::spawn_prefab) would give one by one.
    ///
    /// `link` gets the handles before anything is spawned, and writes them into the prefabs, as
    /// with [`Prefab::map_entities`]. It may change values, but not which components a prefab has. Children come in the order of the prefabs.
    ///
    /// # Errors
    ///
    /// That of `link`, or [`Error::Requirement`], [`Error::Full`], [`Error::UnsetTarget`],
    /// [`Error::Duplicate`] or [`Error::Cycle`].
    fn paste_prefabs<E: From<Error>>(
        &mut self,
        prefabs: Vec<Prefab<Self>>,
        link: impl FnOnce(&[Entity], &mut [Prefab<Self>]) -> Result<(), E>,
    ) -> Result<Vec<Entity>, E> {
        spawn_group(Self::__storage_mut(self), prefabs, link)
    }
}

impl<W: Layout> Scenes for W {}

/// Entities that are in no world, from [`copy_out`](Scenes::copy_out). They keep the handles that they
/// had. serde can save a scene, so it also serves as a prefab of a whole tree.
pub struct Scene<W: Ecs> {
    contents: Contents<W>,
    places: Places,
}

impl<W: Ecs> Scene<W> {
    /// How many entities a paste makes.
    pub fn len(&self) -> usize {
        self.contents.entities.len()
    }

    /// Whether it holds no entity.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The roots that it was copied from, in the order in which they were given.
    pub fn roots(&self) -> &[Entity] {
        &self.contents.roots
    }
}

impl<W: Cloneable> Clone for Scene<W> {
    fn clone(&self) -> Self {
        Self { contents: self.contents.clone(), places: self.places.clone() }
    }
}

impl<W: Ecs> fmt::Debug for Scene<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scene").field("roots", &self.roots()).field("len", &self.len()).finish()
    }
}

/// Each handle of a scene with its place in the list of entities, sorted. A table by slot would make
/// a small copy cost as much as the world is large.
#[derive(Clone, Debug)]
struct Places(Vec<(Entity, usize)>);

impl Places {
    fn new(entities: impl Iterator<Item = Entity>) -> Self {
        let mut places: Vec<_> = entities.zip(0..).collect();
        places.sort_unstable();
        Self(places)
    }

    fn of(&self, entity: Entity) -> Option<usize> {
        self.0.binary_search_by_key(&entity, |place| place.0).ok().map(|at| self.0[at].1)
    }
}
