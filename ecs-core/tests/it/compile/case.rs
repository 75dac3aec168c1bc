//! Reading cases, and judging what became of them.

use super::package::{Diagnostic, Outcome};
use std::process::Command;

pub struct Case {
    pub name: String,
    /// Other cases' lines are blank, so that line numbers are those of the file.
    pub source: String,
    expected: Vec<Expected>,
}

#[derive(Debug)]
struct Expected {
    line: usize,
    column: Option<usize>,
    texts: Vec<String>,
}

impl Case {
    /// The cases in a file.
    pub fn all_in(stem: &str, file: &str) -> Vec<Self> {
        let (mut opening, mut cases, mut code_line) = (String::new(), Vec::<Self>::new(), 0);
        for (line, number) in file.lines().zip(1..) {
            if let Some(name) = line.strip_prefix("//@ ") {
                let source = opening.clone() + &"\n".repeat(number - 1 - opening.lines().count());
                cases.push(Self { name: format!("{stem}-{name}"), source, expected: Vec::new() });
            }
            let Some(case) = cases.last_mut() else {
                opening += &format!("{line}\n");
                continue;
            };
            match Expected::read(line, code_line) {
                Some(expected) => case.expected.push(expected),
                None => code_line = number,
            }
            case.source += &(expand(line) + "\n");
        }
        cases
    }

    pub fn judge(&self, outcome: &Outcome, is_exact: bool) -> Result<(), String> {
        match &outcome.program {
            Some(_) if !self.expected.is_empty() => Err("it builds".into()),
            None if self.expected.is_empty() => Err("it does not build".into()),
            Some(_) if is_exact && !outcome.diagnostics.is_empty() => Err("it warns".into()),
            Some(program) => {
                let run = Command::new(program).output().unwrap();
                let complaint = || format!("it fails: {}", String::from_utf8_lossy(&run.stderr));
                run.status.success().then_some(()).ok_or_else(complaint)
            }
            None => {
                let errors: Vec<_> = outcome.diagnostics.iter().filter(|d| d.is_error).collect();
                let is_met = |expected: &Expected| {
                    let is_placed = |error| !is_exact || expected.is_at(error);
                    errors.iter().any(|error| expected.is_said_by(error) && is_placed(error))
                };
                match self.expected.iter().find(|expected| !is_met(expected)) {
                    Some(expected) => Err(format!("no error meets {expected:?}")),
                    None if is_exact && errors.len() != self.expected.len() => {
                        Err(format!("it has {} errors", errors.len()))
                    }
                    None => Ok(()),
                }
            }
        }
    }
}

impl Expected {
    fn read(line: &str, code_line: usize) -> Option<Self> {
        let comment = line.trim_start().strip_prefix("//")?.trim_start();
        let texts = comment.strip_prefix(['^', '~'])?.split(" | ");
        let column = comment.starts_with('^').then(|| line.len() - comment.len() + 1);
        Some(Self { line: code_line, column, texts: texts.map(|t| t.trim().to_owned()).collect() })
    }

    fn is_said_by(&self, error: &Diagnostic) -> bool {
        self.texts.iter().all(|text| error.text.contains(text))
    }

    fn is_at(&self, error: &Diagnostic) -> bool {
        error.place.is_some_and(|(line, column)| {
            line == self.line && self.column.is_none_or(|expected| expected == column)
        })
    }
}

fn expand(line: &str) -> String {
    let Some(count) = line.trim_start().strip_prefix("//+ ") else { return line.to_owned() };
    (0..count.parse().unwrap()).map(|n: u32| format!("c{n}: [u8; {n}], ")).collect()
}
