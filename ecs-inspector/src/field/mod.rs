//! A fitting widget for each part of a value. It reads a copy, and only asks for edits.

mod collection;
mod color;
mod custom;
mod number_box;
mod scalar;
mod types;

pub use number_box::{Entry, number_box};
pub use types::Fields;

use crate::action::{Action, Notice};
use crate::edit::Edit;
use crate::egui::collapsing_header::CollapsingState;
use crate::egui::{ComboBox, Id, Response, RichText, Ui};
use crate::value::{Address, left_out, number, summary};
use crate::version::scope;
use crate::widget::{fold_button, is_toggled, small_button};
use ecs_core::Entity;
use ecs_core::reflect::{Step, TypeInfo, TypeShape, Value};

/// Names are padded to this many points, so that most values line up.
const NAME_WIDTH: f32 = 84.0;
/// A longer list or map starts closed.
const OPEN_ITEMS: usize = 8;

/// Lays out one component, resource or template component.
pub struct Editor<'a> {
    pub address: Address,
    pub ty: TypeInfo,
    pub fields: &'a mut Fields,
    pub label: &'a dyn Fn(Entity) -> String,
    pub actions: &'a mut Vec<Action>,
    /// Stays the same for a part while others come and go, so that it keeps the focus or a drag.
    pub id: Id,
    /// The name that stands before the part.
    pub name: Id,
}

/// How a value is laid out.
enum Look {
    Custom(usize),
    Color(color::Channels),
    /// A few numbers on one line.
    Vector,
    Plain,
}

