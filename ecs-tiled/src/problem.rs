//! What can be wrong with a level, and how it is said.

use crate::limits::{Exceeded, PROBLEMS};
use std::fmt;
use std::path::{Path, PathBuf};

/// One error or warning. It displays as the file, the object, the property and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The file to open.
    pub file: PathBuf,
    /// The object at fault, if there is one.
    pub object: Option<ObjectLabel>,
    /// The path of the property at fault, such as `body.velocity.x`.
    pub property: Option<String>,
    /// The sort of problem.
    pub kind: ProblemKind,
    /// The cause, in words.
    pub message: String,
}

/// How a designer finds an object in the editor.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ObjectLabel {
    /// The object's id.
    pub id: u32,
    /// The object's name, which may be empty, or a cell's layer's. A very long one is cut short.
    pub name: String,
    /// The column and row, if it is a cell of a tile layer. The id is then 0.
    pub cell: Option<[i32; 2]>,
}

/// The sort of a [`Problem`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ProblemKind {
    /// A map, template, tileset or project could not be read or written.
    File,
    /// A file is not what Tiled writes.
    Syntax,
    /// A limit on size or nesting was passed.
    ///
    /// | Limit | |
    /// |---|---|
    /// | All the files of a level | 256 MiB, in 10,000 files |
    /// | Objects, layers and described tiles in a file | 1,000,000 |
    /// | Other elements or values in a file. Cells count only as XML elements | 20,000,000 |
    /// | Attributes of an XML element | 256 |
    /// | Cells in a map's tile layers, empty ones too, checked before any is decoded | 67,108,864, which is 256 MiB decompressed |
    /// | Cells that become entities | 1,000,000 |
    /// | Maps, and patterns, in a world file | 10,000, and 100 |
    /// | One pattern once compiled, with its repetitions written out | 16 KiB, about 400 characters |
    /// | Nesting of XML, JSON, classes or templates | 128 levels |
    /// | Values copied by inheritance | 10,000,000 |
    /// | Errors, and warnings, that are spelled out | 1,000; the rest are counted |
    Limit,
    /// A template is based on itself.
    TemplateCycle,
    /// A value has the wrong type.
    WrongType,
    /// A number does not fit its type.
    OutOfRange,
    /// A value has the right type, but its Rust type does not accept it.
    InvalidValue,
    /// A reference does not lead to one object that becomes an entity.
    DanglingReference,
    /// A component lacks one that it `#[requires]`.
    Requirement,
    /// A component, a property, an object id, the name of a type or an `#[index(unique)]` value is
    /// given twice.
    Duplicate,
    /// The game has no such component.
    UnknownComponent,
    /// The component has no such member.
    UnknownMember,
    /// An object's class is neither an archetype nor a class of the project.
    UnknownClass,
    /// The project's copy of the game's types is out of date.
    StaleProject,
    /// The game's own hook refused the object.
    Rejected,
    /// A bounded world has no room for the level.
    WorldFull,
    /// A cascading relation is unset, or closes a cycle.
    Relation,
}

impl fmt::Display for ObjectLabel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self { cell: Some([x, y]), name, .. } => {
                write!(f, "layer {}: cell ({x}, {y})", quote(name))
            }
            Self { id, name, .. } if name.is_empty() => write!(f, "object {id}"),
            Self { id, name, .. } => write!(f, "object {id} {}", quote(name)),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.file.display())?;
        if let Some(object) = &self.object {
            write!(f, "{object}: ")?;
        }
        if let Some(property) = &self.property {
            write!(f, "property `{property}`: ")?;
        }
        f.write_str(&self.message)
    }
}

/// Every reason why a level was not loaded, or types were not exported. It displays one a line.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    problems: Vec<Problem>,
    warnings: Vec<Problem>,
    files: Vec<PathBuf>,
}

impl Error {
    pub(crate) fn in_file(file: &Path, faults: impl IntoIterator<Item = Fault>) -> Self {
        let mut report = Report::default();
        report.extend(Place::file(file), faults);
        report.into_error(vec![file.to_owned()])
    }

    /// The errors. There is at least one.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// The warnings found on the way. They display after the errors, which they often explain.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// Every file that was read or looked for. A change to any of them may mend the level.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, problem) in self.problems.iter().enumerate() {
            write!(f, "{}{problem}", if index == 0 { "" } else { "\n" })?;
        }
        self.warnings.iter().try_for_each(|warning| write!(f, "\nwarning: {warning}"))
    }
}

/// The same as `Display`, since this is what `unwrap` and a failed `main` print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// A problem that does not know its file and object yet.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub kind: ProblemKind,
    pub property: String,
    pub message: String,
    pub is_warning: bool,
}

impl Fault {
    pub fn error(kind: ProblemKind, message: impl Into<String>) -> Self {
        Self { kind, property: String::new(), message: message.into(), is_warning: false }
    }

