//! The kinds of control, each with its label, its hint, and its error beside it.

use std::fmt::Display;

use ascope_case::Lang;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::editor::{Edit, EditorHandle};

/// Makes controls that edit the draft.
#[derive(Clone, Copy)]
pub struct Controls<'a> {
    pub editor: &'a EditorHandle,
    pub lang: Lang,
}

impl<'a> Controls<'a> {
    pub fn field(self, name: &str, label: impl Into<String>) -> Field<'a> {
        Field {
            form: self,
            name: name.to_owned(),
            label: label.into(),
            help: None,
            hint: None,
            half: false,
            numeric: false,
        }
    }

    pub fn setter(self, field: &str) -> Callback<String> {
        let (editor, field) = (self.editor.dispatcher(), field.to_owned());
        Callback::from(move |text| {
            let field = field.clone();
            editor.dispatch(Edit::Set { field, text });
        })
    }

    /// A field that is in error shows no choice, so that picking any of them mends it.
    pub fn unless_bad<'v>(self, field: &str, chosen: &'v str) -> &'v str {
        match self.editor.error(field) {
            Some(_) => "",
            None => chosen,
        }
    }
}

pub struct Choice {
    value: String,
    label: String,
    about: Option<String>,
}

impl Choice {
    pub fn new(value: &str, label: String) -> Self {
        Self {
            value: value.to_owned(),
            label,
            about: None,
        }
    }

    pub fn named(name: &str) -> Self {
        Self::new(name, name.to_owned())
    }

    pub fn about(mut self, text: &str) -> Self {
        self.about = Some(text.to_owned());
        self
    }
}

/// One field of the draft. The methods that return `Html` pick its kind of control.
pub struct Field<'a> {
    form: Controls<'a>,
    name: String,
    label: String,
    help: Option<String>,
    hint: Option<String>,
    half: bool,
    numeric: bool,
}

impl Field<'_> {
    /// Shown on hover.
    pub fn help(mut self, text: impl Into<String>) -> Self {
        self.help = Some(text.into());
        self
    }

    /// Shown under the control, unless an error takes its place.
    pub fn hint(mut self, text: impl Into<String>) -> Self {
        self.hint = Some(text.into());
        self
    }

    /// Shares its row with a neighbour.
    pub fn half(mut self) -> Self {
        self.half = true;
        self
    }

    /// Holds a whole number: it is half as wide, and a phone offers digits.
    pub fn numeric(mut self) -> Self {
        self.numeric = true;
        self.half()
    }

    pub fn text(self, value: &str) -> Html {
        self.labelled(self.input(value, None, false))
    }

    /// Text that the user cannot change as things stand.
    pub fn fixed_text(self, value: &str) -> Html {
        self.labelled(self.input(value, None, true))
    }

    /// Text that may be left blank for its default.
    pub fn optional_text(self, default: impl Display) -> Html {
        let value = self.form.editor.draft.get(&self.name).unwrap_or_default();
        self.labelled(self.input(value, Some(default.to_string()), false))
    }

    /// `texts` are what the draft holds when the box is clear and when it is ticked.
    pub fn checkbox(self, checked: bool, texts: [&'static str; 2]) -> Html {
        let onchange = self.form.setter(&self.name).reform(move |event: Event| {
            let input: HtmlInputElement = event.target_unchecked_into();
            texts[usize::from(input.checked())].to_owned()
        });
        self.frame(html! {
            <label class="checkbox">
                <input type="checkbox" {checked} {onchange} aria-describedby={self.note_id()} />
                { &self.label }
            </label>
        })
    }

    pub fn choices(self, choices: impl Iterator<Item = Choice>, chosen: &str) -> Html {
        let radios = self.radios(choices, self.form.unless_bad(&self.name, chosen), false);
        self.group(radios)
    }

    /// Several controls under one label.
    pub fn group(self, controls: Html) -> Html {
        self.frame(html! {
            <fieldset aria-describedby={self.note_id()}>
                <legend>{ &self.label }</legend>
                { controls }
            </fieldset>
        })
    }

    /// A row of choices alone, for use in a [`Field::group`].
    pub fn radios(&self, choices: impl Iterator<Item = Choice>, chosen: &str, fixed: bool) -> Html {
        let radios = choices.map(|choice| {
            let checked = choice.value == chosen;
            let setter = self.form.setter(&self.name);
            let onchange = setter.reform(move |_| choice.value.clone());
            html! {
                <label title={choice.about}>
                    <input type="radio" name={self.name.clone()} {checked} disabled={fixed} {onchange} />
                    <span>{ choice.label }</span>
                </label>
            }
        });
        html! { <div class="segments">{ for radios }</div> }
    }

    /// A text box alone, for use in a [`Field::group`].
    pub fn input(&self, value: &str, placeholder: Option<String>, fixed: bool) -> Html {
        let oninput = self
            .form
            .setter(&self.name)
            .reform(|event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value());
        let invalid = self.form.editor.error(&self.name).is_some();
        html! {
            <input
                type="text"
                id={self.input_id()}
                value={value.to_owned()}
                {placeholder}
                disabled={fixed}
                inputmode={self.numeric.then_some("numeric")}
                autocomplete="off"
                autocapitalize="off"
                spellcheck="false"
                aria-label={self.label.clone()}
                aria-invalid={invalid.to_string()}
                aria-describedby={self.note_id()}
                {oninput}
            />
        }
    }

    fn labelled(&self, input: Html) -> Html {
        self.frame(html! { <><label for={self.input_id()}>{ &self.label }</label>{ input }</> })
    }

    fn frame(&self, control: Html) -> Html {
        let error = self.form.editor.error(&self.name);
        html! {
            <div class={classes!("field", self.half.then_some("half"))} title={self.help.clone()}>
                { control }
                <div id={self.note_id()}>
                    if let Some(error) = error {
                        <p class="field-error" role="alert">{ error.text(self.form.lang) }</p>
                    } else if let Some(hint) = &self.hint {
                        <p class="hint">{ hint }</p>
                    }
                </div>
            </div>
        }
    }

    fn input_id(&self) -> String {
        format!("field-{}", self.name)
    }

    fn note_id(&self) -> String {
        format!("note-{}", self.name)
    }
}
