//! How large a save is.

use crate::World;
use anyhow::Result;
use bench_peers::components::{Numbered, bundle::Full};
use bench_peers::saves::{COUNT, Saved};
use benches::Report;
use ecs_core::prelude::*;

pub fn report(report: &mut Report<'_>) -> Result<()> {
    let entities: Vec<_> = (0..COUNT).map(Full::nth).collect();
    let ours = World::of(entities.iter().copied()).to_bytes()?.len();
    let values = postcard::to_allocvec(&entities)?.len();
    let figure = "Size of 1,000 full entities, over that of their values alone in postcard";
    report.judge(figure, ours as f64 / values as f64, 1.1);

    let mut world = World::of((0..200_000).map(Full::nth));
    let gone: Vec<_> = world.query::<Entity>().filter(|it| it.slot() % 20_000 != 0).collect();
    world.despawn_batch(gone);
    let figure = "Kilobytes for the 10 entities that are left of 200,000";
    report.judge(figure, world.to_bytes()?.len() as f64 / 1000.0, 4.0);
    Ok(())
}
