//! An input's file: the button that picks it, the file that is attached, and one that is not yet.

use ascope_case::{Lang, field};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::controls::Controls;
use crate::editor::{Attachment, Edit, OfferState};
use crate::uploads::OnFile;
use crate::widgets::{Icon, icon, icon_button};
use crate::words::say;

pub fn picker(input: &str, on_file: &OnFile, lang: Lang) -> Html {
    let label = say!(lang, "file.choose", input = input);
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
        <label class="button file-picker">
            <input type="file" accept=".npy" aria-label={label} title={say!(lang, "file.help")} {onchange} />
            { icon(Icon::File) }{ ".npy" }
        </label>
    }
}

pub fn attachment(form: Controls, input: &str, file: &Attachment) -> Html {
    let (editor, field) = (form.editor.dispatcher(), field::input(input));
    let remove = Callback::from(move |_| {
        let field = field.clone();
        editor.dispatch(Edit::Remove { field });
    });
    html! {
        <div class="attachment">
            <div>
                <strong>{ file.upload.0.name() }</strong>
                <code>{ file.contents.spec.to_string() }</code>
            </div>
            { icon_button(Icon::Close, say!(form.lang, "file.remove"), remove) }
        </div>
    }
}

pub fn offer_status(form: Controls, input: &str) -> Option<Html> {
    let Controls { editor, lang } = form;
    let offer = editor.offers.get(input)?;
    let name = &offer.file_name;
    let refusal = match &offer.state {
        OfferState::Reading | OfferState::Read(_) => {
            let text = say!(lang, "file.reading", file = name);
            return Some(html! { <p class="hint" role="status">{ text }</p> });
        }
        OfferState::Refused(failure) => match failure.text(lang) {
            why if why.contains(name) => why,
            why => say!(lang, "file.refused", file = name, why = why),
        },
        OfferState::Clashes { file, other } => {
            let other = editor.attachments.get(other)?;
            say!(
                lang,
                "file.clash",
                file = name,
                spec = file.contents.spec,
                other = other.upload.0.name(),
                other_spec = other.contents.spec,
            )
        }
    };
    Some(html! { <p class="field-error" role="alert">{ refusal }</p> })
}
