//! The handle that names an entity.

use core::fmt;
use core::num::NonZeroU32;

/// A handle to an entity: a slot, and which of the slot's successive tenants is meant.
///
/// A handle is dead for good once its entity is despawned, even after the slot is reused. It means
/// something only to the world that made it, and to that world's clones and saves. Any other world
/// safely takes it for one of its own entities or for a dead one.
///
/// `Entity` and `Option<Entity>` are 8 bytes. Handles sort by slot, which is the order of queries
/// unless the world is `#[compactable]`.
///
#[doc = example!()]
/// let a = world.spawn(Position::default());
/// assert_eq!(Entity::from_bits(a.to_bits()), Some(a));
///
/// world.despawn(a)?;
/// let b = world.spawn(Position::default());
/// assert_eq!(a.slot(), b.slot());
/// assert!(!world.contains(a));
/// # Ok::<(), ecs_core::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entity {
    slot: u32,
    // Always odd. A vacant slot's generation is even, so one comparison tells that a handle is live.
    generation: NonZeroU32,
}

impl Entity {
    /// A handle that is dead in every world, for a field that must hold one before there is any.
    pub const DANGLING: Self = Self::new(u32::MAX as usize, u32::MAX);

    #[inline]
    pub(crate) const fn new(slot: usize, generation: u32) -> Self {
        match NonZeroU32::new(generation | 1) {
            Some(generation) => Self { slot: slot as u32, generation },
            None => unreachable!(),
        }
    }

    /// A number that the entity keeps for life. No two live entities share one, and slots stay small,
    /// so it can index a table of your own.
    #[inline]
    pub const fn slot(self) -> usize {
        self.slot as usize
    }

    #[inline]
    pub(crate) const fn generation(self) -> u32 {
        self.generation.get()
    }

    /// The handle as a number: the generation, which is odd, above the slot in the low 32 bits.
    #[inline]
    pub const fn to_bits(self) -> u64 {
        (self.generation.get() as u64) << 32 | self.slot as u64
    }

    /// Undoes [`to_bits`](Self::to_bits). Gives `None` for a number that no handle has, such as 0.
    #[inline]
    pub const fn from_bits(bits: u64) -> Option<Self> {
        let generation = (bits >> 32) as u32;
        if generation % 2 == 1 { Some(Self::new(bits as u32 as usize, generation)) } else { None }
    }
}

/// Prints `7v2` for the third tenant of slot 7, and `DANGLING` for that.
impl fmt::Display for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::DANGLING => f.write_str("DANGLING"),
            _ => write!(f, "{}v{}", self.slot, self.generation() / 2),
        }
    }
}

impl fmt::Debug for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
