//! The fields that an operator describes: its parameters, and the knobs of its variants.

use ascope_case::{DType, OperatorInfo, ParamInfo, ParamKind, parse};
use yew::prelude::*;

use super::controls::{Controls, Field};
use super::{axes, sizes};
use crate::choices::Choice;
use crate::words::say;

/// About how many letters fit across the form, and how many the room around a choice takes.
const ROW_LETTERS: usize = 48;
const PADDING_LETTERS: usize = 3;
/// An operator with more choices than this has them two to a row.
const MOST_FULL_CHOICES: usize = 2;

pub fn of_operator(form: Controls, operator: &OperatorInfo) -> Html {
    (operator.params.iter())
        .filter(|info| info.knob_of.is_empty())
        .map(|info| param(form, info))
        .collect()
}

pub fn knobs(form: Controls, operator: &OperatorInfo, variant: &String) -> Html {
    (operator.params.iter())
        .filter(|info| info.knob_of.contains(variant))
        .map(|info| param(form, info))
        .collect()
}

pub fn param(form: Controls, info: &ParamInfo) -> Html {
    let Controls { editor, lang } = form;
    let name = info.field();
    let text = editor.param_text(&name);
    let field = form.field(&name, info.label.get(lang));
    let field = field.help(info.help.get(lang));
    let is_crowded = editor.operator().is_some_and(is_crowded);
    let field = match info.kind {
        ParamKind::DType(_) | ParamKind::Choice(_) if is_crowded => field.half(),
        _ => field,
    };
    match &info.kind {
        ParamKind::Shape if editor.is_fixed(&name) => {
            field.hint(say!(lang, "file.fixes")).text(text)
        }
        ParamKind::Shape => field.text(text),
        ParamKind::Sizes(names) => sizes::boxes(field, names, text),
        ParamKind::DType(dtypes) => {
            let choices = dtypes.iter().map(|dtype| Choice::named(dtype.name()));
            field.choices(
                choices.collect(),
                parse::dtype(text).map_or("", DType::name),
            )
        }
        ParamKind::Choice(names) => {
            let chosen = parse::choice(text, names).map_or("", String::as_str);
            let choices = names.iter().map(|name| Choice::named(name)).collect();
            choices_or_menu(field, choices, chosen, is_crowded)
        }
        ParamKind::Axes => axes::picker(form, field, &name),
        ParamKind::Flag => field.checkbox(parse::flag(text) == Ok(true), ["false", "true"]),
        // A count that may be zero leaves the choice to the tiler.
        ParamKind::Number { min: 0, .. } => {
            let text = if text == "0" { "" } else { text };
            field.numeric().text_or(text, say!(lang, "form.automatic"))
        }
        ParamKind::Number { .. } => field.numeric().text(text),
    }
}

/// All the choices side by side where they fit, and otherwise a menu.
pub fn choices_or_menu(field: Field, choices: Vec<Choice>, chosen: &str, is_crowded: bool) -> Html {
    let letters = choices.iter().map(|it| it.label.len() + PADDING_LETTERS);
    let letters: usize = letters.sum();
    let room = if is_crowded {
        ROW_LETTERS / 2
    } else {
        ROW_LETTERS
    };
    if letters <= room {
        return field.choices(choices, chosen);
    }
    let menu = field.menu(choices, if field.is_bad() { "" } else { chosen });
    field.group(menu)
}

fn is_crowded(operator: &OperatorInfo) -> bool {
    let kinds = operator.params.iter().map(|info| &info.kind);
    kinds
        .filter(|kind| matches!(kind, ParamKind::Choice(_)))
        .count()
        > MOST_FULL_CHOICES
}
