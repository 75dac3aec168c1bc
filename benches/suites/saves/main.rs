//! Saving and loading, beside hecs: the saves section.

mod reordered;
mod sizes;
#[path = "../features/world.rs"]
mod world;

use anyhow::Result;
use bench_peers::Entry;
use bench_peers::saves::{self, Direction, Format};
use benches::{OURS, Options, Report, Row, Section, measure};
use ecs_core::{Saves, prelude};
use world::World;

fn main() -> Result<()> {
    let options = Options::from_args();
    let mut report = Report::new(Section::Saves, &options)?;
    let mut rows = Vec::from([Direction::Save, Direction::Load].map(as_bytes));
    rows.push(by_name());
    for format in [Format::Postcard, Format::Json, Format::Ron] {
        rows.extend([Direction::Save, Direction::Load].map(|it| through_serde(format, it)));
    }
    report.add_ratios(&measure(&options, rows)?);
    sizes::report(&mut report)?;
    report.add_versions(&["hecs", "postcard", "serde_json", "ron"])?;
    report.finish()
}

fn load(bytes: &[u8]) -> World {
    World::from_bytes(bytes).unwrap()
}

/// hecs has no format of its own, so it uses postcard.
fn as_bytes(direction: Direction) -> Row {
    let ours = move || saves::case(direction, |world: &World| world.to_bytes().unwrap(), load);
    let entries = vec![Entry::new(OURS, ours), saves::hecs(Format::Postcard, direction)];
    let title = format!("{direction:?} 1,000 full entities as bytes (hecs: postcard)");
    Row::new(format!("{direction:?}-bytes").to_lowercase(), title, entries).target(1.0)
}

/// hecs cannot do this, so the measure is its load of unchanged types.
fn by_name() -> Row {
    let ours = || saves::case(Direction::Load, |_: &World| reordered::save(), load);
    let entries = vec![Entry::new(OURS, ours), saves::hecs(Format::Postcard, Direction::Load)];
    let title = "Load them after `x`, `y` and `z` were reordered (hecs: unchanged)";
    Row::new("load-by-name", title, entries).target(3.0)
}

fn through_serde(format: Format, direction: Direction) -> Row {
    let name = match format {
        Format::Postcard => "postcard",
        Format::Json => "JSON",
        Format::Ron => "RON",
    };
    let ours = Entry::new(OURS, move || saves::through_serde::<World>(format, direction));
    let id = format!("{direction:?}-{name}").to_lowercase();
    let title = format!("{direction:?} 1,000 full entities as {name}");
    Row::new(id, title, vec![ours, saves::hecs(format, direction)]).target(1.0)
}
