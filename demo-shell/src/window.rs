//! The window and its event loop.

use crate::clock::Clock;
use crate::keyboard::Keyboard;
use crate::session::Session;
use crate::viewport::Viewport;
use crate::{Canvas, Event, Game, Key, Style, Text};
use anyhow::{Context, Result, anyhow};
use softbuffer::{SoftBufferError, Surface};
use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::Instant;
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalPosition};
use winit::event::{ElementState, KeyEvent, MouseButton, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::PhysicalKey;
use winit::window::{Window, WindowId};

pub type Display = EventLoop<()>;

/// The connection to the display, or in a few words why there is none.
pub fn connect() -> Result<Display> {
    #[cfg(target_os = "linux")]
    {
        let named = std::env::var_os("DISPLAY").is_some_and(|name| !name.is_empty());
        anyhow::ensure!(named, "DISPLAY is not set");
        // Without this library winit panics.
        let loaded = xkbcommon_dl::x11::xkbcommon_x11_option().is_some();
        anyhow::ensure!(loaded, "libxkbcommon-x11 is not installed");
    }
    EventLoop::new().map_err(|error| {
        // winit starts its message with the place in its own source.
        let message = error.to_string();
        anyhow!("{}", message.rsplit(": ").next().unwrap_or_default().trim_end_matches('.'))
    })
}

/// Plays `session` in a window until it finishes or the player quits.
pub fn show<G: Game>(display: Display, session: &mut Session<G>) -> Result<()> {
    let mut app = App {
        session,
        surface: None,
        canvas: Canvas::new(G::SIZE, 1.0),
        viewport: Viewport::fit(G::SIZE, G::SIZE),
        keyboard: Keyboard::new(G::CONTROLS),
        clock: Clock::new(G::TICKS_PER_SECOND, Instant::now()),
        cursor: PhysicalPosition::default(),
        result: Ok(()),
    };
    display.run_app(&mut app).context("the window failed")?;
    app.result
}

struct App<'a, G> {
    session: &'a mut Session<G>,
    surface: Option<Surface<Rc<Window>, Rc<Window>>>,
    canvas: Canvas,
    viewport: Viewport,
    keyboard: Keyboard,
    clock: Clock,
    cursor: PhysicalPosition<f32>,
    result: Result<()>,
}

