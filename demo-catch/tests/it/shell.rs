//! What the game gives the shell besides its rules: sound, touch and restarting.

use crate::play::Play;
use demo_catch::resources::Screen;
use demo_catch::world::World;
use demo_catch::{LEFT, RESTART, RIGHT, START};
use demo_shell::{Buttons, Game, Sounds};

fn sounds(play: &mut Play) -> Sounds {
    let mut sounds = Sounds::default();
    play.game.sounds(&mut sounds);
    sounds
}

#[test]
fn an_item_sounds_once_from_its_own_lane() {
    for (lane, pan) in [(0, -0.5), (2, 0.5)] {
        let mut play = Play::started(1);
        play.drop_item(lane, World::spawn_good);
        let pans: Vec<_> = sounds(&mut play).played().iter().map(|played| played.pan).collect();
        assert!(!pans.is_empty() && pans.iter().all(|&heard| heard == pan), "{pans:?}");
        play.wait(1);
        assert_eq!(sounds(&mut play), Sounds::default());
    }
}

#[test]
fn a_tap_starts_and_steers_but_does_not_skip_the_ending() {
    let mut play = Play::at_title(1);
    assert_eq!(play.game.touch(10.0, 10.0), START.into());
    play.tap(START);
    assert_eq!([-50.0, 200.0].map(|x| play.game.touch(x, 10.0)), [LEFT.into(), RIGHT.into()]);
    play.drop_item(0, World::spawn_good);
    assert_eq!(play.game.touch(10.0, 10.0), Buttons::NONE);
    play.wait(30);
    assert_eq!(play.game.touch(10.0, 10.0), START.into());
}

#[test]
fn restarting_works_during_a_game_and_after_one() {
    let mut play = Play::started(1);
    for lane in [1, 0] {
        play.drop_item(1, World::spawn_good);
        play.drop_item(lane, World::spawn_good);
        assert_eq!((play.game.score(), play.game.is_over()), (1 + lane as u64, lane == 0));
        play.tap(RESTART);
        assert_eq!((play.game.score(), play.screen()), (0, Screen::Playing));
    }
}
