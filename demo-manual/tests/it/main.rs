//! No Rust snippet in the manual escapes the compiler.

use std::fs;
use std::path::{Path, PathBuf};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

/// Each page's file name, and the languages of its Rust snippets, such as `rust,compile_fail`.
fn pages() -> Vec<(String, Vec<String>)> {
    let files = entries(root()).chain(entries(&root().join("docs")));
    let pages = files.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let describe = |path: PathBuf| {
        let text = fs::read_to_string(&path).unwrap();
        let openings = text.lines().filter_map(|line| line.trim().strip_prefix("```")).step_by(2);
        // As for rustdoc, a snippet that names no language is Rust.
        let rust = openings.filter(|language| language.is_empty() || language.starts_with("rust"));
        (path.file_name().unwrap().display().to_string(), rust.map(String::from).collect())
    };
    pages.map(describe).collect()
}

/// The lines of every crate's `lib.rs` that turn a file into documentation.
fn inclusions() -> Vec<String> {
    let sources = entries(root()).flat_map(|folder| fs::read_to_string(folder.join("src/lib.rs")));
    let sources: String = sources.collect();
    let lines = sources.lines().filter(|line| line.contains("doc = include_str!("));
    lines.map(String::from).collect()
}

#[test]
fn every_page_with_rust_is_a_doctest() {
    let inclusions = inclusions();
    let with_rust: Vec<_> = pages().into_iter().filter(|(_, rust)| !rust.is_empty()).collect();
    assert!(with_rust.iter().any(|(name, _)| name == "README.md"));
    for (name, _) in with_rust {
        assert!(
            inclusions.iter().any(|line| line.contains(&format!("/{name}\""))),
            "nothing compiles the snippets of {name}: include it in demo-manual/src/lib.rs"
        );
    }
}

#[test]
fn no_snippet_is_ignored() {
    for (name, snippets) in pages() {
        let ignored = snippets.iter().any(|language| language.contains("ignore"));
        assert!(!ignored, "{name} has a snippet marked `ignore`: use `no_run` if it cannot run");
    }
}
