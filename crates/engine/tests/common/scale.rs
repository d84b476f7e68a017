//! A small kernel, and tensors for it.

use ascope_case::{DType, Shape, Tensor, TensorSpec};

pub const SCALE: &str = r#"
#include "kernel_operator.h"
using namespace AscendC;
extern "C" __global__ __aicore__ void scale(GM_ADDR x, GM_ADDR y, float factor) {
    GlobalTensor<float> in, out;
    in.SetGlobalBuffer((__gm__ float*)x);
    out.SetGlobalBuffer((__gm__ float*)y);
    for (int i = 0; i < 4; i++) out.SetValue(i, in.GetValue(i) * factor);
}"#;

pub fn floats(values: &[f32]) -> Tensor {
    let (dtype, shape) = (DType::F32, Shape(vec![values.len() as u64]));
    let (spec, bytes) = (
        TensorSpec { dtype, shape },
        bytemuck::cast_slice(values).into(),
    );
    Tensor { spec, bytes }
}
