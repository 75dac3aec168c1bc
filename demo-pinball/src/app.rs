//! The game as the shell sees it, with all that touches files or the screen.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use demo_shell::{
    Buttons, Canvas, DroppedFile, Event, Host, Key, Launch, Pilot, Sounds, Style, Value,
};
use ecs_core::prelude::*;
use glam::Vec2;

use crate::arcade::{Arcade, Mode};
use crate::buttons::{LAUNCH, RESTART, START};
use crate::debugger::Debugger;
use crate::records::Records;
use crate::render::{self, Prompts, Renderer, Scene};
use crate::resources::{Faults, Game, Phase, TICK_RATE, Tick};
use crate::rules::Revision;
use crate::storage;
use crate::table::{self, Builtin, Gallery, Loaded, Watcher};
use crate::{Bot, World, controls, review, sound, touch};

/// How long the bot admires its score before it starts again.
const BOT_PAUSE_TICKS: u32 = 5 * TICK_RATE;

/// What the command line chooses.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The built-in table to start on.
    pub builtin: Builtin,
    /// A Tiled map to play instead of the built-in tables.
    pub table: Option<PathBuf>,
    /// Where high scores and saves are kept. Without one, nothing is kept.
    pub data_folder: Option<PathBuf>,
}

/// The whole game, for [`demo_shell::run`].
pub struct Pinball {
    arcade: Arcade,
    bot: Bot,
    renderer: Renderer,
    gallery: Gallery,
    prompts: &'static Prompts,
    debugger: Debugger,
    watcher: Option<Watcher>,
    /// Why the latest edit of the table was refused.
    table_error: Option<String>,
    records: Records,
    /// Where the game that just ended came among the high scores, from 0.
    rank: Option<usize>,
    /// Messages that wait for the next frame.
    notices: Vec<String>,
}

