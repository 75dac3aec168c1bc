//! Tiled's XML formats.

use super::raw::{self, Sort};
use super::scalar::Scalar;
use super::typed::{Given, Typed};
use super::xml_tree::{self, Element, children};
use crate::ProblemKind;
use crate::problem::{Fault, quote};

/// Stores the listed attributes of an element in their fields, and gives the faults found.
macro_rules! attributes {
    ($element:expr, { $($key:literal => $field:expr),* $(,)? }) => {{
        let mut faults = Vec::new();
        for attribute in $element.attributes() {
            let (key, value) = (attribute.name(), attribute.value());
            let stored = match key {
                $($key => $field.set(value),)*
                _ => Ok(()),
            };
            faults.extend(stored.err().map(|expected| wrong_type(key, expected, value)));
        }
        faults
    }};
}

impl Scalar for Vec<raw::Point> {
    const EXPECTED: &'static str = "pairs such as \"0,0 16,8\"";

    fn parse(text: &str) -> Option<Self> {
        let point = |pair: &str| {
            let (x, y) = pair.split_once(',')?;
            Some(raw::Point { x: f64::parse(x)?, y: f64::parse(y)? })
        };
        text.split_whitespace().map(point).collect()
    }
}

fn wrong_type(key: &str, expected: &str, value: &str) -> Fault {
    let message = format!("`{key}` should be {expected}, but is {}", quote(value));
    Fault::error(ProblemKind::WrongType, message)
}

/// For elements that have no object or layer to pin a fault on.
fn first(faults: Vec<Fault>) -> Result<(), Fault> {
    faults.into_iter().next().map_or(Ok(()), Err)
}

/// Without `with_tiles`, tile and image layers are left blank, whatever is wrong with them.
pub(super) fn map(text: &str, with_tiles: bool) -> Result<raw::Map, Fault> {
    let document = xml_tree::parse(text, Sort::Map.name())?;
    let root = document.root_element();
    let mut map = raw::Map::default();
    map.properties.faults = attributes!(root, {
        "class" => map.class,
        "orientation" => map.orientation,
        "renderorder" => map.renderorder,
        "width" => map.width,
        "height" => map.height,
        "tilewidth" => map.tilewidth,
        "tileheight" => map.tileheight,
        "infinite" => map.infinite,
        "hexsidelength" => map.hexsidelength,
        "staggeraxis" => map.staggeraxis,
        "staggerindex" => map.staggerindex,
        "skewx" => map.skewx,
        "skewy" => map.skewy,
        "parallaxoriginx" => map.parallaxoriginx,
        "parallaxoriginy" => map.parallaxoriginy,
        "backgroundcolor" => map.backgroundcolor,
    });
    for (name, child) in children(root) {
        match name {
            "properties" => properties(child, &mut map.properties, Level::Top),
            "tileset" => map.tilesets.push(tileset_element(child)?),
            _ => map.layers.get_or_insert_default().extend(layer(child, with_tiles)),
        }
    }
    map.properties.sort();
    Ok(map)
}

pub(super) fn template(text: &str) -> Result<raw::Template, Fault> {
    let document = xml_tree::parse(text, Sort::Template.name())?;
    let mut template = raw::Template::default();
    for (name, child) in children(document.root_element()) {
        match name {
            "tileset" => template.tileset = Some(tileset_element(child)?),
            "object" => template.object = Some(object(child)),
            _ => {}
        }
    }
    Ok(template)
}

pub(super) fn tileset(text: &str) -> Result<raw::Tileset, Fault> {
    tileset_element(xml_tree::parse(text, Sort::Tileset.name())?.root_element())
}

/// JSON keeps an image's attributes in whatever holds the image, and so do the raw types.
macro_rules! image {
    ($element:expr, $holder:expr) => {
        attributes!($element, {
            "source" => $holder.image,
            "width" => $holder.imagewidth,
            "height" => $holder.imageheight,
            "trans" => $holder.transparentcolor,
        })
    };
}

