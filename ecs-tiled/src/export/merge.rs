//! Which of a project's types are the game's, and how they are brought up to date.
//!
//! Tiled drops keys that it does not know when it saves a project. So the record of what was
//! exported is itself a custom type: an enum, the manifest, whose values are the names.

use super::colors::paint;
use super::paths::Respeller;
use crate::problem::Fault;
use crate::read::parse_json;
use crate::types::ToTiled;
use crate::{Color, ProblemKind};
use serde::Serialize;
use serde_json::{Map, Value as Json, json};
use std::collections::{HashMap, HashSet};
use std::path::Path;

const MANIFEST: &str = "ecs-tiled exports (do not edit)";
/// The manifest's first value.
const VERSION: &str = "format: 1";
const HIDDEN: &str = "hidden: ";
/// A project that any version of Tiled saved has at least one of these.
const PROJECT_KEYS: [&str; 6] = [
    "automappingRulesFile",
    "commands",
    "compatibilityVersion",
    "extensionsPath",
    "folders",
    "propertyTypes",
];

pub(super) fn manifest<'a>(types: &[Json], hidden: impl Iterator<Item = &'a str>) -> Json {
    let mut hidden: Vec<_> = hidden.map(|name| format!("{HIDDEN}{name}")).collect();
    hidden.sort();
    let names = [VERSION].into_iter().chain(types.iter().map(name));
    ToTiled::enumeration(MANIFEST, names.chain(hidden.iter().map(String::as_str)))
}

fn name(custom: &Json) -> &str {
    custom["name"].as_str().unwrap_or("")
}

pub(crate) struct ProjectFile {
    other_keys: Map<String, Json>,
    types: Vec<Json>,
    /// The manifest's values.
    listed: HashSet<String>,
}

impl ProjectFile {
    pub(super) fn new() -> Self {
        let other_keys = Map::from_iter([("folders".to_owned(), json!(["."]))]);
        Self { other_keys, types: Vec::new(), listed: HashSet::new() }
    }

    pub fn parse(text: &str) -> Result<Self, Fault> {
        if text.trim().is_empty() {
            return Ok(Self::new());
        }
        let not_a_project = || Fault::error(ProblemKind::Syntax, "this is not a Tiled project");
        if !text.trim_start().starts_with('{') {
            return Err(not_a_project());
        }
        let mut other_keys: Map<String, Json> = parse_json(text)?;
        if !other_keys.is_empty() && !PROJECT_KEYS.iter().any(|&key| other_keys.contains_key(key)) {
            return Err(not_a_project());
        }
        let types = match other_keys.remove("propertyTypes") {
            // Maps, tilesets and templates have a `type`.
            _ if other_keys.contains_key("type") => return Err(not_a_project()),
            Some(Json::Array(types)) if types.iter().all(Json::is_object) => types,
            None => Vec::new(),
            Some(_) => return Err(not_a_project()),
        };
        let manifest = types.iter().find(|custom| name(custom) == MANIFEST);
        let values =
            manifest.and_then(|manifest| manifest["values"].as_array()).into_iter().flatten();
        let listed = values.filter_map(|value| Some(value.as_str()?.to_owned())).collect();
        Ok(Self { other_keys, types, listed })
    }

    /// Whether the last export wrote this type.
    pub fn is_exported(&self, name: &str) -> bool {
        name == MANIFEST || self.listed.contains(name)
    }

    /// Whether the last export hid this component or archetype.
    pub fn is_hidden(&self, name: &str) -> bool {
        self.listed.contains(&format!("{HIDDEN}{name}"))
    }

    /// The names of the types that differ here, or that are missing although others were exported.
    pub fn outdated(&self, types: &[Json], path: &Path) -> Vec<String> {
        let paths = &Respeller::new(path, types);
        let here: HashMap<_, _> =
            self.types.iter().rev().map(|custom| (name(custom), custom)).collect();
        let is_outdated = |custom: &&Json| match here.get(name(custom)) {
            Some(here) => !covers(here, custom, paths),
            None => !self.listed.is_empty(),
        };
        types
            .iter()
            .filter(is_outdated)
            .map(name)
            .filter(|&name| name != MANIFEST)
            .map(Into::into)
            .collect()
    }

