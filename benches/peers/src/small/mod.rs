//! A small game: eight kinds of entity, a few systems, and the holes that deaths leave.

#[cfg(feature = "peers")]
mod bevy;
#[cfg(feature = "peers")]
mod flecs;
#[cfg(feature = "peers")]
mod freecs;
#[cfg(feature = "peers")]
mod gecs;
mod hecs;
#[cfg(feature = "peers")]
mod shipyard;
#[cfg(feature = "peers")]
mod specs;
pub mod systems;
mod workloads;

use crate::components::*;
use crate::{Digest, Entry, Idiom};
pub use workloads::SmallWorkload;

/// Calls `$then! { number Name(field: Type, ...) ... }` with each kind.
#[macro_export]
macro_rules! small_kinds {
    ($then:ident) => {
        $then! {
            0 Rock(position: Position)
            1 Shot(position: Position, velocity: Velocity)
            2 Coin(position: Position, rotation: Rotation)
            3 Chest(position: Position, health: Health)
            4 Shard(position: Position, velocity: Velocity, rotation: Rotation)
            5 Bat(position: Position, velocity: Velocity, health: Health)
            6 Tower(position: Position, rotation: Rotation, health: Health)
            7 Ship(
                position: Position, velocity: Velocity, rotation: Rotation, health: Health,
                transform: Transform
            )
        }
    };
}

/// Calls `$then! { field: Type, ... }` with each component. Only sparks have `Data`.
#[macro_export]
macro_rules! small_components {
    ($then:ident) => {
        $then! {
            position: Position, velocity: Velocity, rotation: Rotation, health: Health,
            transform: Transform, data: Data,
        }
    };
}

/// Calls `$then! { system(field: [mut] Type, field: [] Type) ... }` with the systems of a tick.
#[macro_export]
macro_rules! small_systems {
    ($then:ident) => {
        $then! {
            fall(velocity: [mut] Velocity)
            integrate(position: [mut] Position, velocity: [] Velocity)
            spin(rotation: [mut] Rotation)
            scorch(health: [mut] Health, position: [] Position)
        }
    };
}

/// The kind that has five components.
pub const SHIP: usize = 7;

/// How many threads the parallel rows use.
pub const THREADS: usize = 2;

/// A ship's components.
pub type ShipParts<'a> = (&'a Position, &'a Velocity, &'a Rotation, &'a Health, &'a Transform);

/// Entity number `n`'s components as a spark.
#[inline]
pub fn spark(n: usize) -> (Position, Data) {
    (Position::nth(n), Data::nth(n))
}

/// One library's version of the game.
pub trait Game: Sized + 'static {
    /// The crate's name.
    const NAME: &'static str;
    /// The ways to iterate that are worth trying.
    const IDIOMS: &'static [Idiom] = &[Idiom::Usual];
    /// What a spawn hands back.
    type Handle: Copy + 'static;

    /// An empty world.
    fn new(idiom: Idiom) -> Self;

    /// Spawns entity `n` as one of [`small_kinds!`].
    fn spawn(&mut self, kind: usize, n: usize) -> Self::Handle;

    /// Despawns a live entity of that kind.
    fn despawn(&mut self, kind: usize, entity: Self::Handle);

    /// Closes the holes, in a library that does not do so as entities die.
    fn settle(&mut self) {}

    /// Runs each of [`small_systems!`].
    fn tick(&mut self);

    /// Runs [`systems::drift`] on every entity.
    fn drift(&mut self);

    /// Passes each ship's components to `visit`, checking that the handle is alive.
    fn look_up(&mut self, ships: &[Self::Handle], visit: impl FnMut(ShipParts));

    /// Hashes every component of every entity.
    fn digest(&mut self) -> Digest;
}

/// A library that can put off spawning and despawning.
pub trait Defers: Game {
    /// Through commands, despawns every spark and spawns a [`spark`] for each number. Then applies them.
    fn replace_sparks(&mut self, numbers: std::ops::Range<usize>);
}

/// A library with threads of its own.
pub trait Threads: Game {
    /// The ways to run a group that are worth trying.
    const GROUPS: &'static [Idiom] = &[Idiom::Usual, Idiom::Split];

    /// Runs [`systems::tumble`] on every ship, shared among [`THREADS`] threads.
    fn tumble_in_parallel(&mut self);

    /// Runs [`systems::tumble`] and [`systems::wobble`] at once.
    fn run_group(&mut self);
}

/// A library that tracks changes and queues events.
pub trait Tracking: 'static {
    /// The crate's name.
    const NAME: &'static str;

    /// A world of entities numbered below `count`, each with a tracked `Health`, a `Data` and a `Rotation`.
    fn new(count: usize) -> Self;

    /// Lowers the health of each entity that [`systems::is_hit`], and sends an event for it. Copies each
    /// changed health to its rotation. Sums the events, and ends the tick.
    fn frame(&mut self, frame: u32) -> u64;

    /// Hashes every health and rotation.
    fn digest(&mut self) -> Digest;
}

/// The entries of every other library that is compiled in and can do the workload.
pub fn peers(workload: SmallWorkload) -> Vec<Entry> {
    let mut entries = workload.entries::<hecs::Hecs>();
    entries.extend(workload.deferred_entry::<hecs::Hecs>());
    #[cfg(feature = "peers")]
    {
        entries.extend(workload.entries::<bevy::Bevy>());
        entries.extend(workload.deferred_entry::<bevy::Bevy>());
        entries.extend(workload.threaded_entries::<bevy::Bevy>());
        entries.extend(workload.tracking_entry::<bevy::Tracked>());
        entries.extend(workload.entries::<flecs::Flecs>());
        entries.extend(workload.deferred_entry::<flecs::Flecs>());
        entries.extend(workload.threaded_entries::<flecs::Flecs>());
        entries.extend(workload.entries::<shipyard::Shipyard>());
        entries.extend(workload.entries::<specs::Specs>());
        entries.extend(workload.deferred_entry::<specs::Specs>());
        entries.extend(workload.entries::<gecs::Gecs>());
        entries.extend(workload.entries::<freecs::Freecs>());
    }
    entries
}
