//! The manual of diagnostics and the pitfalls, which `www/guide` builds. They load when first needed.

use std::cell::RefCell;
use std::rc::Rc;

use ascope_case::{Code, Draft, Lang, SourceFile, Text, link};
use serde::Deserialize;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::Response;

use crate::browser;

#[derive(PartialEq, Deserialize)]
pub struct Guide {
    pub entries: Vec<ManualEntry>,
    pub topics: Vec<Topic>,
    /// As HTML.
    pub fidelity: Text,
}

#[derive(PartialEq, Deserialize)]
pub struct ManualEntry {
    pub code: Code,
    pub html: Text,
}

#[derive(PartialEq, Deserialize)]
pub struct Topic {
    pub title: Text,
    pub pitfalls: Vec<Pitfall>,
}

#[derive(Clone, PartialEq, Deserialize)]
pub struct Pitfall {
    /// That of its folder.
    pub name: String,
    pub title: Text,
    pub symptom: Text,
    pub cause: Text,
    pub code: Code,
    files: Vec<SourceFile>,
    /// The same, with Chinese comments.
    chinese_files: Vec<SourceFile>,
    link: String,
}

thread_local! {
    static LOADED: RefCell<Option<Rc<Guide>>> = const { RefCell::new(None) };
}

impl Guide {
    /// After a failure, the next call tries again.
    pub async fn load() -> Option<Rc<Self>> {
        if LOADED.with_borrow(Option::is_none) {
            LOADED.set(Some(Rc::new(fetch().await?)));
        }
        LOADED.with_borrow(Clone::clone)
    }

    pub fn pitfalls(&self) -> impl Iterator<Item = &Pitfall> {
        self.topics.iter().flat_map(|topic| &topic.pitfalls)
    }
}

async fn fetch() -> Option<Guide> {
    let request = gloo_utils::window().fetch_with_str(&browser::part_address("guide")?);
    let response: Response = JsFuture::from(request).await.ok()?.unchecked_into();
    let json = JsFuture::from(response.json().ok()?).await.ok()?;
    serde_wasm_bindgen::from_value(json).ok()
}

impl Pitfall {
    pub fn files(&self, lang: Lang) -> &[SourceFile] {
        match lang {
            Lang::En => &self.files,
            Lang::Zh => &self.chinese_files,
        }
    }

    /// The case with the mistake in it.
    pub fn draft(&self, lang: Lang) -> Draft {
        let opened = link::open(&self.link).expect("each pitfall has a link");
        let mut draft = opened.draft;
        draft.add_source_files(self.files(lang).to_vec());
        draft
    }
}
