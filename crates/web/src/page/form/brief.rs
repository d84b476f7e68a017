//! The few controls of an embed, one for each field that its author lets the reader change.

use ascope_case::{Lang, ParamInfo, field};
use yew::prelude::*;

use super::controls::Controls;
use super::{layout, params};
use crate::choices::Choice;
use crate::editor::{Editor, EditorHandle};
use crate::words::say;

pub(super) struct BriefField<'a> {
    name: String,
    label: String,
    control: Control<'a>,
}

pub(super) enum Control<'a> {
    Param(&'a ParamInfo),
    /// The names, and the chosen one.
    Menu(Vec<&'a String>, &'a str),
    /// With its default.
    Text(String),
}

impl<'a> BriefField<'a> {
    pub fn new(name: &str, label: String, control: Control<'a>) -> Self {
        let name = name.to_owned();
        Self {
            name,
            label,
            control,
        }
    }

    pub fn text(name: &str, label: String, default: impl ToString) -> Self {
        Self::new(name, label, Control::Text(default.to_string()))
    }

    fn control(self, form: Controls) -> Html {
        let field = form.field(&self.name, self.label);
        match self.control {
            Control::Param(info) => params::param(form, info),
            Control::Text(default) => field.optional_text(default),
            Control::Menu(names, chosen) => {
                let menu = field.menu(names.iter().map(|it| Choice::named(it)).collect(), chosen);
                field.group(menu)
            }
        }
    }
}

/// A bad field that has no control here is named too, as nothing runs until it is mended.
pub fn controls(editor: &EditorHandle, is_allowed: &dyn Fn(&str) -> bool, lang: Lang) -> Html {
    let mut fields = all_fields(editor, lang);
    fields.retain(|field| is_allowed(&field.name));
    let strays = editor
        .errors()
        .filter(|error| fields.iter().all(|it| it.name != error.field));
    let strays: Html = strays
        .map(|error| html! { <p class="notice error" role="alert">{ format!("{}: {}", error.field, error.message.text(lang)) }</p> })
        .collect();
    let form = Controls { editor, lang };
    html! {
        <>
            <div class="brief-form">{ for fields.into_iter().map(|field| field.control(form)) }</div>
            { strays }
        </>
    }
}

/// Each field that can have a control, with its label.
pub fn labels(editor: &Editor, lang: Lang) -> impl Iterator<Item = (String, String)> {
    all_fields(editor, lang)
        .into_iter()
        .map(|field| (field.name, field.label))
}

/// Every field that can ever have a control. None if only the compiler can tell.
pub fn known_fields(editor: &Editor) -> Option<Vec<String>> {
    let hidden = layout(editor).hidden_fields()?;
    let shown = labels(editor, Lang::En).map(|(field, _)| field);
    Some(shown.chain(hidden).collect())
}

fn all_fields(editor: &Editor, lang: Lang) -> Vec<BriefField<'_>> {
    let mut fields = layout(editor).brief_fields(lang);
    let (device, devices) = (editor.device(), editor.catalog.devices.iter());
    let devices = Control::Menu(devices.map(|it| &it.name).collect(), &device.name);
    fields.extend([
        BriefField::new(field::DEVICE, say!(lang, "form.device"), devices),
        BriefField::text(field::CORES, say!(lang, "form.cores"), device.vector_cores),
        BriefField::text(field::SEED, say!(lang, "form.seed"), 0),
    ]);
    fields
}
