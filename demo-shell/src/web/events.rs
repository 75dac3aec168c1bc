//! The event loop in a browser, where each animation frame runs the ticks that are due.

use super::page;
use super::screen::Screen;
use crate::window::{App, Stage, Wish};
use crate::{Game, Instant, Settings};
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
pub fn show<G: Game + 'static>(stage: Stage<'static, G>, settings: &Settings) -> Result<()> {
    page::accept_drops();
    let handler = Handler {
        app: App::new(stage, settings),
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
            let messages: Vec<_> = session.host.notices().chain(session.host.problem()).collect();
            page::publish(&session.summary().to_json().to_string(), &messages.join("\n"));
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
            self.app.speaker.connect();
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
