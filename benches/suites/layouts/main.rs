//! Struct of arrays against array of structs: the layouts section.

#[macro_use]
mod components;
#[macro_use]
mod model;
mod arrays;
mod ours;
mod structs;
mod sweeps;

use anyhow::Result;
use benches::chart::Lines;
use benches::{Measured, OURS, Options, Report, Section, Table, measure, resident};
use model::{SIZES, Simd, population};
use sweeps::{LAYOUTS, LISTS, NO_AVX2, PERCENTS, SWITCH, SWITCH_AVX2, Sweep};

const MEMORY_COUNT: usize = 1_000_000;

fn main() -> Result<()> {
    resident::serve(|request| {
        (LAYOUTS[request[0]].resident)(&population(MEMORY_COUNT, request[1]))
    });

    let options = Options::from_args();
    let mut report = Report::new(Section::Layouts, &options)?;
    let sweeps = sweeps::sweeps();
    let results = measure(&options, sweeps.iter().flat_map(Sweep::rows).collect())?;
    if options.check || !options.only.is_empty() {
        return Ok(());
    }

    report.add(format_args!(
        "An actor has {} components, {} bytes in all. Unless a sweep varies it, there are 100,000 \
         entities, all match, and the system touches {} bytes of each. Times are in nanoseconds \
         per matching entity. The ratio is this library's time over that of the faster \
         array-of-structs layout, in bold where that layout wins.",
        SIZES.len(),
        SIZES.iter().sum::<usize>(),
        SIZES[0] + SIZES[1],
    ));
    let gains = times(&sweeps[0], &results);
    for sweep in &sweeps {
        add_sweep(&mut report, sweep, &times(sweep, &results));
    }
    if Simd::has_avx2() && !gains.is_empty() {
        add_gains(&mut report, &gains);
    }
    if resident::SUPPORTED && options.filters.is_empty() {
        add_memory(&mut report)?;
    }
    report.finish()
}

/// The results at one point of a sweep.
struct Times<'a> {
    label: &'a str,
    measured: &'a Measured,
    matches: usize,
}

impl Times<'_> {
    fn per_entity(&self, name: &str) -> f64 {
        self.measured.best(name).map_or(f64::NAN, |timing| timing.nanos / self.matches as f64)
    }
}

fn times<'a>(sweep: &'a Sweep, results: &'a [Measured]) -> Vec<Times<'a>> {
    let found = sweep.points.iter().filter_map(|(label, point)| {
        let measured = results.iter().find(|measured| measured.row.id == sweep.row_id(label))?;
        Some(Times { label, measured, matches: point.count * point.percent_actors / 100 })
    });
    found.collect()
}

fn add_sweep(report: &mut Report, sweep: &Sweep, points: &[Times]) {
    if points.is_empty() {
        return;
    }
    let names = || sweep.shown.iter().map(|contender| contender.name);
    let mut table = Table::new([sweep.axis].into_iter().chain(names()).chain(["Ratio"]));
    for times in points {
        let ratio = times.per_entity(OURS)
            / times.per_entity(SWITCH.name).min(times.per_entity(LISTS.name));
        let mut cells = vec![times.label.to_string()];
        cells.extend(names().map(|name| format!("{:.2}", times.per_entity(name))));
        cells.push(if ratio > 1.0 { format!("**{ratio:.2}**") } else { format!("{ratio:.2}") });
        table.push(cells);
    }
    let chart = Lines {
        title: sweep.title,
        x_label: sweep.axis,
        y_label: "Nanoseconds per matching entity; lower is better",
        categories: points.iter().map(|times| times.label.into()).collect(),
        series: names()
            .map(|name| (name, points.iter().map(|times| times.per_entity(name)).collect()))
            .collect(),
    };
    report.add(format_args!("### {}", sweep.title));
    report.add(table);
    report.add_chart(&format!("layouts-{}", sweep.id), sweep.title, chart.draw());
}

fn add_gains(report: &mut Report, points: &[Times]) {
    let mut table =
        Table::new(["Entities", "From layout", "From AVX2", "Together", "AVX2 on fat structs"]);
    for times in points {
        let gain = |from, to| format!("{:.2}×", times.per_entity(from) / times.per_entity(to));
        table.push([
            times.label.into(),
            gain(SWITCH.name, NO_AVX2.name),
            gain(NO_AVX2.name, OURS),
            gain(SWITCH.name, OURS),
            gain(SWITCH.name, SWITCH_AVX2.name),
        ]);
    }
    report.add("### The gain from layout and the gain from AVX2");
    report.add(
        "Speed-ups from fat structs to this library without AVX2, and from there to `for_each`.",
    );
    report.add(table);
}

fn add_memory(report: &mut Report) -> Result<()> {
    println!("Measuring memory");
    let mut series = Vec::new();
    for (index, layout) in LAYOUTS.iter().enumerate() {
        let per_entity =
            |&percent: &usize| Ok(resident::ask(&[index, percent])? as f64 / MEMORY_COUNT as f64);
        series.push((layout.name, PERCENTS.iter().map(per_entity).collect::<Result<Vec<_>>>()?));
    }
    let categories: Vec<_> = PERCENTS.iter().map(|percent| format!("{percent}%")).collect();
    let mut table =
        Table::new(["Actors"].into_iter().chain(LAYOUTS.iter().map(|layout| layout.name)));
    for (index, category) in categories.iter().enumerate() {
        let cells = series.iter().map(|(_, bytes)| format!("{:.0}", bytes[index]));
        table.push([category.clone()].into_iter().chain(cells));
    }
    let (title, y_label) =
        ("Memory, by the share of actors", "Resident bytes per entity, of 1,000,000");
    report.add(format_args!("### {title}"));
    report.add(format_args!("{y_label}."));
    report.add(table);
    report.add_chart(
        "layouts-memory",
        title,
        Lines { title, x_label: "Actors", y_label, categories, series }.draw(),
    );
    Ok(())
}