impl Editor<'_> {
    /// A line for the value, with `extra` at its end, and under it the parts that do not fit there.
    pub fn row(
        &mut self,
        ui: &mut Ui,
        name: impl Into<RichText>,
        value: &Value,
        extra: impl FnOnce(&mut Self, &mut Ui),
    ) {
        let filled;
        let mut value = value;
        if *value == Value::Absent {
            filled = left_out(&self.ty, &self.address.path);
            value = &filled;
        }
        let mut fold = self.body_rows(value).map(|rows| {
            CollapsingState::load_with_default_open(ui.ctx(), self.id, rows <= OPEN_ITEMS)
        });
        let name = name.into();
        scope(ui, self.id.with("line"), |ui| {
            ui.horizontal_wrapped(|ui| {
                fold_button(ui, fold.as_mut(), name.text());
                let name = ui.label(name);
                ui.add_space((NAME_WIDTH - name.rect.width()).max(0.0));
                self.name = name.id;
                self.head(ui, value);
                extra(self, ui);
            });
        });
        if let Some(fold) = fold {
            if fold.is_open() {
                ui.indent(self.id, |ui| self.body(ui, value));
            }
            fold.store(ui.ctx());
        }
    }

    fn at<T>(&mut self, step: Step, work: impl FnOnce(&mut Self) -> T) -> T {
        self.at_as(step, step, work)
    }

    /// Works on a part, whose widgets are known by `salt`.
    fn at_as<T>(
        &mut self,
        step: Step,
        salt: impl std::hash::Hash + std::fmt::Debug,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.id;
        self.id = outer.with(salt);
        self.address.path.push(step);
        let result = work(self);
        self.address.path.pop();
        self.id = outer;
        result
    }

    fn shape(&mut self) -> &TypeShape {
        &self.fields.facts(&self.address, &self.ty).shape
    }

    fn set(&mut self, value: Value) {
        self.actions.push(Action::Edit(Edit::Set(self.address.clone(), value)));
    }

    fn refuse(&mut self, why: impl std::fmt::Display) {
        self.actions.push(Action::Tell(Notice::Refusal(format!("in `{}`: {why}", self.address))));
    }

    /// What a new part starts as. If there is nothing to give, the user is told.
    fn start(&mut self, step: Step) -> Option<Value> {
        let start = self.at(step, |part| part.ty.start(&part.address.path));
        if start.is_none() {
            self.refuse("the type does not say what such a value looks like");
        }
        start
    }

    fn look(&mut self, value: &Value) -> Look {
        let facts = self.fields.facts(&self.address, &self.ty);
        let is_fixed = match value {
            Value::Struct(fields) => fields.iter().all(|field| field.0.len() == 1),
            Value::Seq(_) => matches!(facts.shape, TypeShape::Tuple(..)),
            _ => false,
        };
        let is_numeric = || value.parts().all(|(_, part)| number(part).is_some());
        if let Some(widget) = facts.widget {
            Look::Custom(widget)
        } else if let Some(channels) = color::Channels::of(value, facts.is_named_color) {
            Look::Color(channels)
        } else if is_fixed && (2..=4).contains(&value.parts().count()) && is_numeric() {
            Look::Vector
        } else {
            Look::Plain
        }
    }

    /// `None` if the value fits on its line. A struct counts as short, however many fields it has,
    /// unless a widget stands for it: then its fields are there only for those who ask.
    fn body_rows(&mut self, value: &Value) -> Option<usize> {
        match (self.look(value), value) {
            (Look::Color(_), _) | (Look::Custom(_), Value::Struct(_)) => Some(usize::MAX),
            (Look::Plain, Value::Some(content)) => self.at(Step::Some, |it| it.body_rows(content)),
            (Look::Plain, Value::Variant(name, data)) => {
                self.at(Step::Variant(name), |it| it.body_rows(data))
            }
            (Look::Plain, Value::Struct(fields)) => (!fields.is_empty()).then_some(0),
            (Look::Plain, Value::Seq(items)) => (!items.is_empty()).then_some(items.len()),
            (Look::Plain, Value::Map(entries)) => (!entries.is_empty()).then_some(entries.len()),
            _ => None,
        }
    }

    fn head(&mut self, ui: &mut Ui, value: &Value) {
        match (self.look(value), value) {
            (Look::Custom(widget), _) => self.custom(ui, widget, value),
            (Look::Color(channels), _) => {
                channels.edit(ui, self.name, value).into_iter().for_each(|color| self.set(color));
            }
            (Look::Vector, _) => value.parts().for_each(|(step, part)| {
                if let Step::Field(name) = step {
                    self.name = ui.label(name).id;
                }
                self.at(step, |it| it.head(ui, part));
            }),
            (_, &Value::Bool(flag)) => {
                if is_toggled(ui, flag, || self.address.to_string()) {
                    self.set(Value::Bool(!flag));
                }
            }
            (_, Value::Text(text)) => self.text(ui, text),
            (_, &Value::Entity(entity)) => self.link(ui, entity),
            (_, Value::None | Value::Some(_)) => self.option(ui, value),
            (_, Value::Variant(name, data)) => self.variant(ui, name, data),
            (_, Value::Seq(items)) => self.list_head(ui, items),
            (_, Value::Map(entries)) => self.map_head(ui, entries),
            (_, Value::Unit | Value::Struct(_)) => {}
            (_, Value::Absent) => drop(ui.label("not written")),
            _ if number(value).is_some() => self.number(ui, value),
            _ => drop(ui.label(summary(value))),
        }
    }

    fn body(&mut self, ui: &mut Ui, value: &Value) {
        match value {
            Value::Some(content) => self.at(Step::Some, |it| it.body(ui, content)),
            Value::Variant(name, data) => self.at(Step::Variant(name), |it| it.body(ui, data)),
            Value::Struct(fields) => fields.iter().for_each(|(name, field)| {
                self.at(Step::Field(name), |it| it.row(ui, *name, field, |_, _| {}));
            }),
            Value::Seq(items) => self.list_body(ui, items),
            Value::Map(entries) => self.map_body(ui, entries),
            _ => {}
        }
    }

    fn link(&mut self, ui: &mut Ui, entity: Entity) {
        if ui.link((self.label)(entity)).clicked() && entity != Entity::DANGLING {
            self.actions.push(Action::Select(entity));
        }
        if small_button(ui, "Pick", || format!("Pick {}", self.address)) {
            let unset = Value::Entity(Entity::DANGLING);
            self.actions.push(Action::Pick(Edit::Set(self.address.clone(), unset)));
        }
    }

    fn option(&mut self, ui: &mut Ui, value: &Value) {
        let was_some = *value != Value::None;
        let is_some = was_some != is_toggled(ui, was_some, || format!("{} is Some", self.address));
        match value {
            Value::Some(_) if !is_some => self.set(Value::None),
            Value::Some(content) => self.at(Step::Some, |it| it.head(ui, content)),
            _ if !is_some => drop(ui.label("None")),
            _ => self.start(Step::Some).into_iter().for_each(|it| self.set(Value::Some(it.into()))),
        }
    }

    fn variant(&mut self, ui: &mut Ui, current: &'static str, data: &Value) {
        let mut chosen = current;
        let menu = ComboBox::from_id_salt(self.id).selected_text(current).show_ui(ui, |ui| {
            if let TypeShape::Enum(_, variants) = self.shape() {
                for variant in variants {
                    ui.selectable_value(&mut chosen, variant.name, variant.name);
                }
            }
        });
        menu.response.labelled_by(self.name);
        self.at(Step::Variant(current), |it| it.head(ui, data));
        if chosen != current
            && let Some(data) = self.start(Step::Variant(chosen))
        {
            self.set(Value::variant(chosen, data));
        }
    }

    fn offer_plot(&mut self, response: &Response) {
        response.context_menu(|ui| {
            if ui.button("Plot over time").clicked() {
                self.actions.push(Action::Plot(self.address.clone()));
            }
        });
    }
}
