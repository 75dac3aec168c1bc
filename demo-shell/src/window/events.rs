//! What keys, the mouse, fingers and the focus do.

use super::App;
use super::controls::Holder;
use crate::{Event, Game, Key, Pilot};
use winit::event::{KeyEvent, MouseButton, Touch, TouchPhase, WindowEvent};
use winit::keyboard::{ModifiersState, PhysicalKey};

/// What the player asked of the window itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    Quit,
    ToggleFullScreen,
    /// The panel has opened or closed.
    FitPanel,
}

impl<G: Game> App<'_, G> {
    pub fn handle(&mut self, event: &WindowEvent) -> Option<Wish> {
        let panel_is_open = self.stage.current().host.panel_is_open();
        if let Some(panel) = self.panel.as_mut().filter(|_| panel_is_open) {
            panel.pointer(event, self.modifiers);
        }
        match *event {
            // Synthetic presses are keys that were already down when the window gained focus.
            WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } => {
                return self.route_key(event);
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modify(modifiers.state()),
            WindowEvent::Focused(false) | WindowEvent::Occluded(true) => {
                self.controls.release_all();
                self.stage.current().interrupt();
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.cursor = position.cast::<f32>().into();
                if self.dragging {
                    let (x, y) = self.viewport.to_logical(self.cursor);
                    self.send(Event::Drag { x, y });
                }
            }
            WindowEvent::MouseInput { state, button: MouseButton::Left, .. } => {
                self.click(state.is_pressed());
            }
            WindowEvent::Touch(touch) => self.touch(touch),
            _ => {}
        }
        None
    }

    pub fn release(&mut self, key: Key) {
        self.controls.release(Holder::Key(key));
    }

    /// With both Shift keys held, Windows reports only one of the releases.
    fn modify(&mut self, modifiers: ModifiersState) {
        if self.modifiers.shift_key() && !modifiers.shift_key() {
            self.release(Key::ShiftLeft);
            self.release(Key::ShiftRight);
        }
        self.modifiers = modifiers;
    }

    fn route_key(&mut self, event: &KeyEvent) -> Option<Wish> {
        let pressed = event.state.is_pressed();
        let is_shortcut = self.modifiers.control_key() || self.modifiers.super_key();
        let panel_is_open = self.stage.current().host.panel_is_open();
        let panel = self.panel.as_mut().filter(|_| panel_is_open && event.physical_key != Key::F1);
        // Only what is meant for the panel reaches it, or Tab and the arrows would move its focus.
        if let Some(panel) = panel.filter(|panel| !pressed || is_shortcut || panel.wants_keys()) {
            panel.key(event, self.modifiers);
            if pressed {
                return None;
            }
        }
        let PhysicalKey::Code(key) = event.physical_key else { return None };
        match (pressed, event.repeat) {
            (false, _) => self.release(key),
            (true, false) => return self.press(key),
            (true, true) => self.repeat(key),
        }
        None
    }

    fn repeat(&mut self, key: Key) {
        let is_the_shells = matches!(key, Key::Escape | Key::KeyP | Key::Pause);
        if !is_the_shells && !self.controls.press_key(key) {
            self.send(Event::Repeat(key));
        }
    }

    fn press(&mut self, key: Key) -> Option<Wish> {
        if key == Key::Escape && self.stage.leave_replay() {
            return None;
        }
        let host = &mut self.stage.current().host;
        match (key, G::RESTART) {
            (Key::Escape, _) => return Some(Wish::Quit),
            (Key::KeyP | Key::Pause, _) if host.is_paused() => host.resume(),
            (Key::KeyP | Key::Pause, _) => host.pause(),
            (Key::F1, _) if G::HAS_PANEL => {
                host.toggle_panel();
                return Some(Wish::FitPanel);
            }
            (Key::F2, Some(restart)) if host.pilot() == Pilot::Human => {
                host.resume();
                self.controls.press(Holder::Key(key), restart.into());
            }
            _ if self.controls.press_key(key) => {}
            _ => {
                // A game may have a use of its own for the keys below, so it hears of them too.
                self.send(Event::Key(key));
                match key {
                    Key::KeyM => self.toggle_sound(),
                    Key::KeyF | Key::F11 => return Some(Wish::ToggleFullScreen),
                    _ => {}
                }
            }
        }
        None
    }

    fn toggle_sound(&mut self) {
        let muted = !self.speaker.is_muted();
        self.speaker.set_muted(muted);
        let [new, old] = if muted { ["Sound off", "Sound on"] } else { ["Sound on", "Sound off"] };
        let host = &mut self.stage.current().host;
        host.withdraw(old);
        host.notify(new);
    }

    fn click(&mut self, pressed: bool) {
        let (x, y) = self.viewport.to_logical(self.cursor);
        let host = &mut self.stage.current().host;
        if !pressed {
            if std::mem::take(&mut self.dragging) {
                self.send(Event::Release { x, y });
            }
        } else if self.viewport.contains(self.cursor) {
            // A game with no panel may have a use for clicks during a pause.
            if G::HAS_PANEL && host.shows_pause() {
                return host.resume();
            }
            self.dragging = true;
            self.send(Event::Click { x, y });
        }
    }

    fn touch(&mut self, Touch { phase, location, id, .. }: Touch) {
        match phase {
            TouchPhase::Started => {
                let session = self.stage.current();
                session.host.note_touch();
                if session.is_finished() {
                    self.stage.leave_replay();
                } else if session.host.shows_pause() {
                    session.host.resume();
                } else {
                    let (x, y) = self.viewport.to_logical(location.cast::<f32>().into());
                    self.controls.press(Holder::Finger(id), session.game.touch(x, y));
                }
            }
            TouchPhase::Moved => {}
            TouchPhase::Ended | TouchPhase::Cancelled => self.controls.release(Holder::Finger(id)),
        }
    }

    fn send(&mut self, event: Event) {
        let session = self.stage.current();
        session.game.event(event, &mut session.host);
    }
}

#[cfg(test)]
mod tests;
