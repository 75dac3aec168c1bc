//! Finding and reading the files of one level.

use crate::limits::{BYTES, Exceeded, FILES};
use crate::paths::{Origin, normalize};
use crate::problem::{Fault, did_you_mean};
use crate::{Error, ProblemKind, Source};
use std::borrow::Cow;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

pub(crate) struct Files<'a> {
    pub source: &'a Source,
    pub read: Vec<PathBuf>,
    bytes_left: usize,
    suggestions_left: usize,
}

impl<'a> Files<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, read: Vec::new(), bytes_left: BYTES, suggestions_left: 100 }
    }

    pub fn text(&mut self, path: &Path) -> Result<Cow<'a, str>, Fault> {
        match self.bytes(path)? {
            Cow::Borrowed(bytes) => decode(bytes),
            Cow::Owned(bytes) => Ok(decode(&bytes)?.into_owned().into()),
        }
    }

    pub fn bytes(&mut self, path: &Path) -> Result<Cow<'a, [u8]>, Fault> {
        if self.read.len() >= FILES {
            return Err(
                Exceeded(format!("the level has more than the limit of {FILES} files")).into()
            );
        }
        self.read.push(path.to_owned());
        let bytes = match self.source.memory.get(&normalize(path)) {
            Some(bytes) if bytes.len() > self.bytes_left => Err(io::ErrorKind::FileTooLarge.into()),
            Some(bytes) => Ok(Cow::Borrowed(&**bytes)),
            None if self.source.on_disk => read_at_most(path, self.bytes_left).map(Cow::Owned),
            None => Err(io::ErrorKind::NotFound.into()),
        };
        let bytes = bytes.map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => Fault::error(ProblemKind::File, self.not_found(path)),
            _ => file_fault(&error),
        })?;
        self.bytes_left -= bytes.len();
        Ok(bytes)
    }

    fn not_found(&mut self, path: &Path) -> String {
        let cause =
            if self.source.on_disk { "no such file" } else { "not among the embedded files" };
        let mut names = Vec::new();
        if self.suggestions_left > 0 {
            self.suggestions_left -= 1;
            names = self.neighbours(path);
        }
        names.retain(|name| Path::new(name).extension() == path.extension());
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        format!("{cause}{}", did_you_mean(&name, names.iter().map(String::as_str)))
    }

    /// The names of the files in the same folder as this one, in order.
    pub fn neighbours(&self, path: &Path) -> Vec<String> {
        let folder = normalize(&path.with_file_name(""));
        let embedded = self.source.memory.keys().filter(|file| file.parent() == Some(&folder));
        let mut names =
            Vec::from_iter(embedded.filter_map(|file| Some(file.file_name()?.to_owned())));
        if self.source.on_disk {
            let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
            let files = entries.filter(|entry| !entry.file_type().is_ok_and(|sort| sort.is_dir()));
            names.extend(files.map(|entry| entry.file_name()));
        }
        names.sort();
        names.dedup();
        names.into_iter().filter_map(|name| name.into_string().ok()).collect()
    }

    pub fn origin(&self, file: &Path) -> Arc<Origin> {
        let Source { map, on_disk, .. } = self.source;
        let full = |folder: PathBuf| {
            let absolute = on_disk.then(|| std::path::absolute(Path::new(".").join(&folder)).ok());
            normalize(&absolute.flatten().unwrap_or(folder))
        };
        let from = full(self.source.base());
        let to = full(file.with_file_name(""));
        let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
        let up = from.components().skip(shared).map(|_| Component::ParentDir);
        let folder = up.chain(to.components().skip(shared)).collect();
        Arc::new(Origin { file: (file != map).then(|| file.to_owned()), folder })
    }
}

pub(crate) fn file_fault(error: &io::Error) -> Fault {
    if error.kind() == io::ErrorKind::FileTooLarge {
        Exceeded(format!("the level's files pass the limit of {} MiB", BYTES >> 20)).into()
    } else {
        Fault::error(ProblemKind::File, error.to_string())
    }
}

pub(crate) fn read_at_most(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    // A map can name any path, and opening a pipe or reading a device may never end.
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        return Err(io::Error::other("not a regular file"));
    }
    let mut bytes = Vec::new();
    if metadata.len() <= limit as u64 {
        bytes.reserve(metadata.len() as usize);
        std::fs::File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() <= limit {
            return Ok(bytes);
        }
    }
    Err(io::ErrorKind::FileTooLarge.into())
}

/// Reads UTF-8, or UTF-16 that starts with a byte order mark.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Fault> {
    let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    if is_damaged {
        let line = text.split('\u{fffd}').next().unwrap_or("").split('\n').count();
        let name = encoding.name();
        let message = format!("line {line}: the text is not {name}; save the file as UTF-8");
        return Err(Fault::error(ProblemKind::Syntax, message));
    }
    Ok(text)
}

/// Parses a file as XML or JSON, by its content.
pub(super) fn parse<T>(
    text: &str,
    xml: impl FnOnce(&str) -> Result<T, Fault>,
    json: fn(&str) -> Result<T, Fault>,
) -> Result<T, Fault> {
    match text.trim_start().bytes().next() {
        Some(b'<') => xml(text),
        Some(b'{') => json(text),
        Some(_) => {
            Err(Fault::error(ProblemKind::Syntax, "the file is neither Tiled's XML nor its JSON"))
        }
        None => Err(Fault::error(ProblemKind::Syntax, "the file is empty")),
    }
}

impl Source {
    /// The bytes of the file that [`locate`](Self::locate) gives, from memory or from disk
    /// as for the map's own files.
    ///
    /// # Errors
    ///
    /// If it is absent, is not a regular file, or is larger than a whole level may be.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Vec<u8>, Error> {
        let file = self.locate(path);
        let bytes = Files::new(self).bytes(&file);
        bytes.map(Into::into).map_err(|fault| Error::in_file(&file, [fault]))
    }
}
