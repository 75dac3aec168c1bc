//! From one object's class and properties to its components.

use super::references::StandIns;
use crate::catalog::{Catalog, Component};
use crate::export::{ProjectFile, generate};
use crate::limits::{Budget, Exceeded};
use crate::problem::{Fault, Place, Report, did_you_mean, shorten};
use crate::read::{Project, Usage};
use crate::types::FromTiled;
use crate::value::{Class, Property};
use crate::{ProblemKind, Properties, TileRef, Value};
use ecs_core::{Prefab, SerdeWorld};
use std::path::Path;

pub(super) struct Assembler<'a, W: SerdeWorld> {
    world: &'a W,
    catalog: &'a Catalog<W>,
    project: &'a Project,
    stand_ins: &'a StandIns,
    exported: Option<ProjectFile>,
}

/// An entity to be.
pub(super) struct Assembled<W: SerdeWorld> {
    pub prefab: Prefab<W>,
    pub has_archetype: bool,
    /// The components that were given but could not be built.
    pub failed: Vec<&'static str>,
    /// Whether any property was a component.
    pub has_own_components: bool,
}

impl<'a, W: SerdeWorld> Assembler<'a, W> {
    pub fn new(
        world: &'a W,
        catalog: &'a Catalog<W>,
        project: &'a Project,
        stand_ins: &'a StandIns,
    ) -> Self {
        let exported = project.text.as_deref().and_then(|text| ProjectFile::parse(text).ok());
        Self { world, catalog, project, stand_ins, exported }
    }

    /// Warns if the editor shows other types or defaults than the game has.
    pub fn check_project(&self, path: &Path, report: &mut Report) {
        let Some(file) = &self.exported else { return };
        let outdated = |world| {
            file.outdated(&generate(self.catalog, world, |name| file.is_hidden(name)).types, path)
        };
        let (mut stale, mut edited) = (outdated(Some(self.world)), Vec::new());
        if !stale.is_empty() {
            let declared = outdated(None);
            (stale, edited) = stale.into_iter().partition(|name| declared.contains(name));
        }
        let warning = |names: Vec<String>, advice| {
            let names = shorten(&names.join("`, `"));
            let message = format!("out of date for `{names}`, {advice}");
            Fault::warning(ProblemKind::StaleProject, message)
        };
        if !stale.is_empty() {
            let advice = "so the game's own are used; export the types again";
            report.add(Place::file(path), warning(stale, advice));
        }
        // A game may change its templates on purpose, for a difficulty or a mod, and still load strictly.
        if !edited.is_empty() {
            let advice = "whose template the running game has changed, so the editor shows other \
                          values than are spawned; export the types from this world";
            report.remark(Place::file(path), warning(edited, advice));
        }
    }

    /// Whether cells that show this tile become entities.
    pub fn is_entity(
        &self,
        tile: TileRef<'_>,
        budget: &mut Budget,
        faults: &mut Vec<Fault>,
    ) -> Result<bool, Exceeded> {
        let (class, mut properties) = (tile.class(), tile.data().properties.clone());
        let trial = self.assemble(class, Usage::Tile, &mut properties, budget, faults)?;
        Ok(trial.has_own_components || trial.has_archetype)
    }

