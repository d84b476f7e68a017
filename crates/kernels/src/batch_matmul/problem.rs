//! What a case asks to be multiplied, and the shapes of its tensors.

use ascope_api::LayoutMode;
use ascope_case::{BuiltIn, DType, Shape, TensorSpec, Value, field};

use super::description::{
    self, BATCHES, BIAS, BIASES, BROADCAST, Bias, LAYOUT, LAYOUTS, OPERANDS, Options, TRANSPOSE,
};
use crate::Signature;
use crate::describe::Params;

#[derive(Clone, Copy, Debug)]
pub struct Problem {
    /// M, N and K.
    pub size: [u64; 3],
    /// B, N and G.
    pub batches: [u64; 3],
    pub dtype: DType,
    pub layout: LayoutMode,
    /// Of A and of B.
    pub is_transposed: [bool; 2],
    pub is_broadcast: [bool; 2],
    pub bias: Bias,
}

/// The meaning of a choice, if the case's variant has it.
pub fn chosen<T: Copy>(case: &BuiltIn, name: &str, options: &Options<T>) -> Option<T> {
    match case.param(name)? {
        Value::Choice(choice) => description::meaning(options, choice),
        _ => None,
    }
}

/// Where each of B, S, N, G and D stands among a tensor's axes.
pub fn axis_places(layout: LayoutMode) -> [usize; 5] {
    match layout {
        LayoutMode::Bsngd => [0, 1, 2, 3, 4],
        LayoutMode::Sbngd => [1, 0, 2, 3, 4],
        LayoutMode::Bngs1s2 | LayoutMode::Normal => [0, 3, 1, 2, 4],
    }
}

impl Problem {
    pub fn of(case: &BuiltIn) -> Self {
        const DESCRIBED: &str = "the case follows the description";
        let params = Params(case);
        let sizes = |name| params.shape(name).0[..].try_into().expect(DESCRIBED);
        Self {
            size: sizes(field::SHAPE),
            batches: sizes(BATCHES),
            dtype: params.dtype(field::DTYPE),
            layout: chosen(case, LAYOUT, LAYOUTS).expect(DESCRIBED),
            is_transposed: chosen(case, TRANSPOSE, OPERANDS).expect(DESCRIBED),
            is_broadcast: chosen(case, BROADCAST, OPERANDS).expect(DESCRIBED),
            bias: chosen(case, BIAS, BIASES).expect(DESCRIBED),
        }
    }

    /// Those of C.
    pub fn matrices(&self) -> u64 {
        self.batches.into_iter().fold(1, u64::saturating_mul)
    }

    /// B, S, N, G and D of A, B and C. S and D are the rows and the columns as they are stored.
    pub fn axes(&self) -> [[u64; 5]; 3] {
        let ([m, n, k], [outer, heads, g]) = (self.size, self.batches);
        let operand = |index: usize, rows, columns| {
            let g = if self.is_broadcast[index] { 1 } else { g };
            match self.is_transposed[index] {
                true => [outer, columns, heads, g, rows],
                false => [outer, rows, heads, g, columns],
            }
        };
        [operand(0, m, k), operand(1, k, n), [outer, m, heads, g, n]]
    }

    pub fn signature(&self) -> Signature {
        let tensor = |dtype, axes: [u64; 5]| {
            let mut shape = vec![0; axes.len()];
            for (place, size) in axis_places(self.layout).into_iter().zip(axes) {
                shape[place] = size;
            }
            let shape = Shape(shape);
            TensorSpec { dtype, shape }
        };
        let bias_rows = match self.bias {
            Bias::Shared => Some(1),
            Bias::PerMatrix => Some(self.matrices()),
            Bias::None => None,
        };
        let [a, b, c] = self.axes();
        let mut inputs = vec![tensor(self.dtype, a), tensor(self.dtype, b)];
        inputs.extend(bias_rows.map(|rows| TensorSpec {
            dtype: DType::F32,
            shape: Shape(vec![rows, self.size[1]]),
        }));
        Signature {
            inputs,
            outputs: vec![tensor(DType::F32, c)],
        }
    }
}
