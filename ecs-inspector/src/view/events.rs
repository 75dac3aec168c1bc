//! The events of the last tick and of the open one.

use super::{READABLE_CHARS, Scene, lines, unreadable};
use crate::Inspect;
use crate::egui::{CollapsingHeader, ScrollArea, Ui};
use crate::value::summary;
use ecs_core::ByName;

const HEIGHT: f32 = 180.0;
/// Only an event's first handles get links.
const MOST_LINKS: usize = 3;

pub fn show<W: Inspect>(ui: &mut Ui, scene: &mut Scene<W>) {
    if W::event_names().next().is_none() {
        ui.label("The world has no saved events.");
    }
    for name in W::event_names() {
        CollapsingHeader::new(name).default_open(true).show(ui, |ui| {
            let events = scene.world.event_values(name).inspect_err(|error| unreadable(ui, error));
            let Ok([closed, open]) = events else { return };
            ui.label(format!(
                "{} in the last tick, then {} in the open one",
                closed.len(),
                open.len()
            ));
            let mut events: Vec<_> = closed.into_iter().chain(open).collect();
            lines(ui, ScrollArea::vertical().max_height(HEIGHT), events.len(), |ui, index| {
                scene.read_button(ui, || format!("{name}: {:.READABLE_CHARS$}", events[index]));
                let mut named = Vec::new();
                events[index].for_each_entity(&mut |entity| named.push(*entity));
                named.into_iter().take(MOST_LINKS).for_each(|entity| scene.link(ui, entity));
                ui.label(summary(&events[index]));
            });
        });
    }
}
