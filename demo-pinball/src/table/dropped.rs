//! Finds a table among the files that a player dropped on the game.

use std::path::Path;

use anyhow::{Result, anyhow, bail};
use demo_shell::DroppedFile;
use ecs_tiled::Source;

use super::{Loaded, Watcher, load};

/// The table, the name of its map, and a watcher if that is on this machine's disk.
pub(crate) fn load_dropped(files: &[DroppedFile]) -> Result<(Loaded, &Path, Option<Watcher>)> {
    let is_map = |file: &&DroppedFile| {
        let extension = file.path.extension().unwrap_or_default();
        extension.eq_ignore_ascii_case("tmx") || extension.eq_ignore_ascii_case("tmj")
    };
    let map = match Vec::from_iter(files.iter().filter(is_map))[..] {
        [map] => map,
        [] => bail!("That is neither a replay nor a table (a .tmx or .tmj file)"),
        ref maps => bail!("That is {} tables. Drop one, with the files that it uses", maps.len()),
    };
    // A browser gives no full paths, and only the files that were dropped.
    if map.path.is_absolute() {
        let mut watcher = Watcher::new(map.path.clone());
        return Ok((watcher.load()?, &map.path, Some(watcher)));
    }
    let source = files.iter().fold(Source::embedded(&map.path, &map.bytes), |source, file| {
        source.with_file(&file.path, &file.bytes)
    });
    let advice = "If the table uses templates or pictures, drop their folder along with it.";
    let loaded = load(source, &map.path).map_err(|error| anyhow!("{error}\n{advice}"))?;
    Ok((loaded, &map.path, None))
}
