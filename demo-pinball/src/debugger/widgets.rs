//! Pinball's own names and widgets in the inspector.

use demo_shell::egui::{DragValue, Response, Ui};
use ecs_core::prelude::*;
use glam::Vec2;

use crate::World;
use crate::components::{Name, Transform};

/// The components that say most about what an entity is, most telling first.
const KINDS: &[&str] = &[
    "ball",
    "rigid_body",
    "table",
    "flipper",
    "plunger",
    "kicker",
    "drop_target",
    "spinner",
    "hole",
    "ramp",
    "drain",
    "gate",
    "field",
    "bank",
    "animator",
    "collider",
    "sensor",
    "light",
    "caption",
    "popup",
    "switch",
    "picture",
    "backdrop",
    "sprite",
];

/// As `bumper 1 (kicker #12)`, with the name and id that it has in Tiled.
pub(super) fn label(world: &World, entity: Entity) -> Option<String> {
    let kind = KINDS.iter().find(|&kind| world.component_names(entity).any(|name| name == *kind));
    let kind = kind.copied().unwrap_or("object");
    Some(match world.get::<Name>(entity) {
        Some(Name { id, text }) if text.is_empty() => format!("{kind} #{id}"),
        Some(Name { id, text }) => format!("{text} ({kind} #{id})"),
        None => kind.into(),
    })
}

/// Shows the rotation in degrees, where the component has its cosine and sine.
pub(super) fn transform(ui: &mut Ui, transform: &mut Transform) -> Response {
    let mut degrees = transform.rotation.to_angle().to_degrees();
    let Vec2 { x, y } = &mut transform.position;
    let fields = [
        DragValue::new(x).prefix("x "),
        DragValue::new(y).prefix("y "),
        DragValue::new(&mut degrees).suffix("°"),
    ];
    let [x, y, angle] = fields.map(|it| ui.add(it.max_decimals(2).update_while_editing(false)));
    if angle.changed() {
        transform.rotation = Vec2::from_angle(degrees.to_radians());
    }
    [x, y].into_iter().find(|it| it.changed() || it.has_focus() || it.lost_focus()).unwrap_or(angle)
}
