//! Templates as a file that a designer edits. `docs/data.md` describes it.

use super::Value;
use super::erased::Component;
use super::read::Reader;
use crate::kernel::declare::layout::{EachArchetype, HasArchetype, Layout};
use crate::save::suggest::unknown_name;
use crate::save::{Lineage, REPEATED, replace_template, templates};
use crate::{Entity, LoadError, Mask, Prefab, SerdeWorld};
use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, Visitor};
use serde::{Serialize, Serializer};

/// Templates in a file that a designer edits. Every world that derives `Serialize` and `Deserialize`
/// has it.
///
#[doc = example!(serde)]
/// use ecs_core::TemplateFiles;
///
/// let file = r#"{ "Good": { "velocity": { "y": 3 } } }"#;
/// world.load_templates(&mut serde_json::Deserializer::from_str(file))?;
/// assert_eq!(world.template::<Good>().velocity, Velocity { x: 0.0, y: 3.0 });
///
/// let everything = serde_json::to_string_pretty(&world.template_file())?;
/// assert!(everything.contains(r#""sprite": 13"#));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait TemplateFiles: SerdeWorld {
    /// Sets every template to its declared values, changed by a file in any self-describing format.
    ///
    /// The file is a map from archetypes to maps from components to values. It gives only what differs,
    /// down to one field, but lists, maps and a changed variant are replaced whole. A change to an
    /// archetype, abstract or not, reaches each child that does not declare that component itself.
    /// A component that the file changes is rebuilt through serde, which resets a `#[serde(skip)]` field.
    ///
    /// # Errors
    ///
    /// An unknown name, a component that the archetype lacks, or a value that its type refuses. The
    /// error names the archetype, component and field, and no template has changed.
    fn load_templates<'de, D: Deserializer<'de>>(
        &mut self,
        deserializer: D,
    ) -> Result<(), LoadError> {
        let mut file = File::<Self> { edits: BTreeMap::new(), spot: Spot::default() };
        deserializer.deserialize_map(&mut file).map_err(|error| file.spot.error(error))?;
        let mut declared = Declared(Vec::new());
        Self::__each_archetype(&mut declared);
        for (index, template) in &mut declared.0 {
            file.apply(Self::ARCHETYPES[*index].name(), template)?;
        }
        for (index, template) in declared.0 {
            replace_template(&mut Self::__storage_mut(self).data, index, template);
        }
        Ok(())
    }

    /// The current templates, to serialise as a file that [`load_templates`](Self::load_templates)
    /// takes. It leaves out what there is no editing: markers, and relations with no target.
    fn template_file(&self) -> impl Serialize {
        Current(self)
    }
}

impl<W: SerdeWorld> TemplateFiles for W {}

struct Current<'w, W>(&'w W);

impl<W: SerdeWorld> Serialize for Current<'_, W> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_blank = |template: &Prefab<W>, name| {
            let value = Component::named(name).ok().and_then(|it| (it.of_prefab)(template));
            matches!(value, Some(Ok(Value::Unit | Value::Entity(Entity::DANGLING))))
        };
        serializer.collect_map(templates(&W::__storage(self.0).data).map(|(name, mut template)| {
            for component in template.mask().iter().map(|info| info.name()) {
                if is_blank(&template, component) {
                    template.remove_mask(Mask::named(component).unwrap_or(Mask::EMPTY));
                }
            }
            (name, template)
        }))
    }
}

/// Each archetype's number, and its declared values.
struct Declared<W: Layout>(Vec<(usize, Prefab<W>)>);

impl<W: Layout> EachArchetype<W> for Declared<W> {
    fn archetype<A: Clone + 'static>(&mut self)
    where
        W: HasArchetype<A>,
    {
        self.0.push((W::ARCHETYPE, Prefab::new().with(W::__declared())));
    }
}

/// An archetype and its ancestors, nearest first.
fn line<W: SerdeWorld>(archetype: &str) -> impl Iterator<Item = &'static Lineage> + Clone + use<W> {
    let find = |name: &str| W::LINEAGE.iter().find(|lineage| lineage.name == name);
    core::iter::successors(find(archetype), move |child| find(child.parent?))
}

/// A place in the file. Each name is empty until the reader has come to one.
#[derive(Default)]
struct Spot {
    archetype: String,
    component: String,
    field: String,
}

