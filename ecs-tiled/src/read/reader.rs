//! Puts a map together from its file's layers and objects.

use super::files::{self, Files};
use super::holder::Holder;
use super::library::Library;
use super::project::{Project, Usage};
use super::tile_layers::TileLayers;
use super::{cells, json, layers, raw, tiles, xml};
use crate::grid::GridOptions;
use crate::limits::Budget;
use crate::paths::beside;
use crate::problem::{Fault, Place, Report, quote};
use crate::tileset::Tilesets;
use crate::{Error, ImageLayer, Layer, Map, MapLayer, Object, ObjectLayer, Orientation};
use crate::{ProblemKind, Source};
use std::collections::HashSet;
use std::sync::Arc;

impl Map {
    /// Reads a map without a world. Components are then properties like any other.
    ///
    /// No input makes this panic. Warnings are reported only by a load into a world.
    pub fn read(source: &Source) -> Result<Self, Error> {
        let mut report = Report::default();
        let mut level = read(source, &mut report);
        let Reading { map, project, budget, .. } = &mut level;
        let completed =
            project.complete(&mut map.properties, &map.class, Usage::Map, budget).and_then(|()| {
                map.objects.iter_mut().try_for_each(|object| {
                    project.complete(&mut object.properties, &object.class, Usage::Object, budget)
                })
            });
        if let Err(exceeded) = completed {
            report.add(Place::file(&source.map), exceeded.into());
        }
        if report.has_errors() { Err(report.into_error(level.map.files)) } else { Ok(level.map) }
    }
}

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
        tile_layers: None,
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
    /// `None` unless tile layers are asked for.
    tile_layers: Option<TileLayers>,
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

    /// Reads every tileset of the map, whether or not an object shows its tiles.
    fn tilesets(&mut self, holder: &mut Holder) -> Result<(), Fault> {
        let mut tilesets = Tilesets::default();
        for index in 0..holder.tilesets.len() {
            match self.library.tileset_at(index, holder) {
                Ok(found) => tilesets.0.push(found),
                Err(limit) if limit.kind == ProblemKind::Limit => return Err(limit),
                Err(fault) => self.report.add(Place::file(&self.source.map), fault),
            }
        }
        // With one missing, its cells would count from the tileset before it.
        let is_complete = tilesets.0.len() == holder.tilesets.len();
        if is_complete {
            self.map.tilesets = Arc::new(tilesets);
        }
        self.tile_layers = Some(TileLayers::new(&self.map, is_complete));
        Ok(())
    }

    /// `around` sums up the enclosing groups.
    fn layer(
        &mut self,
        mut raw: raw::Layer,
        around: &Layer,
        holder: &mut Holder,
    ) -> Result<(), Fault> {
        for mut fault in std::mem::take(&mut raw.properties.faults) {
            fault.message.push_str(&format!(" (on layer {})", quote(&raw.name)));
            self.report.add(Place::file(&self.source.map), fault);
        }
        let Library { project, budget, .. } = &mut self.library;
        let mut layer = layers::inside(around, &mut raw, self.layers_seen, budget)?;
        holder.adopt(&mut layer.properties);
        project.complete(&mut layer.properties, &layer.class, Usage::Layer, budget)?;
        let layer = Arc::new(layer);
        let objects = self.objects(&mut raw, &layer, holder)?;
        if raw.sort == "group" || !raw.layers.is_empty() {
            let mut group = Arc::unwrap_or_clone(layer);
            group.groups.push(group.name.clone());
            return raw.layers.into_iter().try_for_each(|inner| self.layer(inner, &group, holder));
        }
        self.layers_seen += 1;
        let Some(tile_layers) = &self.tile_layers else { return Ok(()) };
        self.map.layers.push(if raw.sort == "tilelayer" || raw.chunks.is_some() {
            MapLayer::Tiles(tile_layers.read(&mut raw, layer, &self.source.map, self.report))
        } else if raw.sort == "imagelayer" {
            let size = [raw.imagewidth, raw.imageheight].map(Option::unwrap_or_default);
            let path = raw.image.unwrap_or_default();
            let image = holder.image(path, size, raw.transparentcolor, self.source);
            let repeat = [raw.repeatx, raw.repeaty].map(Option::unwrap_or_default);
            MapLayer::Image(ImageLayer { layer, image, repeat })
        } else {
            MapLayer::Objects(ObjectLayer { layer, objects })
        });
        Ok(())
    }

    /// Reads a layer's objects, and gives their indices in the order that the editor draws them.
    fn objects(
        &mut self,
        raw: &mut raw::Layer,
        layer: &Arc<Layer>,
        holder: &mut Holder,
    ) -> Result<Vec<usize>, Fault> {
        let depth =
            |object: &raw::Object| layer.projection.point_to_screen([object.x, object.y])[1];
        let mut order = Vec::from_iter(raw.objects.iter().map(depth).zip(self.map.objects.len()..));
        if raw.draworder.as_deref() != Some("index") {
            order.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        for object in std::mem::take(&mut raw.objects) {
            self.object(object, layer, holder)?;
        }
        for (place, &(_, index)) in order.iter().enumerate() {
            self.map.objects[index].draw_order = place;
        }
        Ok(order.into_iter().map(|(_, index)| index).collect())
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
        faults.extend(
            shown.filter(|tile| tile.tileset.tile(tile.id).is_none()).map(tiles::no_such_tile),
        );
        let place = Place::object(&self.source.map, id, &traits.name);
        self.report.extend(place, faults.into_iter().chain(own_faults));
        let flags = traits.tile.as_ref().map(|shown| shown.flags);
        let shape = match traits.tile.take() {
            Some(tile) => {
                tiles::apply(&mut traits, tile, self.map.orientation, &mut self.library.budget)?
            }
            None => traits.sized_shape(),
        };
        let mut object = Object {
            id,
            name: traits.name,
            class: traits.class,
            layer: layer.clone(),
            cell: None,
            position,
            rotation: traits.rotation.unwrap_or(0.0),
            shape,
            draw_order: 0,
            visible: traits.visible.unwrap_or(true),
            opacity: traits.opacity.unwrap_or(1.0),
            properties: traits.properties,
        };
        if let Some(flags) = flags {
            tiles::turn(&mut object, flags, self.map.orientation);
        }
        self.map.objects.push(object);
        Ok(())
    }
}

fn count_objects(layers: &[raw::Layer]) -> usize {
    layers.iter().map(|layer| layer.objects.len() + count_objects(&layer.layers)).sum()
}
