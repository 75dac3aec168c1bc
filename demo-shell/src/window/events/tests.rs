//! The window's behaviour, with no window behind it.

use super::*;
use crate::session::Session;
use crate::window::Stage;
use crate::{Button, Buttons, Canvas, DroppedFile, Flags, Host, Input, Instant, Settings, Style};
use std::time::Duration;
use winit::event::{DeviceId, ElementState};

const LEFT: Button = Button::new(0);
const RIGHT: Button = Button::new(1);
const AGAIN: Button = Button::new(2);

/// Remembers what the shell tells it.
#[derive(Default)]
struct Witness {
    ticks: u64,
    input: Input,
    events: Vec<Event>,
    fraction: f32,
    panels: u32,
    over: bool,
}

impl Game for Witness {
    const NAME: &str = "witness";
    const TITLE: &str = "Witness";
    const SIZE: (u32, u32) = (100, 100);
    const STYLE: Style = Style::Pixels;
    const TICKS_PER_SECOND: u32 = 50;
    const CONTROLS: &[(Key, Button)] = &[(Key::ShiftLeft, LEFT), (Key::ShiftRight, RIGHT)];
    const RESTART: Option<Button> = Some(AGAIN);
    const HAS_PANEL: bool = true;

    fn tick(&mut self, input: Input) {
        (self.ticks, self.input) = (self.ticks + 1, input);
    }
    fn autoplay(&mut self, _: Input) -> Buttons {
        Buttons::NONE
    }
    fn draw(&mut self, canvas: &mut Canvas) {
        canvas.clear(crate::rgb(0x00ff00));
        self.fraction = canvas.tick_fraction();
    }
    fn score(&self) -> u64 {
        self.ticks
    }
    fn is_over(&self) -> bool {
        self.over
    }
    fn checksum(&self) -> u64 {
        self.ticks
    }
    fn event(&mut self, event: Event, _: &mut Host) {
        self.events.push(event);
    }
    fn touch(&self, x: f32, _: f32) -> Buttons {
        if x < 50.0 { LEFT } else { RIGHT }.into()
    }
    fn panel(&mut self, _: &mut egui::Ui, _: &mut Host) {
        self.panels += 1;
    }
}

struct Rig {
    app: App<'static, Witness>,
    now: Instant,
}

impl Rig {
    fn new(pilot: Pilot) -> Self {
        let settings =
            Settings::from(Flags { record: Some("unwritten".into()), ..Flags::default() });
        let session = Session::start(&settings, pilot, None, |_| Ok(Witness::default())).unwrap();
        let app = App::new(Stage::new(session, Box::new(|_| Ok(Witness::default()))), &settings);
        Self { now: app.clock.next(), app }
    }

    /// Shows a frame now, and then lets time pass.
    fn frame(&mut self, milliseconds: u64) -> &mut Witness {
        self.app.advance(self.now).unwrap();
        self.app.draw((200, 100), 1.0, Some(self.now));
        self.now += Duration::from_millis(milliseconds);
        &mut self.app.stage.current().game
    }

    fn held(&mut self) -> [bool; 2] {
        let input = self.frame(20).input;
        [LEFT, RIGHT].map(|button| input.held(button))
    }

    fn host(&mut self) -> &mut Host {
        &mut self.app.stage.current().host
    }

    fn finger(&mut self, id: u64, phase: TouchPhase, x: f64) {
        let (device_id, location) = (DeviceId::dummy(), (x, 50.0).into());
        self.app.handle(&WindowEvent::Touch(Touch { device_id, phase, location, force: None, id }));
    }

    fn is_shaded(&mut self) -> bool {
        let layers = self.app.draw((200, 100), 1.0, None);
        layers.last().unwrap().1.pixel(0, 20).unwrap().green() < 255
    }
}

#[test]
fn one_release_of_two_shift_keys_frees_both_buttons() {
    let mut rig = Rig::new(Pilot::Human);
    rig.app.modify(ModifiersState::SHIFT);
    rig.app.press(Key::ShiftLeft);
    rig.app.press(Key::ShiftRight);
    assert_eq!(rig.held(), [true, true]);
    rig.app.release(Key::ShiftRight);
    rig.app.modify(ModifiersState::empty());
    assert_eq!(rig.held(), [false, false]);
}

