use crate::play::Play;
use demo_catch::components::*;
use demo_catch::resources::{BestScore, Score};
use demo_catch::world::{Good, World};
use demo_catch::{LEFT, START};
use demo_shell::tiny_skia::{IntRect, Pixmap};
use demo_shell::{Canvas, Game, Sounds};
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

#[test]
fn extreme_values_are_played_and_drawn_without_harm_to_the_next_game() {
    let fields: [fn(&mut Position, &mut Velocity, &mut Collider, f32); 6] = [
        |position, _, _, value| position.x = value,
        |position, _, _, value| position.y = value,
        |_, velocity, _, value| velocity.xv = value,
        |_, velocity, _, value| velocity.yv = value,
        |_, velocity, _, value| velocity.speed = value,
        |_, _, collider, radius| collider.shape = Shape::Circle { radius },
    ];
    let mut play = Play::started(1);
    for (set, value) in fields.iter().flat_map(|set| [0.0, 1e9, -1e9, f32::MAX].map(|it| (set, it)))
    {
        let all = play
            .world()
            .query_mut::<(&mut Position, &mut Velocity, &mut Collider, &mut Behaviour)>();
        for (position, velocity, collider, behaviour) in all {
            set(position, velocity, collider, value);
            (behaviour.state, behaviour.timer) = (State::Active, u32::MAX);
        }
        for _ in 0..2 {
            play.wait(1);
            play.game.sounds(&mut Sounds::default());
            Canvas::screenshot(&mut play.game);
        }
        play.tap(demo_catch::RESTART);
        assert_eq!(play.drop_item(1, |world| world.stamp::<Good>()), State::Caught);
    }
}
