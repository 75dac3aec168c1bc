//! What each system of the small game does to one entity.

use crate::components::*;
pub use crate::systems::{fall, integrate, spin};

/// Hurts more the higher an entity is.
#[inline]
pub fn scorch(health: &mut Health, position: &Position) {
    health.0 -= position.0.y * 0.001;
}

/// Moves by the velocity, or with the wind if there is none.
#[inline]
pub fn drift(position: &mut Position, velocity: Option<&Velocity>) {
    match velocity {
        Some(velocity) => integrate(position, velocity),
        None => position.0.x += 0.5,
    }
}

/// Whether entity number `data` is hit in this frame, as one in sixteen is.
#[inline]
pub fn is_hit(data: &Data, frame: u32) -> bool {
    (data.0 as u32).wrapping_add(frame).wrapping_mul(0x9e37_79b9) >> 28 == 0
}

/// Work that is worth a thread: inverts the matrix twice.
#[inline]
pub fn tumble(transform: &mut Transform) {
    crate::systems::invert_times(transform, 2);
}

/// About as much work on another component.
#[inline]
pub fn wobble(Rotation(angles): &mut Rotation) {
    for _ in 0..24 {
        angles.x = (angles.x + angles.z + 1.0).sqrt();
    }
}
