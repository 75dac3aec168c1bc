//! Helping whoever misspelt a name.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

mod shared {
    ecs_macros::nearest_source!();
}

/// The most names that a message lists.
const LISTED: usize = 12;

/// The known name that `given` most likely misspells, for a "did you mean".
///
/// Case, `_`, `-` and spaces do not count. One letter in three may be wrong, and three at most.
/// Text of over 200 bytes is taken for no name.
///
/// ```
/// use ecs_core::reflect::nearest_name;
///
/// assert_eq!(nearest_name("Max Seped", ["max_speed", "mass"]), Some("max_speed"));
/// assert_eq!(nearest_name("colour", ["max_speed", "mass"]), None);
/// ```
pub fn nearest_name<'a>(given: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    shared::nearest(given, known, |name| name)
}

/// Says that `given` is no `noun`, with the nearest of the `known` names, or else with a few of them.
pub(crate) fn unknown_name<'a>(
    noun: &str,
    given: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> String {
    let known: Vec<_> = known.into_iter().collect();
    let hint = match (nearest_name(given, known.iter().copied()), known.len()) {
        (Some(name), _) => format!("; did you mean `{name}`?"),
        (None, 1..=LISTED) => format!("; the choices are `{}`", known.join("`, `")),
        (None, _) => String::new(),
    };
    format!("there is no such {noun}{hint}")
}
