// Finding the name that someone has misspelt. `ecs-core` compiles this text too, without `std`.

extern crate alloc;

use alloc::vec::Vec;

/// The one of `known` that `given` spells, or most likely misspells.
pub(crate) fn nearest<T>(
    given: &str,
    known: impl IntoIterator<Item = T>,
    spelling: impl Fn(&T) -> &str,
) -> Option<T> {
    if given.len() > 200 {
        return None;
    }
    let letters = folded(given);
    let allowed = (letters.len() / 3).clamp(usize::from(letters.len() > 1), 3);
    let near = known.into_iter().filter_map(|candidate| {
        let other = folded(spelling(&candidate));
        let is_as_long = other.len().abs_diff(letters.len()) <= allowed;
        let slips = is_as_long.then(|| slips(&letters, &other)).filter(|&it| it <= allowed)?;
        Some((slips, candidate))
    });
    // A tie goes by name, so that the answer does not depend on the order of `known`.
    near.min_by(|a, b| (a.0, spelling(&a.1)).cmp(&(b.0, spelling(&b.1)))).map(|best| best.1)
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
