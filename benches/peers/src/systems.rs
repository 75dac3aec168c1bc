//! What each system does to one entity. Every library calls these same functions.

use crate::components::*;
use std::mem::swap;

/// Calls `$then! { system(field: [mut] Type, field: [] Type) ... }` with every system.
#[macro_export]
macro_rules! systems {
    ($then:ident) => {
        $then! {
            integrate(position: [mut] Position, velocity: [] Velocity)
            fall(velocity: [mut] Velocity)
            spin(rotation: [mut] Rotation)
            hurt(health: [mut] Health, poison: [] Poison)
            place(transform: [mut] Transform, position: [] Position)
            invert(transform: [mut] Transform)
            double(data: [mut] Data)
            swap_ab(letter_a: [mut] LetterA, letter_b: [mut] LetterB)
            swap_cd(letter_c: [mut] LetterC, letter_d: [mut] LetterD)
            swap_ce(letter_c: [mut] LetterC, letter_e: [mut] LetterE)
        }
    };
}

/// Runs a system over one slice per component.
macro_rules! over_slices {
    ($system:path, $only:expr) => {
        $only.into_iter().for_each($system)
    };
    ($system:path, $first:expr, $second:expr) => {
        std::iter::zip($first, $second).for_each(|(first, second)| $system(first, second))
    };
}
pub(crate) use over_slices;

/// `position += velocity`.
#[inline]
pub fn integrate(position: &mut Position, velocity: &Velocity) {
    position.0.x += velocity.0.x;
    position.0.y += velocity.0.y;
    position.0.z += velocity.0.z;
}

/// Gravity, wind and drag.
#[inline]
pub fn fall(Velocity(velocity): &mut Velocity) {
    velocity.x = velocity.x * 0.99 + 0.01;
    velocity.y = velocity.y * 0.99 - 0.16;
    velocity.z = velocity.z * 0.99 + 0.02;
}

/// Turns about one axis.
#[inline]
pub fn spin(rotation: &mut Rotation) {
    rotation.0.y += 0.125;
}

/// Applies the status.
#[inline]
pub fn hurt(health: &mut Health, poison: &Poison) {
    health.0 -= poison.0;
}

/// Copies the position into the matrix.
#[inline]
pub fn place(transform: &mut Transform, Position(at): &Position) {
    transform.0[3] = [at.x, at.y, at.z, 1.0];
}

/// Heavy work: inverts the matrix 100 times by Gauss-Jordan elimination.
#[inline]
pub fn invert(transform: &mut Transform) {
    invert_times(transform, 100);
}

#[inline(always)]
pub(crate) fn invert_times(Transform(rows): &mut Transform, times: usize) {
    for _ in 0..times {
        for pivot in 0..4 {
            let scale = std::mem::replace(&mut rows[pivot][pivot], 1.0).recip();
            let scaled = rows[pivot].map(|value| value * scale);
            for row in &mut *rows {
                let factor = std::mem::take(&mut row[pivot]);
                *row = std::array::from_fn(|column| row[column] - factor * scaled[column]);
            }
            rows[pivot] = scaled;
        }
    }
}

/// Doubles a float.
#[inline]
pub fn double(data: &mut Data) {
    data.0 *= 2.0;
}

/// Exchanges two floats.
#[inline]
pub fn swap_ab(a: &mut LetterA, b: &mut LetterB) {
    swap(&mut a.0, &mut b.0);
}

/// Exchanges two floats.
#[inline]
pub fn swap_cd(c: &mut LetterC, d: &mut LetterD) {
    swap(&mut c.0, &mut d.0);
}

/// Exchanges two floats.
#[inline]
pub fn swap_ce(c: &mut LetterC, e: &mut LetterE) {
    swap(&mut c.0, &mut e.0);
}
