//! Writes the JavaScript that loads a game: `bind MODULE.wasm FOLDER`, for `cargo xtask web`.
//!
//! It is a program of its own so that no other task waits for wasm-bindgen to compile.

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let [_, module, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        bail!("usage: bind MODULE.wasm FOLDER");
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen
        .input_path(module)
        .out_name("game")
        .remove_name_section(true)
        .web(true)?
        .generate(folder)
}
