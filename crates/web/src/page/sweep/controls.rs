//! What to vary, and through which values. The choices are fields of the draft, so a link has them.

use ascope_case::sweep::{Axis, Parameter, write_values};
use ascope_case::{Lang, Message, field};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::editor::EditorProxy;
use crate::widgets::Select;
use crate::words::say;

pub struct AxisChoices {
    parameters: Vec<Parameter>,
    /// Each as `name=values`.
    over: String,
    each: Option<String>,
    proxy: EditorProxy,
}

impl AxisChoices {
    pub fn new(parameters: Vec<Parameter>, proxy: &EditorProxy) -> Self {
        let given = proxy.sweep_fields.companions();
        let first = parameters
            .iter()
            .find(|parameter| parameter.is_knob && parameter.has_effect(false))
            .unwrap_or(&parameters[0]);
        Self {
            over: given
                .get(field::OVER)
                .map_or_else(|| suggestion(first), str::to_owned),
            each: given.get(field::EACH).map(str::to_owned),
            proxy: proxy.clone(),
            parameters,
        }
    }

    /// The one along the x axis is the last.
    pub fn axes(&self) -> Result<Vec<Axis>, Message> {
        let texts = self.each.iter().chain([&self.over]);
        texts
            .map(|text| Axis::read(text, &self.parameters))
            .collect()
    }

    /// Writes the default choice into the draft.
    pub fn speller(&self) -> Callback<()> {
        let over = self.over.clone();
        self.proxy
            .setter(field::OVER)
            .reform(move |()| over.clone())
    }

    pub fn controls(&self, error: Option<&Message>, lang: Lang) -> Html {
        html! {
            <>
                { self.control(field::OVER, Some(&self.over), say!(lang, "sweep.over"), lang) }
                { self.control(field::EACH, self.each.as_ref(), say!(lang, "sweep.each"), lang) }
                <div id="note-sweep" aria-live="polite">
                    if let Some(error) = error {
                        <p class="field-error">{ error.text(lang) }</p>
                    } else {
                        <p class="hint">{ say!(lang, "sweep.help") }</p>
                    }
                </div>
            </>
        }
    }

    fn control(&self, field: &str, text: Option<&String>, label: String, lang: Lang) -> Html {
        let text = text.map_or("", String::as_str);
        let (name, values) = text.split_once('=').unwrap_or((text, ""));
        let parameter = Parameter::find(&self.parameters, name);
        let nothing = (field == field::EACH).then(|| (String::new(), say!(lang, "sweep.nothing")));
        let mut chosen = self.each.iter().chain([&self.over]);
        let sweeps_variant = chosen.any(|it| it.starts_with(field::VARIANT));
        let named = self
            .parameters
            .iter()
            .filter(|&it| it.has_effect(sweeps_variant) || Some(it) == parameter)
            .map(|parameter| (parameter.name.clone(), title(parameter, lang)));
        let options: Vec<_> = nothing.into_iter().chain(named).collect();
        let (set, parameters) = (self.proxy.setter(field), self.parameters.clone());
        let on_change = set.reform(move |name: String| {
            Parameter::find(&parameters, &name)
                .map(suggestion)
                .unwrap_or_default()
        });
        let name = parameter
            .map_or(name, |parameter| &parameter.name)
            .to_owned();
        let typed_name = name.clone();
        let oninput = set.reform(move |event: InputEvent| {
            let input: HtmlInputElement = event.target_unchecked_into();
            format!("{typed_name}={}", input.value())
        });
        html! {
            <div class="dial">
                <span aria-hidden="true">{ &label }</span>
                <Select label={label.clone()} {options} value={name} {on_change} />
                <input
                    type="text"
                    aria-label={say!(lang, "sweep.values", of = label)}
                    aria-describedby="note-sweep"
                    autocomplete="off"
                    autocapitalize="off"
                    spellcheck="false"
                    disabled={parameter.is_none()}
                    placeholder={parameter.map(|parameter| write_values(&parameter.suggested))}
                    value={values.to_owned()}
                    {oninput}
                />
            </div>
        }
    }
}

fn suggestion(parameter: &Parameter) -> String {
    format!("{}={}", parameter.name, write_values(&parameter.suggested))
}

/// A source's own macros and arguments have only their names.
pub fn title(parameter: &Parameter, lang: Lang) -> String {
    let (name, place) = parameter
        .name
        .split_once('.')
        .unwrap_or((&parameter.name, ""));
    let whole = match (&parameter.label, name) {
        (Some(label), _) => label.get(lang).to_owned(),
        (_, field::VARIANT) => say!(lang, "form.variant"),
        (_, field::CORES) => say!(lang, "form.cores"),
        (_, field::DEVICE) => say!(lang, "form.device"),
        (_, field::SEED) => say!(lang, "form.seed"),
        _ => name.to_owned(),
    };
    match (place, &parameter.part) {
        ("", _) => whole,
        (_, Some(part)) => format!("{part} ({whole})"),
        (place, None) => say!(lang, "sweep.dimension", of = whole, place = place),
    }
}
