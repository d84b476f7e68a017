//! The buttons that bring other code into the editor.

use yew::prelude::*;

use crate::drafts::Drafts;
use crate::editor::{Edit, EditorHandle, Opening};
use crate::import::{OnImport, pickers};
use crate::preferences::use_lang;
use crate::widgets::{Icon, icon};
use crate::words::say;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub editor: EditorHandle,
    pub on_import: OnImport,
}

#[component]
pub fn Toolbar(Props { editor, on_import }: &Props) -> Html {
    let lang = use_lang();
    let shows_drafts = use_state_eq(|| false);
    let setter = shows_drafts.setter();
    let show_drafts = Callback::from(move |shown| setter.set(shown));
    let dispatcher = editor.dispatcher();
    let begin = move |_| dispatcher.dispatch(Edit::Begin(Opening::Blank));
    html! {
        <div class="code-actions">
            { pickers(on_import, lang) }
            <button class="button" onclick={begin}>{ icon(Icon::Plus) }{ say!(lang, "drafts.new") }</button>
            <button class="button" onclick={show_drafts.reform(|_| true)}>
                { icon(Icon::Clock) }{ say!(lang, "drafts.title") }
            </button>
            if *shows_drafts {
                <Drafts editor={editor.clone()} on_close={show_drafts.reform(|()| false)} />
            }
        </div>
    }
}
