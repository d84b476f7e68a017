//! The list of the user's drafts, from which one is opened or deleted.

mod titles;

use std::rc::Rc;

use ascope_case::{Draft, Lang};
use js_sys::Date;
use wasm_bindgen::JsValue;
use yew::prelude::*;

use self::titles::Title;
use crate::dialog::Dialog;
use crate::draft_store::{self, StoredDraft};
use crate::editor::{Edit, EditorHandle, Opening};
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
    let editor = &props.editor;
    let drafts = use_state(draft_store::all);
    let doomed = use_state(|| None::<String>);
    let unsaved: Vec<_> = editor.unsaved().filter(|it| it.id != editor.id).collect();
    let all = unsaved.iter().map(|it| (&it.name, &it.draft));
    let all = all.chain(drafts.iter().map(|it| (&it.name, &it.draft)));
    let mut titles = titles::of(all).into_iter();

    let unsaved_rows = unsaved.iter().zip(&mut titles).map(|(&document, title)| {
        let (own, when) = (Rc::new(document.clone()), say!(lang, "drafts.not-saved"));
        let opening = move || Opening::Earlier(own.clone());
        html! { <li>{ opener(&title, &document.draft, &when, opening, props, lang) }</li> }
    });
    let unsaved_rows: Html = unsaved_rows.collect();
    let rows = drafts.iter().zip(titles).map(|(stored, title)| {
        let id = stored.slot.id.clone();
        let action = if editor.draft_id() == Some(&id) {
            html! { <span class="hint">{ say!(lang, "drafts.open-now") }</span> }
        } else if doomed.as_ref() == Some(&id) {
            let (drafts, editor) = (drafts.setter(), editor.dispatcher());
            let delete = move |_| {
                draft_store::delete(&id);
                drafts.set(draft_store::all());
                editor.dispatch(Edit::StorageChanged);
            };
            html! { <button class="button danger" onclick={delete}>{ say!(lang, "drafts.confirm") }</button> }
        } else {
            let doomed = doomed.setter();
            let ask = Callback::from(move |_| doomed.set(Some(id.clone())));
            icon_button(Icon::Bin, say!(lang, "drafts.delete"), ask)
        };
        let id = stored.slot.id.clone();
        let opening = move || Opening::Stored { id: id.clone() };
        html! { <li>{ opener(&title, &stored.draft, &time(stored, lang), opening, props, lang) }{ action }</li> }
    });
    html! {
        <Dialog title={say!(lang, "drafts.title")} on_close={&props.on_close}>
            <p class="hint">{ say!(lang, "drafts.explained") }</p>
            if drafts.is_empty() && unsaved.is_empty() {
                <p class="empty">{ say!(lang, "drafts.none") }</p>
            } else {
                <ul class="picks" tabindex="-1">{ unsaved_rows }{ for rows }</ul>
            }
        </Dialog>
    }
}

fn time(stored: &StoredDraft, lang: Lang) -> String {
    let saved = Date::new(&stored.saved_ms().into());
    (saved.to_locale_string(&say!(lang, "page.language-tag"), &JsValue::UNDEFINED)).into()
}

fn opener(
    title: &Title,
    draft: &Draft,
    when: &str,
    opening: impl Fn() -> Opening + 'static,
    props: &Props,
    lang: Lang,
) -> Html {
    let files = draft.source_files();
    let lines: usize = files.iter().map(|file| file.text.lines().count()).sum();
    let outline = say!(
        lang,
        "drafts.outline",
        saved = when,
        files = files.len(),
        lines = lines
    );
    let editor = props.editor.dispatcher();
    let open = (props.on_close).reform(move |_| editor.dispatch(Edit::Begin(opening())));
    html! {
        <button class="pick" onclick={open}>
            <strong>{ &title.name }</strong>
            { title.difference.as_ref().map(|line| html! { <code>{ line }</code> }) }
            <small>{ outline }</small>
        </button>
    }
}
