//! Bundles: components that are spawned, inserted or removed together.

use crate::Entity;
use crate::declare::info::{ComponentInfo, Kind, components_of_kind};
use crate::declare::layout::{EachComponent, Has, Layout};
use crate::mask::bits::Bits;
use crate::mask::set::ComponentSet;
use crate::support::compile_error::fail;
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
    fn each<V: EachComponent<W>>(visitor: &mut V);
    /// Shows each relation's index and target.
    #[inline]
    fn each_target<V: FnMut(usize, &mut Entity)>(_bundle: &mut B, _visit: &mut V) {}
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

    #[inline(always)]
    fn take<S: Source<W>>(source: &mut S) -> T {
        source.take()
    }

    #[inline(always)]
    fn each<V: EachComponent<W>>(visitor: &mut V) {
        visitor.component::<T>();
    }

    #[inline]
    fn each_target<V: FnMut(usize, &mut Entity)>(value: &mut T, visit: &mut V) {
        if let Some(target) = W::__target(value) {
            visit(<W as Has<T>>::INDEX, target);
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

            #[inline(always)]
            fn take<S: Source<W>>(source: &mut S) -> ($($part,)*) {
                ($($part::Shape::take(source),)*)
            }

            #[inline(always)]
            fn each<V: EachComponent<W>>(visitor: &mut V) {
                $($part::Shape::each(visitor);)*
            }

            #[inline]
            fn each_target<V: FnMut(usize, &mut Entity)>(bundle: &mut ($($part,)*), visit: &mut V) {
                $($part::Shape::each_target(&mut bundle.$index, visit);)*
            }
        }
    };
}

for_each_tuple!(tuple_bundle);

/// What is known about the bundle `B` at compile time.
pub(crate) struct Masks<W, B>(PhantomData<(W, B)>);

impl<W: Layout, B: Bundle<W>> Masks<W, B> {
    const SET: ComponentSet = B::Shape::SET;
    const NEEDS: ComponentSet = neighbours(W::COMPONENTS, Self::SET, Link::Requires);
    const NEEDED_BY: ComponentSet = neighbours(W::COMPONENTS, Self::SET, Link::RequiredBy);

    /// Fails the build if `B` holds a component twice.
    pub(crate) const fn check() {
        if let Some(index) = Self::SET.repeated {
            fail(&["this bundle holds `", W::COMPONENTS[index].name(), "` twice; remove one"]);
        }
    }

    /// Fails the build unless `B` makes a whole entity.
    pub(crate) const fn check_spawn() {
        Self::check();
        let mut rest = Self::SET;
        while let Some(index) = rest.pop() {
            let info = &W::COMPONENTS[index];
            let mut requires = info.declared.requires;
            while let [(needed, name), others @ ..] = requires {
                if !Self::SET.contains(*needed) {
                    let (has, fix) = (info.name(), "`; add that to the bundle");
                    fail(&["this bundle has `", has, "`, which requires `", name, fix]);
                }
                requires = others;
            }
        }
    }

    #[inline(always)]
    pub(crate) fn mask() -> W::Bits {
        W::Bits::of(&Self::SET)
    }

    /// The components outside `B` that it requires.
    #[inline(always)]
    pub(crate) fn needs() -> W::Bits {
        W::Bits::of(&Self::NEEDS)
    }

    /// The components outside `B` that require a part of it.
    #[inline(always)]
    pub(crate) fn needed_by() -> W::Bits {
        W::Bits::of(&Self::NEEDED_BY)
    }
}

/// The key of the block for an entity spawned with `mask`. Transient components are left out, so
/// that they have no say in anything that is saved.
#[inline(always)]
pub(crate) fn block_key<W: Layout>(mask: W::Bits) -> W::Bits {
    mask.minus(W::Bits::of(&const { components_of_kind(W::COMPONENTS, Kind::Transient) }))
}

enum Link {
    Requires,
    RequiredBy,
}

/// The components outside `set` that one inside it is linked to.
const fn neighbours(infos: &[ComponentInfo], set: ComponentSet, link: Link) -> ComponentSet {
    let (mut found, mut rest) = (ComponentSet::EMPTY, set);
    while let Some(index) = rest.pop() {
        let (declared, mut i) = (&infos[index].declared, 0);
        loop {
            let other = match link {
                Link::Requires if i < declared.requires.len() => declared.requires[i].0,
                Link::RequiredBy if i < declared.required_by.len() => declared.required_by[i],
                _ => break,
            };
            if !set.contains(other) {
                found.insert(other);
            }
            i += 1;
        }
    }
    found
}
