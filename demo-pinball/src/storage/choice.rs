//! The built-in table that the player chose last.

use std::path::Path;

use anyhow::Result;
use clap::ValueEnum;
use demo_shell::storage;

use super::format::{Format, TooNew};
use crate::table::Builtin;

const FILE: &str = "table.json";
const CHOICE: Format = Format { name: "pinball-choice", version: 1 };

/// The table to open on, unless the file is missing or cannot be read.
pub(crate) fn last_table(folder: &Path) -> Option<Builtin> {
    let title = read(folder).ok()?;
    Builtin::value_variants().iter().copied().find(|table| table.title() == title)
}

pub(crate) fn remember_table(folder: &Path, title: &str) -> Result<()> {
    match read(folder) {
        Ok(kept) if kept == title => Ok(()),
        Err(error) if error.is::<TooNew>() => Ok(()),
        _ => CHOICE.write(&folder.join(FILE), title),
    }
}

fn read(folder: &Path) -> Result<String> {
    CHOICE.decode(&storage::read(&folder.join(FILE))?)
}
