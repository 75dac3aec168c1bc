//! Showing packed values in a text format.
//!
//! It uses only what JSON, RON, YAML and TOML all hold exactly: lists, maps from names, strings, bools
//! and modest numbers. The shape says how to read them back.
//!
//! | Value | Text |
//! |---|---|
//! | A struct | A map from its fields' names |
//! | A variant | `"Name"`, or `{"Name": contents}` |
//! | `None`, a unit; `Some(x)` | `[]`; `[x]` |
//! | A map | A list of `[key, value]` |
//! | Bytes | Hexadecimal digits |
//! | A number that some parser would round or refuse | A string, such as `"NaN"` |
//! | A value whose node mixes kinds, as an untagged enum's does | `[number of its form, value]` |

use super::List;
use super::scalar::{Scalar, next_field};
use super::shape::{Form, Kind, Link, Shape};
use crate::save::fault::Fault;
use crate::save::wire::{Input, Wire};
use alloc::vec::Vec;
use core::cell::Cell;
use core::fmt;
use serde::ser::{Error, Serialize, SerializeMap, SerializeSeq, SerializeStruct, Serializer};

/// Parsers refuse text that nests much further, so a deeper list is written packed.
const MAX_TEXT_DEPTH: usize = 16;

/// How text tells a node's forms apart.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    Plain,
    Optional,
    Enum,
    Numbered,
}

impl Style {
    pub(super) fn of_nodes(shape: &Shape<'_>) -> Vec<Self> {
        let style = |forms: &Vec<Form<'_>>| match forms.as_slice() {
            _ if forms.iter().all(|form| matches!(form.kind, Kind::None | Kind::Some)) => {
                Self::Optional
            }
            _ if forms.iter().all(|form| form.kind.is_variant()) => Self::Enum,
            [_] => Self::Plain,
            _ => Self::Numbered,
        };
        shape.nodes.iter().map(style).collect()
    }
}

pub(super) struct Hex<'a>(pub(super) &'a [u8]);

impl fmt::Display for Hex<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

impl Serialize for Hex<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl List<'_> {
    /// Writes two fields: `shape` and `values`, or `shape` and `values_hex`.
    pub(crate) fn show_in<S: SerializeStruct>(&self, record: &mut S) -> Result<(), S::Error> {
        let shape = Shape::from_bytes(&self.shape).map_err(S::Error::custom)?;
        let bytes = self.all_bytes(&shape);
        record.serialize_field("shape", &Hex(&self.shape))?;
        if is_shallow(&shape, self.count, Input(&bytes)) {
            return record.serialize_field("values", &Values(&shape, self.count, &bytes));
        }
        let mut packed = Vec::new();
        self.count.put(&mut packed);
        self.bytes.put(&mut packed);
        record.serialize_field("values_hex", &Hex(&packed))
    }
}

impl Serialize for List<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut record = serializer.serialize_struct("List", 2)?;
        self.show_in(&mut record)?;
        record.end()
    }
}

fn is_shallow(shape: &Shape<'_>, count: usize, mut input: Input<'_>) -> bool {
    // If each link goes to a later node or to a leaf, no value is deeper than there are nodes.
    let is_leaf = |link| shape.forms(link).iter().all(|form| form.links.is_empty());
    let never_returns = shape.nodes.len() <= MAX_TEXT_DEPTH
        && shape.nodes.iter().zip(0..).all(|(forms, node)| {
            forms.iter().flat_map(|form| &form.links).all(|link| link.node > node || is_leaf(link))
        });
    never_returns || (0..count).all(|_| shape.skip(&shape.root, &mut input, MAX_TEXT_DEPTH).is_ok())
}

struct Values<'a>(&'a Shape<'a>, usize, &'a [u8]);

impl Serialize for Values<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(shape, count, bytes) = *self;
        let source =
            Source { shape, styles: Style::of_nodes(shape), input: Cell::new(Input(bytes)) };
        source.list((0..count).map(|_| Piece::Value(&shape.root)), serializer)
    }
}

struct Source<'a> {
    shape: &'a Shape<'a>,
    styles: Vec<Style>,
    input: Cell<Input<'a>>,
}

/// What the input holds next.
#[derive(Clone, Copy)]
enum Piece<'a> {
    Value(&'a Link<'a>),
    /// A value whose form has been read.
    Parts(&'a Form<'a>),
    /// A key and a value of this map.
    Entry(&'a Form<'a>),
}

/// A piece, with its place. TOML goes through a value twice, and the first time stops early.
struct Shown<'s, 'a> {
    source: &'s Source<'a>,
    piece: Piece<'a>,
    start: Input<'a>,
    is_finished: Cell<bool>,
}

impl Serialize for Shown<'_, '_> {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let source = self.source;
        source.input.set(self.start);
        let shown = match self.piece {
            Piece::Value(link) if link.plain == Kind::F32 => {
                show_f32(f32::from_le_bytes(source.read(Input::array)?), serializer)
            }
            Piece::Value(link) => source.value(link, serializer),
            Piece::Parts(form) => source.parts(form, serializer),
            Piece::Entry(form) => source.list(form.links.iter().map(Piece::Value), serializer),
        };
        self.is_finished.set(shown.is_ok());
        shown
    }
}

