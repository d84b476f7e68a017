//! A tab for each file, and the buttons that add, rename and close one.

use ascope_case::{Lang, Severity};
use web_sys::Element;
use yew::prelude::*;

use super::Findings;
use super::naming::Naming;
use crate::editor::{CodeEdit, Edit, EditorHandle, file_names};
use crate::preferences::use_lang;
use crate::widgets::{Icon, icon_button};
use crate::words::say;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub editor: EditorHandle,
    pub(super) findings: Option<Findings>,
}

/// What a dialog is asking about.
#[derive(Clone, Copy, PartialEq)]
enum Prompt {
    NewName,
    OtherName,
}

#[component]
pub fn Tabs(props: &Props) -> Html {
    let lang = use_lang();
    let editor = &props.editor;
    let prompt = use_state(|| None);
    let ask = |asked| {
        let prompt = prompt.setter();
        Callback::from(move |_: MouseEvent| prompt.set(Some(asked)))
    };
    let row = use_node_ref();
    use_effect_with((row.clone(), editor.code.shown.clone()), |(row, _)| {
        _ = reveal_shown(row)
    });

    let names = editor.file_names();
    let tabs = names
        .iter()
        .map(|name| tab(props, name, &names, ask(Prompt::OtherName), lang));
    let setter = prompt.setter();
    let on_close = Callback::from(move |()| setter.set(None));
    html! {
        <div class="code-tabs">
            <div ref={row} class="code-files" role="group" aria-label={say!(lang, "code.files")}>{ for tabs }</div>
            { icon_button(Icon::Plus, say!(lang, "code.add"), ask(Prompt::NewName)) }
            { icon_button(Icon::Pencil, say!(lang, "code.rename"), ask(Prompt::OtherName)) }
            if names.len() > 1 {
                { icon_button(Icon::Bin, say!(lang, "code.close"), close_shown(editor)) }
            }
            { prompt.map(|prompt| dialog(prompt, editor, on_close)).unwrap_or_default() }
        </div>
    }
}

fn tab(props: &Props, name: &str, all: &[&str], rename: Callback<MouseEvent>, lang: Lang) -> Html {
    let diagnostics = props.findings.iter().flat_map(Findings::diagnostics);
    let errors = diagnostics.filter(|found| found.severity == Severity::Error);
    let errors = errors.filter(|error| error.location.as_ref().is_some_and(|at| at.file == name));
    let errors = errors.count();
    let info = props.editor.info();
    let is_unread = info.is_some_and(|info| info.files_skipped.iter().any(|it| it == name));
    let title = match is_unread {
        true => say!(lang, "code.unread", file = name),
        false => name.to_owned(),
    };
    let (editor, own) = (props.editor.dispatcher(), name.to_owned());
    html! {
        <button
            class={classes!(is_unread.then_some("unread"))}
            {title}
            aria-pressed={(props.editor.code.shown == name).to_string()}
            onclick={move |_| editor.dispatch(Edit::Show(own.clone()))}
            ondblclick={rename}
        >
            { file_names::shortened(name, all) }
            if errors > 0 {
                <small class="count" title={say!(lang, "code.errors", count = errors)}>{ errors }</small>
            }
        </button>
    }
}

fn dialog(prompt: Prompt, editor: &EditorHandle, on_close: Callback<()>) -> Html {
    let renamed = (prompt == Prompt::OtherName).then(|| editor.code.shown.clone());
    html! { <Naming editor={editor.clone()} {renamed} {on_close} /> }
}

fn close_shown(editor: &EditorHandle) -> Callback<MouseEvent> {
    let (name, editor) = (editor.code.shown.clone(), editor.dispatcher());
    Callback::from(move |_| editor.dispatch(Edit::Code(CodeEdit::Close { name: name.clone() })))
}

/// Scrolls the rows alone, as the page may be showing something else.
fn reveal_shown(row: &NodeRef) -> Option<()> {
    let row: Element = row.cast()?;
    let tab = row.query_selector("[aria-pressed=true]").ok()??;
    let (frame, tab) = (
        row.get_bounding_client_rect(),
        tab.get_bounding_client_rect(),
    );
    let excess = (tab.bottom() - frame.bottom()).max(0.0) + (tab.top() - frame.top()).min(0.0);
    row.set_scroll_top(row.scroll_top() + excess as i32);
    Some(())
}