impl<G: Game> App<'_, G> {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let attributes = Window::default_attributes()
            .with_title(G::TITLE)
            .with_inner_size(first_size::<G>(event_loop))
            .with_min_inner_size(LogicalSize::new(G::SIZE.0 / 4, G::SIZE.1 / 4));
        let window = Rc::new(event_loop.create_window(attributes).context("cannot open a window")?);
        let context = softbuffer::Context::new(window.clone()).map_err(cannot_draw)?;
        self.surface = Some(Surface::new(&context, window).map_err(cannot_draw)?);
        self.clock = Clock::new(G::TICKS_PER_SECOND, Instant::now());
        Ok(())
    }

    fn key(&mut self, event_loop: &ActiveEventLoop, event: &KeyEvent) {
        let PhysicalKey::Code(key) = event.physical_key else { return };
        let host = &mut self.session.host;
        match key {
            _ if event.state == ElementState::Released => self.keyboard.release(key),
            Key::Escape => event_loop.exit(),
            Key::KeyP | Key::Pause if event.repeat => {}
            Key::KeyP | Key::Pause if host.is_paused() => host.resume(),
            Key::KeyP | Key::Pause => host.pause(),
            _ if self.keyboard.is_control(key) => self.keyboard.press(key),
            _ if event.repeat => self.send(Event::Repeat(key)),
            _ => self.send(Event::Key(key)),
        }
    }

    fn send(&mut self, event: Event) {
        self.session.game.event(event, &mut self.session.host);
    }

    /// Runs the ticks that are due, and asks for a frame if any time has passed.
    fn advance(&mut self) -> Result<()> {
        let mut due = self.clock.take_due(Instant::now());
        let Some(surface) = self.surface.as_ref().filter(|_| due > 0) else { return Ok(()) };
        let session = &mut *self.session;
        session.game.frame(&mut session.host);
        if session.host.is_paused() {
            self.keyboard.forget_taps();
            due = session.host.take_steps();
        }
        while due > 0 && !session.is_finished() {
            session.tick(self.keyboard.next_tick())?;
            due -= 1;
        }
        surface.window().request_redraw();
        Ok(())
    }

    fn draw(&mut self) -> Result<(), SoftBufferError> {
        let Some(surface) = &mut self.surface else { return Ok(()) };
        let size = surface.window().inner_size();
        let Some((width, height)) = NonZeroU32::new(size.width).zip(NonZeroU32::new(size.height))
        else {
            return Ok(());
        };
        self.viewport = Viewport::fit(G::SIZE, size.into());
        let (scale, text) = match G::STYLE {
            Style::Pixels => (1.0, Text::pixel(1)),
            Style::Smooth => (self.viewport.scale, Text::bold(G::SIZE.1 as f32 / 45.0)),
        };
        if self.canvas.scale() != scale {
            self.canvas = Canvas::new(G::SIZE, scale);
        }
        self.session.game.draw(&mut self.canvas);
        self.session.host.draw(&mut self.canvas, text);

        surface.resize(width, height)?;
        let mut buffer = surface.buffer_mut()?;
        self.viewport.present(self.canvas.pixmap(), &mut buffer);
        buffer.present()
    }

    fn stop_on_error(&mut self, event_loop: &ActiveEventLoop, result: Result<()>) {
        if result.is_err() && self.result.is_ok() {
            self.result = result;
            event_loop.exit();
        }
    }
}

impl<G: Game> ApplicationHandler for App<'_, G> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.surface.is_none() {
            let opened = self.open(event_loop);
            self.stop_on_error(event_loop, opened);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Focused(false) => self.keyboard.release_all(),
            // Synthetic presses are keys that were already down when the window gained focus.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                self.key(event_loop, &event);
            }
            WindowEvent::CursorMoved { position, .. } => self.cursor = position.cast(),
            WindowEvent::MouseInput {
                state: ElementState::Pressed,
                button: MouseButton::Left,
                ..
            } => {
                if let Some((x, y)) = self.viewport.to_logical(self.cursor.x, self.cursor.y) {
                    self.send(Event::Click { x, y });
                }
            }
            WindowEvent::RedrawRequested if !event_loop.exiting() => {
                let drawn = self.draw().map_err(cannot_draw);
                self.stop_on_error(event_loop, drawn);
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if !event_loop.exiting() {
            let advanced = self.advance();
            self.stop_on_error(event_loop, advanced);
        }
        if self.session.is_finished() {
            event_loop.exit();
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.clock.next()));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.surface = None;
    }
}

/// A size that leaves room around the window. Pixel art starts at a whole multiple of its own.
fn first_size<G: Game>(event_loop: &ActiveEventLoop) -> LogicalSize<f32> {
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let screen = monitor.map(|monitor| monitor.size().to_logical::<u32>(monitor.scale_factor()));
    let screen = screen.filter(|screen| screen.width > 0 && screen.height > 0);
    let room = 0.85 * Viewport::fit(G::SIZE, screen.map_or((1280, 720), Into::into)).scale;
    let scale = match G::STYLE {
        Style::Pixels => room.floor().clamp(1.0, 3.0),
        Style::Smooth => room.min(1.0),
    };
    LogicalSize::new(G::SIZE.0 as f32 * scale, G::SIZE.1 as f32 * scale)
}

/// softbuffer's error cannot cross threads, so only its message is kept.
fn cannot_draw(error: SoftBufferError) -> anyhow::Error {
    anyhow!("cannot draw in the window: {error}")
}
