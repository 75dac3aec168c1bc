//! Packing again the values that `to_text.rs` showed.

use super::List;
use super::shape::{Form, Kind, Link, Shape};
use super::to_text::Style;
use crate::save::fault::Fault;
use crate::save::limits::{MAX_DEPTH, too_deep};
use crate::save::record::{ReadFields, fields, read_struct};
use crate::save::report::Report;
use crate::save::wire::{Input, Wire, insert_varint, put_bytes, put_varint, put_wide, zigzag};
use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor,
};

fields! {
    ListField of "List" {
        Shape = "shape",
        Values = "values",
        Packed = "values_hex",
    } optional [Values, Packed]
}

/// The fields of a list, which a column has among its own.
#[derive(Default)]
pub(crate) struct ListReader {
    shape: Option<Vec<u8>>,
    list: Option<List<'static>>,
}

impl ListReader {
    pub(crate) fn shape<'de, D: Deserializer<'de>>(&mut self, text: D) -> Result<(), D::Error> {
        self.shape = Some(from_hex(&String::deserialize(text)?).map_err(D::Error::custom)?);
        Ok(())
    }

    fn take_shape<E: Error>(&mut self) -> Result<Vec<u8>, E> {
        self.shape.take().ok_or_else(|| E::custom("`shape` must come once, before the values"))
    }

    pub(crate) fn values<'de, D: Deserializer<'de>>(&mut self, text: D) -> Result<(), D::Error> {
        let bytes = self.take_shape()?;
        let mut shape = Shape::from_bytes(&bytes).map_err(D::Error::custom)?;
        // A tool may have sorted the fields, and a sparse struct takes them in any order.
        let forms = shape.nodes.iter_mut().flatten();
        forms.filter(|form| form.kind == Kind::Struct).for_each(|form| form.kind = Kind::Sparse);
        let styles = Style::of_nodes(&shape);
        let mut to = Target { shape: &shape, styles, out: Vec::new(), levels: MAX_DEPTH };
        let count = text.deserialize_seq(Values(&mut to))?;
        self.list = Some(List { shape: shape.to_bytes().into(), count, bytes: to.out.into() });
        Ok(())
    }

    /// Only a list with parts is packed, so it has a byte for each value.
    pub(crate) fn packed<'de, D: Deserializer<'de>>(&mut self, text: D) -> Result<(), D::Error> {
        let (shape, text) = (self.take_shape()?.into(), String::deserialize(text)?);
        let read = || {
            let packed = from_hex(&text)?;
            let mut input = Input(&packed);
            let (count, bytes): (_, Cow<'_, [u8]>) = (input.length()?, Wire::take(&mut input)?);
            input.finish().map(|()| List { shape, count, bytes: bytes.into_owned().into() })
        };
        self.list = Some(read().map_err(D::Error::custom)?);
        Ok(())
    }

    pub(crate) fn finish<E: Error>(self) -> Result<List<'static>, E> {
        self.list.ok_or_else(|| E::custom("`values` is missing"))
    }
}

impl ReadFields for ListReader {
    type Field = ListField;

    fn field<'de, D: Deserializer<'de>>(
        &mut self,
        field: ListField,
        text: D,
    ) -> Result<(), D::Error> {
        match field {
            ListField::Shape => self.shape(text),
            ListField::Values => self.values(text),
            ListField::Packed => self.packed(text),
        }
    }
}

impl<'de> Deserialize<'de> for List<'_> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut reader = ListReader::default();
        read_struct(deserializer, &Report::default(), &mut reader)?;
        reader.finish()
    }
}

fn from_hex(text: &str) -> Result<Vec<u8>, Fault> {
    let digit = |letter: u8| char::from(letter).to_digit(16);
    let byte = |pair: &[u8]| Some((digit(pair[0])? << 4 | digit(*pair.get(1)?)?) as u8);
    let bytes: Option<_> = text.as_bytes().chunks(2).map(byte).collect();
    bytes.ok_or_else(|| Fault::new("expected pairs of hexadecimal digits"))
}

struct Target<'a> {
    shape: &'a Shape<'a>,
    styles: Vec<Style>,
    out: Vec<u8>,
    levels: usize,
}

impl<'a> Target<'a> {
    /// Writes the number of the first of a link's forms that has this kind and name.
    fn choose<E: Error>(
        &mut self,
        link: &Link<'_>,
        kind: Kind,
        name: &str,
    ) -> Result<&'a Form<'a>, E> {
        let forms = self.shape.forms(link);
        let number = forms.iter().position(|form| form.holds(kind, name, 0));
        let number =
            number.ok_or_else(|| not_in_shape(if name.is_empty() { kind.noun() } else { name }))?;
        number.put(&mut self.out);
        Ok(&forms[number])
    }

    /// Reads every item of a list.
    fn repeat<'de, A: SeqAccess<'de>>(
        &mut self,
        mut seq: A,
        step: Step<'a>,
    ) -> Result<usize, A::Error> {
        let mut count = 0;
        while seq.next_element_seed(Seed(self, step))?.is_some() {
            count += 1;
        }
        Ok(count)
    }

