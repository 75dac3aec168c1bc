//! Catch the apples and dodge the bombs.

use clap::Parser;
use demo_catch::Catch;
use std::process::ExitCode;

/// Catch the apples and dodge the bombs. Arrows or A and D move, P pauses, Escape quits.
#[derive(Parser)]
#[command(version)]
struct Args {
    #[command(flatten)]
    shell: demo_shell::Flags,
}

fn main() -> ExitCode {
    demo_shell::run(&Args::parse().shell, |launch| Ok(Catch::new(launch.seed)))
}
