//! One section's tables and charts: printed, saved, and published in the manual.

use crate::{Measured, Options, Section, Verdict, ratio_table};
use anyhow::{Context, Result, ensure};
use std::fmt::{Display, Write};
use std::io::Write as _;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// The directory of the workspace's Cargo.toml.
pub fn workspace_root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("benches sits inside the workspace")
}

/// Where results go.
pub fn output_dir() -> PathBuf {
    workspace_root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into())).join("bench")
}

/// A section in the making.
pub struct Report<'a> {
    section: Section,
    options: &'a Options,
    markdown: String,
    charts: Vec<(String, String)>,
    verdicts: Vec<Verdict>,
}

impl<'a> Report<'a> {
    /// Starts a section. Do so before measuring: it fails if the result could not be published.
    pub fn new(section: Section, options: &'a Options) -> Result<Self> {
        if options.publish {
            let complete = cfg!(feature = "peers") || !section.needs_peers();
            ensure!(complete, "the {} section is only published with --peers", section.name());
            page_with(section, "")?;
        }
        Ok(Self {
            section,
            options,
            markdown: String::new(),
            charts: Vec::new(),
            verdicts: Vec::new(),
        })
    }

    /// Adds a paragraph or a table.
    pub fn add(&mut self, block: impl Display) {
        write!(self.markdown, "{}\n\n", block.to_string().trim_end())
            .expect("a String takes any text");
    }

    /// Adds the table of these rows' ratios, and notes how they did against their targets.
    pub fn add_ratios(&mut self, results: &[Measured]) {
        self.add(ratio_table(results));
        self.verdicts.extend(results.iter().flat_map(Verdict::of));
    }

    /// Notes a figure that should be at most `target`. It is printed, but not published.
    pub fn judge(&mut self, figure: impl Into<String>, value: f64, target: f64) {
        self.verdicts.push(Verdict { figure: figure.into(), value, target });
    }

    /// Adds a chart, stored as `charts/<name>.svg`.
    pub fn add_chart(&mut self, name: &str, description: &str, svg: String) {
        self.add(format_args!("![{description}](charts/{name}.svg)"));
        self.charts.push((format!("charts/{name}.svg"), svg));
    }

    /// Adds a paragraph with the versions of these crates, from Cargo.lock.
    pub fn add_versions(&mut self, crates: &[&str]) -> Result<()> {
        let lock = fs::read_to_string(workspace_root().join("Cargo.lock")).context("Cargo.lock")?;
        let version = |name: &&str| {
            let (_, rest) = lock.split_once(&format!("name = \"{name}\"\nversion = \""))?;
            Some(format!("{name} {}", rest.split_once('"')?.0))
        };
        let versions: Vec<_> = crates.iter().filter_map(version).collect();
        self.add(format_args!("Versions: {}.", versions.join(", ")));
        Ok(())
    }

    /// Prints the section and saves it, and with `--publish` puts it in the docs.
    pub fn finish(mut self) -> Result<()> {
        if self.options.check {
            return Ok(());
        }
        let name = self.section.name();
        let peers =
            if self.section.needs_peers() && cfg!(feature = "peers") { " --peers" } else { "" };
        let quick =
            self.options.quick.then(|| format!(" --quick --seconds {}", self.options.seconds));
        let quick = quick.unwrap_or_default();
        self.add(format_args!(
            "`cargo xtask bench{peers}{quick} --section {name}` on {}.",
            machine()
        ));
        print!("\n{}", self.markdown);
        if !self.verdicts.is_empty() {
            println!("{}", Verdict::table(&self.verdicts));
        }

        let mut directories = vec![output_dir()];
        write_atomically(&output_dir().join(format!("{name}.md")), &self.markdown)?;
        let docs = workspace_root().join("docs");
        directories.extend(self.options.publish.then(|| docs.clone()));
        for directory in &directories {
            for (file, svg) in &self.charts {
                write_atomically(&directory.join(file), svg)?;
                println!("Drew {}", directory.join(file).display());
            }
        }
        if self.options.publish {
            let (path, page) = page_with(self.section, &self.markdown)?;
            write_atomically(&path, &page)?;
            println!("Updated the {name} section of {}", path.display());
        }
        Ok(())
    }
}

/// The path of the section's page, and its text with `markdown` in that section.
fn page_with(section: Section, markdown: &str) -> Result<(PathBuf, String)> {
    let path = workspace_root().join("docs").join(section.page());
    let page = fs::read_to_string(&path).map_err(anyhow::Error::from);
    let page = page.and_then(|page| replace_section(&page, section, markdown));
    page.context(path.display().to_string()).map(|page| (path, page))
}

/// `page` with `markdown` in place of whatever stood between the section's two markers.
pub fn replace_section(page: &str, section: Section, markdown: &str) -> Result<String> {
    let start = format!("<!-- bench:{} -->", section.name());
    let end = format!("<!-- /bench:{} -->", section.name());
    let (before, rest) = page.split_once(&start).with_context(|| format!("no {start} marker"))?;
    let (inside, after) =
        rest.split_once(&end).with_context(|| format!("no {end} after {start}"))?;
    ensure!(!inside.contains("<!-- bench:"), "another section starts between {start} and {end}");
    Ok(format!("{before}{start}\n\n{}\n\n{end}{after}", markdown.trim()))
}

fn write_atomically(path: &Path, text: &str) -> Result<()> {
    let write = || {
        let folder = path.parent().context("it has no folder")?;
        fs::create_dir_all(folder)?;
        // Made as any other file is, since a temporary file's default is to be private.
        let mut file =
            tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        file.write_all(text.as_bytes())?;
        anyhow::Ok(file.persist(path).map(drop)?)
    };
    write().with_context(|| format!("could not write {}", path.display()))
}

fn machine() -> String {
    let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let field = |name: &str| {
        let mut fields = info.lines().filter_map(|line| line.split_once(':'));
        fields.find(|(key, _)| key.trim() == name).map(|(_, value)| value.trim())
    };
    let cpu = match (field("model name"), field("cpu family")) {
        (Some(model), Some(family)) => format!("{model} (family {family})"),
        _ => env::consts::ARCH.into(),
    };
    let is_virtual = field("flags").is_some_and(|flags| flags.contains("hypervisor"));
    let kind = if is_virtual { "virtual cores" } else { "cores" };
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let rustc = Command::new("rustc").arg("--version").output().map(|output| output.stdout);
    let rustc = String::from_utf8(rustc.unwrap_or_default()).unwrap_or_default();
    let version = rustc.split(' ').nth(1).unwrap_or("unknown");
    format!("{cpu}, {cores} {kind}, {}, Rust {version}", env::consts::OS)
}
