//! Which functions are systems, and how one is called.
//!
//! [`Takes`] spreads a tuple over a function's arguments. The other traits only say that a function
//! takes, for any lifetime, what its parameters fetch. So it cannot keep a borrow.

use super::param::{Param, ReadOnlyParam};
use crate::Ecs;
use crate::kernel::declare::layout::Layout;

/// What the parameters `P` are once they borrow a world.
pub type Items<'w, W, P> = <P as Param<W>>::Item<'w>;

/// A function of the tuple `P`, after a schedule's context if `First` is a `&mut` to one.
///
/// As a bound it infers the parameters whether or not they are valid, so that an error names the one
/// at fault.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a system",
    label = "not a system",
    note = "a system is a function or a closure with at most 16 parameters",
    note = "for `system_with`, the context comes first, as in `fn draw(canvas: &mut Canvas, sprites: Query<&Sprite>)`"
)]
pub trait Takes<P, Out, First = ()> {
    fn spread(self, first: First, params: P) -> Out;
}

/// A function or closure that [`Ecs::run`](crate::Ecs::run) can call on the world `W`, and that
/// returns `Out`. `Params` is the tuple of its parameters' types, and is always inferred.
///
/// It takes up to 16 of [`Query`](crate::Query), [`Res`](crate::Res), [`ResMut`](crate::ResMut),
/// [`Events`](crate::Events), [`EventsMut`](crate::EventsMut), [`Removed`](crate::Removed),
/// [`Related`](crate::Related), [`Tree`](crate::Tree), [`Indexed`](crate::Indexed),
/// [`Reclaimed`](crate::Reclaimed) and [`Commands`](crate::Commands), or tuples or
/// [derived structs](derive@crate::SystemParam) of them. To pass anything else, wrap it in a closure.
///
#[doc = example!()]
/// fn drift(mut positions: Query<&mut Position>, dt: f32) {
///     positions.for_each(|position| position.x += dt);
/// }
/// let dt = 1.0 / 60.0;
/// world.run(|positions: Query<&mut Position>| drift(positions, dt));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a system for `{W}`",
    label = "not a system",
    note = "every parameter must be a `Query`, `Res`, `ResMut`, `Events`, `EventsMut`, `Removed`, `Related`, `Tree`, `Indexed`, `Reclaimed` or `Commands`, or a tuple or a `#[derive(SystemParam)]` struct of them; a closure's need their types written out",
    note = "every component, resource and event in them must be declared in `define_world!`; `Added`, `Changed`, `Removed` and `Mut` need `#[track]` on the component"
)]
pub trait System<W: Ecs, Params, Out>: Takes<Params, Out> {
    /// `Params` itself. With a bound here and none on `Params`, a bad parameter is one error and not two.
    #[doc(hidden)]
    type Params: Param<W>;

    #[doc(hidden)]
    fn apply(self, params: Items<'_, W, Self::Params>) -> Out;
}

/// A [`System`] that changes nothing, which [`Ecs::run_ref`](crate::Ecs::run_ref) can call.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a read-only system for `{W}`",
    label = "not a read-only system",
    note = "`run_ref` allows only `Res`, `Events`, `Removed`, `Related`, `Tree`, `Indexed` and a `Query` without `&mut`; use `run` for the rest"
)]
pub trait ReadOnlySystem<W: Ecs, Params, Out>:
    System<W, Params, Out, Params: ReadOnlyParam<W>>
{
}

/// A system that keeps no state between calls, as a schedule's must not.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a system that a schedule of `{W}` can hold",
    label = "not a system",
    note = "it takes only system parameters; use `call` for a function of `&mut World`, and `system_with` for one that takes the context first",
    note = "a closure must be `Fn`: keep its state in a resource, where a rollback can reach it"
)]
pub trait Reusable<W: Layout, P, Out> {
    /// See [`System::Params`].
    type Params: Param<W>;

    fn apply_again(&self, params: Items<'_, W, Self::Params>) -> Out;
}

impl<W: Layout, P: Param<W>, Out, S> Reusable<W, P, Out> for S
where
    for<'s, 'w> &'s S: Takes<Items<'w, W, P>, Out>,
{
    type Params = P;

    #[inline]
    fn apply_again(&self, params: Items<'_, W, P>) -> Out {
        Takes::spread(self, (), params)
    }
}

/// Like [`Reusable`], with `&mut C` before the parameters.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a system of `{W}` that takes `&mut {C}` first",
    label = "not a system with a context"
)]
pub trait ReusableWith<W: Layout, C: ?Sized, P, Out> {
    /// See [`System::Params`].
    type Params: Param<W>;

    fn apply_with(&self, context: &mut C, params: Items<'_, W, Self::Params>) -> Out;
}

// An impl for each tuple, so that the error for a function of unknown parameters is its trait's own.
macro_rules! systems {
    ($($param:ident $index:tt),*) => {
        impl<S: FnOnce($($param),*) -> Out, Out, $($param),*> Takes<($($param,)*), Out> for S {
            #[inline]
            fn spread(self, (): (), _params: ($($param,)*)) -> Out {
                self($(_params.$index),*)
            }
        }

        impl<'c, C: ?Sized, S, Out, $($param),*> Takes<($($param,)*), Out, &'c mut C> for S
        where
            S: FnOnce(&'c mut C, $($param),*) -> Out,
        {
            #[inline]
            fn spread(self, context: &'c mut C, _params: ($($param,)*)) -> Out {
                self(context, $(_params.$index),*)
            }
        }

        impl<W: Layout, S, Out, $($param: Param<W>),*> System<W, ($($param,)*), Out> for S
        where
            S: Takes<($($param,)*), Out> + for<'w> Takes<($($param::Item<'w>,)*), Out>,
        {
            type Params = ($($param,)*);

            #[inline]
            fn apply(self, params: Items<'_, W, Self::Params>) -> Out {
                Takes::<Items<'_, W, Self::Params>, Out>::spread(self, (), params)
            }
        }

        impl<W: Layout, S, Out, $($param: ReadOnlyParam<W>),*> ReadOnlySystem<W, ($($param,)*), Out> for S
        where
            S: System<W, ($($param,)*), Out, Params = ($($param,)*)>,
        {
        }

        impl<W: Layout, C: ?Sized, S, Out, $($param: Param<W>),*> ReusableWith<W, C, ($($param,)*), Out> for S
        where
            for<'s, 'c, 'w> &'s S: Takes<($($param::Item<'w>,)*), Out, &'c mut C>,
        {
            type Params = ($($param,)*);

            #[inline]
            fn apply_with(&self, context: &mut C, params: Items<'_, W, Self::Params>) -> Out {
                Takes::spread(self, context, params)
            }
        }
    };
}

for_each_tuple!(systems);
