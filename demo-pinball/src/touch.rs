//! Which buttons a finger holds.

use demo_shell::Buttons;
use ecs_core::prelude::*;
use glam::Vec2;

use crate::arcade::{Arcade, Mode};
use crate::buttons::*;
use crate::layout::{Layout, STAGE};
use crate::resources::{Game, Phase};

/// A touch on the table above this is a shove. Thumbs rest lower down.
const NUDGE_ROWS: f32 = 0.25 * STAGE.y;

/// The buttons for a finger that lands at `point`, which may be beside the picture.
pub(crate) fn buttons(arcade: &Arcade, layout: Layout, point: Vec2) -> Buttons {
    let on_display = layout.display().contains(point);
    let Vec2 { x, y } = point - layout.stage().min;
    let button = match () {
        () if layout.menu_target().contains(point) => return Buttons::NONE,
        () if on_display && arcade.mode != Mode::Attract => REWIND,
        () if on_display && arcade.can_change_table() => NEXT_TABLE,
        // A thumb that is still flipping should not wipe the final score away.
        () if matches!(arcade.mode, Mode::GameOver(..30)) => return Buttons::NONE,
        () if !arcade.in_game() => START,
        () if layout.stage().contains(point) && y < NUDGE_ROWS => {
            [NUDGE_LEFT, NUDGE_UP, NUDGE_RIGHT][((3.0 * x / STAGE.x) as usize).min(2)]
        }
        () if x < STAGE.x / 2.0 => LEFT,
        () => {
            let served =
                matches!(arcade.world.resource::<Game>().phase, Phase::NextBall | Phase::Ready);
            return Buttons::from(RIGHT).with_if(LAUNCH, served);
        }
    };
    button.into()
}
