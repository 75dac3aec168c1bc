//! The physics debugger on F1, with a pointer on the table and on the panel.

use demo_pinball::components::{Ball, Bounds, Flipper, Kicker, Motion, RigidBody, Transform};
use demo_pinball::storage::SCORE_FILE;
use demo_pinball::{Options, World};
use demo_shell::{Buttons, Event, Game, Key, Pilot, egui};
use ecs_core::prelude::*;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use glam::Vec2;

use crate::player::Cabinet;
use crate::support::*;

struct Desk(Harness<'static, Cabinet>);

impl Desk {
    fn open(mut cabinet: Cabinet) -> Self {
        cabinet.press_f1();
        let panel = |ui: &mut egui::Ui, it: &mut Cabinet| it.game.panel(ui, &mut it.host);
        Self(Harness::builder().with_size([480.0, 1600.0]).build_ui_state(panel, cabinet))
    }

    fn in_game(pilot: Pilot, options: Options) -> Self {
        let mut cabinet = Cabinet::new(pilot, options);
        cabinet.autoplay(200);
        Self::open(cabinet)
    }

    fn cabinet(&mut self) -> &mut Cabinet {
        self.0.state_mut()
    }

    fn world(&self) -> &World {
        self.0.state().game.world()
    }

    fn click(&mut self, label: &str) {
        self.0.get_by_label(label).click();
        self.0.run();
    }

    fn drag(&mut self, Vec2 { x, y }: Vec2, by: Vec2) {
        let Cabinet { game, host, .. } = self.cabinet();
        game.event(Event::Click { x, y }, host);
        game.event(Event::Drag { x: x + by.x, y: y + by.y }, host);
        game.event(Event::Release { x: x + by.x, y: y + by.y }, host);
        self.0.run();
    }

    fn select(&mut self, name: &str) -> Entity {
        let entity = named(self.world(), name);
        self.drag(position(self.world(), entity), Vec2::ZERO);
        assert_eq!(self.cabinet().game.inspected(), Some(entity));
        entity
    }

    /// Types into the field that shows `old`.
    fn retype(&mut self, old: &str, new: &str) {
        self.0.get_all_by_value(old).next().unwrap().click();
        self.0.run();
        self.0.event(egui::Event::Text(new.into()));
        self.0.key_press(egui::Key::Enter);
        self.0.run();
    }

    fn ball(&self) -> (Vec2, Vec2) {
        let mut balls = self.world().query_filtered::<(&Transform, &RigidBody), With<Ball>>();
        balls.next().map(|(at, body)| (at.position, body.velocity)).unwrap()
    }
}

#[test]
fn a_drag_throws_a_ball_and_b_makes_the_same_shot_again() {
    let mut desk = Desk::in_game(Pilot::Human, Options::default());
    let (before, from) = (desk.world().checksum(), Vec2::new(200.0, 600.0));
    desk.drag(from, Vec2::new(0.0, -30.0));
    assert_eq!(desk.ball(), (from, Vec2::new(0.0, -300.0)));
    desk.click("Undo");
    assert_eq!(desk.world().checksum(), before);

    let shots = [(); 2].map(|()| {
        desk.cabinet().key(Key::KeyB);
        desk.cabinet().hold(Buttons::NONE, 10);
        desk.ball()
    });
    assert!(shots[0] == shots[1] && shots[0].0.y < from.y);
}

#[test]
fn an_edited_game_is_assisted_and_one_that_was_only_looked_at_is_not() {
    for edits in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        let options = Options { data_folder: Some(folder.path().into()), ..Options::default() };
        let mut desk = Desk::in_game(Pilot::Human, options);
        desk.select("bumper 1");
        if edits {
            desk.click("Remove kicker");
        }
        desk.cabinet().press_f1();
        desk.cabinet().lose();
        let scores = std::fs::read_to_string(folder.path().join(SCORE_FILE)).unwrap();
        assert!(scores.contains(&format!("\"assisted\":{edits}")), "{scores}");
    }
}

