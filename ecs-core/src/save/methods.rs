//! The methods that this layer adds to a world.

use super::{Difference, LoadError, Loadable, Savable};
use crate::Ecs;

/// Saving, loading and comparing worlds. The prelude brings these methods.
pub trait Saves: Ecs {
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
    fn load<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, LoadError>
    where
        Self: Loadable,
    {
        super::load(deserializer)
    }
}

impl<W: Ecs> Saves for W {}