    /// Takes the components out of `properties`, and completes the rest from the project.
    pub fn assemble(
        &self,
        class: &str,
        usage: Usage,
        properties: &mut Properties,
        budget: &mut Budget,
        faults: &mut Vec<Fault>,
    ) -> Result<Assembled<W>, Exceeded> {
        let may_be_archetype = usage != Usage::Map && !class.is_empty();
        let template = may_be_archetype.then(|| self.world.template_prefab(class)).flatten();
        let has_archetype = template.is_some();
        if !has_archetype {
            if may_be_archetype && !self.is_users_own(class, usage) {
                faults.extend(self.unknown_class(class, usage));
            }
            self.project.inherit(properties, class, usage, budget)?;
        }
        let mut prefab = template.unwrap_or_default();
        let mut overridden = Vec::new();
        for property in &properties.0 {
            overridden.extend(self.overridden(&mut prefab, property, faults));
        }

        let mut given: Vec<(&'static str, &str)> = Vec::new();
        let mut failed = Vec::new();
        for Property { name, value, enum_name } in &properties.0 {
            let Value::Class(value) = value else {
                let picked = enum_name.as_deref().and_then(|custom| self.picked_as_enum(custom));
                faults.extend(picked.map(|fault| fault.within(name)));
                continue;
            };
            let start = faults.len();
            if let Some(component) = self.catalog.component(&value.name) {
                let own = component.info.name();
                if let Some((_, first)) = given.iter().find(|given| given.0 == own) {
                    let message =
                        format!("`{own}` is given twice: here and as `{}`", shorten(first));
                    faults.push(Fault::error(ProblemKind::Duplicate, message));
                } else {
                    if (component.is_in)(&prefab) && !overridden.contains(&own) {
                        let message = format!(
                            "`{own}` is given twice: here and by the class `{class}`; \
                             to override that one, name this property `{own}`"
                        );
                        faults.push(Fault::error(ProblemKind::Duplicate, message));
                    }
                    given.push((own, name));
                    if self.write(component, value, &mut prefab, faults).is_none() {
                        (component.remove)(&mut prefab);
                        failed.push(own);
                    }
                }
            } else if !self.is_users_own(&value.name, Usage::Property) {
                faults.push(self.unknown_component(name, &value.name));
            }
            for fault in &mut faults[start..] {
                fault.prefix(name);
                if let Some(file) = value.origin.as_ref().and_then(|from| from.file.as_ref()) {
                    fault.message.insert_str(0, &format!("as set in {}: ", file.display()));
                }
            }
        }
        let has_own_components = !given.is_empty();
        properties.0.retain(|property| self.component_of(property).is_none());
        properties.0.shrink_to_fit();
        self.project.fill(properties, budget)?;
        Ok(Assembled { prefab, has_archetype, failed, has_own_components })
    }

    fn component_of(&self, property: &Property) -> Option<&Component<W>> {
        let Value::Class(class) = &property.value else { return None };
        self.catalog.component(&class.name)
    }

    /// The archetype's component that a property overrides, which is that of the same name. If the
    /// property is of another type, it takes the component away.
    fn overridden(
        &self,
        prefab: &mut Prefab<W>,
        property: &Property,
        faults: &mut Vec<Fault>,
    ) -> Option<&'static str> {
        let member = self.catalog.component(&property.name).filter(|it| (it.is_in)(prefab))?;
        let name = member.info.name();
        if self.component_of(property).is_some_and(|own| own.info.name() == name) {
            return Some(name);
        }
        if property.name == name {
            (member.remove)(prefab);
            let message =
                format!("this is not of the class `{name}`, so it hides the archetype's `{name}`");
            faults.push(Fault::warning(ProblemKind::WrongType, message).within(name));
        }
        None
    }

    fn write(
        &self,
        component: &Component<W>,
        value: &Class,
        prefab: &mut Prefab<W>,
        faults: &mut Vec<Fault>,
    ) -> Option<()> {
        let inherited = (component.get)(prefab).transpose();
        let inherited = inherited.map_err(|error| faults.push(error.into())).ok()?;
        let resolve = &|id| self.stand_ins.handle(id);
        let data = FromTiled { schema: &self.catalog.schema, resolve, faults }.component(
            component.class,
            value,
            inherited.as_ref(),
        )?;
        (component.write)(prefab, &data).map_err(|error| faults.push(error.into())).ok()
    }

    /// Whether a designer made this class in the editor.
    fn is_users_own(&self, class: &str, usage: Usage) -> bool {
        self.project.class(class, usage).is_some()
            && !self.exported.as_ref().is_some_and(|file| file.is_exported(class))
    }

    /// A plain tile often has a class, such as `water`, so only a likely slip is worth a warning.
    fn unknown_class(&self, class: &str, usage: Usage) -> Option<Fault> {
        let hint = if self.catalog.component(class).is_some() {
            "; it is a component, so add it as a property".to_owned()
        } else {
            let declared = W::archetypes().iter().map(|info| -> &str { info.name() });
            did_you_mean(class, declared.chain(self.world.kind_names()))
        };
        let message = format!("the game has no archetype `{}`{hint}", shorten(class));
        (usage == Usage::Object || !hint.is_empty())
            .then(|| Fault::warning(ProblemKind::UnknownClass, message))
    }

    /// A component that is an enum is in the editor's menu twice: as its class, and as the enum.
    fn picked_as_enum(&self, custom: &str) -> Option<Fault> {
        let Catalog { components, schema, .. } = self.catalog;
        let name =
            components.iter().find(|c| schema.wrapped_enum(c.class) == Some(custom))?.info.name();
        let message = format!(
            "its type is the enum `{custom}`, which makes no component; pick the class `{name}`"
        );
        Some(Fault::warning(ProblemKind::UnknownComponent, message))
    }

    fn unknown_component(&self, property: &str, class: &str) -> Fault {
        let names = || self.catalog.components.iter().map(|component| component.info.name());
        let message = if class.is_empty() {
            let hint = did_you_mean(property, names());
            format!(
                "its class is lost, as happens when Tiled saves a map without its project{hint}"
            )
        } else if W::components().iter().any(|info| info.name() == class) {
            format!("`{class}` is #[transient], so a level cannot give it")
        } else {
            let by_type =
                self.catalog.components.iter().map(|component| component.info).find(|info| {
                    info.type_name().strip_suffix(class).is_some_and(|path| path.ends_with("::"))
                });
            let hint = did_you_mean(by_type.map_or(class, |info| info.name()), names());
            format!("the game has no component `{}`{hint}", shorten(class))
        };
        Fault::warning(ProblemKind::UnknownComponent, message)
    }
}
