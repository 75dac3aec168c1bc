//! Values without parts, whatever their kind, and passing over whole values.

use super::shape::{Form, Kind, Link, Shape};
use crate::save::fault::Fault;
use crate::save::limits::too_deep;
use crate::save::wire::{Input, damaged, unzigzag};

#[derive(Clone, Copy)]
pub(super) enum Scalar<'a> {
    Unit,
    Bool(bool),
    Unsigned(u128),
    Signed(i128),
    F32(f32),
    F64(f64),
    Char(char),
    Text(&'a str),
    Bytes(&'a [u8]),
}

impl<'a> Scalar<'a> {
    /// `None`, with nothing read, if this kind is no scalar's.
    #[inline]
    pub(super) fn read(kind: Kind, input: &mut Input<'a>) -> Result<Option<Self>, Fault> {
        Ok(Some(match kind {
            Kind::Unit => input.byte().map(|_| Self::Unit)?,
            Kind::Bool => Self::Bool(input.byte()? != 0),
            Kind::U8 => Self::Unsigned(input.byte()?.into()),
            Kind::U16 | Kind::U32 | Kind::U64 => Self::Unsigned(input.varint()?.into()),
            Kind::U128 => Self::Unsigned(input.wide()?),
            Kind::I8 => Self::Signed((input.byte()? as i8).into()),
            Kind::I16 | Kind::I32 | Kind::I64 => Self::Signed(unzigzag(input.varint()?.into())),
            Kind::I128 => Self::Signed(unzigzag(input.wide()?)),
            Kind::F32 => Self::F32(f32::from_le_bytes(input.array()?)),
            Kind::F64 => Self::F64(f64::from_le_bytes(input.array()?)),
            Kind::Char => {
                Self::Char(char::from_u32(input.number()?).ok_or_else(|| damaged("a bad char"))?)
            }
            Kind::Text => Self::Text(input.text()?),
            Kind::Bytes => Self::Bytes(input.bytes()?),
            _ => return Ok(None),
        }))
    }
}

/// The next field of a sparse struct.
#[inline]
pub(super) fn next_field<'f, 'a>(
    form: &'f Form<'a>,
    input: &mut Input<'_>,
) -> Result<Option<&'f Link<'a>>, Fault> {
    let Some(number) = input.number::<usize>()?.checked_sub(1) else { return Ok(None) };
    form.links.get(number).map(Some).ok_or_else(|| damaged("a field does not fit its shape"))
}

impl Shape<'_> {
    /// Passes over a value, which may nest `levels` deep.
    pub(super) fn skip(
        &self,
        link: &Link<'_>,
        input: &mut Input<'_>,
        levels: usize,
    ) -> Result<(), Fault> {
        self.skip_parts(self.form(link, input)?, input, levels)
    }

    /// The same, once its form has been read.
    pub(super) fn skip_parts(
        &self,
        form: &Form<'_>,
        input: &mut Input<'_>,
        levels: usize,
    ) -> Result<(), Fault> {
        if Scalar::read(form.kind, input)?.is_some() || form.kind.links() == Some(0) {
            return Ok(());
        }
        let levels = levels.checked_sub(1).ok_or_else(too_deep)?;
        if form.kind == Kind::Sparse {
            while let Some(link) = next_field(form, input)? {
                self.skip(link, input, levels)?;
            }
            return Ok(());
        }
        let repeats =
            if matches!(form.kind, Kind::List | Kind::Map) { input.length()? } else { 1 };
        for _ in 0..repeats {
            for link in &form.links {
                self.skip(link, input, levels)?;
            }
        }
        Ok(())
    }
}
