//! A world's templates, and writing their edits as a file that `load_templates` takes.

use crate::Inspect;
use crate::value::Home;
use ecs_core::reflect::Value;
use ecs_core::{ByName, Ecs, Mask, TemplateFiles};
use std::collections::{BTreeMap, HashSet};
use std::fmt::Display;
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

/// A file's archetypes, each with its keys and their values.
type Entries = BTreeMap<String, BTreeMap<String, Value>>;

/// JSON that gives what differs from the declaration: the changed fields, and every kind whole.
pub fn edits<W: Inspect>(world: &W) -> Result<String, String> {
    let everything = Value::of(&world.template_file()).map_err(|error| error.to_string())?;
    let everything: Entries =
        keys(everything).map(|(name, entry)| (name, keys(entry).collect())).collect();
    // JSON cannot hold every field by itself, but `template_file` has a spelling for every component.
    grow(world, &everything, Grain::Fields).or_else(|_| grow(world, &everything, Grain::Components))
}

fn keys(map: Value) -> impl Iterator<Item = (String, Value)> {
    let entries = if let Value::Map(entries) = map { entries } else { Vec::new() };
    entries.into_iter().filter_map(|(key, value)| Some((key.to().ok()?, value)))
}

/// How little of a value a file may give.
#[derive(Clone, Copy, PartialEq)]
enum Grain {
    Fields,
    Components,
}

/// In a file, an edit to a parent reaches its children, but in the panel it does not. So the file is
/// tried on a copy, and grows until it gives each template just as it is.
fn grow<W: Inspect>(world: &W, everything: &Entries, grain: Grain) -> Result<String, String> {
    let kinds = world.kind_names().filter_map(|name| everything.get_key_value(name));
    let mut file: Entries = kinds.map(|(name, entry)| (name.clone(), entry.clone())).collect();
    let (mut trial, mut given_whole) = (world.clone(), HashSet::new());
    loop {
        let refuse = |error: &dyn Display| format!("JSON cannot hold the edits: {error}");
        let text = serde_json::to_string_pretty(&file).map_err(|error| refuse(&error))?;
        let read = serde_json::from_str(&text).map_err(|error| refuse(&error))?;
        trial.load_templates([&read]).map_err(|error| refuse(&error))?;
        let wrong = differences(&trial, world);
        let Some(first) = wrong.first().map(|(home, ..)| home.name()) else {
            return Ok(text + "\n");
        };
        let mut has_grown = false;
        for (home, old, new) in wrong {
            let Home::Template(archetype, name) = &home else { continue };
            if given_whole.contains(&home) {
                continue;
            }
            has_grown = true;
            let entry = file.entry(archetype.to_string()).or_default();
            if entry.remove(*name).is_none() && grain == Grain::Fields {
                entry.insert((*name).into(), changed_fields(&old, new));
            } else {
                let all = everything.get(&**archetype).into_iter().flatten();
                let whole = all.filter(|(key, _)| key.split(':').next() == Some(name));
                entry.extend(whole.map(|(key, value)| (key.clone(), value.clone())));
                given_whole.insert(home);
            }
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
