//! Reading and writing a world's values by the names in its declaration.

use super::erased::{Component, Resource, Saved, unknown};
use super::{TypeInfo, Value, ValueError};
use crate::save::replace_template;
use crate::save::suggest::unknown_name;
use crate::{Entity, Error, Mask, Prefab, SerdeWorld};
use alloc::vec::Vec;
use core::fmt::Debug;

/// Where a value lives in a world. Each name may be an alias.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place<'a> {
    /// An entity's component.
    Component(Entity, &'a str),
    /// A resource.
    Resource(&'a str),
    /// A component in a template: the archetype's name, then the component's.
    Template(&'a str, &'a str),
}

/// A world's saved values by name, for tools, consoles and scripts. Every world that derives
/// `Serialize` and `Deserialize` has it.
///
/// A read changes nothing. A write is all or nothing, and obeys requirements, relations and tracking
/// as [`insert`](crate::Ecs::insert) does. It rebuilds the component or resource through serde, which
/// resets a `#[serde(skip)]` field.
///
#[doc = example!(serde)]
/// use ecs_core::ByName;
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
            Place::Component(entity, name) => of_entity(self, entity, &Component::named(name)?),
            Place::Resource(name) => (Resource::named(name)?.get)(self),
            Place::Template(archetype, name) => {
                let (_, template) = template(self, archetype)?;
                (Component::named(name)?.of_prefab)(&template)
                    .unwrap_or_else(|| Err(not_in_archetype()))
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
        place.work(|| match place {
            Place::Component(entity, name) => {
                let component = Component::named(name)?;
                let base = of_entity(self, entity, &component)?;
                (component.insert)(self, entity, &component.ty.patched(Some(&base), patch)?)
            }
            Place::Resource(name) => {
                let Resource { ty, get, set } = Resource::named(name)?;
                set(self, &ty.patched(Some(&get(self)?), patch)?)
            }
            Place::Template(archetype, name) => {
                let (index, mut template) = template(self, archetype)?;
                let component = Component::named(name)?;
                if (component.of_prefab)(&template).is_none() {
                    return Err(not_in_archetype());
                }
                component.patch(&mut template, patch)?;
                replace_template(&mut Self::__storage_mut(self).data, index, template);
                Ok(())
            }
        })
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
            let Component { ty, insert, .. } = Component::named(name)?;
            insert(self, entity, &ty.patched(ty.default_value(), value)?)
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

fn of_entity<W: SerdeWorld>(
    world: &W,
    entity: Entity,
    component: &Component<W>,
) -> Result<Value, ValueError> {
    (component.of_entity)(world, entity).ok_or(match world.contains(entity) {
        true => Error::MissingComponent { entity, component: component.info.name() },
        false => Error::Dead(entity),
    })?
}

/// An archetype's number, and a copy of its template.
fn template<W: SerdeWorld>(world: &W, archetype: &str) -> Result<(usize, Prefab<W>), ValueError> {
    let names = W::ARCHETYPES.iter().map(|info| info.name());
    let index = (W::ARCHETYPES.iter().position(|info| info.answers_to(archetype)))
        .ok_or_else(|| ValueError::new(unknown_name("archetype", archetype, names)))?;
    Ok((index, Prefab::of_template(&W::__storage(world).data, index)))
}

fn not_in_archetype() -> ValueError {
    ValueError::new("the archetype does not have this component")
}
