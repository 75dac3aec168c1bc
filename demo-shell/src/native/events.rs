//! The event loop on a desktop.

use super::display::{Display, Screen};
use super::{drops, interrupt, outputs};
use crate::session::Session;
use crate::window::{App, Clock, Stage, Wish};
use crate::{Flags, Game, Instant, Key};
use anyhow::{Context, Result};
use std::path::PathBuf;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, ElementState, RawKeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::PhysicalKey;
use winit::window::WindowId;

const MOST_FRAMES_PER_SECOND: u32 = 240;

/// Plays in a window until the run finishes or the player quits, and writes the run's files.
pub fn show<G: Game>(display: Display, stage: Stage<'_, G>, flags: &Flags) -> Result<Session<G>> {
    let mut handler = Handler {
        app: App::new(stage, flags),
        flags,
        screen: None,
        frame_rate: G::TICKS_PER_SECOND,
        frames: Clock::new(G::TICKS_PER_SECOND, Instant::now()),
        dropped: Vec::new(),
        saved: false,
        result: Ok(()),
    };
    let ran = display.run_app(&mut handler).context("the window failed");
    handler.save();
    ran.and(handler.result).map(|()| handler.app.stage.launched)
}

struct Handler<'a, 'b, G> {
    app: App<'a, G>,
    flags: &'b Flags,
    screen: Option<Screen>,
    frame_rate: u32,
    frames: Clock,
    /// The files of a drop come one to an event, and are gathered here.
    dropped: Vec<PathBuf>,
    saved: bool,
    result: Result<()>,
}

impl<G: Game> Handler<'_, '_, G> {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let screen = self.screen.insert(Screen::open::<G>(event_loop)?);
        if self.flags.fullscreen {
            screen.toggle_full_screen();
        }
        self.follow_monitor();
        Ok(())
    }

    fn follow_monitor(&mut self) {
        let rate = self.screen.as_ref().and_then(Screen::refresh_rate).unwrap_or_default();
        let rate = rate.min(MOST_FRAMES_PER_SECOND).max(G::TICKS_PER_SECOND);
        if std::mem::replace(&mut self.frame_rate, rate) != rate {
            self.frames = Clock::new(rate, Instant::now());
        }
    }

    /// If not, each frame shows a tick as soon as it has run, which is the least delay.
    fn frames_outpace_ticks(&self) -> bool {
        self.frame_rate > G::TICKS_PER_SECOND || !self.app.clock.has_usual_speed()
    }

    fn next_frame(&self) -> Instant {
        if self.frames_outpace_ticks() { self.frames.next() } else { self.app.clock.next() }
    }

    fn advance(&mut self) -> Result<()> {
        if !self.dropped.is_empty() {
            match drops::read(&std::mem::take(&mut self.dropped)) {
                Ok(files) => self.app.stage.open(&files),
                Err(error) => self.app.stage.report(&error),
            }
        }
        let now = Instant::now();
        if now >= self.next_frame()
            && let Some(screen) = &self.screen
        {
            self.frames.take_due(now);
            self.app.speaker.connect(now);
            self.app.advance(now)?;
            screen.window().request_redraw();
        }
        Ok(())
    }

    fn draw(&mut self) -> Result<()> {
        let moment = self.frames_outpace_ticks().then(Instant::now);
        let Self { screen: Some(screen), app, .. } = self else { return Ok(()) };
        screen.show(|size, density| app.draw(size, density, moment))
    }

    /// A run that failed still leaves its files, which show how far it got.
    fn save(&mut self) {
        if !std::mem::replace(&mut self.saved, true) {
            let session = &mut self.app.stage.launched;
            let played = std::mem::replace(&mut self.result, Ok(()));
            let played = played.and_then(|()| session.game.finish());
            self.result = played.and(outputs::save(self.flags, session));
        }
    }

    fn stop_on_error(&mut self, event_loop: &ActiveEventLoop, result: Result<()>) {
        if result.is_err() && self.result.is_ok() {
            self.result = result;
            event_loop.exit();
        }
    }
}

impl<G: Game> ApplicationHandler for Handler<'_, '_, G> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.screen.is_none() {
            let opened = self.open(event_loop);
            self.stop_on_error(event_loop, opened);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Moved(_) => self.follow_monitor(),
            WindowEvent::DroppedFile(path) => self.dropped.push(path),
            WindowEvent::RedrawRequested if !event_loop.exiting() => {
                let drawn = self.draw();
                self.stop_on_error(event_loop, drawn);
            }
            _ => match (self.app.handle(&event), &mut self.screen) {
                (Some(Wish::Quit), _) => event_loop.exit(),
                (Some(Wish::ToggleFullScreen), Some(screen)) => screen.toggle_full_screen(),
                (Some(Wish::FitPanel), Some(screen)) => {
                    screen.fit_panel(self.app.stage.current().host.panel_is_open());
                }
                _ => {}
            },
        }
    }

    /// While one Shift key is held, Windows tells only raw input that the other has come up.
    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::Key(RawKeyEvent { physical_key, state: ElementState::Released }) = event
            && let PhysicalKey::Code(key @ (Key::ShiftLeft | Key::ShiftRight)) = physical_key
        {
            self.app.release(key);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if !event_loop.exiting() {
            let advanced = self.advance();
            self.stop_on_error(event_loop, advanced);
        }
        if self.app.stage.launched.is_finished() || interrupt::happened() {
            event_loop.exit();
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.next_frame()));
    }

    /// After Cmd-Q on macOS the process ends as soon as this returns, so the files cannot wait.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.screen = None;
        self.save();
    }
}
