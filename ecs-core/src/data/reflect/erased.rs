//! A world's saved components and resources, found by name and with their types erased.

use super::edit::Extent;
use super::type_info::{Decoding, Encoding};
use super::{TypeInfo, Value, ValueError};
use crate::data::serde_world::Boxed;
use crate::kernel::declare::layout::{Has, HasEvent, HasResource, Layout};
use crate::save::suggest::unknown_name;
use crate::save::{EachLoad, EachSave, unknown_component};
use crate::{ComponentInfo, ComponentVisitor, Entity, Error, Prefab, SerdeWorld};
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;
use serde::Serialize;
use serde::de::DeserializeOwned;

type Result<T = ()> = core::result::Result<T, ValueError>;

pub(crate) struct Component<W: SerdeWorld> {
    pub info: &'static ComponentInfo,
    pub ty: TypeInfo,
    pub of_entity: fn(&W, Entity) -> Option<&dyn Any>,
    pub of_prefab: fn(&Prefab<W>) -> Option<&dyn Any>,
    pub remove: fn(&mut W, Entity) -> Result<bool>,
    pub into_prefab: fn(&mut Prefab<W>, Boxed),
    default: Option<Box<dyn Fn() -> Boxed>>,
    /// Counts as a change. Never for a relation or an indexed component.
    in_entity: fn(&mut W, Entity) -> Option<&mut dyn Any>,
    in_prefab: fn(&mut Prefab<W>) -> Option<&mut dyn Any>,
    insert: fn(&mut W, Entity, Boxed) -> core::result::Result<(), Error>,
}

impl<W: SerdeWorld> Component<W> {
    pub fn named(name: &str) -> Result<Self> {
        Catalog::of(&|info| info.answers_to(name)).0.pop().ok_or_else(|| Self::missing(name))
    }

    /// Why no saved component has this name.
    fn missing(name: &str) -> ValueError {
        Self::why_unsaved(name)
            .map_or_else(|| ValueError::new(unknown_component::<W>(name)), ValueError::new)
    }

    pub fn why_unsaved(name: &str) -> Option<&'static str> {
        W::COMPONENTS.iter().find(|info| info.answers_to(name)).map(|info| match info.is_local() {
            true => "it is #[local], so it has no saved value",
            false => "it is #[transient], so it has no saved value",
        })
    }

    /// A new value, which starts from the type's `Default` if it has one.
    pub fn make(&self, patch: &Value, extent: Extent) -> Result<Boxed> {
        let Some(mut value) = self.default.as_ref().map(|make| make()) else {
            return self.ty.build(patch);
        };
        self.ty.edit(&mut *value, patch, extent).map(|_| value)
    }

    /// Changes the prefab's value, or gives it one. Says whether the prefab has changed.
    pub fn edit_prefab(
        &self,
        prefab: &mut Prefab<W>,
        patch: &Value,
        extent: Extent,
    ) -> Result<bool> {
        if let Some(old) = (self.in_prefab)(prefab) {
            return self.ty.edit(old, patch, extent);
        }
        (self.into_prefab)(prefab, self.make(patch, extent)?);
        Ok(true)
    }

    /// Changes the entity's value, or gives it one.
    pub fn edit_entity(
        &self,
        world: &mut W,
        entity: Entity,
        patch: &Value,
        extent: Extent,
    ) -> Result {
        let Some(old) = (self.of_entity)(world, entity) else {
            return Ok((self.insert)(world, entity, self.make(patch, extent)?)?);
        };
        let Some(change) = self.ty.change(old, patch, extent)? else { return Ok(()) };
        if !self.info.is_relation() && !self.info.is_indexed() {
            return self
                .ty
                .apply(&change, (self.in_entity)(world, entity).expect("it was just read"));
        }
        // Only `insert` keeps an index true, and it may refuse, so the old value must stay as it is.
        let new = match W::__clone_keyed(old, self.info.index()) {
            Some(mut copy) => self.ty.apply(&change, &mut *copy).map(|()| copy)?,
            None => change.fresh,
        };
        Ok((self.insert)(world, entity, new)?)
    }
}

