//! Bundles: components that are spawned, inserted or removed together.

use crate::kernel::declare::key::Key;
use crate::kernel::declare::layout::{Has, Layout};
use crate::kernel::declare::requirements::{Dependents, assert_whole, dependents, needs};
use crate::kernel::declare::roles::Roles;
use crate::kernel::declare::visitor::Visitor;
use crate::kernel::mask::bits::Bits;
use crate::kernel::mask::set::ComponentSet;
use crate::kernel::support::compile_error::fail;
use crate::{Entity, Error};
use core::marker::PhantomData;

/// Components of the world `W` that travel together: one component, an archetype struct, or a tuple
/// of up to 16 bundles. `()` is the empty bundle.
///
/// A bundle that holds a component twice fails `cargo build`.
///
#[doc = example!()]
/// let bare = world.spawn(Sprite(1));
/// let pair = world.spawn((Position::default(), Velocity::default()));
/// let more = world.spawn((Good::declared(), Player));
/// ```
pub trait Bundle<W>: Shaped<W> {}

impl<W: Holds<B>, B: 'static> Bundle<W> for B {}

/// Seals [`Bundle`], and names its shape.
pub trait Shaped<W>: Sized + 'static {
    type Shape: Shape<W, Self>;
}

impl<W: Holds<B>, B: 'static> Shaped<W> for B {
    type Shape = W::Shape;
}

/// [`Bundle`] seen from the world's side, so that `Has<T>` can imply it.
#[diagnostic::on_unimplemented(
    message = "`{B}` is not a component or an archetype of `{Self}`",
    note = "declare it in `define_world!`"
)]
#[doc(hidden)]
pub trait Holds<B>: Layout {
    #[doc(hidden)]
    type Shape: Shape<Self, B>;
}

/// How to take the bundle `B` apart and put it together.
///
/// # Safety
///
/// Each method calls its argument exactly once for every component in `SET`, and for no other, and
/// does not panic on its own account.
#[doc(hidden)]
pub unsafe trait Shape<W, B> {
    const SET: ComponentSet;

    /// Returns the values that were displaced, so that none is dropped until all are in place.
    fn put<S: Sink<W>>(bundle: B, sink: &mut S) -> impl Sized + use<Self, W, B, S>;
    fn take<S: Source<W>>(source: &mut S) -> B;
    fn each<V: Visitor<W>>(visitor: &mut V);
    /// Shows each relation's index and target.
    #[inline]
    fn each_target<V: FnMut(usize, &mut Entity)>(_bundle: &mut B, _visit: &mut V) {}
    /// Shows each indexed component's index and value.
    #[inline]
    fn each_key<V: FnMut(usize, &dyn Key)>(_bundle: &B, _visit: &mut V) {}
}

/// Receives a bundle's components.
#[doc(hidden)]
pub trait Sink<W> {
    fn put<T: 'static>(&mut self, value: T) -> Option<T>
    where
        W: Has<T>;
}

/// Supplies a bundle's components.
#[doc(hidden)]
pub trait Source<W> {
    fn take<T: 'static>(&mut self) -> T
    where
        W: Has<T>;
}

/// The shape of a lone component.
#[doc(hidden)]
pub struct One;

// SAFETY: each method makes one call, for `T`.
unsafe impl<W: Has<T>, T: 'static> Shape<W, T> for One {
    const SET: ComponentSet = ComponentSet::of(&[<W as Has<T>>::INDEX]);

    #[inline(always)]
    fn put<S: Sink<W>>(value: T, sink: &mut S) -> impl Sized + use<W, T, S> {
        sink.put(value)
    }

    #[inline]
    fn take<S: Source<W>>(source: &mut S) -> T {
        source.take()
    }

    #[inline(always)]
    fn each<V: Visitor<W>>(visitor: &mut V) {
        visitor.component::<T>();
    }

    #[inline]
    fn each_target<V: FnMut(usize, &mut Entity)>(value: &mut T, visit: &mut V) {
        if let Some(target) = W::__target(value) {
            visit(<W as Has<T>>::INDEX, target);
        }
    }

    #[inline]
    fn each_key<V: FnMut(usize, &dyn Key)>(value: &T, visit: &mut V) {
        if let Some(key) = W::__key(value) {
            visit(<W as Has<T>>::INDEX, key);
        }
    }
}

/// The shape of a tuple of bundles.
pub struct Tuple;