impl Spot {
    fn error(&self, cause: impl fmt::Display) -> LoadError {
        let names = [
            ("archetype", &self.archetype),
            ("component", &self.component),
            ("field", &self.field),
        ];
        let known = names.iter().filter(|(_, name)| !name.is_empty());
        let place: Vec<_> = known.map(|(noun, name)| format!("{noun} `{name}`")).collect();
        let cause = cause.to_string();
        LoadError::new(match place.is_empty() {
            true => cause.trim_end().into(),
            false => format!("in {}: {}", place.join(", "), cause.trim_end()),
        })
    }
}

/// What a file gives. A child may come before its parent, so nothing is applied until all is read.
struct File<W: SerdeWorld> {
    edits: BTreeMap<&'static str, Vec<(Component<W>, Value)>>,
    spot: Spot,
}

impl<W: SerdeWorld> File<W> {
    /// Applies the edits that reach an archetype, parents' first.
    fn apply(&self, archetype: &str, template: &mut Prefab<W>) -> Result<(), LoadError> {
        let line: Vec<_> = line::<W>(archetype).collect();
        for (depth, editor) in line.iter().enumerate().rev() {
            for (component, patch) in self.edits.get(editor.name).into_iter().flatten() {
                let index = component.info.index();
                if line[..depth].iter().any(|child| child.declares.contains(&index)) {
                    continue;
                }
                component.patch(template, patch).map_err(|error| {
                    let (archetype, field) = (editor.name.into(), error.path().into());
                    Spot { archetype, component: component.info.name().into(), field }
                        .error(error.cause())
                })?;
            }
        }
        Ok(())
    }
}

impl<'de, W: SerdeWorld> Visitor<'de> for &mut File<W> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map from archetypes to their components")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(given) = map.next_key()? {
            self.spot.archetype = given;
            let given = self.spot.archetype.as_str();
            let aliased = W::ARCHETYPES.iter().find(|info| info.answers_to(given));
            let Some(lineage) = line::<W>(aliased.map_or(given, |info| info.name())).next() else {
                let known = W::LINEAGE.iter().map(|lineage| lineage.name);
                return Err(de::Error::custom(unknown_name("archetype", given, known)));
            };
            if self.edits.contains_key(lineage.name) {
                return Err(de::Error::custom(REPEATED));
            }
            let edits = Edits { archetype: lineage.name, spot: &mut self.spot, list: Vec::new() };
            self.edits.insert(lineage.name, map.next_value_seed(edits)?);
            self.spot.archetype.clear();
        }
        Ok(())
    }
}

/// Reads what a file gives for one archetype.
struct Edits<'a, W: SerdeWorld> {
    archetype: &'static str,
    spot: &'a mut Spot,
    list: Vec<(Component<W>, Value)>,
}

impl<W: SerdeWorld> Edits<'_, W> {
    fn component(&self, name: &str) -> Result<Component<W>, String> {
        let mut has = line::<W>(self.archetype).flat_map(|lineage| lineage.declares);
        let component = Component::<W>::named(name).map_err(|error| {
            if W::COMPONENTS.iter().any(|info| info.answers_to(name)) {
                return error.to_string();
            }
            let own = W::COMPONENTS.iter().filter(|info| has.clone().any(|&it| it == info.index()));
            let saved = own.filter(|info| !info.is_transient());
            unknown_name("component", name, saved.map(|info| info.name()))
        })?;
        let index = component.info.index();
        if !has.any(|&other| other == index) {
            return Err(
                "the archetype does not have this component, and a file cannot add one".into()
            );
        }
        if self.list.iter().any(|(other, _)| other.info.index() == index) {
            return Err(REPEATED.into());
        }
        Ok(component)
    }
}

impl<'de, W: SerdeWorld> DeserializeSeed<'de> for Edits<'_, W> {
    type Value = Vec<(Component<W>, Value)>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de, W: SerdeWorld> Visitor<'de> for Edits<'_, W> {
    type Value = Vec<(Component<W>, Value)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map from components to their values")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self::Value, A::Error> {
        while let Some(given) = map.next_key()? {
            self.spot.component = given;
            let component = self.component(&self.spot.component).map_err(de::Error::custom)?;
            let mut reader = Reader::new(&component.ty);
            let patch = map.next_value_seed(&mut reader);
            self.spot.field = reader.place();
            self.list.push((component, patch?));
            self.spot.component.clear();
        }
        Ok(self.list)
    }
}
