//! The high scores.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow};
use demo_shell::storage;
use serde::{Deserialize, Serialize};

use super::format::{self, Format, TooNew};
use super::identity::TableId;
use super::save::GameId;
use crate::table::Origin;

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

/// A line of the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Entry {
    score: u64,
    assisted: bool,
    /// Set if the game was saved, and so can end again in any later run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    game: Option<GameId>,
}

impl Entry {
    fn high_score(&self) -> HighScore {
        HighScore { score: self.score, assisted: self.assisted }
    }
}

/// A finished game that is offered to the list.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ending {
    pub score: HighScore,
    pub game: Option<GameId>,
    pub precedence: Precedence,
}

/// How an ending stands to the other endings of its game. One game must not fill the list.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Precedence {
    /// The game has not ended before.
    First,
    /// It was rewound from its end, and this ending replaces the last rewound one, if there is one.
    Rewound(Option<HighScore>),
    /// It was loaded. If it is on the list already, this ending can only improve an assisted entry.
    Loaded,
}

impl Ending {
    /// Gives the place that it takes, from 0.
    fn enter(self, list: &mut Vec<Entry>) -> Option<usize> {
        let HighScore { score, assisted } = self.score;
        let is_same_game = |entry: &Entry| entry.game.is_some() && entry.game == self.game;
        let rival = list.iter().position(|entry| match self.precedence {
            _ if entry.assisted && assisted && is_same_game(entry) => true,
            Precedence::Rewound(earlier) => Some(entry.high_score()) == earlier,
            Precedence::First | Precedence::Loaded => false,
        });
        let is_listed =
            matches!(self.precedence, Precedence::Loaded) && list.iter().any(is_same_game);
        match rival {
            Some(place) if list[place].score < score => _ = list.remove(place),
            None if !is_listed && score > 0 => {}
            _ => return None,
        }
        let place = list.partition_point(|other| other.score >= score);
        list.insert(place, Entry { score, assisted, game: self.game });
        list.truncate(ScoreFile::PLACES);
        (place < ScoreFile::PLACES).then_some(place)
    }
}

type Lists = BTreeMap<String, Vec<Entry>>;

/// The best games on each table, and the file that keeps them.
#[derive(Debug)]
pub struct ScoreFile {
    path: PathBuf,
    /// What the file held when it was last read or written.
    stored: Lists,
    /// The games that have yet to reach the file, each with its table's keys.
    unwritten: Vec<(Vec<String>, Ending)>,
    /// Both together.
    shown: BTreeMap<String, Vec<HighScore>>,
    /// Whether the file holds something that this release must not replace.
    read_only: bool,
}

impl ScoreFile {
    /// How many scores are kept for each table.
    pub const PLACES: usize = 5;

    /// The scores kept in `folder`. There are none until [`refresh`](Self::refresh) reads them.
    pub fn new(folder: &Path) -> Self {
        Self {
            path: folder.join(SCORE_FILE),
            stored: Lists::new(),
            unwritten: Vec::new(),
            shown: BTreeMap::new(),
            read_only: false,
        }
    }

    /// A table's scores, best first.
    pub fn of(&self, table: &str) -> &[HighScore] {
        self.shown.get(table).map_or(&[], Vec::as_slice)
    }

    /// A table's scores, which start from any that an earlier release kept under another key.
    pub(crate) fn of_table(&self, table: TableId) -> &[HighScore] {
        table.keys().iter().map(|key| self.of(key)).find(|it| !it.is_empty()).unwrap_or_default()
    }

    /// Whether a score on show could not be written, and would be lost with this run.
    pub(crate) fn has_unwritten(&self) -> bool {
        !self.unwritten.is_empty()
    }

    /// Reads the file. A damaged one is set aside under another name. One that cannot be read, or
    /// is from a newer release, is left as it is and never written. Each of these is an error.
    pub fn refresh(&mut self) -> Result<()> {
        let read = self.read();
        self.merge();
        read
    }

    /// Adds a game to the file as it is now, since another window may have written it. Gives the
    /// game's place from 0, if it has one, and whatever went wrong with the file. A game that
    /// cannot be written now is written with the next.
    pub fn record(&mut self, table: &str, score: HighScore) -> (Option<usize>, Vec<Error>) {
        let ending = Ending { score, game: None, precedence: Precedence::First };
        self.record_ending(TableId { title: table, origin: &Origin::BuiltIn }, ending)
    }

    pub(crate) fn record_ending(
        &mut self,
        table: TableId,
        ending: Ending,
    ) -> (Option<usize>, Vec<Error>) {
        self.unwritten.push((table.keys(), ending));
        let (place, problems) = self.flush();
        if place.is_none() {
            self.unwritten.pop();
        }
        (place, problems)
    }

    /// Tries to write the games that are still unwritten, and gives the last one's place.
    pub(crate) fn flush(&mut self) -> (Option<usize>, Vec<Error>) {
        // No other window may write between the reading and the writing.
        let lock = storage::lock(&self.path);
        let mut problems = Vec::from_iter(self.read().err());
        let (lists, place) = self.merge();
        if self.read_only {
            return (place, problems);
        }
        let written = match &lock {
            _ if lists == self.stored => Ok(()),
            Ok(_) => SCORES.write(&self.path, &lists),
            Err(error) => Err(anyhow!("Cannot write {}: {error}", self.path.display())),
        };
        match written {
            Ok(()) => (self.stored, self.unwritten) = (lists, Vec::new()),
            Err(error) => problems.push(error),
        }
        (place, problems)
    }

    /// Shows the stored and the unwritten games together. Gives that, and the last one's place.
    fn merge(&mut self) -> (Lists, Option<usize>) {
        let (mut lists, mut place) = (self.stored.clone(), None);
        for (keys, ending) in &self.unwritten {
            let earlier = keys.iter().filter_map(|key| lists.get(key)).find(|it| !it.is_empty());
            let mut list = earlier.cloned().unwrap_or_default();
            place = ending.enter(&mut list);
            if place.is_some() {
                lists.insert(keys[0].clone(), list);
            }
        }
        let scores = |list: &[Entry]| list.iter().map(Entry::high_score).collect();
        self.shown = lists.iter().map(|(key, list)| (key.clone(), scores(list))).collect();
        (lists, place)
    }

    fn read(&mut self) -> Result<()> {
        let decoded = match storage::read(&self.path) {
            Ok(bytes) => SCORES.decode(&bytes),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(self.stored.clone()),
            Err(error) => return Err(self.leave_alone(error.into())),
        };
        self.read_only = false;
        match decoded {
            Ok(lists) => self.stored = lists,
            Err(error) if error.is::<TooNew>() => return Err(self.leave_alone(error)),
            Err(damage) => return Err(self.set_aside(damage)),
        }
        for list in self.stored.values_mut() {
            list.sort_by_key(|entry| std::cmp::Reverse(entry.score));
        }
        Ok(())
    }

    fn leave_alone(&mut self, cause: Error) -> Error {
        self.read_only = true;
        cause.context(self.path.display().to_string()).context("High scores will not be saved")
    }

    fn set_aside(&mut self, damage: Error) -> Error {
        let damage = damage.context(self.path.display().to_string());
        match format::set_aside(&self.path).with_context(|| format!("{damage:#}")) {
            Ok(name) => {
                damage.context(format!("The score file was damaged, and is set aside as {name}"))
            }
            Err(error) => self.leave_alone(error),
        }
    }
}
