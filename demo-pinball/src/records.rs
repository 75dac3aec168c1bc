//! A player's high scores and saves, kept apart by table.

use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, bail, ensure};
use demo_shell::Pilot;
use ecs_core::prelude::*;

use crate::arcade::Arcade;
use crate::resources::Game;
use crate::storage::{self, HighScore, SAVE_FILE, ScoreFile, TableId};
use crate::{World, table};

pub(crate) struct Records {
    folder: Option<PathBuf>,
    /// Only a person's scores are kept.
    scores: Option<ScoreFile>,
    /// The full path of the map in play, unless the tables are the built-in ones.
    table_file: Option<PathBuf>,
    /// The best ending of the latest game, and that game's [`Arcade::edition`].
    entered: Option<(u32, HighScore)>,
}

impl Records {
    pub fn new(folder: Option<PathBuf>, pilot: Pilot) -> Self {
        let scores = folder.as_deref().filter(|_| pilot == Pilot::Human).map(ScoreFile::new);
        Self { folder, scores, table_file: None, entered: None }
    }

    /// From now on, the table in play is the one in this map.
    pub fn use_file(&mut self, path: &Path) {
        // A file that was dropped on a page has no full path, and goes by its name.
        self.table_file = Some(path.canonicalize().unwrap_or_else(|_| path.to_owned()));
    }

    /// Reads the high scores.
    pub fn refresh(&mut self) -> Result<()> {
        self.scores.as_mut().map_or(Ok(()), ScoreFile::refresh)
    }

    pub fn high_scores(&self, world: &World) -> &[HighScore] {
        self.scores.as_ref().map_or(&[], |scores| scores.of_table(self.id(world)))
    }

    /// Enters a game that has just ended, and gives its place and any trouble with the file.
    ///
    /// A game that is rewound from its end can end many times. Only a better ending counts, and it
    /// replaces the last rewound one, so that one game cannot fill the list.
    pub fn enter(&mut self, arcade: &Arcade) -> (Option<usize>, Vec<Error>) {
        let score = arcade.world.resource::<Game>().score;
        let entry = HighScore { score, assisted: arcade.assisted };
        let earlier = self.entered.filter(|&(game, _)| game == arcade.edition).map(|(_, it)| it);
        let better = earlier.is_none_or(|earlier| score > earlier.score);
        let Some(scores) = self.scores.as_mut().filter(|_| better) else {
            return (None, Vec::new());
        };
        self.entered = Some((arcade.edition, entry));
        let table = TableId::new(&arcade.world, self.table_file.as_deref());
        scores.record_over(table, entry, earlier.filter(|earlier| earlier.assisted))
    }

    pub fn save(&self, arcade: &Arcade) -> Result<()> {
        ensure!(arcade.in_game(), "Start a game before you save");
        storage::write_save(&self.path(self.id(&arcade.world).save_file())?, &arcade.world)
    }

    /// The save of the table on screen. A built-in table that has none gives way to one that has.
    pub fn load(&self, arcade: &Arcade) -> Result<World> {
        let read = |file| {
            let path = self.path(file)?;
            demo_shell::storage::exists(&path).then(|| storage::read_save(&path)).transpose()
        };
        let table = self.id(&arcade.world);
        if let Some(saved) = read(table.save_file())? {
            return Ok(saved);
        }
        let mut shared = if table.owns_title() { read(SAVE_FILE.into())? } else { None };
        if let Some(saved) = shared.take_if(|saved| table::name(saved) == table.title) {
            return Ok(saved);
        }
        if table.file.is_none() {
            let others = arcade.tables().iter().map(|other| read(self.id(other).save_file()));
            if let Some(saved) = others.filter_map(Result::transpose).chain(shared.map(Ok)).next() {
                return saved;
            }
        }
        bail!("There is no save of this table yet: F5 makes one")
    }

    fn id<'a>(&'a self, world: &'a World) -> TableId<'a> {
        TableId::new(world, self.table_file.as_deref())
    }

    fn path(&self, file: PathBuf) -> Result<PathBuf> {
        Ok(self.folder.as_ref().context("There is no data folder to keep a save in")?.join(file))
    }
}
