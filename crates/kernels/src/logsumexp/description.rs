//! The operator's parameters and variants.

use ascope_case::{DType, OperatorInfo, ParamKind, field};

use crate::describe::{self, BUFFERS, TILE, TUNED, param};

pub const SCALAR: &str = "scalar";
pub const VECTOR: &str = "vector";

pub fn info() -> OperatorInfo {
    let variant = |name| describe::variant("logsumexp", name, name == TUNED);
    let floats = vec![DType::F16, DType::Bf16, DType::F32];
    OperatorInfo {
        variants: [SCALAR, VECTOR, TUNED].map(variant).into(),
        params: vec![
            param(field::SHAPE, ParamKind::Shape, "8,200,333"),
            param(field::AXES, ParamKind::Axes, "all"),
            param(field::KEEPDIM, ParamKind::Flag, "false"),
            param(field::DTYPE, ParamKind::DType(floats), "f32"),
            describe::knob_of(
                &[TUNED],
                param(TILE, ParamKind::Number { min: 1, max: 128 }, "32"),
            ),
            describe::knob_of(
                &[TUNED],
                param(BUFFERS, ParamKind::Number { min: 1, max: 4 }, "2"),
            ),
        ],
        example: describe::fields(&[
            (field::SHAPE, "8,192,1024"),
            (field::DTYPE, "f32"),
            (field::AXES, "-1"),
        ]),
        ..describe::operator("logsumexp", "ReduceLogSumExp")
    }
}
