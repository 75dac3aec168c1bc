//! The connection to the display, and a window on it.

use crate::window::{Layer, PANEL_WIDTH, Viewport};
use crate::{Game, Style};
use anyhow::{Context, Result, anyhow};
use softbuffer::{SoftBufferError, Surface};
use std::num::NonZeroU32;
use std::rc::Rc;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Fullscreen, Window};

pub type Display = EventLoop<()>;

/// The connection to the display, or in a few words why there is none.
pub fn connect() -> Result<Display> {
    #[cfg(target_os = "linux")]
    check_x11()?;
    EventLoop::new().map_err(|error| {
        // winit starts its message with the place in its own source.
        let message = error.to_string();
        anyhow!("{}", message.rsplit(": ").next().unwrap_or_default().trim_end_matches('.'))
    })
}

/// winit loads these libraries as it starts. It panics without one, and does not name the others.
#[cfg(target_os = "linux")]
fn check_x11() -> Result<()> {
    let named = std::env::var_os("DISPLAY").is_some_and(|name| !name.is_empty());
    anyhow::ensure!(named, "DISPLAY is not set");
    let libraries = [
        ("libX11", x11_dl::xlib::Xlib::open().is_ok()),
        ("libXcursor", x11_dl::xcursor::Xcursor::open().is_ok()),
        ("libX11-xcb", x11_dl::xlib_xcb::Xlib_xcb::open().is_ok()),
        ("libXi", x11_dl::xinput2::XInput2::open().is_ok()),
        ("libxkbcommon-x11", xkbcommon_dl::x11::xkbcommon_x11_option().is_some()),
    ];
    let missing: Vec<_> = libraries.iter().filter(|(_, loads)| !loads).map(|it| it.0).collect();
    let verb = if missing.len() == 1 { "is" } else { "are" };
    anyhow::ensure!(missing.is_empty(), "{} {verb} not installed", missing.join(", "));
    Ok(())
}

pub struct Screen {
    surface: Surface<Rc<Window>, Rc<Window>>,
    /// The pixels by which the window was widened for the panel.
    widened: u32,
}

impl Screen {
    pub fn open<G: Game>(event_loop: &ActiveEventLoop) -> Result<Self> {
        let attributes = Window::default_attributes()
            .with_title(G::TITLE)
            .with_inner_size(first_size::<G>(event_loop))
            .with_min_inner_size(LogicalSize::new(G::SIZE.0 / 4, G::SIZE.1 / 4));
        let window = Rc::new(event_loop.create_window(attributes).context("cannot open a window")?);
        let context = softbuffer::Context::new(window.clone()).map_err(cannot_draw)?;
        Ok(Self { surface: Surface::new(&context, window).map_err(cannot_draw)?, widened: 0 })
    }

    pub fn window(&self) -> &Window {
        self.surface.window()
    }

    /// How many frames a second the window's monitor shows, if it says.
    pub fn refresh_rate(&self) -> Option<u32> {
        let millihertz = self.window().current_monitor()?.refresh_rate_millihertz()?;
        Some((millihertz + 500) / 1000)
    }

    pub fn toggle_full_screen(&self) {
        let windowed = self.window().fullscreen().is_none();
        self.window().set_fullscreen(windowed.then_some(Fullscreen::Borderless(None)));
    }

    /// Widens the window for the panel as far as the monitor allows, and undoes that afterwards.
    pub fn fit_panel(&mut self, is_open: bool) {
        let window = self.surface.window();
        if window.fullscreen().is_some() || window.is_maximized() {
            return;
        }
        let PhysicalSize { width, height } = window.inner_size();
        let narrow = width.saturating_sub(std::mem::take(&mut self.widened)).max(1);
        if is_open && let Some(monitor) = window.current_monitor() {
            let left = window.outer_position().map_or(0, |it| it.x - monitor.position().x);
            let room = monitor.size().width.saturating_sub(left.max(0) as u32 + narrow);
            self.widened = room.min((PANEL_WIDTH * window.scale_factor() as f32) as u32);
        }
        // The new size, if it is granted, is read before each frame.
        let _ = window.request_inner_size(PhysicalSize::new(narrow + self.widened, height));
    }

    /// Shows what `draw` makes for the window's size in pixels and its pixels per point.
    pub fn show<'a>(&mut self, draw: impl FnOnce((u32, u32), f32) -> Vec<Layer<'a>>) -> Result<()> {
        let size = self.window().inner_size();
        let Some((width, height)) = NonZeroU32::new(size.width).zip(NonZeroU32::new(size.height))
        else {
            return Ok(());
        };
        let layers = draw(size.into(), self.window().scale_factor() as f32);
        self.surface.resize(width, height).map_err(cannot_draw)?;
        let mut buffer = self.surface.buffer_mut().map_err(cannot_draw)?;
        super::blit::compose(&layers, &mut buffer, size.width as usize);
        buffer.present().map_err(cannot_draw)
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
