//! Relations, disabling, local components, scenes and compaction in one game: rolled back, and damaged.

mod damage;
mod game;

use ecs_core::prelude::*;
use game::{ChildOf, Engine, Pooled, Target};

#[test]
fn frames_played_again_are_the_same_and_no_rollback_leaks_a_body() {
    const FRAMES: i32 = if cfg!(miri) { 12 } else { 250 };
    let inputs = |frame: i32| [frame as u8, (frame / 3) as u8];
    let (mut world, mut offline, mut past) = (game::start(), game::start(), Snapshots::new(7));
    let (mut deepest, mut pooled, mut aiming, mut rollbacks) = (0, 0, 0, 0);
    for frame in 0..FRAMES {
        let from = if past.rewind(6, &mut world) { frame - 7 } else { frame };
        for frame in from..=frame {
            past.push(&world);
            game::advance(&mut world, inputs(frame));
        }
        rollbacks += i32::from(from < frame);
        game::advance(&mut offline, inputs(frame));
        assert_eq!(world.diff(&offline), None);
        game::assert_whole(&world);

        let depths = offline.query::<Entity>().map(|it| offline.ancestors::<ChildOf>(it).count());
        deepest = depths.fold(deepest, usize::max);
        pooled += offline.query::<&Pooled>().count();
        aiming += offline.query::<&Target>().count();
    }
    assert_eq!(rollbacks, FRAMES - 7);
    assert!(cfg!(miri) || deepest > 3 && pooled > 100 && aiming > 100, "a dull game");
    let made = [&offline, &world].map(|world| world.resource::<Engine>().made);
    assert!(made[1] > made[0], "rollbacks remade no body: {made:?}");
}

#[test]
fn a_damaged_save_or_scene_is_refused_or_whole() {
    let mut rng = fastrand::Rng::with_seed(1);
    for form in 0..8 {
        assert!(damage::try_damage(&[1, 6, form]), "form {form} does not open undamaged");
        let tries = if cfg!(miri) { 1 } else { 60 };
        let mut bytes = || [rng.u8(..), rng.u8(3..), form, rng.u8(..), rng.u8(..), rng.u8(..20)];
        let opened = (0..tries).filter(|_| damage::try_damage(&bytes())).count();
        assert!(cfg!(miri) || (1..tries).contains(&opened), "{opened} of form {form} opened");
    }
}
