//! Asks for the name of a new file, or for a file's new name.

use ascope_case::source::folder;
use ascope_case::{Lang, Remedy};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::dialog::Dialog;
use crate::editor::{CodeEdit, Edit, Editor, EditorHandle, file_names};
use crate::preferences::use_lang;
use crate::words::say;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub editor: EditorHandle,
    /// The file to rename. Without one, a file is added.
    pub renamed: Option<String>,
    pub on_close: Callback<()>,
}

#[component]
pub fn Naming(props: &Props) -> Html {
    let lang = use_lang();
    let Props {
        editor,
        renamed,
        on_close,
    } = props;
    let text = use_state(|| renamed.clone().unwrap_or_else(|| suggestion(editor)));
    let name = text.trim().to_owned();
    let is_unchanged = renamed.as_ref() == Some(&name);
    let objection = objection(&name, editor, lang).filter(|_| !is_unchanged);

    let (dispatcher, from) = (editor.dispatcher(), renamed.clone());
    let (on_done, is_refused) = (on_close.clone(), objection.is_some());
    let onsubmit = move |event: SubmitEvent| {
        event.prevent_default();
        let name = name.clone();
        if !is_refused {
            dispatcher.dispatch(Edit::Code(match from.clone() {
                Some(from) => CodeEdit::Rename { from, to: name },
                None => CodeEdit::Add { name },
            }));
            on_done.emit(());
        }
    };
    let setter = text.setter();
    let oninput = move |event: InputEvent| {
        setter.set(event.target_unchecked_into::<HtmlInputElement>().value());
    };
    let title = match renamed {
        Some(_) => say!(lang, "code.rename"),
        None => say!(lang, "code.add"),
    };
    let action = html! {
        <button class="button primary" form="naming" disabled={is_refused}>{ say!(lang, "page.confirm") }</button>
    };
    html! {
        <Dialog {title} {action} {on_close}>
            <form id="naming" class="field" {onsubmit}>
                <input
                    type="text"
                    value={(*text).clone()}
                    autocomplete="off"
                    autocapitalize="off"
                    spellcheck="false"
                    aria-label={say!(lang, "code.name")}
                    aria-invalid={is_refused.to_string()}
                    onfocus={|event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select()}
                    {oninput}
                />
                { match objection {
                    Some(why) => html! { <p class="field-error" role="alert">{ why }</p> },
                    None => html! { <p class="hint">{ say!(lang, "code.name-hint") }</p> },
                } }
            </form>
        </Dialog>
    }
}

/// A header that the code includes and lacks, or else a file for host code.
fn suggestion(editor: &Editor) -> String {
    let mut errors = editor.info().into_iter().flat_map(|info| &info.diagnostics);
    let wanted = errors.find_map(|error| match &error.remedy {
        Some(Remedy::AddFile(name)) => Some(name.as_str()),
        _ => None,
    });
    file_names::free_name(wanted.unwrap_or("host.cpp"), |name| {
        editor.file_text(name).is_some()
    })
}

fn objection(name: &str, editor: &Editor, lang: Lang) -> Option<String> {
    if editor.file_text(name).is_some() {
        return Some(say!(lang, "code.name-taken", file = name));
    }
    let is_sound = folder::is_code(name) && !name.contains(char::is_control);
    (!is_sound).then(|| say!(lang, "code.name-ending"))
}
