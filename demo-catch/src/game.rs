//! Joins the world to the shell, which supplies the window, the flags and the replays.

use crate::bot::Bot;
use crate::components::{Behaviour, Steering};
use crate::panel::Panel;
use crate::record::Record;
use crate::resources::{Dice, Score, Screen};
use crate::schedule::Context;
use crate::sounds::Effects;
use crate::tuning::Tuning;
use crate::view::View;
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
        Ok(match (launch.setup, &options.tuning) {
            (Some([]), _) => Self::new(launch.seed),
            (Some(setup), _) => {
                Self::tuned(launch.seed, Tuning::parse(setup).context("the replay's tuning")?)
            }
            (None, Some(path)) => {
                let (watcher, tuning) = Watcher::open(path)?;
                Self { watcher: Some(watcher), ..Self::tuned(launch.seed, tuning) }
            }
            (None, None) => {
                let folder =
                    options.data_folder.as_deref().filter(|_| launch.pilot == Pilot::Human);
                Self { record: folder.map(Record::open), ..Self::new(launch.seed) }
            }
        })
    }

    fn tuned(seed: u64, tuning: Tuning) -> Self {
        let mut world = World::new();
        *world.resource_mut::<Dice>() = Dice(seed);
        tuning.apply(&mut world);
        world.spawn_player();
        let mut context = Context::default();
        context.tuning = tuning;
        Self {
            world,
            context,
            watcher: None,
            bot: Bot::new(seed),
            view: View::default(),
            effects: Effects::default(),
            panel: None,
            record: None,
        }
    }

    /// The next item has the new values, and the player gets them with the next game.
    fn retune(&mut self, tuning: Tuning, host: &mut Host) {
        host.set_problem(None);
        if tuning != self.context.tuning && host.replace_state("new tuning") {
            tuning.apply(&mut self.world);
            self.context.tuning = tuning;
            self.record = None;
            host.notify("Tuned. R starts a new game.");
        }
    }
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
        match &mut self.panel {
            Some(panel) => panel.tick(&mut self.world, &mut self.context, input),
            None => self.context.tick(&mut self.world, input),
        }
        if let Some(record) = &mut self.record {
            record.offer(self.world.resource::<Score>().0);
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
        self.context.tuning.text().unwrap_or_default().into()
    }

    fn open(&mut self, files: &[DroppedFile], host: &mut Host) -> Result<()> {
        let [file] = files else { bail!("Drop one replay or one tuning file") };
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
        if panel.show(ui, &mut self.world, &mut self.context.tuning, host)
            && host.replace_state("a change in the inspector")
        {
            self.record = None;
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
