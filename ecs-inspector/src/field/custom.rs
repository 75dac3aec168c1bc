//! The game's own widgets, which may change a value only when the user does something.

use super::Editor;
use super::number_box::note_typing;
use crate::egui::{Event, InputState, Ui};
use crate::value::{non_finite, number};
use crate::widget::error_label;
use ecs_core::reflect::Value;

impl Editor<'_> {
    pub(super) fn custom(&mut self, ui: &mut Ui, widget: usize, value: &Value) {
        let (response, edited) = match self.fields.widget(widget)(ui, value) {
            Ok((response, edited)) => (response.labelled_by(self.name), edited),
            Err(error) => return error_label(ui, error.to_string()),
        };
        if number(value).is_some() {
            self.offer_plot(&response);
        }
        // A `DragValue` that holds a NaN, or a number outside its range, changes it in every frame. From
        // such a restless widget, a change counts only while the user is at that very widget.
        let mark = self.id.with("restless");
        let was_restless = ui.data_mut(|data| data.remove_temp::<bool>(mark)).is_some();
        let is_in_use = response.dragged() || response.clicked() || response.has_focus();
        let was_typed_in = note_typing(ui, response.id);
        let is_meant = match response.lost_focus() {
            // A `DragValue` reads its rounded text back on losing the focus, typed in or not.
            true => was_typed_in,
            false => ui.input(is_active) && (is_in_use || !was_restless),
        };
        match edited {
            Some(new) if is_meant && non_finite(&new) > non_finite(value) => {
                self.refuse("a number must be finite");
            }
            Some(new) if is_meant => self.set(new),
            Some(_) => ui.data_mut(|data| {
                data.insert_temp(mark, true);
            }),
            None => {}
        }
    }
}

/// Whether the user does more in this frame than move the pointer.
fn is_active(input: &InputState) -> bool {
    let is_act = |event: &Event| !matches!(event, Event::PointerMoved(_) | Event::MouseMoved(_));
    input.pointer.any_down() || input.events.iter().any(is_act)
}
