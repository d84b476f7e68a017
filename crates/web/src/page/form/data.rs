//! Where each input's values come from: a pattern, a typed range or list, or a file.

use ascope_case::{Lang, Pattern, field};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::controls::{Choice, Controls};
use crate::editor::{Attachment, Offer};
use crate::uploads::OnFile;
use crate::widgets::{Icon, icon, icon_button};
use crate::words::say;

/// What the text box holds when the user first asks for it.
const FIRST_CUSTOM: &str = "0..1";

pub fn inputs(form: Controls, on_file: &OnFile) -> Html {
    let inputs = &form.editor.operator().inputs;
    html! {
        <>
            for input in inputs {
                <div class="form-contents" data-input={input.clone()}>
                    { source(form, input) }
                    { file_notes(form, input) }
                    { file_picker(input, on_file, form.lang) }
                </div>
            }
            { form.field(field::SEED, say!(form.lang, "form.seed")).numeric().optional_text(0) }
        </>
    }
}

fn source(form: Controls, input: &str) -> Html {
    let Controls { editor, lang } = form;
    let name = field::input(input);
    let text = editor.draft.get(&name).unwrap_or(Pattern::Uniform.name());
    let pattern = Pattern::ALL.into_iter().find(|known| known.name() == text);
    let is_custom = pattern.is_none() && text != field::FILE;

    let patterns = Pattern::ALL.into_iter().map(|pattern| {
        let (label, about) = describe(pattern, lang);
        Choice::new(pattern.name(), label).about(&about)
    });
    let choices = patterns.chain([Choice::new(FIRST_CUSTOM, say!(lang, "data.custom"))]);
    let field = form.field(&name, say!(lang, "data.label", input = input));
    let controls = html! {
        <>
            { field.radios(choices, if is_custom { FIRST_CUSTOM } else { text }, false) }
            if is_custom {
                { field.input(text, None, false) }
            }
        </>
    };
    let hint = match pattern {
        Some(pattern) => describe(pattern, lang).1,
        None if is_custom => say!(lang, "data.custom-about"),
        None => String::new(),
    };
    field.hint(hint).group(controls)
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

fn file_picker(input: &str, on_file: &OnFile, lang: Lang) -> Html {
    let (input, on_file) = (input.to_owned(), on_file.clone());
    let onchange = move |event: Event| {
        let picker: HtmlInputElement = event.target_unchecked_into();
        if let Some(file) = picker.files().and_then(|files| files.get(0)) {
            on_file.emit((input.clone(), file));
        }
        // Otherwise picking the same file again, after mending it, would raise no event.
        picker.set_value("");
    };
    html! {
        <div class="field half file-picker">
            <span class="label">{ say!(lang, "file.label") }</span>
            <label class="button" title={say!(lang, "file.help")}>
                <input type="file" accept=".npy" {onchange} />
                { icon(Icon::File) }{ say!(lang, "file.choose") }
            </label>
        </div>
    }
}

fn file_notes(form: Controls, input: &str) -> Html {
    let attached = form.editor.attachments.get(input);
    let offered = form.editor.offer.as_ref();
    let offered = offered.filter(|offer| offer.input == input);
    html! {
        <>
            { attached.map(|file| attachment(form, input, file)) }
            { offered.map(|offer| offer_status(offer, form.lang)) }
        </>
    }
}

fn attachment(form: Controls, input: &str, file: &Attachment) -> Html {
    let setter = form.setter(&field::input(input));
    let remove = setter.reform(|_| Pattern::Uniform.name().to_owned());
    html! {
        <div class="attachment">
            <div>
                <strong>{ file.upload.0.name() }</strong>
                <code>{ file.contents.spec.to_string() }</code>
                if let Some(note) = &file.contents.note {
                    <p class="hint">{ note.text(form.lang) }</p>
                }
            </div>
            { icon_button(Icon::Close, say!(form.lang, "file.remove"), remove) }
        </div>
    }
}

fn offer_status(offer: &Offer, lang: Lang) -> Html {
    let file = &offer.file_name;
    let Some(refusal) = &offer.refusal else {
        return html! { <p class="hint" role="status">{ say!(lang, "file.reading", file = file) }</p> };
    };
    let why = refusal.text(lang);
    let text = match why.contains(file) {
        true => why,
        false => say!(lang, "file.refused", file = file, why = why),
    };
    html! { <p class="field-error" role="alert">{ text }</p> }
}
