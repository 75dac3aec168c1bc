//! The controls above the tabs: pausing, stepping, undo and the timeline.

use super::Scene;
use crate::Inspect;
use crate::action::Action;
use crate::egui::{Button, ComboBox, Slider, Ui, vec2};
use crate::field::{Entry, number_box};
use crate::version::Role;
use crate::widget::describe;

const SPEEDS: [&str; 6] = ["1×", "1/2", "1/4", "1/8", "1/16", "1/32"];

pub fn show<W: Inspect>(ui: &mut Ui, scene: &mut Scene<W>) {
    ui.horizontal_wrapped(|ui| {
        if scene.timeline.has_begun() {
            pace(ui, scene);
        }
        let undo = ui.add_enabled(scene.undoable.is_some(), Button::new("Undo"));
        if undo.on_hover_text(scene.undoable.unwrap_or_default()).clicked() {
            scene.actions.push(Action::Undo);
        }
    });
    ui.horizontal(|ui| timeline(ui, scene));
}

fn pace<W: Inspect>(ui: &mut Ui, scene: &mut Scene<W>) {
    let pace = &mut *scene.pace;
    let face = if pace.is_paused() { "Play" } else { "Pause" };
    if ui.add(Button::new(face).min_size(vec2(52.0, 0.0))).clicked() {
        if pace.is_paused() { pace.resume() } else { pace.pause() }
    }
    if ui.button("Step tick").clicked() {
        pace.owe_tick();
    }
    if !scene.systems.list.is_empty() && ui.button("Step system").clicked() {
        scene.actions.push(Action::StepSystem);
    }
    let speed = ComboBox::from_id_salt("speed").width(52.0);
    let speed = speed.selected_text(SPEEDS[pace.halvings as usize]).show_ui(ui, |ui| {
        for (halvings, name) in (0..).zip(SPEEDS) {
            ui.selectable_value(&mut pace.halvings, halvings, name);
        }
    });
    describe(&speed.response, Role::ComboBox, || "Speed".into());
}

fn timeline<W: Inspect>(ui: &mut Ui, scene: &mut Scene<W>) {
    let Some(ticks) = scene.timeline.ticks() else {
        if scene.timeline.has_begun() {
            ui.label("No timeline: one copy of the world is larger than the memory budget.");
        }
        return;
    };
    let (now, mid_tick) = (scene.timeline.now(), scene.systems.next().is_some());
    let mut seek = |tick| scene.actions.push(Action::Seek(tick));
    let mut arrow = |ui: &mut Ui, face, meaning: &str, tick: Option<u64>| {
        let tick = tick.filter(|tick| ticks.contains(tick));
        let response = ui.add_enabled(tick.is_some(), Button::new(face));
        describe(&response, Role::Button, || meaning.into());
        tick.filter(|_| response.clicked()).into_iter().for_each(&mut seek);
    };
    arrow(ui, "<", "Previous tick", now.checked_sub(u64::from(!mid_tick)));
    arrow(ui, ">", "Next tick", Some(now + 1));

    let mut scrubbed = now;
    ui.spacing_mut().slider_width = (ui.available_width() - 100.0).max(40.0);
    let slider = ui.add(Slider::new(&mut scrubbed, ticks).show_value(false).smart_aim(false));
    describe(&slider, Role::Slider, || "Timeline".into());
    let name = ui.label("tick").id;
    let (response, entry) = number_box(ui, &now.to_string(), now as f64, 1.0);
    response.labelled_by(name);
    let wanted = match entry {
        Some(Entry::Typed(text)) => text.parse().unwrap_or(now),
        Some(Entry::Moved(to)) => to as u64,
        None => scrubbed,
    };
    if wanted != now {
        seek(wanted);
    }
}
