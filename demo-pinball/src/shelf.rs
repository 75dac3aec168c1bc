//! Where the arcade's tables come from: the built-in ones, and after them at most one map of the
//! player's own, which is reloaded when it is saved.

use std::path::{Path, PathBuf};

use demo_shell::Host;

use crate::World;
use crate::arcade::Arcade;
use crate::review;
use crate::table::{self, Custom, Gallery, Loaded, Origin, Watcher};

#[derive(Default)]
pub(crate) struct Shelf {
    /// The pictures of every table.
    pub gallery: Gallery,
    /// Why the latest edit of the map was refused.
    pub error: Option<String>,
    /// How many of the arcade's tables come before the player's own.
    built_in: usize,
    origin: Option<Origin>,
    watcher: Option<Watcher>,
}

impl Shelf {
    /// For tables that have no file: the built-in ones, or a replay's.
    pub fn new(tables: &[World], gallery: Gallery) -> Self {
        Self { gallery, built_in: tables.len(), ..Self::default() }
    }

    /// Where the table on screen came from.
    pub fn origin(&self, arcade: &Arcade) -> &Origin {
        self.origin
            .as_ref()
            .filter(|_| arcade.chosen() >= self.built_in)
            .unwrap_or(&Origin::BuiltIn)
    }

    /// Which of the arcade's tables a saved game belongs to.
    pub fn index_of(&self, saved: &World, arcade: &Arcade) -> usize {
        let is_same = |table: &World| table::name(table) == table::name(saved);
        match self.origin(arcade) {
            Origin::BuiltIn => arcade.tables()[..self.built_in].iter().position(is_same),
            _ => None,
        }
        .unwrap_or(arcade.chosen())
    }

    /// The files that the player's own table was read from.
    pub fn files(&self) -> Vec<PathBuf> {
        self.watcher.iter().flat_map(Watcher::files).map(Path::to_owned).collect()
    }

    /// Takes in the player's own table, in place of any earlier one. Gives the table, its place
    /// among the arcade's, and the warnings about it.
    pub fn stock(&mut self, custom: Custom) -> (World, usize, Vec<String>) {
        let Custom { loaded, path, origin, watcher } = custom;
        let warnings = warn(&loaded, &path);
        (self.gallery, self.error) = (loaded.gallery, None);
        (self.origin, self.watcher) = (Some(origin), watcher);
        (loaded.world, self.built_in, warnings)
    }

    /// Loads the player's own table again if any of its files has been saved.
    pub fn reload(&mut self, arcade: &mut Arcade, host: &mut Host) {
        let Some(watcher) = &mut self.watcher else { return };
        match watcher.poll() {
            Some(Ok(loaded)) if host.replace_state("reloading the table") => {
                let warnings = warn(&loaded, watcher.path());
                arcade.replace_table(self.built_in, loaded.world);
                (self.gallery, self.error) = (loaded.gallery, None);
                host.notify(match warnings.len() {
                    0 => "Table reloaded.",
                    _ => "Table reloaded, with warnings: see the terminal.",
                });
            }
            Some(Err(error)) => {
                eprintln!("error: {error}");
                self.error = Some(error.to_string());
            }
            _ => {}
        }
    }
}

/// Prints and returns what can be said about a table without playing it.
fn warn(loaded: &Loaded, path: &Path) -> Vec<String> {
    let found = review::at_a_glance(&loaded.world).into_iter();
    let found = found.map(|warning| format!("{}: {warning}", path.display()));
    let warnings: Vec<_> = loaded.warnings.iter().cloned().chain(found).collect();
    warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    warnings
}
