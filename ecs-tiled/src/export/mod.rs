//! A world's types, written into a `.tiled-project`.

mod colors;
mod generate;
mod merge;
mod paths;

pub use generate::Omitted;
pub(crate) use generate::generate;
pub(crate) use merge::ProjectFile;

use crate::catalog::{Catalog, archetype_names};
use crate::problem::Fault;
use crate::{Color, Error, limits, read};
use ecs_core::SerdeWorld;
use std::any::{TypeId, type_name};
use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::{self, Write};
use std::path::Path;

/// Writes a world's components, their enums and its archetypes into a Tiled project. The kinds that
/// template files have defined are archetypes too.
///
/// The file is created if it is absent. Everything else in it is kept, and it is not touched if it
/// is up to date. Archetypes get the values of this world's templates. See [`Exporter`] for options.
///
/// An enum called `ecs-tiled exports (do not edit)` records which types the next export may replace or
/// remove. Those keep their ids and colours.
///
/// ```
/// # use ecs_core::prelude::*;
/// # use serde::{Deserialize, Serialize};
/// # #[derive(Default, Serialize, Deserialize)]
/// # pub struct Health(u32);
/// # define_world! {
/// #     #[derive(Serialize, Deserialize)]
/// #     pub struct World { components { health: Health } }
/// # }
/// # let folder = tempfile::tempdir().unwrap();
/// let project = folder.path().join("game.tiled-project");
/// assert!(ecs_tiled::export_types(&World::new(), &project)?.changed);
/// assert!(!ecs_tiled::export_types(&World::new(), &project)?.changed);
/// # Ok::<(), ecs_tiled::Error>(())
/// ```
///
/// # Errors
///
/// If the file cannot be read or written, is not a project, or has a type of the user's own with
/// the name of one of the game's. The file is then left as it was.
pub fn export_types<W: SerdeWorld>(
    world: &W,
    project: impl AsRef<Path>,
) -> Result<Exported, Error> {
    Exporter::new().write(world, project)
}

/// [`export_types`] with options.
#[derive(Clone, Debug, Default)]
pub struct Exporter {
    choices: Vec<Choice>,
}

/// What the game asks for one component or archetype.
#[derive(Clone, Copy, Debug)]
struct Choice {
    type_id: TypeId,
    type_name: &'static str,
    treatment: Treatment,
}

#[derive(Clone, Copy, Debug)]
enum Treatment {
    Hide,
    Paint(Color),
}

impl Choice {
    /// The names of the type's classes. `None` if the world has no such type.
    fn classes<W: SerdeWorld>(&self, catalog: &Catalog<W>) -> Option<Vec<&'static str>> {
        if let Some(component) = catalog.components.iter().find(|c| c.type_id == self.type_id) {
            return Some(component.names().collect());
        }
        if W::components().iter().any(|unsaved| unsaved.type_name() == self.type_name) {
            return Some(Vec::new());
        }
        // An archetype is a struct of the same name.
        let name = self.type_name.rsplit("::").next();
        let archetype = W::archetypes().iter().find(|info| Some(info.name()) == name)?;
        Some(archetype_names(archetype).collect())
    }
}

/// What an export did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exported {
    /// Whether the file was written. Tiled shows the change once the project is reopened.
    pub changed: bool,
    /// What Tiled cannot express.
    pub omitted: Vec<Omitted>,
}

impl Exporter {
    /// Exports every component that is not `#[transient]`.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps a component or an archetype that only the running game uses out of the editor's menus.
    ///
    /// An archetype still gives a hidden component, and a level that names either still loads.
    #[must_use]
    pub fn hide<T: 'static>(self) -> Self {
        self.choose::<T>(Treatment::Hide)
    }

    /// Chooses the colour of an archetype's or a component's class, unless the project has given it
    /// one other than the editor's grey.
    ///
    /// Without this, each new class gets a colour that no other has.
    #[must_use]
    pub fn color<T: 'static>(self, color: Color) -> Self {
        self.choose::<T>(Treatment::Paint(color))
    }

    fn choose<T: 'static>(mut self, treatment: Treatment) -> Self {
        self.choices.push(Choice {
            type_id: TypeId::of::<T>(),
            type_name: type_name::<T>(),
            treatment,
        });
        self
    }

    /// Writes the types, as [`export_types`] does.
    pub fn write<W: SerdeWorld>(
        &self,
        world: &W,
        project: impl AsRef<Path>,
    ) -> Result<Exported, Error> {
        let path = project.as_ref();
        let catalog = Catalog::new();
        let (mut hidden, mut colors, mut omitted) = (HashSet::new(), HashMap::new(), Vec::new());
        for choice in &self.choices {
            match (choice.classes(&catalog), choice.treatment) {
                (Some(names), Treatment::Hide) => hidden.extend(names),
                (Some(names), Treatment::Paint(color)) => {
                    colors.extend(names.into_iter().map(|name| (name, color)));
                }
                (None, _) => omitted.push(Omitted {
                    name: choice.type_name.to_owned(),
                    reason: "it is neither a component nor an archetype of this world".to_owned(),
                }),
            }
        }
        let types = generate(&catalog, Some(world), |name| hidden.contains(name));
        omitted.extend(types.omitted);
        let changed = update(path, types.types, |name| colors.get(name).copied());
        Ok(Exported { changed: changed.map_err(|faults| Error::in_file(path, faults))?, omitted })
    }
}

fn update(
    path: &Path,
    types: Vec<serde_json::Value>,
    colors: impl Fn(&str) -> Option<Color>,
) -> Result<bool, Vec<Fault>> {
    let mut project = match read::read_at_most(path, limits::BYTES) {
        Ok(bytes) => read::decode(&bytes).and_then(|text| ProjectFile::parse(&text)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(ProjectFile::new()),
        Err(error) => Err(read::file_fault(&error)),
    }
    .map_err(|fault| vec![fault])?;
    let changed = project.merge(types, path, colors)?;
    if changed {
        replace(path, &project.into_bytes()).map_err(|error| vec![read::file_fault(&error)])?;
    }
    Ok(changed)
}

/// Writes beside the file and renames, so that a crash leaves the old content or the new.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Through a link, not over it.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let permissions = path.metadata().ok().map(|metadata| metadata.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    // `tempfile`'s own way to create a file would make a new project private to its owner.
    let folder = Path::new(".").join(path.with_file_name(""));
    let mut file = tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
    file.write_all(bytes)?;
    permissions.map_or(Ok(()), |kept| file.as_file().set_permissions(kept))?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
