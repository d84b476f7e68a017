//! Where each input's values come from: a pattern, a typed range or list, or a file.

use ascope_case::{Data, Lang, Pattern, field};
use yew::prelude::*;

use super::controls::{Controls, Field};
use super::files::{self, FilePicker};
use crate::choices::Choice;

use crate::words::say;

/// What the text box holds when the user first asks for it, unless the operator has a range.
const FIRST_CUSTOM: &str = "0..1";
/// What the text box suggests where the default will not do.
const RANGE_OR_VALUES: &str = "0..9 / 0,-1";

/// The choices of data for one input.
pub struct DataChoices<'a> {
    pub input: &'a str,
    pub default: Data,
    /// What the control shows in place of the default while the field is not set.
    pub unset: Option<&'static str>,
    /// Choices that are no data, such as leaving the input out.
    pub others: Vec<Choice>,
    /// Beside other inputs the same hint would come again and again, so it is shown on hover.
    pub is_crowded: bool,
    /// The tensor's card says what the control is for.
    pub is_in_card: bool,
}

pub fn seed(form: Controls) -> Html {
    let field = form.field(field::SEED, say!(form.lang, "form.seed"));
    field.numeric().optional_text(0)
}

pub fn control(form: Controls, choices: DataChoices, picker: FilePicker) -> Html {
    let Controls { editor, lang } = form;
    let DataChoices {
        input,
        is_crowded,
        is_in_card,
        ..
    } = choices;
    let name = field::input(input);
    let text = editor.draft.get(&name).or(choices.unset);
    let text = text.map_or_else(|| choices.default.to_string(), str::to_owned);
    let field = form.field(&name, say!(lang, "data.label", input = input));
    let (control, hint) = match editor.attachments.get(input) {
        Some(file) => {
            let note = file.contents.note.as_ref().map(|note| note.text(lang));
            (files::attachment(form, input, file), note)
        }
        None => generated(&field, &text, choices, lang),
    };
    let label = match picker.takes_raw {
        true => say!(lang, "file.choose-any", input = input),
        false => say!(lang, "file.choose", input = input),
    };
    let row = html! {
        <div class="data-row">{ control }{ picker.button(form, input, label) }</div>
    };
    let field = match hint {
        Some(hint) if is_crowded && text != field::FILE => field.help(hint),
        hint => field.hint(hint.unwrap_or_default()),
    };
    match is_in_card {
        true => field.bare().group(row),
        false => field.group(row),
    }
}

/// The controls for data that comes from no file, and what the choice means.
fn generated(
    field: &Field,
    text: &str,
    choices: DataChoices,
    lang: Lang,
) -> (Html, Option<String>) {
    let DataChoices {
        default, others, ..
    } = choices;
    let pattern = Pattern::ALL.into_iter().find(|known| known.name() == text);
    let is_other = others.iter().any(|other| other.value == text);
    let is_custom = pattern.is_none() && !is_other && text != field::FILE;
    let first_custom = match &default {
        Data::Pattern(_) => FIRST_CUSTOM.to_owned(),
        range => range.to_string(),
    };
    let placeholder = match field.is_bad() {
        true => RANGE_OR_VALUES.to_owned(),
        false => default.to_string(),
    };
    let patterns = Pattern::ALL.into_iter();
    let menu = patterns
        .map(|pattern| Choice::new(pattern.name(), describe(pattern, lang).0))
        .chain([Choice::new(&first_custom, say!(lang, "data.custom"))])
        .chain(others);
    let controls = html! {
        <>
            { field.menu(menu.collect(), if is_custom { &first_custom } else { text }) }
            if is_custom {
                { field.input(text, Some(placeholder)) }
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
