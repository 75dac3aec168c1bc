//! Lists, tuples and maps, a page at a time.

use super::Editor;
use crate::egui::{Slider, Ui};
use crate::value::{number, summary};
use crate::widget::small_button;
use ecs_core::reflect::{Step, TypeShape, Value};
use std::ops::Range;

const PAGE: usize = 32;

impl Editor<'_> {
    pub(super) fn list_head(&mut self, ui: &mut Ui, items: &[Value]) {
        if self.can_resize() && self.count_and_add(ui, items.len()) {
            // Inside a type that hides its shape, the last item is the only pattern.
            let next = match (self.shape(), items.last()) {
                (TypeShape::Any | TypeShape::Unknown, Some(last)) => Some(last.clone()),
                _ => self.start(Step::Index(items.len())),
            };
            next.into_iter().for_each(|next| self.set(Value::Seq([items, &[next]].concat())));
        }
    }

    pub(super) fn list_body(&mut self, ui: &mut Ui, items: &[Value]) {
        let (can_resize, mut doomed) = (self.can_resize(), None);
        for index in self.page(ui, items.len()) {
            self.at(Step::Index(index), |item| {
                item.row(ui, index.to_string(), &items[index], |item, ui| {
                    doomed = doomed.or((can_resize && item.remove_button(ui)).then_some(index));
                });
            });
        }
        doomed.into_iter().for_each(|index| self.set(Value::Seq(without(items, index))));
    }

    pub(super) fn map_head(&mut self, ui: &mut Ui, entries: &[(Value, Value)]) {
        if *self.shape() != TypeShape::Map || !self.count_and_add(ui, entries.len()) {
            return;
        }
        let Some(value) = self.start(Step::Entry(entries.len())) else { return };
        match self.free_key(entries) {
            Some(key) => self.set(Value::Map([entries, &[(key, value)]].concat())),
            None => self.refuse("a new entry's key is taken: change that key first"),
        }
    }

    /// The fields of a flattened struct come as a map too, but their keys are fixed.
    pub(super) fn map_body(&mut self, ui: &mut Ui, entries: &[(Value, Value)]) {
        let (is_map, mut doomed) = (*self.shape() == TypeShape::Map, None);
        for index in self.page(ui, entries.len()) {
            let (key, value) = &entries[index];
            let name = if let Value::Text(text) = key { text.clone() } else { summary(key) };
            let salt = ecs_core::checksum_of(key).ok();
            if is_map {
                self.at_as(Step::Key(index), ("key", salt), |it| {
                    it.row(ui, "key", key, |it, ui| {
                        doomed = doomed.or(it.remove_button(ui).then_some(index));
                    });
                });
            }
            self.at_as(Step::Entry(index), salt, |it| it.row(ui, name, value, |_, _| {}));
        }
        doomed.into_iter().for_each(|index| self.set(Value::Map(without(entries, index))));
    }

    fn free_key(&mut self, entries: &[(Value, Value)]) -> Option<Value> {
        let is_free = |key: &Value| entries.iter().all(|entry| !entry.0.same(key));
        let start = self.at(Step::Key(0), |key| key.ty.start(&key.address.path))?;
        let others: Vec<_> = match self.at(Step::Key(0), |key| key.shape().clone()) {
            TypeShape::Int(_) => {
                let last = entries.iter().filter_map(|entry| number(&entry.0)).fold(0.0, f64::max);
                vec![Value::Int((last as i128).saturating_add(1))]
            }
            TypeShape::Enum(_, variants) => {
                variants.iter().map(|it| Value::variant(it.name, Value::Unit)).collect()
            }
            _ => Vec::new(),
        };
        [start].into_iter().chain(others).find(is_free)
    }

    fn can_resize(&mut self) -> bool {
        !matches!(self.shape(), TypeShape::Tuple(..))
    }

    fn count_and_add(&self, ui: &mut Ui, count: usize) -> bool {
        ui.label(if count == 1 { "1 item".into() } else { format!("{count} items") });
        small_button(ui, "+", || format!("Add to {}", self.address))
    }

    pub fn remove_button(&self, ui: &mut Ui) -> bool {
        small_button(ui, "×", || format!("Remove {}", self.address))
    }

    /// The items to lay out, under a slider that chooses them if there are many.
    fn page(&self, ui: &mut Ui, len: usize) -> Range<usize> {
        if len <= PAGE {
            return 0..len;
        }
        let id = self.id.with("page");
        let mut first = ui.data(|data| data.get_temp(id)).unwrap_or(0).min(len - PAGE);
        ui.add(Slider::new(&mut first, 0..=len - PAGE).smart_aim(false).text("first shown"));
        ui.data_mut(|data| data.insert_temp(id, first));
        first..first + PAGE
    }
}

fn without<T: Clone>(items: &[T], index: usize) -> Vec<T> {
    [&items[..index], &items[index + 1..]].concat()
}
