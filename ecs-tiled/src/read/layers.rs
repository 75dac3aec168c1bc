//! What a layer inherits from the groups around it.

use super::raw;
use crate::limits::{Budget, Exceeded, text_weight};
use crate::linear::{add, mul};
use crate::{Color, Layer};
use std::mem::take;

/// Takes what every sort of layer has out of `raw`. `around` sums up the enclosing groups.
pub(super) fn inside(
    around: &Layer,
    raw: &mut raw::Layer,
    index: usize,
    budget: &mut Budget,
) -> Result<Layer, Exceeded> {
    budget.spend(around.groups.iter().map(|name| 1 + text_weight(name)).sum())?;
    let offset = [raw.offsetx, raw.offsety];
    let tint = raw.tintcolor.as_deref().and_then(|color| color.parse().ok());
    Ok(Layer {
        name: take(&mut raw.name),
        class: take(&mut raw.class),
        groups: around.groups.clone(),
        offset: add(around.offset, around.projection.step_to_map(offset)),
        screen_offset: add(around.screen_offset, offset),
        visible: around.visible && raw.visible.unwrap_or(true),
        opacity: around.opacity * raw.opacity.unwrap_or(1.0),
        tint: around.tint.times(tint.unwrap_or(Color::WHITE)),
        parallax: mul(around.parallax, [raw.parallaxx, raw.parallaxy].map(|f| f.unwrap_or(1.0))),
        index,
        properties: take(&mut raw.properties.values),
        projection: around.projection,
    })
}
