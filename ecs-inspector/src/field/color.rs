//! Colours, known by their shape.

use crate::egui::{Id, Ui};
use crate::value::number;
use ecs_core::reflect::{Step, Value};

/// A colour's three or four channels as sRGB bytes, not premultiplied.
pub struct Channels {
    bytes: [u8; 4],
    has_alpha: bool,
}

impl Channels {
    /// A struct of `r`, `g`, `b` and perhaps `a`, or a tuple whose type `is_named_color`. Integers go
    /// up to 255, and floats to 1.
    pub fn of(value: &Value, is_named_color: bool) -> Option<Self> {
        const NAMES: [&str; 4] = ["red", "green", "blue", "alpha"];
        let count = value.parts().take(5).count();
        if !(3..=4).contains(&count) {
            return None;
        }
        let mut bytes = [u8::MAX; 4];
        for (((step, part), name), byte) in value.parts().zip(NAMES).zip(&mut bytes) {
            let fits = match step {
                Step::Field(field) => field == name || field == &name[..1],
                _ => is_named_color && matches!(step, Step::Index(_)),
            };
            let level = number(part)? * if let Value::Int(_) = part { 1.0 } else { 255.0 };
            *byte = (fits && (0.0..=255.0).contains(&level)).then_some(level.round() as u8)?;
        }
        Some(Self { bytes, has_alpha: count == 4 })
    }

    /// Gives the value with the channels that the user changed. The others keep every digit.
    pub fn edit(self, ui: &mut Ui, name: Id, value: &Value) -> Option<Value> {
        let mut bytes = self.bytes;
        let response = match bytes.first_chunk_mut() {
            Some(rgb) if !self.has_alpha => ui.color_edit_button_srgb(rgb),
            _ => ui.color_edit_button_srgba_unmultiplied(&mut bytes),
        };
        let digits = &format!("{:08x}", u32::from_be_bytes(self.bytes))[..];
        ui.label(format!("#{}", if self.has_alpha { digits } else { &digits[..6] }));
        if !response.labelled_by(name).changed() || bytes == self.bytes {
            return None;
        }
        let mut color = value.clone();
        for ((step, _), (old, new)) in value.parts().zip(self.bytes.into_iter().zip(bytes)) {
            match color.at_mut(&[step])? {
                _ if old == new => {}
                Value::F32(level) => *level = f32::from(new) / 255.0,
                Value::F64(level) => *level = f64::from(new) / 255.0,
                level => *level = Value::Int(new.into()),
            }
        }
        Some(color)
    }
}
