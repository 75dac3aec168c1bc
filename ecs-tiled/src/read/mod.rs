//! From files to a [`Map`]. Nothing here knows about worlds or Rust types.

mod cells;
mod files;
mod inherit;
mod json;
mod json_old;
mod json_size;
mod layers;
mod project;
mod raw;
mod tiles;
mod tileset;
mod typed;
mod xml;
mod xml_size;
mod xml_tree;

pub(crate) use files::{Files, Origin, beside, decode, file_fault, normalize, read_at_most};
pub(crate) use json::parse as parse_json;
pub(crate) use project::{Project, Usage};
pub(crate) use raw::whole;
pub(crate) use tiles::cell_object;

use crate::grid::GridOptions;
use crate::limits::Budget;
use crate::problem::{Fault, Place, Report, quote};
use crate::{Gid, Layer, Map, Object, Orientation, ProblemKind, Source, TileRef};
use inherit::{Holder, Library};
use layers::Survey;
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
    let xml = |text: &str| xml::map(text, source.with_tiles);
    let raw = files.text(&source.map).and_then(|text| files::parse(&text, xml, json::map));
    let project = source.project.as_deref().and_then(|path| {
        let project = files
            .text(path)
            .and_then(|text| Project::parse(text.into_owned(), &files.origin(path)));
        project.map_err(|fault| report.add(Place::file(path), fault)).ok()
    });
    let mut reader = Reader {
        source,
        report,
        library: Library::new(files, project.unwrap_or_default()),
        survey: Survey::default(),
        has_every_tileset: true,
        layers_seen: 0,
        map: Map::default(),
        incomplete: HashSet::new(),
    };
    if let Err(fault) = raw.and_then(|raw| reader.map(raw)) {
        reader.report.add(Place::file(&source.map), fault);
        reader.map = Map::default();
    }
    let Reader { report, library, mut map, incomplete, .. } = reader;
    for (file, fault) in library.faults {
        report.add(Place::file(&file), fault);
    }
    map.files = library.files.read;
    Reading { map, project: library.project, budget: library.budget, incomplete }
}

struct Reader<'a> {
    source: &'a Source,
    report: &'a mut Report,
    library: Library<'a>,
    survey: Survey,
    has_every_tileset: bool,
    /// Groups are not counted.
    layers_seen: usize,
    map: Map,
    incomplete: HashSet<usize>,
}

impl Reader<'_> {
    fn map(&mut self, mut raw: raw::Map) -> Result<(), Fault> {
        if self.source.with_tiles {
            cells::prepare(&mut raw)?;
        }
        let order = raw.renderorder.unwrap_or_default();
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
            infinite: raw.infinite == Some(true),
            grid_options: GridOptions {
                stagger_x: raw.staggeraxis.as_deref() == Some("x"),
                stagger_even: raw.staggerindex.as_deref() == Some("even"),
                hex_side: raw.hexsidelength.unwrap_or(0.0),
                skew: [raw.skewx, raw.skewy].map(Option::unwrap_or_default),
                backwards: [order.starts_with("left"), order.ends_with("up")],
            },
            parallax_origin: [raw.parallaxoriginx, raw.parallaxoriginy]
                .map(Option::unwrap_or_default),
            ..Map::default()
        };
        let path = &self.source.map;
        let external = raw.tilesets.iter().filter(|tileset| !tileset.source.is_empty());
        self.library.first_gids =
            external.map(|set| (beside(path, &set.source), set.firstgid)).collect();
        let origin = self.source.base.is_some().then(|| self.library.files.origin(path));
        let holder = &mut Holder::new(path, origin, raw.tilesets);
        holder.adopt(&mut self.map.properties);
        if self.source.with_tiles {
            self.tilesets(holder)?;
        }
        let top =
            Layer { visible: true, projection: self.map.grid().projection, ..Layer::default() };
        layers.into_iter().try_for_each(|layer| self.layer(layer, &top, holder))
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
        let shown = traits.tile.as_ref().map(|shown| shown.tile.get());
        faults.extend(shown.filter(|tile| tile.tileset.tile(tile.id).is_none()).map(no_such_tile));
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
            cell: None,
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

fn no_tileset(gid: Gid) -> Fault {
    Fault::error(ProblemKind::InvalidValue, format!("no tileset has tile {}", gid.unflipped().0))
}

/// The editor shows a red cross for it.
fn no_such_tile(TileRef { tileset, id }: TileRef<'_>) -> Fault {
    let message = format!("tileset {} has no tile {id}", quote(&tileset.name));
    Fault::warning(ProblemKind::InvalidValue, message)
}

fn count_objects(layers: &[raw::Layer]) -> usize {
    layers.iter().map(|layer| layer.objects.len() + count_objects(&layer.layers)).sum()
}
