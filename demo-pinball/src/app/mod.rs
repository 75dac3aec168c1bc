//! The game for one as the shell sees it, with all that touches files or the screen.

mod commands;

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::ValueEnum;
use demo_shell::{
    Buttons, Canvas, DroppedFile, Event, Host, Key, Launch, Pilot, Sounds, Style, Value,
};
use ecs_core::prelude::*;
use glam::Vec2;

use crate::arcade::{Arcade, Mode};
use crate::buttons::{LAUNCH, RESTART, START};
use crate::debugger::Debugger;
use crate::history::REWIND_TICKS;
use crate::layout::{DESK_SIZE, Layout};
use crate::menu::Menu;
use crate::records::Records;
use crate::render::{self, Hands, Prompts, Renderer, Scene};
use crate::resources::{Game, TICK_RATE};
use crate::rules::Revision;
use crate::shelf::Shelf;
use crate::storage::{self, TableId};
use crate::table::{Builtin, Custom, Gallery};
use crate::{Bot, World, bot, controls, sound, summary, touch};
use commands::Question;

/// What the command line chooses.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The built-in table to start on. Without one, a person starts on the one they chose last.
    pub builtin: Option<Builtin>,
    /// A Tiled map to play instead of the built-in tables.
    pub table: Option<PathBuf>,
    /// Where high scores and saves are kept. Without one, nothing is kept.
    pub data_folder: Option<PathBuf>,
}

/// The whole game for one player, for [`demo_shell::start`].
pub struct Pinball {
    arcade: Arcade,
    shelf: Shelf,
    bot: Bot,
    renderer: Renderer,
    /// The layout of the last frame, which is the one that a finger lands on.
    layout: Layout,
    prompts: Prompts,
    menu: Option<Menu>,
    question: Option<Question>,
    debugger: Debugger,
    records: Records,
    /// Where the game that just ended came among the high scores, from 0.
    rank: Option<usize>,
    /// Messages that wait for the next frame.
    notices: Vec<String>,
}

impl Pinball {
    /// Loads the tables and starts in the attract mode.
    pub fn new(launch: Launch<'_>, options: Options) -> Result<Self> {
        let records = Records::new(options.data_folder, launch.pilot);
        let (shelf, tables) = match (launch.setup, options.table) {
            (Some(setup), _) => {
                let (tables, gallery) =
                    storage::unpack_tables(setup).context("the replay's tables")?;
                (Shelf::new(&tables, gallery), tables)
            }
            (None, Some(path)) => {
                let mut shelf = Shelf::default();
                let (table, ..) = shelf.stock(Custom::on_disk(&path)?);
                (shelf, vec![table])
            }
            (None, None) => {
                let first = options.builtin.or_else(|| records.last_table()).unwrap_or_default();
                let others = Builtin::value_variants().iter().filter(|&&it| it != first);
                let tables: Vec<_> = [first].iter().chain(others).map(|it| it.load()).collect();
                (Shelf::new(&tables, Gallery::default()), tables)
            }
        };
        let arcade = Arcade::new(tables, launch.seed, Revision::numbered(launch.revision));
        let mut game = Self {
            arcade: arcade.context("the replay holds no table")?,
            shelf,
            bot: Bot::new(launch.seed),
            renderer: Renderer::default(),
            layout: Layout::default(),
            prompts: Prompts::DESKTOP,
            menu: None,
            question: None,
            debugger: Debugger::new(),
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
        self.shelf.error.as_deref()
    }

    /// The entity that the debug view is listing.
    pub fn inspected(&self) -> Option<Entity> {
        self.debugger.selected()
    }

    /// Changes the world as an edit in the debugger does, and says whether the change passed the
    /// debugger's checks. The game is then assisted, and Undo lists the change as `name`.
    pub fn edit(&mut self, name: &str, host: &mut Host, change: impl FnOnce(&mut World)) -> bool {
        self.debugger.follow(&self.arcade, host);
        let is_made = self.debugger.edit(name, &mut self.arcade, host, change);
        if self.debugger.take_needs_paint() {
            self.renderer.repaint();
        }
        is_made
    }

    /// The terminal gets the whole story, and the screen as much as fits on a line.
    fn report(&mut self, error: &anyhow::Error) {
        eprintln!("{error:#}");
        self.notices.push(error.to_string());
    }

    fn table_id(&self) -> TableId<'_> {
        TableId::new(self.world(), self.shelf.origin(&self.arcade))
    }

    fn record_score(&mut self) {
        let (rank, problems) = self.records.enter(&self.arcade, self.shelf.origin(&self.arcade));
        self.rank = rank;
        problems.iter().for_each(|problem| self.report(problem));
    }
}

impl demo_shell::Game for Pinball {
    const NAME: &str = "pinball";
    const TITLE: &str = "Pinball";
    const SIZE: (u32, u32) = DESK_SIZE;
    const STYLE: Style = Style::Smooth;
    const CONTROLS: &[(Key, demo_shell::Button)] = controls::KEYS;
    const OTHER_KEYS: &[Key] = &[Key::F5, Key::F9];
    const TICKS_PER_SECOND: u32 = TICK_RATE;
    const REVISION: u32 = Revision::LATEST as u32;
    const CHECKSUMS_SINCE: u32 = Revision::First as u32;
    const RESTART: Option<demo_shell::Button> = Some(RESTART);
    const HAS_PANEL: bool = true;

