//! Writing cases out as a package, and building it with cargo.

use super::case::Case;
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const ECS_CORE: &str = env!("CARGO_MANIFEST_DIR");

pub struct Package {
    pub folder: &'static str,
    pub edition: u32,
    /// Lines of a manifest, in which `ECS_CORE` stands for the library's path, and `STATUS` for
    /// that of `tests/ui/status`.
    pub dependencies: &'static str,
}

pub struct Outcome {
    pub program: Option<PathBuf>,
    pub diagnostics: Vec<Diagnostic>,
}

pub struct Diagnostic {
    pub is_error: bool,
    /// The code, message, labels and notes, without quoted source or the shared library's path.
    pub text: String,
    /// The first line and column in the case that it points at.
    pub place: Option<(usize, usize)>,
    pub rendered: String,
}

pub fn compiler_version() -> String {
    let rustc = std::env::var_os("RUSTC").unwrap_or("rustc".into());
    String::from_utf8(Command::new(rustc).arg("--version").output().unwrap().stdout).unwrap()
}

impl Package {
    /// Builds the cases whose names hold `filter`.
    pub fn build(&self, filter: &str) -> Vec<(Outcome, Case)> {
        let scratch = Path::new(env!("CARGO_TARGET_TMPDIR")).join("ui");
        let (root, cases) = (scratch.join(self.folder), self.cases());
        self.write(&root, &cases);

        let chosen: Vec<_> = cases.into_iter().filter(|case| case.name.contains(filter)).collect();
        let output = Command::new(env!("CARGO"))
            .args(["build", "--offline", "--keep-going", "--message-format=json", "--lib"])
            .args(chosen.iter().flat_map(|case| ["--bin", &case.name]))
            .current_dir(&root)
            .env("CARGO_TARGET_DIR", scratch.join("target"))
            .env("CARGO_ENCODED_RUSTFLAGS", "")
            .output()
            .unwrap();
        let lines = std::str::from_utf8(&output.stdout).unwrap().lines();
        let messages: Vec<Value> = lines.map(|line| serde_json::from_str(line).unwrap()).collect();
        assert!(
            about(&messages, self.folder).any(|message| message["reason"] == "compiler-artifact"),
            "the library does not build:\n{}{}",
            messages.iter().filter_map(|m| m["message"]["rendered"].as_str()).collect::<String>(),
            String::from_utf8_lossy(&output.stderr),
        );
        chosen.into_iter().map(|case| (outcome(&messages, &case.name), case)).collect()
    }

    fn sources(&self) -> PathBuf {
        Path::new(ECS_CORE).join("tests/ui").join(self.folder)
    }

    fn cases(&self) -> Vec<Case> {
        let mut cases = Vec::new();
        for path in fs::read_dir(self.sources()).unwrap().map(|entry| entry.unwrap().path()) {
            let stem = path.file_stem().unwrap().to_str().unwrap();
            cases.extend(Case::all_in(stem, &fs::read_to_string(&path).unwrap()));
        }
        assert!(!cases.is_empty());
        cases.sort_by(|a, b| a.name.cmp(&b.name));
        cases
    }

    fn write(&self, root: &Path, cases: &[Case]) {
        let Self { folder, edition, dependencies } = self;
        let dependencies = dependencies
            .replace("STATUS", &Value::from(format!("{ECS_CORE}/tests/ui/status")).to_string())
            .replace("ECS_CORE", &Value::from(ECS_CORE).to_string());
        let mut manifest = format!(
            "[workspace]\nresolver = \"3\"\n\
             [package]\nname = \"{folder}\"\nedition = \"{edition}\"\n\
             [profile.dev]\ndebug = false\nincremental = false\n\
             [lib]\npath = \"lib.rs\"\n\
             [dependencies]{dependencies}\n"
        );
        fs::create_dir_all(root).unwrap();
        for Case { name, source, .. } in cases {
            manifest += &format!("[[bin]]\nname = \"{name}\"\npath = \"{name}.rs\"\n");
            update(&root.join(format!("{name}.rs")), source);
        }
        update(&root.join("Cargo.toml"), &manifest);
        update(&root.join("lib.rs"), &fs::read_to_string(self.sources().join("lib.rs")).unwrap());
        // The locked versions are the ones that are already downloaded.
        let mut locks = Path::new(ECS_CORE).ancestors().map(|folder| folder.join("Cargo.lock"));
        if let Some(lock) = locks.find(|lock| lock.exists()) {
            fs::write(root.join("Cargo.lock"), fs::read(lock).unwrap()).unwrap();
        }
    }
}

/// Leaves an unchanged file alone, so that cargo does not build it again.
fn update(path: &Path, text: &str) {
    if fs::read_to_string(path).ok().as_deref() != Some(text) {
        fs::write(path, text).unwrap();
    }
}

fn about<'a>(messages: &'a [Value], target: &str) -> impl Iterator<Item = &'a Value> {
    messages.iter().filter(move |message| message["target"]["name"] == target)
}

fn outcome(messages: &[Value], name: &str) -> Outcome {
    let program = about(messages, name).find_map(|message| message["executable"].as_str());
    let said: Vec<_> = about(messages, name).map(|message| &message["message"]).collect();
    let diagnostics = said.iter().enumerate().filter(|(_, said)| said["rendered"].is_string());
    let diagnostic = |(index, said_here): (usize, &&Value)| Diagnostic {
        is_error: said_here["level"] == "error",
        text: text(said_here).replace("full::", ""),
        // A failed constant points into the library, and a later note at the user's call.
        place: said[index..].iter().find_map(|said| place(said, &format!("{name}.rs"))),
        rendered: said_here["rendered"].as_str().unwrap().to_owned(),
    };
    Outcome {
        program: program.map(PathBuf::from),
        diagnostics: diagnostics.map(diagnostic).collect(),
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn text(said: &Value) -> String {
    let labels = items(&said["spans"]).map(|span| &span["label"]);
    let own = [&said["code"]["code"], &said["message"]].into_iter().chain(labels);
    let own = own.filter_map(Value::as_str).map(|part| format!("{part}\n"));
    own.chain(items(&said["children"]).map(text)).collect()
}

fn place(said: &Value, file: &str) -> Option<(usize, usize)> {
    let span = items(&said["spans"])
        .find(|span| span["is_primary"] == true && span["file_name"] == file)?;
    Some((span["line_start"].as_u64()? as usize, span["column_start"].as_u64()? as usize))
}
