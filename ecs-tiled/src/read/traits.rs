//! What an object says for itself, and what it inherits from its template.

use super::raw;
use crate::limits::{Budget, Exceeded, text_weight};
use crate::tileset::SharedTile;
use crate::{Align, Color, Gid, Properties, Shape, Text};

/// What an object or a template says for itself. `None` or empty means "inherit".
#[derive(Default)]
pub(super) struct Traits {
    pub name: String,
    pub class: String,
    pub size: [f64; 2],
    pub rotation: Option<f64>,
    pub opacity: Option<f64>,
    pub visible: Option<bool>,
    /// Its size is not set yet.
    pub shape: Option<Shape>,
    pub tile: Option<ShownTile>,
    pub properties: Properties,
}

#[derive(Clone)]
pub(super) struct ShownTile {
    pub tile: SharedTile,
    /// As its own file has it. Only the flags count.
    pub flags: Gid,
    /// As the map would number it.
    pub gid: Option<Gid>,
}

impl Traits {
    pub fn inherit(&mut self, template: &Self, budget: &mut Budget) -> Result<(), Exceeded> {
        let names = text_weight(&template.name) + text_weight(&template.class);
        let shape = template.shape.as_ref().map_or(0, Shape::weight);
        budget.spend(names + shape + template.properties.weight())?;
        if self.name.is_empty() {
            self.name.clone_from(&template.name);
        }
        if self.class.is_empty() {
            self.class.clone_from(&template.class);
        }
        if self.size.iter().any(|&side| side <= 0.0) {
            self.size = template.size;
        }
        self.rotation = self.rotation.or(template.rotation);
        self.opacity = self.opacity.or(template.opacity);
        self.visible = self.visible.or(template.visible);
        self.shape = self.shape.take().or_else(|| template.shape.clone());
        self.tile = self.tile.take().or_else(|| template.tile.clone());
        self.properties.inherit(&template.properties);
        Ok(())
    }

    /// The shape at its size, leaving the tile aside.
    pub fn sized_shape(&self) -> Shape {
        let mut shape = self.shape.clone().unwrap_or(Shape::Rectangle { size: [0.0; 2] });
        if let Shape::Rectangle { size }
        | Shape::Ellipse { size }
        | Shape::Capsule { size }
        | Shape::Text { size, .. } = &mut shape
        {
            *size = self.size;
        }
        shape
    }
}

pub(super) fn own_shape(raw: &mut raw::Object) -> Option<Shape> {
    let size = [0.0; 2];
    let points = |points: Vec<raw::Point>| points.into_iter().map(|p| [p.x, p.y]).collect();
    None.or_else(|| raw.text.take().map(|raw| Shape::Text { size, text: Box::new(text(*raw)) }))
        .or_else(|| raw.polygon.take().map(|raw| Shape::Polygon { points: points(raw) }))
        .or_else(|| raw.polyline.take().map(|raw| Shape::Polyline { points: points(raw) }))
        .or_else(|| raw.ellipse.then_some(Shape::Ellipse { size }))
        .or_else(|| raw.capsule.then_some(Shape::Capsule { size }))
        .or_else(|| raw.point.then_some(Shape::Point))
}

fn text(raw: raw::Text) -> Text {
    let align = |name: &str| match name {
        "center" => Align::Center,
        "right" | "bottom" => Align::End,
        "justify" => Align::Justify,
        _ => Align::Start,
    };
    Text {
        content: raw.text,
        font_family: raw.fontfamily,
        pixel_size: raw.pixelsize.unwrap_or(16),
        color: raw.color.parse().unwrap_or(Color::rgb(0, 0, 0)),
        bold: raw.bold,
        italic: raw.italic,
        wrap: raw.wrap,
        horizontal: align(&raw.halign),
        vertical: align(&raw.valign),
    }
}
