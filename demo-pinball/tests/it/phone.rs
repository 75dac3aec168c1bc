//! Small screens and fingers.

use demo_pinball::buttons::*;
use demo_pinball::{Options, Pinball, table};
use demo_shell::{Buttons, Canvas, Event, Game, Pilot};

use crate::player::Cabinet;

/// What a page leaves of three phones' screens, upright and then sideways.
const ROOMS: [(f32, f32); 6] = [
    (390.0, 680.0),
    (320.0, 528.0),
    (768.0, 984.0),
    (648.0, 390.0),
    (496.0, 320.0),
    (952.0, 768.0),
];
const PHONE: (f32, f32) = ROOMS[0];

/// Draws a frame as a window does, at a pixel to a point.
fn show(cabinet: &mut Cabinet, room: (f32, f32)) -> Canvas {
    let size = cabinet.game.size_for(room);
    let mut canvas = Canvas::new(size, f32::min(room.0 / size.0 as f32, room.1 / size.1 as f32));
    cabinet.game.draw(&mut canvas);
    canvas
}

fn tap(cabinet: &mut Cabinet, [x, y]: [f32; 2]) {
    show(cabinet, PHONE);
    assert_eq!(cabinet.game.touch(x, y), Buttons::NONE);
    cabinet.send(Event::Tap { x, y });
}

const MENU: [f32; 2] = [390.0, 75.0];
const SAVE: [f32; 2] = [100.0, 27.0];
const LOAD: [f32; 2] = [290.0, 27.0];
const TABLE: [f32; 2] = [100.0, 75.0];
const NEW_GAME: [f32; 2] = [290.0, 75.0];
const SCORES: [f32; 2] = [150.0, 123.0];
const CLOSE: [f32; 2] = [340.0, 123.0];

#[test]
fn an_upright_table_fills_85_percent_of_a_phones_width() {
    let mut cabinet = Cabinet::new(Pilot::Human, Options::default());
    let canvas = show(&mut cabinet, PHONE);
    assert_eq!(canvas.size().0, 460.0, "nothing stands beside the table");
    assert!(canvas.pixmap().width() as f32 >= 0.85 * PHONE.0);
    assert_eq!(cabinet.game.size_for((1280.0, 720.0)), Pinball::SIZE);
}

#[test]
fn every_pixel_is_painted_on_every_screen_and_in_the_menu() {
    let mut cabinet = Cabinet::new(Pilot::Human, Options::default());
    cabinet.autoplay(200);
    for _ in 0..2 {
        for room in ROOMS.into_iter().chain([(1.0, 1.0), (2000.0, 9.0)]) {
            let canvas = show(&mut cabinet, room);
            assert!(canvas.pixmap().pixels().iter().all(|pixel| pixel.alpha() == 255), "{room:?}");
        }
        cabinet.key(demo_shell::Key::KeyH);
    }
}

#[test]
fn fingers_work_every_control_in_every_layout() {
    // Each room, with the top left of its table and a point of its display.
    for (room, [left, top], display) in [
        ((820.0, 800.0), [0.0, 0.0], [640.0, 130.0]),
        (PHONE, [0.0, 110.0], [150.0, 50.0]),
        (ROOMS[3], [440.0, 0.0], [200.0, 80.0]),
    ] {
        let mut cabinet = Cabinet::new(Pilot::Human, Options::default());
        show(&mut cabinet, room);
        let holds = |cabinet: &Cabinet, touches: &[([f32; 2], Buttons)]| {
            for &([x, y], buttons) in touches {
                assert_eq!(cabinet.game.touch(x, y), buttons, "at {x}, {y} in {room:?}");
            }
        };
        let on_table = |x: f32, y: f32| [left + x, top + y];
        holds(&cabinet, &[(on_table(410.0, 400.0), START.into()), (display, NEXT_TABLE.into())]);
        cabinet.hold(START, 2);
        holds(&cabinet, &[(on_table(400.0, 700.0), Buttons::from(RIGHT).with(LAUNCH))]);
        cabinet.autoplay(600);
        holds(
            &cabinet,
            &[
                (on_table(140.0, 720.0), LEFT.into()),
                (on_table(290.0, 720.0), RIGHT.into()),
                (on_table(170.0, 850.0), LEFT.into()),
                (on_table(290.0, 850.0), RIGHT.into()),
                (on_table(-600.0, 100.0), LEFT.into()),
                (on_table(780.0, 700.0), RIGHT.into()),
                (on_table(20.0, 100.0), NUDGE_LEFT.into()),
                (on_table(440.0, 100.0), NUDGE_RIGHT.into()),
                (display, REWIND.into()),
            ],
        );
    }
}

#[test]
fn the_menu_holds_the_game_and_saves_and_loads() {
    let folder = tempfile::tempdir().unwrap();
    let options = Options { data_folder: Some(folder.path().into()), ..Options::default() };
    let mut cabinet = Cabinet::new(Pilot::Human, options);
    cabinet.autoplay(600);
    let saved = cabinet.game.checksum();
    tap(&mut cabinet, MENU);
    assert!(cabinet.host.is_paused());
    let rules = show(&mut cabinet, PHONE);
    assert_eq!(rules.size(), PHONE, "a unit is a point");
    tap(&mut cabinet, SCORES);
    assert!(show(&mut cabinet, PHONE).pixmap() != rules.pixmap());
    tap(&mut cabinet, SAVE);
    tap(&mut cabinet, CLOSE);
    assert!(!cabinet.host.is_paused());

    cabinet.autoplay(60);
    tap(&mut cabinet, MENU);
    tap(&mut cabinet, LOAD);
    assert_ne!(cabinet.game.checksum(), saved);
    cabinet.answer(true);
    assert_eq!(cabinet.game.checksum(), saved);
    assert_eq!(show(&mut cabinet, PHONE).size().0, 460.0);
}

#[test]
fn the_menu_ends_a_game_only_after_a_yes() {
    let mut cabinet = Cabinet::new(Pilot::Human, Options::default());
    cabinet.autoplay(600);
    let before = cabinet.game.checksum();
    tap(&mut cabinet, MENU);
    tap(&mut cabinet, TABLE);
    tap(&mut cabinet, NEW_GAME);
    cabinet.answer(false);
    assert_eq!(cabinet.game.checksum(), before);
    tap(&mut cabinet, NEW_GAME);
    cabinet.answer(true);
    assert_eq!(cabinet.game.score(), 0);
    tap(&mut cabinet, MENU);
    tap(&mut cabinet, TABLE);
    assert_eq!(table::name(cabinet.game.world()), "Abyss");
}
