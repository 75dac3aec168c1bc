//! Reading a packed struct by the names of its fields, and noticing one that was renamed.

use super::read::Unpacker;
use super::scalar::next_field;
use super::shape::{Fit, Form, Kind, Link};
use crate::save::fault::Fault;
use core::hash::{Hash, Hasher};
use serde::de::value::BorrowedStrDeserializer;
use serde::de::{self, Deserialize, DeserializeSeed, Expected, Visitor};

type Outcome<T> = Result<T, Fault>;

/// The names that a type answers to. serde lists its fields' aliases among them.
type Known = &'static [&'static str];

impl Unpacker<'_> {
    #[inline]
    pub(super) fn fit(&self, form: &Form<'_>, known: Known) -> Fit {
        match form.compared.get() {
            Some((compared, fit)) if core::ptr::eq(compared, known) => fit,
            _ => self.compare(form, known),
        }
    }

    fn compare(&self, form: &Form<'_>, known: Known) -> Fit {
        let saved = || form.links.iter().map(|link| link.name);
        let is_lost = |name| !known.contains(&name) && !self.rules.retired.contains(&name);
        let fit = match form.kind {
            Kind::Tuple => Fit::Same,
            Kind::Struct if !self.by_name && saved().eq(known.iter().copied()) => Fit::Same,
            Kind::Struct | Kind::Sparse
                if saved().any(is_lost) && unsaved(form, known).is_some() =>
            {
                Fit::PerhapsRenamed(saved().filter(|name| known.contains(name)).count())
            }
            _ => Fit::Edited,
        };
        form.compared.set(Some((known, fit)));
        fit
    }
}

fn unsaved(form: &Form<'_>, known: Known) -> Option<&'static str> {
    known.iter().copied().find(|&name| form.links.iter().all(|link| link.name != name))
}

/// Anything with names, as a map: a struct, a map from strings, a variant, or a unit that has none.
pub(super) struct Fields<'r, 'a> {
    from: &'r mut Unpacker<'a>,
    form: &'a Form<'a>,
    known: Known,
    fit: Fit,
    /// Those still to come, if they are a struct's fields in order, and none is retired.
    plain: core::slice::Iter<'a, Link<'a>>,
    /// Otherwise, how many are still to come. In a sparse struct, 1 until its end.
    left: usize,
    current: (&'a str, &'a Link<'a>),
}

impl<'r, 'a> Fields<'r, 'a> {
    /// `of_struct` is given if the type is a struct.
    #[inline(never)]
    pub(super) fn visit<V: Visitor<'a>>(
        from: &'r mut Unpacker<'a>,
        form: &'a Form<'a>,
        of_struct: Option<(Known, Fit)>,
        visitor: V,
    ) -> Outcome<V::Value> {
        let mut fields = Self::open(from, form, of_struct, &visitor)?;
        let value = visitor.visit_map(&mut fields)?;
        fields.close().map(|()| value)
    }

    #[inline]
    fn open(
        from: &'r mut Unpacker<'a>,
        form: &'a Form<'a>,
        of_struct: Option<(Known, Fit)>,
        expected: &dyn Expected,
    ) -> Outcome<Self> {
        let is_plain = form.kind == Kind::Struct && from.rules.retired.is_empty();
        let plain = if is_plain { form.links.iter() } else { [].iter() };
        let left = match form.kind {
            _ if is_plain => 0,
            Kind::Struct => form.links.len(),
            Kind::Sparse => 1,
            Kind::Variant if of_struct.is_none() => 1,
            Kind::Map => from.input.length()?,
            Kind::Unit => from.input.byte().map(|_| 0)?,
            _ => return Err(from.mismatch(form, expected)),
        };
        from.enter()?;
        let (known, fit) = of_struct.unwrap_or((&[], Fit::Edited));
        Ok(Self { from, form, known, fit, plain, left, current: ("", &Link::UNUSED) })
    }

    #[inline]
    fn close(&mut self) -> Outcome<()> {
        if let Some(name) = self.next()? {
            return Err(Fault::new("the type did not read it").within("field", name));
        }
        self.from.leave();
        Ok(())
    }

    /// Goes on to the next field that is not retired.
    #[inline(always)]
    fn next(&mut self) -> Outcome<Option<&'a str>> {
        match self.plain.next() {
            Some(link) => {
                self.current = (link.name, link);
                Ok(Some(link.name))
            }
            None if self.left == 0 => Ok(None),
            None => self.search(),
        }
    }

    fn search(&mut self) -> Outcome<Option<&'a str>> {
        while self.left > 0 {
            let links = &self.form.links;
            let link = match self.form.kind {
                Kind::Sparse => next_field(self.form, &mut self.from.input)?,
                Kind::Struct => links.get(links.len() - self.left),
                _ => links.last(),
            };
            self.left -= usize::from(self.form.kind != Kind::Sparse || link.is_none());
            let Some(link) = link else { break };
            let name = match self.form.kind {
                Kind::Variant => self.form.name,
                Kind::Map => self.key()?,
                _ => link.name,
            };
            // Only a struct lists its fields, and so shows that this one is not still among them.
            let is_retired = self.from.rules.retired.contains(&name);
            if is_retired && !self.known.is_empty() && !self.known.contains(&name) {
                self.from.skip(link)?;
                continue;
            }
            self.current = (name, link);
            return Ok(Some(name));
        }
        Ok(None)
    }

    fn key(&mut self) -> Outcome<&'a str> {
        <&str>::deserialize(self.from.at(&self.form.links[0]))
    }

    /// Refuses to drop the current field if the type has gained another.
    ///
    /// A known name that was not saved may be a new field, or only an old alias. serde does not say
    /// which, but its derive answers an unknown name with the variant of its key enum that comes after
    /// one for each field. So `ordinal` is the number of fields, and they may all have been saved. Any
    /// other answer counts as a gain.
    #[cold]
    fn check_rename(&self, matched: usize, ordinal: Ordinal) -> Outcome<()> {
        let (name, entry) = (self.current.0, self.from.rules.entry);
        if self.known.contains(&name) || matched > 0 && ordinal.0 == Some(matched) {
            return Ok(());
        }
        Err(renamed(entry, name, unsaved(self.form, self.known)))
    }
}

