//! The components. An entity has no type: a bumper is whatever has a [`Collider`], a [`Kicker`],
//! a [`Score`] and a [`Light`], and without the kicker it is a post.
//!
//! Designers add the components of five modules in Tiled: bodies, mechanisms, rules, looks and art.
//! Those hold settings. The loader and the systems add the rest, which hold geometry and state.
//!
//! Lengths are map pixels with y pointing down, and times are seconds. Angles that a designer
//! types are degrees, clockwise as in Tiled; a heading of 0 points up the table.

mod art;
mod bodies;
mod geometry;
mod looks;
mod mechanisms;
mod rules;
mod state;

pub use art::{Backdrop, Clip, Effect, Frame, LitPicture, Picture, Sound};
pub use bodies::{BALL_RADIUS, Collider, Field, Gate, Kicker, RigidBody, Sensor};
pub use geometry::{Bounds, MoreShapes, Shape, Transform};
pub use looks::{Alignment, Caption, Depth, Finish, Gradient, Name, Speckles, Sprite, rgb, rgba};
pub use mechanisms::{Animator, Button, Drain, DropTarget, Flipper, Hole, Plunger, Ramp, Spinner};
pub use rules::{Announce, Award, Bank, Gauge, Indicator, Light, Score, Switch, Table, WhileLit};
pub use state::{
    Asleep, Ball, Down, Flash, Held, Lit, Motion, Popup, Riding, Spinning, Touch, Touches,
};
