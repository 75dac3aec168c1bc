//! The high scores.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result};
use demo_shell::storage;
use serde::{Deserialize, Serialize};

use super::{Format, TableId, TooNew};

/// The name of the score file in the data folder.
pub const SCORE_FILE: &str = "scores.json";

const SCORES: Format = Format { name: "pinball-scores", version: 1 };

/// One finished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HighScore {
    /// The final score.
    pub score: u64,
    /// Whether the game was rewound or loaded from a save.
    pub assisted: bool,
}

/// The best games on each table, and the file that keeps them.
#[derive(Debug)]
pub struct ScoreFile {
    path: PathBuf,
    tables: BTreeMap<String, Vec<HighScore>>,
    /// Whether the file holds something that this release must not replace.
    read_only: bool,
}

impl ScoreFile {
    /// How many scores are kept for each table.
    pub const PLACES: usize = 5;

    /// The scores kept in `folder`. There are none until [`refresh`](Self::refresh) reads them.
    pub fn new(folder: &Path) -> Self {
        Self { path: folder.join(SCORE_FILE), tables: BTreeMap::new(), read_only: false }
    }

    /// A table's scores, best first.
    pub fn of(&self, table: &str) -> &[HighScore] {
        self.tables.get(table).map_or(&[], Vec::as_slice)
    }

    /// A table's scores, which start from any that were stored under its title alone.
    pub(crate) fn of_table(&self, table: TableId) -> &[HighScore] {
        match self.of(&table.key()) {
            [] if table.owns_title() => self.of(table.title),
            own => own,
        }
    }

    /// Reads the file. A damaged one is set aside under another name. One that cannot be read, or
    /// is from a newer release, is left as it is and never written. Each of these is an error.
    pub fn refresh(&mut self) -> Result<()> {
        let decoded = match storage::read(&self.path) {
            Ok(bytes) => SCORES.decode(&bytes),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(self.tables.clone()),
            Err(error) => return Err(self.leave_alone(error.into())),
        };
        self.read_only = false;
        match decoded {
            Ok(tables) => self.tables = tables,
            Err(error) if error.is::<TooNew>() => return Err(self.leave_alone(error)),
            Err(damage) => return Err(self.set_aside(damage)),
        }
        for scores in self.tables.values_mut() {
            scores.sort_by_key(|entry| std::cmp::Reverse(entry.score));
        }
        Ok(())
    }

    /// Adds a game to the file as it is now, since another window may have written it. Gives the
    /// game's place from 0, if it has one, and whatever went wrong with the file.
    pub fn record(&mut self, table: &str, entry: HighScore) -> (Option<usize>, Vec<Error>) {
        self.record_over(TableId { title: table, file: None }, entry, None)
    }

    /// As [`record`](Self::record), but the entry takes the place of `superseded`.
    pub(crate) fn record_over(
        &mut self,
        table: TableId,
        entry: HighScore,
        superseded: Option<HighScore>,
    ) -> (Option<usize>, Vec<Error>) {
        let mut problems = Vec::from_iter(self.refresh().err());
        let mut scores = self.of_table(table).to_vec();
        if let Some(place) = scores.iter().position(|&other| Some(other) == superseded) {
            scores.remove(place);
        }
        let place = scores.partition_point(|other| other.score >= entry.score);
        if place >= Self::PLACES || entry.score == 0 {
            return (None, problems);
        }
        scores.insert(place, entry);
        scores.truncate(Self::PLACES);
        self.tables.insert(table.key(), scores);
        if !self.read_only {
            problems.extend(SCORES.write(&self.path, &self.tables).err());
        }
        (Some(place), problems)
    }

    fn leave_alone(&mut self, cause: Error) -> Error {
        self.read_only = true;
        cause.context(self.path.display().to_string()).context("High scores will not be saved")
    }

    fn set_aside(&mut self, damage: Error) -> Error {
        let mut names = (1..).map(|n| self.path.with_extension(format!("damaged-{n}.json")));
        let aside = names.find(|name| !storage::exists(name)).expect("names never end");
        let damage = damage.context(self.path.display().to_string());
        match storage::rename(&self.path, &aside).with_context(|| format!("{damage:#}")) {
            Ok(()) => {
                let name = aside.file_name().unwrap_or_default().display();
                damage.context(format!("The score file was damaged, and is set aside as {name}"))
            }
            Err(error) => self.leave_alone(error),
        }
    }
}
