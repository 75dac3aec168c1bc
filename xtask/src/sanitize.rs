//! `cargo xtask sanitize`: the soundness tests under AddressSanitizer and LeakSanitizer.

use crate::process::{self, cargo, target_dir};
use anyhow::{Context, Result, ensure};
use std::process::Command;

#[derive(clap::Args)]
pub struct Args {}

/// A test binary of `ecs-core`, and a part of the names of the tests to run from it.
const SUITES: [(&str, &str); 14] = [
    ("it", "against_model::"),
    ("it", "drops::"),
    ("it", "panic"),
    ("it", "parallel"),
    ("it", "named_queries::"),
    ("it", "sorting::"),
    ("it", "via::"),
    ("saves", "damage::"),
    ("snapshots", "soundness::"),
    ("snapshots", "restores::"),
    ("snapshots", "incremental::"),
    ("snapshots", "indexes::"),
    ("snapshots", "structure::"),
    ("snapshots", "mixed_game::"),
];

pub fn run(_: Args) -> Result<()> {
    let host = process::output(Command::new("rustc").args(["+nightly", "--print", "host-tuple"]))
        .context("the sanitizers need `rustup toolchain install nightly`")?;
    let mut total = 0;
    for (binary, filter) in SUITES {
        let test = || sanitized_test(host.trim(), binary, filter);
        let list = process::output(test().arg("--list"))?;
        let ignored = process::output(test().args(["--list", "--ignored"]))?;
        let count = count_tests(&list) - count_tests(&ignored);
        ensure!(
            count > 0,
            "no test in `{binary}` matches `{filter}`; update SUITES in {}",
            file!()
        );
        process::run(&mut test())?;
        total += count;
    }
    println!("{total} tests passed under AddressSanitizer and LeakSanitizer");
    Ok(())
}

/// With an explicit target, the flags stay off build scripts and procedural macros.
fn sanitized_test(host: &str, binary: &str, filter: &str) -> Command {
    let mut command = cargo(&["+nightly", "test", "--quiet", "--package", "ecs-core"]);
    command
        .args(["--target", host, "--test", binary, "--", filter, "--format=terse"])
        .env("CARGO_TARGET_DIR", target_dir().join("sanitize"))
        // This form wins over any other flags in the environment.
        .env("CARGO_ENCODED_RUSTFLAGS", "-Zsanitizer=address")
        .env("ASAN_OPTIONS", "detect_leaks=1:detect_stack_use_after_return=1")
        .env_remove("LSAN_OPTIONS");
    command
}

fn count_tests(list: &str) -> usize {
    list.lines().filter(|line| line.ends_with(": test")).count()
}
