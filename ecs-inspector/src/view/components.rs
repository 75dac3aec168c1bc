//! The selected entity.

use super::list::menu;
use super::{Scene, scrolled};
use crate::Inspect;
use crate::action::{Action, Notice};
use crate::edit::Edit;
use crate::egui::Ui;
use crate::value::Home;
use crate::widget::fold_button;
use ecs_core::reflect::Value;
use ecs_core::{ByName, ComponentInfo, Entity, Mask};

/// A transient component's text is cut off here.
const DEBUG_CHARS: usize = 400;

pub fn show<W: Inspect>(ui: &mut Ui, scene: &mut Scene<W>, selected: Option<Entity>) {
    let Some(entity) = selected else {
        ui.label("Select an entity to see its components.");
        return;
    };
    let Some(mask) = scene.world.mask(entity) else {
        ui.label(format!("Entity {entity} is not alive."));
        return;
    };
    ui.horizontal_wrapped(|ui| {
        menu(ui, "Add component", |ui| {
            let saved = W::components().iter().filter(|it| !it.is_transient() && !it.is_local());
            for info in saved.filter(|info| mask.iter().all(|had| had.index() != info.index())) {
                if ui.button(info.name()).clicked() {
                    scene.actions.push(add(scene.world, entity, info));
                }
            }
        });
        if ui.button("Duplicate").clicked() {
            scene.edit(Edit::Duplicate(entity));
        }
        if ui.button("Despawn").clicked() {
            scene.edit(Edit::Despawn(entity));
        }
        ui.strong(format!("Selected: {}", scene.label(entity)));
    });
    scrolled(ui, |ui| {
        for info in mask.iter() {
            if info.is_transient() || info.is_local() {
                ui.horizontal_wrapped(|ui| unsaved(ui, scene.world, entity, info));
            } else {
                scene.value(ui, Home::Component(entity, info.name()));
            }
        }
    });
}

fn unsaved<W: Inspect>(ui: &mut Ui, world: &W, entity: Entity, info: &ComponentInfo) {
    fold_button(ui, None, "");
    ui.strong(info.name());
    ui.label(if info.is_local() { "local" } else { "transient" });
    if let Some(value) = world.transient(entity, info.name()) {
        let text = format!("{value:?}");
        let more = if text.chars().nth(DEBUG_CHARS).is_some() { "…" } else { "" };
        ui.label(format!("{text:.DEBUG_CHARS$}{more}"));
    }
}

/// A new component starts as its type suggests. Another entity's value serves for a type that has no
/// suggestion, or no `Default` and so perhaps no use for zeros.
fn add<W: Inspect>(world: &W, entity: Entity, info: &ComponentInfo) -> Action {
    let name = info.name();
    let ty = W::type_at(Home::Component(entity, name).place()).ok();
    let start = ty.as_ref().and_then(|ty| ty.start(&[]));
    let borrowed = || -> Option<Value> {
        let other = world.query_mask(Mask::named(name)?).next()?;
        world.value(Home::Component(other, name).place()).ok()
    };
    let is_trusted = info.is_relation() || ty.is_some_and(|ty| ty.default_value().is_some());
    let start = if is_trusted { start } else { borrowed().or(start) };
    match start.map(|start| if info.is_unique() { unused(world, name, start) } else { start }) {
        Some(value) if info.is_relation() => Action::Pick(Edit::Add(entity, name, value)),
        Some(value) => Action::Edit(Edit::Add(entity, name, value)),
        None => Action::Tell(Notice::Refusal(format!(
            "`{name}` has no `Default` to start from, and no entity has one to copy"
        ))),
    }
}

/// A unique component's first value must be one that nobody has, or the user could not add it. So its
/// first number or text is made larger than any other holder's.
fn unused<W: Inspect>(world: &W, name: &'static str, mut start: Value) -> Value {
    let holders = Mask::named(name).into_iter().flat_map(|mask| world.query_mask(mask));
    let taken: Vec<_> =
        holders.filter_map(|it| world.value(Home::Component(it, name).place()).ok()).collect();
    if !taken.iter().any(|value| value.same(&start)) {
        return start;
    }
    let mut path = Vec::new();
    while let Some((step, _)) = start.at(&path).and_then(|part| part.parts().next()) {
        path.push(step);
    }
    for other in taken.iter().filter_map(|value| value.at(&path)) {
        match (start.at_mut(&path), other) {
            (Some(Value::Int(own)), Value::Int(other)) => *own = other.saturating_add(1).max(*own),
            (Some(Value::Text(own)), Value::Text(other)) if *own <= *other => {
                *own = format!("{other}+");
            }
            _ => {}
        }
    }
    start
}
