//! What keys, the mouse, fingers and the focus do.

use super::App;
use super::controls::Holder;
use crate::host::Question;
use crate::{Buttons, Event, Game, Key, Pilot, overlay};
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
            WindowEvent::Focused(false) | WindowEvent::Occluded(true) => self.look_away(),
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

    /// The player has gone to another window or page.
    pub fn look_away(&mut self) {
        self.controls.release_all();
        self.stage.current().interrupt();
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
        let is_asking = self.stage.current().host.question().is_some();
        if !is_the_shells && !is_asking && !self.controls.press_key(key) && !self.is_chord() {
            self.send(Event::Repeat(key));
        }
    }

    /// Whether a key that goes down now is part of one of the system's shortcuts.
    fn is_chord(&self) -> bool {
        !self.modifiers.difference(ModifiersState::SHIFT).is_empty()
    }

    fn press(&mut self, key: Key) -> Option<Wish> {
        if self.is_chord() {
            self.controls.press_key(key);
            return None;
        }
        if let Some(question) = &self.stage.current().host.question {
            match key {
                Key::Enter | Key::NumpadEnter | Key::KeyY => self.answer(true),
                Key::F2 if *question == Question::Restart => self.answer(true),
                Key::Escape | Key::KeyN => self.answer(false),
                _ => {}
            }
            return None;
        }
        if key == Key::Escape && self.stage.leave_replay() {
            return None;
        }
        let host = &mut self.stage.current().host;
        match key {
            Key::Escape => return Some(Wish::Quit),
            Key::KeyP | Key::Pause if host.is_paused() => host.resume(),
            Key::KeyP | Key::Pause => host.pause(),
            Key::F1 if G::HAS_PANEL => {
                host.toggle_panel();
                return Some(Wish::FitPanel);
            }
            Key::F2 if G::RESTART.is_some() && host.pilot() == Pilot::Human => self.offer_restart(),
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

    /// Restarts, but asks first if that would cost the player a game.
    fn offer_restart(&mut self) {
        let session = self.stage.current();
        if session.game.is_in_play() {
            session.host.question = Some(Question::Restart);
        } else {
            self.restart();
        }
    }

    fn restart(&mut self) {
        let host = &mut self.stage.current().host;
        host.resume();
        host.press(G::RESTART.map_or(Buttons::NONE, Buttons::from));
    }

    fn answer(&mut self, yes: bool) {
        match self.stage.current().host.question.take() {
            Some(Question::Restart) if yes => self.restart(),
            Some(Question::Game(_)) => self.send(Event::Answer(yes)),
            Some(Question::Restart) | None => {}
        }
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
        if !pressed {
            self.controls.release(Holder::Mouse);
            if std::mem::take(&mut self.dragging) {
                self.send(Event::Release { x, y });
            }
        } else if self.viewport.contains(self.cursor) && !self.press_overlay((x, y)) {
            self.dragging = true;
            self.send(Event::Click { x, y });
            if !self.stage.current().host.panel_is_open() {
                self.press_picture(Holder::Mouse, (x, y));
            }
        }
    }

    fn touch(&mut self, Touch { phase, location, id, .. }: Touch) {
        match phase {
            TouchPhase::Started => {
                self.stage.current().host.note_touch();
                let point = self.viewport.to_logical(location.cast::<f32>().into());
                if !self.press_overlay(point) && !self.stage.leave_replay() {
                    self.press_picture(Holder::Finger(id), point);
                }
            }
            TouchPhase::Moved => {}
            TouchPhase::Ended | TouchPhase::Cancelled => self.controls.release(Holder::Finger(id)),
        }
    }

    /// Gives a press to the question or the pause screen, and says whether either was there.
    fn press_overlay(&mut self, point: (f32, f32)) -> bool {
        let host = &mut self.stage.current().host;
        if host.question().is_some() {
            if let Some(yes) = overlay::answer_at(self.canvas.size(), point) {
                self.answer(yes);
            }
        } else if host.shows_pause() {
            host.resume();
        } else {
            return false;
        }
        true
    }

    fn press_picture(&mut self, holder: Holder, (x, y): (f32, f32)) {
        let session = self.stage.current();
        let buttons = session.game.touch(x, y);
        if buttons == Buttons::NONE || session.host.is_paused() {
            self.send(Event::Tap { x, y });
        } else if G::RESTART.is_some_and(|restart| buttons.contains(restart))
            && session.host.pilot() == Pilot::Human
        {
            self.offer_restart();
        } else {
            self.controls.press(holder, buttons);
        }
    }

    fn send(&mut self, event: Event) {
        let session = self.stage.current();
        session.game.event(event, &mut session.host);
    }
}

#[cfg(test)]
mod tests;
