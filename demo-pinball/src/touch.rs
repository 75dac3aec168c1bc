//! Which buttons a finger holds.

use demo_shell::Buttons;
use ecs_core::prelude::*;
use glam::Vec2;

use crate::arcade::{Arcade, Mode};
use crate::buttons::*;
use crate::render::{DISPLAY_ROWS, SIZE, STAGE};
use crate::resources::{Game, Phase};

/// A touch on the table above this is a shove. Thumbs rest lower down.
const NUDGE_ROWS: f32 = 0.25 * STAGE.y;

/// The buttons for a finger that lands at `point`, which may be beside the picture.
pub(crate) fn buttons(arcade: &Arcade, point: Vec2) -> Buttons {
    let Vec2 { x, y } = point;
    let level_with_picture = (0.0..STAGE.y).contains(&y);
    let on_panel = level_with_picture && (STAGE.x..SIZE.0 as f32).contains(&x);
    let on_table = level_with_picture && (0.0..STAGE.x).contains(&x);
    // On an upright phone the thumbs are below the picture, either side of the screen's middle.
    let middle = if level_with_picture { STAGE.x / 2.0 } else { SIZE.0 as f32 / 2.0 };
    let button = match () {
        () if on_panel && y < DISPLAY_ROWS.start && arcade.can_change_table() => NEXT_TABLE,
        () if on_panel && y < DISPLAY_ROWS.start => RESTART,
        () if on_panel && DISPLAY_ROWS.contains(&y) && arcade.mode != Mode::Attract => REWIND,
        // A thumb that is still flipping should not wipe the final score away.
        () if matches!(arcade.mode, Mode::GameOver(..30)) => return Buttons::NONE,
        () if !arcade.in_game() => START,
        () if on_table && y < NUDGE_ROWS => {
            [NUDGE_LEFT, NUDGE_UP, NUDGE_RIGHT][((3.0 * x / STAGE.x) as usize).min(2)]
        }
        () if x < middle => LEFT,
        () => {
            let served =
                matches!(arcade.world.resource::<Game>().phase, Phase::NextBall | Phase::Ready);
            return Buttons::from(RIGHT).with_if(LAUNCH, served);
        }
    };
    button.into()
}
