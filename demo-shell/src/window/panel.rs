//! The egui panel beside the picture: its input, and its painter.

use crate::Instant;
use crate::faces::FACES;
use egui::{Event, FontData, FontDefinitions, FontFamily, Modifiers, Pos2, RawInput, Rect, vec2};
use egui_software_backend::{BufferMutRef, ColorFieldOrder, EguiSoftwareRender};
use tiny_skia::Pixmap;
use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::{Key, ModifiersState};

/// The panel's width in points, where the window has room.
pub const WIDTH: f32 = 480.0;

pub struct Panel {
    context: egui::Context,
    painter: EguiSoftwareRender,
    picture: Pixmap,
    input: RawInput,
    /// The window's pixel at which the panel starts.
    left: f32,
    /// Pixels per point.
    density: f32,
    pointer: Pos2,
    /// What was last copied here. A page may not read the system's clipboard, so this is pasted.
    clipboard: String,
    opened: Instant,
}

impl Panel {
    pub fn new() -> Self {
        let context = egui::Context::default();
        context.set_fonts(fonts());
        context.set_theme(egui::Theme::Dark);
        context.options_mut(|options| options.zoom_with_keyboard = false);
        Self {
            context,
            painter: EguiSoftwareRender::new(ColorFieldOrder::Rgba),
            picture: Pixmap::new(1, 1).expect("the size is valid"),
            input: RawInput::default(),
            left: f32::INFINITY,
            density: 1.0,
            pointer: Pos2::ZERO,
            clipboard: String::new(),
            opened: Instant::now(),
        }
    }

    pub fn picture(&self) -> &Pixmap {
        &self.picture
    }

    /// Whether keys belong to the panel: a field is being typed in, or a menu is open.
    pub fn wants_keys(&self) -> bool {
        self.context.wants_keyboard_input() || egui::Popup::is_any_open(&self.context)
    }

    /// Passes on what the pointer does, wherever it is, so that a drag may leave the panel.
    pub fn pointer(&mut self, event: &WindowEvent, modifiers: ModifiersState) {
        let modifiers = convert(modifiers);
        self.input.modifiers = modifiers;
        self.input.events.push(match *event {
            WindowEvent::CursorMoved { position, .. } => {
                let pixels = Pos2::new(position.x as f32 - self.left, position.y as f32);
                self.pointer = pixels / self.density;
                Event::PointerMoved(self.pointer)
            }
            WindowEvent::CursorLeft { .. } => Event::PointerGone,
            WindowEvent::MouseInput { state, button, .. } => {
                let button = match button {
                    MouseButton::Left => egui::PointerButton::Primary,
                    MouseButton::Right => egui::PointerButton::Secondary,
                    MouseButton::Middle => egui::PointerButton::Middle,
                    _ => return,
                };
                let (pos, pressed) = (self.pointer, state.is_pressed());
                Event::PointerButton { pos, button, pressed, modifiers }
            }
            WindowEvent::MouseWheel { delta, .. } => {
                let (unit, delta) = match delta {
                    MouseScrollDelta::LineDelta(x, y) => (egui::MouseWheelUnit::Line, vec2(x, y)),
                    MouseScrollDelta::PixelDelta(by) => {
                        (egui::MouseWheelUnit::Point, vec2(by.x as f32, by.y as f32) / self.density)
                    }
                };
                Event::MouseWheel { unit, delta, modifiers }
            }
            _ => return,
        });
    }

    pub fn key(&mut self, event: &KeyEvent, modifiers: ModifiersState) {
        let (modifiers, pressed) = (convert(modifiers), event.state.is_pressed());
        let key = match &event.logical_key {
            // winit and egui both name these keys as the web does.
            Key::Named(name) => egui::Key::from_name(&format!("{name:?}")),
            Key::Character(character) => egui::Key::from_name(character),
            _ => None,
        };
        let events = &mut self.input.events;
        events.extend(key.map(|key| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: event.repeat,
            modifiers,
        }));
        // Windows reports AltGr, which types characters, as Ctrl and Alt.
        let is_shortcut = modifiers.command && !modifiers.alt;
        events.extend(match key {
            _ if !pressed => None,
            Some(egui::Key::C) if is_shortcut => Some(Event::Copy),
            Some(egui::Key::X) if is_shortcut => Some(Event::Cut),
            Some(egui::Key::V) if is_shortcut => Some(Event::Paste(self.clipboard.clone())),
            _ if is_shortcut => None,
            _ => (event.text.as_deref())
                .filter(|text| !text.contains(char::is_control))
                .map(|text| Event::Text(text.to_owned())),
        });
    }

    /// Lays out and paints the right-hand part of a `window`, and returns the width that is left.
    pub fn show(
        &mut self,
        window: (u32, u32),
        density: f32,
        mut contents: impl FnMut(&mut egui::Ui),
    ) -> u32 {
        let (width, height) = (((WIDTH * density) as u32).min(window.0 * 2 / 3).max(1), window.1);
        (self.left, self.density) = ((window.0 - width) as f32, density);
        if (self.picture.width(), self.picture.height()) != (width, height) {
            self.picture = Pixmap::new(width, height).expect("a window's size is valid");
        }

        let mut input = self.input.take();
        let size = vec2(width as f32, height as f32) / density;
        input.screen_rect = Some(Rect::from_min_size(Pos2::ZERO, size));
        input.time = Some(self.opened.elapsed().as_secs_f64());
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point =
            Some(density);
        let output = self.context.run(input, |context| {
            egui::CentralPanel::default().show(context, &mut contents);
        });
        for command in output.platform_output.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                crate::platform::copy(&text);
                self.clipboard = text;
            }
        }

        let meshes = self.context.tessellate(output.shapes, output.pixels_per_point);
        self.picture.fill(tiny_skia::Color::BLACK);
        let pixels = self.picture.data_mut().as_chunks_mut().0;
        let mut buffer = BufferMutRef::new(pixels, width as usize, height as usize);
        self.painter.render(&mut buffer, &meshes, &output.textures_delta, output.pixels_per_point);
        window.0 - width
    }
}

/// The faces that the games already carry, so that a page does not download egui's as well.
fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::empty();
    for (family, name, file) in [
        (FontFamily::Proportional, "sans", FACES.sans),
        (FontFamily::Monospace, "mono", FACES.mono),
    ] {
        fonts.font_data.insert(name.to_owned(), FontData::from_static(file).into());
        fonts.families.insert(family, vec![name.to_owned()]);
    }
    fonts
}

/// Either Ctrl or Cmd makes a shortcut, since a page cannot be sure which system it is on.
fn convert(held: ModifiersState) -> Modifiers {
    let (ctrl, mac_cmd) = (held.control_key(), held.super_key());
    Modifiers {
        alt: held.alt_key(),
        ctrl,
        shift: held.shift_key(),
        mac_cmd,
        command: ctrl || mac_cmd,
    }
}
