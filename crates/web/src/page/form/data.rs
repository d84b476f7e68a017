//! Where each input's values come from: a pattern, a typed range or list, or a file.

use ascope_case::{Data, Lang, Pattern, field};
use yew::prelude::*;

use super::controls::{Controls, Field};
use super::files;
use crate::choices::Choice;
use crate::editor::Editor;
use crate::uploads::OnFile;
use crate::words::say;

/// What the text box holds when the user first asks for it, unless the operator has a range.
const FIRST_CUSTOM: &str = "0..1";

pub fn inputs(form: Controls, on_file: &OnFile) -> Html {
    let inputs = form.editor.operator().inputs.iter();
    let inputs = inputs.filter(|input| !is_left_out(form.editor, input));
    html! {
        <>
            for input in inputs {
                <div class="input-data" data-input={input.clone()}>
                    { source(form, input, on_file) }
                    { files::offer_status(form, input) }
                </div>
            }
            { form.field(field::SEED, say!(form.lang, "form.seed")).numeric().optional_text(0) }
        </>
    }
}

/// An optional input has a parameter of its own name, which can be `none`.
fn is_left_out(editor: &Editor, input: &str) -> bool {
    let needs_attention =
        editor.error(&field::input(input)).is_some() || editor.offers.contains_key(input);
    editor.choice(&field::param(input)) == "none" && !needs_attention
}

fn source(form: Controls, input: &str, on_file: &OnFile) -> Html {
    let Controls { editor, lang } = form;
    let name = field::input(input);
    let default = &editor.operator().data;
    let text = (editor.draft.get(&name)).map_or_else(|| default.to_string(), str::to_owned);
    let field = form.field(&name, say!(lang, "data.label", input = input));
    let (control, hint) = match editor.attachments.get(input) {
        Some(file) => {
            let note = file.contents.note.as_ref().map(|note| note.text(lang));
            (files::attachment(form, input, file), note)
        }
        None => generated(&field, &text, default, lang),
    };
    let row = html! {
        <div class="data-row">{ control }{ files::picker(input, on_file, lang) }</div>
    };
    match hint {
        // Beside several inputs the same words would come again and again.
        Some(hint) if editor.operator().inputs.len() > 1 && text != field::FILE => field.help(hint),
        hint => field.hint(hint.unwrap_or_default()),
    }
    .group(row)
}

/// The controls for data that comes from no file, and what the choice means.
fn generated(field: &Field, text: &str, default: &Data, lang: Lang) -> (Html, Option<String>) {
    let pattern = Pattern::ALL.into_iter().find(|known| known.name() == text);
    let is_custom = pattern.is_none() && text != field::FILE;
    let first_custom = match default {
        Data::Pattern(_) => FIRST_CUSTOM.to_owned(),
        range => range.to_string(),
    };
    let patterns = Pattern::ALL.into_iter();
    let choices = patterns
        .map(|pattern| Choice::new(pattern.name(), describe(pattern, lang).0))
        .chain([Choice::new(&first_custom, say!(lang, "data.custom"))]);
    let controls = html! {
        <>
            { field.menu(choices.collect(), if is_custom { &first_custom } else { text }) }
            if is_custom {
                { field.input(text, Some(default.to_string())) }
            }
        </>
    };
    let about = match pattern {
        Some(pattern) => Some(describe(pattern, lang).1),
        None => is_custom.then(|| say!(lang, "data.custom-about")),
    };
    (controls, about)
}

fn describe(pattern: Pattern, lang: Lang) -> (String, String) {
    let (label, about) = match pattern {
        Pattern::Uniform => ("data.uniform", "data.uniform-about"),
        Pattern::Normal => ("data.normal", "data.normal-about"),
        Pattern::Large => ("data.large", "data.large-about"),
        Pattern::Special => ("data.special", "data.special-about"),
    };
    (say!(lang, label), say!(lang, about))
}
