//! A number that can be dragged or typed, with no digit lost.

use crate::egui::{DragValue, Event, Id, Key, Response, Ui, emath};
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
    // The dragging is done here. egui 0.33's own looks for a round number in a way that, next to a power
    // of ten, panics in a debug build and jumps in a release build.
    let own_speed = if ui.ctx().is_being_dragged(id) { 0.0 } else { speed };
    let field = DragValue::new(&mut moved).speed(own_speed).update_while_editing(false);
    let response = ui.add(field.custom_formatter(|_, _| text.into()).custom_parser(|text| {
        typed.set(Some(text.trim().to_owned()));
        None
    }));
    let moved = dragged_to(ui, &response, value, speed).unwrap_or(moved);
    let typed = typed.take().filter(|_| was_typed_in).map(Entry::Typed);
    (response, typed.or((moved != value).then_some(Entry::Moved(moved))))
}

/// Where a drag has taken the number in this frame, with no more decimals than one point is worth.
fn dragged_to(ui: &Ui, response: &Response, value: f64, speed: f64) -> Option<f64> {
    let mark = response.id.with("unrounded");
    let earlier = ui.data_mut(|data| data.remove_temp::<f64>(mark));
    if !response.dragged() {
        return None;
    }
    let speed = if ui.input(|input| input.modifiers.shift) { speed / 10.0 } else { speed };
    let points = response.drag_delta().x - response.drag_delta().y;
    let unrounded = earlier.unwrap_or(value) + f64::from(points) * speed;
    ui.data_mut(|data| data.insert_temp(mark, unrounded));
    let decimals = (-speed.log10()).ceil().max(0.0) as usize;
    // Adding zero turns a negative zero into the plain one.
    (points != 0.0).then(|| emath::round_to_decimals(unrounded, decimals) + 0.0)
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
