//! Finds the manual's pages and the examples, and makes a module of doctests from each.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const FRONT_PAGES: [&str; 3] = ["../README.md", "../ARCHITECTURE.md", "../CHANGELOG.md"];
const EXAMPLES: &str = "../ecs-core/examples";
/// A page with this line has its first Rust snippet put before each of the others.
const CONTINUED: &str = "<!-- Each snippet continues the first. -->";

fn main() -> io::Result<()> {
    for path in FRONT_PAGES.into_iter().chain([".", EXAMPLES]) {
        println!("cargo::rerun-if-changed={path}");
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out.join("pages.rs"), pages(&out)?)?;
    fs::write(out.join("examples.rs"), examples()?)
}

/// A module for each page. It includes a copy in `out`, so that a failure names the page's file.
fn pages(out: &Path) -> io::Result<String> {
    let mut modules = String::new();
    for path in files(".", "md")?.into_iter().chain(FRONT_PAGES.map(PathBuf::from)) {
        let (name, page) = (module_name(&path), fs::read_to_string(&path)?);
        if ["use demo_", "demo_shell::"].iter().any(|import| page.contains(import)) {
            modules += "#[cfg(feature = \"demos\")]\n";
        }
        modules += &format!("#[doc = include_str!(\"{name}.md\")]\nmod r#{name} {{}}\n");
        let page = if page.contains(CONTINUED) { continue_first_snippet(&page) } else { page };
        fs::write(out.join(format!("{name}.md")), page)?;
    }
    Ok(modules)
}

/// A module for each one-file example, with the program as its doctest. An example with a folder
/// of its own has its own tests.
fn examples() -> io::Result<String> {
    let mut modules = String::new();
    for path in files(EXAMPLES, "rs")? {
        // Without its inner doc comment, rustdoc builds it together with the other doctests.
        let doctest = format!("```\n{}```", fs::read_to_string(&path)?.replace("//!", "//"));
        modules += &format!("#[doc = {doctest:?}]\nmod r#{} {{}}\n", module_name(&path));
    }
    Ok(modules)
}

fn files(folder: &str, extension: &str) -> io::Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    Ok(paths)
}

fn module_name(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase().replace('-', "_")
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
