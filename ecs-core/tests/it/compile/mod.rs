//! Builds the cases in `tests/ui` as a user's crates, and checks what the compiler says.
//!
//! `full` and `bare` each become a package, with `lib.rs` as its library. Every other file holds cases:
//!
//! - `//@ name` starts one. It is built as a program of its own, after the file's opening lines.
//! - `// ^ text | text` expects an error that holds each text, and starts at the token above the `^`.
//! - `//~ text | text` does the same for anywhere on the line above.
//! - `//+ 64` stands for that many components, `c0: [u8; 0]` and so on.
//! - A case that expects no error must build without a warning, and then run.
//!
//! It uses `cargo build`, so constant assertions fire. It compares no snapshots, because those quote
//! the library's source and change with the compiler. `ECS_UI=word cargo test compile -- --nocapture`
//! prints the errors of the cases whose names hold that word.

mod case;
mod package;

use package::Package;

/// The compiler whose every error is accounted for. Another may place and count errors differently,
/// so there only their texts are checked.
const EXACT_ON: &str = "rustc 1.95.";

#[test]
fn mistakes_fail_the_build_with_one_error_that_names_the_fix() {
    check(&Package {
        folder: "full",
        edition: 2024,
        dependencies: r#"
            ecs-core = { path = ECS_CORE, features = ["rayon", "serde"] }
            serde = { version = "1", default-features = false, features = ["derive"] }
            status = { path = STATUS, features = ["glow"] }
        "#,
    });
}

#[test]
fn a_no_std_crate_of_edition_2021_can_rename_the_dependency() {
    check(&Package {
        folder: "bare",
        edition: 2021,
        dependencies: r#"
            engine = { package = "ecs-core", path = ECS_CORE, default-features = false }
        "#,
    });
}

fn check(package: &Package) {
    let is_exact = package::compiler_version().starts_with(EXACT_ON);
    if !is_exact {
        eprintln!("skipped the places and number of errors: the compiler is not {EXACT_ON}x");
    }
    let filter = std::env::var("ECS_UI").ok();
    let mut failures = Vec::new();
    for (outcome, case) in package.build(filter.as_deref().unwrap_or_default()) {
        let output: String = outcome.diagnostics.iter().map(|d| d.rendered.as_str()).collect();
        if filter.is_some() {
            println!("==== {}\n{output}", case.name);
        }
        if let Err(problem) = case.judge(&outcome, is_exact) {
            failures.push(format!("==== {}: {problem}\n{output}", case.name));
        }
    }
    assert!(failures.is_empty(), "{} cases failed:\n{}", failures.len(), failures.join("\n"));
}
