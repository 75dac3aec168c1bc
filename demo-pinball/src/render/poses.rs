//! Where moving things were a tick ago, so that a fast screen can show them in between.

use ecs_core::prelude::*;

use crate::World;
use crate::components::{Motion, RigidBody, Transform};
use crate::physics::MAX_SPEED;
use crate::resources::Tick;

/// Nothing travels this far in a tick. A ball that did was put down somewhere else.
const LEAP: f32 = 1.5 * MAX_SPEED * Tick::SECONDS;

#[derive(Default)]
pub(super) struct Poses {
    /// In order of entity.
    earlier: Vec<(Entity, Transform)>,
}

impl Poses {
    pub fn remember(&mut self, world: &World) {
        type Moves = Or<(With<Motion>, With<RigidBody>)>;
        let moving = world.query_filtered::<(Entity, &Transform), Moves>();
        self.earlier.clear();
        self.earlier.extend(moving.map(|(entity, &at)| (entity, at)));
        self.earlier.sort_unstable_by_key(|&(entity, _)| entity);
    }

    pub fn forget(&mut self) {
        self.earlier.clear();
    }

    /// The pose that lies `fraction` of the way from the remembered one to `now`.
    pub fn between(&self, entity: Entity, now: Transform, fraction: f32) -> Transform {
        let found = self.earlier.binary_search_by_key(&entity, |&(entity, _)| entity);
        match found.map(|index| self.earlier[index].1) {
            Ok(was)
                if fraction < 1.0 && was != now && was.position.distance(now.position) < LEAP =>
            {
                Transform {
                    position: was.position.lerp(now.position, fraction),
                    rotation: was.rotation.lerp(now.rotation, fraction).normalize_or(now.rotation),
                }
            }
            _ => now,
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::*;

    #[test]
    fn a_pose_is_blended_unless_it_leapt() {
        let mut world = World::new();
        let part = world.spawn((Transform::default(), Motion::default()));
        let mut poses = Poses::default();
        poses.remember(&world);
        let turned = Transform { position: Vec2::X * 20.0, rotation: Vec2::Y };
        let halfway = poses.between(part, turned, 0.5);
        assert_eq!(halfway.position, Vec2::X * 10.0);
        assert!(halfway.rotation.abs_diff_eq(Vec2::ONE.normalize(), 1e-6));
        assert_eq!(poses.between(part, turned, 1.0), turned);
        let far = Transform::at(Vec2::X * 300.0);
        assert_eq!(poses.between(part, far, 0.5), far);
    }
}