macro_rules! tuple_bundle {
    ($($part:ident $index:tt),*) => {
        impl<W: Layout, $($part: Bundle<W>),*> Holds<($($part,)*)> for W {
            type Shape = Tuple;
        }

        #[allow(unused_variables, clippy::unused_unit)]
        // SAFETY: `SET` is the union of the parts' sets, and each method goes through every part
        // once. `Masks` rejects a union that repeats a component.
        unsafe impl<W, $($part: Bundle<W>),*> Shape<W, ($($part,)*)> for Tuple {
            const SET: ComponentSet =
                ComponentSet::EMPTY$(.union(<$part::Shape as Shape<W, $part>>::SET))*;

            #[inline(always)]
            fn put<S: Sink<W>>(bundle: ($($part,)*), sink: &mut S) -> impl Sized + use<W, $($part,)* S> {
                ($($part::Shape::put(bundle.$index, sink),)*)
            }

            #[inline]
            fn take<S: Source<W>>(source: &mut S) -> ($($part,)*) {
                ($($part::Shape::take(source),)*)
            }

            #[inline(always)]
            fn each<V: Visitor<W>>(visitor: &mut V) {
                $($part::Shape::each(visitor);)*
            }

            #[inline]
            fn each_target<V: FnMut(usize, &mut Entity)>(bundle: &mut ($($part,)*), visit: &mut V) {
                $($part::Shape::each_target(&mut bundle.$index, visit);)*
            }

            #[inline]
            fn each_key<V: FnMut(usize, &dyn Key)>(bundle: &($($part,)*), visit: &mut V) {
                $($part::Shape::each_key(&bundle.$index, visit);)*
            }
        }
    };
}

for_each_tuple!(tuple_bundle);

/// What is known about the bundle `B` at compile time.
pub(crate) struct Masks<W, B>(PhantomData<(W, B)>);

impl<W: Layout, B: Bundle<W>> Masks<W, B> {
    const SET: ComponentSet = B::Shape::SET;
    const NEEDS: ComponentSet = needs(W::COMPONENTS, Self::SET);
    const DEPENDENTS: Dependents = dependents(W::COMPONENTS, Self::SET);
    /// Whether it holds a relation.
    pub(crate) const RELATES: bool =
        Roles::<W>::HAS_RELATIONS && Self::SET.meets(&Roles::<W>::RELATIONS);
    /// Whether it holds an `#[index]` component.
    pub(crate) const INDEXES: bool =
        Roles::<W>::HAS_INDEXED && Self::SET.meets(&Roles::<W>::INDEXED);
    /// Whether it holds an `#[index(unique)]` component.
    pub(crate) const IS_UNIQUE: bool =
        Roles::<W>::HAS_UNIQUE && Self::SET.meets(&Roles::<W>::UNIQUE);
    /// Whether it holds a `#[local(reclaim)]` component.
    pub(crate) const RECLAIMS: bool =
        Roles::<W>::HAS_RECLAIMED && Self::SET.meets(&Roles::<W>::RECLAIMED);

    /// Fails the build if `B` holds a component twice.
    #[track_caller]
    pub(crate) const fn check() {
        if let Some(index) = Self::SET.repeated {
            fail(&["this bundle holds `", W::COMPONENTS[index].name(), "` twice; remove one"]);
        }
    }

    /// Fails the build unless `B` makes a whole entity.
    #[track_caller]
    pub(crate) const fn check_spawn() {
        Self::check();
        assert_whole(W::COMPONENTS, Self::SET);
    }

    #[inline]
    pub(crate) fn mask() -> W::Bits {
        W::Bits::of(&Self::SET)
    }

    /// The components outside `B` that it requires.
    #[inline]
    pub(crate) fn needs() -> W::Bits {
        W::Bits::of(&Self::NEEDS)
    }

    /// The components outside `B` that keep it from being removed.
    #[inline]
    pub(crate) fn needed_by() -> W::Bits {
        W::Bits::of(&Self::DEPENDENTS.blocking)
    }

    /// The local components that go when `B` is removed.
    #[inline]
    pub(crate) fn evicts() -> W::Bits {
        W::Bits::of(&Self::DEPENDENTS.evicted)
    }
}

/// Panics if a bundle that is about to be spawned has a cascading relation that was never set.
#[inline]
#[track_caller]
pub(crate) fn assert_targets_set<W: Layout, B: Bundle<W>>(bundle: &mut B) {
    if Masks::<W, B>::RELATES {
        let mut unset = None;
        B::Shape::each_target(bundle, &mut |index, &mut target| {
            if W::COMPONENTS[index].is_unset(target) {
                unset = Some(W::COMPONENTS[index].name());
            }
        });
        if let Some(relation) = unset {
            panic!("{}", Error::UnsetTarget { entity: Entity::DANGLING, relation });
        }
    }
}
