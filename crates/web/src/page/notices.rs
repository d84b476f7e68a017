//! What the page says beside the results: a word on what was opened, and the way to undo it.

use ascope_case::Lang;
use yew::prelude::*;

use crate::editor::{Edit, EditorHandle, Notice, Opening};
use crate::engine::Failure;
use crate::widgets::{Icon, icon_button};
use crate::words::say;

/// What is missing from the case, and the judge's row if one is open. They go above the diagnostics.
pub fn warnings(editor: &EditorHandle, lang: Lang) -> Html {
    let problems = editor.notices.iter();
    let problems = problems.filter(|it| matches!(it, Notice::Problem(_)));
    let row = editor.row.as_ref().map(|row| {
        html! {
            <div class="notice note open-row">
                <p role="status">{ say!(lang, "judge.row-open") }{ " " }<code>{ &row.text }</code></p>
                { opener(editor, say!(lang, "judge.row-close"), || Opening::Base) }
            </div>
        }
    });
    let problems = problems.map(|it| dismissible(it, "warning", Html::default(), editor, lang));
    html! { <>{ for problems }{ row }</> }
}

/// What matters less than any diagnostic.
pub fn remarks(editor: &EditorHandle, lang: Lang) -> Html {
    let remarks = editor.notices.iter();
    remarks
        .filter(|it| matches!(it, Notice::Skipped(_) | Notice::Narrowed(_)))
        .map(|it| dismissible(it, "note", Html::default(), editor, lang))
        .collect()
}

/// It floats over the page, as its cause may be anywhere.
pub fn undo_offer(editor: &EditorHandle, lang: Lang) -> Option<Html> {
    editor.notices.iter().find_map(|notice| {
        let Notice::Undoable(_, earlier) = notice.clone() else {
            return None;
        };
        let undo = move || Opening::Earlier(earlier.clone());
        let undo = opener(editor, say!(lang, "undo.button"), undo);
        Some(dismissible(notice, "toast", undo, editor, lang))
    })
}

fn opener(editor: &EditorHandle, label: String, opening: impl Fn() -> Opening + 'static) -> Html {
    let editor = editor.dispatcher();
    let onclick = move |_| editor.dispatch(Edit::Begin(opening()));
    html! { <button class="button" {onclick}>{ label }</button> }
}

fn dismissible(
    notice: &Notice,
    tone: &'static str,
    action: Html,
    editor: &EditorHandle,
    lang: Lang,
) -> Html {
    let role = if tone == "warning" { "alert" } else { "status" };
    let (editor, own) = (editor.dispatcher(), notice.clone());
    let dismiss = Callback::from(move |_| editor.dispatch(Edit::Dismiss(own.clone())));
    html! {
        <div class={classes!("notice", tone)}>
            <p {role}>{ notice.text(lang) }</p>
            { action }
            { icon_button(Icon::Close, say!(lang, "page.close"), dismiss) }
        </div>
    }
}

/// A part of the page that did not load, with a button that counts another attempt.
pub fn load_failure(failure: &Failure, attempt: &UseStateHandle<u32>, lang: Lang) -> Html {
    let attempt = attempt.clone();
    html! {
        <>
            <p role="alert">{ failure.text(lang) }</p>
            <button class="button" onclick={move |_| attempt.set(*attempt + 1)}>
                { say!(lang, "page.retry") }
            </button>
        </>
    }
}
