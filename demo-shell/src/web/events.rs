//! The event loop in a browser, where each animation frame runs the ticks that are due.

use super::page;
use super::screen::Screen;
use crate::window::{App, Stage, Wish};
use crate::{Flags, Game, Instant, Key};
use anyhow::{Context, Result, anyhow};
use std::time::Duration;
use wasm_bindgen::JsValue;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys};
use winit::window::{Window, WindowId};

/// A summary costs a checksum, so it is not made for every frame.
const SUMMARY_INTERVAL: Duration = Duration::from_millis(250);

/// Hands the game to the browser, and returns at once.
pub fn show<G: Game + 'static>(stage: Stage<'static, G>, flags: &Flags) -> Result<()> {
    page::accept_drops();
    let games = G::CONTROLS.iter().map(|(key, _)| key).chain(G::OTHER_KEYS);
    // winit names keys as the web does.
    page::claim_keys(games.chain(&[Key::F1, Key::F2]).map(|key| format!("{key:?}")).collect());
    let handler = Handler {
        app: App::new(stage, flags),
        screen: Screen::new(page::canvas()).map_err(cannot_draw)?,
        window: None,
        next_summary: Instant::now(),
    };
    EventLoop::new().context("cannot listen to the page")?.spawn_app(handler);
    Ok(())
}

struct Handler<G> {
    app: App<'static, G>,
    screen: Screen,
    window: Option<Window>,
    next_summary: Instant,
}

impl<G: Game> Handler<G> {
    fn frame(&mut self) -> Result<()> {
        let Self { app, screen, window: Some(window), next_summary } = self else { return Ok(()) };
        window.request_redraw();
        let size: (u32, u32) = window.inner_size().into();
        if size.0 == 0 || size.1 == 0 {
            return Ok(());
        }
        match page::take_drop() {
            Ok(Some(files)) => app.stage.open(&files),
            Ok(None) => {}
            Err(error) => app.stage.report(&error),
        }

        let now = Instant::now();
        app.advance(now)?;
        let layers = app.draw(size, window.scale_factor() as f32, Some(now));
        screen.show(size, &layers).map_err(cannot_draw)?;
        if now >= *next_summary {
            *next_summary = now + SUMMARY_INTERVAL;
            let session = app.stage.current();
            let (summary, host) = (session.summary().to_json().to_string(), &session.host);
            let messages: Vec<_> =
                host.notices().chain(host.problem()).chain(host.question()).collect();
            page::publish(&summary, &messages.join("\n"));
            page::show_state(host.is_paused(), app.speaker.is_muted(), host.panel_is_open());
        }
        Ok(())
    }
}

impl<G: Game> ApplicationHandler for Handler<G> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.is_none() {
            let attributes = Window::default_attributes().with_title(G::TITLE);
            match event_loop.create_window(attributes.with_canvas(Some(page::canvas()))) {
                Ok(window) => self.window.insert(window).request_redraw(),
                Err(error) => page::fail(&error.to_string()),
            }
        }
    }

    /// The browser keeps the page for its Back and Forward buttons.
    fn suspended(&mut self, _: &ActiveEventLoop) {
        self.app.look_away();
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if event == WindowEvent::RedrawRequested {
            if let Err(error) = self.frame() {
                page::fail(&format!("{error:#}"));
                event_loop.exit();
            }
            return;
        }
        // Some browsers start sound only from within the handler of a key or a touch.
        let is_gesture = matches!(
            event,
            WindowEvent::KeyboardInput { .. }
                | WindowEvent::MouseInput { .. }
                | WindowEvent::Touch(_)
        );
        if is_gesture && page::may_sound() {
            self.app.speaker.connect(Instant::now());
        }
        match self.app.handle(&event) {
            Some(Wish::Quit) => self.app.stage.current().host.pause(),
            Some(Wish::ToggleFullScreen) => page::toggle_full_screen(),
            Some(Wish::FitPanel) | None => {}
        }
    }
}

fn cannot_draw(error: JsValue) -> anyhow::Error {
    anyhow!("cannot draw on the page: {error:?}")
}
