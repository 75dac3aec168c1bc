//! Markdown tables, padded so that they also read well in a terminal.

use crate::{COMPACTABLE, Measured};
use std::fmt;

/// A table whose first column is text and whose others are aligned right.
pub struct Table(Vec<Vec<String>>);

impl Table {
    /// A table with these headings.
    pub fn new(headings: impl IntoIterator<Item: Into<String>>) -> Self {
        let mut table = Self(Vec::new());
        table.push(headings);
        table
    }

    /// Adds a row, with a cell for each heading.
    pub fn push(&mut self, cells: impl IntoIterator<Item: Into<String>>) {
        self.0.push(cells.into_iter().map(Into::into).collect());
    }
}

impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let width = |column: usize| {
            self.0.iter().map(|row| row[column].chars().count()).fold(2, usize::max)
        };
        let widths: Vec<_> = (0..self.0[0].len()).map(width).collect();
        for (index, row) in self.0.iter().enumerate() {
            write!(out, "| {:1$} |", row[0], widths[0])?;
            for (cell, width) in row.iter().zip(&widths).skip(1) {
                write!(out, " {cell:>width$} |")?;
            }
            if index == 0 {
                write!(out, "\n| {:-<1$} |", "", widths[0])?;
                widths[1..].iter().try_for_each(|width| write!(out, " {:->width$} |", ":"))?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}

/// A time to three significant figures, such as `12.3 µs`.
pub fn format_time(nanos: f64) -> String {
    let units = [(1.0, "ns"), (1e3, "µs"), (1e6, "ms")];
    let (scale, unit) =
        units.into_iter().find(|(scale, _)| nanos / scale < 999.5).unwrap_or((1e9, "s"));
    let value = nanos / scale;
    let decimals = usize::from(value < 99.95) + usize::from(value < 9.995);
    format!("{value:.decimals$} {unit}")
}

/// Each row's subject beside its fastest rival, and a compactable world's ratio if one ran too.
pub fn ratio_table(results: &[Measured]) -> Table {
    let beside = |it: &Measured| it.ratio(COMPACTABLE).filter(|_| it.row.subject != COMPACTABLE);
    let columns = 5 + usize::from(results.iter().any(|measured| beside(measured).is_some()));
    let headings = ["Workload", "Time", "Against", "Its time", "Ratio", "Compactable"];
    let mut table = Table::new(headings.into_iter().take(columns));
    for measured in results {
        let row = &measured.row;
        let (Some(subject), Some(rival)) = (measured.best(row.subject), measured.rival()) else {
            continue;
        };
        let cells = [
            row.title.clone(),
            format_time(subject.nanos),
            rival.label(),
            format_time(rival.nanos),
            format!("{:.2}", subject.nanos / rival.nanos),
            beside(measured).map_or(String::new(), |ratio| format!("{ratio:.2}")),
        ];
        table.push(cells.into_iter().take(columns));
    }
    table
}

/// A figure that has a limit. These are for whoever tunes the library, and stay out of the manual.
#[derive(Clone, Debug)]
pub struct Verdict {
    /// What was measured.
    pub figure: String,
    /// How it came out.
    pub value: f64,
    /// The highest acceptable value.
    pub target: f64,
}

impl Verdict {
    /// One for each of a row's targets whose contenders ran.
    pub fn of(measured: &Measured) -> impl Iterator<Item = Self> {
        measured.row.targets.iter().filter_map(|target| {
            let (value, rival) = measured.reached(target)?;
            let figure = format!("{}: {} over {}", measured.row.id, target.subject, rival.name);
            Some(Self { figure, value, target: target.ratio })
        })
    }

    /// Says which targets were met.
    pub fn table(verdicts: &[Self]) -> Table {
        let mut table = Table::new(["Figure", "Measured", "Target", ""]);
        for Self { figure, value, target } in verdicts {
            let outcome = if value <= target { "met" } else { "MISSED" };
            table.push([figure, &format!("{value:.2}"), &format!("{target:.2}"), outcome]);
        }
        table
    }
}
