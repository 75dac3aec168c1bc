//! A designer's own pictures and choice of sounds. No system that plays the game reads these.

use std::path::PathBuf;
use std::sync::Arc;

use ecs_tiled::Color;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A PNG file or a part of one. The world holds only its name, so snapshots stay small.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Clip {
    /// Relative to the map's folder.
    pub file: Arc<str>,
    /// Left, top, width and height, unless it is the whole file.
    pub part: Option<[u32; 4]>,
    /// A colour that stands for transparency.
    pub transparent: Option<Color>,
    /// What every pixel is multiplied by, opacity included.
    pub tint: Color,
}

impl Clip {
    pub(crate) fn whole(file: &str) -> Self {
        Self { file: file.into(), part: None, transparent: None, tint: super::rgb(0xffffff) }
    }
}

/// One step of a [`Picture`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Frame {
    /// What it shows.
    pub clip: Clip,
    /// The width and height that it is stretched to.
    pub size: Vec2,
    /// When the next takes over, in milliseconds from the start of the first.
    pub until: u64,
}

/// A tile object's picture, which is drawn in place of its sprite.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Picture {
    /// One, or an animation.
    pub frames: Arc<[Frame]>,
    /// Whether the animation starts again, or stays on its last frame.
    pub looped: bool,
    /// Its middle, in the entity's frame.
    pub center: Vec2,
    /// -1 along an axis that is mirrored, and otherwise 1.
    pub mirror: Vec2,
}

impl Picture {
    /// What it shows this long into a game.
    pub fn frame(&self, milliseconds: u64) -> Option<&Frame> {
        let last = self.frames.last()?;
        let time = milliseconds.checked_rem(last.until).filter(|_| self.looped);
        let index = self.frames.partition_point(|it| it.until <= time.unwrap_or(milliseconds));
        self.frames.get(index).or(Some(last))
    }
}

/// Is drawn in place of the entity's picture or sprite while its light is lit or flashing.
/// Without one, the entity's picture brightens.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LitPicture {
    /// A PNG file, which is stretched to the object's size.
    pub image: PathBuf,
}

impl LitPicture {
    pub(crate) fn clip(&self) -> Clip {
        Clip::whole(&self.image.to_string_lossy())
    }
}

/// An image layer, with its top left corner at the entity's position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Backdrop {
    /// What it shows, a pixel to a map pixel.
    pub clip: Clip,
    /// Whether it repeats across, and down.
    pub repeat: [bool; 2],
    /// Whether balls roll underneath it.
    pub overhead: bool,
}

/// Chooses how the entity sounds when it is hit or fires. A flipper or a plunger makes the sound
/// as it strikes. Without this, the other components decide: a kicker pops, a collider with a
/// friction over 0.05 is rubber, an award of balls plays a fanfare, and a rule that pays 5,000 or
/// more is a jackpot.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sound {
    /// Which sound.
    pub effect: Effect,
    /// How far to raise it, in semitones, from -36 to 36.
    pub pitch: f32,
    /// How loud it is at most, from 0 to 1.
    pub volume: f32,
}

impl Default for Sound {
    fn default() -> Self {
        Effect::Bell.into()
    }
}

impl From<Effect> for Sound {
    fn from(effect: Effect) -> Self {
        Self { effect, pitch: 0.0, volume: 1.0 }
    }
}

/// The sounds that an object can make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Effect {
    /// None at all.
    Silent,
    /// A ball on a steel guide.
    Steel,
    /// A ball on a rubber ring.
    Rubber,
    /// One ball on another.
    Clack,
    /// A flipper's coil.
    Flipper,
    /// A plunger's spring.
    Plunger,
    /// A pop bumper.
    Bumper,
    /// A slingshot.
    Slingshot,
    /// A fixed target.
    Target,
    /// A target that falls.
    Drop,
    /// A switch in a lane.
    Rollover,
    /// One half turn of a spinner.
    Spinner,
    /// A ball that falls into a hole.
    Hole,
    /// A rising whoosh.
    Ramp,
    /// A ball that is lost.
    Drain,
    /// A struck bell, at the C above middle C.
    Bell,
    /// A ray gun.
    Zap,
    /// A bubble.
    Bubble,
    /// Three rising notes.
    Chime,
    /// A short tune, as for a multiball.
    Fanfare,
    /// A run of coins.
    Jackpot,
}
