//! What stands above the results: a link that is amiss, a case that is refused, a run that failed.

use ascope_case::Lang;
use yew::prelude::*;

use crate::editor::{Edit, EditorHandle};
use crate::engine::Failure;
use crate::runner::Phase;
use crate::widgets::{Icon, icon_button};
use crate::words::say;

pub fn link_notice(editor: &EditorHandle, lang: Lang) -> Option<Html> {
    let notice = editor.notice.as_ref()?;
    let editor = editor.dispatcher();
    let dismiss = Callback::from(move |_| editor.dispatch(Edit::DismissNotice));
    Some(html! {
        <div class="notice warning">
            <p role="alert">{ notice.text(lang) }</p>
            { icon_button(Icon::Close, say!(lang, "page.close"), dismiss) }
        </div>
    })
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
