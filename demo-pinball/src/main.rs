//! The command line.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use demo_pinball::{Builtin, Options, Pinball, review, storage, table};

/// Pinball, on tables built in the Tiled editor
#[derive(Parser)]
#[command(about = "Pinball, on tables built in the Tiled editor", long_about = None, version)]
struct Args {
    /// Start on this built-in table
    #[arg(long, value_name = "NAME", value_enum, default_value_t, conflicts_with = "replay")]
    builtin: Builtin,
    /// Play a Tiled map, and reload it whenever it is saved
    #[arg(long, value_name = "FILE", conflicts_with = "builtin")]
    table: Option<PathBuf>,
    /// Let the bot try a table, report what is wrong with it, and exit
    #[arg(long, value_name = "FILE", exclusive = true)]
    check: Option<PathBuf>,
    /// Write the game's components and classes into a Tiled project, and exit
    #[arg(long, value_name = "FILE", exclusive = true)]
    export_types: Option<PathBuf>,
    #[command(flatten)]
    shell: demo_shell::Settings,
}

fn main() -> ExitCode {
    let Args { builtin, table, check, export_types, shell } = demo_shell::parse_args();
    let done = match (check, export_types) {
        (Some(path), _) => check_table(&path),
        (_, Some(path)) => write_project(&path),
        (None, None) => {
            let options = Options { builtin, table, data_folder: storage::data_folder() };
            return demo_shell::start(shell, move |launch| Pinball::new(launch, options.clone()));
        }
    };
    done.inspect_err(|error| eprintln!("error: {error:#}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn check_table(path: &Path) -> Result<()> {
    let loaded = table::load_file(path)?;
    let found = review(&loaded.world).into_iter().map(|it| format!("{}: {it}", path.display()));
    let warnings: Vec<_> = loaded.warnings.into_iter().chain(found).collect();
    warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    let verdict = match warnings.len() {
        0 => "is playable".to_owned(),
        1 => "loads, with 1 warning".to_owned(),
        count => format!("loads, with {count} warnings"),
    };
    println!("{}: \"{}\" {verdict}.", path.display(), table::name(&loaded.world));
    Ok(())
}

fn write_project(path: &Path) -> Result<()> {
    let changed = table::export_types(path)?.changed;
    println!("{} {}.", path.display(), if changed { "is written" } else { "was up to date" });
    Ok(())
}