    /// Reads a list of exactly these steps.
    fn exactly<'de, A: SeqAccess<'de>>(
        &mut self,
        mut seq: A,
        steps: impl Iterator<Item = Step<'a>>,
    ) -> Result<(), A::Error> {
        for step in steps {
            seq.next_element_seed(Seed(self, step))?.ok_or_else(|| Error::custom(WRONG_LENGTH))?;
        }
        seq.next_element::<IgnoredAny>()?.map_or(Ok(()), |_| Err(Error::custom(WRONG_LENGTH)))
    }

    /// Writes a number that was given in any way.
    fn integer(&mut self, kind: Kind, number: i128) -> Option<()> {
        let out = &mut self.out;
        match kind {
            Kind::U8 => out.push(number.try_into().ok()?),
            Kind::U16 => put_varint(out, u16::try_from(number).ok()?.into()),
            Kind::U32 => put_varint(out, u32::try_from(number).ok()?.into()),
            Kind::U64 => put_varint(out, number.try_into().ok()?),
            Kind::U128 => put_wide(out, number.try_into().ok()?),
            Kind::I8 => out.push(i8::try_from(number).ok()? as u8),
            Kind::I16 => put_varint(out, zigzag(i16::try_from(number).ok()?.into()) as u64),
            Kind::I32 => put_varint(out, zigzag(i32::try_from(number).ok()?.into()) as u64),
            Kind::I64 => put_varint(out, zigzag(i64::try_from(number).ok()?.into()) as u64),
            Kind::I128 => put_wide(out, zigzag(number)),
            _ => self.float(kind, number as f64)?,
        }
        Some(())
    }

    #[inline]
    fn float(&mut self, kind: Kind, number: f64) -> Option<()> {
        match kind {
            Kind::F32 if (number as f32).is_finite() == number.is_finite() => {
                self.out.extend((number as f32).to_le_bytes())
            }
            Kind::F64 => self.out.extend(number.to_le_bytes()),
            _ => return None,
        }
        Some(())
    }

    fn text(&mut self, kind: Kind, text: &str) -> Option<()> {
        let out = &mut self.out;
        match kind {
            Kind::Text => put_bytes(out, text.as_bytes()),
            Kind::Bytes => put_bytes(out, &from_hex(text).ok()?),
            Kind::Char => put_varint(out, text.parse::<char>().ok()?.into()),
            Kind::F32 => out.extend(text.parse::<f32>().ok()?.to_le_bytes()),
            Kind::F64 => out.extend(text.parse::<f64>().ok()?.to_le_bytes()),
            Kind::U128 => put_wide(out, text.parse().ok()?),
            _ => self.integer(kind, text.parse().ok()?)?,
        }
        Some(())
    }
}

const WRONG_LENGTH: &str = "a list has another length than its shape gives";

fn not_in_shape<E: Error>(what: &str) -> E {
    E::custom(format_args!("the saved shape has no place for {what} here"))
}

struct Values<'t, 'a>(&'t mut Target<'a>);

impl<'de> Visitor<'de> for Values<'_, '_> {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of values")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, seq: A) -> Result<usize, A::Error> {
        self.0.repeat(seq, Step::Value(&self.0.shape.root))
    }
}

/// What the text holds next.
#[derive(Clone, Copy)]
enum Step<'a> {
    /// A value, whose form is not known yet.
    Value(&'a Link<'a>),
    /// The same, once its node's style is known.
    Styled(&'a Link<'a>, Style),
    /// What is inside the `Some` of this link.
    Present(&'a Link<'a>),
    /// A value of this form, whose number has been written.
    Parts(&'a Form<'a>),
    /// A key and a value of this map.
    Entry(&'a Form<'a>),
}

struct Seed<'t, 'a>(&'t mut Target<'a>, Step<'a>);

impl<'de> DeserializeSeed<'de> for Seed<'_, '_> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, text: D) -> Result<(), D::Error> {
        let Self(to, mut step) = self;
        if let Step::Present(link) = step {
            step = Step::Value(&to.choose(link, Kind::Some, "")?.links[0]);
        }
        if let Step::Value(link) = step {
            step = match to.styles.get(link.node as usize).ok_or_else(|| not_in_shape("a value"))? {
                Style::Plain => Step::Parts(&to.shape.forms(link)[0]),
                &style => Step::Styled(link, style),
            };
        }
        let seed = Seed(to, step);
        match step {
            // YAML would take some strings for numbers.
            Step::Parts(Form { kind: Kind::Text | Kind::Char | Kind::Bytes, .. }) => {
                text.deserialize_str(seed)
            }
            _ => text.deserialize_any(seed),
        }
    }
}