#[test]
fn losing_focus_pauses_only_a_person_in_play() {
    let pauses = |pilot, over| {
        let mut rig = Rig::new(pilot);
        rig.frame(20).over = over;
        rig.app.handle(&WindowEvent::Focused(false));
        rig.host().is_paused()
    };
    assert!(
        pauses(Pilot::Human, false) && !pauses(Pilot::Human, true) && !pauses(Pilot::Bot, false)
    );
}

#[test]
fn each_finger_holds_its_button_even_on_the_bars() {
    let mut rig = Rig::new(Pilot::Human);
    rig.frame(20);
    rig.finger(1, TouchPhase::Started, 5.0);
    rig.finger(2, TouchPhase::Started, 120.0);
    assert_eq!(rig.held(), [true, true]);
    rig.finger(1, TouchPhase::Cancelled, 190.0);
    assert_eq!(rig.held(), [false, true]);
}

#[test]
fn restarting_resumes_and_is_an_ordinary_button() {
    let mut rig = Rig::new(Pilot::Human);
    rig.app.press(Key::KeyP);
    assert_eq!(rig.frame(20).ticks, 0);
    rig.app.press(Key::F2);
    rig.app.release(Key::F2);
    assert!(rig.frame(20).input.pressed(AGAIN));
}

#[test]
fn frames_between_ticks_say_how_far_they_are() {
    let mut rig = Rig::new(Pilot::Human);
    let frames = [(); 5].map(|()| {
        let game = rig.frame(5);
        (game.ticks, game.fraction)
    });
    assert_eq!(frames, [(1, 0.0), (1, 0.25), (1, 0.5), (1, 0.75), (2, 0.0)]);
    rig.host().pause();
    assert_eq!(rig.frame(5).fraction, 1.0);
}

#[test]
fn a_quarter_speed_runs_a_quarter_of_the_ticks() {
    let mut rig = Rig::new(Pilot::Human);
    rig.host().set_speed(0.25);
    assert_eq!((0..40).map(|_| rig.frame(20).ticks).last(), Some(10));
}

#[test]
fn the_panel_lifts_the_shade_and_closing_it_does_not_resume() {
    let mut rig = Rig::new(Pilot::Human);
    rig.app.press(Key::KeyP);
    assert!(rig.is_shaded());
    rig.app.press(Key::F1);
    assert!(!rig.is_shaded());
    rig.host().step();
    rig.frame(20);
    let game = rig.frame(20);
    assert!(game.ticks == 1 && game.panels > 0 && game.events.is_empty());
    rig.app.press(Key::F1);
    assert!(rig.host().is_paused() && rig.is_shaded());
}

#[test]
fn a_drag_starts_on_the_picture_and_may_leave_it() {
    let mut rig = Rig::new(Pilot::Human);
    rig.frame(20);
    let (device_id, button) = (DeviceId::dummy(), MouseButton::Left);
    for (from, to) in [(10.0, 60.0), (60.0, 10.0)] {
        for (x, state) in [(from, ElementState::Pressed), (to, ElementState::Released)] {
            rig.app.handle(&WindowEvent::CursorMoved { device_id, position: (x, 5.0).into() });
            rig.app.handle(&WindowEvent::MouseInput { device_id, state, button });
        }
    }
    let (x, y) = (-40.0, 5.0);
    let drag = [Event::Click { x: 10.0, y }, Event::Drag { x, y }, Event::Release { x, y }];
    assert_eq!(rig.frame(20).events, drag);
}

#[test]
fn a_dropped_replay_plays_and_then_the_game_goes_on() {
    let mut rig = Rig::new(Pilot::Human);
    rig.frame(20);
    rig.frame(20);
    let replay = rig.app.stage.launched.recording.as_ref().unwrap().to_bytes();
    rig.frame(20);
    rig.app.stage.open(&[DroppedFile::new("cut", &replay[..30])]);
    assert!(rig.host().notices().any(|notice| notice.starts_with("cannot play cut: ")));

    rig.app.stage.open(&[DroppedFile::new("whole", replay)]);
    assert_eq!([(); 4].map(|()| rig.frame(20).ticks), [1, 2, 2, 2]);
    assert_eq!(rig.app.stage.label(), Some("REPLAY OVER: Esc leaves"));
    assert_eq!(rig.app.press(Key::Escape), None);
    assert!(rig.frame(20).ticks == 3 && rig.host().is_paused() && rig.host().is_recording());
}
