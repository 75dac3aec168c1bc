//! Templates as files that a designer edits. `docs/data.md` describes them.

mod capture;
mod exact;
mod lineage;
mod read;
mod resolve;
mod spelling;
mod spot;
mod write;

use super::reflect::Value;
use crate::save::replace_template;
use crate::{LoadError, SerdeWorld};
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

/// Changes to the templates of the world `W`, and new archetypes. Read one with any self-describing
/// format's own function, and give it to [`load_templates`](TemplateFiles::load_templates).
///
/// A file is a map from archetypes to maps from components to values. Each value gives only what
/// differs, down to one field, but lists, maps and a changed variant are replaced whole. These keys
/// may stand beside the components:
///
/// | Key | Holds |
/// |---|---|
/// | `extends` | A parent's name, or a list of them, which may be empty. It defines a new archetype, and only such an archetype may add components |
/// | `abstract` | `true` if the new archetype is only a parent. It is no template, and may break requirements |
/// | `NAME:whole` | A component's whole value, which takes no field from the value before |
/// | `NAME:exact` | The same, as a tree that names the kind of each part, for what text cannot hold otherwise, such as a map with tuples for keys |
///
/// A marker's value is `{}`. A float may be `"inf"`, `"-inf"` or `"NaN"`, and an integer may be
/// written as `1200.0`. An unknown field is an error, with or without `deny_unknown_fields`.
///
/// Flattened structs and tagged or untagged enums hide their types from the format. So an error inside
/// one has no line, RON must spell a variant there as JSON does, and only one field of an edit there may
/// go by an alias.
///
#[doc = example!(serde)]
/// use ecs_core::TemplateFile;
///
/// let text = r#"{ "Good": { "velocity": { "y": 3 } } }"#;
/// let file: TemplateFile<World> = serde_json::from_str(text)?;
/// world.load_templates([&file.named("tuning.json")])?;
/// assert_eq!(world.template::<Good>().velocity, Velocity { x: 0.0, y: 3.0 });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct TemplateFile<W> {
    name: Option<String>,
    entries: Vec<Entry>,
    world: PhantomData<fn() -> W>,
}

/// What a file says of one archetype.
#[derive(Clone, Debug, Default)]
struct Entry {
    /// Never an alias.
    name: String,
    extends: Option<Vec<String>>,
    is_abstract: bool,
    edits: Vec<Edit>,
}

#[derive(Clone, Debug)]
struct Edit {
    /// Its index.
    component: usize,
    form: Form,
    value: Value,
}

/// How a file gives a component's value.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Part,
    Whole,
    Exact,
}

const EXTENDS: &str = "extends";
const ABSTRACT: &str = "abstract";

impl Form {
    /// What follows the component's name in its key.
    fn suffix(self) -> &'static str {
        match self {
            Self::Part => "",
            Self::Whole => ":whole",
            Self::Exact => ":exact",
        }
    }
}

impl<W> TemplateFile<W> {
    /// Gives the file a name, such as its path, for the errors of a load. Without one, it goes by its
    /// number among the files that are loaded together.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    fn of(entries: Vec<Entry>) -> Self {
        Self { name: None, entries, world: PhantomData }
    }
}

/// A file that changes nothing.
impl<W> Default for TemplateFile<W> {
    fn default() -> Self {
        Self::of(Vec::new())
    }
}

impl<W> Clone for TemplateFile<W> {
    fn clone(&self) -> Self {
        Self { name: self.name.clone(), ..Self::of(self.entries.clone()) }
    }
}

impl<W> fmt::Debug for TemplateFile<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let archetypes: Vec<_> = self.entries.iter().map(|entry| &entry.name).collect();
        let mut file = f.debug_struct("TemplateFile");
        file.field("name", &self.name).field("archetypes", &archetypes).finish()
    }
}

/// Loading and writing [`TemplateFile`]s. Every world that derives `Serialize` and `Deserialize` has it.
pub trait TemplateFiles: SerdeWorld {
    /// Sets the templates to their declared values, changed by each file in order, and replaces the
    /// archetypes that earlier loads defined. Entities that exist keep their values.
    ///
    /// A change to a parent reaches its children, except a declared child that has that component in
    /// its own braces. A parent's changes, from all the files, come before its child's, and a value
    /// must be valid after each.
    ///
    /// A later file may edit an earlier one's archetype, or define it afresh with `extends`. Of two
    /// parents that have one component, the later gives it, unless the earlier has changed the very
    /// value that the later only inherits.
    ///
    /// # Errors
    ///
    /// An unknown name, a value that its type refuses, a broken requirement, a cycle of parents, or a
    /// new archetype in a world that does not derive `Clone`. The error names the file, archetype,
    /// component and field, and no template has changed.
    fn load_templates<'f>(
        &mut self,
        files: impl IntoIterator<Item = &'f TemplateFile<Self>>,
    ) -> Result<(), LoadError> {
        let files: Vec<_> = files.into_iter().collect();
        let (templates, kinds) = resolve::resolve(&Self::__storage(self).data, &files)?;
        let data = &mut Self::__storage_mut(self).data;
        for (index, template) in templates.into_iter().enumerate() {
            replace_template(data, index, template);
        }
        data.kinds.replace(kinds);
        Ok(())
    }

    /// The saved values of every template, as a file that loads back by itself. For a declared
    /// archetype it leaves out what there is no editing: markers, and relations with no target.
    ///
    /// A child's value overrides its parent's. Delete it from the file to inherit again.
    ///
    #[doc = example!(serde)]
    /// let everything = serde_json::to_string_pretty(&world.template_file())?;
    /// assert!(everything.contains(r#""sprite": 13"#));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn template_file(&self) -> TemplateFile<Self> {
        TemplateFile::of(capture::capture(&Self::__storage(self).data))
    }
}

impl<W: SerdeWorld> TemplateFiles for W {}
