//! What a game names for sending.

use super::bytes::{Reader, put_bytes, put_number};
use super::erased::{self, Component, Event, Named, Relation, Replicable, Resource};
use super::error::Error;
use super::wire::VERSION;
use ecs_core::{HasRelation, prelude::*};
use serde::{Serialize, de::DeserializeOwned};
use std::any::{TypeId, type_name};
use std::collections::BTreeMap;
use std::hash::Hash;

/// All that may ever be sent. Build the same one for the [`Server`](super::Server) and each
/// [`Client`](super::Client), in any order. Their worlds may be different types.
///
/// A client whose names or shapes differ refuses to start. serde hides the shape of what is
/// `flatten`ed, untagged or internally tagged, so that is checked only as each value is read.
///
/// Every [`Entity`] that serde sees in a value is translated. One that the client may not see arrives
/// as [`Entity::DANGLING`], and the value is sent again when it appears. A handle that a type keeps as
/// a number or as text is sent as it is.
pub struct Protocol<W: Ecs> {
    pub(super) components: Vec<Component<W>>,
    pub(super) resources: Vec<Resource<W>>,
    pub(super) events: Vec<Event<W>>,
    pub(super) messages: Vec<Named>,
}

impl<W: Ecs> Protocol<W> {
    /// A protocol that sends nothing.
    pub fn new() -> Self {
        let (components, resources, events, messages) = Default::default();
        Self { components, resources, events, messages }
    }

    /// Sends a component with each entity that is [shown](super::View::show). It is left off while
    /// one that it `#[requires]` is.
    #[must_use]
    pub fn component<T: Replicable>(self) -> Self
    where
        W: Has<T>,
    {
        self.with_component::<T>(|_| {})
    }

    /// Sends a component only where it is [revealed](super::View::reveal). For a private relation or
    /// unique component, call both methods.
    #[must_use]
    pub fn private<T: Replicable>(self) -> Self
    where
        W: Has<T>,
    {
        self.with_component::<T>(|component| component.is_private = true)
    }

    /// Sends a relation, and the order of children. While its target is hidden, the entity is seen
    /// without it.
    #[must_use]
    pub fn relation<R: Replicable>(self) -> Self
    where
        W: HasRelation<R>,
    {
        self.with_component::<R>(|component| component.relation = Some(Relation::of::<R>()))
    }

    /// Sends an `#[index(unique)]` component. It is left off while it names a hidden entity, since two
    /// such values could arrive equal.
    #[must_use]
    pub fn unique<T: Replicable + Hash + Eq>(self) -> Self
    where
        W: ecs_core::HasIndex<T>,
    {
        self.with_component::<T>(|component| component.holders = Some(erased::holders::<W, T>))
    }

    /// Sends a resource to every client. What is for one alone belongs in a private component.
    #[must_use]
    pub fn resource<T: Replicable>(mut self) -> Self
    where
        W: HasResource<T>,
    {
        add(&mut self.resources, Resource::of::<T>(), |it| &it.named);
        self
    }

    /// Lets the server [send](super::View::send) events of this type.
    #[must_use]
    pub fn event<E: Serialize + DeserializeOwned + 'static>(mut self) -> Self
    where
        W: HasEvent<E>,
    {
        add(&mut self.events, Event::of::<E>(), |it| &it.named);
        self
    }

