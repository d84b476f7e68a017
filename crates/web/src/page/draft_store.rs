//! Drafts in the browser's storage, each under a key of its own.
//!
//! The text of a draft is a released format: `{"version": 1, "saved": MS, "fields": {NAME: TEXT}}`,
//! with the time since 1970 and the fields of a [`Draft`]. It may also have a `name` and a `writer`.
//! One that cannot be read is left alone.

use std::rc::Rc;

use ascope_case::Draft;
use js_sys::{Date, JSON};
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::Serializer;

use crate::browser;
use crate::editor::Document;

const KEY_PREFIX: &str = "ascope-draft-";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Record {
    version: u32,
    saved: f64,
    fields: Draft,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    writer: Option<String>,
}

/// Where a draft is stored, and what this page last saw there.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Slot {
    pub id: String,
    saved_ms: f64,
    #[serde(skip)]
    text: Option<Rc<str>>,
}

impl Slot {
    pub fn is_intact(&self) -> bool {
        self.text.is_some() && browser::recall(&key(&self.id)).as_deref() == self.text.as_deref()
    }

    pub fn is_overwritten(&self) -> bool {
        !self.is_intact() && browser::recall(&key(&self.id)).is_some()
    }

    /// Whether `stored` is what this page last saw, even if it has been reloaded since.
    pub fn was(&self, stored: &StoredDraft) -> bool {
        self.saved_ms == stored.saved_ms()
    }
}

#[derive(Clone, PartialEq)]
pub struct StoredDraft {
    pub slot: Slot,
    pub name: Option<String>,
    /// The [`Document::id`] of the tab that saved it.
    pub writer: Option<String>,
    pub draft: Draft,
}

impl StoredDraft {
    pub const fn saved_ms(&self) -> f64 {
        self.slot.saved_ms
    }
}

/// None if storage is denied or full. A slot that another tab has written since is left to that tab.
pub fn save(document: &Document, slot: Option<&Slot>) -> Option<Slot> {
    let record = Record {
        version: VERSION,
        saved: Date::now(),
        fields: document.base(),
        name: document.name.clone(),
        writer: Some(document.id.clone()),
    };
    let id = match slot.filter(|slot| slot.is_intact()) {
        Some(slot) => slot.id.clone(),
        None => match all().into_iter().find(|it| it.draft == record.fields) {
            Some(twin) => return Some(twin.slot),
            None => browser::new_id(),
        },
    };
    let value = record.serialize(&Serializer::json_compatible()).ok()?;
    let text = String::from(JSON::stringify(&value).ok()?);
    browser::remember(&key(&id), Some(&text)).then(|| Slot {
        id,
        saved_ms: record.saved,
        text: Some(text.into()),
    })
}

pub fn load(id: &str) -> Option<StoredDraft> {
    let text = browser::recall(&key(id))?;
    let record: Record = serde_wasm_bindgen::from_value(JSON::parse(&text).ok()?).ok()?;
    (record.version == VERSION && record.fields.has_source()).then(|| StoredDraft {
        slot: Slot {
            id: id.to_owned(),
            saved_ms: record.saved,
            text: Some(text.into()),
        },
        name: record.name,
        writer: record.writer,
        draft: record.fields,
    })
}

/// The latest first.
pub fn all() -> Vec<StoredDraft> {
    let keys = browser::remembered_keys();
    let ids = keys.iter().filter_map(|key| key.strip_prefix(KEY_PREFIX));
    let mut drafts: Vec<_> = ids.filter_map(load).collect();
    drafts.sort_by(|a, b| b.saved_ms().total_cmp(&a.saved_ms()));
    drafts
}

pub fn delete(id: &str) {
    browser::remember(&key(id), None);
}

fn key(id: &str) -> String {
    format!("{KEY_PREFIX}{id}")
}
