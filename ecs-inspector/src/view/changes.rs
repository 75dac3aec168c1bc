//! What the tick on show changed, or the system that was stepped last.

use super::{READABLE_CHARS, Scene, lines};
use crate::Inspect;
use crate::egui::{ScrollArea, Ui};
use crate::time::{Change, Changes};
use crate::value::{Address, Home, SUMMARY_CHARS};
use ecs_core::ByName;
use ecs_core::reflect::Value;

/// A line names this many of a value's changed fields.
const MOST_FIELDS: usize = 4;
const READABLE_FIELDS: usize = 1000;

pub fn show<W: Inspect>(ui: &mut Ui, changes: &mut Changes, scene: &mut Scene<W>) {
    let (timeline, now) = (scene.timeline, scene.timeline.now());
    let before = now.checked_sub(1).and_then(|tick| timeline.at(tick));
    let (cause, old, new, stamp) = match (&scene.systems.stepped, before.zip(timeline.at(now))) {
        (Some((system, old)), _) => (format!("`{system}`"), old, scene.world, old.stamp),
        (_, Some((old, new))) if scene.pace.is_paused() => {
            (format!("tick {now}"), old, &new.world, new.stamp)
        }
        (_, Some(_)) => return drop(ui.label("Pause, or move in the timeline, to see a tick.")),
        _ if timeline.has_begun() => {
            return drop(ui.label("The tick before this one is not kept."));
        }
        _ => return drop(ui.label("The game has recorded no ticks: see `Inspector::run`.")),
    };
    let is_done = changes.update([old.stamp, stamp], &old.world, new);
    if !is_done {
        ui.ctx().request_repaint();
    }
    ui.label(format!(
        "Changes by {cause}: {}{}",
        changes.found.len(),
        if is_done { "" } else { "…" }
    ));
    let area = ScrollArea::vertical().auto_shrink(false);
    lines(ui, area, changes.found.len(), |ui, index| {
        let change = &changes.found[index];
        let (entity, text) = match *change {
            Change::Despawned(entity) => {
                (None, format!("{} despawned", scene.labels.of(&old.world, entity)))
            }
            Change::Spawned(entity) => (Some(entity), "spawned".into()),
            Change::Added(entity, name) => (Some(entity), format!("gained {name}")),
            Change::Removed(entity, name) => (Some(entity), format!("lost {name}")),
            Change::Value(ref home) => {
                let fields = fields(home, [&old.world, new], MOST_FIELDS, SUMMARY_CHARS);
                (home.entity(), fields.join(", "))
            }
        };
        let owner = entity.map(|entity| scene.label(entity) + "\n").unwrap_or_default();
        scene.read_button(ui, || match change {
            Change::Value(home) => {
                let fields = fields(home, [&old.world, new], READABLE_FIELDS, READABLE_CHARS);
                format!("{owner}{:.READABLE_CHARS$}", fields.join("\n"))
            }
            _ => format!("{owner}{text}"),
        });
        entity.into_iter().for_each(|entity| scene.link(ui, entity));
        ui.label(text);
    });
}

/// The first `count` parts of a value that changed, with up to `chars` of each side.
fn fields<W: Inspect>(home: &Home, worlds: [&W; 2], count: usize, chars: usize) -> Vec<String> {
    let name = Address { home: home.clone(), path: Vec::new() };
    let [Ok(old), Ok(new)] = worlds.map(|world| world.value(home.place())) else {
        return vec![format!("{name} changed")];
    };
    let side = |value: Option<&Value>| value.map_or("absent".into(), |it| format!("{it:.chars$}"));
    let parts = old.unlike_parts(&new);
    let lines = (parts.iter().take(count))
        .map(|part| format!("{name}{}: {} » {}", part.path, side(part.ours), side(part.theirs)));
    let more = (parts.len() > count).then(|| format!("and {} more", parts.len() - count));
    lines.chain(more).collect()
}
