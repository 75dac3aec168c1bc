//! Saving and loading in each format that is tested.

use ecs_core::prelude::*;
use ecs_core::{LoadError, Loadable};
use serde::Serialize;
use serde_json::Value;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Json,
    /// JSON by way of `serde_json::Value`, which sorts the fields and so puts the version last.
    Value,
    Ron,
    Postcard,
}

impl Format {
    pub const ALL: [Self; 4] = [Self::Json, Self::Value, Self::Ron, Self::Postcard];

    pub fn save(self, world: &impl Serialize) -> Vec<u8> {
        match self {
            Self::Json => serde_json::to_vec(world).unwrap(),
            Self::Value => serde_json::to_value(world).unwrap().to_string().into(),
            Self::Ron => ron::to_string(world).unwrap().into(),
            Self::Postcard => postcard::to_allocvec(world).unwrap(),
        }
    }

    pub fn load<W: Loadable>(self, bytes: &[u8]) -> Result<W, LoadError> {
        match self {
            Self::Json => W::load(&mut serde_json::Deserializer::from_slice(bytes)),
            Self::Value => W::load(serde_json::from_slice::<Value>(bytes).unwrap()),
            Self::Ron => W::load(&mut ron::Deserializer::from_bytes(bytes).unwrap()),
            Self::Postcard => W::load(&mut postcard::Deserializer::from_bytes(bytes)),
        }
    }

    /// Saves one world and opens the save as another.
    #[track_caller]
    pub fn reopen<W: Loadable>(self, world: &impl Serialize) -> W {
        match self.load(&self.save(world)) {
            Ok(world) => world,
            Err(error) => panic!("{self:?}: {error}"),
        }
    }

    /// The message with which `W` refuses these bytes.
    #[track_caller]
    pub fn refusal<W: Loadable>(self, bytes: &[u8]) -> String {
        match self.load::<W>(bytes) {
            Ok(_) => panic!("{self:?}: the save opened"),
            Err(error) => error.to_string(),
        }
    }
}

/// The world that a save of `world` gives after an edit by hand. `edit` sees one generation for
/// each slot, where the file has runs.
pub fn edited<W: Loadable + Serialize>(
    world: &W,
    edit: impl FnOnce(&mut Value),
) -> Result<W, LoadError> {
    let mut save = serde_json::to_value(world).unwrap();
    let runs: Vec<(u32, usize)> = serde_json::from_value(save["generations"].take()).unwrap();
    save["generations"] = runs.iter().flat_map(|&(value, count)| vec![value; count]).collect();
    edit(&mut save);
    for generation in save["generations"].as_array_mut().unwrap() {
        *generation = serde_json::json!([generation, 1]);
    }
    W::load(save)
}
