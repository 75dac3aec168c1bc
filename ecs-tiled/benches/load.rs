//! Loads generated levels from memory: `cargo bench -p ecs-tiled --bench load`.
//!
//! Each object has an archetype, overrides one component, and refers to another object.

use criterion::{BatchSize, BenchmarkId, Criterion, SamplingMode, Throughput};
use ecs_core::prelude::*;
use ecs_tiled::{Loader, Source};
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
struct Position([f32; 2]);

#[derive(Clone, Default, Serialize, Deserialize)]
struct Body {
    mass: f32,
    velocity: glam::Vec2,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Score(u32);

#[derive(Clone, Default, Serialize, Deserialize)]
struct Switch {
    target: Option<Entity>,
}

define_world! {
    #[derive(Serialize, Deserialize)]
    struct World {
        components { position: Position, #[requires(position)] body: Body, score: Score, switch: Switch }
        archetypes { Bumper { position, body, score: Score(100) } }
    }
}

fn xml(count: u64) -> String {
    let object = |id| {
        format!(
            r#"<object id="{id}" name="bumper {id}" type="Bumper" x="{id}.5" y="20" width="30" height="30">
 <properties>
  <property name="body" type="class" propertytype="body"><properties>
   <property name="mass" type="float" value="2.5"/>
   <property name="velocity" type="class" propertytype="Vec2"><properties>
    <property name="x" type="float" value="4"/>
   </properties></property>
  </properties></property>
  <property name="switch" type="class" propertytype="switch"><properties>
   <property name="target" type="object" value="{}"/>
  </properties></property>
 </properties>
 <ellipse/>
</object>"#,
            id % count + 1
        )
    };
    format!("<map><objectgroup>{}</objectgroup></map>", (1..=count).map(object).collect::<String>())
}

fn json(count: u64) -> String {
    let object = |id| {
        format!(
            r#"{{"id": {id}, "name": "bumper {id}", "type": "Bumper", "x": {id}.5, "y": 20, "width": 30,
 "height": 30, "rotation": 0, "visible": true, "ellipse": true, "properties": [
  {{"name": "body", "type": "class", "propertytype": "body", "value": {{"mass": 2.5, "velocity": {{"x": 4}}}}}},
  {{"name": "switch", "type": "class", "propertytype": "switch", "value": {{"target": {}}}}}]}}"#,
            id % count + 1
        )
    };
    format!(
        r#"{{"layers": [{{"objects": [{}]}}]}}"#,
        Vec::from_iter((1..=count).map(object)).join(",")
    )
}

fn load(source: Source) -> World {
    let mut world = World::new();
    let mut loader = Loader::<World>::new(source).strict(true).on_object(|object, entity| {
        entity.insert(Position(object.center().map(|axis| axis as f32)));
        Ok(())
    });
    loader.load(&mut world).unwrap();
    world
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("load");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for count in [10_000, 100_000] {
        group.throughput(Throughput::Elements(count));
        for (format, text) in [("tmx", xml(count)), ("tmj", json(count))] {
            let source = Source::embedded("level", text);
            group.bench_function(BenchmarkId::new(format, count), |bencher| {
                bencher.iter_batched(|| source.clone(), load, BatchSize::PerIteration);
            });
        }
    }
    group.finish();
    criterion.final_summary();
}
