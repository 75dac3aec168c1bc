//! The colours that the editor draws each class's objects in.

use crate::Color;
use serde_json::Value as Json;
use std::collections::HashSet;

/// What Tiled gives a class that has no colour, and saves as if it had been chosen.
const EDITORS_GREY: Color = Color::rgb(0xa0, 0xa0, 0xa4);

fn color_of(class: &Json) -> Option<Color> {
    class["color"].as_str()?.parse().ok().filter(|&color| color != EDITORS_GREY)
}

/// Colours the classes that have no colour yet: as the game chose, or else, if they are new, with
/// one that no other class has.
pub(super) fn paint(types: &mut [Json], first_new: usize, chosen: impl Fn(&str) -> Option<Color>) {
    for class in types.iter_mut().filter(|class| color_of(class).is_none()) {
        if let Some(color) = class["name"].as_str().and_then(&chosen) {
            class["color"] = color.to_string().into();
        }
    }
    let taken: HashSet<_> = types.iter().filter_map(color_of).collect();
    let free = (0..u16::MAX).map(palette).filter(|color| !taken.contains(color));
    let mut new = Vec::from_iter(types[first_new..].iter_mut());
    new.retain(|custom| custom["type"] == "class" && custom["color"].is_null());
    // The first colours are the furthest apart, and only archetypes are seen on the map.
    new.sort_by_key(|class| class["useAs"][0] != "object");
    for (class, color) in new.into_iter().zip(free) {
        class["color"] = color.to_string().into();
    }
}

/// Hues a golden angle apart, in three shades that all show on a dark or a light map.
fn palette(index: u16) -> Color {
    let hue = (f64::from(index) * 0.381_966).fract() * 6.0;
    let (high, low) = [(240.0, 40.0), (250.0, 130.0), (170.0, 20.0)][usize::from(index / 8 % 3)];
    let [r, g, b] = [5.0, 3.0, 1.0].map(|start: f64| {
        let sector = (start + hue) % 6.0;
        (high - (high - low) * sector.min(4.0 - sector).clamp(0.0, 1.0)) as u8
    });
    Color::rgb(r, g, b)
}
