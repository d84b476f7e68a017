//! An operator's attributes, or a kernel's scalar arguments.

use ascope_case::description::{ArgumentInfo, ArgumentKind, SourceKind};
use ascope_case::{Lang, field, parse};
use yew::prelude::*;

use super::guess;
use crate::editor::Edit;
use crate::form::controls::Controls;
use crate::words::say;

pub fn arguments(form: Controls) -> Option<Html> {
    let rows = form
        .editor
        .rows()
        .filter(|rows| !rows.arguments.is_empty())?;
    let title = match rows.kind {
        Some(SourceKind::Project) => say!(form.lang, "form.attributes"),
        _ => say!(form.lang, "form.arguments"),
    };
    Some(html! {
        <div class="form-group">
            <h2>{ title }</h2>
            { rows.arguments.iter().map(|info| argument(form, info)).collect::<Html>() }
            { guess_button(form).unwrap_or_default() }
        </div>
    })
}

fn argument(form: Controls, info: &ArgumentInfo) -> Html {
    let Controls { editor, lang } = form;
    let name = field::argument(&info.name);
    let field = form.field(&name, &info.name).half();
    let text = editor.draft.get(&name).or(info.value.as_deref());
    match text.map(parse::flag) {
        Some(Ok(checked)) if info.kind == ArgumentKind::Bool => {
            field.checkbox(checked, ["false", "true"])
        }
        _ => {
            let kind = kind_name(info.kind, lang);
            field
                .help(&kind)
                .optional_text(info.value.as_ref().unwrap_or(&kind))
        }
    }
}

fn kind_name(kind: ArgumentKind, lang: Lang) -> String {
    match kind {
        ArgumentKind::Bool => "true / false".to_owned(),
        ArgumentKind::Int => say!(lang, "argument.int"),
        ArgumentKind::Float => say!(lang, "argument.float"),
        ArgumentKind::Text => say!(lang, "argument.text"),
        ArgumentKind::Bools | ArgumentKind::Ints | ArgumentKind::Floats => {
            say!(lang, "argument.list")
        }
    }
}

/// A wrong guess would blame the kernel for a fault, so it is only made when asked for.
fn guess_button(form: Controls) -> Option<Html> {
    let guesses = guess::missing_arguments(form.editor.info()?)?;
    let editor = form.editor.dispatcher();
    let onclick = move |_| editor.dispatch(Edit::Merge(guesses.clone()));
    Some(html! {
        <button class="button primary" title={say!(form.lang, "form.guess-help")} {onclick}>
            { say!(form.lang, "form.guess") }
        </button>
    })
}
