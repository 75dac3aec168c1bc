//! The entities that one load made.

use ecs_core::{ComponentInfo, Ecs, Entity};
use serde::{Deserialize, Serialize};
use std::collections::HashSet;

/// The entities that one load made. The default is an empty level.
///
/// It holds only ids and handles, so it can live in a resource and be cloned, saved and rewound
/// with the world. Dropping it leaves the entities alone.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Level {
    /// In order of object id. Cells and stamped children have none, and stand under 0.
    objects: Vec<(u32, Entity)>,
    map: Option<Entity>,
}

impl Level {
    pub(super) fn new(mut objects: Vec<(u32, Entity)>, map: Option<Entity>) -> Self {
        objects.sort_by_key(|&(id, _)| id);
        Self { objects, map }
    }

    /// The entity made from the object with this id. The game may have despawned it since.
    pub fn entity(&self, object_id: u32) -> Option<Entity> {
        let index = self.objects.partition_point(|&(id, _)| id < object_id);
        self.objects.get(index).filter(|found| found.0 == object_id).map(|found| found.1)
    }

    /// The entity made from the map's own properties, if any of them is a component.
    pub fn map_entity(&self) -> Option<Entity> {
        self.map
    }

    /// Every entity that was made: those of cells and stamped children, then those of objects in
    /// order of id, then the map's.
    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.objects.iter().map(|&(_, entity)| entity).chain(self.map)
    }

    /// Everything that [`unload`](Self::unload) would despawn.
    pub(super) fn leaving<W: Ecs>(&self, world: &W) -> HashSet<Entity> {
        let alive = Vec::from_iter(self.entities().filter(|&entity| world.contains(entity)));
        let cascades = entities_under(world, &alive, ComponentInfo::cascades);
        alive.into_iter().chain(cascades).collect()
    }

    /// Despawns those of its entities that still live, with their cascades. The level is then empty.
    pub fn unload<W: Ecs>(&mut self, world: &mut W) {
        world.despawn_batch(self.entities());
        *self = Self::default();
    }
}

/// The other entities that lead to `roots` through the relations that are `followed`.
pub(super) fn entities_under<W: Ecs>(
    world: &W,
    roots: &[Entity],
    followed: impl Fn(&ComponentInfo) -> bool,
) -> Vec<Entity> {
    let followed = W::components().iter().filter(|info| followed(info));
    let relations = Vec::from_iter(followed.filter_map(|info| world.related(info)));
    if relations.is_empty() {
        return Vec::new();
    }
    let mut seen: HashSet<_> = roots.iter().copied().collect();
    let mut all = roots.to_vec();
    let mut next = 0;
    while let Some(&parent) = all.get(next) {
        let sources = relations.iter().flat_map(|relation| relation.children(parent));
        all.extend(sources.filter(|&source| seen.insert(source)));
        next += 1;
    }
    all.split_off(roots.len())
}