impl Seed<'_, '_> {
    /// `put` gives `None` if the text does not suit the kind.
    #[inline]
    fn scalar<E: Error>(
        self,
        found: &dyn fmt::Debug,
        put: impl FnOnce(&mut Target<'_>, Kind) -> Option<()>,
    ) -> Result<(), E> {
        match self.1 {
            Step::Parts(form) if put(self.0, form.kind).is_some() => Ok(()),
            _ => Err(self.unexpected(format_args!("{found:?}"))),
        }
    }

    #[cold]
    fn unexpected<E: Error>(&self, found: fmt::Arguments<'_>) -> E {
        E::custom(format_args!("expected {}, found {found}", self as &dyn serde::de::Expected))
    }
}

impl<'de> Visitor<'de> for Seed<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.1 {
            Step::Parts(form) => form.kind.noun(),
            Step::Styled(_, Style::Enum) => "a variant",
            _ => "a list",
        })
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<(), E> {
        self.scalar(&value, |to, kind| (kind == Kind::Bool).then(|| to.out.push(value.into())))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<(), E> {
        self.scalar(&number, |to, kind| to.integer(kind, number.into()))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<(), E> {
        self.scalar(&number, |to, kind| to.integer(kind, number.into()))
    }

    #[inline]
    fn visit_f64<E: Error>(self, number: f64) -> Result<(), E> {
        self.scalar(&number, |to, kind| to.float(kind, number))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<(), E> {
        match self.1 {
            Step::Styled(link, Style::Enum) => {
                self.0.choose(link, Kind::UnitVariant, text).map(drop)
            }
            Step::Parts(form) if form.holds(Kind::UnitVariant, text, 0) => Ok(()),
            _ => self.scalar(&text, |to, kind| to.text(kind, text)),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<(), A::Error> {
        self.0.levels = self.0.levels.checked_sub(1).ok_or_else(|| Error::custom(too_deep()))?;
        let (to, none) = (&mut *self.0, core::iter::empty());
        let start = to.out.len();
        match self.1 {
            Step::Styled(link, Style::Optional) => {
                match seq.next_element_seed(Seed(to, Step::Present(link)))? {
                    Some(()) => to.exactly(seq, none)?,
                    None => to.choose(link, Kind::None, "").map(drop)?,
                }
            }
            Step::Styled(link, Style::Numbered) => {
                let number: usize = seq.next_element()?.unwrap_or(usize::MAX);
                let form = to.shape.forms(link).get(number).ok_or_else(|| not_in_shape("this"))?;
                number.put(&mut to.out);
                to.exactly(seq, [Step::Parts(form)].into_iter())?;
            }
            Step::Parts(form @ Form { kind: Kind::None | Kind::Some | Kind::Tuple, .. })
            | Step::Entry(form) => to.exactly(seq, form.links.iter().map(Step::Value))?,
            Step::Parts(Form { kind: Kind::Unit, .. }) => {
                to.out.push(0);
                to.exactly(seq, none)?;
            }
            Step::Parts(form @ Form { kind: Kind::List | Kind::Map, .. }) => {
                let is_map = form.kind == Kind::Map;
                let step = if is_map { Step::Entry(form) } else { Step::Value(&form.links[0]) };
                let count = to.repeat(seq, step)?;
                insert_varint(&mut to.out, start, count);
            }
            _ => return Err(self.unexpected(format_args!("a list"))),
        }
        self.0.levels += 1;
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        self.0.levels = self.0.levels.checked_sub(1).ok_or_else(|| Error::custom(too_deep()))?;
        let to = &mut *self.0;
        match self.1 {
            Step::Parts(form) if form.kind == Kind::Sparse => {
                let mut expected = 0;
                while let Some(number) = map.next_key_seed(FieldNumber(&form.links, expected))? {
                    expected = number + 1;
                    expected.put(&mut to.out);
                    map.next_value_seed(Seed(to, Step::Value(&form.links[number])))?;
                }
                to.out.push(0);
            }
            step => {
                let name = map.next_key::<String>()?.unwrap_or_default();
                let contents = match step {
                    Step::Styled(link, Style::Enum) => {
                        Step::Value(&to.choose(link, Kind::Variant, &name)?.links[0])
                    }
                    Step::Parts(form) if form.holds(Kind::Variant, &name, 0) => {
                        Step::Value(&form.links[0])
                    }
                    // With its feature `arbitrary_precision`, that is how `serde_json` gives a number.
                    _ if name == "$serde_json::private::Number" => step,
                    _ => return Err(self.unexpected(format_args!("a map"))),
                };
                map.next_value_seed(Seed(to, contents))?;
                if map.next_key::<IgnoredAny>()?.is_some() {
                    return Err(Error::custom("a variant has one name"));
                }
            }
        }
        self.0.levels += 1;
        Ok(())
    }
}

/// Finds a field among these, trying first the one that is expected.
struct FieldNumber<'a>(&'a [Link<'a>], usize);

impl<'de> DeserializeSeed<'de> for FieldNumber<'_> {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, text: D) -> Result<usize, D::Error> {
        text.deserialize_str(self)
    }
}

impl Visitor<'_> for FieldNumber<'_> {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a field's name")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<usize, E> {
        let Self(links, expected) = self;
        let mut numbers = (expected..links.len()).chain(0..expected);
        numbers
            .find(|&number| links[number].name == name)
            .ok_or_else(|| E::custom(format_args!("the saved shape has no field `{name}`")))
    }
}
