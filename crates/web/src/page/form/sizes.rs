//! A shape whose dimensions have names, such as M, N and K: a box for each.

use ascope_case::parse;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

use super::controls::Field;

/// Typing one of these moves on to the next box, so that a whole shape can be typed straight in.
const SEPARATORS: [&str; 5] = [",", "，", "x", "*", " "];

pub fn boxes(field: Field, names: &[String], text: &str) -> Html {
    let sizes = split(text, names);
    let boxes = names.iter().enumerate().map(|(index, name)| {
        let oninput = (field.setter()).reform(move |event| with_typed(texts_in_row(&event), index));
        html! {
            <label>
                <span>{ name }</span>
                <input
                    type="text"
                    inputmode="numeric"
                    autocomplete="off"
                    value={sizes[index].clone()}
                    aria-invalid={field.is_bad().to_string()}
                    onkeydown={|event| _ = move_on(&event)}
                    {oninput}
                />
            </label>
        }
    });
    let boxes = html! { <div class="sizes">{ for boxes }</div> };
    field.group(boxes)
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

/// What the boxes hold now. A quick typist can be ahead of the last render.
fn texts_in_row(event: &InputEvent) -> Vec<String> {
    let own: HtmlInputElement = event.target_unchecked_into();
    let row = own.closest(".sizes").ok().flatten();
    let first = row.and_then(|row| row.first_element_child());
    let labels = std::iter::successors(first, Element::next_element_sibling);
    labels
        .filter_map(|label| Some(box_in(&label)?.value()))
        .collect()
}

fn box_in(label: &Element) -> Option<HtmlInputElement> {
    Some(label.last_element_child()?.unchecked_into())
}

/// The field's text after typing in one box. A whole shape that is pasted fills every box.
fn with_typed(mut sizes: Vec<String>, index: usize) -> String {
    if parse::shape(&sizes[index]).is_ok_and(|shape| shape.rank() == sizes.len()) {
        return sizes.swap_remove(index);
    }
    sizes[index].retain(|character| character != ',');
    sizes.join(",")
}

fn move_on(event: &KeyboardEvent) -> Option<()> {
    if event.ctrl_key() || event.meta_key() || !SEPARATORS.contains(&event.key().as_str()) {
        return None;
    }
    event.prevent_default();
    let own: HtmlInputElement = event.target_unchecked_into();
    let label = own.parent_element()?.next_element_sibling()?;
    let next = box_in(&label)?;
    next.select();
    next.focus().ok()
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
    fn a_box_changes_its_own_size_unless_it_is_given_them_all() {
        let typed = |text| with_typed(["32", text, "64"].map(String::from).into(), 1);
        assert_eq!(typed("1,024"), "32,1024,64");
        assert_eq!(typed("1x2x3"), "1x2x3");
    }
}
