//! How many tensors each DYNAMIC input and output of an operator has.

use std::collections::BTreeMap;

use ascope_ascendc::host::{OpDef, Value, member_name};
use ascope_base::messages;
use ascope_case::Message;
use ascope_case::description::ArgumentKind;

use super::binder::Binder;

const MOST: usize = 64;
const USUAL: usize = 2;

messages! {
    enum ListError {
        Length { limit: usize } = "host.list-length";
    }
}

/// Adds a row for each list. By default it reaches the last tensor that the case names, or else is
/// as long as the first list.
pub fn add_lengths(binder: &mut Binder, operator: &OpDef) -> BTreeMap<String, usize> {
    let fields = binder.source.named_fields();
    let tensors = fields.iter().filter_map(|(field, _)| field.split_once('.'));
    let named: Vec<_> = tensors
        .map(|(_, name)| name)
        .chain(binder.case.expected.keys().map(String::as_str))
        .map(str::to_owned)
        .collect();
    let (mut lengths, mut first) = (BTreeMap::new(), None);
    for list in operator
        .params
        .iter()
        .filter_map(|param| param.list.as_ref())
    {
        if lengths.contains_key(list) {
            continue;
        }
        let reached = (1..=MOST).rfind(|length| named.contains(&member_name(list, length - 1)));
        let default = reached.or(first).unwrap_or(USUAL);
        let check = |value: &Value| length(value).map(drop);
        let name = format!("{list}.count");
        let value = binder.add_argument(&name, ArgumentKind::Int, Some(default.to_string()), check);
        let length = value.and_then(|it| length(&it).ok()).unwrap_or(default);
        first.get_or_insert(length);
        lengths.insert(list.clone(), length);
    }
    lengths
}

fn length(value: &Value) -> Result<usize, Message> {
    match value.numbers().as_deref() {
        Some(&[length]) if (1.0..=MOST as f64).contains(&length) => Ok(length as usize),
        _ => Err(ListError::Length { limit: MOST }.into()),
    }
}
