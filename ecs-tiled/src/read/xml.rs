//! Tiled's XML formats.

use super::raw::{self, Given, Sort, Typed};
use super::xml_cursor::{Attribute, Cursor, Element};
use crate::problem::{Fault, quote};

/// Stores the listed attributes of an element in their fields, and gives the faults found.
macro_rules! attributes {
    ($xml:expr, $element:expr, { $($key:literal => $field:expr),* $(,)? }) => {{
        let mut faults = Vec::new();
        $xml.attributes($element, &mut faults, |key, value| match key {
            $($key => $field.set(value),)*
            _ => Ok(()),
        })?;
        faults
    }};
}

/// For elements that have no object or layer to pin a fault on.
fn first(faults: Vec<Fault>) -> Result<(), Fault> {
    faults.into_iter().next().map_or(Ok(()), Err)
}

pub(super) fn map(text: &str) -> Result<raw::Map, Fault> {
    let xml = &mut Cursor::new(text);
    let root = &mut xml.root(Sort::Map.name())?;
    let mut map = raw::Map::default();
    map.properties.faults = attributes!(xml, root, {
        "class" => map.class,
        "orientation" => map.orientation,
        "width" => map.width,
        "height" => map.height,
        "tilewidth" => map.tilewidth,
        "tileheight" => map.tileheight,
        "backgroundcolor" => map.backgroundcolor,
    });
    xml.children(root, |xml, child| {
        match child.name() {
            "properties" => properties(xml, child, &mut map.properties, Level::Top)?,
            "tileset" => map.tilesets.push(tileset_element(xml, child)?),
            "objectgroup" | "group" => map.layers.get_or_insert_default().push(layer(xml, child)?),
            _ => {}
        }
        Ok(())
    })?;
    map.properties.sort();
    Ok(map)
}

pub(super) fn template(text: &str) -> Result<raw::Template, Fault> {
    let xml = &mut Cursor::new(text);
    let root = &mut xml.root(Sort::Template.name())?;
    let mut template = raw::Template::default();
    xml.children(root, |xml, child| {
        match child.name() {
            "tileset" => template.tileset = Some(tileset_element(xml, child)?),
            "object" => template.object = Some(object(xml, child)?),
            _ => {}
        }
        Ok(())
    })?;
    Ok(template)
}

pub(super) fn tileset(text: &str) -> Result<raw::Tileset, Fault> {
    let xml = &mut Cursor::new(text);
    let root = &mut xml.root(Sort::Tileset.name())?;
    tileset_element(xml, root)
}

fn tileset_element<'a>(
    xml: &mut Cursor<'a>,
    element: &mut Element<'a>,
) -> Result<raw::Tileset, Fault> {
    let mut tileset = raw::Tileset::default();
    first(attributes!(xml, element, {
        "firstgid" => tileset.firstgid,
        "source" => tileset.source,
        "name" => tileset.name,
        "tilewidth" => tileset.tilewidth,
        "tileheight" => tileset.tileheight,
        "objectalignment" => tileset.objectalignment,
    }))?;
    let offset = &mut tileset.tileoffset;
    xml.children(element, |xml, child| match child.name() {
        "tileoffset" => first(attributes!(xml, child, { "x" => offset.x, "y" => offset.y })),
        "image" => first(attributes!(xml, child, { "source" => tileset.image })),
        "tile" => tile(xml, child).map(|tile| tileset.tiles.push(tile)),
        _ => Ok(()),
    })?;
    Ok(tileset)
}

fn tile<'a>(xml: &mut Cursor<'a>, element: &mut Element<'a>) -> Result<raw::Tile, Fault> {
    let mut tile = raw::Tile::default();
    tile.properties.faults = attributes!(xml, element, {
        "id" => tile.id,
        "class" => tile.class,
        "type" => tile.old_class,
        "width" => tile.width,
        "height" => tile.height,
    });
    xml.children(element, |xml, child| match child.name() {
        "properties" => properties(xml, child, &mut tile.properties, Level::Top),
        "objectgroup" => layer(xml, child).map(|layer| tile.objectgroup = Some(layer)),
        "image" => first(attributes!(xml, child, {
            "source" => tile.image,
            "width" => tile.imagewidth,
            "height" => tile.imageheight,
        })),
        _ => Ok(()),
    })?;
    tile.properties.sort();
    Ok(tile)
}

