//! The game being played: its score, its lights and their wiring.

use ecs_core::define_part;

use super::looks::{painted, solid};
use crate::components::*;
use crate::events::{Fired, Signal};
use crate::resources::{Banner, Controls, Faults, Game, Tick, Tilt};

define_part! {
    pub rules {
        parts { super::bodies::bodies }
        components {
            #[requires(bounds)]
            table: Table,
            #[requires(transform)]
            score: Score,
            light: Light,
            #[requires(light)]
            while_lit: WhileLit,
            #[requires(light)]
            indicator: Indicator,
            #[requires(shape, light)]
            lit_picture: LitPicture,
            switch: Switch,
            bank: Bank,
            award: Award,
            announce: Announce,

            #[requires(light)]
            lit: Lit,
            flash: Flash,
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
            signal: Signal,
            fired: Fired,
        }
        archetypes {
            /// The table itself.
            Playfield: Part { table, sprite: painted(0x101830) }
            /// A lamp set into the playfield.
            Insert: Part { light, sprite: Sprite { stroke: rgba(0xffffff, 90), width: 1.2, ..Sprite::default() } }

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
            /// A switch in a lane.
            Rollover: Part {
                sensor,
                score: Score { points: 250, bonus: 50 },
                light,
                sprite: Sprite { stroke: rgba(0xffffff, 90), width: 1.2, ..Sprite::default() },
            }
        }
    }
}
