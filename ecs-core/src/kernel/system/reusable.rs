//! Systems that can be called again and again, as a schedule's are.
//!
//! These traits only spread a tuple of parameters over a function's arguments. Fetching the tuple,
//! which is the unsafe part, is left to [`lend`](super::lend).

use super::param::Param;
use crate::kernel::declare::layout::Layout;

/// What the parameters `P` are once they borrow a world.
pub type Items<'w, W, P> = <P as Param<W>>::Item<'w>;

/// A function of the parameters `P` that keeps no state between calls.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a system that a schedule of `{W}` can hold",
    label = "not a system",
    note = "it takes only system parameters; use `call` for a function of `&mut World`, and `system_with` for one that takes the context first",
    note = "a closure must be `Fn`: keep its state in a resource, where a rollback can reach it"
)]
pub trait Reusable<W: Layout, P, Out> {
    /// `P` itself. With a bound here and none on `P`, a bad parameter is one error and not two.
    type Params: Param<W>;

    fn apply(&self, params: Items<'_, W, Self::Params>) -> Out;
}

/// Like [`Reusable`], with `&mut C` before the parameters.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a system of `{W}` that takes `&mut {C}` first",
    label = "not a system with a context"
)]
pub trait ReusableWith<W: Layout, C: ?Sized, P, Out> {
    type Params: Param<W>;

    fn apply(&self, context: &mut C, params: Items<'_, W, Self::Params>) -> Out;
}

/// Like [`Takes`](super::Takes), with `&mut C` before the parameters.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not take the context first",
    label = "not a system with a context",
    note = "write it like `fn draw(canvas: &mut Canvas, sprites: Query<&Sprite>)`"
)]
pub trait TakesWith<C: ?Sized, P, Out> {}

macro_rules! reusable {
    ($($param:ident $index:tt),*) => {
        #[allow(unused_variables)]
        impl<W: Layout, S, Out, $($param: Param<W>),*> Reusable<W, ($($param,)*), Out> for S
        where
            S: Fn($($param::Item<'_>),*) -> Out,
        {
            type Params = ($($param,)*);

            #[inline]
            fn apply(&self, params: ($($param::Item<'_>,)*)) -> Out {
                self($(params.$index),*)
            }
        }

        impl<C: ?Sized, S, Out, $($param),*> TakesWith<C, ($($param,)*), Out> for S
        where
            S: FnOnce(&mut C, $($param),*) -> Out,
        {
        }

        #[allow(unused_variables)]
        impl<W: Layout, C: ?Sized, S, Out, $($param: Param<W>),*> ReusableWith<W, C, ($($param,)*), Out> for S
        where
            S: Fn(&mut C, $($param::Item<'_>),*) -> Out,
        {
            type Params = ($($param,)*);

            #[inline]
            fn apply(&self, context: &mut C, params: ($($param::Item<'_>,)*)) -> Out {
                self(context, $(params.$index),*)
            }
        }
    };
}

for_each_tuple!(reusable);
