//! `cargo xtask web`: builds the games as a static site, and serves, checks or times it.

mod bench;
mod browser;
mod check;
mod firefox;
mod index;
mod page;
mod serve;
mod site;
mod visit;

use crate::toolchain::{Toolchain, WasmArgs};
use anyhow::Result;

#[derive(clap::Args)]
pub struct Args {
    /// Serve the site on loopback until Ctrl-C
    #[arg(long)]
    serve: bool,
    /// The port to serve on
    #[arg(long, default_value_t = 8000, requires = "serve")]
    port: u16,
    /// Play the games in Chromium, by keys and by touch
    #[arg(long)]
    check: bool,
    /// Load the games in Firefox, and let their bots play
    #[arg(long)]
    firefox: bool,
    /// Time the games' frames in Chromium
    #[arg(long)]
    bench: bool,
    /// Keep the games as they were last built, and write only the pages
    #[arg(long)]
    no_build: bool,
    #[command(flatten)]
    wasm: WasmArgs,
}

pub fn run(args: Args) -> Result<()> {
    let site = site::folder();
    if !args.no_build {
        site::build_games(&Toolchain::with_wasm(&args.wasm)?)?;
    }
    site::write_pages()?;
    if args.check {
        check::run(&serve::start(&site, 0)?)?;
    }
    if args.firefox {
        firefox::run(&site)?;
    }
    if args.bench {
        bench::run(&serve::start(&site, 0)?)?;
    }
    if args.serve {
        println!("Serving {}/ until Ctrl-C", serve::start(&site, args.port)?);
        loop {
            std::thread::park();
        }
    }
    println!("The site is in {}.", site.display());
    println!("Copy it to any static host, or try it with `cargo xtask web --serve`.");
    Ok(())
}
