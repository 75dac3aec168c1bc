//! Joins the world to the shell, which supplies the window, the flags and the replays.

use crate::bot::Bot;
use crate::components::{Behaviour, Steering};
use crate::panel::Panel;
use crate::record::Record;
use crate::resources::{Dice, Edits, Score, Screen};
use crate::schedule::Context;
use crate::sounds::Effects;
use crate::tuning::Tuning;
use crate::view::{Standing, View};
use crate::watch::{self, Watcher};
use crate::world::{FIELD, Good, World};
use anyhow::{Context as _, Result, bail};
use demo_shell::{Button, Buttons, Canvas, DroppedFile, Game, Host, Input, Key, Launch, Pilot};
use demo_shell::{Event, Sounds, Style, Value, egui};
use ecs_core::prelude::*;
use std::path::PathBuf;

/// Moves one lane to the left.
pub const LEFT: Button = Button::new(0);
/// Moves one lane to the right.
pub const RIGHT: Button = Button::new(1);
/// Starts a game.
pub const START: Button = Button::new(2);
/// Starts a game, even during another.
pub const RESTART: Button = Button::new(3);

/// What the command line chooses.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Where the best score is kept. Without one, it is not kept.
    pub data_folder: Option<PathBuf>,
    /// A file that changes the templates, and is read again whenever it is saved.
    pub tuning: Option<PathBuf>,
}

/// The catch game.
pub struct Catch {
    /// Everything that a checksum covers.
    pub world: World,
    context: Context,
    watcher: Option<Watcher>,
    bot: Bot,
    view: View,
    effects: Effects,
    /// Made on the first frame, so that a headless run keeps no timeline.
    panel: Option<Panel>,
    /// Only a person's run has one, and only while it follows the declared rules.
    record: Option<Record>,
}

impl Catch {
    /// A game at its title screen.
    pub fn new(seed: u64) -> Self {
        Self::tuned(seed, Tuning::default())
    }

    /// A game at its title screen, with what a replay or `options` bring from outside.
    pub fn launch(launch: Launch<'_>, options: &Options) -> Result<Self> {
        let mut game = match (launch.setup, &options.tuning) {
            // An untuned replay of the first release has no setup.
            (Some([]), _) | (None, None) => Self::new(launch.seed),
            (Some(setup), _) => {
                Self::tuned(launch.seed, Tuning::of_any_size(setup).context("the replay's tuning")?)
            }
            (None, Some(path)) => {
                let (watcher, tuning) = Watcher::open(path)?;
                Self { watcher: Some(watcher), ..Self::tuned(launch.seed, tuning) }
            }
        };
        if launch.pilot == Pilot::Human && game.view.standing == Standing::Counts {
            game.record = options.data_folder.as_deref().map(Record::open);
        }
        Ok(game)
    }

    /// The text of a tuning file that holds the tuning in use and the inspector's edits to the
    /// templates, but not the game's own speed-up.
    pub fn tuning_file(&self) -> String {
        self.context.tuning.with_edits(self.world.resource())
    }

    fn tuned(seed: u64, tuning: Tuning) -> Self {
        let mut world = World::new();
        *world.resource_mut::<Dice>() = Dice(seed);
        tuning.apply(&mut world);
        world.spawn_player();
        let mut view = View::default();
        if tuning.changes_anything() {
            view.standing = Standing::Tuned;
        }
        let mut context = Context::default();
        context.tuning = tuning;
        Self {
            world,
            context,
            watcher: None,
            bot: Bot::new(seed),
            view,
            effects: Effects::default(),
            panel: None,
            record: None,
        }
    }

    /// The next item has the new values, and the player gets them with the next game.
    fn retune(&mut self, tuning: Tuning, host: &mut Host) {
        host.set_problem(None);
        if tuning != self.context.tuning && host.replace_state("new tuning") {
            *self.world.resource_mut() = Edits::default();
            tuning.apply(&mut self.world);
            self.context.tuning = tuning;
            self.leave_the_rules();
            let key = if host.has_touch() { "Restart" } else { "F2" };
            host.notify(format!("Tuned. {key} starts a new game."));
        }
    }

    /// No score counts from here on.
    fn leave_the_rules(&mut self) {
        (self.record, self.view.standing) = (None, Standing::Tuned);
    }
}

/// Whether a file was meant as a tuning file, so that the place of a mistake in it is of use.
fn looks_like_json(file: &DroppedFile) -> bool {
    let text = file.bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&file.bytes);
    text.trim_ascii_start().starts_with(b"{") || file.path.extension() == Some("json".as_ref())
}