/// Saved components, in the order of the declaration.
pub(crate) struct Catalog<W: SerdeWorld>(Vec<Component<W>>);

impl<W: SerdeWorld> Catalog<W> {
    pub fn new() -> Self {
        Self::of(&|_| true)
    }

    fn of(is_wanted: &dyn Fn(&ComponentInfo) -> bool) -> Self {
        let mut listing = Listing { is_wanted, components: Vec::new() };
        W::visit_components(&mut listing);
        Self(listing.components)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Component<W>> {
        self.0.iter()
    }

    pub fn named(&self, name: &str) -> Option<&Component<W>> {
        self.iter().find(|component| component.info.answers_to(name))
    }

    /// The component with this index, which must be saved.
    pub fn get(&self, index: usize) -> &Component<W> {
        &self.0[self.0.partition_point(|component| component.info.index() < index)]
    }
}

struct Listing<'a, W: SerdeWorld> {
    is_wanted: &'a dyn Fn(&ComponentInfo) -> bool,
    components: Vec<Component<W>>,
}

impl<W: SerdeWorld> ComponentVisitor<W> for Listing<'_, W> {
    fn visit<T>(&mut self, info: &'static ComponentInfo, default: Option<fn() -> T>)
    where
        T: Serialize + DeserializeOwned + 'static,
        W: Has<T>,
    {
        if (self.is_wanted)(info) {
            self.components.push(Component {
                info,
                ty: TypeInfo::of(default.map(|make| make())),
                of_entity: |world, entity| Some(world.get::<T>(entity)?),
                of_prefab: |prefab| Some(prefab.get::<T>()?),
                remove: |world, entity| Ok(world.remove::<T>(entity)?.is_some()),
                into_prefab: |prefab, value| prefab.insert(unbox::<T>(value)),
                default: default.map(|make| Box::new(move || Box::new(make()) as Boxed) as _),
                in_entity: |world, entity| Some(W::__storage_mut(world).get_mut::<T>(entity)?),
                in_prefab: |prefab| Some(prefab.get_mut::<T>()?),
                insert: |world, entity, value| world.insert(entity, unbox::<T>(value)),
            });
        }
    }
}

fn unbox<T: 'static>(value: Boxed) -> T {
    *value.downcast().expect("the component's own `TypeInfo` made it")
}

pub(super) struct Resource<W> {
    pub ty: TypeInfo,
    pub get: Get<W>,
    pub get_mut: GetMut<W>,
}

type Get<W> = fn(&W) -> &dyn Any;
type GetMut<W> = fn(&mut W) -> &mut dyn Any;

impl<W: SerdeWorld> Resource<W> {
    /// The world shows a resource's `Serialize` to one visitor and its `Deserialize` to another.
    pub fn named(name: &str) -> Result<Self> {
        let (saved, mut loading) = (Saved::<W>::list().resources, Loading(name, None));
        W::__each_load(&mut loading);
        match (saved.iter().find(|entry| entry.answers_to(name)), loading.1) {
            (Some(&Entry { access: (encoding, get), .. }), Some((decoding, get_mut))) => {
                Ok(Self { ty: TypeInfo::of_halves(encoding, decoding), get, get_mut })
            }
            _ => Err(unknown("saved resource", name, &saved)),
        }
    }
}

struct Loading<'a, W>(&'a str, Option<(Decoding, GetMut<W>)>);

impl<W: Layout> EachLoad<W> for Loading<'_, W> {
    fn resource<T: DeserializeOwned + 'static>(&mut self)
    where
        W: HasResource<T>,
    {
        if W::RESOURCE.name == self.0 || W::RESOURCE.aliases.contains(&self.0) {
            self.1 = Some((Decoding::of::<T>(), |world| world.resource_mut::<T>()));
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
    pub resources: Vec<Entry<(Encoding, Get<W>)>>,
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
        let get: Get<W> = |world| world.resource::<T>();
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
