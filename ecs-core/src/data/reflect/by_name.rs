//! Reading and writing a world's values by the names in its declaration.

use super::edit::Extent;
use super::erased::{Component, Resource, Saved, unknown};
use super::{TypeInfo, Value, ValueError};
use crate::kernel::storage::Kind;
use crate::save::replace_template;
use crate::save::suggest::unknown_name;
use crate::{Entity, Error, Mask, Prefab, SerdeWorld};
use alloc::vec::Vec;
use core::any::Any;
use core::fmt::Debug;

/// Where a value lives in a world. Each name may be an alias.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place<'a> {
    /// An entity's component.
    Component(Entity, &'a str),
    /// A resource.
    Resource(&'a str),
    /// A component in a template: the archetype's name, then the component's. The archetype may be one
    /// that a file has defined.
    Template(&'a str, &'a str),
}

/// A world's saved values by name, for tools, consoles and scripts. Every world that derives
/// `Serialize` and `Deserialize` has it.
///
/// A read changes nothing. A write is all or nothing, and obeys requirements, relations and tracking
/// as [`insert`](crate::Ecs::insert) does. One that would change nothing writes nothing.
///
/// A write keeps the `#[serde(skip)]` fields of structs and newtypes, also inside lists and tuples.
/// Elsewhere serde cannot reuse the old value, so they start afresh, as after a load: in an `Option`,
/// a `Box`, a map, an enum or a tuple struct; in a struct that uses `flatten`, `transparent` or `from`,
/// or has a hand-written `Deserialize`; and in a list's items from the first that has moved. A
/// relation or an indexed component keeps them if it is `Clone`.
///
#[doc = example!(serde)]
/// use ecs_core::reflect::{Place, Value};
///
/// let entity = world.spawn(Position { x: 1.0, y: 2.0 });
/// let place = Place::Component(entity, "position");
/// let patch = World::type_at(place)?.read(serde_json::json!({ "x": 5 }))?;
/// world.set_value(place, &patch)?;
/// assert_eq!(serde_json::to_string(&world.value(place)?)?, r#"{"x":5.0,"y":2.0}"#);
///
/// world.insert_value(entity, "sprite", &Value::Int(7))?;
/// assert!(world.value_names(entity).eq(["position", "sprite"]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait ByName: SerdeWorld {
    /// The names of an entity's saved components, in the order of the declaration. None if it is dead.
    fn value_names(&self, entity: Entity) -> impl Iterator<Item = &'static str> + use<Self> {
        let infos = self.mask(entity).unwrap_or(Mask::EMPTY).iter();
        infos.filter(|info| !info.is_transient() && !info.is_local()).map(|info| info.name())
    }

    /// The names of the saved resources, sorted.
    fn resource_names() -> impl Iterator<Item = &'static str> {
        Saved::<Self>::list().resources.into_iter().map(|entry| entry.name)
    }

    /// The names of the saved events, sorted.
    fn event_names() -> impl Iterator<Item = &'static str> {
        Saved::<Self>::list().events.into_iter().map(|entry| entry.name)
    }

    /// The type of what can stand in a place. An entity need not have the component, or be alive.
    fn type_at(place: Place<'_>) -> Result<TypeInfo, ValueError> {
        place.work(|| match place {
            Place::Component(_, name) | Place::Template(_, name) => {
                Ok(Component::<Self>::named(name)?.ty)
            }
            Place::Resource(name) => Ok(Resource::<Self>::named(name)?.ty),
        })
    }

    /// A copy of the value in a place.
    fn value(&self, place: Place<'_>) -> Result<Value, ValueError> {
        place.work(|| match place {
            Place::Component(entity, name) => {
                let component = Component::named(name)?;
                component.ty.value_of(of_entity(self, entity, &component)?)
            }
            Place::Resource(name) => {
                let Resource { ty, get, .. } = Resource::named(name)?;
                ty.value_of(get(self))
            }
            Place::Template(archetype, name) => {
                let (template, component) = (template(self, archetype)?, Component::named(name)?);
                component.ty.value_of(of_template(&template, &component)?)
            }
        })
    }

    /// An entity's `#[transient]` component, which has no [`Value`], to print. `None` if the entity
    /// lacks it or its type is not `Debug`. The world need not derive `Debug`.
    fn transient(&self, entity: Entity, name: &str) -> Option<&dyn Debug> {
        Self::__transient(self, entity, Mask::<Self>::named(name)?.iter().next()?.index())
    }

    /// The events of one name: those of the last closed tick, and those of the open one.
    fn event_values(&self, name: &str) -> Result<[Vec<Value>; 2], ValueError> {
        let events = Saved::<Self>::list().events;
        let values = match events.iter().find(|entry| entry.answers_to(name)) {
            Some(entry) => (entry.access)(self),
            None => Err(unknown("saved event", name, &events)),
        };
        values.map_err(|error| error.within(name))
    }

    /// Changes the value in a place. A struct in `patch` may give only some of its fields, and the
    /// rest are kept. Lists, maps and a changed variant are replaced whole.
    ///
    /// A change to a template does not reach the archetypes that inherit from it.
    fn set_value(&mut self, place: Place<'_>, patch: &Value) -> Result<(), ValueError> {
        place.work(|| edit(self, place, patch, Extent::Part))
    }

    /// Like [`set_value`](Self::set_value), but `value` is whole and takes no field from the old one.
    /// So a [`value`](Self::value) that was read earlier undoes every change since.
    fn replace_value(&mut self, place: Place<'_>, value: &Value) -> Result<(), ValueError> {
        place.work(|| edit(self, place, value, Extent::Whole))
    }

    /// Adds or overwrites a component. What `value` leaves out comes from the type's `Default`, if it
    /// has one. [`TypeInfo::start`] gives an editor something to begin with.
    fn insert_value(
        &mut self,
        entity: Entity,
        name: &str,
        value: &Value,
    ) -> Result<(), ValueError> {
        Place::Component(entity, name).work(|| {
            let component = Component::named(name)?;
            if (component.of_entity)(self, entity).is_none() {
                return component.edit_entity(self, entity, value, Extent::Part);
            }
            let whole = component.ty.value_of(&*component.make(value, Extent::Part)?)?;
            component.edit_entity(self, entity, &whole, Extent::Whole)
        })
    }

    /// Takes a component off an entity, and says whether it had it.
    fn remove_value(&mut self, entity: Entity, name: &str) -> Result<bool, ValueError> {
        Place::Component(entity, name).work(|| (Component::named(name)?.remove)(self, entity))
    }
}

