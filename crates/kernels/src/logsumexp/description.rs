//! The operator's parameters and variants.

use ascope_case::{
    Case, DType, OperatorInfo, ParamInfo, ParamKind, TensorSpec, Value, VariantInfo, field,
};

use crate::words;

pub const SCALAR: &str = "scalar";
pub const VECTOR: &str = "vector";
const TUNED: &str = "tuned";

pub const TILE: &str = "tile";
pub const BUFFERS: &str = "buffers";

pub fn info() -> OperatorInfo {
    let variant = |name: &str| VariantInfo {
        name: name.to_owned(),
        summary: words(&format!("logsumexp.variant.{name}")),
        parallel: name == TUNED,
    };
    let tuned_knob = |name, max, default| ParamInfo {
        knob_of: vec![TUNED.to_owned()],
        ..param(name, ParamKind::Number { min: 1, max }, default)
    };
    let floats = vec![DType::F16, DType::Bf16, DType::F32];
    let example = [
        (field::SHAPE, "8,192,1024"),
        (field::DTYPE, "f32"),
        (field::AXES, "-1"),
    ];
    OperatorInfo {
        name: "logsumexp".to_owned(),
        title: "ReduceLogSumExp".to_owned(),
        summary: words("logsumexp.summary"),
        variants: [SCALAR, VECTOR, TUNED].map(variant).into(),
        params: vec![
            param(field::SHAPE, ParamKind::Shape, "8,200,333"),
            param(field::AXES, ParamKind::Axes, "all"),
            param(field::KEEPDIM, ParamKind::Flag, "false"),
            param(field::DTYPE, ParamKind::DType(floats), "f32"),
            tuned_knob(TILE, 128, "32"),
            tuned_knob(BUFFERS, 4, "2"),
        ],
        inputs: vec!["x".to_owned()],
        outputs: vec!["y".to_owned()],
        example: example
            .map(|(name, text)| (name.to_owned(), text.to_owned()))
            .into(),
    }
}

fn param(name: &str, kind: ParamKind, default: &str) -> ParamInfo {
    ParamInfo {
        name: name.to_owned(),
        label: words(&format!("param.{name}.label")),
        help: words(&format!("param.{name}.help")),
        kind,
        default: default.to_owned(),
        knob_of: Vec::new(),
    }
}

pub struct Params<'a> {
    pub x: TensorSpec,
    pub axes: &'a [i64],
    pub keepdim: bool,
}

impl<'a> Params<'a> {
    pub fn of(case: &'a Case) -> Self {
        let names = [field::SHAPE, field::DTYPE, field::AXES, field::KEEPDIM];
        let [
            Some(Value::Shape(shape)),
            Some(&Value::DType(dtype)),
            Some(Value::Axes(axes)),
            Some(&Value::Flag(keepdim)),
        ] = names.map(|name| case.param(name))
        else {
            unreachable!("the case follows the description");
        };
        let shape = shape.clone();
        Self {
            x: TensorSpec { dtype, shape },
            axes,
            keepdim,
        }
    }
}

pub fn knob(case: &Case, name: &str) -> u32 {
    match case.param(name) {
        Some(&Value::Number(number)) => number,
        _ => unreachable!("the case follows the description"),
    }
}
