//! What the server and the clients share: the world, the protocol, and how a player walks.

use ecs_core::prelude::*;
use ecs_net::replication::Protocol;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// How far a player sees.
pub const SIGHT: f32 = 40.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Position(pub f32, pub f32);

/// Whose character it is.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Player(pub u64);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Coin;

/// Only its owner sees it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Inventory {
    pub coins: u32,
}

/// The number of the player's first step that the server has not taken. Only its owner sees it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct NextStep(pub u32);

#[derive(Clone, Serialize, Deserialize)]
pub struct PickedUp {
    pub at: Position,
}

/// On a client: where an entity was in the last few ticks that arrived.
#[derive(Default)]
pub struct Trail(pub VecDeque<(u64, Position)>);

/// From a client: each step that the server has not taken yet, so a lost packet does no harm.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Steps {
    pub first: u32,
    pub directions: VecDeque<[i8; 2]>,
}

define_world! {
    pub struct World {
        components {
            position: Position,
            player: Player,
            coin: Coin,
            inventory: Inventory,
            next_step: NextStep,
            #[local] trail: Trail,
        }
        events { picked_up: PickedUp }
    }
}

pub fn protocol() -> Protocol<World> {
    Protocol::new()
        .component::<Position>()
        .component::<Player>()
        .component::<Coin>()
        .private::<Inventory>()
        .private::<NextStep>()
        .event::<PickedUp>()
        .message::<Steps>("steps")
}

impl Position {
    /// `signum` is the server's defence against a client that claims a longer step.
    pub fn after(self, [x, y]: [i8; 2]) -> Self {
        Self(self.0 + f32::from(x.signum()), self.1 + f32::from(y.signum()))
    }

    pub fn is_within(self, reach: f32, of: Self) -> bool {
        (self.0 - of.0).abs() <= reach && (self.1 - of.1).abs() <= reach
    }
}
