//! The traits through which a declared world tells this crate what it holds and where.

use crate::kernel::declare::bundle::Holds;
use crate::kernel::declare::copying::Copying;
use crate::kernel::declare::info::{ArchetypeInfo, ComponentInfo};
use crate::kernel::declare::key::Key;
use crate::kernel::declare::visitor::Visitor;
use crate::kernel::mask::bits::Bits;
use crate::kernel::storage::{Kind, Shared, Storage};
use crate::kernel::world::events::EventQueue;
use crate::{Ecs, Entity, Prefab, Template};

/// Implemented by `define_world!`. Not a stable interface.
///
/// # Safety
///
/// `Columns` is a `#[repr(C)]` struct of exactly one `Column<T>` per entry of `COMPONENTS`, in that
/// order, and entry `i` was made by `Declared::of::<T>` for that column's `T`, with index `i`.
/// `Bits` has a bit for each.
#[doc(hidden)]
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a world",
    note = "only a struct from `define_world!` has the methods of `Ecs`"
)]
pub unsafe trait Layout: Sized + 'static {
    #[doc(hidden)]
    type Bits: Bits;
    #[doc(hidden)]
    type Columns;
    #[doc(hidden)]
    type Resources;
    #[doc(hidden)]
    const COMPONENTS: &'static [ComponentInfo];
    #[doc(hidden)]
    const ARCHETYPES: &'static [ArchetypeInfo];
    /// The indices of the components that are relations, in order of name.
    #[doc(hidden)]
    const RELATIONS: &'static [usize] = &[];
    #[doc(hidden)]
    const COMPACTABLE: bool = false;
    #[doc(hidden)]
    const INCREMENTAL: bool = false;
    /// Makes a nameless kind of a prefab's values, if the world derives `Clone`.
    #[doc(hidden)]
    const KIND_OF: Option<fn(Prefab<Self>) -> Kind<Self>> = None;

    #[doc(hidden)]
    fn __wrap(storage: Storage<Self>) -> Self;
    #[doc(hidden)]
    fn __storage(world: &Self) -> &Storage<Self>;
    #[doc(hidden)]
    fn __storage_mut(world: &mut Self) -> &mut Storage<Self>;
    #[doc(hidden)]
    fn __columns() -> Self::Columns;
    /// Leaves `#[local]` resources unmade.
    #[doc(hidden)]
    fn __resources() -> Self::Resources;
    #[doc(hidden)]
    fn __make_locals(resources: &Self::Resources);
    #[doc(hidden)]
    fn __end_tick(resources: &mut Self::Resources);
    #[doc(hidden)]
    fn __each_component<V: Visitor<Self>>(visitor: &mut V);
    #[doc(hidden)]
    fn __each_archetype<V: Visitor<Self>>(visitor: &mut V);
}

/// A world that has the component `T`. With it, a library can serve any world.
///
#[doc = example!()]
/// fn drift<W: Ecs + Has<Position>>(world: &mut W) {
///     world.query_mut::<&mut Position>().for_each(|position| position.x += 1.0);
/// }
/// drift(&mut world);
/// ```
///
/// # Safety
///
/// Only [`define_world!`](crate::define_world) may implement this: it locates the column of `T`.
#[diagnostic::on_unimplemented(
    message = "`{T}` is not a component of `{Self}`",
    label = "not a component",
    note = "declare it in the `components` section of `define_world!`",
    note = "name the type itself, without `&`; an archetype is not a component"
)]
pub unsafe trait Has<T>: Ecs + Holds<T> {
    #[doc(hidden)]
    const INDEX: usize;
    #[doc(hidden)]
    const COPYING: Copying<T> = Copying::Whole;

    /// The value itself, if the component is indexed.
    #[doc(hidden)]
    #[inline]
    fn __key(_value: &T) -> Option<&dyn Key> {
        None
    }

    /// Field 0 of a relation.
    #[doc(hidden)]
    #[inline]
    fn __target(_value: &mut T) -> Option<&mut Entity> {
        None
    }

    /// Makes a relation, for `#[children]` whose archetypes do not list it.
    #[doc(hidden)]
    #[inline]
    fn __relate(_target: Entity) -> Option<T> {
        None
    }
}

/// A world whose component `T` is declared `#[track]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not track changes to `{T}`",
    label = "not a tracked component",
    note = "put `#[track]` on the component in `define_world!`"
)]
pub trait Tracks<T>: Has<T> {}

/// A world that has the resource `T`.
///
/// # Safety
///
/// Only [`define_world!`](crate::define_world) may implement this: it locates the resource, and
/// numbers it so that a system cannot borrow it twice.
#[diagnostic::on_unimplemented(
    message = "`{T}` is not a resource of `{Self}`",
    label = "not a resource",
    note = "declare it in the `resources` section of `define_world!`; an archetype `A` is the resource `Template<A>`"
)]
pub unsafe trait HasResource<T>: Ecs {
    #[doc(hidden)]
    const RESOURCE: ResourceInfo;
    #[doc(hidden)]
    const RESOURCE_COPYING: Copying<T> = Copying::Whole;
    #[doc(hidden)]
    fn __cell(resources: &Self::Resources) -> &Shared<T>;
}

/// Identifies a resource, template or event queue.
#[doc(hidden)]
pub struct ResourceInfo {
    pub index: usize,
    pub name: &'static str,
    pub aliases: &'static [&'static str],
}

/// A world that has the archetype `A`.
#[diagnostic::on_unimplemented(
    message = "`{A}` is not an archetype of `{Self}`",
    label = "not an archetype",
    note = "declare it in the `archetypes` section of `define_world!`, or use `spawn` for a component or a tuple"
)]
pub trait HasArchetype<A>: HasResource<Template<A>> + Holds<A> {
    #[doc(hidden)]
    const ARCHETYPE: usize;
    #[doc(hidden)]
    fn __declared() -> A;
    /// Visits its `#[children]`, inherited ones first.
    #[doc(hidden)]
    #[inline]
    fn __each_child<V: Visitor<Self>>(_visitor: &mut V) {}
}

/// A world that has the event `E`.
#[diagnostic::on_unimplemented(
    message = "`{E}` is not an event of `{Self}`",
    label = "not an event",
    note = "declare it in the `events` section of `define_world!`"
)]
pub trait HasEvent<E>: HasResource<EventQueue<E>> {}

pub(crate) const fn info<W: Has<T>, T>() -> &'static ComponentInfo {
    &W::COMPONENTS[<W as Has<T>>::INDEX]
}

/// The index of the declared archetype with this name or alias.
#[inline]
pub(crate) fn archetype_index<W: Layout>(name: &str) -> Option<usize> {
    W::ARCHETYPES.iter().position(|info| info.answers_to(name))
}
