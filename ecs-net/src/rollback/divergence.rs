//! Finding, with no network, a system that would make peers disagree.

use ecs_core::{Mismatch, ScheduleError, SerdeWorld, Stepper, prelude::*};

/// What [`find_divergence`] found.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Divergence {
    /// This system had another effect on the twin, or ran on only one of the two.
    #[error(
        "`{system}` acts differently on a world that was saved and loaded{}",
        list(differences)
    )]
    System {
        /// Its name, after those of the nested schedules that it lies in: `play/physics/fall`.
        system: String,
        /// Every difference after it. The original is `ours`.
        differences: Vec<Mismatch>,
    },
    /// The twin differed before any system had run.
    #[error("the world does not load as it was saved{}", list(.0))]
    Loaded(Vec<Mismatch>),
    /// The world could not be saved or loaded, for this reason.
    #[error("the world could not be saved and loaded: {0}")]
    Save(String),
    /// A system failed on the original.
    #[error(transparent)]
    Failed(#[from] ScheduleError),
}

fn list(differences: &[Mismatch]) -> String {
    differences.iter().map(|difference| format!("\n  {difference}")).collect()
}

/// Runs one pass of a schedule on `world`, and on a twin that was saved and loaded just before. It
/// compares them after each system. Call it in a test, in place of [`Schedule::run_with`].
///
/// The twin is what a late joiner has. So this finds a system whose result depends on something
/// `#[local]`, `#[transient]` or skipped by serde, on the order of a `HashMap`, or on a `static`.
/// It cannot find what differs only between machines, such as the last bit of `f32::sin`.
///
/// ```
/// use ecs_core::prelude::*;
///
/// define_world! {
///     #[derive(serde::Serialize, serde::Deserialize)]
///     struct World { components { x: f32 } resources { seed: u32, #[local] gore: bool } }
/// }
/// fn splatter(gore: Res<bool>, mut seed: ResMut<u32>) {
///     *seed += u32::from(*gore);
/// }
///
/// let (tick, mut world) = (Schedule::new().system(splatter), World::new());
/// *world.resource_mut::<bool>() = true;
/// let found = ecs_net::rollback::find_divergence(&tick, &mut world, &mut ()).unwrap_err();
/// assert!(found.to_string().starts_with("`splatter` acts differently"));
/// ```
pub fn find_divergence<W: SerdeWorld, C: Clone>(
    schedule: &Schedule<W, C>,
    world: &mut W,
    context: &mut C,
) -> Result<(), Divergence> {
    let bytes = world.to_bytes().map_err(|error| Divergence::Save(error.to_string()))?;
    let mut twin = W::from_bytes(&bytes).map_err(|error| Divergence::Save(error.to_string()))?;
    if world.checksum() != twin.checksum() {
        return Err(Divergence::Loaded(world.differences(&twin)));
    }
    let mut twin_context = context.clone();
    let (mut stepper, mut twin_stepper) = (Stepper::default(), Stepper::default());
    loop {
        let ran = stepper.step(schedule, world, context)?;
        let twin_ran = twin_stepper.step(schedule, &mut twin, &mut twin_context);
        let has_failed = twin_ran.is_err();
        let twin_ran = twin_ran.unwrap_or_else(|error| Some(error.index()));
        let Some(first) = ran.into_iter().chain(twin_ran).min() else { return Ok(()) };
        if has_failed || ran != twin_ran || world.checksum() != twin.checksum() {
            let (system, differences) = (path(schedule, first), world.differences(&twin));
            return Err(Divergence::System { system, differences });
        }
        if stepper.position() == 0 {
            return Ok(());
        }
    }
}

fn path<W, C>(schedule: &Schedule<W, C>, index: usize) -> String {
    let mut names = Vec::new();
    for entry in schedule.entries().take(index + 1) {
        names.truncate(entry.depth());
        names.push(entry.name());
    }
    names.join("/")
}
