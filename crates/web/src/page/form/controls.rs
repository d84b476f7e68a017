//! The kinds of control, each with its label, its hint, and its error beside it.

use std::fmt::Display;

use ascope_case::{Lang, field};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::choices::{Choice, segments};
use crate::editor::{self, Edit, EditorHandle, Opening};
use crate::widgets::{Icon, Select, icon};
use crate::words::say;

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
            bare: false,
            numeric: false,
            fixed: self.editor.is_fixed(name),
        }
    }

    pub fn setter(self, field: &str) -> Callback<String> {
        let editor = self.editor.dispatcher();
        match field {
            // Another operator is another case, which Back undoes.
            field::OPERATOR => {
                Callback::from(move |name| editor.dispatch(Edit::Begin(Opening::Operator(name))))
            }
            _ => editor::setter(editor, field),
        }
    }

    /// A field that is in error shows no choice, so that picking any of them mends it.
    pub fn unless_bad<'v>(self, field: &str, chosen: &'v str) -> &'v str {
        match self.editor.error(field) {
            Some(_) => "",
            None => chosen,
        }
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
    bare: bool,
    numeric: bool,
    fixed: bool,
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

    /// Its place says what it is, so only a screen reader gets its label.
    pub fn bare(mut self) -> Self {
        self.bare = true;
        self
    }

    /// Holds a whole number: it is half as wide, and a phone offers digits.
    pub fn numeric(mut self) -> Self {
        self.numeric = true;
        self.half()
    }

    /// The user cannot change it as things stand.
    pub fn fixed(mut self) -> Self {
        self.fixed = true;
        self
    }

    pub fn setter(&self) -> Callback<String> {
        self.form.setter(&self.name)
    }

    pub fn is_bad(&self) -> bool {
        self.form.editor.error(&self.name).is_some()
    }

    pub fn text(self, value: &str) -> Html {
        self.labelled(self.input(value, None))
    }

    /// Text that may be left blank for its default.
    pub fn optional_text(self, default: impl Display) -> Html {
        let value = self.form.editor.draft.get(&self.name).unwrap_or_default();
        self.text_or(value, default)
    }

    pub fn text_or(self, value: &str, default: impl Display) -> Html {
        self.labelled(self.input(value, Some(default.to_string())))
    }

    /// `texts` are what the draft holds when the box is clear and when it is ticked.
    pub fn checkbox(self, checked: bool, texts: [&'static str; 2]) -> Html {
        let onchange = self.setter().reform(move |event: Event| {
            let input: HtmlInputElement = event.target_unchecked_into();
            texts[usize::from(input.checked())].to_owned()
        });
        self.frame(html! {
            <label class="checkbox">
                <input type="checkbox" {checked} disabled={self.fixed} {onchange} aria-describedby={self.note_id()} />
                <span>{ &self.label }{ self.lock() }</span>
            </label>
        })
    }

    pub fn choices(self, choices: Vec<Choice>, chosen: &str) -> Html {
        let chosen = self.form.unless_bad(&self.name, chosen);
        let radios = segments(&self.name, choices, chosen, &self.setter());
        self.group(radios)
    }

    /// Several controls under one label.
    pub fn group(self, controls: Html) -> Html {
        self.frame(html! {
            <fieldset disabled={self.fixed} aria-describedby={self.note_id()}>
                <legend>{ &self.label }{ self.lock() }</legend>
                { controls }
            </fieldset>
        })
    }

    /// A menu alone, for use in a [`Field::group`].
    pub fn menu(&self, choices: Vec<Choice>, chosen: &str) -> Html {
        let options = choices.into_iter().map(|own| (own.value, own.label));
        html! {
            <Select
                label={self.label.clone()}
                options={options.collect::<Vec<_>>()}
                value={chosen.to_owned()}
                on_change={self.setter()}
            />
        }
    }

    /// A text box alone, for use in a [`Field::group`].
    pub fn input(&self, value: &str, placeholder: Option<String>) -> Html {
        let oninput = (self.setter())
            .reform(|event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value());
        html! {
            <input
                type="text"
                id={self.input_id()}
                value={value.to_owned()}
                {placeholder}
                disabled={self.fixed}
                inputmode={self.numeric.then_some("numeric")}
                autocomplete="off"
                autocapitalize="off"
                spellcheck="false"
                aria-label={self.label.clone()}
                aria-invalid={self.is_bad().to_string()}
                aria-describedby={self.note_id()}
                {oninput}
            />
        }
    }

    fn labelled(&self, input: Html) -> Html {
        self.frame(html! {
            <><label for={self.input_id()}>{ &self.label }{ self.lock() }</label>{ input }</>
        })
    }

    fn lock(&self) -> Option<Html> {
        let title = say!(self.form.lang, "file.fixes");
        (self.form.editor.is_fixed(&self.name))
            .then(|| html! { <span class="lock" {title}>{ icon(Icon::Lock) }</span> })
    }

    fn frame(&self, control: Html) -> Html {
        let error = self.form.editor.error(&self.name);
        html! {
            <div class={classes!("field", self.half.then_some("half"), self.bare.then_some("bare"))} title={self.help.clone()}>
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
