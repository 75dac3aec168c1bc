//! What `#[derive(QueryData)]` needs to know of a struct's fields.

use super::data::Mut;
use super::term::QueryData;
use crate::Entity;

/// Query data that can be a field: a value of the term's own type can hold its item.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not something that a query can yield: a component needs `&` or `&mut`"
)]
#[doc(hidden)]
pub trait Field: QueryData {
    /// `Self`, with the lifetime `'a`.
    type At<'a>;

    fn from_item<'a>(item: Self::Item<'a>) -> Self::At<'a>;
}

/// Whether query data borrows anything mutably. A struct that does not is its own read-only form.
#[doc(hidden)]
pub trait Mutates {
    type Answer: Answer;
}

/// Yes or no, as a type.
#[doc(hidden)]
pub trait Answer {
    type Or<Other: Answer>: Answer;
    type Pick<IfYes, IfNo>;
}

pub struct Yes;
pub struct No;

impl Answer for Yes {
    type Or<Other: Answer> = Self;
    type Pick<IfYes, IfNo> = IfYes;
}

impl Answer for No {
    type Or<Other: Answer> = Other;
    type Pick<IfYes, IfNo> = IfNo;
}

/// Fails to compile unless `Q` is query data.
pub const fn check_field<Q: QueryData>() -> bool {
    true
}

/// Stands for a value of exactly a field's type, in code that is checked and never run.
pub fn value_like<T>(_field: &T) -> T {
    unreachable!()
}

macro_rules! plain_field {
    ($([$($param:ident)?] $term:ty => $answer:ident,)*) => {$(
        impl<$($param: 'static)?> Field for $term {
            type At<'a> = Self::Item<'a>;

            #[inline]
            fn from_item<'a>(item: Self::Item<'a>) -> Self::At<'a> {
                item
            }
        }

        impl<$($param)?> Mutates for $term {
            type Answer = $answer;
        }
    )*};
}

plain_field! {
    [] Entity => No,
    [T] &T => No,
    [T] &mut T => Yes,
    [T] Mut<'_, T> => Yes,
}

impl<Q: Field> Field for Option<Q> {
    type At<'a> = Option<Q::At<'a>>;

    #[inline]
    fn from_item<'a>(item: Self::Item<'a>) -> Self::At<'a> {
        item.map(Q::from_item)
    }
}

impl<Q: Mutates> Mutates for Option<Q> {
    type Answer = Q::Answer;
}

macro_rules! any_mutates {
    () => { No };
    ($first:ident $($rest:ident)*) => { <$first::Answer as Answer>::Or<any_mutates!($($rest)*)> };
}

macro_rules! tuple_field {
    ($($term:ident $index:tt),*) => {
        impl<$($term: Field),*> Field for ($($term,)*) {
            type At<'a> = ($($term::At<'a>,)*);

            #[inline]
            #[allow(clippy::unused_unit)]
            fn from_item<'a>(_item: Self::Item<'a>) -> Self::At<'a> {
                ($($term::from_item(_item.$index),)*)
            }
        }

        impl<$($term: Mutates),*> Mutates for ($($term,)*) {
            type Answer = any_mutates!($($term)*);
        }
    };
}

for_each_tuple!(tuple_field);
