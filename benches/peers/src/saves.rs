//! Saving and loading 1,000 full entities: the formats, and hecs's side of the comparison.

use crate::components::{bundle::Full, *};
use crate::{Case, Digest, Entry, Steps};
use hecs::serialize::column;
use hecs::{Archetype, ColumnBatchBuilder, ColumnBatchType, World};
use serde::de::{DeserializeOwned, SeqAccess};
use serde::ser::SerializeTuple;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A world that can be saved.
pub trait Saved: Serialize + DeserializeOwned + 'static {
    /// A world of these entities.
    fn of(entities: impl ExactSizeIterator<Item = Full>) -> Self;

    /// Passes every entity to `visit`.
    fn visit(&mut self, visit: impl FnMut((&Transform, &Position, &Rotation, &Velocity)));

    /// Hashes every entity.
    fn digest(&mut self) -> Digest {
        let mut digest = Digest::default();
        self.visit(|entity| digest.add(&entity));
        digest
    }
}

/// A serde format.
#[derive(Clone, Copy, Debug)]
pub enum Format {
    /// Compact binary.
    Postcard,
    /// JSON text.
    Json,
    /// RON text.
    Ron,
}

impl Format {
    /// Panics on failure.
    pub fn save(self, world: &impl Serialize) -> Vec<u8> {
        match self {
            Self::Postcard => postcard::to_allocvec(world).unwrap(),
            Self::Json => serde_json::to_vec(world).unwrap(),
            Self::Ron => ron::to_string(world).unwrap().into_bytes(),
        }
    }

    /// Panics on failure.
    pub fn load<W: DeserializeOwned>(self, bytes: &[u8]) -> W {
        match self {
            Self::Postcard => postcard::from_bytes(bytes).unwrap(),
            Self::Json => serde_json::from_slice(bytes).unwrap(),
            Self::Ron => ron::de::from_bytes(bytes).unwrap(),
        }
    }
}

/// Which half of the round trip is timed.
#[derive(Clone, Copy, Debug)]
pub enum Direction {
    /// World to a new `Vec` of bytes.
    Save,
    /// Bytes to a new world, dropping the one before.
    Load,
}

/// How many entities a save holds.
pub const COUNT: usize = 1_000;

/// The case that saves a `W` and loads it as an `L`. Its digest is that of the loaded world.
pub fn case<W: Saved, L: Saved>(
    direction: Direction,
    save: impl Fn(&W) -> Vec<u8> + 'static,
    load: impl Fn(&[u8]) -> L + 'static,
) -> Box<dyn Case> {
    let world = W::of((0..COUNT).map(Full::nth));
    let bytes = save(&world);
    match direction {
        Direction::Save => Steps::repeat(
            (world, bytes, save, load),
            |(world, bytes, save, _)| *bytes = save(world),
            |(_, bytes, _, load)| load(bytes).digest(),
        ),
        Direction::Load => Steps::repeat(
            (load(&bytes), bytes, load),
            |(world, bytes, load)| *world = load(bytes),
            |(world, ..)| world.digest(),
        ),
    }
}

/// The case for a world type in a serde format.
pub fn through_serde<W: Saved>(format: Format, direction: Direction) -> Box<dyn Case> {
    case(direction, move |world: &W| format.save(world), move |bytes| format.load::<W>(bytes))
}

/// hecs, with its column format, which it offers as the fast one.
pub fn hecs(format: Format, direction: Direction) -> Entry {
    Entry::new("hecs", move || through_serde::<Hecs>(format, direction))
}

struct Hecs(World);

impl Saved for Hecs {
    fn of(entities: impl ExactSizeIterator<Item = Full>) -> Self {
        Self(entities.collect())
    }

    fn visit(&mut self, visit: impl FnMut((&Transform, &Position, &Rotation, &Velocity))) {
        let query = self.0.query_mut::<(&Transform, &Position, &Rotation, &Velocity)>();
        query.into_iter().for_each(visit);
    }
}

impl Serialize for Hecs {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        column::serialize(&self.0, &mut Columns(Vec::new()), serializer)
    }
}

impl<'de> Deserialize<'de> for Hecs {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        column::deserialize(&mut Columns(Vec::new()), deserializer).map(Self)
    }
}

/// The columns of the table being read.
struct Columns(Vec<Id>);

macro_rules! impl_contexts {
    ($($C:ident)*) => {
        #[derive(Serialize, Deserialize)]
        enum Id { $($C,)* }

        impl column::SerializeContext for Columns {
            fn component_count(&self, table: &Archetype) -> usize {
                table.component_types().len()
            }

            fn serialize_component_ids<S: SerializeTuple>(
                &mut self,
                table: &Archetype,
                mut out: S,
            ) -> Result<S::Ok, S::Error> {
                $(column::try_serialize_id::<$C, _, _>(table, &Id::$C, &mut out)?;)*
                out.end()
            }

            fn serialize_components<S: SerializeTuple>(
                &mut self,
                table: &Archetype,
                mut out: S,
            ) -> Result<S::Ok, S::Error> {
                $(column::try_serialize::<$C, _>(table, &mut out)?;)*
                out.end()
            }
        }

        impl column::DeserializeContext for Columns {
            fn deserialize_component_ids<'de, A: SeqAccess<'de>>(
                &mut self,
                mut ids: A,
            ) -> Result<ColumnBatchType, A::Error> {
                let mut batch = ColumnBatchType::new();
                self.0.clear();
                while let Some(id) = ids.next_element()? {
                    match id { $(Id::$C => batch.add::<$C>(),)* };
                    self.0.push(id);
                }
                Ok(batch)
            }

            fn deserialize_components<'de, A: SeqAccess<'de>>(
                &mut self,
                count: u32,
                mut columns: A,
                batch: &mut ColumnBatchBuilder,
            ) -> Result<(), A::Error> {
                self.0.iter().try_for_each(|id| match id {
                    $(Id::$C => column::deserialize_column::<$C, _>(count, &mut columns, batch),)*
                })
            }
        }
    };
}
impl_contexts!(Transform Position Rotation Velocity);

/// As many entities as a snapshot has, with other values, so that the digest shows the copy.
pub fn stale(count: usize) -> impl ExactSizeIterator<Item = Full> {
    (count..2 * count).map(Full::nth)
}

/// `clone_from` of `count` full entities into a warm world.
pub fn restore<W: Saved + Clone>(count: usize) -> Box<dyn Case> {
    Steps::repeat(
        (W::of((0..count).map(Full::nth)), W::of(stale(count))),
        |(source, copy)| copy.clone_from(source),
        |(_, copy)| copy.digest(),
    )
}
