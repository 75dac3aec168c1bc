//! Worlds inside a file. Version 1 of a save or a replay holds each as JSON, and later versions
//! as the base64 of [`to_bytes`](ecs_core::Saves::to_bytes).

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use ecs_core::Load;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::{World, table};

/// The most entities that a file may make room for. A world leaves gaps between unlike entities.
const MOST_SLOTS: usize = 3 * table::MOST_OBJECTS;
/// The most memory that the worlds of one file may take.
const MOST_MEMORY: usize = 256 << 20;

pub(super) fn to_text(bytes: &[u8]) -> String {
    BASE64_STANDARD.encode(bytes)
}

pub(super) fn from_texts(texts: &[String]) -> Result<Vec<World>> {
    let read = |text: &String| {
        let bytes = BASE64_STANDARD.decode(text).context("its world is not base64")?;
        playable(Load::<World>::new().memory_limit(MOST_MEMORY / texts.len()).read_bytes(&bytes)?)
    };
    texts.iter().map(read).collect()
}

/// The library vouches for the world's structure, and this for its values.
pub(super) fn playable(world: World) -> Result<World> {
    let problems = table::check_saved(&world);
    ensure!(problems.is_empty(), "{}", problems.join("; "));
    Ok(world)
}

/// The part of a world in JSON that says how much memory it needs, which can be far more than the
/// file's size suggests: a slot is two bytes there, and has room for every component here.
#[derive(Deserialize)]
pub(super) struct Footprint {
    bound: Option<usize>,
    generations: Vec<IgnoredAny>,
}

pub(super) fn check_room(worlds: &[Footprint]) -> Result<()> {
    let slots: usize = worlds.iter().map(|world| world.generations.len().max(64)).sum();
    ensure!(slots <= MOST_SLOTS, "it has room for {slots} entities, and the limit is {MOST_SLOTS}");
    // The game writes no bound, and every copy for the rewind would reserve all of one.
    if let Some(bound) = worlds.iter().find_map(|world| world.bound) {
        bail!("it reserves room for {bound} entities, and may reserve none");
    }
    Ok(())
}
