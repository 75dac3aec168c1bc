//! What each player sends, and the frame that both players' hands make.

use ecs_core::prelude::*;
use serde::{Deserialize, Serialize};

use crate::World;
use crate::buttons::START;
use crate::resources::{Game, Input, Nudge, Phase};

/// One player's buttons for one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Hand {
    /// A player has one flipper, so every flipper key raises that one.
    flip: bool,
    launch: bool,
    nudge: Option<Nudge>,
    start: bool,
}

impl From<demo_shell::Input> for Hand {
    fn from(buttons: demo_shell::Input) -> Self {
        let Input { left, right, launch, nudge } = buttons.into();
        Self { flip: left || right, launch, nudge, start: buttons.held(START) }
    }
}

pub(super) fn is_over(world: &World) -> bool {
    world.resource::<Game>().phase == Phase::Over
}

/// Plays one frame, given the host's hand and then the guest's. A new game is a copy of `table`.
pub(super) fn play(world: &mut World, table: &World, hands: &[Option<Hand>]) {
    let [host, guest] = [0, 1].map(|seat| hands.get(seat).copied().flatten().unwrap_or_default());
    if !is_over(world) {
        let (launch, nudge) = (host.launch || guest.launch, host.nudge.or(guest.nudge));
        crate::tick(world, Input { left: host.flip, right: guest.flip, launch, nudge });
    } else if host.start || guest.start {
        world.clone_from(table);
    } else {
        crate::tick(world, Input::default());
    }
}
