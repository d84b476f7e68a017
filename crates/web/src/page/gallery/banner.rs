//! What stands above the results while a pitfall is open: its story, and the switch to its mend.

use ascope_case::{Lang, field};
use gloo_utils::{body, document};
use web_sys::HtmlElement;
use yew::prelude::*;

use super::guide::{Guide, Pitfall};
use super::{open, twin};
use crate::choices::options_row;
use crate::editor::{Edit, EditorHandle};
use crate::hooks::use_answer;
use crate::mark::Mark;
use crate::preferences::use_lang;
use crate::words::say;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub editor: EditorHandle,
    pub on_mark: Callback<Option<Mark>>,
}

#[component]
pub fn PitfallBanner(Props { editor, on_mark }: &Props) -> Html {
    let lang = use_lang();
    // A pitfall is known by its source as it was opened, so a link to one has the banner too.
    let opened = use_memo(editor.id.clone(), |_| editor.draft.source_files());
    let pitfall = use_answer(opened, async |files| {
        let guide = twin::has_twin(&files).then(Guide::load)?.await?;
        let is_open = |it: &&Pitfall| Lang::ALL.iter().any(|&lang| it.files(lang) == *files);
        guide.pitfalls().find(is_open).cloned()
    });
    let pitfall = pitfall.flatten();
    let is_mended = twin::is_mended(&editor.draft);

    let (shown, on_mark) = (editor.clone(), on_mark.clone());
    let trigger = (pitfall.is_some(), editor.cases_opened, is_mended);
    use_effect_with(trigger, move |&(is_pitfall, ..)| {
        if is_pitfall {
            on_mark.emit(twin::line_to_show(&shown.draft.source_files(), is_mended).map(Mark::new));
        }
    });
    let banner = use_stray_focus(pitfall.is_some(), editor.cases_opened);
    let Some(pitfall) = pitfall else {
        return Html::default();
    };
    let versions = vec![
        (false, say!(lang, "gallery.mistake")),
        (true, say!(lang, "gallery.mended")),
    ];
    let editor = editor.clone();
    let on_switch = Callback::from(move |mended| switch(&editor, mended));
    html! {
        <section ref={banner} class="pitfall" tabindex="-1" aria-label={say!(lang, "gallery.pitfall")}>
            <h2>{ pitfall.title.get(lang) }</h2>
            <div role="radiogroup" aria-label={say!(lang, "gallery.version")}>
                { options_row("twin", versions, &is_mended, on_switch) }
            </div>
            <p>{ pitfall.cause.get(lang) }</p>
        </section>
    }
}

/// The card that opened the pitfall is gone, so the banner takes the focus if nothing has it.
#[hook]
fn use_stray_focus(is_shown: bool, cases_opened: u32) -> NodeRef {
    let banner = use_node_ref();
    use_effect_with((banner.clone(), is_shown, cases_opened), |(banner, ..)| {
        let is_stray = document().active_element() == Some(body().into());
        if let Some(banner) = banner.cast::<HtmlElement>().filter(|_| is_stray) {
            _ = banner.focus();
        }
    });
    banner
}

/// Only looking at both versions makes no draft. Once there is one, the switch is an edit of it.
fn switch(editor: &EditorHandle, mended: bool) {
    let Some(text) = twin::switched_defines(&editor.draft, mended) else {
        return;
    };
    let field = field::DEFINES.to_owned();
    if editor.draft_id().is_some() || editor.is_unsaved {
        return editor.dispatch(Edit::Set { field, text });
    }
    let mut draft = editor.draft.clone();
    draft.set(&field, text);
    open(&editor.dispatcher(), draft);
}
