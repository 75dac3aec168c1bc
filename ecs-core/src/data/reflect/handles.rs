//! Changing the handles inside a value.

use super::encode::Detail;
use super::marks::Mark;
use super::{Value, ValueError};
use crate::kernel::mask::bits::Bits;
use crate::{ComponentInfo, ComponentVisitor, Entity, Has, Mask, Prefab, SerdeWorld};
use alloc::collections::BTreeMap;
use core::mem::discriminant;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Which world a rewritten value is for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Destination {
    SameWorld,
    /// An event cursor counts the events of its own world, so it starts afresh.
    OtherWorld,
}

/// What becomes of a handle in a component. `None` means that it has no counterpart.
type Translate<'a> = dyn FnMut(&'static ComponentInfo, Entity) -> Option<Entity> + 'a;

impl<W: SerdeWorld> Prefab<W> {
    /// Replaces every handle in the prefab's saved components and relations, as a paste does. `map`
    /// is asked once for each handle that a component holds, and a component whose handles all stay is
    /// not written. The `#[children]` that the prefab carries are left alone.
    ///
    /// ```
    /// use ecs_core::prelude::*;
    ///
    /// define_world! {
    ///     #[derive(Serialize, Deserialize)]
    ///     struct World { components { bag: Vec<Entity> } }
    /// }
    ///
    /// let wand = World::new().spawn(());
    /// let mut hero = Prefab::<World>::new().with(vec![Entity::DANGLING]);
    /// hero.map_entities(|_, _| wand)?;
    /// assert_eq!(hero.get(), Some(&vec![wand]));
    /// # Ok::<(), ecs_core::reflect::ValueError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// A component refuses its new handles, or does not read back as the value that it was. The error's
    /// path starts with its name, and the prefab may be partly rewritten.
    pub fn map_entities(
        &mut self,
        mut map: impl FnMut(&'static ComponentInfo, Entity) -> Entity,
    ) -> Result<(), ValueError> {
        let translate = &mut |info, handle| Some(map(info, handle));
        self.translate(self.mask(), Destination::SameWorld, translate)
            .map_err(|(component, error)| error.within(component))
    }

    /// Rewrites some of the components. Fails with the name of one that refuses.
    pub(crate) fn translate(
        &mut self,
        components: Mask<W>,
        destination: Destination,
        translate: &mut Translate<'_>,
    ) -> Result<(), (&'static str, ValueError)> {
        let mut pass = Pass { prefab: self, components, destination, translate, outcome: Ok(()) };
        W::visit_components(&mut pass);
        let outcome = pass.outcome;
        self.each_target(|index, target| {
            let info = &W::COMPONENTS[index];
            if components.0.get(index) && (info.is_transient() || info.is_local()) {
                *target = translate(info, *target).unwrap_or(Entity::DANGLING);
            }
        });
        outcome
    }
}

struct Pass<'a, 'f, W: SerdeWorld> {
    prefab: &'a mut Prefab<W>,
    components: Mask<W>,
    destination: Destination,
    translate: &'a mut Translate<'f>,
    outcome: Result<(), (&'static str, ValueError)>,
}

impl<W: SerdeWorld> ComponentVisitor<W> for Pass<'_, '_, W> {
    fn visit<T>(&mut self, info: &'static ComponentInfo, _: Option<fn() -> T>)
    where
        T: Serialize + DeserializeOwned + 'static,
        W: Has<T>,
    {
        if self.outcome.is_ok()
            && self.components.0.get(info.index())
            && let Some(component) = self.prefab.get_mut::<T>()
        {
            let mut rewrite = Rewrite {
                translate: &mut |handle| (self.translate)(info, handle),
                destination: self.destination,
                answers: BTreeMap::new(),
                has_changed: false,
            };
            self.outcome = rewrite.component::<W, T>(component).map_err(|it| (info.name(), it));
        }
    }
}

struct Rewrite<'a> {
    translate: &'a mut dyn FnMut(Entity) -> Option<Entity>,
    destination: Destination,
    answers: BTreeMap<Entity, Option<Entity>>,
    has_changed: bool,
}

impl Rewrite<'_> {
    fn component<W: Has<T>, T: Serialize + DeserializeOwned>(
        &mut self,
        component: &mut T,
    ) -> Result<(), ValueError> {
        let target = W::__target(component).map(|old| (*old, self.answer(*old)));
        let aim =
            |component: &mut T, new| W::__target(component).into_iter().for_each(|it| *it = new);
        if let Some((old, new)) = target {
            // Most relations hold no other handle, and so need no rebuilding.
            aim(component, Entity::DANGLING);
            let is_all = Detail::Marked.encode(component).is_ok_and(|mut it| is_inert(&mut it));
            aim(component, if is_all { new.unwrap_or(Entity::DANGLING) } else { old });
            if is_all {
                return Ok(());
            }
        }
        let mut value = Detail::Marked.encode(component)?;
        self.value(&mut value);
        if self.has_changed {
            let (mut expected, variant) =
                (Detail::Typed.encode(component)?, discriminant(component));
            self.value(&mut expected);
            value.read_into(component)?;
            let written = Detail::Typed.encode(component)?;
            if discriminant(component) != variant
                || sorted(written).order(&sorted(expected)).is_ne()
            {
                return Err(ValueError::new("it does not read back as the value that it was"));
            }
        }
        // A relation's own `Serialize` may hide its target, which must never be left naming a stranger.
        target.into_iter().for_each(|(_, new)| aim(component, new.unwrap_or(Entity::DANGLING)));
        Ok(())
    }

