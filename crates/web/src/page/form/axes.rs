//! The axes to reduce: a button for each dimension, the same as text, and the shape that is left.

use ascope_case::{Shape, Value, field, parse};
use yew::prelude::*;

use super::controls::{Controls, Field};
use crate::words::say;

pub fn picker(form: Controls, field: Field, name: &str) -> Html {
    let Controls { editor, lang } = form;
    let text = editor.param_text(name);
    let shape = parse::shape(editor.param_text(field::SHAPE)).unwrap_or_default();
    let axes = (shape.rank() > 0)
        .then(|| parse::axes(text, shape.rank()).ok())
        .flatten();
    let buttons = (0..shape.rank()).map(|dim| button(form, name, &shape, axes.as_deref(), dim));
    let controls = html! {
        <div class="axes">
            { for buttons }
            { field.input(text, Some(Value::Axes(Vec::new()).to_string())) }
        </div>
    };
    let keepdim = parse::flag(editor.param_text(field::KEEPDIM)) == Ok(true);
    let outcome = axes.map(|axes| {
        let left = shape.reduce(&axes, keepdim);
        match axes.is_empty() {
            true => say!(lang, "form.output-of-all", shape = left),
            false => say!(lang, "form.output", shape = left),
        }
    });
    field.hint(outcome.unwrap_or_default()).group(controls)
}

/// `axes` is absent while the text is bad. A press then starts afresh.
fn button(form: Controls, name: &str, shape: &Shape, axes: Option<&[i64]>, dim: usize) -> Html {
    let reduced = axes.is_some_and(|axes| shape.reduced_dims(axes)[dim]);
    let axes = axes.unwrap_or_default();
    let named = reduced && !axes.is_empty();
    let text = Value::Axes(toggled(axes, dim, shape.rank())).to_string();
    let size = shape.0[dim];
    html! {
        <button
            class={classes!("axis", reduced.then_some("reduced"))}
            aria-pressed={named.to_string()}
            aria-label={say!(form.lang, "form.axis", axis = dim, size = size)}
            onclick={form.setter(name).reform(move |_| text.clone())}
        >
            <small>{ dim }</small>{ size }
        </button>
    }
}

/// Adds or removes a dimension. The other axes keep the sign that they were typed with.
fn toggled(axes: &[i64], dim: usize, rank: usize) -> Vec<i64> {
    let dim_of = |axis: &i64| axis.rem_euclid(rank as i64);
    let mut toggled = axes.to_vec();
    toggled.retain(|axis| dim_of(axis) != dim as i64);
    if toggled.len() == axes.len() {
        toggled.push(dim as i64);
    }
    toggled.sort_by_key(dim_of);
    toggled
}

#[cfg(test)]
mod tests {
    use super::toggled;

    #[test]
    fn a_press_adds_or_removes_one_axis_whatever_its_sign() {
        assert_eq!(toggled(&[-1], 0, 3), [0, -1]);
        assert_eq!(toggled(&[0, -1], 2, 3), [0]);
        assert_eq!(toggled(&[], 1, 3), [1]);
    }
}
