//! Relations, disabling, local components, scenes and compaction in one game: under ggrs, and damaged.

mod damage;
mod game;
#[allow(clippy::duplicate_mod, reason = "the same netcode joins another game to ggrs")]
#[path = "../../../examples/rollback/netcode.rs"]
mod netcode;

use ecs_core::prelude::*;
use game::{ChildOf, Engine, Pooled, Target};
use netcode::{Config, Simulation};

#[test]
fn the_sync_test_passes_and_no_rollback_leaks_a_body() {
    const FRAMES: i32 = if cfg!(miri) { 12 } else { 250 };
    let inputs = |frame: i32| [frame as u8, (frame / 3) as u8];
    let builder = ggrs::SessionBuilder::<Config>::new().with_check_distance(7);
    let mut session = builder.start_synctest_session().unwrap();
    let (mut simulation, mut offline) = (Simulation::start(), game::start());
    let (mut deepest, mut pooled, mut aiming) = (0, 0, 0);
    for frame in 0..FRAMES {
        (0..2).for_each(|player| session.add_local_input(player, inputs(frame)[player]).unwrap());
        simulation.fulfil(session.advance_frame().unwrap());
        game::advance(&mut offline, inputs(frame));
        assert_eq!(simulation.world.diff(&offline), None);
        game::assert_whole(&simulation.world);

        let depths = offline.query::<Entity>().map(|it| offline.ancestors::<ChildOf>(it).count());
        deepest = depths.fold(deepest, usize::max);
        pooled += offline.query::<&Pooled>().count();
        aiming += offline.query::<&Target>().count();
    }
    assert_eq!(simulation.rollbacks as i32, FRAMES - 8);
    assert!(cfg!(miri) || deepest > 3 && pooled > 100 && aiming > 100, "a dull game");
    let made = [&offline, &simulation.world].map(|world| world.resource::<Engine>().made);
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
