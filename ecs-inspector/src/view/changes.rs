//! What the tick on show changed, or the system that was stepped last.

use super::{Scene, lines};
use crate::Inspect;
use crate::time::{Change, Changes};
use crate::value::{Address, Home, parts, same, summary};
use ecs_core::ByName;
use ecs_core::reflect::{Step, Value};
use egui::{ScrollArea, Ui};

/// A line names this many of a value's changed fields.
const MOST_FIELDS: usize = 4;

pub fn show<W: Inspect>(ui: &mut Ui, changes: &mut Changes, scene: &mut Scene<W>) {
    let (timeline, now) = (scene.timeline, scene.timeline.now());
    let before = now.checked_sub(1).and_then(|tick| timeline.at(tick));
    let (cause, old, new, stamp) = match (&scene.systems.stepped, before.zip(timeline.at(now))) {
        (Some((system, old)), _) => (format!("`{system}`"), old, scene.world, old.stamp),
        (_, Some((old, new))) if scene.pace.is_paused() => {
            (format!("tick {now}"), old, &new.world, new.stamp)
        }
        (_, Some(_)) => return drop(ui.weak("Pause, or move in the timeline, to see a tick.")),
        _ if timeline.has_begun() => return drop(ui.weak("The tick before this one is not kept.")),
        _ => return drop(ui.weak("The game has recorded no ticks: see `Inspector::run`.")),
    };
    let is_done = changes.update([old.stamp, stamp], &old.world, new);
    if !is_done {
        ui.ctx().request_repaint();
    }
    ui.weak(format!(
        "Changes by {cause}: {}{}",
        changes.found.len(),
        if is_done { "" } else { "…" }
    ));
    let area = ScrollArea::vertical().auto_shrink(false);
    lines(ui, area, changes.found.len(), |ui, index| {
        let (entity, text) = match changes.found[index] {
            Change::Despawned(entity) => {
                (None, format!("{} despawned", scene.labels.of(&old.world, entity)))
            }
            Change::Spawned(entity) => (Some(entity), "spawned".into()),
            Change::Added(entity, name) => (Some(entity), format!("gained {name}")),
            Change::Removed(entity, name) => (Some(entity), format!("lost {name}")),
            Change::Value(home) => {
                let entity =
                    if let Home::Component(entity, _) = home { Some(entity) } else { None };
                (entity, fields(home, &old.world, new))
            }
        };
        entity.into_iter().for_each(|entity| scene.link(ui, entity));
        ui.label(text);
    });
}

fn fields<W: Inspect>(home: Home, old: &W, new: &W) -> String {
    let (mut address, mut found) = (Address { home, path: Vec::new() }, Vec::new());
    match [old, new].map(|world| world.value(home.place())) {
        [Ok(old), Ok(new)] => compare(&mut address, &old, &new, &mut found),
        _ => found.push(format!("{address} changed")),
    }
    found.join(", ")
}

/// Goes down as far as the two values have the same parts.
fn compare(address: &mut Address, old: &Value, new: &Value, found: &mut Vec<String>) {
    let steps = |value| parts(value).map(|(step, _): (Step, _)| step);
    if found.len() > MOST_FIELDS || same(old, new) {
    } else if found.len() == MOST_FIELDS {
        found.push("…".into());
    } else if steps(old).next().is_some()
        && steps(old).eq(steps(new))
        && !matches!(old, Value::Map(_))
    {
        for ((step, old), (_, new)) in parts(old).zip(parts(new)) {
            address.path.push(step);
            compare(address, old, new, found);
            address.path.pop();
        }
    } else {
        found.push(format!("{address}: {} » {}", summary(old), summary(new)));
    }
}
