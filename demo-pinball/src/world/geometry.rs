//! Where things are.

use ecs_core::define_part;

use crate::components::*;

define_part! {
    pub geometry {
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
        }
        archetypes {
            abstract Part { transform, shape, bounds }
        }
    }
}
