//! A world of full entities that can be cloned and saved, from the parent module's `prelude`.

use super::prelude::*;
use bench_peers::components::{bundle::Full, *};
use bench_peers::saves::Saved;

define_world! {
    #[derive(Clone, Serialize, Deserialize)]
    pub struct World {
        components {
            transform: Transform,
            position: Position,
            rotation: Rotation,
            velocity: Velocity,
        }
    }
}

impl Saved for World {
    fn of(entities: impl ExactSizeIterator<Item = Full>) -> Self {
        let mut world = Self::new();
        world.spawn_batch(entities);
        world
    }

    fn visit(&mut self, visit: impl FnMut((&Transform, &Position, &Rotation, &Velocity))) {
        self.query::<(&Transform, &Position, &Rotation, &Velocity)>().for_each(visit);
    }
}
