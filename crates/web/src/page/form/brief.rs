//! The few controls of an embed, one for each field that its author lets the reader change.

use ascope_case::{Lang, ParamInfo, field};
use yew::prelude::*;

use super::controls::{Controls, Field};
use super::{layout, params};
use crate::choices::Choice;
use crate::editor::{Editor, EditorHandle};
use crate::words::say;

pub(super) struct BriefField<'a> {
    name: String,
    label: String,
    hint: Option<String>,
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
            hint: None,
            control,
        }
    }

    pub fn text(name: &str, label: String, default: impl ToString) -> Self {
        Self::new(name, label, Control::Text(default.to_string()))
    }

    pub fn hint(self, hint: Option<String>) -> Self {
        Self { hint, ..self }
    }

    fn control(self, form: Controls) -> Html {
        let field = form.field(&self.name, self.label);
        let field = self.hint.into_iter().fold(field, Field::hint);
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

/// Where the inputs share no shape or type, leave to change that is leave to change each one's.
pub fn controls(editor: &EditorHandle, is_allowed: &dyn Fn(&str) -> bool, lang: Lang) -> Html {
    let mut fields = all_fields(editor, lang);
    let names: Vec<_> = fields.iter().map(|it| it.name.clone()).collect();
    let stands_in = |name: &str| {
        let (common, tensor) = name.split_once('.').unwrap_or_default();
        let is_input = (editor.tensors().iter()).any(|it| it.name == tensor && it.data.is_some());
        [field::SHAPE, field::DTYPE].contains(&common)
            && is_input
            && is_allowed(common)
            && !names.iter().any(|it| it == common)
    };
    fields.retain(|field| is_allowed(&field.name) || stands_in(&field.name));
    let form = Controls { editor, lang };
    html! {
        <div class="brief-form">{ for fields.into_iter().map(|field| field.control(form)) }</div>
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
