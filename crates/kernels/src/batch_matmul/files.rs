//! The fields that an input file fixes. Its shape is read in the draft's layout and transposes.

use ascope_base::messages;
use ascope_case::{Draft, Message, ParamKind, Shape, TensorSpec, Value, field, parse};

use super::description::{
    self, BATCHES, BIAS, BROADCAST, LAYOUT, LAYOUTS, OPERANDS, TRANSPOSE, meaning,
};
use super::problem::axis_places;

messages! {
    enum WrongRank {
        Operand { name: String, spec: TensorSpec } = "matmul.operand-rank";
        Bias { name: String, spec: TensorSpec } = "matmul.bias-rank";
    }
}

const OPERAND_NAMES: [&str; 2] = ["a", "b"];

pub fn fields_for(input: &str, spec: &TensorSpec, draft: &Draft) -> Result<Draft, Message> {
    let operand = OPERAND_NAMES.iter().position(|name| *name == input);
    let name = input.to_owned();
    match (operand, &spec.shape.0[..]) {
        (Some(index), &[_, _, _, _, _]) => Ok(operand_fields(index, spec, draft)),
        (Some(_), _) => Err(WrongRank::Operand {
            name,
            spec: spec.clone(),
        }
        .into()),
        (None, &[rows, columns]) => Ok(bias_fields(rows, columns, draft)),
        (None, _) => Err(WrongRank::Bias {
            name,
            spec: spec.clone(),
        }
        .into()),
    }
}

fn operand_fields(index: usize, spec: &TensorSpec, draft: &Draft) -> Draft {
    let layout = meaning(LAYOUTS, &current(draft, LAYOUT)).unwrap_or(LAYOUTS[0].1);
    let transposes = meaning(OPERANDS, &current(draft, TRANSPOSE)).unwrap_or_default();
    let [outer, s, heads, g, d] = axis_places(layout).map(|place| spec.shape.0[place]);
    let (rows, columns) = if transposes[index] { (d, s) } else { (s, d) };
    let [m, n, _] = sizes(draft, field::SHAPE);
    let size = match index {
        0 => [rows, n, columns],
        _ => [m, columns, rows],
    };
    let (g, broadcast) = settle_g(index, g, draft);
    let mut fields = Draft::default();
    fields.set(field::DTYPE, spec.dtype);
    fields.set(field::SHAPE, Value::Shape(Shape(size.into())));
    fields.set(
        &field::param(BATCHES),
        Value::Shape(Shape(vec![outer, heads, g])),
    );
    fields.set(&field::param(BROADCAST), broadcast);
    fields
}

/// The G of C and the operand to broadcast, given that one operand has `own_g`. If the other one
/// is fixed too and only one of the two has a G, the one without is broadcast.
fn settle_g(index: usize, own_g: u64, draft: &Draft) -> (u64, String) {
    let [own, other] = [OPERAND_NAMES[index], OPERAND_NAMES[1 - index]];
    let (broadcast, [.., g]) = (current(draft, BROADCAST), sizes(draft, BATCHES));
    // A tensor that is declared by its shape alone has a blank field.
    let is_other_fixed = matches!(draft.get(&field::input(other)), Some(field::FILE | ""));
    let is_open = is_other_fixed && broadcast == OPERANDS[0].0;
    match own_g {
        1 if broadcast == own || is_open && g > 1 => (g, own.to_owned()),
        2.. if broadcast == own => (own_g, OPERANDS[0].0.to_owned()),
        2.. if is_open && g == 1 => (own_g, other.to_owned()),
        _ => (own_g, broadcast),
    }
}

fn bias_fields(rows: u64, columns: u64, draft: &Draft) -> Draft {
    let [m, _, k] = sizes(draft, field::SHAPE);
    let is_one_matrix = sizes(draft, BATCHES) == [1; 3];
    let is_batch = rows > 1 || is_one_matrix && current(draft, BIAS) == "batch";
    let mut fields = Draft::default();
    fields.set(field::SHAPE, Value::Shape(Shape(vec![m, columns, k])));
    fields.set(
        &field::param(BIAS),
        if is_batch { "batch" } else { "shared" },
    );
    fields
}

/// A parameter's text, spelt as the description does. A bad one counts as its default.
fn current(draft: &Draft, name: &str) -> String {
    let Some(param) = description::params()
        .into_iter()
        .find(|param| param.name == name)
    else {
        return String::new();
    };
    let text = draft.get(&param.field()).unwrap_or_default();
    let sound = match &param.kind {
        ParamKind::Choice(choices) => parse::choice(text, choices).cloned(),
        ParamKind::Sizes(names) => parse::sizes(text, names).ok().map(|_| text.to_owned()),
        _ => None,
    };
    sound.unwrap_or(param.default)
}

fn sizes(draft: &Draft, name: &str) -> [u64; 3] {
    let shape = parse::shape(&current(draft, name)).unwrap_or_default();
    shape.0.try_into().unwrap_or([1; 3])
}
