//! The window's behaviour, with no window behind it.

use super::*;
use crate::session::Session;
use crate::window::Stage;
use crate::{Button, Buttons, Canvas, DroppedFile, Flags, Host, Input, Instant, Style};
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
    waiting: bool,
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

    fn is_ready(&mut self) -> anyhow::Result<bool> {
        Ok(!self.waiting)
    }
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
        match x {
            ..50.0 => LEFT.into(),
            ..90.0 => RIGHT.into(),
            ..95.0 => AGAIN.into(),
            _ => Buttons::NONE,
        }
    }
    fn size_for(&self, (width, height): (f32, f32)) -> (u32, u32) {
        if width < height { (50, 100) } else { Self::SIZE }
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
        let flags = Flags { record: Some("unwritten".into()), ..Flags::default() };
        let session = Session::start(&flags, pilot, None, |_| Ok(Witness::default())).unwrap();
        let app = App::new(Stage::new(session, Box::new(|_| Ok(Witness::default()))), &flags);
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

    fn tap(&mut self, x: f64) {
        self.finger(1, TouchPhase::Started, x);
        self.finger(1, TouchPhase::Ended, x);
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
    rig.frame(20).over = true;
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

#[test]
fn a_restart_in_mid_game_waits_for_a_yes() {
    type Act = fn(&mut Rig);
    let ways: [Act; 2] = [|rig| _ = rig.app.press(Key::F2), |rig| rig.tap(142.0)];
    let answers: [(Act, bool); 4] = [
        (|rig| _ = rig.app.press(Key::Enter), true),
        (|rig| assert_eq!(rig.app.press(Key::Escape), None), false),
        (|rig| rig.tap(80.0), true),
        (|rig| rig.tap(120.0), false),
    ];
    for (way, (answer, restarts)) in ways.iter().flat_map(|way| answers.map(|it| (way, it))) {
        let mut rig = Rig::new(Pilot::Human);
        rig.frame(20);
        way(&mut rig);
        rig.tap(5.0);
        assert!(rig.frame(20).ticks == 1 && rig.is_shaded());
        answer(&mut rig);
        let game = rig.frame(20);
        assert_eq!((game.ticks, game.input.pressed(AGAIN)), (2, restarts));
    }
}

#[test]
fn a_game_hears_its_answer_and_the_taps_that_hold_no_button() {
    let mut rig = Rig::new(Pilot::Human);
    rig.frame(20);
    rig.host().ask("Sure?");
    rig.app.press(Key::F2);
    rig.app.press(Key::KeyN);
    rig.tap(60.0);
    rig.tap(148.0);
    rig.host().hold();
    rig.tap(61.0);
    let taps = [98.0, 11.0].map(|x| Event::Tap { x, y: 50.0 });
    assert_eq!(rig.frame(20).events, [Event::Answer(false), taps[0], taps[1]]);
    assert!(rig.host().is_paused() && !rig.is_shaded());
}

#[test]
fn a_shortcut_is_not_the_games_key() {
    let mut rig = Rig::new(Pilot::Human);
    for held in [ModifiersState::CONTROL, ModifiersState::ALT, ModifiersState::SHIFT] {
        rig.app.modify(held);
        rig.app.press(Key::F5);
    }
    assert_eq!(rig.frame(20).events, [Event::Key(Key::F5)]);
}

#[test]
fn the_mouse_is_a_finger_while_the_panel_is_closed() {
    let mut rig = Rig::new(Pilot::Human);
    rig.frame(20);
    rig.app.cursor = (60.0, 50.0);
    rig.app.click(true);
    assert_eq!(rig.held(), [true, false]);
    rig.app.click(false);
    rig.app.press(Key::F1);
    rig.app.click(true);
    assert_eq!(rig.held(), [false, false]);
}

#[test]
fn the_picture_takes_the_shape_that_the_game_chooses() {
    let mut rig = Rig::new(Pilot::Human);
    let widths = [(200, 400), (400, 200)].map(|size| rig.app.draw(size, 2.0, None)[0].1.width());
    assert_eq!(widths, [50, 100]);
}

#[test]
fn a_finger_can_leave_a_replay_and_a_good_drop_clears_the_last_error() {
    let mut rig = Rig::new(Pilot::Human);
    rig.tap(60.0);
    rig.frame(20);
    let replay = rig.app.stage.launched.recording.as_ref().unwrap().to_bytes();
    rig.app.stage.open(&[DroppedFile::new("other", "text")]);
    assert_eq!(rig.host().notices().count(), 1);
    rig.app.stage.open(&[DroppedFile::new("whole", replay)]);
    assert_eq!(rig.app.stage.label(), Some("REPLAY: tap to leave"));
    rig.tap(60.0);
    assert_eq!((rig.app.stage.label(), rig.host().notices().count()), (None, 0));
}

#[test]
fn a_press_waits_for_the_game_to_be_ready() {
    let mut rig = Rig::new(Pilot::Human);
    rig.frame(20).waiting = true;
    rig.host().press(LEFT);
    assert_eq!(rig.frame(20).ticks, 1);
    rig.frame(20).waiting = false;
    assert_eq!([rig.held(), rig.held()], [[true, false], [false, false]]);
}

#[test]
fn a_shared_game_cannot_be_stopped_or_replaced() {
    let mut rig = Rig::new(Pilot::Human);
    rig.host().is_shared = true;
    rig.app.press(Key::KeyP);
    rig.app.press(Key::F2);
    rig.app.stage.open(&[DroppedFile::new("other", "text")]);
    assert!(!rig.host().replace_state("loading a save") && rig.frame(20).ticks == 1);
    let refused = rig.host().notices().filter_map(|it| it.strip_prefix("Not in a game for two: "));
    assert_eq!(refused.collect::<Vec<_>>(), ["pausing", "opening a file", "loading a save"]);
}
