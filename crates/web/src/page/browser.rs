//! The address bar, storage and the clipboard. A browser may deny any of them, and the page goes on.

use gloo_utils::window;
use js_sys::{Math, Reflect};
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Storage, UrlSearchParams};

use crate::editor::Document;

/// The playground's own address, without a case or an embed's options.
pub fn site() -> String {
    let location = window().location();
    location.origin().unwrap_or_default() + &location.pathname().unwrap_or_default()
}

/// The value of a name in the address's query.
pub fn option(name: &str) -> Option<String> {
    let query = window().location().search().ok()?;
    UrlSearchParams::new_with_str(&query).ok()?.get(name)
}

/// An embed neither reads nor writes storage, and leaves the history alone.
pub fn is_embedded() -> bool {
    option("embed").is_some()
}

fn storage() -> Option<Storage> {
    (!is_embedded()).then(|| window().local_storage().ok()?)?
}

/// A step of the browser's history.
#[derive(Clone, PartialEq)]
pub struct Address {
    /// The part after `#`.
    pub fragment: String,
    pub state: Option<TabState>,
}

/// What this tab had at a step. It survives a reload, and no link carries it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct TabState {
    pub step: String,
    pub document: Document,
    /// The others that storage had no room for.
    pub unsaved: Vec<Document>,
}

impl Address {
    pub fn of_link(link: &str) -> Self {
        Self {
            fragment: link.split_once('#').unwrap_or_default().1.to_owned(),
            state: None,
        }
    }

    pub fn current() -> Self {
        Self {
            state: serde_wasm_bindgen::from_value(history_state()).ok(),
            ..Self::of_link(&window().location().hash().unwrap_or_default())
        }
    }

    /// The fragment and the document's step, which tell one address from another.
    pub fn place() -> (String, Option<String>) {
        let step = Reflect::get(&history_state(), &"step".into()).ok();
        let hash = window().location().hash().unwrap_or_default();
        (hash, step.and_then(|step| step.as_string()))
    }

    /// Puts the state in the current step, and leaves the address as it is.
    pub fn hold(state: &TabState) {
        let history = window().history();
        _ = history.and_then(|it| it.replace_state(&ascope_web::encode(state), ""));
    }

    /// An edit is no step in the history, so that Back does not replay each keystroke.
    pub fn show(&self, is_step: bool) {
        let Ok(history) = window().history() else {
            return;
        };
        let state = ascope_web::encode(&self.state);
        let write = |address: Option<&str>| match is_step {
            true => history.push_state_with_url(&state, "", address),
            false => history.replace_state_with_url(&state, "", address),
        };
        // A browser limits the length of an address sooner than the size of the state.
        _ = write(Some(&format!("#{}", self.fragment))).or_else(|_| write(Some("#")));
    }
}

fn history_state() -> JsValue {
    let state = window().history().and_then(|history| history.state());
    state.unwrap_or_default()
}

pub fn new_id() -> String {
    format!("{:x}", (Math::random() * u64::MAX as f64) as u64 >> 12)
}

/// Where a part that loads later is. The build names it with a version that defeats stale caches.
pub fn part_address(part: &str) -> Option<String> {
    let selector = format!("meta[name=ascope-{part}]");
    let meta = gloo_utils::document().query_selector(&selector).ok()??;
    meta.get_attribute("content")
}

pub fn recall(key: &str) -> Option<String> {
    storage()?.get_item(key).ok()?
}

/// Stores a value, or forgets the key if there is none. False if storage is denied or full.
pub fn remember(key: &str, value: Option<&str>) -> bool {
    let Some(storage) = storage() else {
        return false;
    };
    match value {
        Some(value) => storage.set_item(key, value).is_ok(),
        None => storage.remove_item(key).is_ok(),
    }
}

pub fn remembered_keys() -> Vec<String> {
    let Some(storage) = storage() else {
        return Vec::new();
    };
    let places = 0..storage.length().unwrap_or(0);
    places
        .filter_map(|place| storage.key(place).ok()?)
        .collect()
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

pub fn files_of(list: Option<web_sys::FileList>) -> Vec<web_sys::File> {
    let files = list
        .iter()
        .flat_map(|list| (0..list.length()).map(|at| list.get(at)));
    files.flatten().collect()
}