impl Pinball {
    /// Loads the tables and starts in the attract mode.
    pub fn new(launch: Launch<'_>, options: Options) -> Result<Self> {
        let mut watcher = None;
        let mut records = Records::new(options.data_folder, launch.pilot);
        let (tables, gallery) = match (launch.setup, options.table) {
            (Some(setup), _) => storage::unpack_tables(setup).context("the replay's tables")?,
            (None, Some(path)) => {
                let loaded = watcher.insert(Watcher::new(path.clone())).load()?;
                warn(&loaded, &path);
                records.use_file(&path);
                (vec![loaded.world], loaded.gallery)
            }
            (None, None) => {
                let others = Builtin::value_variants().iter().filter(|&&it| it != options.builtin);
                let tables = [options.builtin].iter().chain(others).map(|it| it.load()).collect();
                (tables, Gallery::default())
            }
        };
        let arcade = Arcade::new(tables, launch.seed, Revision::numbered(launch.revision));
        let mut game = Self {
            arcade: arcade.context("the replay holds no table")?,
            bot: Bot::new(launch.seed),
            renderer: Renderer::default(),
            gallery,
            prompts: &Prompts::KEYS,
            debugger: Debugger::new(),
            watcher,
            table_error: None,
            records,
            rank: None,
            notices: Vec::new(),
        };
        if let Err(error) = game.records.refresh() {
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
        self.debugger.inspector.selected().filter(|_| self.debugger.is_open())
    }

    /// The terminal gets the whole story, and the screen as much as fits on a line.
    fn report(&mut self, error: &anyhow::Error) {
        eprintln!("{error:#}");
        self.notices.push(error.to_string());
    }

    fn record_score(&mut self) {
        let (rank, problems) = self.records.enter(&self.arcade);
        self.rank = rank;
        problems.iter().for_each(|problem| self.report(problem));
    }

    fn save(&self, host: &mut Host) -> Result<()> {
        // A replay's table may be anybody's, under any title.
        ensure!(host.pilot() != Pilot::Replay, "Not during a replay: saving");
        self.records.save(&self.arcade)?;
        host.notify("Saved. F9 comes back here.");
        Ok(())
    }

    fn load(&mut self, host: &mut Host) -> Result<()> {
        let saved = self.records.load(&self.arcade)?;
        if host.replace_state("loading a save") {
            self.arcade.resume(saved);
            host.notify("Loaded.");
        }
        Ok(())
    }

    fn reload_table(&mut self, host: &mut Host) {
        let Some(watcher) = &mut self.watcher else { return };
        match watcher.poll() {
            Some(Ok(loaded)) if host.replace_state("reloading the table") => {
                let warnings = warn(&loaded, watcher.path());
                self.arcade.replace_table(loaded.world);
                (self.gallery, self.table_error) = (loaded.gallery, None);
                host.notify(match warnings.len() {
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

/// Prints and returns what can be said about a table without playing it.
fn warn(loaded: &Loaded, path: &Path) -> Vec<String> {
    let found = review::at_a_glance(&loaded.world).into_iter();
    let found = found.map(|warning| format!("{}: {warning}", path.display()));
    let warnings: Vec<_> = loaded.warnings.iter().cloned().chain(found).collect();
    warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    warnings
}

impl demo_shell::Game for Pinball {
    const NAME: &str = "pinball";
    const TITLE: &str = "Pinball";
    const SIZE: (u32, u32) = render::SIZE;
    const STYLE: Style = Style::Smooth;
    const CONTROLS: &[(Key, demo_shell::Button)] = controls::KEYS;
    const TICKS_PER_SECOND: u32 = TICK_RATE;
    const REVISION: u32 = Revision::LATEST as u32;
    const CHECKSUMS_SINCE: u32 = Revision::First as u32;
    const RESTART: Option<demo_shell::Button> = Some(RESTART);
    const HAS_PANEL: bool = true;

    fn tick(&mut self, input: demo_shell::Input) {
        self.renderer.before_tick(&self.arcade);
        self.debugger.tick(&mut self.arcade, input);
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
        let scene = Scene {
            arcade: &self.arcade,
            gallery: &self.gallery,
            prompts: self.prompts,
            high_scores: self.records.high_scores(&self.arcade.world),
            rank: self.rank,
            debugger: Some(&self.debugger).filter(|debugger| debugger.is_open()),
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
        storage::pack_tables(self.arcade.tables(), &self.gallery)
    }

    fn event(&mut self, event: Event, host: &mut Host) {
        let mut done = Ok(());
        match event {
            Event::Key(Key::F5) => done = self.save(host),
            Event::Key(Key::F9) => done = self.load(host),
            // A window's shell takes this key itself, but another caller may hand it over.
            Event::Key(Key::F1) => host.toggle_panel(),
            _ => {}
        }
        self.debugger.follow(&self.arcade, host);
        self.debugger.event(event, &mut self.arcade, host);
        if let Err(error) = done {
            self.report(&error);
        }
    }

    fn panel(&mut self, ui: &mut demo_shell::egui::Ui, host: &mut Host) {
        self.debugger.follow(&self.arcade, host);
        self.debugger.show(ui, &mut self.arcade, host);
        if !ui.input(|input| input.pointer.any_down()) && self.debugger.take_needs_paint() {
            self.renderer.repaint();
        }
    }

    fn frame(&mut self, host: &mut Host) {
        self.prompts = if host.has_touch() { &Prompts::TOUCH } else { &Prompts::KEYS };
        self.reload_table(host);
        self.debugger.follow(&self.arcade, host);
        self.notices.drain(..).for_each(|notice| host.notify(notice));
    }

    fn sounds(&mut self, sounds: &mut Sounds) {
        if let Some(before) = self.arcade.played_from() {
            sound::play(before, self.world(), sounds);
        }
    }

    fn is_in_play(&self) -> bool {
        self.arcade.in_game()
    }

    fn touch(&self, x: f32, y: f32) -> Buttons {
        touch::buttons(&self.arcade, Vec2::new(x, y))
    }

    fn open(&mut self, files: &[DroppedFile], host: &mut Host) -> Result<()> {
        let (loaded, path, watcher) = table::load_dropped(files)?;
        if host.replace_state("opening a table") {
            // A page has no terminal in sight.
            warn(&loaded, path).into_iter().take(3).for_each(|warning| host.notify(warning));
            self.records.use_file(path);
            self.arcade.switch_to(loaded.world);
            (self.gallery, self.watcher, self.table_error) = (loaded.gallery, watcher, None);
        }
        Ok(())
    }
}
