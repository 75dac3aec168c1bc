//! The two speed targets: headless play at 100 times real time, and a frame in under 8 ms.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use demo_pinball::resources::{Game, TICK_RATE};
use demo_pinball::{Builtin, Options, Pinball};
use demo_shell::{Canvas, Flags, Game as _, Input};
use ecs_core::prelude::*;

const TABLES: [Builtin; 2] = [Builtin::Nova, Builtin::Abyss];

/// A game with the bot at the controls, as `--autoplay` runs it, rewind history included.
struct Cabinet {
    game: Pinball,
    input: Input,
}

impl Cabinet {
    fn new(builtin: Builtin) -> Self {
        let flags = Flags { seed: Some(1), ticks: Some(0), headless: true, ..Flags::default() };
        let options = Options { builtin: Some(builtin), ..Options::default() };
        let outcome = demo_shell::play(&flags, |launch| Pinball::new(launch, options));
        Self { game: outcome.expect("the table loads").game, input: Input::default() }
    }

    fn play(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.input = self.input.then(self.game.autoplay(self.input));
            self.game.tick(self.input);
        }
    }
}

/// An element is a second of game time, so elements a second is the multiple of real time.
fn headless(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("headless");
    group.throughput(Throughput::Elements(1));
    for builtin in TABLES {
        let mut cabinet = Cabinet::new(builtin);
        group.bench_function(format!("{builtin:?}"), |it| it.iter(|| cabinet.play(TICK_RATE)));
    }
}

/// A busy frame, three seconds into a multiball, in the default window and one twice as wide.
fn frame(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("frame");
    for builtin in TABLES {
        let mut cabinet = Cabinet::new(builtin);
        while cabinet.game.world().resource::<Game>().in_play < 3 {
            cabinet.play(1);
        }
        cabinet.play(3 * TICK_RATE);
        for scale in [1.0, 2.0] {
            let mut canvas = Canvas::new(Pinball::SIZE, scale);
            let name = format!("{builtin:?} x{scale}");
            group.bench_function(name, |it| it.iter(|| cabinet.game.draw(&mut canvas)));
        }
    }
}

criterion_group!(benches, headless, frame);
criterion_main!(benches);
