//! Project chores that cargo cannot do alone. Run `cargo xtask --help` for the list.

mod bench;
mod fuzz;
mod package;
mod platforms;
mod portability;
mod process;
mod sanitize;
mod screenshots;
mod tiled;
mod toolchain;
mod web;
mod window;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "Project chores that cargo cannot do alone")]
enum Task {
    /// Compare memory layouts and other libraries, then print ratios and draw charts
    Bench(bench::Args),
    /// Fuzz world operations, saves, replays and Tiled files
    Fuzz(fuzz::Args),
    /// Package the libraries and use them from outside the checkout
    Package(package::Args),
    /// Run on aarch64 under QEMU, and check the builds for Windows and macOS
    Platforms(platforms::Args),
    /// Check no_std, every feature combination and WebAssembly
    Portability(portability::Args),
    /// Run the soundness tests under AddressSanitizer and LeakSanitizer
    Sanitize(sanitize::Args),
    /// Redraw the pictures in the README
    Screenshots(screenshots::Args),
    /// Check exported types against the real Tiled editor
    Tiled(tiled::Args),
    /// Build the games as a static site, and serve, check or time it
    Web(web::Args),
    /// Open the games in a real window under Xvfb and send them keys
    Window(window::Args),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Bench(args) => bench::run(args),
        Task::Fuzz(args) => fuzz::run(args),
        Task::Package(args) => package::run(args),
        Task::Platforms(args) => platforms::run(args),
        Task::Portability(args) => portability::run(args),
        Task::Sanitize(args) => sanitize::run(args),
        Task::Screenshots(args) => screenshots::run(args),
        Task::Tiled(args) => tiled::run(args),
        Task::Web(args) => web::run(args),
        Task::Window(args) => window::run(args),
    }
}
