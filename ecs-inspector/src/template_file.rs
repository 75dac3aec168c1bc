//! Writing the templates' edits as a file that `load_templates` takes.

use crate::Inspect;
use crate::value::Home;
use ecs_core::reflect::Value;
use ecs_core::{ByName, Ecs, Mask, TemplateFiles};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

/// The declared archetypes, and then the kinds that files have defined.
pub fn archetypes<W: Ecs>(world: &W) -> impl Iterator<Item = &str> {
    W::archetypes().iter().map(|info| info.name()).chain(world.kind_names())
}

/// An archetype's saved components.
pub fn homes<W: Ecs>(world: &W, archetype: &str) -> impl Iterator<Item = Home> + use<W> {
    let mask = world.template_prefab(archetype).map_or(Mask::EMPTY, |prefab| prefab.mask());
    let saved = mask.iter().filter(|info| !info.is_transient());
    let archetype = Arc::<str>::from(archetype);
    saved.map(move |info| Home::Template(archetype.clone(), info.name()))
}

/// The templates' components that differ, with their values in each world.
pub fn differences<W: Inspect>(old: &W, new: &W) -> Vec<(Home, Value, Value)> {
    let all = archetypes(new).flat_map(|name| homes(new, name));
    let read = |home: Home| {
        let (old, new) = (old.value(home.place()).ok()?, new.value(home.place()).ok()?);
        Some((home, old, new))
    };
    all.filter_map(read).filter(|(_, old, new)| !old.same(new)).collect()
}

/// JSON that gives only what differs from the declaration.
///
/// In a file, an edit to a parent reaches its children, but in the panel it does not. So the file is
/// tried on a copy, and grows until it gives each template just as it is.
pub fn edits<W: Inspect>(world: &W) -> Result<String, String> {
    let mut file: BTreeMap<String, BTreeMap<&str, Value>> = BTreeMap::new();
    let mut trial = world.clone();
    loop {
        let text = serde_json::to_string_pretty(&file).map_err(|error| error.to_string())?;
        let loaded = trial.load_templates(&mut serde_json::Deserializer::from_str(&text));
        loaded.map_err(|error| format!("JSON cannot hold the edits: {error}"))?;
        let wrong = differences(&trial, world);
        let Some(first) = wrong.first().map(|(home, ..)| home.name()) else {
            return Ok(text + "\n");
        };
        let mut has_grown = false;
        for (home, old, new) in wrong {
            let Home::Template(archetype, name) = home else { continue };
            let entries = file.entry(archetype.to_string()).or_default();
            let patch = if entries.contains_key(name) { new } else { changed_fields(&old, new) };
            has_grown |= entries.get(name).is_none_or(|given| !given.same(&patch));
            entries.insert(name, patch);
        }
        if !has_grown {
            return Err(format!("JSON cannot hold the value of `{first}`"));
        }
    }
}

fn changed_fields(old: &Value, new: Value) -> Value {
    match (old, new) {
        (Value::Struct(old), Value::Struct(new)) => {
            let change = |(name, new)| match old.iter().find(|field| field.0 == name) {
                Some((_, old)) => (!old.same(&new)).then(|| (name, changed_fields(old, new))),
                None => Some((name, new)),
            };
            Value::Struct(new.into_iter().filter_map(change).collect())
        }
        (_, new) => new,
    }
}

/// Replaces a file in one step, so that a crash leaves the old text or the new.
pub fn write(path: &Path, text: &str) -> io::Result<()> {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    if path.exists() && !path.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    let folder = path.parent().filter(|folder| folder.is_dir());
    let folder = folder.ok_or_else(|| io::Error::other("its folder does not exist"))?;
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    draft.write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}
