//! Finds the cells in a view of 40 by 23 tiles, on a layer of a million:
//! `cargo bench -p ecs-tiled --bench visible`.
//!
//! A tile of 4,096 pixels should cost nothing, whether it is only in a tileset or is on the layer.

use criterion::Criterion;
use ecs_tiled::{Map, Source};
use std::hint::black_box;

const SMALL: &str = r#"<tileset firstgid="1" tilewidth="16" tileheight="16">
<image source="small.png" width="16" height="16"/></tileset>"#;
const LARGE: &str = r#"<tileset firstgid="2">
<tile id="0"><image source="large.png" width="4096" height="4096"/></tile></tileset>"#;

fn map(tilesets: &str, last_gid: u32) -> Map {
    let cells = "1,".repeat(999_999);
    let text = format!(
        r#"<map width="1000" height="1000" tilewidth="16" tileheight="16">{tilesets}
<layer name="ground"><data encoding="csv">{cells}{last_gid}</data></layer></map>"#
    );
    Map::read(&Source::embedded("a.tmx", text).with_tiles()).unwrap()
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("visible");
    let both = format!("{SMALL}{LARGE}");
    for (row, tilesets, last_gid) in [
        ("small tiles", SMALL, 1),
        ("a large tile unused", &both, 1),
        ("a large tile used", &both, 2),
    ] {
        let map = map(tilesets, last_gid);
        let ground = map.tile_layer("ground").unwrap();
        let count = || ground.visible(black_box([[8000.0, 8000.0], [8640.0, 8368.0]])).count();
        assert_eq!(count(), 40 * 23);
        group.bench_function(row, |bencher| bencher.iter(count));
    }
    group.finish();
    criterion.final_summary();
}
