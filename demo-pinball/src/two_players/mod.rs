//! Pinball for two over a network, with a flipper each.
//!
//! Both players run the whole game on [`ecs_net::rollback`], and send only their buttons. Each plays
//! on without waiting for the other's, and goes back to an earlier [`World`] when a guess was wrong.

mod hand;
mod link;
mod role;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use demo_shell::{Buttons, Canvas, Event, Host, Key, Launch, Sounds, Style, Summary, Value};
use ecs_core::prelude::*;

pub use role::{Meeting, Role};

use crate::arcade::Mode;
use crate::buttons::{LAUNCH, NEXT_TABLE, REWIND, START};
use crate::components::Button;
use crate::layout::Layout;
use crate::render::{Hands, Notice, Prompts, Renderer, Scene};
use crate::resources::{Game, Input, Tick};
use crate::shelf::Shelf;
use crate::table::Custom;
use crate::{Bot, Options, Pinball, World, bot, sound, summary};
use hand::Hand;
use link::{Link, Status, Terms};

/// How long a window that is closing waits for its last frame to be confirmed.
const PARTING: Duration = Duration::from_secs(2);

/// One player's side of a game for two, for [`demo_shell::start`].
pub struct TwoPlayers {
    link: Link,
    /// How many hands the shell has given. Each is played as one frame.
    ticks: u32,
    /// The latest of them, for as long as its frame has to wait for the other player.
    waiting: Option<Hand>,
    /// It is made once the host's seed is known.
    bot: Option<Bot>,
    renderer: Renderer,
    /// The world that the last sounds led up to.
    heard: World,
    source_files: Vec<PathBuf>,
    /// A window shows why a game has ended, where a headless run stops with that as its error.
    has_window: bool,
    has_finished: bool,
    /// The last refused key, until it has been explained.
    refused_key: Option<&'static str>,
    /// What the terminal was last told.
    told: String,
}

impl TwoPlayers {
    /// Opens the socket and waits for the other player. A guest's table and seed are only shown
    /// until the host's arrive.
    pub fn new(launch: Launch<'_>, role: Role, options: &Options) -> Result<Self> {
        let mut shelf = Shelf::default();
        let table = match &options.table {
            Some(path) => shelf.stock(Custom::on_disk(path)?).0,
            None => options.builtin.unwrap_or_default().load(),
        };
        let source_files = shelf.files();
        let terms = Terms { seed: launch.seed, table, gallery: shelf.gallery };
        let mut game = Self {
            heard: World::new(),
            link: Link::open(role, terms, launch.revision)?,
            ticks: 0,
            waiting: None,
            bot: None,
            renderer: Renderer::default(),
            source_files,
            has_window: false,
            has_finished: false,
            refused_key: None,
            told: String::new(),
        };
        game.tell_terminal();
        Ok(game)
    }

    /// This player's role. A host's has the address that it really bound.
    pub fn role(&self) -> Role {
        self.link.role
    }

    /// The world on screen. Once the run has finished, that is a confirmed one.
    pub fn world(&self) -> &World {
        self.outcome().map_or_else(|| self.link.world(), |outcome| &outcome.world)
    }

    /// What the screen says in place of the game: who is awaited, or why the game has ended.
    pub fn message(&self) -> Option<String> {
        self.notice().map(|notice| notice.text)
    }

    /// The frame that the summary is of. A headless run stops at the end of its game.
    fn outcome(&self) -> Option<&link::Confirmed> {
        let ending = self.link.ending.as_ref().filter(|_| !self.has_window);
        self.has_finished.then(|| ending.unwrap_or(&self.link.confirmed))
    }

    fn notice(&self) -> Option<Notice> {
        let (heading, text) = match (&self.link.status, self.link.role) {
            (Status::Playing, _) => return None,
            (Status::Ended(_), _) if self.has_finished => return None,
            (Status::Ended(reason), _) => ("DISCONNECTED", reason.clone()),
            (Status::Interrupted, _) => ("WAITING", "The other player does not answer.".to_owned()),
            (Status::Waiting, Role::Guest(host)) => (
                "JOINING",
                format!(
                    "Waiting for the host, who types:\ndemo-pinball --host {host}\n\nYou have the right flipper."
                ),
            ),
            (Status::Waiting, Role::Host(own)) => {
                let mut text = format!("The other player types:\ndemo-pinball --join {own}\n");
                if own.ip().is_unspecified() {
                    text += &format!("with this computer's address in place of {}\n", own.ip());
                }
                text += "\nYou have the left flipper.";
                if let Some((address, theirs)) = &self.link.refused {
                    let problem = "Both need the same release.";
                    text += &format!("\n\n{address} cannot join: it has {theirs}. {problem}");
                }
                ("WAITING", text)
            }
        };
        Some(Notice { heading, text })
    }

    /// A headless run has no waiting screen, and a terminal is the easier place to copy from.
    fn tell_terminal(&mut self) {
        let is_error = matches!(self.link.status, Status::Ended(_)) && !self.has_window;
        if let Some(message) = self.message().filter(|it| *it != self.told && !is_error) {
            eprintln!("{}", message.replace("\n\n", "\n"));
            self.told = message;
        }
    }

    /// The host's table is another than the one that a guest showed while it waited.
    fn edition(&self) -> u32 {
        u32::from(self.link.status != Status::Waiting)
    }

    /// Plays the waiting hand if it can, and otherwise only keeps in touch.
    fn exchange(&mut self) {
        if self.waiting.is_some() {
            let edition = self.edition();
            self.renderer.before_tick(self.link.world(), edition);
        }
        if self.link.exchange(self.waiting) {
            self.waiting = None;
        }
    }
}