impl<W: SerdeWorld> ByName for W {}

impl Place<'_> {
    /// Does some work on this place, and names it in any error.
    fn work<T>(self, work: impl FnOnce() -> Result<T, ValueError>) -> Result<T, ValueError> {
        work().map_err(|error| match self {
            Self::Component(_, name) | Self::Resource(name) => error.within(name),
            Self::Template(archetype, name) => error.within(name).within(archetype),
        })
    }
}

fn edit<W: SerdeWorld>(
    world: &mut W,
    place: Place<'_>,
    patch: &Value,
    extent: Extent,
) -> Result<(), ValueError> {
    match place {
        Place::Component(entity, name) => {
            let component = Component::named(name)?;
            of_entity(world, entity, &component)?;
            component.edit_entity(world, entity, patch, extent)
        }
        Place::Resource(name) => {
            let Resource { ty, get, get_mut } = Resource::named(name)?;
            let change = ty.change(get(world), patch, extent)?;
            change.map_or(Ok(()), |change| ty.apply(&change, get_mut(world)))
        }
        Place::Template(archetype, name) => {
            let (mut template, component) = (template(world, archetype)?, Component::named(name)?);
            of_template(&template, &component)?;
            if component.edit_prefab(&mut template, patch, extent)? {
                set_template(world, archetype, template);
            }
            Ok(())
        }
    }
}

fn of_entity<'w, W: SerdeWorld>(
    world: &'w W,
    entity: Entity,
    component: &Component<W>,
) -> Result<&'w dyn Any, Error> {
    (component.of_entity)(world, entity).ok_or(match world.contains(entity) {
        true => Error::MissingComponent { entity, component: component.info.name() },
        false => Error::Dead(entity),
    })
}

fn of_template<'p, W: SerdeWorld>(
    template: &'p Prefab<W>,
    component: &Component<W>,
) -> Result<&'p dyn Any, ValueError> {
    let cause = "the archetype does not have this component";
    (component.of_prefab)(template).ok_or_else(|| ValueError::new(cause))
}

fn template<W: SerdeWorld>(world: &W, archetype: &str) -> Result<Prefab<W>, ValueError> {
    world.template_prefab(archetype).ok_or_else(|| {
        let names = W::ARCHETYPES.iter().map(|info| info.name()).chain(world.kind_names());
        ValueError::new(unknown_name("archetype", archetype, names))
    })
}

fn set_template<W: SerdeWorld>(world: &mut W, archetype: &str, values: Prefab<W>) {
    let data = &mut W::__storage_mut(world).data;
    if let Some(index) = W::ARCHETYPES.iter().position(|info| info.answers_to(archetype)) {
        replace_template(data, index, values);
    } else if let Some(old) = data.kinds.get(archetype) {
        let kind = Kind::new(old.name.clone(), values, old.children_of.clone());
        data.kinds.set(kind.expect("a world that has a kind derives `Clone`"));
    }
}
