//! How much the reader accepts. The documentation of `ProblemKind::Limit` lists these figures.

/// Bytes in all the files of one level together.
pub(crate) const BYTES: usize = 256 << 20;
/// Files in one level.
pub(crate) const FILES: usize = 10_000;
/// Objects, layers, tilesets and described tiles in one file.
pub(crate) const THINGS: usize = 1_000_000;
/// Other XML elements or JSON values in one file, apart from the cells in a JSON list.
const VALUES: usize = 20_000_000;
/// Cells in all the tile layers of a map, empty ones too. Each takes four bytes, decompressed.
pub(crate) const CELLS: usize = 64 << 20;
/// Attributes of one XML element. The parser compares each with all the others.
pub(crate) const ATTRIBUTES: usize = 256;
/// Levels of XML or JSON, of classes within classes and of templates based on templates.
pub(crate) const DEPTH: usize = 128;
/// Values that inheritance may copy. A small file can ask for a great many.
pub(crate) const COPIES: usize = 10_000_000;
/// Patterns in a world file. Each is tried on every file of the folder.
pub(crate) const PATTERNS: usize = 100;
/// The size of one pattern once compiled, with its repetitions written out. Matching takes time in
/// proportion to it.
pub(crate) const PATTERN_BYTES: usize = 16 << 10;
/// Errors, and warnings, that are spelled out. The rest are counted.
pub(crate) const PROBLEMS: usize = 1_000;

/// What is left of [`COPIES`].
pub(crate) struct Budget(Option<usize>);

/// A limit was passed. Holds the message.
pub(crate) struct Exceeded(pub String);

impl Exceeded {
    pub fn depth(what: &str) -> Self {
        Self(format!("{what} nest deeper than the limit of {DEPTH} levels"))
    }
}

/// What one file has held so far.
#[derive(Default)]
pub(crate) struct Tally {
    things: usize,
    values: usize,
}

impl Tally {
    pub fn thing(&mut self) -> Result<(), Exceeded> {
        count(&mut self.things, THINGS, "objects, layers and tiles")
    }

    pub fn value(&mut self) -> Result<(), Exceeded> {
        count(&mut self.values, VALUES, "values")
    }
}

fn count(counter: &mut usize, limit: usize, what: &str) -> Result<(), Exceeded> {
    *counter += 1;
    if *counter > limit {
        return Err(Exceeded(format!("the file has more than the limit of {limit} {what}")));
    }
    Ok(())
}

impl Budget {
    pub fn new() -> Self {
        Self(Some(COPIES))
    }

    pub fn spend(&mut self, values: usize) -> Result<(), Exceeded> {
        self.0 = self.0.and_then(|left| left.checked_sub(values));
        match self.0 {
            Some(_) => Ok(()),
            None => {
                Err(Exceeded(format!("objects inherit more than the limit of {COPIES} values")))
            }
        }
    }
}

/// How many values a text counts as, beyond the one that holds it.
pub(crate) fn text_weight(text: &str) -> usize {
    text.len() / 64
}
