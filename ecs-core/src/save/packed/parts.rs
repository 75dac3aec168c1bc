//! Reading the parts of a packed list, map or variant.

use super::read::Unpacker;
use super::shape::{Form, Kind, Link};
use crate::save::fault::Fault;
use core::marker::PhantomData;
use serde::de::value::BorrowedStrDeserializer;
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, Expected, Visitor};

type Outcome<T> = Result<T, Fault>;

/// A tuple's parts, or a list's items.
pub(super) struct Items<'r, 'a> {
    from: &'r mut Unpacker<'a>,
    parts: core::slice::Iter<'a, Link<'a>>,
    /// After the parts, `repeats` values stand at this link.
    item: &'a Link<'a>,
    repeats: usize,
}

impl<'r, 'a> Items<'r, 'a> {
    #[inline(always)]
    pub(super) fn visit<V: Visitor<'a>>(
        from: &'r mut Unpacker<'a>,
        form: &'a Form<'a>,
        visitor: V,
    ) -> Outcome<V::Value> {
        let (parts, item, repeats) = match form.kind {
            Kind::Tuple => (form.links.as_slice(), &Link::UNUSED, 0),
            Kind::List | Kind::Bytes => (&[][..], &form.links[0], from.list_length()?),
            _ => return Err(from.mismatch(form, &visitor)),
        };
        Self { from, parts: parts.iter(), item, repeats }.show(visitor)
    }

    #[inline(always)]
    pub(super) fn visit_parts<V: Visitor<'a>>(
        from: &'r mut Unpacker<'a>,
        parts: &'a [Link<'a>],
        visitor: V,
    ) -> Outcome<V::Value> {
        Self { from, parts: parts.iter(), item: &Link::UNUSED, repeats: 0 }.show(visitor)
    }

    #[inline(always)]
    fn show<V: Visitor<'a>>(mut self, visitor: V) -> Outcome<V::Value> {
        self.from.enter()?;
        let value = visitor.visit_seq(&mut self)?;
        all_read(self.parts.len() + self.repeats)?;
        self.from.leave();
        Ok(value)
    }
}

#[inline]
fn all_read(left: usize) -> Outcome<()> {
    #[cold]
    fn too_many(left: usize) -> Fault {
        Fault::new(format_args!("the save holds more items than the type takes: {left} more"))
    }
    if left == 0 { Ok(()) } else { Err(too_many(left)) }
}

impl<'a> de::SeqAccess<'a> for &mut Items<'_, 'a> {
    type Error = Fault;

    #[inline(always)]
    fn next_element_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Outcome<Option<S::Value>> {
        let link = match self.parts.next() {
            Some(link) => link,
            None if self.repeats == 0 => return Ok(None),
            None => {
                self.repeats -= 1;
                self.from.charge(size_of::<S::Value>())?;
                self.item
            }
        };
        seed.deserialize(self.from.at(link)).map(Some)
    }

    #[inline(always)]
    fn next_element<T: Deserialize<'a>>(&mut self) -> Outcome<Option<T>> {
        self.next_element_seed(PhantomData)
    }

    #[inline]
    fn size_hint(&self) -> Option<usize> {
        Some(self.parts.len() + self.repeats)
    }
}

/// A map's keys and values.
pub(super) struct Entries<'r, 'a> {
    from: &'r mut Unpacker<'a>,
    form: &'a Form<'a>,
    left: usize,
}

impl<'r, 'a> Entries<'r, 'a> {
    pub(super) fn visit<V: Visitor<'a>>(
        from: &'r mut Unpacker<'a>,
        form: &'a Form<'a>,
        visitor: V,
    ) -> Outcome<V::Value> {
        from.enter()?;
        let mut entries = Self { left: from.input.length()?, from, form };
        let value = visitor.visit_map(&mut entries)?;
        all_read(entries.left)?;
        entries.from.leave();
        Ok(value)
    }

    fn read<S: DeserializeSeed<'a>>(&mut self, link: usize, seed: S) -> Outcome<S::Value> {
        self.from.charge(size_of::<S::Value>())?;
        seed.deserialize(self.from.at(&self.form.links[link]))
    }
}

impl<'a> de::MapAccess<'a> for &mut Entries<'_, 'a> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Outcome<Option<S::Value>> {
        let Some(left) = self.left.checked_sub(1) else { return Ok(None) };
        self.left = left;
        self.read(0, seed).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Outcome<S::Value> {
        self.read(1, seed)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.left)
    }
}

/// A variant is found by its name. Its number could have changed, and one that serde skips shifts the
/// numbers of the rest.
pub(super) struct Variant<'r, 'a> {
    from: &'r mut Unpacker<'a>,
    name: &'a str,
    contents: Option<&'a Link<'a>>,
}

impl<'r, 'a> Variant<'r, 'a> {
    pub(super) fn open(
        from: &'r mut Unpacker<'a>,
        form: &'a Form<'a>,
        expected: &dyn Expected,
    ) -> Outcome<Self> {
        let name = match form.kind {
            Kind::UnitVariant | Kind::Variant => form.name,
            Kind::Text => from.input.text()?,
            _ => return Err(from.mismatch(form, expected)),
        };
        let contents = form.links.first();
        if contents.is_some() {
            from.enter()?;
        }
        Ok(Self { from, name, contents })
    }

    fn contents(&self) -> Outcome<&'a Link<'a>> {
        let cause = "it was saved without contents, and now has some";
        self.contents.ok_or_else(|| Fault::new(cause).within("variant", self.name))
    }

    fn finish<T>(self, outcome: Outcome<T>) -> Outcome<T> {
        let value = outcome.map_err(|fault| fault.within_part("variant", self.name))?;
        self.from.leave();
        Ok(value)
    }
}

impl<'a> de::EnumAccess<'a> for Variant<'_, 'a> {
    type Error = Fault;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Outcome<(S::Value, Self)> {
        Ok((seed.deserialize(BorrowedStrDeserializer::<Fault>::new(self.name))?, self))
    }
}

impl<'a> de::VariantAccess<'a> for Variant<'_, 'a> {
    type Error = Fault;

    /// The catch-all of `#[serde(other)]` is a unit variant too, but cannot be told from one that has
    /// lost its contents. So contents are never dropped.
    fn unit_variant(self) -> Outcome<()> {
        match self.contents {
            Some(_) => self.newtype_variant(),
            None => Ok(()),
        }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Outcome<S::Value> {
        let outcome = seed.deserialize(self.from.at(self.contents()?));
        self.finish(outcome)
    }

    fn tuple_variant<V: Visitor<'a>>(self, _: usize, visitor: V) -> Outcome<V::Value> {
        let outcome = self.from.at(self.contents()?).deserialize_seq(visitor);
        self.finish(outcome)
    }

    fn struct_variant<V>(self, fields: &'static [&'static str], visitor: V) -> Outcome<V::Value>
    where
        V: Visitor<'a>,
    {
        let outcome = self.from.at(self.contents()?).deserialize_struct("", fields, visitor);
        self.finish(outcome)
    }
}
