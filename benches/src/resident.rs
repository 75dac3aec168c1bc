//! Measuring resident memory. Each measurement gets a process of its own, so that nothing freed
//! by an earlier one can be reused.

use anyhow::{Context, Result, ensure};
use std::process::{Command, Stdio};

const REQUEST: &str = "BENCH_RESIDENT";

/// Whether this system reports resident memory in a way that this module reads.
pub const SUPPORTED: bool = cfg!(target_os = "linux");

/// Runs this program again, to answer `request` in [`serve`], and returns the answer in bytes.
pub fn ask(request: &[usize]) -> Result<u64> {
    let request: Vec<_> = request.iter().map(usize::to_string).collect();
    let output = Command::new(std::env::current_exe()?)
        .env(REQUEST, request.join(" "))
        // The timings pin the allocator. Memory is measured with its ordinary behaviour.
        .env_remove("GLIBC_TUNABLES")
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(output.status.success(), "measuring memory failed with {}", output.status);
    String::from_utf8(output.stdout)?.trim().parse().context("measuring memory gave no number")
}

/// Call this first in `main`. In a process started by [`ask`], it answers and exits.
pub fn serve(answer: impl FnOnce(&[usize]) -> u64) {
    if let Ok(request) = std::env::var(REQUEST) {
        let request: Vec<_> = request.split(' ').filter_map(|word| word.parse().ok()).collect();
        println!("{}", answer(&request));
        std::process::exit(0);
    }
}

/// Makes a value, and says by how many bytes that grew the process's resident data.
pub fn growth<T>(make: impl FnOnce() -> T) -> (T, u64) {
    let before = status_bytes("RssAnon:");
    let value = std::hint::black_box(make());
    (value, status_bytes("RssAnon:").saturating_sub(before))
}

/// By how many bytes the process's resident memory had grown at the worst moment of `work`.
pub fn peak_growth<T>(work: impl FnOnce() -> T) -> u64 {
    // Linux forgets the process's earlier peak when it is sent this code.
    std::fs::write("/proc/self/clear_refs", "5").expect("Linux has /proc");
    let before = status_bytes("VmRSS:");
    std::hint::black_box(work());
    status_bytes("VmHWM:").saturating_sub(before)
}

fn status_bytes(field: &str) -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").expect("Linux has /proc");
    let line = status.lines().find_map(|line| line.strip_prefix(field));
    let kibibytes = line.and_then(|line| line.split_whitespace().next()?.parse::<u64>().ok());
    1024 * kibibytes.unwrap_or_else(|| panic!("/proc/self/status has no {field}"))
}
