//! The inspector on F1.

use demo_catch::components::Sprite;
use demo_catch::{Catch, START};
use demo_shell::{Event, Game, Host, Input, Pilot};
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
    let apple = world.stamp::<demo_catch::world::Good>();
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
