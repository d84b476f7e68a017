//! What stands above the results: a word on what was opened, a case that is refused, a run that failed.

use ascope_case::Lang;
use yew::prelude::*;

use crate::editor::{Edit, EditorHandle, Notice};
use crate::engine::Failure;
use crate::runner::Phase;
use crate::widgets::{Icon, icon_button};
use crate::words::say;

pub fn case_notices(editor: &EditorHandle, lang: Lang) -> Option<Html> {
    let notices = &editor.notices;
    let (tone, role) = match notices.iter().any(Notice::is_warning) {
        true => ("warning", "alert"),
        false => ("note", "status"),
    };
    let editor = editor.dispatcher();
    let dismiss = Callback::from(move |_| editor.dispatch(Edit::DismissNotices));
    (!notices.is_empty()).then(|| html! {
        <div class={classes!("notice", tone)}>
            <div {role}>{ for notices.iter().map(|notice| html! { <p>{ notice.text(lang) }</p> }) }</div>
            { icon_button(Icon::Close, say!(lang, "page.close"), dismiss) }
        </div>
    })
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

pub fn failure_notice(phase: &Phase, lang: Lang) -> Option<Html> {
    let Phase::Failed(failure) = phase else {
        return None;
    };
    Some(html! {
        <div class="notice error failure" role="alert">
            if let Failure::Refused(_) = failure {
                <strong>{ say!(lang, "failure.refused") }</strong>
            }
            <p>{ failure.text(lang) }</p>
        </div>
    })
}
