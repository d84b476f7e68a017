//! A shape whose dimensions have names, such as M, N and K: a box for each.

use ascope_case::parse;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

use super::controls::Field;
use crate::hooks::use_listener;

/// Typing one of these moves on to the next box, so that a whole shape can be typed straight in.
const SEPARATORS: [char; 4] = [',', 'x', '*', ' '];

pub fn boxes(field: Field, names: &[String], text: &str) -> Html {
    let boxes = html! {
        <Boxes names={names.to_vec()} sizes={split(text, names)} is_bad={field.is_bad()} on_text={field.setter()} />
    };
    field.group(boxes)
}

#[derive(PartialEq, Properties)]
struct Props {
    names: Vec<String>,
    sizes: Vec<String>,
    is_bad: bool,
    on_text: Callback<String>,
}

/// It reads text and never keys, as an input method sends none. A composition is left alone until it ends.
#[component]
fn Boxes(props: &Props) -> Html {
    let row = use_node_ref();
    let (on_composed, on_typed) = (props.on_text.clone(), props.on_text.clone());
    use_listener(Some(row.clone()), "compositionend", move |event: &Event| {
        on_composed.emit(take_typed(&event.target_unchecked_into()));
    });
    let oninput = move |event: InputEvent| {
        if !event.is_composing() {
            on_typed.emit(take_typed(&event.target_unchecked_into()));
        }
    };
    html! {
        <div ref={row} class="sizes" {oninput}>
            for (name, size) in props.names.iter().zip(&props.sizes) {
                <label>
                    <span>{ name }</span>
                    <input type="text" inputmode="numeric" autocomplete="off" value={size.clone()} aria-invalid={props.is_bad.to_string()} />
                </label>
            }
        </div>
    }
}

/// One text for each name. Text that cannot be read is kept, for the user to mend.
fn split(text: &str, names: &[String]) -> Vec<String> {
    let mut sizes: Vec<_> = match parse::sizes(text, names) {
        Ok(shape) => shape.0.iter().map(u64::to_string).collect(),
        Err(_) => text.splitn(names.len(), ',').map(str::to_owned).collect(),
    };
    sizes.resize(names.len(), String::new());
    sizes
}

/// Spreads what one box holds over the row, and gives the field's text. It works on the boxes
/// themselves, as a quick typist can be ahead of the last render.
fn take_typed(own: &HtmlInputElement) -> String {
    let row = own.closest(".sizes").ok().flatten();
    let first = row.and_then(|row| row.first_element_child());
    let labels = std::iter::successors(first, Element::next_element_sibling);
    let boxes = labels.filter_map(|label| label.last_element_child());
    let boxes: Vec<HtmlInputElement> = boxes.map(JsCast::unchecked_into).collect();
    let index = boxes.iter().position(|it| it == own).unwrap_or(0);
    let mut sizes: Vec<_> = boxes.iter().map(HtmlInputElement::value).collect();
    let (next, is_fresh) = spread(&mut sizes, index);
    for (input, size) in boxes.iter().zip(&sizes) {
        if input.value() != *size {
            input.set_value(size);
        }
    }
    if next != index {
        _ = boxes[next].focus();
        let end = boxes[next].value().len() as u32;
        _ = boxes[next].set_selection_range(if is_fresh { 0 } else { end }, end);
    }
    sizes.join(",")
}

/// Gives the box in which typing goes on, and whether that is to replace what the box has.
fn spread(sizes: &mut [String], index: usize) -> (usize, bool) {
    let typed = parse::plain(&sizes[index].replace([' ', '\u{3000}'], ","));
    if let Ok(shape) = parse::shape(&sizes[index])
        && shape.rank() == sizes.len()
    {
        sizes
            .iter_mut()
            .zip(shape.0)
            .for_each(|(own, size)| *own = size.to_string());
        return (sizes.len() - 1, false);
    }
    let mut parts: Vec<String> = Vec::new();
    for part in typed.split(SEPARATORS).filter(|part| !part.is_empty()) {
        match parts.last_mut() {
            // No size starts with a zero, so this is a thousands separator.
            Some(last) if part.len() == 3 && part.starts_with('0') => last.push_str(part),
            _ => parts.push(part.to_owned()),
        }
    }
    let last = sizes.len() - 1;
    let filled = (index + parts.len().max(1) - 1).min(last);
    let mut parts = parts.into_iter();
    sizes[index..filled].fill_with(|| parts.next().unwrap_or_default());
    // What has no box left stays in the last one, where its error shows.
    sizes[filled] = parts.collect::<Vec<_>>().join(",");
    match typed.ends_with(SEPARATORS) && filled < last && !sizes[filled].is_empty() {
        true => (filled + 1, true),
        false => (filled, false),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boxes_show_any_spelling_and_keep_bad_text() {
        let names = ["M", "N", "K"].map(String::from);
        assert_eq!(split("[32 x 256 x 64]", &names), ["32", "256", "64"]);
        assert_eq!(split("32,,6a", &names), ["32", "", "6a"]);
        assert_eq!(split("1,2,3,4", &names), ["1", "2", "3,4"]);
        assert_eq!(split("7", &names), ["7", "", ""]);
    }

    #[test]
    fn a_separator_moves_on_however_the_text_arrives() {
        let typed = |text: &str| {
            let mut sizes = ["32", text, "64"].map(String::from);
            let next = spread(&mut sizes, 1);
            (sizes.join("|"), next)
        };
        assert_eq!(typed("１６，"), ("32|16|64".into(), (2, true)));
        assert_eq!(typed("16×8"), ("32|16|8".into(), (2, false)));
        assert_eq!(typed("1,024"), ("32|1024|64".into(), (1, false)));
        assert_eq!(typed("1x2x3"), ("1|2|3".into(), (2, false)));
        assert_eq!(typed("1 2 3 4"), ("32|1|2,3,4".into(), (2, false)));
        assert_eq!(typed("，"), ("32||64".into(), (1, false)));
    }
}