fn layer<'a>(xml: &mut Cursor<'a>, element: &mut Element<'a>) -> Result<raw::Layer, Fault> {
    let mut this = raw::Layer::default();
    this.properties.faults = attributes!(xml, element, {
        "name" => this.name,
        "class" => this.class,
        "offsetx" => this.offsetx,
        "offsety" => this.offsety,
        "visible" => this.visible,
    });
    xml.children(element, |xml, child| match child.name() {
        "properties" => properties(xml, child, &mut this.properties, Level::Top),
        "object" => object(xml, child).map(|object| this.objects.push(object)),
        "objectgroup" | "group" => layer(xml, child).map(|layer| this.layers.push(layer)),
        _ => Ok(()),
    })?;
    this.properties.sort();
    Ok(this)
}

fn object<'a>(xml: &mut Cursor<'a>, element: &mut Element<'a>) -> Result<raw::Object, Fault> {
    let mut object = raw::Object::default();
    object.properties.faults = attributes!(xml, element, {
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
    xml.children(element, |xml, child| {
        let mut faults = Vec::new();
        match child.name() {
            "properties" => properties(xml, child, &mut object.properties, Level::Top)?,
            "point" => object.point = true,
            "ellipse" => object.ellipse = true,
            "capsule" => object.capsule = true,
            "polygon" => faults = attributes!(xml, child, { "points" => object.polygon }),
            "polyline" => faults = attributes!(xml, child, { "points" => object.polyline }),
            "text" => {
                let text = object.text.insert(Box::default());
                faults = attributes!(xml, child, {
                    "fontfamily" => text.fontfamily,
                    "pixelsize" => text.pixelsize,
                    "color" => text.color,
                    "bold" => text.bold,
                    "italic" => text.italic,
                    "wrap" => text.wrap,
                    "halign" => text.halign,
                    "valign" => text.valign,
                });
                text.text = xml.text(child)?;
            }
            _ => {}
        }
        object.properties.faults.extend(faults);
        Ok(())
    })?;
    object.properties.sort();
    Ok(object)
}

impl Attribute for Vec<raw::Point> {
    const EXPECTED: &'static str = "pairs such as \"0,0 16,8\"";

    fn parse(text: &str) -> Option<Self> {
        let point = |pair: &str| {
            let (x, y) = pair.split_once(',')?;
            Some(raw::Point { x: f64::parse(x)?, y: f64::parse(y)? })
        };
        text.split_whitespace().map(point).collect()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Level {
    Top,
    Member,
}

fn properties<'a>(
    xml: &mut Cursor<'a>,
    element: &mut Element<'a>,
    given: &mut Given,
    level: Level,
) -> Result<(), Fault> {
    xml.children(element, |xml, child| {
        if child.name() == "property" {
            let (name, custom_type, value) = property(xml, child, level)?;
            given.push(name, custom_type, value);
        }
        Ok(())
    })
}

/// Reads a `<property>` or an `<item>`: its name, its custom type and its value.
fn property<'a>(
    xml: &mut Cursor<'a>,
    element: &mut Element<'a>,
    level: Level,
) -> Result<(String, String, Typed), Fault> {
    let [mut name, mut kind, mut custom_type] = [const { String::new() }; 3];
    let mut text = None::<String>;
    attributes!(xml, element, {
        "name" => name,
        "type" => kind,
        "propertytype" => custom_type,
        "value" => text,
    });
    let value = match (kind.as_str(), text) {
        ("class" | "list", Some(text)) if !text.is_empty() => Typed::mismatch(&kind, &quote(&text)),
        ("class", _) => {
            let mut members = Given::default();
            xml.children(element, |xml, child| match child.name() {
                "properties" => properties(xml, child, &mut members, Level::Member),
                _ => Ok(()),
            })?;
            members.into_class(&custom_type)
        }
        ("list", _) => {
            let mut items = Vec::new();
            xml.children(element, |xml, child| {
                if child.name() == "item" {
                    items.push(property(xml, child, Level::Member)?.2);
                }
                Ok(())
            })?;
            Typed::list(items)
        }
        (_, Some(text)) => Typed::parse(&kind, &text),
        (_, None) => Typed::parse(&kind, &xml.text(element)?),
    };
    Ok((name, custom_type, if level == Level::Top { value.wrap_int(&kind) } else { value }))
}
