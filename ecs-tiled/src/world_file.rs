//! `.world` files, which lay several maps side by side.

use crate::limits::{Exceeded, FILES, PATTERN_BYTES, PATTERNS};
use crate::paths::beside;
use crate::problem::{Fault, quote};
use crate::read::{Files, parse_json, whole};
use crate::{Error, ProblemKind, Source};
use regex_lite::RegexBuilder;
use serde::Deserialize;
use std::path::PathBuf;

/// The maps of a `.world` file, with their places. The maps themselves are not read.
///
/// ```
/// use ecs_tiled::{Map, Source, WorldFile};
///
/// let world = r#"{"maps": [{"fileName": "cave.tmx", "x": 640, "y": 0, "width": 320, "height": 240}]}"#;
/// let source = Source::embedded("all.world", world).with_file("cave.tmx", r#"<map width="20"/>"#);
/// let cave = &WorldFile::read(&source)?.maps[0];
/// assert_eq!((cave.position, Map::read(&cave.source)?.width), ([640, 0], 20));
/// # Ok::<(), ecs_tiled::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WorldFile {
    /// Those that it lists, and then those that each pattern matches, in order of name.
    pub maps: Vec<PlacedMap>,
}

/// One map of a [`WorldFile`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlacedMap {
    /// The map's file.
    pub path: PathBuf,
    /// The map, with the files, project and options of the world's own source.
    pub source: Source,
    /// Its top-left corner in the world, in pixels.
    pub position: [i32; 2],
    /// Its width and height in pixels. Zero if the file does not say.
    pub size: [u32; 2],
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a world")]
struct File {
    #[serde(rename = "type")]
    sort: String,
    maps: Option<Vec<Listed>>,
    patterns: Option<Vec<Pattern>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a map's name and place")]
struct Listed {
    file_name: String,
    #[serde(default, deserialize_with = "whole")]
    x: i32,
    #[serde(default, deserialize_with = "whole")]
    y: i32,
    #[serde(default, deserialize_with = "whole")]
    width: u32,
    #[serde(default, deserialize_with = "whole")]
    height: u32,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a pattern")]
struct Pattern {
    regexp: String,
    #[serde(deserialize_with = "whole")]
    multiplier_x: Option<i32>,
    #[serde(deserialize_with = "whole")]
    multiplier_y: Option<i32>,
    #[serde(deserialize_with = "whole")]
    offset_x: i32,
    #[serde(deserialize_with = "whole")]
    offset_y: i32,
    #[serde(deserialize_with = "whole")]
    map_width: Option<u32>,
    #[serde(deserialize_with = "whole")]
    map_height: Option<u32>,
}

impl WorldFile {
    /// Reads the file that `source` names. Patterns match the files beside it, on disk or embedded.
    pub fn read(source: &Source) -> Result<Self, Error> {
        maps(source).map(|maps| Self { maps }).map_err(|fault| Error::in_file(&source.map, [fault]))
    }
}

fn maps(source: &Source) -> Result<Vec<PlacedMap>, Fault> {
    let mut files = Files::new(source);
    let file: File = parse_json(&files.text(&source.map)?)?;
    if file.sort != "world" && file.maps.is_none() && file.patterns.is_none() {
        return Err(Fault::error(ProblemKind::Syntax, "this JSON is not a Tiled world"));
    }
    let mut maps = Vec::new();
    let mut place = |name: &str, position, size| {
        if maps.len() >= FILES {
            return Err(Exceeded(format!("the world has more than the limit of {FILES} maps")));
        }
        let path = beside(&source.map, name);
        let source = Source { map: path.clone(), ..source.clone() };
        maps.push(PlacedMap { path, source, position, size });
        Ok(())
    };
    for (map, number) in file.maps.unwrap_or_default().into_iter().zip(1..) {
        if matches!(map.file_name.rsplit(['/', '\\']).next().map(str::trim), Some("" | "." | ".."))
        {
            let message =
                format!("map {number}: `fileName` {} names no file", quote(&map.file_name));
            return Err(Fault::error(ProblemKind::InvalidValue, message));
        }
        place(&map.file_name, [map.x, map.y], [map.width, map.height])?;
    }
    let patterns = file.patterns.unwrap_or_default();
    if patterns.len() > PATTERNS {
        let message = format!("the world has more than the limit of {PATTERNS} patterns");
        return Err(Exceeded(message).into());
    }
    let names = if patterns.is_empty() { Vec::new() } else { files.neighbours(&source.map) };
    for pattern in patterns {
        let fault = |cause: &str| {
            let message = format!("pattern {}: {cause}", quote(&pattern.regexp));
            Fault::error(ProblemKind::InvalidValue, message)
        };
        let regex = RegexBuilder::new(&pattern.regexp).size_limit(PATTERN_BYTES).build();
        let regex = regex.map_err(|error| fault(&error.to_string()))?;
        if regex.captures_len() != 3 {
            return Err(fault("it needs two groups, which capture x and y"));
        }
        let step = [pattern.multiplier_x, pattern.multiplier_y].map(|step| step.unwrap_or(1));
        let size = [pattern.map_width, pattern.map_height];
        let size = [0, 1].map(|i| size[i].unwrap_or(step[i].unsigned_abs()));
        for (name, found) in names.iter().filter_map(|name| Some((name, regex.captures(name)?))) {
            let axis = |i: usize, offset: i32| {
                let index: i32 = found.get(i + 1)?.as_str().parse().ok()?;
                index.checked_mul(step[i])?.checked_add(offset)
            };
            let position = axis(0, pattern.offset_x).zip(axis(1, pattern.offset_y));
            let no_place = || fault(&format!("{} gives no place that fits 32 bits", quote(name)));
            place(name, position.ok_or_else(no_place)?.into(), size)?;
        }
    }
    Ok(maps)
}
