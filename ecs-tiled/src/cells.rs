//! The gids of one tile layer. Finite layers and chunks are both kept as stretches of rows, so
//! chunks that lie far apart cost nothing for the gap.

use crate::Gid;
use std::fmt;

/// Neighbours in one row.
#[derive(Clone, Copy)]
struct Run {
    y: i32,
    x: i32,
    /// Where its gids begin.
    start: u32,
    length: u32,
}

impl Run {
    fn last_x(&self) -> i32 {
        self.x.wrapping_add_unsigned(self.length - 1)
    }

    fn index(&self, [x, y]: [i32; 2]) -> Option<usize> {
        (y == self.y && (self.x..=self.last_x()).contains(&x))
            .then(|| (self.start + x.abs_diff(self.x)) as usize)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Cells {
    /// From the top, and from the left within a row. None is empty, and no two overlap.
    runs: Vec<Run>,
    gids: Vec<u32>,
}

impl Cells {
    /// Adds a block, given row by row. Its last cell must fit `i32`. Call `sort` after the last.
    pub fn push(&mut self, [x, top]: [i32; 2], width: u32, gids: Vec<u32>) {
        let first = self.gids.len() as u32;
        let rows = (gids.len() as u32).checked_div(width).unwrap_or(0);
        self.runs.extend((0..rows).map(|row| Run {
            y: top.wrapping_add_unsigned(row),
            x,
            start: first + row * width,
            length: width,
        }));
        if self.gids.is_empty() {
            self.gids = gids;
        } else {
            self.gids.extend(gids);
        }
    }

    /// Gives a cell that two blocks share, if there is one.
    pub fn sort(&mut self) -> Option<[i32; 2]> {
        self.runs.sort_by_key(|run| (run.y, run.x));
        let pairs = self.runs.iter().zip(self.runs.iter().skip(1));
        pairs.map(|(a, b)| (a, [b.x, b.y])).find_map(|(a, cell)| a.index(cell).map(|_| cell))
    }

    /// The index of the first run that holds this cell or comes after it.
    fn seek(&self, [x, y]: [i32; 2]) -> usize {
        self.runs.partition_point(|run| (run.y, run.last_x()) < (y, x))
    }

    fn index(&self, cell: [i32; 2]) -> Option<usize> {
        let in_run = |run: usize| self.runs.get(run)?.index(cell);
        // A finite layer has one run for each row, which spares the search.
        in_run(cell[1] as usize).or_else(|| in_run(self.seek(cell)))
    }

    pub fn get(&self, cell: [i32; 2]) -> Gid {
        Gid(self.index(cell).map_or(0, |index| self.gids[index]))
    }

    pub fn clear(&mut self, cell: [i32; 2]) {
        if let Some(index) = self.index(cell) {
            self.gids[index] = 0;
        }
    }

    pub fn highest(&self) -> u32 {
        self.gids.iter().map(|&gid| Gid(gid).unflipped().0).fold(0, u32::max)
    }

    /// Every cell, empty ones too, row by row. Much faster than [`iter`](Self::iter).
    pub fn for_each(&self, mut visit: impl FnMut([i32; 2], Gid)) {
        for run in &self.runs {
            let gids = &self.gids[run.start as usize..][..run.length as usize];
            for (step, &gid) in gids.iter().enumerate() {
                visit([run.x.wrapping_add(step as i32), run.y], Gid(gid));
            }
        }
    }

    /// The cells that are not empty, row by row.
    pub fn iter(&self) -> impl Iterator<Item = ([i32; 2], Gid)> {
        self.within([[i32::MIN; 2], [i32::MAX; 2]])
    }

    /// The same from the first cell of a block to its last, without visiting what lies outside.
    pub fn within(&self, [first, last]: [[i32; 2]; 2]) -> impl Iterator<Item = ([i32; 2], Gid)> {
        let mut next = self.seek(first);
        let runs = std::iter::from_fn(move || {
            loop {
                let run = self.runs.get(next).filter(|run| run.y <= last[1])?;
                if run.last_x() < first[0] {
                    next = self.seek([first[0], run.y]);
                } else if run.x > last[0] {
                    next = self.seek([first[0], run.y.checked_add(1)?]);
                } else {
                    next += 1;
                    return Some(run);
                }
            }
        });
        runs.flat_map(move |run| {
            (run.x.max(first[0])..=run.last_x().min(last[0])).map(move |x| {
                ([x, run.y], Gid(self.gids[(run.start + x.abs_diff(run.x)) as usize]))
            })
        })
        .filter(|(_, gid)| !gid.is_empty())
    }
}

/// However they were cut into chunks.
impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} cells", self.gids.len())
    }
}
