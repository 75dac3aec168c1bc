//! How long a user's crate takes to build in debug: the builds section.

use anyhow::{Context, Result, ensure};
use benches::{OURS, Options, Report, Section, Table, output_dir, workspace_root};
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

/// A clean build of the smallest crate, over that of bevy_ecs.
const CLEAN_TARGET: f64 = 0.25;
/// Seconds to rebuild after an edit to a world of 64 components.
const EDIT_TARGET: f64 = 2.0;

#[derive(Clone, Copy, PartialEq)]
enum Library {
    Ours,
    /// With the components in parts of eight.
    OursInParts,
    Hecs,
    Bevy,
}

impl Library {
    fn name(self) -> &'static str {
        if self == Self::OursInParts { "ecs-core-parts" } else { self.package() }
    }

    fn package(self) -> &'static str {
        match self {
            Self::Ours | Self::OursInParts => OURS,
            Self::Hecs => "hecs",
            Self::Bevy => "bevy_ecs",
        }
    }

    /// With default features, at the version in the workspace's lock file.
    fn requirement(self) -> String {
        match self {
            Self::Ours | Self::OursInParts => {
                format!("{{ path = {:?} }}", workspace_root().join("ecs-core"))
            }
            Self::Hecs | Self::Bevy => "\"*\"".into(),
        }
    }
}

/// A small game: for every four components, one kind of entity and one system.
#[derive(Clone, Copy)]
struct Game {
    library: Library,
    components: usize,
    /// A number inside the first system.
    speed: usize,
}

impl Game {
    fn source(self) -> String {
        let each =
            |line: &dyn Fn(usize) -> String| (0..self.components).map(line).collect::<String>();
        let (prelude, derive) = match self.library {
            Library::Ours => {
                let fields = each(&|n| format!("c{n}: C{n},\n"));
                let world =
                    format!("define_world! {{ struct World {{ components {{\n{fields}}} }} }}");
                (format!("use ecs_core::prelude::*;\n{world}"), "")
            }
            Library::OursInParts => (self.parts(), ""),
            Library::Hecs => ("use hecs::World;".into(), ""),
            Library::Bevy => ("use bevy_ecs::prelude::*;".into(), "#[derive(Component)] "),
        };
        let types = each(&|n| format!("{derive}struct C{n}(f32);\n"));
        let (mut systems, mut main) = (String::new(), String::new());
        for a in (0..self.components / 4).map(|kind| 4 * kind) {
            let (b, c, d) = (a + 1, a + 2, a + 3);
            let terms = format!("(&mut C{a}, &C{b})");
            let body = format!("a.0 += b.0 * {}.0", if a == 0 { self.speed } else { 1 });
            let (parameter, query, call) = match self.library {
                Library::Ours | Library::OursInParts => (
                    format!("mut query: Query<{terms}>"),
                    "query.for_each(|(a, b)|".into(),
                    format!("world.run(system{a})"),
                ),
                Library::Hecs => (
                    "world: &mut World".into(),
                    format!("world.query_mut::<{terms}>().into_iter().for_each(|(a, b)|"),
                    format!("system{a}(&mut world)"),
                ),
                Library::Bevy => (
                    format!("mut query: Query<{terms}>"),
                    "query.iter_mut().for_each(|(mut a, b)|".into(),
                    format!("world.run_system_cached(system{a}).unwrap()"),
                ),
            };
            systems += &format!("fn system{a}({parameter}) {{ {query} {body}); }}\n");
            main +=
                &format!("world.spawn((C{a}(0.0), C{b}(1.0), C{c}(2.0), C{d}(3.0)));\n{call};\n");
        }
        format!(
            "#![allow(dead_code)]\n{prelude}\n{types}{systems}fn main() {{\nlet mut world = World::new();\n{main}}}\n"
        )
    }

    /// The parts, and a world that only lists them.
    fn parts(self) -> String {
        let fields: Vec<_> = (0..self.components).map(|n| format!("c{n}: C{n},\n")).collect();
        let (mut parts, mut names) = (String::new(), String::new());
        for (n, fields) in fields.chunks(8).map(<[_]>::concat).enumerate() {
            parts +=
                &format!("ecs_core::define_part! {{ p{n} {{ components {{\n{fields}}} }} }}\n");
            names += &format!("p{n}, ");
        }
        format!(
            "use ecs_core::prelude::*;\n{parts}define_world! {{ struct World {{ parts {{ {names}}} }} }}"
        )
    }

