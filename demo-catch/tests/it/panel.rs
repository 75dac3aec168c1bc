//! The inspector on F1.

use demo_catch::components::Sprite;
use demo_catch::world::{Bad, Good};
use demo_catch::{Catch, RESTART, START};
use demo_shell::{DroppedFile, Event, Game, Host, Input, Pilot};
use ecs_core::prelude::*;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

type Panel = Harness<'static, (Catch, Host)>;

fn open(pilot: Pilot) -> Panel {
    let (mut game, mut host) = (Catch::new(1), Host::detached(pilot));
    host.toggle_panel();
    game.frame(&mut host);
    let builder = Harness::builder().with_size([480.0, 2400.0]);
    builder
        .build_ui_state(|ui, (game, host): &mut (Catch, Host)| game.panel(ui, host), (game, host))
}

fn click(panel: &mut Panel, label: &str, nth: usize) {
    panel.get_all_by_label(label).nth(nth).unwrap().click();
    panel.run();
}

fn play(panel: &mut Panel, ticks: u32) {
    (0..ticks).for_each(|_| panel.state_mut().0.tick(Input::default().then(START)));
    panel.run();
}

#[test]
fn editing_good_changes_the_apples_even_of_the_next_game() {
    let mut panel = open(Pilot::Human);
    click(&mut panel, "Templates", 0);
    click(&mut panel, "sprite", 1);
    click(&mut panel, "Farmer", 0);
    play(&mut panel, 1);
    let world = &mut panel.state_mut().0.world;
    let apple = world.stamp::<Good>();
    assert_eq!(world.get::<Sprite>(apple), Some(&Sprite::Farmer));
}

#[test]
fn the_past_can_be_visited_but_not_in_a_replay() {
    for pilot in [Pilot::Human, Pilot::Replay] {
        let mut panel = open(pilot);
        play(&mut panel, 29);
        let earlier = panel.state().0.checksum();
        play(&mut panel, 1);
        click(&mut panel, "Previous tick", 0);
        let (game, host) = panel.state();
        assert_eq!([game.checksum() == earlier, host.is_paused()], [pilot == Pilot::Human; 2]);
    }
}

#[test]
fn a_lane_that_does_not_exist_is_refused() {
    let mut panel = open(Pilot::Human);
    let (game, host) = panel.state_mut();
    game.event(Event::Click { x: 160.0, y: 190.0 }, host);
    let before = game.checksum();
    panel.run();
    click(&mut panel, "lane", 0);
    panel.get_by_label("lane").type_text("7");
    panel.key_press(demo_shell::egui::Key::Enter);
    panel.run();
    panel.get_by_label("the lanes go from 0 to 2");
    assert_eq!(panel.state().0.checksum(), before);
}

/// A game that has sped both items up to 3, in which the user has then set `Good`'s speed to 5.
fn sped_up_and_edited() -> Panel {
    let mut panel = open(Pilot::Human);
    play(&mut panel, 1);
    let world = &mut panel.state_mut().0.world;
    world.template_mut::<Good>().velocity.speed = 3.0;
    world.template_mut::<Bad>().velocity.speed = 3.0;
    play(&mut panel, 3);
    click(&mut panel, "Templates", 0);
    click(&mut panel, "speed", 1);
    panel.get_all_by_label("speed").nth(1).unwrap().type_text("5");
    panel.key_press(demo_shell::egui::Key::Enter);
    panel.run();
    assert_eq!(panel.state().0.world.template::<Good>().velocity.speed, 5.0);
    panel
}

/// Restarts, and gives the speeds of `Good` and `Bad`.
fn next_game(game: &mut Catch) -> [f32; 2] {
    game.tick(Input::default().then(RESTART));
    [game.world.template::<Good>().velocity.speed, game.world.template::<Bad>().velocity.speed]
}

#[test]
fn an_edit_that_was_taken_back_is_not_in_the_next_game() {
    for (ticks, button, times) in [(0, "Undo", 1), (2, "Undo", 1), (2, "Previous tick", 4)] {
        let mut panel = sped_up_and_edited();
        play(&mut panel, ticks);
        for _ in 0..times {
            panel.get_by_label_contains(button).click();
            panel.run();
        }
        assert_eq!(next_game(&mut panel.state_mut().0), [1.0, 1.0], "{button} after {ticks}");
    }
}

#[test]
fn the_saved_file_has_the_users_edits_alone_and_gives_the_same_game() {
    let mut panel = sped_up_and_edited();
    let (game, host) = panel.state_mut();
    let file = game.tuning_file();
    assert_eq!(file.replace([' ', '\n'], ""), r#"{"Good":{"velocity":{"speed":5.0}}}"#);
    let mut fresh = Catch::new(1);
    fresh.open(&[DroppedFile::new("saved", file)], host).unwrap();
    assert_eq!([next_game(game), next_game(&mut fresh)], [[5.0, 1.0]; 2]);
}