    /// Lets a client [pack](super::Client::pack) messages of this type, such as its inputs.
    ///
    /// # Panics
    ///
    /// If another type of message has this name.
    #[must_use]
    pub fn message<M: Serialize + DeserializeOwned + 'static>(
        mut self,
        name: &'static str,
    ) -> Self {
        add(&mut self.messages, Named::of::<M>(name), |it| it);
        self
    }

    fn with_component<T: Replicable>(mut self, edit: impl FnOnce(&mut Component<W>)) -> Self
    where
        W: Has<T>,
    {
        edit(add(&mut self.components, Component::of::<T>(), |it| &it.named));
        self
    }

    /// Checks the whole, now that all is named, and looks up the requirements.
    #[track_caller]
    pub(super) fn finish(mut self) -> Self {
        let names: Vec<_> = self.components.iter().map(|component| component.named.name).collect();
        for Component { info, requires, relation, holders, .. } in &mut self.components {
            let name = info.name();
            let (is_related, is_unique) = (relation.is_some(), holders.is_some());
            assert!(is_related || !info.is_relation(), "name `{name}` with `Protocol::relation`");
            assert!(is_unique || !info.is_unique(), "name `{name}` with `Protocol::unique`");
            assert!(info.is_unique() || !is_unique, "`{name}` is not `#[index(unique)]`");
            for required in info.requires() {
                let Ok(number) = names.binary_search(&required) else {
                    panic!("`{name}` requires `{required}`, so the protocol must name that too")
                };
                requires.push(number);
            }
        }
        self
    }

    /// Each type's title and fingerprint.
    fn outline(&self) -> BTreeMap<String, u32> {
        let entry = |sort, it: &Named| (format!("{sort} `{}`", it.name), it.fingerprint);
        let components =
            self.components.iter().map(|Component { named, info, requires, .. }| {
                let mut rules = vec![
                    info.is_relation().into(),
                    info.cascades().into(),
                    info.is_unique().into(),
                ];
                let mut required =
                    Vec::from_iter(requires.iter().map(|&it| self.components[it].named.name));
                required.sort_unstable();
                required.into_iter().for_each(|name| put_bytes(&mut rules, name.as_bytes()));
                rules.extend(named.fingerprint.to_le_bytes());
                entry("component", &Named { fingerprint: crc32fast::hash(&rules), ..*named })
            });
        components
            .chain(self.resources.iter().map(|it| entry("resource", &it.named)))
            .chain(self.events.iter().map(|it| entry("event", &it.named)))
            .chain(self.messages.iter().map(|it| entry("message", it)))
            .collect()
    }

    pub(super) fn hello(&self) -> Vec<u8> {
        let mut hello = Vec::new();
        put_number(&mut hello, VERSION);
        for (title, fingerprint) in self.outline() {
            put_bytes(&mut hello, title.as_bytes());
            hello.extend(fingerprint.to_le_bytes());
        }
        hello
    }

    pub(super) fn check_hello(&self, mut hello: Reader<'_>) -> Result<(), Error> {
        let version = hello.number()?;
        if version != VERSION {
            return Err(Error::Version(version));
        }
        let mut ours = self.outline();
        while !hello.0.is_empty() {
            let title = hello.text()?;
            if ours.remove(title) != Some(u32::from_le_bytes(hello.array()?)) {
                return Err(Error::Mismatch(title.chars().take(200).collect()));
            }
        }
        ours.pop_first().map_or(Ok(()), |(title, _)| Err(Error::Mismatch(title)))
    }
}

impl<W: Ecs> Default for Protocol<W> {
    fn default() -> Self {
        Self::new()
    }
}

/// Keeps the list in order of name, with each type once.
fn add<T>(list: &mut Vec<T>, new: T, named: fn(&T) -> &Named) -> &mut T {
    let Named { name, type_id, .. } = *named(&new);
    let place = list.binary_search_by_key(&name, |old| named(old).name).unwrap_or_else(|place| {
        list.insert(place, new);
        place
    });
    assert!(named(&list[place]).type_id == type_id, "two types are both called `{name}`");
    &mut list[place]
}

/// The number and the name of `T` among the types of one sort.
#[track_caller]
pub(super) fn number_of<'a, T: 'static>(
    list: impl Iterator<Item = &'a Named>,
) -> (usize, &'static str) {
    match list.enumerate().find(|(_, named)| named.type_id == TypeId::of::<T>()) {
        Some((number, named)) => (number, named.name),
        None => panic!("the protocol does not name `{}` for this", type_name::<T>()),
    }
}
