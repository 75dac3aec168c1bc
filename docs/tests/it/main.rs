//! No Rust snippet in the manual escapes the compiler.

use std::fs;
use std::path::{Path, PathBuf};

fn pages() -> Vec<PathBuf> {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR"));
    let entries = [docs, docs.parent().unwrap()].into_iter().flat_map(|at| at.read_dir().unwrap());
    let files = entries.map(|entry| entry.unwrap().path());
    files.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

#[test]
fn every_page_is_a_doctest() {
    let modules = include_str!(concat!(env!("OUT_DIR"), "/pages.rs"));
    assert_eq!(modules.matches("include_str!").count(), pages().len(), "{modules}");
}

#[test]
fn no_snippet_is_ignored() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let mut languages = text.lines().filter_map(|line| line.trim().strip_prefix("```"));
        let ignored = languages.any(|language| language.contains("ignore"));
        assert!(!ignored, "{page:?} has a snippet marked `ignore`: use `no_run` if it cannot run");
    }
}
