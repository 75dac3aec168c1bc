//! `clone_from` into a warm world, against copying the components' bytes and nothing else.

use crate::World;
use bench_peers::components::{Numbered, bundle::Full};
use bench_peers::saves::{restore, stale};
use bench_peers::{Case, Digest, Entry, Steps};
use benches::{OURS, Row};

pub fn rows() -> [Row; 2] {
    [(10_000, "10,000"), (100_000, "100,000")].map(|(count, label)| {
        let entries = vec![
            Entry::new(OURS, move || restore::<World>(count)),
            Entry::new("memcpy", move || copy(count)),
        ];
        let title = format!("`clone_from` of {label} full entities");
        Row::new(format!("snapshot-{count}"), title, entries).target(1.5)
    })
}

fn copy(count: usize) -> Box<dyn Case> {
    let buffers: (Vec<Full>, Vec<Full>) =
        ((0..count).map(Full::nth).collect(), stale(count).collect());
    Steps::repeat(
        buffers,
        |(source, copy)| copy.copy_from_slice(source),
        |(_, copy)| {
            let mut digest = Digest::default();
            copy.iter().for_each(|(t, p, r, v)| digest.add(&(t, p, r, v)));
            digest
        },
    )
}
