//! Checking that contenders agree, then timing them.

use crate::row::label;
use crate::{COMPACTABLE, Measured, Options, Row, Timing, format_time, output_dir};
use anyhow::{Context, Result, ensure};
use bench_peers::{Case, Entry};
use criterion::{Criterion, SamplingMode};
use std::mem::ManuallyDrop;
use std::time::{Duration, Instant};

/// Odd, so that a workload which undoes itself on every other step still leaves a trace.
const CHECKED_STEPS: u64 = 3;

/// Checks and times the rows that `options` selects, printing each as it finishes.
pub fn measure(options: &Options, rows: Vec<Row>) -> Result<Vec<Measured>> {
    let ids: Vec<_> = rows.iter().map(|row| row.id.clone()).collect();
    let rows: Vec<_> = rows.into_iter().filter(|row| options.wants(&row.id)).collect();
    ensure!(
        !rows.is_empty(),
        "no row matches {:?}; the rows are {}",
        options.filters,
        ids.join(", ")
    );

    let count = rows.len();
    let mut results = Vec::new();
    // The last row's worlds are left for the process to free. In the row that reparents, flecs
    // takes longer to drop one than the whole section takes to run.
    let mut cases = ManuallyDrop::new(Vec::new());
    for (index, mut row) in rows.into_iter().enumerate() {
        cases.clear();
        println!("[{}/{count}] {}: {}", index + 1, row.id, row.title);
        row.entries.retain(|entry| options.times(&label(entry.name, entry.idiom)));
        *cases = check_agreement(&row)?;
        if options.check {
            println!("    {} contenders agree", cases.len());
            continue;
        }
        let nanos = if options.quick {
            interleaved(&mut cases, Duration::try_from_secs_f32(options.seconds)?)
        } else {
            with_criterion(&row, &mut cases)?
        };
        let timing =
            |(entry, nanos): (&Entry, f64)| Timing { name: entry.name, idiom: entry.idiom, nanos };
        let measured =
            Measured { timings: row.entries.iter().zip(nanos).map(timing).collect(), row };
        print_row(&measured);
        results.push(measured);
    }
    Ok(results)
}

/// Sets up every contender, runs a few steps, and fails unless all reach the same state.
pub fn check_agreement(row: &Row) -> Result<Vec<Box<dyn Case>>> {
    let first = row.entries.first().with_context(|| format!("{}: no contender to run", row.id))?;
    let mut cases: Vec<_> = row.entries.iter().map(|entry| (entry.build)()).collect();
    let mut expected = None;
    for (entry, case) in row.entries.iter().zip(&mut cases) {
        case.time(CHECKED_STEPS);
        let (name, digest) = (label(entry.name, entry.idiom), case.digest());
        ensure!(!digest.is_empty(), "{}: {name} computed nothing", row.id);
        let expected = *expected.get_or_insert(digest);
        ensure!(
            digest == expected,
            "{}: {name} computed {digest:?}, but {} computed {expected:?}",
            row.id,
            label(first.name, first.idiom),
        );
    }
    Ok(cases)
}

/// Criterion's median for each case. The cases take turns and the lowest median counts, so that a
/// busy spell on the machine does not fall on one contender alone. A spell can last seconds, so a row
/// with few cases gets more passes.
fn with_criterion(row: &Row, cases: &mut [Box<dyn Case>]) -> Result<Vec<f64>> {
    let directory = output_dir().join("criterion");
    let mut best = vec![f64::INFINITY; cases.len()];
    for _ in 0..(24 / cases.len()).max(4) {
        // Criterion would report changes against whatever it finds there.
        if directory.exists() {
            std::fs::remove_dir_all(&directory)?;
        }
        let mut criterion = Criterion::default()
            .output_directory(&directory)
            .warm_up_time(Duration::from_millis(50))
            .measurement_time(Duration::from_millis(180))
            .sample_size(10)
            .nresamples(1_001);
        let mut group = criterion.benchmark_group(&row.id);
        group.sampling_mode(SamplingMode::Flat);
        for ((entry, case), best) in row.entries.iter().zip(&mut *cases).zip(&mut best) {
            let name = format!("{} {}", entry.name, entry.idiom).trim().replace([' ', ','], "-");
            group.bench_function(&name, |bencher| bencher.iter_custom(|steps| case.time(steps)));
            let path = directory.join(&row.id).join(name).join("new/estimates.json");
            let median = std::fs::read(&path).ok().and_then(|json| {
                let estimates: serde_json::Value = serde_json::from_slice(&json).ok()?;
                estimates["median"]["point_estimate"].as_f64()
            });
            *best = best.min(median.with_context(|| format!("no median in {}", path.display()))?);
        }
    }
    Ok(best)
}

/// A low quantile of many short samples, with the cases taking turns. Other processes only ever
/// add time, so this holds up on a busy machine.
fn interleaved(cases: &mut [Box<dyn Case>], duration: Duration) -> Vec<f64> {
    const SAMPLE: Duration = Duration::from_micros(200);
    const TURN: Duration = Duration::from_millis(3);

    let steps_per_sample = |case: &mut Box<dyn Case>| {
        let mut steps = 1;
        while case.time(steps).min(case.time(steps)) < SAMPLE / 2 {
            steps *= 2;
        }
        steps
    };
    let steps: Vec<u64> = cases.iter_mut().map(steps_per_sample).collect();
    let mut samples = vec![Vec::new(); cases.len()];
    let start = Instant::now();
    let mut rounds = 0;
    while rounds < 3 || start.elapsed() < duration {
        for ((case, &steps), samples) in cases.iter_mut().zip(&steps).zip(&mut samples) {
            // Wins back the caches from the case before.
            case.time(steps);
            let turn = Instant::now();
            while turn.elapsed() < TURN {
                samples.push(case.time(steps).as_nanos() as f64 / steps as f64);
            }
        }
        rounds += 1;
    }
    let low_quantile = |mut samples: Vec<f64>| {
        samples.sort_by(f64::total_cmp);
        samples[samples.len() / 10]
    };
    samples.into_iter().map(low_quantile).collect()
}

fn print_row(measured: &Measured) {
    let mut timings = measured.timings.clone();
    timings.sort_by(|a, b| a.nanos.total_cmp(&b.nanos));
    for timing in timings {
        let ours = [measured.row.subject, COMPACTABLE].contains(&timing.name);
        let ratio = measured.rival().filter(|_| ours).map(|rival| timing.nanos / rival.nanos);
        let ratio = ratio.map_or(String::new(), |ratio| format!("{ratio:.2}"));
        println!("  {ratio:>7} {:>9}  {}", format_time(timing.nanos), timing.label());
    }
}
