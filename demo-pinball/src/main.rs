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
    /// Start on this built-in table [default: the one that you chose last, or nova]
    #[arg(long, value_name = "NAME", value_enum, conflicts_with = "replay")]
    builtin: Option<Builtin>,
    /// Play a Tiled map, and reload it whenever it is saved
    #[arg(long, value_name = "FILE", conflicts_with = "builtin")]
    table: Option<PathBuf>,
    /// Let the bot try a table, report what is wrong with it, and exit
    #[arg(long, value_name = "FILE", exclusive = true)]
    check: Option<PathBuf>,
    /// Write the game's components and classes into a Tiled project, and exit
    #[arg(long, value_name = "FILE", exclusive = true)]
    export_types: Option<PathBuf>,
    #[cfg(not(target_family = "wasm"))]
    #[command(flatten)]
    meeting: demo_pinball::two_players::Meeting,
    #[command(flatten)]
    shell: demo_shell::Flags,
}

fn main() -> ExitCode {
    let args: Args = demo_shell::parse_args();
    let Args { builtin, table, check, export_types, shell, .. } = args;
    let done = match (check, export_types) {
        (Some(path), _) => check_table(&path),
        (_, Some(path)) => write_project(&path),
        (None, None) => {
            let options = Options { builtin, table, data_folder: storage::data_folder() };
            #[cfg(not(target_family = "wasm"))]
            if let Some(role) = args.meeting.role() {
                use demo_pinball::two_players::TwoPlayers;
                return demo_shell::start(shell, move |it| TwoPlayers::new(it, role, &options));
            }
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
