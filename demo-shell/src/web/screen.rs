//! Puts pictures on the page's canvas.
//!
//! A pixmap is laid out as the canvas wants it, so it goes there without the conversion that
//! softbuffer would make of every pixel, and the browser does any enlarging.

use crate::window::{Layer, Viewport};
use wasm_bindgen::{Clamped, JsCast, JsValue};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

struct Surface {
    canvas: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
}

impl Surface {
    fn new(canvas: HtmlCanvasElement) -> Result<Self, JsValue> {
        let context = canvas.get_context("2d")?.ok_or("there is no 2D canvas")?.dyn_into()?;
        Ok(Self { canvas, context })
    }

    fn size(&self) -> (u32, u32) {
        (self.canvas.width(), self.canvas.height())
    }

    /// Clears it too.
    fn resize(&self, (width, height): (u32, u32)) {
        self.canvas.set_width(width);
        self.canvas.set_height(height);
        self.context.set_image_smoothing_enabled(false);
    }
}

pub struct Screen {
    shown: Surface,
    /// Holds a picture that has to be enlarged, since pixels can only be put at their own size.
    spare: Surface,
    layout: Vec<Viewport>,
}

impl Screen {
    pub fn new(canvas: HtmlCanvasElement) -> Result<Self, JsValue> {
        let spare = Surface::new(canvas.clone_node()?.dyn_into()?)?;
        Ok(Self { shown: Surface::new(canvas)?, spare, layout: Vec::new() })
    }

    pub fn show(&mut self, size: (u32, u32), layers: &[Layer<'_>]) -> Result<(), JsValue> {
        let layout: Vec<_> = layers.iter().map(|&(viewport, _)| viewport).collect();
        if self.shown.size() != size || self.layout != layout {
            self.shown.resize(size);
            self.layout = layout;
        }
        for (viewport, picture) in layers {
            let own_size = (picture.width(), picture.height());
            let pixels = ImageData::new_with_u8_clamped_array(Clamped(picture.data()), own_size.0)?;
            let Viewport { left, top, width, height, .. } = *viewport;
            let [x, y, wide, high] = [left, top, width, height].map(|pixels| pixels as f64);
            if own_size == (width as u32, height as u32) {
                self.shown.context.put_image_data(&pixels, x, y)?;
                continue;
            }
            if self.spare.size() != own_size {
                self.spare.resize(own_size);
            }
            self.spare.context.put_image_data(&pixels, 0.0, 0.0)?;
            let (context, spare) = (&self.shown.context, &self.spare.canvas);
            context.draw_image_with_html_canvas_element_and_dw_and_dh(spare, x, y, wide, high)?;
        }
        Ok(())
    }
}
