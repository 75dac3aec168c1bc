//! From files to a [`Map`]. Nothing here knows about worlds or Rust types.

mod files;
mod inherit;
mod json;
mod json_size;
mod project;
mod raw;
mod tiles;
mod xml;
mod xml_cursor;

pub(crate) use files::{Origin, decode, file_fault, normalize, read_at_most};
pub(crate) use json::parse as parse_json;
pub(crate) use project::{Project, Usage};

use crate::limits::{Budget, text_weight};
use crate::problem::{Fault, Place, Report, quote};
use crate::{Layer, Map, Object, Orientation, ProblemKind, Source};
use files::Files;
use inherit::{Holder, Library};
use std::collections::HashSet;
use std::sync::Arc;

/// A map whose objects have inherited from templates and tiles, but not yet from classes.
pub(crate) struct Reading {
    pub map: Map,
    pub project: Project,
    pub budget: Budget,
    /// The indices of objects that lack what a template or tileset would have given them.
    pub incomplete: HashSet<usize>,
}

/// Reads as much as it can. After an error that stops it, the map has no objects.
pub(crate) fn read(source: &Source, report: &mut Report) -> Reading {
    let mut files = Files::new(source);
    let raw = files.text(&source.map).and_then(|text| files::parse(&text, xml::map, json::map));
    let project = source.project.as_deref().and_then(|path| {
        let project = files.text(path).and_then(|text| Project::parse(text, &files.origin(path)));
        project.map_err(|fault| report.add(Place::file(path), fault)).ok()
    });
    let mut reader = Reader {
        source,
        report,
        library: Library::new(files),
        project: project.unwrap_or_default(),
        map: Map::default(),
        incomplete: HashSet::new(),
    };
    if let Err(fault) = raw.and_then(|raw| reader.map(raw)) {
        reader.report.add(Place::file(&source.map), fault);
        reader.map = Map::default();
    }
    let Reader { report, library, project, mut map, incomplete, .. } = reader;
    for (file, fault) in library.faults {
        report.add(Place::file(&file), fault);
    }
    map.files = library.files.read;
    Reading { map, project, budget: library.budget, incomplete }
}

struct Reader<'a> {
    source: &'a Source,
    report: &'a mut Report,
    library: Library<'a>,
    project: Project,
    map: Map,
    incomplete: HashSet<usize>,
}

impl Reader<'_> {
    fn map(&mut self, raw: raw::Map) -> Result<(), Fault> {
        let layers = raw.layers.unwrap_or_default();
        self.report.extend(Place::file(&self.source.map), raw.properties.faults);
        self.map = Map {
            objects: Vec::with_capacity(count_objects(&layers)),
            class: raw.class,
            properties: raw.properties.values,
            width: raw.width,
            height: raw.height,
            tile_width: raw.tilewidth,
            tile_height: raw.tileheight,
            orientation: match raw.orientation.as_str() {
                "isometric" => Orientation::Isometric,
                "staggered" => Orientation::Staggered,
                "hexagonal" => Orientation::Hexagonal,
                "oblique" => Orientation::Oblique,
                _ => Orientation::Orthogonal,
            },
            background: raw.backgroundcolor.parse().ok(),
            files: Vec::new(),
        };
        let holder = &mut Holder::new(&self.source.map, None, raw.tilesets);
        let top = Layer { visible: true, ..Layer::default() };
        layers.into_iter().try_for_each(|layer| self.layer(layer, &top, holder))
    }

    /// `around` sums up the enclosing groups.
    fn layer(&mut self, raw: raw::Layer, around: &Layer, holder: &mut Holder) -> Result<(), Fault> {
        for mut fault in raw.properties.faults {
            fault.message.push_str(&format!(" (on layer {})", quote(&raw.name)));
            self.report.add(Place::file(&self.source.map), fault);
        }
        let budget = &mut self.library.budget;
        budget.spend(around.groups.iter().map(|name| 1 + text_weight(name)).sum())?;
        let offset = self.map.offset_from_screen([raw.offsetx, raw.offsety]);
        let mut layer = Layer {
            name: raw.name,
            class: raw.class,
            groups: around.groups.clone(),
            offset: [0, 1].map(|i| around.offset[i] + offset[i]),
            visible: around.visible && raw.visible.unwrap_or(true),
            properties: raw.properties.values,
        };
        self.project.complete(&mut layer.properties, &layer.class, Usage::Layer, budget)?;
        let layer = Arc::new(layer);
        raw.objects.into_iter().try_for_each(|object| self.object(object, &layer, holder))?;
        if raw.layers.is_empty() {
            return Ok(());
        }
        let mut group = Arc::unwrap_or_clone(layer);
        group.groups.push(group.name.clone());
        raw.layers.into_iter().try_for_each(|inner| self.layer(inner, &group, holder))
    }

    fn object(
        &mut self,
        mut raw: raw::Object,
        layer: &Arc<Layer>,
        holder: &mut Holder,
    ) -> Result<(), Fault> {
        let (id, position) = (raw.id, [raw.x + layer.offset[0], raw.y + layer.offset[1]]);
        let own_faults = std::mem::take(&mut raw.properties.faults);
        let mut faults = Vec::new();
        let mut traits = self.library.traits(raw, holder, &mut faults);
        if let Some(limit) = faults.iter().find(|fault| fault.kind == ProblemKind::Limit) {
            return Err(limit.clone());
        }
        if !faults.is_empty() {
            self.incomplete.insert(self.map.objects.len());
        }
        let place = Place::object(&self.source.map, id, &traits.name);
        self.report.extend(place, faults.into_iter().chain(own_faults));
        let shape = match traits.tile.take() {
            Some(tile) => {
                tiles::apply(&mut traits, tile, self.map.orientation, &mut self.library.budget)?
            }
            None => traits.sized_shape(),
        };
        self.map.objects.push(Object {
            id,
            name: traits.name,
            class: traits.class,
            layer: layer.clone(),
            position,
            rotation: traits.rotation.unwrap_or(0.0),
            shape,
            visible: traits.visible.unwrap_or(true),
            opacity: traits.opacity.unwrap_or(1.0),
            properties: traits.properties,
        });
        Ok(())
    }
}

fn count_objects(layers: &[raw::Layer]) -> usize {
    layers.iter().map(|layer| layer.objects.len() + count_objects(&layer.layers)).sum()
}