/// The refusal for a field that is gone, where `new` may have taken its place.
pub(super) fn renamed(entry: &str, name: &str, new: Option<&str>) -> Fault {
    let new = new.map(|new| alloc::format!(", and `{new}` is new")).unwrap_or_default();
    Fault::new(format_args!(
        "the saved field `{name}` is gone{new}; if it was renamed, give the new field \
         `#[serde(alias = \"{name}\")]`, and if not, list `{entry}.{name}` under `retired`"
    ))
}

/// Which variant of an enum a value is. Hashing is the only way to read a `Discriminant`.
struct Ordinal(Option<usize>);

impl Ordinal {
    fn of<T>(value: &T) -> Self {
        let mut ordinal = Self(None);
        core::mem::discriminant(value).hash(&mut ordinal);
        ordinal
    }
}

impl Hasher for Ordinal {
    fn write_isize(&mut self, discriminant: isize) {
        self.0 = discriminant.try_into().ok();
    }

    fn write(&mut self, _: &[u8]) {}

    fn finish(&self) -> u64 {
        0
    }
}

impl<'a> de::MapAccess<'a> for &mut Fields<'_, 'a> {
    type Error = Fault;

    #[inline]
    fn next_key_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Outcome<Option<S::Value>> {
        let Some(name) = self.next()? else { return Ok(None) };
        let key = seed.deserialize(BorrowedStrDeserializer::<Fault>::new(name))?;
        if let Fit::PerhapsRenamed(matched) = self.fit {
            self.check_rename(matched, Ordinal::of(&key))?;
        }
        Ok(Some(key))
    }

    #[inline]
    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Outcome<S::Value> {
        let (name, link) = self.current;
        // What serde buffers, as for an untagged enum, takes memory for each field.
        if self.known.is_empty() {
            self.from.charge(2 * size_of::<S::Value>())?;
        }
        seed.deserialize(self.from.at(link)).map_err(|fault| fault.within_part("field", name))
    }
}