    pub fn warning(kind: ProblemKind, message: impl Into<String>) -> Self {
        Self { is_warning: true, ..Self::error(kind, message) }
    }

    /// Puts a member's name, or an index in brackets, at the front of the property path.
    pub fn within(mut self, step: &str) -> Self {
        self.prefix(step);
        self
    }

    pub fn prefix(&mut self, step: &str) {
        Self::prefix_all(std::slice::from_mut(self), step);
    }

    /// A long path loses its middle, or a small file could give each of many faults a huge one.
    pub fn prefix_all(faults: &mut [Self], step: &str) {
        const KEPT: usize = 200;
        if faults.is_empty() {
            return;
        }
        let step = shorten(step);
        for Self { property, .. } in faults {
            if property.len() > KEPT {
                let cut = (property.len() - KEPT..).find(|&index| property.is_char_boundary(index));
                property.replace_range(..cut.unwrap_or(0), "...");
            } else if !property.is_empty() && !property.starts_with('[') {
                property.insert(0, '.');
            }
            property.insert_str(0, &step);
        }
    }
}

impl From<Exceeded> for Fault {
    fn from(Exceeded(message): Exceeded) -> Self {
        Self::error(ProblemKind::Limit, message)
    }
}

/// Where a fault lies.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub file: &'a Path,
    object: Option<(u32, &'a str)>,
    cell: Option<[i32; 2]>,
}

impl<'a> Place<'a> {
    pub fn file(file: &'a Path) -> Self {
        Self { file, object: None, cell: None }
    }

    pub fn object(file: &'a Path, id: u32, name: &'a str) -> Self {
        Self { file, object: Some((id, name)), cell: None }
    }

    pub fn cell(file: &'a Path, layer: &'a str, cell: [i32; 2]) -> Self {
        Self { file, object: Some((0, layer)), cell: Some(cell) }
    }

    pub fn label(self) -> Option<ObjectLabel> {
        self.object.map(|(id, name)| ObjectLabel { id, name: shorten(name), cell: self.cell })
    }
}

/// The problems of one load.
#[derive(Default)]
pub(crate) struct Report {
    strict: bool,
    errors: Listing,
    warnings: Listing,
}

#[derive(Default)]
struct Listing {
    problems: Vec<Problem>,
    unlisted: usize,
}

impl Listing {
    fn finish(mut self) -> Vec<Problem> {
        self.problems.sort_by_key(|problem| problem.object.as_ref().map(|object| object.id));
        if let (Some(last), 1..) = (self.problems.last(), self.unlisted) {
            self.problems.push(Problem {
                file: last.file.clone(),
                object: None,
                property: None,
                kind: ProblemKind::Limit,
                message: format!("and {} more", self.unlisted),
            });
        }
        self.problems
    }
}

impl Report {
    pub fn new(strict: bool) -> Self {
        Self { strict, ..Self::default() }
    }

    pub fn add(&mut self, place: Place<'_>, fault: Fault) {
        self.list(place, fault.is_warning && !self.strict, fault);
    }

    /// Adds a warning that stays one even in a strict load.
    pub fn remark(&mut self, place: Place<'_>, fault: Fault) {
        self.list(place, true, fault);
    }

    fn list(&mut self, place: Place<'_>, is_warning: bool, fault: Fault) {
        let listing = if is_warning { &mut self.warnings } else { &mut self.errors };
        if listing.problems.len() >= PROBLEMS && fault.kind != ProblemKind::Limit {
            listing.unlisted += 1;
            return;
        }
        listing.problems.push(Problem {
            file: place.file.to_owned(),
            object: place.label(),
            property: Some(fault.property).filter(|path| !path.is_empty()),
            kind: fault.kind,
            message: fault.message,
        });
    }

    pub fn extend(&mut self, place: Place<'_>, faults: impl IntoIterator<Item = Fault>) {
        faults.into_iter().for_each(|fault| self.add(place, fault));
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.problems.is_empty()
    }

    pub fn into_warnings(self) -> Vec<Problem> {
        self.warnings.finish()
    }

    pub fn into_error(self, files: Vec<PathBuf>) -> Error {
        Error { problems: self.errors.finish(), warnings: self.warnings.finish(), files }
    }
}

/// Text from a file, cut to a length that suits a message.
pub(crate) fn shorten(text: &str) -> String {
    match text.char_indices().nth(200) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// Text from a file, in quotes and on one line.
pub(crate) fn quote(text: &str) -> String {
    format!("\"{}\"", shorten(text).replace(char::is_control, " "))
}

/// The end of a message that suggests the nearest candidate, or nothing if none is near.
pub(crate) fn did_you_mean<'a>(
    given: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> String {
    let nearest = ecs_core::reflect::nearest_name(given, candidates);
    nearest.map_or_else(String::new, |nearest| format!("; did you mean `{nearest}`?"))
}
