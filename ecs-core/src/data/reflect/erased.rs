//! A world's saved components and resources, found by name and with their types erased.

use super::type_info::{Decoding, Encoding};
use super::{TypeInfo, Value, ValueError};
use crate::kernel::declare::layout::{Has, HasEvent, HasResource, Layout};
use crate::save::suggest::unknown_name;
use crate::save::{EachLoad, EachSave, unknown_component};
use crate::{ComponentInfo, ComponentVisitor, Entity, Prefab, SerdeWorld};
use alloc::vec::Vec;
use serde::Serialize;
use serde::de::DeserializeOwned;

type Result<T = ()> = core::result::Result<T, ValueError>;

pub(super) struct Component<W: SerdeWorld> {
    pub info: &'static ComponentInfo,
    pub ty: TypeInfo,
    pub of_entity: fn(&W, Entity) -> Option<Result<Value>>,
    pub of_prefab: fn(&Prefab<W>) -> Option<Result<Value>>,
    pub insert: fn(&mut W, Entity, &Value) -> Result,
    pub remove: fn(&mut W, Entity) -> Result<bool>,
    into_prefab: fn(&mut Prefab<W>, &Value) -> Result,
}

impl<W: SerdeWorld> Component<W> {
    pub fn named(name: &str) -> Result<Self> {
        let mut search = (name, None);
        W::visit_components(&mut search);
        search.1.ok_or_else(|| match W::COMPONENTS.iter().find(|info| info.answers_to(name)) {
            Some(info) if info.is_local() => {
                ValueError::new("it is #[local], so it has no saved value")
            }
            Some(_) => ValueError::new("it is #[transient], so it has no saved value"),
            None => ValueError::new(unknown_component::<W>(name)),
        })
    }

    /// Lays `patch` over the prefab's value.
    pub fn patch(&self, prefab: &mut Prefab<W>, patch: &Value) -> Result {
        let base = (self.of_prefab)(prefab).transpose()?;
        (self.into_prefab)(prefab, &self.ty.patched(base.as_ref(), patch)?)
    }
}

impl<W: SerdeWorld> ComponentVisitor<W> for (&str, Option<Component<W>>) {
    fn visit<T>(&mut self, info: &'static ComponentInfo, default: Option<fn() -> T>)
    where
        T: Serialize + DeserializeOwned + 'static,
        W: Has<T>,
    {
        if info.answers_to(self.0) {
            self.1 = Some(Component {
                info,
                ty: TypeInfo::of(default.map(|make| make())),
                of_entity: |world, entity| world.get::<T>(entity).map(Value::of),
                of_prefab: |prefab| prefab.get::<T>().map(Value::of),
                // Never `get_mut`: only `insert` keeps a relation's index true.
                insert: |world, entity, value| Ok(world.insert(entity, value.to::<T>()?)?),
                remove: |world, entity| Ok(world.remove::<T>(entity)?.is_some()),
                into_prefab: |prefab, value| value.to::<T>().map(|value| prefab.insert(value)),
            });
        }
    }
}

pub(super) struct Resource<W> {
    pub ty: TypeInfo,
    pub get: fn(&W) -> Result<Value>,
    pub set: Setter<W>,
}

type Setter<W> = fn(&mut W, &Value) -> Result;

impl<W: SerdeWorld> Resource<W> {
    /// The world shows a resource's `Serialize` to one visitor and its `Deserialize` to another.
    pub fn named(name: &str) -> Result<Self> {
        let (saved, mut loading) = (Saved::<W>::list().resources, Loading(name, None));
        W::__each_load(&mut loading);
        match (saved.iter().find(|entry| entry.answers_to(name)), loading.1) {
            (Some(&Entry { access: (encoding, get), .. }), Some((decoding, set))) => {
                Ok(Self { ty: TypeInfo::of_halves(encoding, decoding), get, set })
            }
            _ => Err(unknown("saved resource", name, &saved)),
        }
    }
}

struct Loading<'a, W>(&'a str, Option<(Decoding, Setter<W>)>);

impl<W: Layout> EachLoad<W> for Loading<'_, W> {
    fn resource<T: DeserializeOwned + 'static>(&mut self)
    where
        W: HasResource<T>,
    {
        if W::RESOURCE.name == self.0 || W::RESOURCE.aliases.contains(&self.0) {
            let set: Setter<W> =
                |world, value| value.to().map(|new| *world.resource_mut::<T>() = new);
            self.1 = Some((Decoding::of::<T>(), set));
        }
    }
}

pub(super) struct Entry<A> {
    pub name: &'static str,
    aliases: &'static [&'static str],
    pub access: A,
}

impl<A> Entry<A> {
    pub fn answers_to(&self, name: &str) -> bool {
        self.name == name || self.aliases.contains(&name)
    }
}

pub(super) fn unknown<A>(noun: &str, name: &str, entries: &[Entry<A>]) -> ValueError {
    ValueError::new(unknown_name(noun, name, entries.iter().map(|entry| entry.name)))
}

type Getter<W, T> = fn(&W) -> Result<T>;

/// The saved resources and events, in order of name.
pub(super) struct Saved<W> {
    pub resources: Vec<Entry<(Encoding, Getter<W, Value>)>>,
    pub events: Vec<Entry<Getter<W, [Vec<Value>; 2]>>>,
}

impl<W: SerdeWorld> Saved<W> {
    pub fn list() -> Self {
        let mut saved = Self { resources: Vec::new(), events: Vec::new() };
        W::__each_save(&mut saved);
        saved
    }
}

impl<W: Layout> EachSave<W> for Saved<W> {
    fn resource<T: Serialize + 'static>(&mut self)
    where
        W: HasResource<T>,
    {
        let get: Getter<W, _> = |world| Value::of(world.resource::<T>());
        let (name, aliases) = (W::RESOURCE.name, W::RESOURCE.aliases);
        self.resources.push(Entry { name, aliases, access: (Encoding::of::<T>(), get) });
    }

    fn events<E: Serialize>(&mut self)
    where
        W: HasEvent<E>,
    {
        let access: Getter<W, _> = |world| {
            let (events, values) = (world.events::<E>(), |tick: &[E]| {
                tick.iter().map(Value::of).collect::<Result<_>>()
            });
            Ok([values(events.last_tick())?, values(events.this_tick())?])
        };
        self.events.push(Entry { name: W::RESOURCE.name, aliases: W::RESOURCE.aliases, access });
    }
}
