//! What the game's hook works on.

use super::references::StandIns;
use crate::{Map, Object};
use ecs_core::{Entity, Prefab, SerdeWorld};
use std::ops::{Deref, DerefMut};

type HookResult = Result<(), Box<dyn std::error::Error>>;
pub(super) type Hook<'a, W> = dyn FnMut(&Object, &mut Draft<'_, W>) -> HookResult + 'a;

/// An entity that is not spawned yet. It dereferences to a [`Prefab`] that holds its components.
///
/// Handles to the level's objects are stand-ins until the load ends. They are then replaced in
/// every saved component, wherever the hook has copied them. serde finds them, so one in a
/// `#[serde(skip)]` field, in a `#[transient]` component or outside the world is not replaced, and
/// stays dead: for those, ask [`Level::entity`](crate::Level::entity) afterwards.
pub struct Draft<'a, W: SerdeWorld> {
    pub(super) prefab: &'a mut Prefab<W>,
    pub(super) map: &'a Map,
    pub(super) stand_ins: &'a StandIns,
    pub(super) is_skipped: bool,
}

impl<'a, W: SerdeWorld> Draft<'a, W> {
    /// The map being loaded.
    pub fn map(&self) -> &'a Map {
        self.map
    }

    /// A handle for the object with this id, to store in a component. `None` if there is no such object.
    pub fn handle(&self, object_id: u32) -> Option<Entity> {
        self.stand_ins.handle(object_id).ok()
    }

    /// Makes no entity of this object. A reference to it is then an error. A cell stays a cell.
    pub fn skip(&mut self) {
        self.is_skipped = true;
    }
}

impl<W: SerdeWorld> Deref for Draft<'_, W> {
    type Target = Prefab<W>;

    fn deref(&self) -> &Prefab<W> {
        self.prefab
    }
}

impl<W: SerdeWorld> DerefMut for Draft<'_, W> {
    fn deref_mut(&mut self) -> &mut Prefab<W> {
        self.prefab
    }
}
