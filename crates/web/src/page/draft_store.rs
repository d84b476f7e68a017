//! Drafts in the browser's storage, each under a key of its own.
//!
//! The text of a draft is a released format: `{"version": 1, "saved": MS, "fields": {NAME: TEXT}}`,
//! with the time since 1970 and the fields of a [`Draft`]. One that cannot be read is left alone.

use std::rc::Rc;

use ascope_case::Draft;
use js_sys::{Date, JSON, Math};
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::Serializer;

use crate::browser;

const KEY_PREFIX: &str = "ascope-draft-";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Record {
    version: u32,
    saved: f64,
    fields: Draft,
}

/// Where a draft is stored, and what this page last saw there.
#[derive(Clone, PartialEq)]
pub struct Slot {
    pub id: String,
    text: Rc<str>,
}

#[derive(Clone, PartialEq)]
pub struct StoredDraft {
    pub slot: Slot,
    pub saved_ms: f64,
    pub draft: Draft,
}

/// None if storage is denied or full. A slot that another tab has written since is left to that tab.
pub fn save(draft: &Draft, slot: Option<&Slot>) -> Option<Slot> {
    let record = Record {
        version: VERSION,
        saved: Date::now(),
        fields: draft.clone(),
    };
    let value = record.serialize(&Serializer::json_compatible()).ok()?;
    let text = String::from(JSON::stringify(&value).ok()?);
    let is_ours = |slot: &&Slot| browser::recall(&key(&slot.id)).as_deref() == Some(&slot.text);
    let id = slot
        .filter(is_ours)
        .map_or_else(new_id, |slot| slot.id.clone());
    browser::remember(&key(&id), Some(&text)).then(|| Slot {
        id,
        text: text.into(),
    })
}

pub fn load(id: &str) -> Option<StoredDraft> {
    let text = browser::recall(&key(id))?;
    let record: Record = serde_wasm_bindgen::from_value(JSON::parse(&text).ok()?).ok()?;
    (record.version == VERSION && record.fields.has_source()).then(|| StoredDraft {
        slot: Slot {
            id: id.to_owned(),
            text: text.into(),
        },
        saved_ms: record.saved,
        draft: record.fields,
    })
}

/// The latest first.
pub fn all() -> Vec<StoredDraft> {
    let keys = browser::remembered_keys();
    let ids = keys.iter().filter_map(|key| key.strip_prefix(KEY_PREFIX));
    let mut drafts: Vec<_> = ids.filter_map(load).collect();
    drafts.sort_by(|a, b| b.saved_ms.total_cmp(&a.saved_ms));
    drafts
}

pub fn delete(id: &str) {
    browser::remember(&key(id), None);
}

fn key(id: &str) -> String {
    format!("{KEY_PREFIX}{id}")
}

fn new_id() -> String {
    format!("{:x}", (Math::random() * u64::MAX as f64) as u64 >> 12)
}
