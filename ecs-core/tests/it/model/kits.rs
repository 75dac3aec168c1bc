//! Bundles that stand for numbers, and the archetypes as the model knows them.

use super::parts::*;
use ecs_core::Entity;

/// What a bundle is made from.
#[derive(Clone, Copy)]
pub struct Seed {
    pub number: u32,
    pub handles: [Entity; 2],
}

impl Seed {
    pub fn numbered(self, number: u32) -> Self {
        Self { number, ..self }
    }
}

impl From<u32> for Seed {
    fn from(number: u32) -> Self {
        Self { number, handles: [Entity::DANGLING; 2] }
    }
}

/// A bundle that stands for numbers.
pub trait Kit: Sized + 'static {
    fn make(seed: Seed) -> Self;
    fn write(&self, values: &mut Values);

    fn values(&self) -> Values {
        let mut values = Values::default();
        self.write(&mut values);
        values
    }

    /// Values that tell only which components it has.
    fn shape() -> Values {
        Self::make(0.into()).values()
    }
}

impl<T: Part> Kit for T {
    fn make(seed: Seed) -> Self {
        T::new(if holds_handle(T::KIND) { code(seed.handles[0]) } else { seed.number })
    }

    fn write(&self, values: &mut Values) {
        values[T::KIND] = Some(self.value());
    }
}

impl Kit for () {
    fn make(_: Seed) -> Self {}
    fn write(&self, _: &mut Values) {}
}

impl<A: Kit, B: Kit> Kit for (A, B) {
    fn make(seed: Seed) -> Self {
        let [first, second] = seed.handles;
        (A::make(seed), B::make(Seed { number: seed.number + 1000, handles: [second, first] }))
    }

    fn write(&self, values: &mut Values) {
        self.0.write(values);
        self.1.write(values);
    }
}

/// A generic method, for each bundle that makes a whole entity.
macro_rules! whole_kits {
    ($method:ident) => {
        [
            Self::$method::<()>,
            Self::$method::<Place>,
            Self::$method::<(Place, Cache)>,
            Self::$method::<(Speed, Place)>,
            Self::$method::<(Name, Tag)>,
            Self::$method::<((Health, Wide), (Name, Place))>,
            Self::$method::<(W::Hero, Cache)>,
            Self::$method::<(ChildOf, W::Mover)>,
            Self::$method::<((Owner, Target), (ChildOf, Offset))>,
            Self::$method::<((Target, Memo), (Place, Body))>,
        ]
    };
}

/// A generic method, for each bundle that is inserted or removed.
macro_rules! any_kits {
    ($method:ident) => {
        [
            Self::$method::<()>,
            Self::$method::<Place>,
            Self::$method::<Speed>,
            Self::$method::<Name>,
            Self::$method::<Health>,
            Self::$method::<Tag>,
            Self::$method::<Cache>,
            Self::$method::<Wide>,
            Self::$method::<(Name, Health)>,
            Self::$method::<W::Mover>,
            Self::$method::<W::Hero>,
            Self::$method::<ChildOf>,
            Self::$method::<Owner>,
            Self::$method::<Target>,
            Self::$method::<Captor>,
            Self::$method::<Asleep>,
            Self::$method::<(Offset, Memo)>,
            Self::$method::<Body>,
            Self::$method::<(Body, Voice)>,
            Self::$method::<((Target, ChildOf), Body)>,
        ]
    };
}

pub(super) use {any_kits, whole_kits};

/// An archetype, whose `place` the operations edit.
pub trait Stamp: Kit + Clone {
    const INDEX: usize;

    fn place(&mut self) -> &mut Place;
}

pub const ARCHETYPES: [&str; 4] = ["Mover", "Hero", "Giant", "Limb"];

/// Each archetype's `#[children]`: a relation and an archetype.
pub const CHILDREN: [&[(usize, usize)]; 4] =
    [&[], &[], &[(ChildOf::KIND, 3), (ChildOf::KIND, 1), (Target::KIND, 0)], &[(Owner::KIND, 0)]];

/// The templates as declared.
pub fn declared() -> [Values; 4] {
    let declared: [&[(usize, u32)]; 4] = [
        &[(Place::KIND, 1), (Speed::KIND, 2)],
        &[(Place::KIND, 3), (Speed::KIND, 2), (Name::KIND, 4), (Health::KIND, 5), (Tag::KIND, 0)],
        &[(Place::KIND, 6), (Speed::KIND, 2)],
        &[(ChildOf::KIND, UNSET), (Offset::KIND, 7)],
    ];
    declared.map(|parts| {
        std::array::from_fn(|kind| parts.iter().find(|part| part.0 == kind).map(|part| part.1))
    })
}
