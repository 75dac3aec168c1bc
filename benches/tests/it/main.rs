//! The harness's own guarantees. `cargo xtask bench --all --check` runs the real contenders.

use bench_peers::components::{Numbered, Position, Transform, Velocity};
use bench_peers::workloads::{Workload, bare_vecs};
use bench_peers::{Digest, Entry, Steps, peers, systems};
use benches::{COMPACTABLE, Measured, OURS, Row, Section, Target, Timing, Verdict};
use benches::{chart, check_agreement, format_time, ratio_table, replace_section, workspace_root};
use clap::ValueEnum;

fn counter(name: &'static str, step: fn(&mut u32)) -> Entry {
    let digest = |count: &mut u32| {
        let mut digest = Digest::default();
        digest.add(count);
        digest
    };
    Entry::new(name, move || Steps::repeat(0, step, digest))
}

fn refusal(entries: Vec<Entry>) -> String {
    check_agreement(&Row::new("row", "", entries)).err().expect("the row is refused").to_string()
}

#[test]
fn a_contender_that_skips_work_is_named() {
    let message = refusal(vec![counter("honest", |n| *n += 1), counter("lazy", |_| {})]);
    assert!(message.starts_with("row: lazy computed") && message.contains("honest"), "{message}");
}

#[test]
fn agreeing_on_nothing_is_refused() {
    let idle = Entry::new("idle", || Steps::repeat((), |_| {}, |_| Digest::default()));
    assert_eq!(refusal(vec![idle]), "row: idle computed nothing");
}

#[test]
fn every_idiom_agrees_with_bare_vecs() {
    let mut entries = peers(Workload::IterateFull);
    entries.push(bare_vecs());
    assert!(check_agreement(&Row::new("row", "", entries)).unwrap().len() >= 4);
}

#[test]
fn a_digest_ignores_order_but_not_type() {
    let [mut forwards, mut backwards, mut retyped] = [Digest::default(); 3];
    (0..3).for_each(|n| forwards.add(&Position::nth(n)));
    (0..3).rev().for_each(|n| backwards.add(&Position::nth(n)));
    (0..3).for_each(|n| retyped.add(&Velocity(Position::nth(n).0)));
    assert_eq!(forwards, backwards);
    assert_ne!(forwards, retyped);
}

#[test]
fn an_even_number_of_inversions_comes_back() {
    let (before, mut after) = (Transform::nth(5), Transform::nth(5));
    systems::invert(&mut after);
    let mut pairs = before.0.as_flattened().iter().zip(after.0.as_flattened());
    assert!(pairs.all(|(before, after)| (before - after).abs() < 1e-3), "{after:?}");
}

fn measured(target: f64) -> Measured {
    let timings = [
        (OURS, "", 30.0),
        (COMPACTABLE, "", 10.0),
        ("a", "slow", 90.0),
        ("a", "fast", 40.0),
        ("b", "", 50.0),
    ];
    Measured {
        row: Row::new("row", "Fish & chips", Vec::new()).target(target),
        timings: timings.map(|(name, idiom, nanos)| Timing { name, idiom, nanos }).into(),
    }
}

#[test]
fn the_ratio_is_against_the_fastest_idiom_of_the_fastest_peer() {
    let expected = "\
| Workload     |    Time |  Against | Its time | Ratio | Compactable |
| ------------ | ------: | -------: | -------: | ----: | ----------: |
| Fish & chips | 30.0 ns | a (fast) |  40.0 ns |  0.75 |        0.25 |
";
    assert_eq!(ratio_table(&[measured(0.75)]).to_string(), expected);
}

#[test]
fn each_target_is_judged_against_its_own_rivals() {
    let mut results = [measured(0.75), measured(0.7)];
    results[1].row.targets.push(Target { subject: COMPACTABLE, against: &["b"], ratio: 0.2 });
    let verdicts: Vec<_> = results.iter().flat_map(Verdict::of).collect();
    let expected = "\
| Figure                  | Measured | Target |        |
| ----------------------- | -------: | -----: | -----: |
| row: ecs-core over a    |     0.75 |   0.75 |    met |
| row: ecs-core over a    |     0.75 |   0.70 | MISSED |
| row: compactable over b |     0.20 |   0.20 |    met |
";
    assert_eq!(Verdict::table(&verdicts).to_string(), expected);
}

#[test]
fn a_chart_escapes_its_labels() {
    let svg = chart::ratios("a < b", &[measured(0.7)]);
    assert!(svg.contains("a &lt; b") && svg.contains("Fish &amp; chips") && !svg.contains("NaN"));
}

#[test]
fn times_have_three_figures() {
    let times = [1.234, 99.99, 999.9, 12_340.0, 4.2e9].map(format_time);
    assert_eq!(times, ["1.23 ns", "100 ns", "1.00 µs", "12.3 µs", "4.20 s"]);
}

#[test]
fn publishing_replaces_one_section_and_nothing_else() {
    let page = "before\n<!-- bench:aged -->old<!-- /bench:aged -->\nafter\n";
    let expected = "before\n<!-- bench:aged -->\n\nnew\n\n<!-- /bench:aged -->\nafter\n";
    assert_eq!(replace_section(page, Section::Aged, "new").unwrap(), expected);
    assert_eq!(replace_section(expected, Section::Aged, "new").unwrap(), expected);
}

#[test]
fn damaged_markers_are_refused() {
    let error = |page| replace_section(page, Section::Aged, "new").unwrap_err().to_string();
    assert_eq!(error("prose"), "no <!-- bench:aged --> marker");
    assert!(
        error("<!-- /bench:aged --><!-- bench:aged -->").starts_with("no <!-- /bench:aged -->")
    );
    assert!(
        error("<!-- bench:aged --><!-- bench:debug --><!-- /bench:aged -->").contains("another")
    );
}

#[test]
fn the_manual_has_a_place_for_every_published_section() {
    for &section in Section::value_variants() {
        let path = workspace_root().join("docs").join(section.page());
        let page = std::fs::read_to_string(path).unwrap();
        assert!(replace_section(&page, section, "new").unwrap().contains("\n\nnew\n\n"));
    }
}