impl demo_shell::Game for TwoPlayers {
    const NAME: &str = Pinball::NAME;
    const TITLE: &str = "Pinball for two";
    const SIZE: (u32, u32) = Pinball::SIZE;
    const STYLE: Style = Pinball::STYLE;
    const CONTROLS: &[(Key, demo_shell::Button)] = Pinball::CONTROLS;
    const TICKS_PER_SECOND: u32 = Pinball::TICKS_PER_SECOND;
    const REVISION: u32 = Pinball::REVISION;
    const IS_SHARED: bool = true;

    fn is_ready(&mut self) -> Result<bool> {
        if self.waiting.is_some() || self.link.status != Status::Playing {
            self.exchange();
        }
        self.tell_terminal();
        match &self.link.status {
            // The other player may have seen the end of the game first, and gone.
            _ if !self.has_window && self.link.ending.is_some() => Ok(true),
            Status::Ended(reason) if !self.has_window => bail!("{reason}"),
            Status::Ended(_) | Status::Waiting => Ok(false),
            Status::Playing | Status::Interrupted => Ok(self.waiting.is_none()),
        }
    }

    fn tick(&mut self, input: demo_shell::Input) {
        let refusals = [(REWIND, "rewinding"), (NEXT_TABLE, "changing the table")];
        let refused = refusals.into_iter().find(|&(button, _)| input.pressed(button));
        self.refused_key = refused.map(|(_, action)| action).or(self.refused_key);
        self.ticks += 1;
        self.waiting = Some(input.into());
        self.exchange();
    }

    /// Each bot keeps to its own flipper. The guest's has the plunger, and the host's nudges.
    fn autoplay(&mut self, _last: demo_shell::Input) -> Buttons {
        if let Some(ending) = &self.link.ending {
            let has_paused = self.link.confirmed.frame - ending.frame >= bot::PAUSE_TICKS;
            return Buttons::NONE.with_if(START, has_paused);
        }
        let bot = self.bot.get_or_insert_with(|| Bot::new(self.link.terms.seed));
        let Input { left, right, launch, nudge } = bot.play(self.link.world());
        Buttons::from(match self.link.role.flipper() {
            Button::Left => Input { left, nudge, ..Input::default() },
            Button::Right => Input { right, launch, ..Input::default() },
        })
    }

    fn unattended(&mut self, _last: demo_shell::Input) -> Buttons {
        Buttons::NONE.with_if(LAUNCH, bot::plunges_blindly(self.world()))
    }

    /// Waits until the last tick is confirmed. Later frames are played only to carry the inputs and
    /// checksums of the earlier ones.
    fn finish(&mut self) -> Result<()> {
        self.link.last_frame = self.ticks;
        let began = Instant::now();
        let outcome = loop {
            let has_ended = !self.has_window && self.link.ending.is_some();
            match &self.link.status {
                _ if has_ended || self.link.confirmed.frame >= self.ticks => break Ok(()),
                Status::Ended(_) if self.has_window => break Ok(()),
                Status::Ended(reason) => break Err(anyhow::anyhow!("{reason}")),
                _ if self.has_window && began.elapsed() > PARTING => break Ok(()),
                _ => {}
            }
            self.waiting.get_or_insert_default();
            self.exchange();
            std::thread::sleep(Duration::from_millis(1));
        };
        self.has_finished = true;
        outcome
    }

    fn amend(&self, summary: &mut Summary) {
        summary.seed = self.link.terms.seed;
        summary.ticks = self.outcome().map_or(self.ticks, |outcome| outcome.frame).into();
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let notice = self.notice();
        let mut renderer = std::mem::take(&mut self.renderer);
        let mode = match self.link.status {
            Status::Waiting => Mode::Attract,
            _ if self.link.ending.is_some() && hand::is_over(self.world()) => Mode::GameOver(0),
            _ => Mode::Playing,
        };
        let scene = Scene {
            world: self.world(),
            mode,
            edition: self.edition(),
            gallery: &self.link.terms.gallery,
            layout: Layout::Desk,
            prompts: Prompts { hands: Hands::Shared(self.link.role.flipper()), ..Prompts::DESKTOP },
            rewindable: 0.0,
            high_scores: &[],
            rank: None,
            has_unwritten: false,
            notice: notice.as_ref(),
        };
        renderer.draw(canvas, &scene);
        self.renderer = renderer;
    }

    fn score(&self) -> u64 {
        self.world().resource::<Game>().score
    }

    fn is_over(&self) -> bool {
        self.link.ending.is_some()
    }

    fn checksum(&self) -> u64 {
        self.world().checksum()
    }

    fn details(&self) -> Vec<(&'static str, Value)> {
        summary::details(self.world())
    }

    fn source_files(&self) -> Vec<PathBuf> {
        self.source_files.clone()
    }

    fn event(&mut self, event: Event, _host: &mut Host) {
        self.refused_key = match event {
            Event::Key(Key::F1) => Some("the debugger"),
            Event::Key(Key::F2) => Some("restarting"),
            Event::Key(Key::F5) => Some("saving"),
            Event::Key(Key::F9) => Some("loading a save"),
            _ => self.refused_key,
        };
    }

    fn frame(&mut self, host: &mut Host) {
        self.has_window = true;
        if let Some(action) = self.refused_key.take() {
            host.notify(format!("Not in a game for two: {action}"));
        }
    }

    /// Only the newest frame is heard, so a frame that is played again makes no second sound. It is
    /// compared with the world that was heard last, so the other player's flipper is not missed.
    fn sounds(&mut self, sounds: &mut Sounds) {
        let world = self.link.world();
        let [then, now] = [&self.heard, world].map(|it| *it.resource::<Tick>());
        if now > then {
            let before = if then.0 == 0 { &self.link.terms.table } else { &self.heard };
            sound::play(before, world, sounds);
        }
        self.heard.clone_from(world);
    }
}
