//! The work of every lane as one row of pixels, which is stretched to the lane's height. A chart
//! has up to 100,000 spans, and a canvas cannot fill that many rectangles in a frame.

use std::ops::Range;

use wasm_bindgen::{Clamped, JsCast, JsValue};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

thread_local! {
    static IMAGE: Result<HtmlCanvasElement, JsValue> =
        gloo_utils::document().create_element("canvas").map(JsCast::unchecked_into);
}

/// Clears a canvas, and gives it this size. Setting a size takes new memory, even if it is the same.
pub fn blank(
    canvas: &HtmlCanvasElement,
    width: u32,
    height: u32,
) -> Result<CanvasRenderingContext2d, JsValue> {
    if (canvas.width(), canvas.height()) != (width, height) {
        canvas.set_width(width);
        canvas.set_height(height);
    }
    let context = canvas.get_context("2d")?.ok_or(JsValue::NULL)?;
    let context: CanvasRenderingContext2d = context.unchecked_into();
    context.reset_transform()?;
    context.clear_rect(0.0, 0.0, width.into(), height.into());
    Ok(context)
}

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
    pub fn tinted<'a>(
        &self,
        colours: impl Iterator<Item = &'a str>,
    ) -> Result<HtmlCanvasElement, JsValue> {
        let colours: Vec<_> = colours.collect();
        let image = IMAGE.with(Clone::clone)?;
        let context = blank(&image, self.width as u32, colours.len() as u32)?;
        let bytes = Clamped(self.pixels.as_flattened());
        let mask = ImageData::new_with_u8_clamped_array(bytes, self.width as u32)?;
        context.put_image_data(&mask, 0.0, 0.0)?;
        context.set_global_composite_operation("source-atop")?;
        let mut top = 0.0;
        for alike in colours.chunk_by(|upper, lower| upper == lower) {
            context.set_fill_style_str(alike[0]);
            context.fill_rect(0.0, top, self.width as f64, alike.len() as f64);
            top += alike.len() as f64;
        }
        Ok(image)
    }
}
