//! A world's types, written into a `.tiled-project`.

mod generate;
mod merge;

pub(crate) use generate::generate;
pub(crate) use merge::ProjectFile;

use crate::catalog::Catalog;
use crate::problem::{Fault, Place, Report};
use crate::{Error, limits, read};
use ecs_core::Reflect;
use std::any::TypeId;
use std::io::{self, Write};
use std::path::Path;
use std::{fmt, fs};

/// Writes a world's components, their enums and its archetypes into a Tiled project.
///
/// The file is created if it is absent. Everything else in it is kept, and it is not touched if it
/// is up to date. Archetypes get the values of this world's templates. See [`Exporter`] for options.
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
pub fn export_types<W: Reflect>(world: &W, project: impl AsRef<Path>) -> Result<Exported, Error> {
    Exporter::new().write(world, project)
}

/// [`export_types`] with options.
#[derive(Clone, Debug, Default)]
pub struct Exporter {
    hidden: Vec<TypeId>,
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

/// A component, a member or a value that was left out of the project.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Omitted {
    /// A path such as `inventory.items`.
    pub name: String,
    /// Why Tiled cannot express it.
    pub reason: String,
}

impl fmt::Display for Omitted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` is left out: {}", self.name, self.reason)
    }
}

impl Exporter {
    /// Exports every component that is not `#[transient]`.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps a component that only the running game adds out of the editor's menus.
    ///
    /// An archetype still gives it, and a level that names it still loads.
    #[must_use]
    pub fn hide<T: 'static>(mut self) -> Self {
        self.hidden.push(TypeId::of::<T>());
        self
    }

    /// Writes the types, as [`export_types`] does.
    pub fn write<W: Reflect>(
        &self,
        world: &W,
        project: impl AsRef<Path>,
    ) -> Result<Exported, Error> {
        let path = project.as_ref();
        let types =
            generate(&Catalog::new(), world, |component| self.hidden.contains(&component.type_id));
        let changed = update(path, types.types).map_err(|faults| {
            let mut report = Report::default();
            report.extend(Place::file(path), faults);
            report.into_error(vec![path.to_owned()])
        })?;
        Ok(Exported { changed, omitted: types.omitted })
    }
}

fn update(path: &Path, types: Vec<serde_json::Value>) -> Result<bool, Vec<Fault>> {
    let mut project = match read::read_at_most(path, limits::BYTES) {
        Ok(bytes) => read::decode(&bytes).and_then(|text| ProjectFile::parse(&text)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(ProjectFile::new()),
        Err(error) => Err(read::file_fault(&error)),
    }
    .map_err(|fault| vec![fault])?;
    let changed = project.merge(types)?;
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
    let mut temporary = path.clone().into_os_string();
    temporary.push(format!(".{}.tmp", std::process::id()));
    let mut file = fs::File::create_new(&temporary)?;
    let written = file.write_all(bytes).and_then(|()| file.sync_all());
    drop(file);
    written
        .and_then(|()| permissions.map_or(Ok(()), |kept| fs::set_permissions(&temporary, kept)))
        .and_then(|()| fs::rename(&temporary, &path))
        .inspect_err(|_| drop(fs::remove_file(&temporary)))
}
