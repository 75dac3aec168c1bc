use crate::play::Play;
use demo_catch::resources::{BestScore, Score};
use demo_catch::world::World;
use demo_catch::{LEFT, START};
use demo_shell::tiny_skia::{IntRect, Pixmap};
use demo_shell::{Canvas, Game};
use ecs_core::prelude::*;

fn part(play: &mut Play, (x, y, width, height): (i32, i32, u32, u32)) -> Pixmap {
    let rect = IntRect::from_xywh(x, y, width, height).unwrap();
    Canvas::screenshot(&mut play.game).clone_rect(rect).unwrap()
}

#[test]
fn the_three_screens_differ() {
    let middle = (110, 70, 100, 90);
    let mut play = Play::at_title(0);
    let title = part(&mut play, middle);
    play.tap(START);
    let playing = part(&mut play, middle);
    play.drop_item(0, World::spawn_good);
    let over = part(&mut play, middle);
    assert!(title != playing && playing != over && over != title);
}

#[test]
fn the_scoreboard_shows_each_resource_in_its_corner() {
    let mut play = Play::started(0);
    let corners = |play: &mut Play| [(0, 0, 80, 40), (240, 0, 80, 40)].map(|at| part(play, at));
    let before = corners(&mut play);
    play.world().resource_mut::<Score>().0 = 12;
    let scored = corners(&mut play);
    play.world().resource_mut::<BestScore>().0 = 34;
    let bested = corners(&mut play);
    assert!(scored[0] != before[0] && scored[1] == before[1]);
    assert!(bested[0] == scored[0] && bested[1] != scored[1]);
}

#[test]
fn drawing_is_opaque_and_leaves_the_world_alone() {
    let mut play = Play::started(3);
    play.tap(LEFT);
    for _ in 0..30 {
        play.wait(13);
        let checksum = play.game.checksum();
        let picture = Canvas::screenshot(&mut play.game);
        assert!(picture.pixels().iter().all(|pixel| pixel.is_opaque()));
        assert_eq!(play.game.checksum(), checksum);
    }
}
