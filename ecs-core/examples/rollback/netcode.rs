//! All that ggrs needs from a world: copy it, restore it, checksum it and advance it.

use super::game::{self, Input, World};
use ecs_core::prelude::*;
use ggrs::{Frame, GgrsRequest};
use std::net::SocketAddr;

pub struct Config;

impl ggrs::Config for Config {
    type Input = Input;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = World;
    type Address = SocketAddr;
}

pub struct Simulation {
    pub world: World,
    /// By frame. A rollback replaces those that rested on a wrong prediction.
    pub checksums: Vec<u64>,
    pub rollbacks: usize,
}

impl Simulation {
    pub fn start() -> Self {
        Self { world: game::start(), checksums: Vec::new(), rollbacks: 0 }
    }

    pub fn fulfil(&mut self, requests: Vec<GgrsRequest<Config>>) {
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    // The cell's earlier snapshot is stale, so its memory can serve again.
                    let stale = cell.data().map(|mut old| std::mem::take(old.as_mut_dangerous()));
                    let mut snapshot = stale.unwrap_or_default();
                    snapshot.clone_from(&self.world);
                    cell.save(frame, Some(snapshot), Some(self.record(frame).into()));
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    self.world.clone_from(&cell.data().expect("ggrs loads only what was saved"));
                    self.rollbacks += 1;
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    game::advance(&mut self.world, [inputs[0].0, inputs[1].0]);
                }
            }
        }
    }

    fn record(&mut self, frame: Frame) -> u64 {
        let checksum = self.world.checksum();
        self.checksums.truncate(frame as usize);
        self.checksums.push(checksum);
        checksum
    }
}
