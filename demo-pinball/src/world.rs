//! The world, and the archetypes that Tiled offers as classes.
//!
//! An archetype is only a set of default values. No system asks which one an entity came from.

use ecs_core::prelude::*;

use crate::components::*;
use crate::events::{Fired, Hit, Signal};
use crate::physics::BALL_RADIUS;
use crate::resources::{Banner, Controls, Faults, Game, Tick, Tilt};

define_world! {
    /// A table and the game being played on it.
    #[derive(Clone, Debug, Serialize, Deserialize)]
    pub struct World {
        components {
            name: Name,
            depth: Depth,
            transform: Transform,
            #[requires(transform)]
            shape: Shape,
            #[requires(shape)]
            bounds: Bounds,
            #[requires(shape)]
            more_shapes: MoreShapes,

            #[requires(shape, touches)]
            rigid_body: RigidBody,
            #[requires(bounds)]
            collider: Collider,
            #[requires(bounds)]
            sensor: Sensor,
            #[requires(bounds)]
            field: Field,
            #[requires(collider)]
            gate: Gate,
            #[requires(collider)]
            kicker: Kicker,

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

            #[requires(bounds)]
            table: Table,
            #[requires(transform)]
            score: Score,
            light: Light,
            #[requires(light)]
            while_lit: WhileLit,
            #[requires(light)]
            indicator: Indicator,
            switch: Switch,
            bank: Bank,
            award: Award,
            announce: Announce,

            #[requires(shape)]
            sprite: Sprite,
            #[requires(shape)]
            caption: Caption,
            #[requires(shape)]
            speckles: Speckles,
            #[requires(shape)]
            picture: Picture,
            #[requires(shape, light)]
            lit_picture: LitPicture,
            #[requires(transform, depth)]
            backdrop: Backdrop,
            sound: Sound,

            #[requires(rigid_body)]
            ball: Ball,
            touches: Touches,
            #[requires(transform)]
            motion: Motion,
            asleep: Asleep,
            #[requires(light)]
            lit: Lit,
            flash: Flash,
            #[requires(drop_target)]
            down: Down,
            #[requires(spinner)]
            spinning: Spinning,
            #[requires(ball)]
            held: Held,
            #[requires(ball)]
            riding: Riding,
            #[requires(transform)]
            popup: Popup,
        }
        resources {
            now: Tick,
            controls: Controls,
            game: Game,
            tilt: Tilt,
            banner: Banner,
            faults: Faults,
        }
        events {
            hit: Hit,
            signal: Signal,
            fired: Fired,
        }
        archetypes {
            abstract Part { transform, shape, bounds }

            /// The table itself.
            Playfield: Part { table, sprite: painted(0x101830) }
            /// Art that the ball ignores.
            Paint: Part { sprite: painted(0x304070) }
            /// A lamp set into the playfield.
            Insert: Part { light, sprite: Sprite { stroke: rgba(0xffffff, 90), width: 1.2, ..Sprite::default() } }

            /// A steel guide.
            Wall: Part { collider, sprite: solid(0x28304a, 0xb8c4dc, 4.0) }
            /// A guide that balls pass one way.
            OneWayGate: Wall { gate, sprite: solid(0x28304a, 0xffe9a0, 2.5) }
            /// A rubber ring.
            Post: Part {
                collider: Collider { bounce: 0.7, friction: 0.12, thickness: 4.0 },
                sprite: solid(0xd03848, 0xf4f0e6, 4.0),
            }
            /// A pop bumper.
            Bumper: Post { kicker, score, light }
            /// The kicking face of a slingshot.
            Slingshot: Bumper {
                kicker: Kicker { speed: 520.0, threshold: 110.0 },
                score: Score { points: 10, bonus: 0 },
            }
            /// A fixed target that stays lit once it is hit.
            Standup: Part {
                collider: Collider { bounce: 0.4, friction: 0.05, thickness: 2.0 },
                score: Score { points: 500, bonus: 100 },
                light: Light { latch: true, ..Light::default() },
                sprite: solid(0xffc030, 0xfff4d0, 1.5),
            }
            /// A target that sinks when it is hit.
            Dropper: Standup { drop_target }

            /// A switch in a lane.
            Rollover: Part {
                sensor,
                score: Score { points: 250, bonus: 50 },
                light,
                sprite: Sprite { stroke: rgba(0xffffff, 90), width: 1.2, ..Sprite::default() },
            }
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

            /// What the plunger serves. Placed in Tiled, it is a captive ball.
            SteelBall {
                transform,
                shape: Shape::circle(BALL_RADIUS),
                rigid_body,
                touches,
                sprite: Sprite {
                    fill: rgb(0xffffff),
                    fill_to: rgb(0x4a546c),
                    gradient: Gradient::Sphere,
                    finish: Finish::Raised,
                    ..Sprite::default()
                },
            }
        }
    }
}

fn painted(fill: u32) -> Sprite {
    Sprite { fill: rgb(fill), ..Sprite::default() }
}

fn solid(fill: u32, stroke: u32, width: f32) -> Sprite {
    Sprite { stroke: rgb(stroke), width, finish: Finish::Raised, ..painted(fill) }
}
