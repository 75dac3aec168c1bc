//! A world's components, by name and with their types erased.

use crate::types::{ClassId, Data, Schema, Subject};
use ecs_core::reflect::{TypeInfo, ValueError};
use ecs_core::{ArchetypeInfo, ComponentInfo, ComponentVisitor, Has, Prefab, SerdeWorld};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::any::TypeId;
use std::collections::HashMap;

type Result<T> = std::result::Result<T, ValueError>;

pub(crate) struct Component<W: SerdeWorld> {
    pub info: &'static ComponentInfo,
    pub type_id: TypeId,
    pub class: ClassId,
    pub is_in: fn(&Prefab<W>) -> bool,
    pub get: fn(&Prefab<W>) -> Option<Result<Data>>,
    /// Overwrites in place if the prefab has one, which keeps its `#[serde(skip)]` fields.
    pub write: fn(&mut Prefab<W>, &Data) -> Result<()>,
    pub remove: fn(&mut Prefab<W>),
}

pub(crate) struct Catalog<W: SerdeWorld> {
    pub schema: Schema,
    /// Every saved component.
    pub components: Vec<Component<W>>,
    by_name: HashMap<&'static str, usize>,
}

impl<W: SerdeWorld> Catalog<W> {
    pub fn new() -> Self {
        let mut collector = Collector { components: Vec::new(), subjects: Vec::new() };
        W::visit_components(&mut collector);
        let Collector { mut components, subjects } = collector;
        let by_name: HashMap<_, _> = (components.iter().enumerate())
            .flat_map(|(index, component)| component.names().map(move |name| (name, index)))
            .collect();
        let archetypes = W::archetypes().iter().flat_map(archetype_names);
        let (schema, classes) = Schema::trace(&subjects, by_name.keys().copied().chain(archetypes));
        components.iter_mut().zip(classes).for_each(|(component, class)| component.class = class);
        Self { schema, components, by_name }
    }

    /// The component with this name or alias.
    pub fn component(&self, name: &str) -> Option<&Component<W>> {
        self.by_name.get(name).map(|&index| &self.components[index])
    }
}

impl<W: SerdeWorld> Component<W> {
    /// Its name, then its aliases.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<W> {
        [self.info.name()].into_iter().chain(self.info.aliases().iter().copied())
    }
}

/// An archetype's name, then its aliases.
pub(crate) fn archetype_names(info: &ArchetypeInfo) -> impl Iterator<Item = &'static str> + use<> {
    [info.name()].into_iter().chain(info.aliases().iter().copied())
}

/// Whether the value has a list or a tuple whose items could have skipped fields.
fn has_records_in_list(data: &Data) -> bool {
    match data {
        Data::Seq(items) => items.iter().any(|it| matches!(it, Data::Struct(_) | Data::Seq(_))),
        Data::Struct(fields) => fields.iter().any(|(_, field)| has_records_in_list(field)),
        // serde makes the content of anything else afresh.
        _ => false,
    }
}

struct Collector<W: SerdeWorld> {
    components: Vec<Component<W>>,
    subjects: Vec<Subject>,
}

impl<W: SerdeWorld> ComponentVisitor<W> for Collector<W> {
    fn visit<T>(&mut self, info: &'static ComponentInfo, default: Option<fn() -> T>)
    where
        T: Serialize + DeserializeOwned + 'static,
        W: Has<T>,
    {
        let ty = TypeInfo::of(default.map(|default| default()));
        self.subjects.push(Subject { name: info.name(), ty });
        self.components.push(Component {
            info,
            type_id: TypeId::of::<T>(),
            class: 0,
            is_in: |prefab| prefab.get::<T>().is_some(),
            get: |prefab| prefab.get::<T>().map(Data::of),
            write: |prefab, data| {
                match prefab.get_mut::<T>() {
                    // Only the slower way notices that the items of a list have moved.
                    Some(inherited) if has_records_in_list(data) => {
                        data.write_into(inherited).map(drop)?
                    }
                    Some(inherited) => data.read_into(inherited)?,
                    None => prefab.insert(data.to::<T>()?),
                }
                Ok(())
            },
            remove: |prefab| drop(prefab.remove::<T>()),
        });
    }
}
