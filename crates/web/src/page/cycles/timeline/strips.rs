//! The work of every lane as one row of pixels, which is stretched to the lane's height. A chart
//! has up to 100,000 spans, and a canvas cannot fill that many rectangles in a frame.

use std::ops::Range;

use wasm_bindgen::{Clamped, JsCast, JsValue};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

pub struct Strips {
    width: usize,
    /// Black, of which only the opacity is set.
    pixels: Vec<[u8; 4]>,
}

impl Strips {
    pub fn new(width: usize, lanes: usize) -> Self {
        Self {
            width,
            pixels: vec![[0; 4]; width * lanes],
        }
    }

    /// Where spans share a pixel, the most opaque shows.
    pub fn cover(&mut self, lane: usize, columns: Range<i32>, opacity: f64) {
        let inside = |column: i32| lane * self.width + (column.max(0) as usize).min(self.width);
        let alpha = (opacity * 255.0 + 0.5) as u8;
        for pixel in &mut self.pixels[inside(columns.start)..inside(columns.end)] {
            pixel[3] = pixel[3].max(alpha);
        }
    }

    /// An image with a row for each lane, in its colour.
    pub fn tinted(&self, colours: &[String]) -> Result<HtmlCanvasElement, JsValue> {
        let image: HtmlCanvasElement = gloo_utils::document()
            .create_element("canvas")?
            .dyn_into()?;
        image.set_width(self.width as u32);
        image.set_height(colours.len() as u32);
        let context = image.get_context("2d")?.ok_or(JsValue::NULL)?;
        let context: &CanvasRenderingContext2d = context.unchecked_ref();
        let bytes = Clamped(self.pixels.as_flattened());
        let mask = ImageData::new_with_u8_clamped_array(bytes, self.width as u32)?;
        context.put_image_data(&mask, 0.0, 0.0)?;
        context.set_global_composite_operation("source-atop")?;
        let mut top = 0.0;
        for alike in colours.chunk_by(|upper, lower| upper == lower) {
            context.set_fill_style_str(&alike[0]);
            context.fill_rect(0.0, top, self.width as f64, alike.len() as f64);
            top += alike.len() as f64;
        }
        Ok(image)
    }
}
