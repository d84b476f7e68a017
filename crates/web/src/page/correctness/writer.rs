//! Finds the instruction that last wrote an element, by running the case again.

use std::ops::Range;

use ascope_case::{Lang, Shape, Writer, grouped, parse};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::ComparedOutput;
use crate::engine::Failure;
use crate::hooks::use_answer;
use crate::mark::Mark;
use crate::preferences::use_lang;
use crate::widgets::{fact, panel, quoted_line};
use crate::words::say;

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub of: ComparedOutput,
    pub chosen: Option<u64>,
    pub on_choose: Callback<u64>,
    pub on_show: Callback<Mark>,
}

#[component]
pub(super) fn LastWriter(props: &Props) -> Html {
    let lang = use_lang();
    let answer = use_answer((props.of.clone(), props.chosen), async |(of, chosen)| {
        let output = of.output().name.clone();
        Some(of.run.last_writer(output, chosen?).await)
    });
    let finding = match (props.chosen, answer.flatten()) {
        (None, _) => html! { <p class="hint">{ say!(lang, "writer.invitation") }</p> },
        (Some(_), None) => html! { <p class="hint">{ say!(lang, "writer.searching") }</p> },
        (Some(position), Some(answer)) => finding(props, position, answer, lang),
    };
    let form = use_index_form(props, lang);
    let body = html! {
        <div class="panel-body">{ form }<div class="finding" role="status">{ finding }</div></div>
    };
    panel("writer", say!(lang, "writer.title"), Html::default(), body)
}

#[hook]
fn use_index_form(props: &Props, lang: Lang) -> Html {
    let shape = props.of.output().spec.shape.clone();
    let input = use_node_ref();
    let is_bad = use_state_eq(|| false);
    let text = props.chosen.map(|position| index_text(&shape, position));
    let (field, setter) = (input.clone(), is_bad.setter());
    use_effect_with((text, props.of.clone()), move |(text, _)| {
        if let Some(field) = field.cast::<HtmlInputElement>() {
            field.set_value(text.as_deref().unwrap_or_default());
        }
        setter.set(false);
    });

    let (first, last) = (
        index_text(&shape, 0),
        index_text(&shape, shape.elements() - 1),
    );
    let (field, setter, on_choose) = (input.clone(), is_bad.setter(), props.on_choose.clone());
    let onsubmit = move |event: SubmitEvent| {
        event.prevent_default();
        let field = field.cast::<HtmlInputElement>();
        let position = field.and_then(|field| position(&field.value(), &shape));
        setter.set(position.is_none());
        if let Some(position) = position {
            on_choose.emit(position);
        }
    };
    html! {
        <form class="index-form" {onsubmit}>
            <input
                ref={input}
                type="text"
                placeholder={first.clone()}
                aria-label={say!(lang, "writer.index")}
                aria-invalid={is_bad.to_string()}
            />
            <button class="button">{ say!(lang, "writer.find") }</button>
            if *is_bad {
                <p class="field-error" role="alert">{ say!(lang, "writer.bad-index", first = first, last = last) }</p>
            }
        </form>
    }
}

fn finding(props: &Props, at: u64, answer: Result<Option<Writer>, Failure>, lang: Lang) -> Html {
    let element = props.of.element_name(at);
    match answer {
        Ok(Some(writer)) => html! {
            <>
                <dl class="facts">
                    { fact(say!(lang, "worst.element"), element) }
                    { fact(say!(lang, "writer.core"), format!("{} {}", writer.core_kind.name(), writer.core_number)) }
                    { fact(say!(lang, "writer.block"), writer.block) }
                    { fact(say!(lang, "writer.instruction"), writer.instruction.clone()) }
                </dl>
                { quoted_line(&props.of.run, &writer.location, None, &props.on_show) }
                if let Some((call, location)) = &writer.computed_by {
                    <p>{ say!(lang, "writer.computed-by", call = call) }</p>
                    { quoted_line(&props.of.run, location, None, &props.on_show) }
                }
                { extent(&props.of, &writer, lang) }
            </>
        },
        Ok(None) => html! { <p>{ say!(lang, "writer.none", element = element) }</p> },
        Err(failure) => html! { <p class="field-error">{ failure.text(lang) }</p> },
    }
}

/// What else the store wrote, and whether it wrote over another.
fn extent(of: &ComparedOutput, writer: &Writer, lang: Lang) -> Html {
    let Range { start, end } = writer.stretch;
    let stretch = match end - start {
        1 if writer.stretches == 1 => say!(lang, "writer.alone"),
        1 => say!(lang, "writer.apart"),
        count => say!(
            lang,
            "writer.stretch",
            count = grouped(count),
            first = of.element_name(start),
            last = of.element_name(end - 1),
        ),
    };
    html! {
        <div>
            <p>{ stretch }</p>
            if writer.stretches > 1 {
                <p>{ say!(lang, "writer.stretches", count = grouped(writer.stretches)) }</p>
            }
            if writer.writes > 1 {
                <p>{ say!(lang, "writer.writes", count = grouped(writer.writes)) }</p>
            }
        </div>
    }
}

fn index_text(shape: &Shape, position: u64) -> String {
    format!("{:?}", shape.unravel(position))
}

/// Reads an index such as `3, 17` or `y[3, -1]`. Nothing at all means the first element.
fn position(text: &str, shape: &Shape) -> Option<u64> {
    let text = parse::plain(text);
    let list = text.split_once(['[', '(']).map_or(&*text, |(_, list)| list);
    let items = list.split([',', ' ', ']', ')']);
    let items: Vec<_> = items.filter(|item| !item.is_empty()).collect();
    if !items.is_empty() && items.len() != shape.rank() {
        return None;
    }
    let mut position = 0;
    for (item, &size) in items.into_iter().zip(&shape.0) {
        let index = match item.parse::<i64>().ok()? {
            from_end @ ..0 => size.checked_add_signed(from_end)?,
            index => Some(index as u64).filter(|&index| index < size)?,
        };
        position = position * size + index;
    }
    Some(position)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn indices_are_read_as_python_writes_them() {
        let read = |text| position(text, &Shape(vec![8, 200]));
        let good = ["3, 17", "y[3, 17]", "（3，17）", "-1 -1", ""].map(read);
        assert_eq!(good, [617, 617, 617, 1599, 0].map(Some));
        let bad = ["3", "8, 0", "0, -201", "1, 2, 3", "a, b"].map(read);
        assert_eq!(bad, [None; 5]);
    }
}
