//! The address bar, storage and the clipboard. A browser may deny any of them, and the page goes on.

use gloo_utils::window;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;

pub fn address() -> String {
    window().location().href().unwrap_or_default()
}

/// The address after `#`.
pub fn fragment() -> String {
    let hash = window().location().hash().unwrap_or_default();
    hash.trim_start_matches('#').to_owned()
}

/// Changes the address without a step in the history, so that Back does not replay each keystroke.
pub fn replace_fragment(fragment: &str) {
    if let Ok(history) = window().history() {
        let address = format!("#{fragment}");
        _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&address));
    }
}

pub fn recall(key: &str) -> Option<String> {
    window().local_storage().ok()??.get_item(key).ok()?
}

/// Stores a value, or forgets the key if there is none.
pub fn remember(key: &str, value: Option<&str>) {
    if let Ok(Some(storage)) = window().local_storage() {
        _ = match value {
            Some(value) => storage.set_item(key, value),
            None => storage.remove_item(key),
        };
    }
}

/// Whether the text reached the clipboard.
pub async fn copy(text: &str) -> bool {
    // A page that is served over plain HTTP has no clipboard at all.
    if !window().is_secure_context() {
        return false;
    }
    let written = window().navigator().clipboard().write_text(text);
    JsFuture::from(written).await.is_ok()
}
