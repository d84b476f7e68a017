//! Fills the slots of a text.
//!
//! | Slot | Gives |
//! |---|---|
//! | `%{name}` | The fact |
//! | `%{count\|byte\|bytes}` | The first form if the fact is 1, and else the second |
//! | `%{list?It has: %{list}.\|It has none.}` | The first form unless the fact is empty |
//! | `%{browser?in the form\|with --set}` | The first form in a browser, where there are no options |

/// A fact that every text has.
pub const BROWSER: &str = "browser";

/// `values` go with `names`. They are users' text, in which nothing is a slot.
pub fn fill(template: &str, names: &[&str], values: &[String]) -> String {
    let (mut text, mut rest) = (String::new(), template);
    while let Some((before, inside)) = rest.split_once("%{") {
        let (slot, after) = split_outside_slots(inside, '}');
        text += before;
        text += &filled(slot, names, values).unwrap_or_else(|| format!("%{{{slot}}}"));
        rest = after;
    }
    text + rest
}

fn filled(slot: &str, names: &[&str], values: &[String]) -> Option<String> {
    let (name, forms) = slot.split_at(slot.find(['|', '?']).unwrap_or(slot.len()));
    let value = match name {
        BROWSER if cfg!(target_family = "wasm") => BROWSER,
        BROWSER => "",
        _ => values.get(names.iter().position(|it| *it == name)?)?,
    };
    let is_first = match forms.chars().next() {
        Some('|') => value == "1",
        Some(_) => !value.is_empty(),
        None => return Some(value.to_owned()),
    };
    let (first, second) = split_outside_slots(&forms[1..], '|');
    Some(fill(if is_first { first } else { second }, names, values))
}

/// At the first `mark` that is in no pair of braces.
fn split_outside_slots(text: &str, mark: char) -> (&str, &str) {
    let mut depth = 0;
    for (place, character) in text.char_indices() {
        match character {
            _ if character == mark && depth == 0 => return (&text[..place], &text[place + 1..]),
            '{' => depth += 1,
            '}' => depth -= 1,
            _ => {}
        }
    }
    (text, "")
}

#[cfg(test)]
mod tests {
    #[test]
    fn forms_follow_their_fact() {
        let rows = [
            ("%{a} %{a|byte is|bytes are} left", "1", "1 byte is left"),
            (
                "%{a} %{a|byte is|bytes are} left",
                "1,001",
                "1,001 bytes are left",
            ),
            ("%{a?有“%{a}”|没有}。", "", "没有。"),
            ("%{a?%{a} %{a|row|rows}|none}", "2", "2 rows"),
            ("{%{a}} is 5%", "%{a|x|y}", "{%{a|x|y}} is 5%"),
            ("%{browser?a field|an option} %{b}", "", "an option %{b}"),
        ];
        for (template, value, text) in rows {
            assert_eq!(super::fill(template, &["a"], &[value.to_owned()]), text);
        }
    }
}
