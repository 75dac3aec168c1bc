//! A map's images, on the graphics card.

use ecs_tiled::{Map, MapImage, Source};
use macroquad::texture::{FilterMode, Texture2D};
use std::collections::HashMap;
use std::error::Error;

/// By path and transparent colour, since two tilesets may treat one file differently.
#[derive(Default)]
pub struct Textures(HashMap<String, HashMap<Option<ecs_tiled::Color>, Texture2D>>);

impl Textures {
    /// Also gives a line for each image that could not be read.
    pub fn load(map: &Map, source: &Source) -> (Self, String) {
        let (mut textures, mut errors) = (Self::default(), String::new());
        for image in map.images() {
            let by_colour = textures.0.entry(image.path.clone()).or_default();
            match texture(image, source) {
                Ok(texture) => drop(by_colour.insert(image.transparent, texture)),
                Err(error) => errors += &format!("{error}\n"),
            }
        }
        (textures, errors)
    }

    pub fn get(&self, image: &MapImage) -> Option<&Texture2D> {
        self.0.get(&image.path)?.get(&image.transparent)
    }
}

fn texture(image: &MapImage, source: &Source) -> Result<Texture2D, Box<dyn Error>> {
    let decoded = image::load_from_memory(&source.read(&image.path)?);
    let mut pixels = decoded.map_err(|error| format!("{}: {error}", image.path))?.into_rgba8();
    if let Some(key) = image.transparent {
        let keyed = pixels.pixels_mut().filter(|pixel| pixel.0 == [key.r, key.g, key.b, 255]);
        keyed.for_each(|pixel| pixel.0 = [0; 4]);
    }
    let (Ok(width), Ok(height)) = (pixels.width().try_into(), pixels.height().try_into()) else {
        return Err(format!("{}: the image is too large", image.path).into());
    };
    let texture = Texture2D::from_rgba8(width, height, &pixels);
    texture.set_filter(FilterMode::Nearest);
    Ok(texture)
}
