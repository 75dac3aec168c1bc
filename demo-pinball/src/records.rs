//! A player's high scores and saves, kept apart by table.

use std::path::PathBuf;

use anyhow::{Context, Error, Result, bail, ensure};
use demo_shell::Pilot;
use ecs_core::prelude::*;

use crate::arcade::Arcade;
use crate::resources::Game;
use crate::storage::{
    self, Ending, GameId, HighScore, Precedence, SAVE_FILE, Save, ScoreFile, TableId,
};
use crate::table::{self, Builtin, Origin};

pub(crate) struct Records {
    folder: Option<PathBuf>,
    pilot: Pilot,
    /// Only a person's scores are kept.
    scores: Option<ScoreFile>,
    career: Career,
}

/// What has become of one game so far.
#[derive(Default)]
struct Career {
    /// Its [`Arcade::edition`].
    edition: u32,
    /// Set once it has been saved or loaded.
    id: Option<GameId>,
    is_loaded: bool,
    best_ending: Option<HighScore>,
}

impl Records {
    pub fn new(folder: Option<PathBuf>, pilot: Pilot) -> Self {
        let scores = folder.as_deref().filter(|_| pilot == Pilot::Human).map(ScoreFile::new);
        Self { folder, pilot, scores, career: Career::default() }
    }

    /// Whether a person is playing, who alone may save and set high scores.
    pub fn are_a_persons(&self) -> bool {
        self.pilot == Pilot::Human
    }

    /// Reads the high scores.
    pub fn refresh(&mut self) -> Result<()> {
        self.scores.as_mut().map_or(Ok(()), ScoreFile::refresh)
    }

    pub fn high_scores(&self, table: TableId) -> &[HighScore] {
        self.scores.as_ref().map_or(&[], |scores| scores.of_table(table))
    }

    /// Whether a high score could not be written.
    pub fn has_unwritten(&self) -> bool {
        self.scores.as_ref().is_some_and(ScoreFile::has_unwritten)
    }

    /// Tries once more to write such scores.
    pub fn flush(&mut self) -> Vec<Error> {
        let scores = self.scores.as_mut().filter(|scores| scores.has_unwritten());
        scores.map_or_else(Vec::new, |scores| scores.flush().1)
    }

    /// The built-in table that the player chose last. Only a person's run follows that, so that a
    /// seed always gives the bot the same game.
    pub fn last_table(&self) -> Option<Builtin> {
        storage::last_table(self.folder.as_ref().filter(|_| self.pilot == Pilot::Human)?)
    }

    /// Has the next run open on this table, if it is built in.
    pub fn remember(&self, table: TableId) {
        let is_built_in =
            *table.origin == Origin::BuiltIn && Builtin::TITLES.contains(&table.title);
        if let Some(folder) = &self.folder
            && is_built_in
            && self.pilot == Pilot::Human
            && let Err(error) = storage::remember_table(folder, table.title)
        {
            eprintln!("{error:#}");
        }
    }

    /// Enters a game that has just ended, and gives its place and any trouble with the file.
    pub fn enter(&mut self, arcade: &Arcade, origin: &Origin) -> (Option<usize>, Vec<Error>) {
        let points = arcade.world.resource::<Game>().score;
        let score = HighScore { score: points, assisted: arcade.assisted };
        let career = self.career(arcade);
        let precedence = match career.best_ending {
            Some(earlier) if earlier.score >= points => return (None, Vec::new()),
            _ if career.is_loaded => Precedence::Loaded,
            Some(earlier) => Precedence::Rewound(Some(earlier).filter(|it| it.assisted)),
            None => Precedence::First,
        };
        career.best_ending = Some(score);
        let ending = Ending { score, game: career.id, precedence };
        let Some(scores) = &mut self.scores else { return (None, Vec::new()) };
        scores.record_ending(TableId::new(&arcade.world, origin), ending)
    }

    pub fn save(&mut self, arcade: &Arcade, origin: &Origin) -> Result<()> {
        // A replay's table may be anybody's, under any title.
        ensure!(self.pilot != Pilot::Replay, "Not during a replay: saving");
        ensure!(self.pilot == Pilot::Human, "Not while the bot plays: saving");
        ensure!(arcade.in_game(), "Start a game before you save");
        let table = TableId::new(&arcade.world, origin);
        let id = *self.career(arcade).id.get_or_insert_with(|| GameId::of(&arcade.world));
        Save::write(&self.path(table.save_file(&table.key()))?, &arcade.world, id)?;
        self.remember(table);
        Ok(())
    }

    /// The save of the table on screen.
    pub fn load(&self, arcade: &Arcade, origin: &Origin) -> Result<Save> {
        let read = |file| {
            let path = self.path(file)?;
            demo_shell::storage::exists(&path).then(|| Save::read(&path)).transpose()
        };
        let table = TableId::new(&arcade.world, origin);
        for key in table.keys() {
            if let Some(save) = read(table.save_file(&key))? {
                return Ok(save);
            }
        }
        // The one save of version 0.1 may be of a map that is gone. It must still open somewhere:
        // on a built-in table, when there is no game for it to replace.
        let takes_any = *origin == Origin::BuiltIn && !arcade.in_game();
        if table.owns_title()
            && let Some(save) = read(SAVE_FILE.into())?
            && (takes_any || table::name(&save.world) == table.title)
        {
            return Ok(save);
        }
        bail!("There is no save of this table")
    }

    /// Notes that the game now on screen was loaded from a save.
    pub fn note_load(&mut self, arcade: &Arcade, id: GameId) {
        let edition = arcade.edition;
        self.career = Career { edition, id: Some(id), is_loaded: true, best_ending: None };
    }

    fn career(&mut self, arcade: &Arcade) -> &mut Career {
        if self.career.edition != arcade.edition {
            self.career = Career { edition: arcade.edition, ..Career::default() };
        }
        &mut self.career
    }

    fn path(&self, file: PathBuf) -> Result<PathBuf> {
        Ok(self.folder.as_ref().context("There is no data folder to keep a save in")?.join(file))
    }
}
