//! Writing a template file.

use super::exact::Exact;
use super::{ABSTRACT, EXTENDS, Edit, Entry, Form, TemplateFile};
use crate::SerdeWorld;
use crate::data::reflect::{Catalog, Writer};
use alloc::format;
use serde::ser::{self, Serialize, SerializeMap, Serializer};

impl<W: SerdeWorld> Serialize for TemplateFile<W> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let catalog = Catalog::<W>::new();
        to.collect_map(self.entries.iter().map(|entry| (&entry.name, Components(&catalog, entry))))
    }
}

struct Components<'a, W: SerdeWorld>(&'a Catalog<W>, &'a Entry);

impl<W: SerdeWorld> Serialize for Components<'_, W> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self(catalog, Entry { extends, is_abstract, edits, .. }) = self;
        let len = usize::from(extends.is_some()) + usize::from(*is_abstract) + edits.len();
        let mut map = to.serialize_map(Some(len))?;
        if let Some(parents) = extends {
            map.serialize_entry(EXTENDS, parents)?;
        }
        if *is_abstract {
            map.serialize_entry(ABSTRACT, &true)?;
        }
        for Edit { component, form, value } in edits {
            let component = catalog.get(*component);
            let key = format!("{}{}", component.info.name(), form.suffix());
            if *form == Form::Exact {
                map.serialize_entry(&key, &Exact::of(value).map_err(ser::Error::custom)?)?;
            } else {
                map.serialize_entry(&key, &Writer::new(&component.ty, value))?;
            }
        }
        map.end()
    }
}
