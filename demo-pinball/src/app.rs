//! The game as the shell sees it, with all that touches files or the screen.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use demo_shell::{Buttons, Canvas, Event, Host, Key, Launch, Pilot, Style, Value};
use ecs_core::prelude::*;
use glam::Vec2;

use crate::arcade::{Arcade, Mode};
use crate::buttons::{LAUNCH, START};
use crate::render::{self, Inspector, Renderer, Scene};
use crate::resources::{Faults, Game, Phase, TICK_RATE, Tick};
use crate::storage::{self, HighScore, ScoreFile};
use crate::table::{self, Builtin, Watcher};
use crate::{Bot, World, controls};

/// How long the bot admires its score before it starts again.
const BOT_PAUSE_TICKS: u32 = 5 * TICK_RATE;

/// What the command line chooses.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The built-in table to start on.
    pub builtin: Builtin,
    /// A Tiled map to play instead of the built-in tables.
    pub table: Option<PathBuf>,
    /// Where high scores and the save are kept. Without one, nothing is kept.
    pub data_folder: Option<PathBuf>,
}

/// The whole game, for [`demo_shell::run`].
pub struct Pinball {
    arcade: Arcade,
    bot: Bot,
    renderer: Renderer,
    inspector: Option<Inspector>,
    watcher: Option<Watcher>,
    /// Why the latest edit of the table was refused.
    table_error: Option<String>,
    scores: Option<ScoreFile>,
    /// Where the game that just ended came among the high scores, from 0.
    rank: Option<usize>,
    save_path: Option<PathBuf>,
    /// Messages that wait for the next frame.
    notices: Vec<String>,
}

impl Pinball {
    /// Loads the tables and starts in the attract mode.
    pub fn new(launch: Launch<'_>, options: Options) -> Result<Self> {
        let mut watcher = None;
        let tables = match (launch.setup, options.table) {
            (Some(setup), _) => storage::unpack_tables(setup).context("the replay's tables")?,
            (None, Some(path)) => {
                let loaded = watcher.insert(Watcher::new(path)).load()?;
                loaded.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
                vec![loaded.world]
            }
            (None, None) => {
                let others = Builtin::value_variants().iter().filter(|&&it| it != options.builtin);
                [options.builtin].iter().chain(others).map(|it| it.load()).collect()
            }
        };
        let folder = options.data_folder;
        let scores = folder.as_deref().filter(|_| launch.pilot == Pilot::Human).map(ScoreFile::new);
        let mut game = Self {
            arcade: Arcade::new(tables, launch.seed).context("the replay holds no table")?,
            bot: Bot::new(launch.seed),
            renderer: Renderer::default(),
            inspector: None,
            watcher,
            table_error: None,
            scores,
            rank: None,
            save_path: folder.map(|folder| folder.join(storage::SAVE_FILE)),
            notices: Vec::new(),
        };
        if let Some(Err(error)) = game.scores.as_mut().map(ScoreFile::refresh) {
            game.report(&error);
        }
        Ok(game)
    }

    /// The world on screen.
    pub fn world(&self) -> &World {
        &self.arcade.world
    }

    /// Why the latest edit of the table was refused, for as long as that is on screen.
    pub fn table_error(&self) -> Option<&str> {
        self.table_error.as_deref()
    }

    /// The entity that the debug view is listing.
    pub fn inspected(&self) -> Option<Entity> {
        self.inspector.as_ref()?.selected
    }

    /// The terminal gets the whole story, and the screen as much as fits on a line.
    fn report(&mut self, error: &anyhow::Error) {
        eprintln!("{error:#}");
        self.notices.push(error.to_string());
    }

    fn record_score(&mut self) {
        let score = self.world().resource::<Game>().score;
        let entry = HighScore { score, assisted: self.arcade.assisted };
        let Some(scores) = &mut self.scores else { return };
        let (rank, problems) = scores.record(table::name(&self.arcade.world), entry);
        self.rank = rank;
        problems.iter().for_each(|problem| self.report(problem));
    }

    fn save_path(&self) -> Result<&PathBuf> {
        self.save_path.as_ref().context("There is no data folder to keep a save in")
    }

    fn save(&self, host: &mut Host) -> Result<()> {
        ensure!(self.arcade.in_game(), "Start a game before you save");
        storage::write_save(self.save_path()?, self.world())?;
        host.notify("Saved. F9 comes back here.");
        Ok(())
    }

