//! The list of the user's drafts, from which one is opened or deleted.

use ascope_case::Lang;
use js_sys::Date;
use wasm_bindgen::JsValue;
use yew::prelude::*;

use crate::dialog::Dialog;
use crate::draft_store::{self, StoredDraft};
use crate::editor::{Edit, EditorHandle, Opening, file_names};
use crate::preferences::use_lang;
use crate::widgets::{Icon, icon_button};
use crate::words::say;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub editor: EditorHandle,
    pub on_close: Callback<()>,
}

#[component]
pub fn Drafts(props: &Props) -> Html {
    let lang = use_lang();
    let drafts = use_state(draft_store::all);
    let doomed = use_state(|| None::<String>);
    let rows = drafts.iter().map(|stored| {
        let id = stored.slot.id.clone();
        let action = if props.editor.draft_id() == Some(&id) {
            html! { <span class="hint">{ say!(lang, "drafts.open-now") }</span> }
        } else if doomed.as_ref() == Some(&id) {
            let drafts = drafts.setter();
            let delete = move |_| {
                draft_store::delete(&id);
                drafts.set(draft_store::all());
            };
            html! { <button class="button danger" onclick={delete}>{ say!(lang, "drafts.confirm") }</button> }
        } else {
            let doomed = doomed.setter();
            let ask = Callback::from(move |_| doomed.set(Some(id.clone())));
            icon_button(Icon::Bin, say!(lang, "drafts.delete"), ask)
        };
        html! { <li>{ opener(stored, props, lang) }{ action }</li> }
    });
    html! {
        <Dialog title={say!(lang, "drafts.title")} on_close={&props.on_close}>
            <p class="hint">{ say!(lang, "drafts.explained") }</p>
            if drafts.is_empty() {
                <p class="empty">{ say!(lang, "drafts.none") }</p>
            } else {
                <ul class="picks" tabindex="-1">{ for rows }</ul>
            }
        </Dialog>
    }
}

fn opener(stored: &StoredDraft, props: &Props, lang: Lang) -> Html {
    let files = stored.draft.source_files();
    let lines: usize = files.iter().map(|file| file.text.lines().count()).sum();
    let saved = Date::new(&stored.saved_ms.into());
    let saved = saved.to_locale_string(&say!(lang, "page.language-tag"), &JsValue::UNDEFINED);
    let outline = say!(
        lang,
        "drafts.outline",
        saved = saved,
        files = files.len(),
        lines = lines
    );
    let main_file = file_names::main_file(&files).unwrap_or_default();

    let (editor, id) = (props.editor.dispatcher(), stored.slot.id.clone());
    let open = props.on_close.reform(move |_| {
        editor.dispatch(Edit::Begin(Opening::Stored { id: id.clone() }));
    });
    html! {
        <button class="pick" onclick={open}>
            <strong>{ file_names::last_part(main_file) }</strong>
            <small>{ outline }</small>
        </button>
    }
}
