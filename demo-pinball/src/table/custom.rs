//! A player's own table, named on the command line or dropped on the game.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use demo_shell::DroppedFile;
use ecs_tiled::Source;

use super::{Error, Loaded, Origin, Watcher, load};

const WHAT_TO_DROP: &str =
    "Drop a .replay file, or one .tmx or .tmj map with the files that it uses";

/// A table from a player's own map.
pub(crate) struct Custom {
    pub loaded: Loaded,
    /// What messages call the map.
    pub path: PathBuf,
    pub origin: Origin,
    /// Only a map on this machine's disk can be watched.
    pub watcher: Option<Watcher>,
}

impl Custom {
    pub fn on_disk(path: &Path) -> Result<Self, Error> {
        let mut watcher = Watcher::new(path.to_owned());
        let (loaded, origin) = (watcher.load()?, Origin::on_disk(path));
        Ok(Self { loaded, path: path.to_owned(), origin, watcher: Some(watcher) })
    }

    /// The error is short enough to show over the game. The terminal gets every problem.
    pub fn dropped(files: &[DroppedFile]) -> Result<Self> {
        let is_map = |file: &&DroppedFile| {
            let extension = file.path.extension().unwrap_or_default();
            extension.eq_ignore_ascii_case("tmx") || extension.eq_ignore_ascii_case("tmj")
        };
        let map = match Vec::from_iter(files.iter().filter(is_map))[..] {
            [map] => map,
            [] => bail!("That is neither a replay nor a table. {WHAT_TO_DROP}"),
            ref maps => {
                bail!("That is {} tables. Drop one, with the files that it uses", maps.len())
            }
        };
        // A browser gives no full paths, and only the files that were dropped.
        if map.path.is_absolute() {
            return Self::on_disk(&map.path).map_err(|error| anyhow!(briefly(&error)));
        }
        let source = files.iter().fold(Source::embedded(&map.path, &map.bytes), |source, file| {
            source.with_file(&file.path, &file.bytes)
        });
        let loaded = load(source, &map.path).map_err(|error| {
            let advice =
                "If the table uses templates or pictures, drop their folder along with it.";
            anyhow!("{advice}\n{}", briefly(&error))
        })?;
        let origin = Origin::on_page(&map.path, &map.bytes);
        Ok(Self { loaded, path: map.path.clone(), origin, watcher: None })
    }
}

/// The first problem, and how many follow.
fn briefly(error: &Error) -> String {
    let mut problems = error.problems.lines();
    let first = problems.next().unwrap_or_default();
    match problems.count() {
        0 => first.to_owned(),
        more => {
            eprintln!("error: {error}");
            format!("{first} (and {more} more)")
        }
    }
}