fn tileset_element(element: Element<'_>) -> Result<raw::Tileset, Fault> {
    let mut tileset = raw::Tileset::default();
    first(attributes!(element, {
        "firstgid" => tileset.firstgid,
        "source" => tileset.source,
        "name" => tileset.name,
        "class" => tileset.class,
        "tilewidth" => tileset.tilewidth,
        "tileheight" => tileset.tileheight,
        "margin" => tileset.margin,
        "spacing" => tileset.spacing,
        "columns" => tileset.columns,
        "tilecount" => tileset.tilecount,
        "objectalignment" => tileset.objectalignment,
        "tilerendersize" => tileset.tilerendersize,
        "fillmode" => tileset.fillmode,
    }))?;
    for (name, child) in children(element) {
        match name {
            "properties" => properties(child, &mut tileset.properties, Level::Top),
            "image" => first(image!(child, tileset))?,
            "tile" => tileset.tiles.push(tile(child)?),
            "tileoffset" => {
                let offset = &mut tileset.tileoffset;
                first(attributes!(child, { "x" => offset.x, "y" => offset.y }))?;
            }
            "grid" => {
                let grid = tileset.grid.insert(raw::Grid::default());
                first(attributes!(child, {
                    "orientation" => grid.orientation,
                    "width" => grid.width,
                    "height" => grid.height,
                }))?;
            }
            _ => {}
        }
    }
    tileset.properties.sort();
    Ok(tileset)
}

fn tile(element: Element<'_>) -> Result<raw::Tile, Fault> {
    let mut tile = raw::Tile::default();
    tile.properties.faults = attributes!(element, {
        "id" => tile.id,
        "class" => tile.class,
        "type" => tile.old_class,
        "x" => tile.x,
        "y" => tile.y,
        "width" => tile.width,
        "height" => tile.height,
    });
    for (name, child) in children(element) {
        match name {
            "properties" => properties(child, &mut tile.properties, Level::Top),
            "objectgroup" => tile.objectgroup = layer(child, false).map(Box::new),
            "image" => first(image!(child, tile))?,
            "animation" => {
                for (_, child) in children(child).filter(|(name, _)| *name == "frame") {
                    let mut frame = raw::Frame::default();
                    tile.properties.faults.extend(attributes!(child, {
                        "tileid" => frame.tileid,
                        "duration" => frame.duration,
                    }));
                    tile.animation.get_or_insert_default().push(frame);
                }
            }
            _ => {}
        }
    }
    tile.properties.sort();
    Ok(tile)
}

/// `None` if the element is no layer.
fn layer(element: Element<'_>, with_tiles: bool) -> Option<raw::Layer> {
    let sort = match element.tag_name().name() {
        "layer" => "tilelayer",
        name @ ("imagelayer" | "objectgroup" | "group") => name,
        _ => return None,
    };
    let mut this = raw::Layer { sort: sort.to_owned(), ..raw::Layer::default() };
    if !with_tiles && matches!(sort, "tilelayer" | "imagelayer") {
        return Some(this);
    }
    this.properties.faults = attributes!(element, {
        "name" => this.name,
        "class" => this.class,
        "x" => this.x,
        "y" => this.y,
        "offsetx" => this.offsetx,
        "offsety" => this.offsety,
        "visible" => this.visible,
        "opacity" => this.opacity,
        "tintcolor" => this.tintcolor,
        "parallaxx" => this.parallaxx,
        "parallaxy" => this.parallaxy,
        "draworder" => this.draworder,
        "repeatx" => this.repeatx,
        "repeaty" => this.repeaty,
        "width" => this.width,
        "height" => this.height,
    });
    // Old versions of Tiled kept an image layer's offset there. In JSON the editor ignores it.
    if sort == "imagelayer" && !element.has_attribute("offsetx") {
        [this.offsetx, this.offsety] = [this.x.unwrap_or(0.0), this.y.unwrap_or(this.offsety)];
    }
    for (name, child) in children(element) {
        match name {
            "properties" => properties(child, &mut this.properties, Level::Top),
            "object" => this.objects.push(object(child)),
            "image" => this.properties.faults.extend(image!(child, this)),
            "data" => data(child, &mut this),
            _ => this.layers.extend(layer(child, with_tiles)),
        }
    }
    this.properties.sort();
    Some(this)
}

