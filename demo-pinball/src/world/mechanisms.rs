//! The parts that move, and those that take hold of a ball.

use ecs_core::define_part;

use super::looks::solid;
use crate::components::*;

define_part! {
    pub mechanisms {
        parts { super::rules::rules }
        components {
            #[requires(collider, motion)]
            flipper: Flipper,
            #[requires(collider, motion)]
            plunger: Plunger,
            #[requires(motion)]
            animator: Animator,
            #[requires(collider, light)]
            drop_target: DropTarget,
            #[requires(sensor)]
            spinner: Spinner,
            #[requires(sensor)]
            hole: Hole,
            #[requires(sensor)]
            ramp: Ramp,
            #[requires(sensor)]
            drain: Drain,

            #[requires(transform)]
            motion: Motion,
            #[requires(drop_target)]
            down: Down,
            #[requires(spinner)]
            spinning: Spinning,
            #[requires(ball)]
            held: Held,
            #[requires(ball)]
            riding: Riding,
        }
        archetypes {
            /// A target that sinks when it is hit.
            Dropper: Standup { drop_target }
            /// A plate that whirls as the ball passes under it.
            SpinnerPlate: Rollover {
                spinner,
                score: Score { points: 50, bonus: 5 },
                sprite: solid(0xe8ecf8, 0x8890a8, 1.0),
            }
            /// A kick-out hole.
            Saucer: Rollover {
                hole,
                score: Score { points: 1000, bonus: 200 },
                sprite: Sprite { finish: Finish::Flat, ..solid(0x020204, 0xb8c4dc, 3.0) },
            }
            /// Where balls are lost.
            Outhole: Part { sensor, drain }

            /// A flipper that points right. It pivots on the polygon's origin.
            LeftFlipper: Part {
                motion,
                flipper,
                // With little grip the ball slides off the tip, sooner the farther out it starts,
                // and that is what lets a player aim.
                collider: Collider { bounce: 0.42, friction: 0.06, thickness: 3.0 },
                sprite: solid(0xf8f6ee, 0xe03050, 3.0),
            }
            /// A flipper that points left.
            RightFlipper: LeftFlipper {
                flipper: Flipper { button: Button::Right, swing: 66.0, ..Flipper::default() },
            }
            /// The plunger.
            Shooter: Part {
                motion,
                plunger,
                collider: Collider { bounce: 0.0, friction: 0.0, thickness: 0.0 },
                sprite: solid(0xc8d0e0, 0x606880, 1.0),
            }
        }
    }
}
