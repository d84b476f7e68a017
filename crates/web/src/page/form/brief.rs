//! The few controls of an embed, one for each field that its author lets the reader change.

use ascope_case::source::Role;
use ascope_case::{Lang, ParamInfo, field};
use yew::prelude::*;

use super::controls::Controls;
use super::params;
use crate::choices::Choice;
use crate::editor::{Editor, EditorHandle};
use crate::words::say;

struct Offer<'a> {
    field: String,
    label: String,
    control: Control<'a>,
}

enum Control<'a> {
    Param(&'a ParamInfo),
    /// The names, and the chosen one.
    Menu(Vec<&'a String>, &'a str),
    /// With its default.
    Text(String),
}

impl<'a> Offer<'a> {
    fn new(field: &str, label: String, control: Control<'a>) -> Self {
        let field = field.to_owned();
        Self {
            field,
            label,
            control,
        }
    }

    fn text(field: &str, label: String, default: impl ToString) -> Self {
        Self::new(field, label, Control::Text(default.to_string()))
    }

    fn control(self, form: Controls) -> Html {
        let field = form.field(&self.field, self.label);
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
    let mut offers = offers(editor, lang);
    offers.retain(|offer| is_allowed(&offer.field));
    let strays = editor
        .errors()
        .filter(|error| offers.iter().all(|it| it.field != error.field));
    let strays: Html = strays
        .map(|error| html! { <p class="notice error" role="alert">{ format!("{}: {}", error.field, error.message.text(lang)) }</p> })
        .collect();
    let form = Controls { editor, lang };
    html! {
        <>
            <div class="brief-form">{ for offers.into_iter().map(|offer| offer.control(form)) }</div>
            { strays }
        </>
    }
}

/// Each field that can have a control, with its label.
pub fn labels(editor: &Editor, lang: Lang) -> impl Iterator<Item = (String, String)> {
    offers(editor, lang)
        .into_iter()
        .map(|offer| (offer.field, offer.label))
}

pub fn names_of_any_variant(editor: &Editor) -> Vec<String> {
    let mut names: Vec<_> = labels(editor, Lang::En).map(|(field, _)| field).collect();
    let others = editor
        .operator()
        .params
        .iter()
        .filter(|it| !it.applies_to(&editor.variant().name));
    names.extend(others.map(ParamInfo::field));
    names
}

fn offers(editor: &Editor, lang: Lang) -> Vec<Offer<'_>> {
    let mut offers = match editor.draft.has_source() {
        true => of_source(editor, lang),
        false => of_operator(editor, lang),
    };
    let (device, devices) = (editor.device(), editor.catalog.devices.iter());
    let devices = Control::Menu(devices.map(|it| &it.name).collect(), &device.name);
    offers.extend([
        Offer::new(field::DEVICE, say!(lang, "form.device"), devices),
        Offer::text(field::CORES, say!(lang, "form.cores"), device.vector_cores),
        Offer::text(field::SEED, say!(lang, "form.seed"), 0),
    ]);
    offers
}

fn of_operator(editor: &Editor, lang: Lang) -> Vec<Offer<'_>> {
    let (operator, variant) = (editor.operator(), &editor.variant().name);
    let variants = Control::Menu(
        operator.variants.iter().map(|it| &it.name).collect(),
        variant,
    );
    let mut offers = vec![Offer::new(
        field::VARIANT,
        say!(lang, "form.variant"),
        variants,
    )];
    for info in operator.params.iter().filter(|it| it.applies_to(variant)) {
        let label = info.label.get(lang).to_owned();
        offers.push(Offer::new(&info.field(), label, Control::Param(info)));
    }
    for name in &operator.inputs {
        let label = say!(lang, "embed.data-of", name = name);
        offers.push(Offer::text(&field::input(name), label, &operator.data));
    }
    offers
}

fn of_source(editor: &Editor, lang: Lang) -> Vec<Offer<'_>> {
    let mut offers = vec![Offer::text(field::DEFINES, say!(lang, "form.defines"), "")];
    for argument in editor.rows().iter().flat_map(|rows| &rows.arguments) {
        let (name, default) = (&argument.name, argument.value.clone().unwrap_or_default());
        offers.push(Offer::text(&field::argument(name), name.clone(), default));
    }
    let shared = [
        (field::SHAPE, say!(lang, "embed.shape")),
        (field::DTYPE, say!(lang, "embed.dtype")),
    ];
    let shared = shared
        .into_iter()
        .filter(|(name, _)| editor.draft.get(name).is_some());
    offers.extend(shared.map(|(name, label)| Offer::text(name, label, "")));
    for tensor in editor.tensors().iter().filter(|it| it.role != Role::Golden) {
        let (name, Some(spec)) = (&tensor.name, &tensor.spec) else {
            continue;
        };
        offers.extend([
            Offer::text(
                &field::shape_of(name),
                say!(lang, "embed.shape-of", name = name),
                &spec.shape,
            ),
            Offer::text(
                &field::dtype_of(name),
                say!(lang, "embed.dtype-of", name = name),
                spec.dtype,
            ),
        ]);
        let label = say!(lang, "embed.data-of", name = name);
        offers.extend(
            (tensor.data.as_ref()).map(|data| Offer::text(&field::input(name), label, data)),
        );
    }
    offers
}