    /// Replaces the game's types with these, and says whether that changed anything.
    pub(super) fn merge(
        &mut self,
        types: Vec<Json>,
        path: &Path,
        colors: impl Fn(&str) -> Option<Color>,
    ) -> Result<bool, Vec<Fault>> {
        let paths = &Respeller::new(path, &types);
        let wanted: HashMap<_, _> = types.iter().map(|custom| (name(custom), custom)).collect();
        let clashes: Vec<_> = (self.types.iter())
            .filter(|here| !self.is_exported(name(here)))
            .filter(|here| {
                wanted.get(name(here)).is_some_and(|custom| !covers(here, custom, paths))
            })
            .map(|here| {
                let message = format!(
                    "the project's own type `{}` has the name of one of the game's; \
                     rename or delete it in Tiled's Custom Types Editor",
                    name(here)
                );
                Fault::error(ProblemKind::Duplicate, message)
            })
            .collect();
        if !clashes.is_empty() {
            return Err(clashes);
        }

        let mut merged = self.types.clone();
        merged.retain(|here| wanted.contains_key(name(here)) || !self.is_exported(name(here)));
        // Two types with one id crash Tiled. The user's keep theirs.
        let own = merged.iter().filter(|here| !wanted.contains_key(name(here)));
        let mut taken: HashSet<_> = own.filter_map(|here| here["id"].as_i64()).collect();
        let mut last = self.types.iter().filter_map(|here| here["id"].as_i64()).fold(0, i64::max);
        let first_new = merged.len();
        for custom in &types {
            let index = merged.iter().position(|here| name(here) == name(custom));
            let index = index.unwrap_or_else(|| {
                merged.push(json!({}));
                merged.len() - 1
            });
            let here = &mut merged[index];
            update(here, custom, paths);
            if !here["id"].as_i64().is_some_and(|id| id > 0 && taken.insert(id)) {
                last = last.saturating_add(1);
                here["id"] = last.into();
            }
        }
        paint(&mut merged, first_new, |name| colors(name).filter(|_| wanted.contains_key(name)));
        let changed = merged != self.types;
        self.types = merged;
        Ok(changed)
    }

    /// Sorted keys and four spaces, as Tiled writes it.
    pub(super) fn into_bytes(mut self) -> Vec<u8> {
        self.other_keys.insert("propertyTypes".to_owned(), self.types.into());
        let mut bytes = Vec::new();
        let formatter = serde_json::ser::PrettyFormatter::with_indent(b"    ");
        let mut serializer = serde_json::Serializer::with_formatter(&mut bytes, formatter);
        self.other_keys.serialize(&mut serializer).expect("JSON values serialise into memory");
        bytes.push(b'\n');
        bytes
    }
}

/// Leaves the id, the colour and whatever else the editor added.
fn update(here: &mut Json, custom: &Json, paths: &Respeller<'_>) {
    if covers(here, custom, paths) {
        return;
    }
    if here["type"] != custom["type"] {
        *here = json!({ "id": here["id"] });
    }
    for (key, value) in custom.as_object().into_iter().flatten() {
        here[key] = value.clone();
    }
}

fn covers(here: &Json, custom: &Json, paths: &Respeller<'_>) -> bool {
    let [here, custom] = [here, custom].map(|custom| paths.custom_type(custom));
    custom.as_object().into_iter().flatten().all(|(key, value)| same(&here[key], value))
}

/// Tiled saves `1.0` as `1`.
fn same(a: &Json, b: &Json) -> bool {
    match (a, b) {
        (Json::Number(a), Json::Number(b)) => a.as_f64() == b.as_f64(),
        (Json::Array(a), Json::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b))
        }
        (Json::Object(a), Json::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| same(a, b)))
        }
        _ => a == b,
    }
}
