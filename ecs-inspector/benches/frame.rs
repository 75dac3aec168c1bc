//! What an open panel costs in a frame with 100,000 entities, without tessellating or painting.

use criterion::{Criterion, criterion_group, criterion_main};
use ecs_core::Schedule;
use ecs_core::prelude::*;
use ecs_inspector::{Inspector, egui};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use serde::{Deserialize, Serialize};
use std::time::{Duration, Instant};

const ENTITIES: usize = 100_000;

#[derive(Clone, Default, Serialize, Deserialize)]
struct Position([f32; 2]);
#[derive(Clone, Default, Serialize, Deserialize)]
struct Velocity([f32; 2]);
#[derive(Clone, Default, Serialize, Deserialize)]
struct Health(u32);
#[derive(Clone, Serialize, Deserialize)]
struct ChildOf(Entity);

define_world! {
    #[derive(Clone, Serialize, Deserialize)]
    struct World {
        components {
            position: Position,
            velocity: Velocity,
            health: Health,
            #[relation(cascade)] child_of: ChildOf,
        }
        archetypes {
            Foe { position, velocity: Velocity([1.0, 0.0]), health }
        }
    }
}

struct Game {
    world: World,
    inspector: Inspector<World>,
    /// The time in the inspector's calls. The harness's own work is left out.
    spent: Duration,
    is_recording: bool,
}

type Panel = Harness<'static, Game>;

fn open() -> Panel {
    let mut world = World::new();
    let foes: Vec<_> = world.stamp_many::<Foe>(ENTITIES / 2, |_, _| {}).collect();
    world.spawn_batch(foes.iter().map(|&foe| (Position::default(), ChildOf(foe))));
    let mut inspector = Inspector::default();
    inspector.select(foes[0]);
    let tick = Schedule::new().system(|mut movers: Query<(&mut Position, &Velocity)>| {
        movers.for_each(|(position, velocity)| position.0[0] += velocity.0[0]);
    });
    (0..60).for_each(|_| inspector.run(&tick, &mut world, &mut ()).unwrap());

    let frame = |ui: &mut egui::Ui, game: &mut Game| {
        let start = Instant::now();
        if game.is_recording {
            game.inspector.record(&game.world);
        }
        game.inspector.show(ui, &mut game.world);
        game.spent += start.elapsed();
    };
    let game = Game { world, inspector, spent: Duration::ZERO, is_recording: false };
    Harness::builder().with_size([480.0, 900.0]).build_ui_state(frame, game)
}

fn click(panel: &mut Panel, labels: &[&str]) {
    for label in labels {
        panel.get_by_label(label).click();
        panel.run_steps(3);
    }
}

fn search(panel: &mut Panel, text: &str) {
    click(panel, &["Search"]);
    panel.get_by_label("Search").type_text(text);
}

fn frames(criterion: &mut Criterion) {
    let mut case = |name: &str, is_recording: bool, prepare: fn(&mut Panel)| {
        let mut panel = None;
        criterion.bench_function(name, |bencher| {
            let panel = panel.get_or_insert_with(|| {
                let mut panel = open();
                prepare(&mut panel);
                panel.run_steps(2);
                panel.state_mut().is_recording = is_recording;
                panel
            });
            bencher.iter_custom(|count| {
                panel.state_mut().spent = Duration::ZERO;
                panel.run_steps(count as usize);
                panel.state().spent
            });
        });
    };
    case("list", false, |_| {});
    case("list while recording", true, |_| {});
    case("tree", false, |panel| click(panel, &["Layout", "Tree by child_of"]));
    case("search by label", false, |panel| search(panel, "foe 77"));
    case("search by component", false, |panel| search(panel, "+position -health"));
    case("changes", false, |panel| click(panel, &["Changes", "Pause"]));
    case("cost", false, |panel| click(panel, &["Cost"]));
    case("plot while recording", true, |panel| {
        panel.get_by_label("health").click_secondary();
        panel.run_steps(3);
        click(panel, &["Plot over time"]);
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1));
    targets = frames
}
criterion_main!(benches);