    fn answer(&mut self, handle: Entity) -> Option<Entity> {
        *self.answers.entry(handle).or_insert_with(|| (self.translate)(handle))
    }

    /// Says whether every handle in `value` has a counterpart. As keys, those that have none would all
    /// be the same, so their entries go.
    fn value(&mut self, value: &mut Value) -> bool {
        let (mark, mut is_whole) = (value.mark(), true);
        match value.bare_mut() {
            Value::Entity(handle) => {
                let new = self.answer(*handle);
                let old = core::mem::replace(handle, new.unwrap_or(Entity::DANGLING));
                self.has_changed |= old != *handle;
                is_whole = new.is_some();
            }
            Value::Map(entries) => entries.retain_mut(|(key, value)| {
                self.value(value);
                self.key(key)
            }),
            Value::Seq(items) if mark == Some(Mark::Set) => items.retain_mut(|it| self.key(it)),
            cursor if mark == Some(Mark::Cursor) && self.destination == Destination::OtherWorld => {
                self.zero(cursor);
            }
            other => other.for_each_part(|part| is_whole &= self.value(part)),
        }
        is_whole
    }

    fn key(&mut self, key: &mut Value) -> bool {
        let stays = self.value(key);
        self.has_changed |= !stays;
        stays
    }

    fn zero(&mut self, value: &mut Value) {
        match value {
            Value::Int(count) => self.has_changed |= core::mem::take(count) != 0,
            _ => value.for_each_part(|part| self.zero(part)),
        }
    }
}

/// Whether a value holds no cursor, and no handle that names anything.
fn is_inert(value: &mut Value) -> bool {
    let mut is_so = value.mark() != Some(Mark::Cursor)
        && !matches!(*value, Value::Entity(handle) if handle != Entity::DANGLING);
    value.for_each_part(|part| is_so &= is_inert(part));
    is_so
}

/// New handles sort differently, so a collection's order is no part of the comparison.
fn sorted(mut value: Value) -> Value {
    fn sort(value: &mut Value) {
        value.for_each_part(sort);
        match value {
            Value::Seq(items) => items.sort_by(Value::order),
            Value::Map(entries) => entries.sort_by(|a, b| a.0.order(&b.0)),
            _ => {}
        }
    }
    sort(&mut value);
    value
}