    fn directory(self) -> PathBuf {
        output_dir().join("builds").join(self.library.name())
    }

    fn cargo(self, command: &str) -> Result<()> {
        let mut cargo = Command::new("cargo");
        cargo.args([command, "--quiet"]).current_dir(self.directory());
        let status = cargo.env("CARGO_TARGET_DIR", "target").env("RUSTC_WRAPPER", "").status();
        let status = status.context("could not start cargo")?;
        ensure!(status.success(), "cargo {command} failed in {}", self.directory().display());
        Ok(())
    }

    /// Writes the source, and returns the seconds that `cargo build` then takes.
    fn build(self) -> Result<f64> {
        fs::write(self.directory().join("src/main.rs"), self.source())?;
        let start = Instant::now();
        self.cargo("build")?;
        Ok(start.elapsed().as_secs_f64())
    }

    /// Starts from nothing but downloaded sources.
    fn build_clean(self) -> Result<f64> {
        let directory = self.directory();
        if directory.exists() {
            fs::remove_dir_all(&directory)?;
        }
        fs::create_dir_all(directory.join("src"))?;
        let manifest = format!(
            "[package]\nname = \"game\"\nedition = \"2024\"\n[dependencies]\n{} = {}\n[workspace]\n",
            self.library.package(),
            self.library.requirement(),
        );
        fs::write(directory.join("Cargo.toml"), manifest)?;
        fs::write(directory.join("src/main.rs"), "")?;
        fs::copy(workspace_root().join("Cargo.lock"), directory.join("Cargo.lock"))?;
        self.cargo("fetch")?;
        let seconds = self.build()?;
        self.cargo("run")?;
        Ok(seconds)
    }

    /// The median of three rebuilds, each after one more `edit`.
    fn rebuild(&mut self, edit: fn(&mut Self)) -> Result<f64> {
        let mut seconds = [0.0; 3];
        for time in &mut seconds {
            edit(self);
            *time = self.build()?;
        }
        seconds.sort_by(f64::total_cmp);
        Ok(seconds[1])
    }
}

fn main() -> Result<()> {
    let options = Options::from_args();
    let mut report = Report::new(Section::Builds, &options)?;
    if options.check {
        return Ok(());
    }
    let games = [
        (Library::Ours, 16),
        (Library::Ours, 64),
        (Library::Ours, 300),
        (Library::OursInParts, 64),
        (Library::Hecs, 16),
        (Library::Bevy, 16),
    ];
    let mut table =
        Table::new(["Library", "Components", "Clean", "Edit a system", "Add a component"]);
    let (mut clean_ours, mut clean_bevy, mut edit, mut edit_parts) = (None, None, None, None);
    for (library, components) in games {
        if !options.wants(&format!("{}-{components}", library.name())) {
            continue;
        }
        println!("Building {} with {components} components", library.name());
        let mut game = Game { library, components, speed: 1 };
        let clean = game.build_clean()?;
        let system = game.rebuild(|game| game.speed += 1)?;
        let world = game.rebuild(|game| game.components += 1)?;
        match (library, components) {
            (Library::Ours, 16) => clean_ours = Some(clean),
            (Library::Ours, 64) => edit = Some(system.max(world)),
            (Library::OursInParts, _) => edit_parts = Some(system.max(world)),
            (Library::Bevy, _) => clean_bevy = Some(clean),
            _ => {}
        }
        let times = [clean, system, world].map(|seconds| format!("{seconds:.2} s"));
        table.push([library.name().into(), components.to_string()].into_iter().chain(times));
    }
    report.add(table);

    let clean = clean_ours.zip(clean_bevy).map(|(ours, bevy)| ours / bevy);
    for (title, value, target) in [
        ("Clean build at 16 components, over bevy_ecs's", clean, CLEAN_TARGET),
        ("Seconds for the slower edit at 64 components", edit, EDIT_TARGET),
        ("Seconds for the slower edit at 64 components in parts", edit_parts, EDIT_TARGET),
    ] {
        if let Some(value) = value {
            report.judge(title, value, target);
        }
    }
    report.add_versions(&["hecs", "bevy_ecs"])?;
    report.finish()
}
