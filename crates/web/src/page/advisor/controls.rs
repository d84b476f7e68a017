//! The advisor's controls. Unlike the form's, they hold values and not text.

use ascope_case::{Lang, parse};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::choices::options_row;
use crate::preferences::use_lang;
use crate::words::say;

/// A labelled row of choices. `name` is unique on the page.
pub fn picker<T: Clone + PartialEq + 'static>(
    name: &str,
    label: String,
    options: Vec<(T, String)>,
    chosen: &T,
    on_choose: Callback<T>,
) -> Html {
    html! {
        <fieldset class="control">
            <legend>{ label }</legend>
            { options_row(name, options, chosen, on_choose) }
        </fieldset>
    }
}

/// Values under the names that they have in every language.
pub fn named<T: Copy>(values: &[T], name: fn(T) -> &'static str) -> Vec<(T, String)> {
    let named = values.iter().map(|&value| (value, name(value).to_owned()));
    named.collect()
}

#[derive(Clone, Copy, PartialEq)]
pub enum Notation {
    Decimal {
        min: u32,
        max: u32,
    },
    /// Any 64 bits, shown in hexadecimal.
    Bits,
}

impl Notation {
    pub fn write(self, value: u64) -> String {
        match self {
            Self::Decimal { .. } => value.to_string(),
            Self::Bits => format!("0x{value:016X}"),
        }
    }

    fn read(self, text: &str, lang: Lang) -> Result<u64, String> {
        match self {
            Self::Decimal { min, max } => {
                let number = parse::number(text, min, max);
                number.map(u64::from).map_err(|why| why.text(lang))
            }
            Self::Bits => bits(text).ok_or_else(|| say!(lang, "lanes.bad-bits")),
        }
    }
}

/// Reads a literal as C++ does.
fn bits(text: &str) -> Option<u64> {
    let text = parse::plain(text).replace(['_', '\''], "");
    let text = text.trim_end_matches(['u', 'l']);
    match text.split_at_checked(2) {
        Some(("0x", digits)) => u64::from_str_radix(digits, 16).ok(),
        Some(("0b", digits)) => u64::from_str_radix(digits, 2).ok(),
        _ => text.parse().ok(),
    }
}

#[derive(PartialEq, Properties)]
pub struct NumberProps {
    pub label: AttrValue,
    #[prop_or_default]
    pub help: Option<AttrValue>,
    pub notation: Notation,
    pub value: u64,
    pub on_change: Callback<u64>,
}

/// Text that is no number stays in the box with its error, and changes nothing.
#[component]
pub fn NumberBox(props: &NumberProps) -> Html {
    let lang = use_lang();
    let (notation, value) = (props.notation, props.value);
    let typed = use_state_eq(|| None::<String>);
    let outdated = typed.clone();
    use_effect_with((value, notation), move |_| {
        outdated.set(
            (*outdated)
                .clone()
                .filter(|text| notation.read(text, lang) == Ok(value)),
        );
    });
    let error = (typed.as_ref()).and_then(|text| notation.read(text, lang).err());

    let (setter, on_change) = (typed.setter(), props.on_change.clone());
    let on_text = Callback::from(move |text: String| {
        let number = notation.read(&text, lang);
        setter.set(Some(text));
        if let Ok(number) = number {
            on_change.emit(number);
        }
    });
    let oninput = on_text
        .reform(|event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value());
    let onkeydown = move |event: KeyboardEvent| {
        if let Some(next) = stepped(notation, value, &event.key()) {
            event.prevent_default();
            on_text.emit(next.to_string());
        }
    };
    let is_bits = notation == Notation::Bits;
    html! {
        <div class={classes!("control", if is_bits { "bits" } else { "number" })} title={props.help.clone()}>
            <label>
                <span>{ &props.label }</span>
                <input
                    type="text"
                    inputmode={(!is_bits).then_some("numeric")}
                    autocomplete="off"
                    spellcheck="false"
                    value={(*typed).clone().unwrap_or_else(|| notation.write(value))}
                    aria-invalid={error.is_some().to_string()}
                    {oninput} {onkeydown}
                />
            </label>
            if let Some(error) = error {
                <p class="field-error" role="alert">{ error }</p>
            }
        </div>
    }
}

fn stepped(notation: Notation, value: u64, key: &str) -> Option<u64> {
    let Notation::Decimal { min, max } = notation else {
        return None;
    };
    let next = match key {
        "ArrowUp" => value + 1,
        "ArrowDown" => value.saturating_sub(1),
        _ => return None,
    };
    Some(next.clamp(min.into(), max.into()))
}

#[cfg(test)]
mod tests {
    use super::bits;

    #[test]
    fn bits_are_read_as_literals() {
        let good = ["0xFF00", "0b1111'1111_0000_0000", "65280", " ０xff00ULL"];
        assert_eq!(good.map(bits), [Some(0xff00); 4]);
        assert_eq!(["", "0x", "ff", "0x1FFFFFFFFFFFFFFFF"].map(bits), [None; 4]);
    }
}
