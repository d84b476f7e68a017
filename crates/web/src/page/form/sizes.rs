//! A shape whose dimensions have names, such as M, N and K: a box for each.

use ascope_case::parse;
use wasm_bindgen::JsCast;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::controls::Field;

/// Typing one of these moves on to the next box, so that a whole shape can be typed straight in.
const SEPARATORS: [&str; 5] = [",", "，", "x", "*", " "];

pub fn boxes(field: Field, names: &[String], text: &str) -> Html {
    let sizes = split(text, names);
    let boxes = names.iter().enumerate().map(|(index, name)| {
        let others = sizes.clone();
        let oninput = field.setter().reform(move |event: InputEvent| {
            let input: HtmlInputElement = event.target_unchecked_into();
            with_typed(&others, index, &input.value())
        });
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

/// The field's text once a box holds `typed`. A whole shape that is pasted fills every box.
fn with_typed(sizes: &[String], index: usize, typed: &str) -> String {
    if parse::shape(typed).is_ok_and(|shape| shape.rank() == sizes.len()) {
        return typed.to_owned();
    }
    let mut sizes = sizes.to_vec();
    sizes[index] = typed.replace(',', "");
    sizes.join(",")
}

fn move_on(event: &KeyboardEvent) -> Option<()> {
    if event.ctrl_key() || event.meta_key() || !SEPARATORS.contains(&event.key().as_str()) {
        return None;
    }
    event.prevent_default();
    let own: HtmlInputElement = event.target_unchecked_into();
    let label = own.parent_element()?.next_element_sibling()?;
    let next: HtmlInputElement = label.last_element_child()?.unchecked_into();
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
        let sizes = ["32", "256", "64"].map(String::from);
        assert_eq!(with_typed(&sizes, 1, "1,024"), "32,1024,64");
        assert_eq!(with_typed(&sizes, 1, "1x2x3"), "1x2x3");
    }
}
