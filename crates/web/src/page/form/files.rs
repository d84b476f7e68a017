//! A tensor's file: the button that picks it, the file that is attached, and one that is not yet.

use ascope_case::byte_size;
use ascope_web::Attachment;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::controls::Controls;
use crate::editor::{Edit, field_of};
use crate::uploads::OnFile;
use crate::widgets::{Icon, icon, icon_button};
use crate::words::say;

/// A control on which a file can be dropped, with what became of the last one.
pub fn target(form: Controls, key: &str, control: Html) -> Html {
    html! { <div class="input-data" data-file-key={key.to_owned()}>{ control }{ pending_status(form, key).unwrap_or_default() }</div> }
}

#[derive(Clone, Copy)]
pub struct FilePicker<'a> {
    pub on_file: &'a OnFile,
    /// Whether a file may be elements alone, with no header to give their type and shape.
    pub takes_raw: bool,
}

impl FilePicker<'_> {
    pub fn button(self, form: Controls, key: &str, label: String) -> Html {
        let lang = form.lang;
        let (accept, text) = match self.takes_raw {
            true => (".npy,.bin", say!(lang, "file.any")),
            false => (".npy", ".npy".to_owned()),
        };
        let (key, on_file) = (key.to_owned(), self.on_file.clone());
        let onchange = move |event: Event| {
            let picker: HtmlInputElement = event.target_unchecked_into();
            if let Some(file) = picker.files().and_then(|files| files.get(0)) {
                on_file.emit((key.clone(), file));
            }
            // Otherwise picking the same file again, after mending it, would raise no event.
            picker.set_value("");
        };
        html! {
            <label class="button file-picker">
                <input type="file" {accept} aria-label={label} title={say!(lang, "file.help")} {onchange} />
                { icon(Icon::File) }{ text }
            </label>
        }
    }
}

pub fn attachment(form: Controls, key: &str, file: &Attachment) -> Html {
    let (editor, field) = (form.editor.dispatcher(), field_of(key));
    let remove = Callback::from(move |_| {
        let field = field.clone();
        editor.dispatch(Edit::Remove { field });
    });
    let spec = &file.contents.spec;
    let contents = match file.upload.is_raw() {
        true => byte_size(spec.bytes()),
        false => spec.to_string(),
    };
    html! {
        <div class="attachment">
            <div>
                <strong>{ file.upload.0.name() }</strong>
                <code>{ contents }</code>
            </div>
            { icon_button(Icon::Close, say!(form.lang, "file.remove"), remove) }
        </div>
    }
}

fn pending_status(Controls { editor, lang }: Controls, key: &str) -> Option<Html> {
    let name = &editor.pending_files.get(key)?.file_name;
    Some(match editor.file_refusal(key, lang) {
        Some(why) => html! { <p class="field-error" role="alert">{ why }</p> },
        None => {
            html! { <p class="hint" role="status">{ say!(lang, "file.reading", file = name) }</p> }
        }
    })
}
