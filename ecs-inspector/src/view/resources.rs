//! The resources.

use super::Scene;
use crate::Inspect;
use crate::egui::Ui;
use crate::value::Home;
use ecs_core::ByName;
use ecs_core::reflect::Value;
use std::collections::HashMap;

/// A value is copied whole in every frame that shows it, so one with more parts waits to be asked for.
const MOST_PARTS: usize = 5_000;

#[derive(Default)]
pub struct Resources {
    /// Those that have been too large, and whether the user wants each all the same.
    large: HashMap<&'static str, bool>,
}

impl Resources {
    pub fn show<W: Inspect>(&mut self, ui: &mut Ui, scene: &mut Scene<W>) {
        if W::resource_names().next().is_none() {
            ui.label("The world has no saved resources.");
        }
        for name in W::resource_names() {
            if let Some(is_wanted) = self.large.get_mut(name) {
                ui.checkbox(is_wanted, format!("Show {name}, which is large"));
                if *is_wanted {
                    scene.value(ui, Home::Resource(name));
                }
            } else if scene
                .value(ui, Home::Resource(name))
                .is_some_and(|it| count(&it) > MOST_PARTS)
            {
                self.large.insert(name, false);
            }
        }
    }
}

fn count(value: &Value) -> usize {
    1 + value.parts().map(|(_, part)| count(part)).sum::<usize>()
}