impl Game for Catch {
    const NAME: &str = "catch";
    const TITLE: &str = "Catch";
    const SIZE: (u32, u32) = FIELD;
    const STYLE: Style = Style::Pixels;
    const CONTROLS: &[(Key, Button)] = &[
        (Key::ArrowLeft, LEFT),
        (Key::KeyA, LEFT),
        (Key::ArrowRight, RIGHT),
        (Key::KeyD, RIGHT),
        (Key::Space, START),
        (Key::Enter, START),
        (Key::KeyR, RESTART),
    ];
    const RESTART: Option<Button> = Some(RESTART);
    const HAS_PANEL: bool = true;

    fn tick(&mut self, input: Input) {
        self.view.before_tick(&self.world);
        let screen = *self.world.resource::<Screen>();
        match &mut self.panel {
            Some(panel) => panel.tick(&mut self.world, &mut self.context, input),
            None => self.context.tick(&mut self.world, input),
        }
        if let Some(record) = &mut self.record {
            record.offer(self.world.resource::<Score>().0);
            if screen != *self.world.resource::<Screen>() {
                record.merge();
            }
            self.view.standing =
                if record.is_kept() { Standing::Counts } else { Standing::NotKept };
        }
    }

    fn autoplay(&mut self, last: Input) -> Buttons {
        self.bot.play(&self.world, last)
    }

    fn unattended(&mut self, _: Input) -> Buttons {
        START.into()
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        self.view.record = self.record.as_ref().map_or(0, Record::best);
        self.view.draw(&self.world, canvas);
    }

    fn score(&self) -> u64 {
        self.world.resource::<Score>().0.into()
    }

    fn is_over(&self) -> bool {
        matches!(self.world.resource::<Screen>(), Screen::GameOver(_))
    }

    fn checksum(&self) -> u64 {
        self.world.checksum()
    }

    fn details(&self) -> Vec<(&'static str, Value)> {
        let speed = self.world.template::<Good>().velocity.speed as u32;
        let lane = self.world.query::<&Steering>().next().map(|steering| steering.lane);
        vec![("speed", speed.into()), ("lane", lane.into())]
    }

    fn setup(&self) -> Vec<u8> {
        self.context.tuning.in_full().to_string().into()
    }

    fn source_files(&self) -> Vec<PathBuf> {
        self.watcher.iter().map(|watcher| watcher.path().to_owned()).collect()
    }

    fn open(&mut self, files: &[DroppedFile], host: &mut Host) -> Result<()> {
        let file = match files {
            [file] if looks_like_json(file) => file,
            _ => bail!("Drop one replay of catch, or one tuning file (JSON)"),
        };
        let tuning = Tuning::parse(&file.bytes).with_context(|| watch::cannot_use(&file.path))?;
        self.retune(tuning, host);
        Ok(())
    }

    fn event(&mut self, event: Event, host: &mut Host) {
        if let (Event::Click { x, y }, Some(panel)) = (event, &mut self.panel)
            && host.panel_is_open()
        {
            panel.click(&self.world, x, y);
        }
    }

    fn panel(&mut self, ui: &mut egui::Ui, host: &mut Host) {
        let panel = self.panel.get_or_insert_with(|| Panel::new(&self.world));
        if panel.show(ui, &mut self.world, &self.context.tuning, host)
            && host.replace_state("a change in the inspector")
        {
            self.leave_the_rules();
        }
    }

    fn frame(&mut self, host: &mut Host) {
        self.panel.get_or_insert_with(|| Panel::new(&self.world));
        match self.watcher.as_mut().and_then(Watcher::poll) {
            Some(Ok(tuning)) => self.retune(tuning, host),
            Some(Err(error)) => {
                eprintln!("error: {error:#}");
                host.set_problem(Some(format!("{error:#}")));
            }
            None => {}
        }
        self.view.by_touch = host.has_touch();
        if let Some(trouble) = self.record.as_mut().and_then(Record::take_trouble) {
            eprintln!("{trouble}");
            host.notify(trouble);
        }
    }

    fn sounds(&mut self, sounds: &mut Sounds) {
        self.effects.play(&self.world, sounds);
    }

    fn is_in_play(&self) -> bool {
        *self.world.resource::<Screen>() == Screen::Playing
    }

    fn touch(&self, x: f32, _: f32) -> Buttons {
        if self.is_in_play() {
            return if x < FIELD.0 as f32 / 2.0 { LEFT } else { RIGHT }.into();
        }
        // A tap that was meant as a last dodge must not start the next game.
        let settled = !self.world.query::<&Behaviour>().any(Behaviour::is_spent);
        Buttons::NONE.with_if(START, settled)
    }
}
