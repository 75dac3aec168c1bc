//! Numbers and text. What is typed counts once Enter is pressed or the field is left.

use super::Editor;
use super::number_box::{Entry, number_box};
use crate::egui::{Key, TextEdit, Ui};
use crate::value::{non_finite, number, summary};
use ecs_core::reflect::{TypeShape, Value};

impl Editor<'_> {
    pub(super) fn number(&mut self, ui: &mut Ui, value: &Value) {
        let near = number(value).filter(|near| near.is_finite()).unwrap_or(0.0);
        let speed = match value {
            Value::F32(_) | Value::F64(_) => (near.abs() / 200.0).max(0.01),
            _ => (near.abs() / 200.0).max(0.25),
        };
        // An arrow key moves an integer by `speed`, which must come to a whole step.
        let has_focus = ui.memory(|memory| memory.has_focus(ui.next_auto_id()));
        let speed = if has_focus && matches!(value, Value::Int(_)) { 1.0 } else { speed };
        let (response, entry) = number_box(ui, &summary(value), near, speed);
        self.offer_plot(&response.labelled_by(self.name));
        let new = match (entry, value) {
            (None, _) | (Some(Entry::Moved(_)), Value::Huge(_)) => return,
            (Some(Entry::Typed(text)), _) => match parse(&text, value) {
                Ok(new) => new,
                Err(kind) => return self.refuse(format_args!("`{text}` is not {kind}")),
            },
            (Some(Entry::Moved(to)), &Value::Int(old)) => {
                let new = old.saturating_add((to.round() - near) as i128);
                Value::Int(match self.shape() {
                    TypeShape::Int(integer) => new.clamp(integer.min, integer.max),
                    _ => new,
                })
            }
            (Some(Entry::Moved(to)), Value::F32(_)) => Value::F32(to as f32),
            (Some(Entry::Moved(to)), _) => Value::F64(to),
        };
        if non_finite(&new) > 0 {
            self.refuse("a number must be finite");
        } else if !new.same(value) {
            self.set(new);
        }
    }

    pub(super) fn text(&mut self, ui: &mut Ui, current: &str) {
        let id = self.id.with("text");
        let draft = ui.data_mut(|data| data.remove_temp::<String>(id));
        let (had_draft, mut text) = (draft.is_some(), draft.unwrap_or_else(|| current.into()));
        let field = match current.contains('\n') {
            true => TextEdit::multiline(&mut text).desired_rows(2),
            false => TextEdit::singleline(&mut text),
        };
        let width = (ui.available_size_before_wrap().x - 40.0).clamp(80.0, 220.0);
        let response = ui.add(field.id(id).desired_width(width)).labelled_by(self.name);
        if !had_draft && !response.changed() {
            return;
        }
        if response.has_focus() {
            ui.data_mut(|data| data.insert_temp(id, text));
        } else if response.lost_focus()
            && text != current
            && !ui.input(|input| input.key_pressed(Key::Escape))
        {
            self.set(Value::Text(text));
        }
    }
}

/// Reads a number of the same kind as `like`, or names that kind.
fn parse(text: &str, like: &Value) -> Result<Value, &'static str> {
    let text = text.replace('_', "");
    // Rust reads a number that is too large as infinity, which only the word should give.
    let is_meant = |is_finite: bool| is_finite || !text.contains(|it: char| it.is_ascii_digit());
    match like {
        Value::F32(_) => (text.parse().ok().filter(|it: &f32| is_meant(it.is_finite())))
            .map(Value::F32)
            .ok_or("a number that fits an f32"),
        Value::F64(_) => (text.parse().ok().filter(|it: &f64| is_meant(it.is_finite())))
            .map(Value::F64)
            .ok_or("a number that fits an f64"),
        _ => (text.parse().map(Value::Int).or_else(|_| text.parse().map(Value::Huge)))
            .map_err(|_| "a whole number"),
    }
}
