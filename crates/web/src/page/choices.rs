//! A few options side by side, of which one is chosen.

use yew::prelude::*;

pub struct Choice {
    pub value: String,
    pub label: String,
    /// Shown on hover.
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

/// Radio buttons. `name` is unique on the page, as it tells the arrow keys which belong together.
pub fn segments(
    name: &str,
    choices: Vec<Choice>,
    chosen: &str,
    on_choose: &Callback<String>,
) -> Html {
    let radios = choices.into_iter().map(|choice| {
        let checked = choice.value == chosen;
        let onchange = on_choose.reform(move |_| choice.value.clone());
        html! {
            <label title={choice.about}>
                <input type="radio" name={name.to_owned()} {checked} {onchange} />
                <span>{ choice.label }</span>
            </label>
        }
    });
    html! { <div class="segments">{ for radios }</div> }
}

/// As [`segments`], for values that each have a label.
pub fn options_row<T: Clone + PartialEq + 'static>(
    name: &str,
    options: Vec<(T, String)>,
    chosen: &T,
    on_choose: Callback<T>,
) -> Html {
    let chosen = options.iter().find(|(value, _)| value == chosen);
    let chosen = chosen.map(|(_, label)| label.clone()).unwrap_or_default();
    let choices = options.iter().map(|(_, label)| Choice::named(label));
    let choices = choices.collect();
    let on_label = Callback::from(move |label: String| {
        if let Some((value, _)) = options.iter().find(|(_, own)| *own == label) {
            on_choose.emit(value.clone());
        }
    });
    segments(name, choices, &chosen, &on_label)
}
