//! Helping whoever misspelt a name.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

/// The most names that a message lists.
const LISTED: usize = 12;

/// Says that `given` is no `noun`, with the nearest of the `known` names, or else with a few of them.
pub(crate) fn unknown_name<'a>(
    noun: &str,
    given: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> String {
    let known: Vec<_> = known.into_iter().collect();
    let letters = folded(given);
    let allowed = (letters.len() / 3).clamp(1, 3);
    let nearest = (known.iter().map(|name| (folded(name), name)))
        .filter(|(other, _)| other.len().abs_diff(letters.len()) <= allowed)
        .map(|(other, name)| (slips(&letters, &other), name))
        .filter(|&(slips, _)| slips <= allowed && slips < letters.len())
        .min();
    let hint = match (nearest, known.len()) {
        (Some((_, name)), _) => format!("; did you mean `{name}`?"),
        (None, 1..=LISTED) => format!("; the choices are `{}`", known.join("`, `")),
        (None, _) => String::new(),
    };
    format!("there is no such {noun}{hint}")
}

fn folded(name: &str) -> Vec<char> {
    name.chars().filter(|letter| !"_- ".contains(*letter)).flat_map(char::to_lowercase).collect()
}

/// How many letters must be added, dropped, replaced or swapped with a neighbour to make `a` into `b`.
fn slips(a: &[char], b: &[char]) -> usize {
    let mut rows: Vec<Vec<usize>> = alloc::vec![(0..=b.len()).collect()];
    for (i, letter) in a.iter().enumerate() {
        let mut row = alloc::vec![i + 1];
        for (j, other) in b.iter().enumerate() {
            let replaced = rows[i][j] + usize::from(letter != other);
            let mut best = replaced.min(rows[i][j + 1] + 1).min(row[j] + 1);
            if i > 0 && j > 0 && (*letter, *other) == (b[j - 1], a[i - 1]) {
                best = best.min(rows[i - 1][j - 1] + 1);
            }
            row.push(best);
        }
        rows.push(row);
    }
    rows[a.len()][b.len()]
}