    fn load(&mut self, host: &mut Host) -> Result<()> {
        let saved = storage::read_save(self.save_path()?)?;
        if host.replace_state("loading a save") {
            self.arcade.resume(saved);
            host.notify("Loaded.");
        }
        Ok(())
    }

    fn reload_table(&mut self, host: &mut Host) {
        match self.watcher.as_mut().and_then(Watcher::poll) {
            Some(Ok(loaded)) if host.replace_state("reloading the table") => {
                self.arcade.replace_table(loaded.world);
                self.table_error = None;
                loaded.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
                host.notify(match loaded.warnings.len() {
                    0 => "Table reloaded.",
                    _ => "Table reloaded, with warnings: see the terminal.",
                });
            }
            Some(Err(error)) => {
                eprintln!("error: {error}");
                self.table_error = Some(error.to_string());
            }
            _ => {}
        }
    }
}

impl demo_shell::Game for Pinball {
    const NAME: &str = "pinball";
    const TITLE: &str = "Pinball";
    const SIZE: (u32, u32) = render::SIZE;
    const STYLE: Style = Style::Smooth;
    const CONTROLS: &[(Key, demo_shell::Button)] = controls::KEYS;
    const TICKS_PER_SECOND: u32 = TICK_RATE;

    fn tick(&mut self, input: demo_shell::Input) {
        self.arcade.tick(input);
        match self.arcade.mode {
            Mode::GameOver(0) => self.record_score(),
            Mode::GameOver(_) => {}
            _ => self.rank = None,
        }
    }

    fn autoplay(&mut self, last: demo_shell::Input) -> Buttons {
        match self.arcade.mode {
            Mode::Playing | Mode::Rewinding => self.bot.play(&self.arcade.world).into(),
            Mode::GameOver(..BOT_PAUSE_TICKS) => Buttons::NONE,
            Mode::GameOver(_) | Mode::Attract => Buttons::NONE.with_if(START, !last.held(START)),
        }
    }

    fn unattended(&mut self, _last: demo_shell::Input) -> Buttons {
        let ready = self.world().resource::<Game>().phase == Phase::Ready;
        let pulling = ready && self.world().resource::<Tick>().0 % (2 * TICK_RATE) < TICK_RATE;
        Buttons::NONE.with_if(START, self.arcade.mode == Mode::Attract).with_if(LAUNCH, pulling)
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let name = table::name(&self.arcade.world);
        let scene = Scene {
            arcade: &self.arcade,
            high_scores: self.scores.as_ref().map_or(&[], |scores| scores.of(name)),
            rank: self.rank,
            inspector: self.inspector.as_ref(),
            error: self.table_error.as_deref(),
        };
        self.renderer.draw(canvas, &scene);
    }

    fn score(&self) -> u64 {
        match self.arcade.mode {
            Mode::Attract => 0,
            _ => self.world().resource::<Game>().score,
        }
    }

    fn is_over(&self) -> bool {
        matches!(self.arcade.mode, Mode::GameOver(_))
    }

    fn checksum(&self) -> u64 {
        self.world().checksum()
    }

    fn details(&self) -> Vec<(&'static str, Value)> {
        let Faults { escaped, stuck } = *self.world().resource();
        let table = table::name(self.world());
        vec![("escaped", escaped.into()), ("stuck", stuck.into()), ("table", table.into())]
    }

    fn setup(&self) -> Vec<u8> {
        storage::pack_tables(self.arcade.tables())
    }

    fn event(&mut self, event: Event, host: &mut Host) {
        let mut done = Ok(());
        match (event, &mut self.inspector) {
            (Event::Key(Key::F5), _) => done = self.save(host),
            (Event::Key(Key::F9), _) => done = self.load(host),
            (Event::Key(Key::F1), None) => self.inspector = Some(Inspector::default()),
            (Event::Key(Key::F1), Some(_)) => {
                self.inspector = None;
                host.resume();
            }
            (Event::Key(Key::KeyN) | Event::Repeat(Key::KeyN), Some(_)) => host.step(),
            (Event::Click { x, y }, Some(inspector)) => {
                inspector.click(&self.arcade.world, Vec2::new(x, y));
            }
            _ => {}
        }
        if let Err(error) = done {
            self.report(&error);
        }
    }

    fn frame(&mut self, host: &mut Host) {
        self.reload_table(host);
        self.notices.drain(..).for_each(|notice| host.notify(notice));
    }
}
