//! Implementing a trait for tuples of every length.

/// Calls a macro once per tuple length, with each element's type parameter and index.
macro_rules! for_each_tuple {
    ($apply:ident) => {
        for_each_tuple!($apply []
            T0 0, T1 1, T2 2, T3 3, T4 4, T5 5, T6 6, T7 7, T8 8, T9 9, T10 10, T11 11, T12 12,
            T13 13, T14 14, T15 15,);
    };
    ($apply:ident [$($done:ident $index:tt),*]) => {
        $apply!($($done $index),*);
    };
    ($apply:ident [$($done:ident $index:tt),*] $next:ident $next_index:tt, $($rest:tt)*) => {
        $apply!($($done $index),*);
        for_each_tuple!($apply [$($done $index,)* $next $next_index] $($rest)*);
    };
}
