//! Catch the apples and dodge the bombs.

use demo_catch::{Catch, Options, world::World};
use ecs_core::prelude::*;
use std::path::PathBuf;
use std::process::ExitCode;

/// Catch the apples and dodge the bombs. Arrows or A and D move, P pauses, Escape quits.
#[derive(clap::Parser)]
#[command(version)]
struct Args {
    /// Change speeds, sizes and the like from a JSON file, and reload it whenever it is saved
    #[arg(long, value_name = "FILE", conflicts_with = "replay")]
    tuning: Option<PathBuf>,
    /// Print a tuning file with every value as it is declared, and exit
    #[arg(long, exclusive = true)]
    print_tuning: bool,
    #[command(flatten)]
    shell: demo_shell::Flags,
}

fn main() -> ExitCode {
    let Args { tuning, print_tuning, shell } = demo_shell::parse_args();
    if print_tuning {
        let file = serde_json::to_string_pretty(&World::new().template_file());
        println!("{}", file.expect("the components all have a JSON form"));
        return ExitCode::SUCCESS;
    }
    let mut options = Options::default();
    options.data_folder = demo_shell::storage::folder("demo-catch");
    options.tuning = tuning;
    demo_shell::start(shell, move |launch| Catch::launch(launch, &options))
}
