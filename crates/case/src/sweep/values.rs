//! Lists of values as they are typed: `1,2,4`, `1..48`, `8..64:8`, `1..128:x2` or `0; 1; 0,1`.

use std::iter::successors;

use super::too_many_points;
use crate::{Message, Quoted, limits, messages};

messages! {
    enum ValuesError {
        Empty = "sweep.no-values";
        Range { text: Quoted } = "sweep.range";
        ThousandsSeparator { text: Quoted } = "sweep.thousands";
    }
}

/// Where a value can be a list itself, as a shape is, only a semicolon is sure to separate two.
pub fn read(text: &str, holds_lists: bool) -> Result<Vec<String>, Message> {
    let items = match text.contains(';') {
        true => text.split(';').collect(),
        false if holds_lists => outside_brackets(text),
        false => outside_brackets(unbracketed(text)),
    };
    let mut values = Vec::new();
    for item in items.iter().map(|item| item.trim()) {
        match item.split_once("..") {
            Some((first, rest)) => values.extend(range(item, first, rest)?),
            None if holds_lists => values.push(item.to_owned()),
            None => values.extend(item.split_whitespace().map(str::to_owned)),
        }
        if values.len() as u64 > limits::SWEEP_POINTS {
            return Err(too_many_points());
        }
    }
    values.retain(|value| !value.is_empty());
    if let Some(grouped) = values.iter().find(|value| is_group_of_digits(value)) {
        let text = grouped.into();
        return Err(ValuesError::ThousandsSeparator { text }.into());
    }
    match values.is_empty() {
        true => Err(ValuesError::Empty.into()),
        false => Ok(values),
    }
}

/// The text that [`read`] takes for these values.
pub fn write_values(values: &[String]) -> String {
    match values.iter().any(|value| value.contains(',')) {
        true if values.len() == 1 => format!("{};", values[0]),
        true => values.join("; "),
        false => values.join(","),
    }
}

/// As the `024` of `1,024`.
fn is_group_of_digits(value: &str) -> bool {
    value.len() == 3 && value.starts_with('0') && value.bytes().all(|it| it.is_ascii_digit())
}

fn unbracketed(text: &str) -> &str {
    let inner = text.strip_prefix(['[', '(']);
    (inner.and_then(|inner| inner.strip_suffix([']', ')']))).unwrap_or(text)
}

fn outside_brackets(text: &str) -> Vec<&str> {
    let mut depth = 0;
    let separates = |letter| {
        depth += i32::from(matches!(letter, '[' | '(')) - i32::from(matches!(letter, ']' | ')'));
        letter == ',' && depth == 0
    };
    text.split(separates).collect()
}

/// Both ends count. It stops one past the limit, which is enough to refuse it.
fn range(item: &str, first: &str, rest: &str) -> Result<Vec<String>, Message> {
    let bad = || Message::from(ValuesError::Range { text: item.into() });
    let number = |text: &str| text.trim().parse::<i64>().map_err(|_| bad());
    let (last, step) = rest.split_once(':').unwrap_or((rest, "1"));
    let (first, last) = (number(first)?, number(last)?);
    let (factor, step) = match step.trim().strip_prefix(['x', 'X', '*']) {
        Some(factor) => (number(factor)?, 0),
        None => (1, number(step)?),
    };
    let next = |value: &i64| value.checked_mul(factor)?.checked_add(step);
    if first > last || factor < 1 || next(&first).is_some_and(|second| second <= first) {
        return Err(bad());
    }
    let values = successors(Some(first), next).take_while(|value| *value <= last);
    let values = values.take(limits::SWEEP_POINTS as usize + 1);
    Ok(values.map(|value| value.to_string()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_list_gives_the_same_values() {
        let spellings = ["1,2,4", "[1, 2, 4]", "1 2 4", "1;2;4;", "1..4:x2", "1..2,4"];
        for text in spellings {
            assert_eq!(read(text, false).unwrap(), ["1", "2", "4"], "{text}");
        }
        assert_eq!(read("-4..5:4", false).unwrap(), ["-4", "0", "4"]);
    }

    #[test]
    fn lists_of_lists_read_back_as_they_are_written() {
        assert_eq!(read("[8, 16],[4]", true).unwrap(), ["[8, 16]", "[4]"]);
        for values in [&["0", "0,1"][..], &["8,16"], &["0", "1"]] {
            let values: Vec<_> = values.iter().map(ToString::to_string).collect();
            assert_eq!(read(&write_values(&values), true).unwrap(), values);
        }
    }

    #[test]
    fn a_bad_list_is_refused_by_its_cause() {
        let refusal = |text| read(text, false).unwrap_err().key();
        for text in ["4..1", "1..9:0", "0..9:x2", "1..9:x1", "-1..9:x-2", "a..b"] {
            assert_eq!(refusal(text), "sweep.range", "{text}");
        }
        assert_eq!(refusal("1..9000000000000000000"), "sweep.too-many");
        assert_eq!(refusal("512,1,024"), "sweep.thousands");
        assert_eq!(refusal(",,"), "sweep.no-values");
    }
}
