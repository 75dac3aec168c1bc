//! The components and bundles that every library stores.
//!
//! The lists are macros that hand their entries to another macro, so that each library declares
//! the same things in its own terms.

use serde::{Deserialize, Serialize};

/// Calls `$then! { $($before)* a b c ... z }`.
#[macro_export]
macro_rules! letters {
    ($($then:ident)::+ $(, $($before:tt)*)?) => {
        $($then)::+! { $($($before)*)? a b c d e f g h i j k l m n o p q r s t u v w x y z }
    };
}

/// Calls `$then! { field: Type, ... }` with every component.
#[macro_export]
macro_rules! components {
    ($then:ident) => { $crate::letters! { components, @ $then } };
    (@ $then:ident $($letter:ident)*) => {
        $crate::paste! {
            $then! {
                position: Position, velocity: Velocity, rotation: Rotation, transform: Transform,
                health: Health, poison: Poison, data: Data,
                $([<letter_ $letter>]: [<Letter $letter:upper>],)*
            }
        }
    };
}

/// Calls `$then! { Name(field: Type, ...) ... }` with every set of components that gets spawned.
#[macro_export]
macro_rules! bundles {
    ($then:ident) => { $crate::letters! { bundles, @ $then } };
    (@ $then:ident $($letter:ident)*) => {
        $crate::paste! {
            $then! {
                Full(transform: Transform, position: Position, rotation: Rotation, velocity: Velocity)
                Point(position: Position)
                Prop(position: Position, transform: Transform)
                Turret(position: Position, rotation: Rotation, health: Health)
                Bullet(position: Position, velocity: Velocity)
                Monster(
                    position: Position, velocity: Velocity, rotation: Rotation,
                    transform: Transform, health: Health
                )
                Ab(letter_a: LetterA, letter_b: LetterB)
                Abc(letter_a: LetterA, letter_b: LetterB, letter_c: LetterC)
                Abcd(letter_a: LetterA, letter_b: LetterB, letter_c: LetterC, letter_d: LetterD)
                Abce(letter_a: LetterA, letter_b: LetterB, letter_c: LetterC, letter_e: LetterE)
                $([<Kind $letter:upper>]([<letter_ $letter>]: [<Letter $letter:upper>], data: Data))*
            }
        }
    };
}

/// A component or bundle whose value follows cheaply from an entity's number.
pub trait Numbered: Copy + 'static {
    /// The value for entity `n`.
    fn nth(n: usize) -> Self;
}

macro_rules! component {
    ($(#[$attribute:meta])* $Name:ident($Value:ty) = |$n:ident| $value:expr) => {
        #[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
        #[cfg_attr(feature = "peers", derive(bevy_ecs::component::Component))]
        #[cfg_attr(feature = "peers", derive(flecs_ecs::macros::Component))]
        $(#[$attribute])*
        pub struct $Name(pub $Value);

        impl Numbered for $Name {
            #[inline]
            fn nth(n: usize) -> Self {
                let $n = n as i32 as f32;
                Self($value)
            }
        }
    };
}

/// Three floats.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Vec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

component! {
    /// Where an entity is.
    Position(Vec3) = |n| Vec3 { x: n, y: 1.0, z: 2.0 }
}
component! {
    /// How far it moves in a step.
    Velocity(Vec3) = |n| Vec3 { x: 1.0, y: n, z: 0.5 }
}
component! {
    /// Where an entity of a tree is, once its ancestors' positions are added in.
    Placed(Vec3) = |n| Vec3 { x: 0.0, y: 0.0, z: n }
}
component! {
    /// Three angles.
    Rotation(Vec3) = |n| Vec3 { x: 0.0, y: 0.25, z: n }
}
component! {
    /// A 4 by 4 matrix whose diagonal dominates, so that it inverts without pivoting.
    Transform([[f32; 4]; 4]) = |n| [
        [2.0, 0.1, 0.2, 0.3],
        [0.3, 2.0, 0.1, 0.2],
        [0.2, 0.3, 2.0, 0.1],
        [0.1, 0.2, 0.3, 2.0 + n],
    ]
}
component! {
    /// What poison wears down.
    Health(f32) = |n| n
}
component! {
    /// A status that comes and goes.
    #[cfg_attr(feature = "peers", component(storage = "SparseSet"))]
    Poison(f32) = |n| n
}
component! {
    /// What the 26 lettered kinds have in common.
    Data(f32) = |n| n
}

macro_rules! declare_letters {
    ($($letter:ident)*) => { paste::paste! { $(
        component! {
            /// A float that sets one kind apart.
            [<Letter $letter:upper>](f32) = |n| n + f32::from(stringify!($letter).as_bytes()[0])
        }
    )* } };
}
letters!(declare_letters);

/// A tuple type for each entry of [`bundles!`].
pub mod bundle {
    use super::*;

    macro_rules! declare_bundles {
        ($($Bundle:ident($($field:ident: $C:ident),+))*) => { $(
            #[doc = concat!("Has", $(" `", stringify!($field), "`"),+, ".")]
            pub type $Bundle = ($($C,)+);

            impl Numbered for $Bundle {
                #[inline]
                fn nth(n: usize) -> Self {
                    ($($C::nth(n),)+)
                }
            }
        )* };
    }
    bundles!(declare_bundles);
}
