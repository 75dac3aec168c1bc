//! Numbers and text. What is typed counts once Enter is pressed or the field is left.

use super::Editor;
use crate::value::{number, summary};
use ecs_core::reflect::{TypeShape, Value};
use egui::{DragValue, Event, Id, Key, Response, TextEdit, Ui};
use std::cell::Cell;

/// What the user did to a number.
pub enum Entry {
    Typed(String),
    /// Dragged, or nudged with an arrow key.
    Moved(f64),
}

/// A `DragValue` that shows `text` and gives back what was typed, as it would round both to `f64`.
pub fn number_box(ui: &mut Ui, text: &str, value: f64, speed: f64) -> (Response, Option<Entry>) {
    let id = ui.next_auto_id();
    let was_typed_in = note_typing(ui, id);
    let (typed, mut moved) = (Cell::new(None), value);
    let field = DragValue::new(&mut moved).speed(speed).update_while_editing(false);
    let response = ui.add(field.custom_formatter(|_, _| text.into()).custom_parser(|text| {
        typed.set(Some(text.trim().to_owned()));
        None
    }));
    let typed = typed.take().filter(|_| was_typed_in).map(Entry::Typed);
    (response, typed.or((moved != value).then_some(Entry::Moved(moved))))
}

/// Whether text has been typed into a field since it got the focus. The game may change the value
/// meanwhile, and a field that was only clicked must not put the old one back.
pub fn note_typing(ui: &Ui, id: Id) -> bool {
    let is_typing = |event: &Event| match event {
        Event::Key { key, .. } => matches!(key, Key::Backspace | Key::Delete),
        _ => matches!(event, Event::Text(_) | Event::Paste(_) | Event::Cut | Event::Ime(_)),
    };
    let mark = id.with("typed");
    let was_typed_in = ui.data_mut(|data| data.remove_temp::<bool>(mark)).is_some();
    let has_focus = ui.memory(|memory| memory.has_focus(id));
    let typed = was_typed_in || has_focus && ui.input(|input| input.events.iter().any(is_typing));
    if typed && has_focus {
        ui.data_mut(|data| data.insert_temp(mark, true));
    }
    typed
}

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
        if !crate::value::same(&new, value) {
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
