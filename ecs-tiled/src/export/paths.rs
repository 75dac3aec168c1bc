//! The editor spells a default path its own way when it saves a project: `./a.ogg` becomes `a.ogg`.

use crate::paths::normalize;
use serde_json::Value as Json;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// Gives each path in a custom type one spelling, so that two types can be compared.
pub(super) struct Respeller<'a> {
    /// The project's.
    folder: PathBuf,
    /// The members of each of the game's classes, since a class value has no types of its own.
    classes: HashMap<&'a str, &'a [Json]>,
}

impl<'a> Respeller<'a> {
    pub fn new(project: &Path, types: &'a [Json]) -> Self {
        let folder = std::path::absolute(project).as_deref().unwrap_or(project).with_file_name("");
        let members =
            |class: &'a Json| Some((class["name"].as_str()?, &**class["members"].as_array()?));
        Self { folder, classes: types.iter().filter_map(members).collect() }
    }

    pub fn custom_type(&self, custom: &Json) -> Json {
        let mut custom = custom.clone();
        custom.get_mut("members").into_iter().for_each(|members| self.list(members));
        custom
    }

    /// Members and a list's items each hold their own type beside their value.
    fn list(&self, items: &mut Json) {
        for item in items.as_array_mut().into_iter().flatten() {
            if let Some(mut value) = item.get_mut("value").map(Json::take) {
                self.value(&mut value, item);
                item["value"] = value;
            }
        }
    }

    fn value(&self, value: &mut Json, declared: &Json) {
        match (declared["type"].as_str(), value) {
            (Some("file"), Json::String(path)) if !path.is_empty() => {
                let full = normalize(&self.folder.join(path.replace('\\', "/")));
                *path = full.to_string_lossy().into_owned();
            }
            (Some("list"), items) => self.list(items),
            (Some("class"), Json::Object(values)) => {
                let class =
                    declared["propertyType"].as_str().and_then(|name| self.classes.get(name));
                for member in class.copied().unwrap_or_default() {
                    if let Some(value) = member["name"].as_str().and_then(|n| values.get_mut(n)) {
                        self.value(value, member);
                    }
                }
            }
            _ => {}
        }
    }
}