#[test]
fn undo_and_the_timeline_outlast_closing_the_panel() {
    let mut desk = Desk::in_game(Pilot::Human, Options::default());
    let bumper = desk.select("bumper 1");
    desk.click("Remove kicker");
    desk.cabinet().press_f1();
    desk.cabinet().hold(Buttons::NONE, 29);
    let earlier = desk.world().checksum();
    desk.cabinet().hold(Buttons::NONE, 1);
    desk.cabinet().press_f1();
    desk.0.run();
    desk.click("Previous tick");
    assert_eq!(desk.world().checksum(), earlier);
    desk.click("Undo");
    assert!(desk.world().has::<Kicker>(bumper));
}

#[test]
fn a_replay_cannot_be_changed() {
    let mut desk = Desk::in_game(Pilot::Replay, Options::default());
    let before = desk.world().checksum();
    desk.select("bumper 1");
    desk.click("Despawn");
    desk.click("Previous tick");
    desk.drag(Vec2::new(200.0, 600.0), Vec2::new(0.0, -30.0));
    desk.0.get_by_label("Not during a replay.");
    assert_eq!(desk.world().checksum(), before);
}

#[test]
fn the_timeline_reaches_back_before_f1_and_stepping_changes_no_outcome() {
    let mut plain = Cabinet::new(Pilot::Human, Options::default());
    plain.autoplay(199);
    let earlier = plain.game.checksum();
    let mut desk = Desk::in_game(Pilot::Human, Options::default());
    desk.click("Previous tick");
    assert_eq!(desk.world().checksum(), earlier);

    desk.cabinet().hold(Buttons::NONE, 1);
    desk.0.run();
    for _ in 0..3 {
        desk.click("Step system");
        desk.cabinet().hold(Buttons::NONE, 1);
    }
    desk.cabinet().press_f1();
    assert!(desk.cabinet().host.is_paused());
    desk.cabinet().hold(Buttons::NONE, 2);
    plain.hold(Buttons::NONE, 3);
    assert_eq!(desk.world().diff(plain.game.world()), None);
}

#[test]
fn a_moved_part_takes_its_bounds_and_its_home_along() {
    let mut desk = Desk::in_game(Pilot::Human, Options::default());
    let flipper = desk.world().query_filtered::<Entity, With<Flipper>>();
    let flipper = flipper.min().unwrap();
    let at = position(desk.world(), flipper);
    let bounds = *desk.world().get::<Bounds>(flipper).unwrap();
    assert!((0..9).any(|_| {
        desk.drag(at, Vec2::ZERO);
        desk.cabinet().game.inspected() == Some(flipper)
    }));
    let shown =
        desk.0.get_all_by(|node| node.value().is_some_and(|it| it.starts_with("y "))).next();
    desk.retype(&shown.unwrap().value().unwrap(), &(at.y - 100.0).to_string());
    desk.cabinet().hold(Buttons::NONE, 2);
    let moved = at - Vec2::new(0.0, 100.0);
    assert_eq!(desk.world().get::<Motion>(flipper).unwrap().home.position, moved);
    assert_eq!(position(desk.world(), flipper), moved);
    assert!(
        (desk.world().get::<Bounds>(flipper).unwrap().min.y - bounds.min.y + 100.0).abs() < 0.01
    );
}

#[test]
fn a_value_that_a_table_may_not_have_is_refused() {
    let mut desk = Desk::in_game(Pilot::Human, Options::default());
    desk.select("bumper 1");
    let before = desk.world().checksum();
    desk.retype("0.7", "5");
    desk.0.get_by_label_contains("collider.bounce is 5, but must be from 0 to 1");
    assert_eq!(desk.world().checksum(), before);
}

#[test]
fn despawning_any_part_leaves_a_game_that_plays_and_draws() {
    let mut desk = Desk::in_game(Pilot::Human, Options::default());
    let before = desk.world().len();
    for step in 0..24 {
        desk.drag(
            Vec2::new(30.0 + (step * 97 % 400) as f32, 30.0 * step as f32 + 40.0),
            Vec2::ZERO,
        );
        if desk.0.query_by_label("Despawn").is_some() {
            desk.click("Despawn");
        }
        desk.cabinet().autoplay(5);
    }
    assert!(desk.world().len() + 10 < before);
    desk.cabinet().picture();
}