fn data(element: Element<'_>, layer: &mut raw::Layer) {
    attributes!(element, { "encoding" => layer.encoding, "compression" => layer.compression });
    let faults = &mut layer.properties.faults;
    let cells = |element: Element<'_>, faults: &mut Vec<Fault>| {
        if layer.encoding.as_deref().is_some_and(|encoding| !encoding.is_empty()) {
            return raw::Data::Text(xml_tree::text(element));
        }
        let gid = |(_, tile): (_, Element<'_>)| {
            let mut gid = 0;
            faults.extend(attributes!(tile, { "gid" => gid }));
            gid
        };
        raw::Data::Gids(children(element).filter(|(name, _)| *name == "tile").map(gid).collect())
    };
    for (_, child) in children(element).take_while(|(name, _)| *name != "tile") {
        let mut chunk = raw::Chunk { data: cells(child, faults), ..raw::Chunk::default() };
        faults.extend(attributes!(child, {
            "x" => chunk.x,
            "y" => chunk.y,
            "width" => chunk.width,
            "height" => chunk.height,
        }));
        layer.chunks.get_or_insert_default().push(chunk);
    }
    layer.data = Some(cells(element, faults));
}

fn object(element: Element<'_>) -> raw::Object {
    let mut object = raw::Object::default();
    object.properties.faults = attributes!(element, {
        "id" => object.id,
        "name" => object.name,
        "class" => object.class,
        "type" => object.old_class,
        "template" => object.template,
        "x" => object.x,
        "y" => object.y,
        "width" => object.width,
        "height" => object.height,
        "rotation" => object.rotation,
        "opacity" => object.opacity,
        "visible" => object.visible,
        "gid" => object.gid,
    });
    for (name, child) in children(element) {
        let mut faults = Vec::new();
        match name {
            "properties" => properties(child, &mut object.properties, Level::Top),
            "point" => object.point = true,
            "ellipse" => object.ellipse = true,
            "capsule" => object.capsule = true,
            "polygon" => faults = attributes!(child, { "points" => object.polygon }),
            "polyline" => faults = attributes!(child, { "points" => object.polyline }),
            "text" => {
                let text = object.text.insert(Box::default());
                faults = attributes!(child, {
                    "fontfamily" => text.fontfamily,
                    "pixelsize" => text.pixelsize,
                    "color" => text.color,
                    "bold" => text.bold,
                    "italic" => text.italic,
                    "wrap" => text.wrap,
                    "halign" => text.halign,
                    "valign" => text.valign,
                });
                text.text = xml_tree::text(child);
            }
            _ => {}
        }
        object.properties.faults.extend(faults);
    }
    object.properties.sort();
    object
}

#[derive(Clone, Copy, PartialEq)]
enum Level {
    Top,
    Member,
}

fn properties(element: Element<'_>, given: &mut Given, level: Level) {
    for (_, child) in children(element).filter(|(name, _)| *name == "property") {
        let (name, custom_type, value) = property(child, level);
        given.push(name.to_owned(), custom_type, value);
    }
}

/// Reads a `<property>` or an `<item>`: its name, its custom type and its value.
fn property(element: Element<'_>, level: Level) -> (&str, &str, Typed) {
    let [name, kind, custom_type] =
        ["name", "type", "propertytype"].map(|key| element.attribute(key).unwrap_or(""));
    let inside = |wanted| children(element).filter(move |(name, _)| *name == wanted);
    let value = match (kind, element.attribute("value")) {
        ("class" | "list", Some(text)) if !text.is_empty() => Typed::mismatch(kind, &quote(text)),
        ("class", _) => {
            let mut members = Given::default();
            inside("properties").for_each(|(_, all)| properties(all, &mut members, Level::Member));
            members.into_class(custom_type)
        }
        ("list", _) => Typed::list(inside("item").map(|(_, item)| property(item, Level::Member).2)),
        (_, Some(text)) => Typed::parse(kind, text),
        (_, None) => Typed::parse(kind, &xml_tree::text(element)),
    };
    (name, custom_type, if level == Level::Top { value.wrap_int(kind) } else { value })
}
