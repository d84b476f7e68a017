//! The module that `www/pictures` is bundled into.

use js_sys::{Array, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, Element};

use crate::engine::Failure;
use crate::parts;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone, PartialEq)]
    pub type Pictures;
    #[wasm_bindgen(method, js_name = chartsInSight)]
    pub fn charts_in_sight(this: &Pictures) -> Array;
    #[wasm_bindgen(method, js_name = pictureOf)]
    fn picture_of(this: &Pictures, element: &Element, format: &str) -> Promise;
    #[wasm_bindgen(method, js_name = copyPicture)]
    fn copy_picture(this: &Pictures, element: &Element) -> Promise;
    #[wasm_bindgen(method)]
    pub fn save(this: &Pictures, file: &Blob, name: &str);
}

impl Pictures {
    pub async fn load() -> Result<Self, Failure> {
        parts::load("pictures").await.ok_or(Failure::Unavailable)
    }

    /// `format` is `svg` or `png`.
    pub async fn of(&self, element: &Element, format: &str) -> Result<Blob, Failure> {
        let picture = JsFuture::from(self.picture_of(element, format)).await;
        picture
            .map(JsCast::unchecked_into)
            .map_err(|_| Failure::NoPicture)
    }

    /// Whether it reached the clipboard.
    pub async fn copy(&self, element: &Element) -> bool {
        JsFuture::from(self.copy_picture(element)).await.is_ok()
    }
}