    fn tick(&mut self, input: demo_shell::Input) {
        let chosen = self.arcade.chosen();
        self.renderer.before_tick(&self.arcade.world, self.arcade.edition);
        self.debugger.tick(&mut self.arcade, input);
        if self.arcade.chosen() != chosen {
            self.records.remember(self.table_id());
        }
        match self.arcade.mode {
            Mode::GameOver(0) => self.record_score(),
            Mode::GameOver(_) => {}
            _ => self.rank = None,
        }
    }

    fn autoplay(&mut self, last: demo_shell::Input) -> Buttons {
        match self.arcade.mode {
            Mode::Playing | Mode::Rewinding => self.bot.play(&self.arcade.world).into(),
            Mode::GameOver(..bot::PAUSE_TICKS) => Buttons::NONE,
            Mode::GameOver(_) | Mode::Attract => Buttons::NONE.with_if(START, !last.held(START)),
        }
    }

    fn unattended(&mut self, _last: demo_shell::Input) -> Buttons {
        let starts = Buttons::NONE.with_if(START, self.arcade.mode == Mode::Attract);
        starts.with_if(LAUNCH, bot::plunges_blindly(self.world()))
    }

    fn size_for(&self, room: (f32, f32)) -> (u32, u32) {
        let size = match () {
            () if self.debugger.is_open() => Layout::Desk.size(),
            () if self.menu.is_some() => Vec2::from(room).round(),
            () => Layout::for_room(room.into()).size(),
        };
        size.as_uvec2().into()
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        match &mut self.menu {
            Some(menu) => menu.room = canvas.size().into(),
            None => self.layout = Layout::of_picture(canvas.size().into()),
        }
        let Self { arcade, shelf, records, .. } = &*self;
        let scene = Scene {
            world: &self.arcade.world,
            mode: arcade.mode,
            edition: arcade.edition,
            gallery: &self.shelf.gallery,
            layout: self.layout,
            prompts: Prompts { has_other_tables: arcade.tables().len() > 1, ..self.prompts },
            rewindable: arcade.rewindable() as f32 / REWIND_TICKS as f32,
            high_scores: self
                .records
                .high_scores(TableId::new(&arcade.world, shelf.origin(arcade))),
            rank: self.rank,
            has_unwritten: records.has_unwritten(),
            notice: None,
        };
        if let Some(menu) = &self.menu {
            return render::draw_menu(canvas, menu, &scene, |item| self.is_enabled(item));
        }
        if self.debugger.is_open() {
            self.renderer.draw_table(canvas, &scene);
            self.debugger.draw(canvas, &self.arcade);
        } else {
            self.renderer.draw(canvas, &scene);
        }
        if let Some(error) = self.table_error() {
            render::draw_error(canvas, error);
        }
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
        summary::details(self.world())
    }

    fn setup(&self) -> Vec<u8> {
        storage::pack_tables(self.arcade.tables(), &self.shelf.gallery)
    }

    fn source_files(&self) -> Vec<PathBuf> {
        self.shelf.files()
    }

    fn event(&mut self, event: Event, host: &mut Host) {
        if let Err(error) = self.obey(event, host) {
            self.report(&error);
        }
        self.debugger.follow(&self.arcade, host);
        self.debugger.event(event, &mut self.arcade, host);
    }

    fn panel(&mut self, ui: &mut demo_shell::egui::Ui, host: &mut Host) {
        self.debugger.follow(&self.arcade, host);
        self.debugger.show(ui, &mut self.arcade, host);
        if !ui.input(|input| input.pointer.any_down()) && self.debugger.take_needs_paint() {
            self.renderer.repaint();
        }
    }

    fn frame(&mut self, host: &mut Host) {
        self.prompts = Prompts {
            hands: if host.has_touch() { Hands::Fingers } else { Hands::Keys },
            can_quit: host.can_quit(),
            can_fill_screen: host.can_fill_screen(),
            ..self.prompts
        };
        // The shell's own keys can end the menu's hold, or open the debugger.
        self.menu.take_if(|_| !host.is_paused() || host.panel_is_open());
        self.shelf.reload(&mut self.arcade, host);
        self.debugger.follow(&self.arcade, host);
        self.notices.drain(..).for_each(|notice| host.notify(notice));
    }

    fn finish(&mut self) -> Result<()> {
        self.records.flush().iter().for_each(|problem| eprintln!("{problem:#}"));
        Ok(())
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
        match self.menu {
            Some(_) => Buttons::NONE,
            None => touch::buttons(&self.arcade, self.layout, Vec2::new(x, y)),
        }
    }

    fn open(&mut self, files: &[DroppedFile], host: &mut Host) -> Result<()> {
        let custom = Box::new(Custom::dropped(files)?);
        if self.arcade.has_points_to_lose() && host.pilot() == Pilot::Human {
            self.ask(Question::Open(custom), host);
        } else {
            self.open_table(*custom, host);
        }
        Ok(())
    }
}
