//! Imports run one way, so that the kernel reads alone.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(path)
}

/// Each line of code in a folder, with its place. Comments are left out.
fn code(path: &Path) -> Vec<(String, String)> {
    if path.is_dir() {
        return fs::read_dir(path)
            .unwrap()
            .flat_map(|entry| code(&entry.unwrap().path()))
            .collect();
    }
    let text = fs::read_to_string(path).unwrap();
    let lines = text.lines().zip(1..).filter(|(line, _)| !line.trim_start().starts_with("#[doc"));
    lines
        .map(|(line, number)| {
            (format!("{}:{number}", path.display()), line.split("//").next().unwrap().into())
        })
        .collect()
}

/// The names in a line, outside its strings.
fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split('"')
        .step_by(2)
        .flat_map(|code| code.split(|c: char| !c.is_alphanumeric() && c != '_'))
}

/// The types and traits that a folder declares as `pub`, which the crate's root may pass on.
fn public_names(folder: &str) -> BTreeSet<String> {
    let name = |line: &str| {
        let rest = ["pub struct ", "pub enum ", "pub trait "]
            .iter()
            .find_map(|it| line.strip_prefix(it))?;
        words(rest).next().map(String::from)
    };
    code(&source(folder)).iter().filter_map(|(_, line)| name(line)).collect()
}

fn assert_never_names(lower: &str, upper: &str) {
    let lines = code(&source(lower));
    let is_declared_below = |name: &str| {
        let mut lines = lines.iter().map(|(_, line)| Vec::from_iter(words(line)));
        lines.any(|words| {
            words
                .windows(2)
                .any(|it| ["struct", "enum", "trait", "type"].contains(&it[0]) && it[1] == name)
        })
    };
    let mut names = public_names(upper);
    names.retain(|name| !is_declared_below(name));
    assert!(!names.is_empty() && !lines.is_empty());
    let module = upper.rsplit('/').next().unwrap();
    let mut in_import = false;
    for (place, line) in &lines {
        in_import |= line.contains("use crate::");
        let is_path = in_import || line.contains("crate::");
        let named = words(line).find(|word| names.contains(*word)).filter(|_| is_path);
        assert_eq!(named, None, "{place} names a type of `{upper}`");
        let paths =
            [format!("crate::{}::", upper.replace('/', "::")), format!("super::{module}::")];
        assert!(!line.contains(&paths[0]), "{place} uses `{upper}`");
        assert!(!line.contains(&format!("super::{}", paths[1])), "{place} uses `{upper}`");
        in_import &= !line.contains(';');
    }
}

#[test]
fn no_layer_names_one_above_it() {
    for (lower, upper) in [
        ("kernel", "schedule"),
        ("kernel", "save"),
        ("kernel", "data"),
        ("schedule", "save"),
        ("schedule", "data"),
        ("save", "schedule"),
        ("save", "data"),
    ] {
        assert_never_names(lower, upper);
    }
}

#[test]
fn the_kernel_names_nothing_of_serde() {
    for (place, line) in code(&source("kernel")) {
        assert!(!line.contains("serde"), "{place}");
    }
}

/// `declare` is left out: its traits are how a generated world names all the rest.
#[test]
fn the_folders_of_the_kernel_have_an_order() {
    let order =
        ["storage", "spawn", "query", "relation", "system"].map(|it| format!("kernel/{it}"));
    for (place, lower) in order.iter().enumerate() {
        order[place + 1..].iter().for_each(|upper| assert_never_names(lower, upper));
    }
}
