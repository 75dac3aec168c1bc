//! Where the time and the memory go.

use super::{Scene, size};
use crate::Inspect;
use crate::egui::{CollapsingHeader, Grid, ProgressBar, Ui};
use crate::time::System;
use crate::widget::warning_label;
use ecs_core::ColumnUsage;
use std::time::Duration;

pub fn show<W: Inspect>(ui: &mut Ui, scene: &Scene<W>) {
    let timeline = scene.timeline;
    if timeline.has_begun() {
        let (used, budget) = (size(timeline.bytes()), size(timeline.budget));
        ui.label(format!(
            "The timeline keeps {} ticks in {used} of {budget}.",
            timeline.moments().count()
        ));
    }
    CollapsingHeader::new("Systems").default_open(true).show(ui, |ui| {
        if scene.systems.list.is_empty() {
            ui.label("Give the game's schedule to `Inspector::run` to time its systems.");
        }
        Grid::new("systems").striped(true).show(ui, |ui| {
            systems(ui, &scene.systems.list, scene.systems.next());
        });
    });
    CollapsingHeader::new("Components").default_open(true).show(ui, |ui| {
        Grid::new("components").striped(true).show(ui, |ui| components(ui, scene.world));
    });
}

fn systems(ui: &mut Ui, list: &[System], next: Option<usize>) {
    let outermost = list.iter().filter(|system| system.entry.depth() == 0);
    let total: Duration = outermost.filter_map(|system| system.mean).sum();
    for (index, System { entry, mean }) in list.iter().enumerate() {
        ui.horizontal(|ui| {
            ui.add_space(entry.depth() as f32 * 12.0);
            if next == Some(index) {
                warning_label(ui, "»");
            }
            ui.label(entry.name());
        });
        match mean {
            Some(mean) => {
                ui.label(format!("{:.1} µs", mean.as_secs_f64() * 1e6));
                let share = mean.div_duration_f32(total.max(Duration::from_nanos(1)));
                ui.add(ProgressBar::new(share).desired_width(100.0).desired_height(6.0));
            }
            None => drop(ui.label("did not run")),
        }
        ui.end_row();
    }
}

fn components<W: Inspect>(ui: &mut Ui, world: &W) {
    for title in ["name", "count", "memory", "runs", "mean run"] {
        ui.strong(title).on_hover_text(
            "A run is a stretch of neighbouring rows that have the component. Queries are fastest \
             over long runs. Memory leaves out what the values own.",
        );
    }
    ui.end_row();
    for info in W::components() {
        let ColumnUsage { len, runs, bytes, .. } = world.column_usage(info);
        let mean = format!("{:.1}", len as f64 / runs.max(1) as f64);
        for cell in [info.name().into(), len.to_string(), size(bytes), runs.to_string(), mean] {
            ui.label(cell);
        }
        ui.end_row();
    }
}
