//! Makes doctests of what rustdoc cannot run as it stands.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const EXAMPLES: &str = "../ecs-core/examples";
const QUERIES: &str = "../docs/queries.md";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={EXAMPLES}");
    println!("cargo::rerun-if-changed={QUERIES}");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out.join("examples.rs"), examples(Path::new(EXAMPLES))?)?;
    fs::write(out.join("queries.md"), continue_first_snippet(&fs::read_to_string(QUERIES)?))
}

/// A module for each one-file example, with the program as its doctest. An example with a folder
/// of its own has its own tests.
fn examples(folder: &Path) -> io::Result<String> {
    let mut modules = String::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if let Some(name) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".rs")) {
            // Without its inner doc comment, rustdoc builds it together with the other doctests.
            let doctest = format!("```\n{}```", fs::read_to_string(&path)?.replace("//!", "//"));
            modules += &format!("#[doc = {doctest:?}]\nmod {} {{}}\n", name.replace('-', "_"));
        }
    }
    Ok(modules)
}

/// Starts every Rust snippet of a page with the page's first, and lets it use `?`. Hidden lines
/// would do the same, but a reader of the Markdown would see them.
fn continue_first_snippet(page: &str) -> String {
    let mut first = None;
    let (mut lines, mut continued) = (page.lines(), Vec::new());
    while let Some(line) = lines.next() {
        continued.push(line);
        if line.starts_with("```rust") {
            let snippet: Vec<_> = lines.by_ref().take_while(|&line| line != "```").collect();
            continued.extend(first.iter().flatten().chain(&snippet));
            continued.extend(["Ok::<(), ecs_core::Error>(())", "```"]);
            first.get_or_insert(snippet);
        }
    }
    continued.join("\n")
}
