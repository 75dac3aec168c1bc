//! The methods that this layer adds to a world.

use super::{AllTemplates, Difference, Load, LoadError, Loadable, Savable, SaveError};
use crate::{Ecs, Prefab};
use alloc::vec::Vec;
use serde::Deserializer;

/// Saving, loading and comparing worlds. The prelude brings these methods.
pub trait Saves: Ecs {
    /// The whole game as bytes, which [`from_bytes`](Self::from_bytes) loads back equal.
    ///
    /// They hold the names of fields and variants and the game's `#[version]`, so a later patch can
    /// read them, and they end in a CRC. Of the templates they hold only what has been edited.
    ///
    #[doc = example!(serde)]
    /// let entity = world.spawn_good();
    /// let loaded = World::from_bytes(&world.to_bytes()?)?;
    /// assert_eq!(loaded.get::<Position>(entity), world.get(entity));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn to_bytes(&self) -> Result<Vec<u8>, SaveError>
    where
        Self: Savable,
    {
        super::write::to_bytes(self, super::write::Templates::Edited)
    }

    /// Loads what [`to_bytes`](Self::to_bytes) wrote, or says where and why it cannot. [`Load`] has
    /// options.
    fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError>
    where
        Self: Loadable,
    {
        Load::new().read_bytes(bytes)
    }

    /// A view that saves every template, edited or not. A replay needs the values that it was recorded
    /// with, where an ordinary save takes those of the patch that loads it. It loads as any save does.
    ///
    #[doc = example!(serde)]
    /// let start = world.with_all_templates().to_bytes()?;
    /// assert_eq!(World::from_bytes(&start)?.checksum(), world.checksum());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn with_all_templates(&self) -> AllTemplates<'_, Self>
    where
        Self: Savable,
    {
        AllTemplates(self)
    }

    /// A hash of everything that a save holds, the same on every platform and in every release.
    ///
    /// It is blind to padding, to what empty slots hold, to the order of the declaration, and to
    /// which NaN a float is. It is no defence against forgery.
    ///
    /// # Panics
    ///
    /// If a value's `Serialize` fails.
    ///
    #[doc = example!(serde)]
    /// let before = world.clone();
    /// world.template_mut::<Good>().sprite.0 += 1;
    /// assert_ne!(world.checksum(), before.checksum());
    /// ```
    fn checksum(&self) -> u64
    where
        Self: Savable,
    {
        if Self::INCREMENTAL { super::incremental::checksum(self) } else { super::checksum(self) }
    }

    /// The first thing that [`checksum`](Self::checksum) sees differently in two worlds.
    ///
    /// # Panics
    ///
    /// If a value's `Serialize` fails.
    ///
    #[doc = example!(serde)]
    /// let entity = world.spawn_good();
    /// let mut other = world.clone();
    /// other.get_mut::<Position>(entity).unwrap().x = 1.0;
    /// assert_eq!(world.diff(&other).unwrap().to_string(), "`position` of entity 0v0 differs");
    /// ```
    fn diff(&self, other: &Self) -> Option<Difference>
    where
        Self: Savable,
    {
        super::diff(self, other)
    }

    /// Loads a save, as `Deserialize` does, but keeps the reason for a failure even with a format
    /// such as postcard, whose own errors hold no text.
    ///
    #[doc = example!(serde)]
    /// let mut bytes = postcard::to_allocvec(&world)?;
    /// bytes[0] = 9;
    /// let error = World::load(&mut postcard::Deserializer::from_bytes(&bytes)).unwrap_err();
    /// assert!(error.to_string().contains("format version 9"));
    /// # Ok::<(), postcard::Error>(())
    /// ```
    fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, LoadError>
    where
        Self: Loadable,
    {
        Load::new().deserialize(deserializer)
    }
}

impl<W: Ecs> Saves for W {}

/// Loading a save that no longer fits the declaration. Every world that derives `Deserialize` has it.
pub trait Repair: Ecs + Loadable {
    /// Like [`load`](Saves::load), but shows `repair` each entity once, as
    /// [`Load::repair`] does.
    ///
    #[doc = example!(serde)]
    /// let hero = world.spawn(Player);
    /// let save = serde_json::to_value(&world)?;
    /// let world = World::load_with(save, |entity| {
    ///     if entity.get::<Player>().is_some() && entity.get::<Health>().is_none() {
    ///         entity.insert(Health(10));
    ///     }
    /// })?;
    /// assert_eq!(world.get::<Health>(hero), Some(&Health(10)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn load_with<'de, D: Deserializer<'de>>(
        deserializer: D,
        repair: impl FnMut(&mut Prefab<Self>),
    ) -> Result<Self, LoadError> {
        Load::new().repair(repair).deserialize(deserializer)
    }
}

impl<W: Loadable> Repair for W {}