impl<'a> Source<'a> {
    #[inline]
    fn read<T, E: Error>(
        &self,
        read: impl FnOnce(&mut Input<'a>) -> Result<T, Fault>,
    ) -> Result<T, E> {
        let mut input = self.input.get();
        let value = read(&mut input).map_err(E::custom);
        self.input.set(input);
        value
    }

    /// Hands the next piece to the format, and leaves the input after it.
    #[inline]
    fn show<E: Error>(
        &self,
        piece: Piece<'a>,
        write: impl FnOnce(&Shown<'_, 'a>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (start, is_finished) = (self.input.get(), Cell::new(false));
        let shown = Shown { source: self, piece, start, is_finished };
        write(&shown)?;
        if shown.is_finished.get() {
            return Ok(());
        }
        self.input.set(start);
        self.read(|input| self.skip(piece, input))
    }

    fn skip(&self, piece: Piece<'_>, input: &mut Input<'_>) -> Result<(), Fault> {
        let mut skip = |link| self.shape.skip(link, input, MAX_TEXT_DEPTH);
        match piece {
            Piece::Value(link) => skip(link),
            Piece::Entry(form) => form.links.iter().try_for_each(skip),
            Piece::Parts(form) => self.shape.skip_parts(form, input, MAX_TEXT_DEPTH),
        }
    }

    fn list<S: Serializer>(
        &self,
        pieces: impl ExactSizeIterator<Item = Piece<'a>>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(pieces.len()))?;
        for piece in pieces {
            self.show(piece, |shown| list.serialize_element(shown))?;
        }
        list.end()
    }

    fn entry<M: SerializeMap>(
        &self,
        map: &mut M,
        name: &str,
        link: &'a Link<'a>,
    ) -> Result<(), M::Error> {
        self.show(Piece::Value(link), |shown| map.serialize_entry(name, shown))
    }

    fn value<S: Serializer>(&self, link: &Link<'_>, serializer: S) -> Result<S::Ok, S::Error> {
        let mut start = self.input.get();
        let form = self.read(|input| self.shape.form(link, input))?;
        if self.styles[link.node as usize] != Style::Numbered {
            return self.parts(form, serializer);
        }
        let mut pair = serializer.serialize_seq(Some(2))?;
        pair.serialize_element(&start.varint().map_err(S::Error::custom)?)?;
        self.show(Piece::Parts(form), |shown| pair.serialize_element(shown))?;
        pair.end()
    }

    fn parts<S: Serializer>(&self, form: &'a Form<'a>, serializer: S) -> Result<S::Ok, S::Error> {
        let links = form.links.as_slice();
        match form.kind {
            Kind::None | Kind::Some | Kind::Tuple => {
                self.list(links.iter().map(Piece::Value), serializer)
            }
            Kind::List | Kind::Map => {
                let is_map = form.kind == Kind::Map;
                let piece = if is_map { Piece::Entry(form) } else { Piece::Value(&links[0]) };
                self.list(core::iter::repeat_n(piece, self.read(Input::length)?), serializer)
            }
            Kind::UnitVariant => serializer.serialize_str(form.name),
            Kind::Variant | Kind::Struct => {
                let mut map = serializer.serialize_map(Some(links.len()))?;
                for link in links {
                    let name = if form.kind == Kind::Variant { form.name } else { link.name };
                    self.entry(&mut map, name, link)?;
                }
                map.end()
            }
            Kind::Sparse => {
                let mut map = serializer.serialize_map(None)?;
                while let Some(link) = self.read(|input| next_field(form, input))? {
                    self.entry(&mut map, link.name, link)?;
                }
                map.end()
            }
            kind => match self.read(|input| Scalar::read(kind, input))? {
                Some(Scalar::Bool(value)) => serializer.serialize_bool(value),
                Some(Scalar::Unsigned(number)) => show_integer(number, serializer),
                Some(Scalar::Signed(number)) => show_integer(number, serializer),
                Some(Scalar::F32(number)) => show_f32(number, serializer),
                Some(Scalar::F64(number)) => show_f64(number, serializer),
                Some(Scalar::Char(letter)) => serializer.collect_str(&letter),
                Some(Scalar::Text(text)) => serializer.serialize_str(text),
                Some(Scalar::Bytes(bytes)) => Hex(bytes).serialize(serializer),
                Some(Scalar::Unit) | None => serializer.serialize_seq(Some(0))?.end(),
            },
        }
    }
}

/// TOML's integers are `i64`.
fn show_integer<T, S: Serializer>(number: T, serializer: S) -> Result<S::Ok, S::Error>
where
    T: TryInto<i64> + fmt::Display + Copy,
{
    match number.try_into() {
        Ok(narrow) => serializer.serialize_i64(narrow),
        Err(_) => serializer.collect_str(&number),
    }
}

/// Most parsers read an `f32` as an `f64` and round it again, which is exact in this range.
#[inline]
fn show_f32<S: Serializer>(number: f32, serializer: S) -> Result<S::Ok, S::Error> {
    if number == 0.0 || (1e-12..1e15).contains(&number.abs()) {
        serializer.serialize_f32(number)
    } else {
        serializer.collect_str(&format_args!("{number:?}"))
    }
}

/// Unless it is told otherwise, `serde_json` may be one place off for more than 15 digits.
fn show_f64<S: Serializer>(number: f64, serializer: S) -> Result<S::Ok, S::Error> {
    let size = number.abs();
    if size < 1e9 && (size * 1e6 + 0.5) as u64 as f64 / 1e6 == size {
        serializer.serialize_f64(number)
    } else {
        serializer.collect_str(&format_args!("{number:?}"))
    }
}
