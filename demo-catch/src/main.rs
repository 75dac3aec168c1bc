//! Catch the apples and dodge the bombs.

use demo_catch::{Catch, Options};
use std::process::ExitCode;

/// Catch the apples and dodge the bombs. Arrows or A and D move, P pauses, Escape quits.
#[derive(clap::Parser)]
#[command(version)]
struct Args {
    #[command(flatten)]
    shell: demo_shell::Settings,
}

fn main() -> ExitCode {
    let Args { shell } = demo_shell::parse_args();
    let mut options = Options::default();
    options.data_folder = demo_shell::storage::folder("demo-catch");
    demo_shell::start(shell, move |launch| Catch::launch(launch, &options))
}
