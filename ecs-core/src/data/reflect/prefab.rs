//! Reading a prefab that a person may have written.

use super::ValueError;
use super::erased::Component;
use super::read::Reader;
use crate::kernel::mask::bits::Bits;
use crate::save::{REPEATED, is_loading, read_prefab};
use crate::{Prefab, SerdeWorld};
use alloc::string::String;
use core::fmt;
use serde::de::{self, Deserialize, Deserializer, IgnoredAny, MapAccess, Visitor};

/// A map from component names to whole values. In a text format, a field that its type does not have
/// is an error, as in a [`TemplateFile`](crate::TemplateFile).
impl<'de, W: SerdeWorld> Deserialize<'de> for Prefab<W> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // Inside a saved value, a prefab loads by the save's rules.
        if deserializer.is_human_readable() && !is_loading::<D>() {
            deserializer.deserialize_map(Components(Self::new()))
        } else {
            read_prefab(deserializer)
        }
    }
}

struct Components<W: SerdeWorld>(Prefab<W>);

impl<'de, W: SerdeWorld> Visitor<'de> for Components<W> {
    type Value = Prefab<W>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map from components to their values")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Prefab<W>, A::Error> {
        while let Some(name) = map.next_key::<String>()? {
            // Inside a save, the empty name holds the game's version.
            if name.is_empty() || W::SKIPPED.contains(&name.as_str()) {
                map.next_value::<IgnoredAny>()?;
                continue;
            }
            self.component(&name, &mut map).map_err(|error| {
                let (field, cause) = (error.path(), error.cause());
                de::Error::custom(match field {
                    "" => alloc::format!("in component `{name}`: {cause}"),
                    _ => alloc::format!("in component `{name}`, field `{field}`: {cause}"),
                })
            })?;
        }
        Ok(self.0)
    }
}

impl<W: SerdeWorld> Components<W> {
    fn component<'de>(
        &mut self,
        name: &str,
        map: &mut impl MapAccess<'de>,
    ) -> Result<(), ValueError> {
        let Component { info, ty, into_prefab, .. } = Component::<W>::named(name)?;
        if self.0.mask().0.get(info.index()) {
            return Err(ValueError::new(REPEATED));
        }
        let mut reader = Reader::as_the_type_would(&ty);
        let value = map.next_value_seed(&mut reader);
        let value = value.map_err(|error| ValueError::new(error).within(&reader.place()))?;
        into_prefab(&mut self.0, ty.build(&value)?);
        Ok(())
    }
}
