//! The fields that an operator describes: its parameters, and the knobs of its variants.

use ascope_case::{DType, ParamInfo, ParamKind, parse};
use yew::prelude::*;

use super::axes;
use super::controls::{Choice, Controls};
use crate::words::say;

pub fn of_operator(form: Controls) -> Html {
    let params = form.editor.operator().params.iter();
    params
        .filter(|info| info.knob_of.is_empty())
        .map(|info| param(form, info))
        .collect()
}

pub fn knobs(form: Controls) -> Html {
    let params = form.editor.operator().params.iter();
    params
        .filter(|info| info.knob_of.contains(&form.editor.variant().name))
        .map(|info| param(form, info))
        .collect()
}

fn param(form: Controls, info: &ParamInfo) -> Html {
    let Controls { editor, lang } = form;
    let name = info.field();
    let text = editor.param_text(&name);
    let field = form.field(&name, info.label.get(lang));
    let field = field.help(info.help.get(lang));
    let from_file = !editor.attachments.is_empty();
    match &info.kind {
        ParamKind::Shape if from_file => field.hint(say!(lang, "file.fixes")).fixed_text(text),
        ParamKind::Shape | ParamKind::Sizes(_) | ParamKind::Choice(_) => field.text(text),
        ParamKind::DType(dtypes) => {
            let choices = dtypes.iter().map(|dtype| Choice::named(dtype.name()));
            let chosen = parse::dtype(text).map_or("", DType::name);
            let radios = field.radios(choices, chosen, from_file);
            field.group(radios)
        }
        ParamKind::Axes => axes::picker(form, field, &name),
        ParamKind::Flag => field.checkbox(parse::flag(text) == Ok(true), ["false", "true"]),
        ParamKind::Number { .. } => field.numeric().text(text),
    }
}
