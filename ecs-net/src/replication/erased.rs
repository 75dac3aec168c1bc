//! All the work that needs a named type, behind pointers that do not.

use super::bytes::{Fault, Reader};
use super::codec::{Encoded, Encoder, Form, Id, decode};
use super::shape::fingerprint;
use super::watch::{Copies, Watch};
use ecs_core::{ComponentInfo, HasIndex, HasRelation, prelude::*};
use serde::{Serialize, de::DeserializeOwned};
use std::any::TypeId;
use std::collections::{HashMap, HashSet};
use std::hash::Hash;

/// A component or resource that can be replicated. It is sent again when it no longer equals the
/// last one sent, so its `==` must see all that the client should.
pub trait Replicable: Clone + PartialEq + Serialize + DeserializeOwned + Send + 'static {}

impl<T: Clone + PartialEq + Serialize + DeserializeOwned + Send + 'static> Replicable for T {}

/// Gives a client's entity for an id.
pub(super) type Lookup<'a> = &'a dyn Fn(Id) -> Entity;

/// The bytes of one value, which have been read once without a fault.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    form: Form,
    bytes: &'a [u8],
}

impl<'a> Value<'a> {
    pub(super) fn take(
        reader: &mut Reader<'a>,
        form: u64,
        named: &Named,
        lookup: Lookup<'_>,
    ) -> Result<Self, Fault> {
        let (form, before) = (Form::of(form)?, reader.0);
        (named.skip)(reader, form, lookup)
            .map_err(|fault| Fault::new(format_args!("in `{}`, {fault}", named.name)))?;
        Ok(Self { form, bytes: &before[..before.len() - reader.0.len()] })
    }

    fn get<T: DeserializeOwned>(self, lookup: Lookup<'_>) -> T {
        read(&mut Reader(self.bytes), self.form, lookup)
            .expect("a `Deserialize` that accepts a value accepts it with other handles")
    }
}

pub(super) fn read<T: DeserializeOwned>(
    reader: &mut Reader<'_>,
    form: Form,
    lookup: Lookup<'_>,
) -> Result<T, Fault> {
    decode(reader, form, &mut |id| id.map_or(Entity::DANGLING, lookup))
}

#[derive(Clone, Copy)]
pub(super) struct Named {
    pub(super) name: &'static str,
    pub(super) type_id: TypeId,
    pub(super) fingerprint: u32,
    pub(super) skip: fn(&mut Reader<'_>, Form, Lookup<'_>) -> Result<(), Fault>,
}

impl Named {
    pub(super) fn of<T: Serialize + DeserializeOwned + 'static>(name: &'static str) -> Self {
        Self {
            name,
            type_id: TypeId::of::<T>(),
            fingerprint: fingerprint::<T>(),
            skip: |reader, form, lookup| read::<T>(reader, form, lookup).map(drop),
        }
    }
}

/// Gives a resource if it has changed.
pub(super) type WatchResource<W> =
    Box<dyn FnMut(&W, &mut Encoder) -> Option<Result<Encoded, Fault>> + Send>;
/// Gives the present holder of each of some unique values, or `None` if two of them are equal.
type Holders<W> = fn(&W, &[Value<'_>], Lookup<'_>) -> Option<Vec<Entity>>;

pub(super) struct Component<W: Ecs> {
    pub(super) named: Named,
    pub(super) info: &'static ComponentInfo,
    pub(super) mask: Mask<W>,
    /// By their numbers in the protocol.
    pub(super) requires: Vec<usize>,
    pub(super) is_private: bool,
    pub(super) relation: Option<Relation<W>>,
    pub(super) holders: Option<Holders<W>>,
    pub(super) watch: fn() -> Box<dyn Watch<W>>,
    pub(super) encode: fn(&W, Entity, &mut Encoder) -> Result<Encoded, Fault>,
    /// Returns whether the entity had something else. A value that comes again marks no change.
    pub(super) insert: fn(&mut W, Entity, Value<'_>, Lookup<'_>) -> Result<bool, ecs_core::Error>,
    pub(super) put: fn(&mut Prefab<W>, Value<'_>, Lookup<'_>),
}

impl<W: Ecs> Component<W> {
    pub(super) fn of<T: Replicable>() -> Self
    where
        W: Has<T>,
    {
        let mask = Mask::of::<T>();
        let info = mask.iter().next().expect("it is a component");
        Self {
            named: Named::of::<T>(info.name()),
            info,
            mask,
            requires: Vec::new(),
            is_private: false,
            relation: None,
            holders: None,
            watch: || Box::new(Copies::<T>::new()),
            encode: |world, entity, encoder| {
                encoder.encode(world.get::<T>(entity).expect("the entity has it"), T::eq)
            },
            insert: |world, entity, value, lookup| {
                let value: T = value.get(lookup);
                if world.get(entity) == Some(&value) {
                    return Ok(false);
                }
                world.insert(entity, value).map(|()| true)
            },
            put: |prefab, value, lookup| prefab.insert(value.get::<T>(lookup)),
        }
    }
}

pub(super) struct Relation<W> {
    pub(super) target: fn(Value<'_>, Lookup<'_>) -> Entity,
    /// Puts a parent's children in these places.
    pub(super) arrange: fn(&mut W, Entity, &HashMap<Entity, usize>),
}

impl<W> Relation<W> {
    pub(super) fn of<R: Replicable>() -> Self
    where
        W: HasRelation<R>,
    {
        Self {
            target: |value, lookup| W::target_of(value.get::<R>(lookup)),
            arrange: |world, parent, places| {
                world.sort_children::<R>(parent, |_, a, b| places[&a].cmp(&places[&b]));
            },
        }
    }
}

pub(super) fn holders<W: HasIndex<T>, T: Replicable + Hash + Eq>(
    world: &W,
    values: &[Value<'_>],
    lookup: Lookup<'_>,
) -> Option<Vec<Entity>> {
    let distinct: HashSet<T> = values.iter().map(|value| value.get(lookup)).collect();
    (distinct.len() == values.len())
        .then(|| distinct.iter().flat_map(|it| world.find(it)).collect())
}

pub(super) struct Resource<W> {
    pub(super) named: Named,
    pub(super) watch: fn() -> WatchResource<W>,
    pub(super) set: fn(&mut W, Value<'_>, Lookup<'_>),
}

impl<W> Resource<W> {
    pub(super) fn of<T: Replicable>() -> Self
    where
        W: HasResource<T>,
    {
        Self {
            named: Named::of::<T>(W::resource_name::<T>()),
            watch: || {
                let mut last: Option<T> = None;
                Box::new(move |world, encoder| {
                    let value = world.resource::<T>();
                    let has_changed = last.as_ref() != Some(value);
                    has_changed.then(|| encoder.encode(last.insert(value.clone()), T::eq))
                })
            },
            set: |world, value, lookup| *world.resource_mut::<T>() = value.get(lookup),
        }
    }
}

pub(super) struct Event<W> {
    pub(super) named: Named,
    pub(super) send: fn(&mut W, Value<'_>, Lookup<'_>),
}

impl<W> Event<W> {
    pub(super) fn of<E: Serialize + DeserializeOwned + 'static>() -> Self
    where
        W: HasEvent<E>,
    {
        Self {
            named: Named::of::<E>(W::event_name::<E>()),
            send: |world, value, lookup| world.send(value.get::<E>(lookup)),
        }
    }
}
