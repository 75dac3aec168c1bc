//! What is known of the type at each place, and the game's own widgets.

use crate::egui::{Response, Ui};
use crate::value::{Address, Home};
use ecs_core::reflect::{Step, TypeInfo, TypeShape, Value, ValueError};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::HashMap;

/// Paging through a huge list would otherwise leave an entry for each item.
const MOST_FACTS: usize = 1 << 14;

/// Gives the new value, if the user changed it.
type Widget =
    dyn Fn(&mut Ui, &Value) -> Result<(Response, Option<Value>), ValueError> + Send + Sync;

pub struct Facts {
    pub shape: TypeShape,
    pub widget: Option<usize>,
    pub is_named_color: bool,
}

#[derive(Default)]
pub struct Fields {
    /// Each with the name of its type.
    widgets: Vec<(&'static str, Box<Widget>)>,
    /// Probing a type is too slow to do in every frame.
    facts: HashMap<(Home, Vec<Step>), Facts>,
}

impl Fields {
    pub fn add_widget<T: Serialize + DeserializeOwned>(
        &mut self,
        widget: impl Fn(&mut Ui, &mut T) -> Response + Send + Sync + 'static,
    ) {
        let erased = move |ui: &mut Ui, value: &Value| {
            let mut copy = value.to::<T>()?;
            let response = widget(ui, &mut copy);
            let edited = response.changed().then(|| Value::of(&copy)).transpose()?;
            Ok((response, edited.filter(|edited| !edited.same(value))))
        };
        self.widgets.push((std::any::type_name::<T>(), Box::new(erased)));
        self.facts.clear();
    }

    pub(super) fn widget(&self, index: usize) -> &Widget {
        &self.widgets[index].1
    }

    pub(super) fn facts(&mut self, address: &Address, ty: &TypeInfo) -> &Facts {
        if self.facts.len() > MOST_FACTS {
            self.facts.clear();
        }
        self.facts.entry((address.home.kind(), address.path.clone())).or_insert_with(|| {
            let names = ty.rust_types(&address.path);
            let widget = |name| self.widgets.iter().rposition(|widget| widget.0 == name);
            Facts {
                shape: ty.shape(&address.path),
                widget: names.iter().copied().find_map(widget),
                is_named_color: names.iter().copied().any(is_color),
            }
        })
    }
}

fn is_color(type_name: &str) -> bool {
    let path = type_name.split('<').next().unwrap_or_default();
    let name = path.rsplit("::").next().unwrap_or_default().to_lowercase();
    ["color", "colour", "rgb"].iter().any(|word| name.contains(word))
}
