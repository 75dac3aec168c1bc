//! A game in a window or on a page: all that does not depend on which.

mod clock;
mod controls;
mod events;
mod panel;
mod stage;
mod viewport;

pub use events::Wish;
pub use stage::Stage;
pub use viewport::Viewport;
#[cfg(not(target_family = "wasm"))]
pub use {clock::Clock, panel::WIDTH as PANEL_WIDTH, stage::NewGame};

use crate::sound::Speaker;
use crate::{Canvas, Flags, Game, Instant, Style, overlay};
use anyhow::Result;
use controls::Controls;
use panel::Panel;
use tiny_skia::Pixmap;
use winit::keyboard::ModifiersState;

/// A picture, and where in the window it goes.
pub type Layer<'a> = (Viewport, &'a Pixmap);

pub struct App<'a, G> {
    pub stage: Stage<'a, G>,
    pub speaker: Speaker,
    controls: Controls,
    pub clock: clock::Clock,
    /// Whether the last thing to move the game was a tick on time, and not a step, load or edit.
    flowing: bool,
    canvas: Canvas,
    viewport: Viewport,
    /// Made when it is first opened, and kept so that it opens again as it was left.
    panel: Option<Panel>,
    modifiers: ModifiersState,
    cursor: (f32, f32),
    /// Whether the left button went down on the picture and is still down.
    dragging: bool,
}

impl<'a, G: Game> App<'a, G> {
    pub fn new(stage: Stage<'a, G>, flags: &Flags) -> Self {
        let mut speaker = Speaker::default();
        speaker.set_muted(flags.mute);
        Self {
            stage,
            speaker,
            controls: Controls::new(G::CONTROLS),
            clock: clock::Clock::new(G::TICKS_PER_SECOND, Instant::now()),
            flowing: false,
            canvas: Canvas::new(G::SIZE, 1.0),
            viewport: Viewport::fit(G::SIZE, G::SIZE),
            panel: None,
            modifiers: ModifiersState::empty(),
            cursor: (0.0, 0.0),
            dragging: false,
        }
    }

    /// Runs the ticks that have fallen due by `now`.
    pub fn advance(&mut self, now: Instant) -> Result<()> {
        let session = self.stage.current();
        session.game.frame(&mut session.host);
        self.clock.set_speed(session.host.speed(), now);
        let mut due = self.clock.take_due(now);
        if session.host.is_paused() {
            self.controls.forget_taps();
            due = session.host.take_steps();
        }
        self.flowing = (self.flowing || due > 0) && !session.host.is_paused();
        for _ in 0..due {
            if !self.stage.current().game.is_ready()? {
                self.controls.forget_taps();
                self.flowing = false;
                break;
            }
            let Some(sounds) = self.stage.tick(self.controls.next_tick())? else {
                self.flowing = false;
                break;
            };
            self.speaker.hear(&sounds);
        }
        Ok(())
    }

    /// Paints a window of `size` pixels, with `density` of them to a point. With a `moment`, the
    /// game is drawn as it is at that time, between its last two ticks.
    pub fn draw(
        &mut self,
        size: (u32, u32),
        density: f32,
        moment: Option<Instant>,
    ) -> Vec<Layer<'_>> {
        let label = self.stage.label();
        let crate::session::Session { game, host, .. } = self.stage.current();
        let mut layers = Vec::new();
        let mut room = size;
        if host.panel_is_open() {
            let panel = self.panel.get_or_insert_with(Panel::new);
            let left = panel.show(size, density, |ui| game.panel(ui, host));
            layers.push((Viewport::beside(left, size), panel.picture()));
            room.0 = left.max(1);
        }

        let (wide, high) = game.size_for((room.0 as f32 / density, room.1 as f32 / density));
        let units = (wide.max(1), high.max(1));
        self.viewport = Viewport::fit(units, room);
        let scale = match G::STYLE {
            Style::Pixels => 1.0,
            Style::Smooth => self.viewport.scale,
        };
        if self.canvas.scale() != scale || self.canvas.size() != (units.0 as f32, units.1 as f32) {
            self.canvas = Canvas::new(units, scale);
        }
        let moment = moment.filter(|_| self.flowing && !host.is_paused());
        self.canvas.tick_fraction = moment.map_or(1.0, |now| self.clock.fraction(now));
        game.draw(&mut self.canvas);
        let (muted, points_per_unit) = (self.speaker.is_muted(), self.viewport.scale / density);
        let status = overlay::Status { label, muted, points_per_unit };
        overlay::draw::<G>(&mut self.canvas, host, status);
        layers.push((self.viewport, self.canvas.pixmap()));
        layers
    }
}
