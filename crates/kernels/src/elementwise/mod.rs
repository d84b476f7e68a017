//! What the element-wise operators share: tiling, the copies around each tile, and the reference.

mod program;
mod stream;

use ascope_api::{Core, LocalTensor, TPipe};
use ascope_case::{BuiltIn, DType, OperatorInfo, ParamInfo, ParamKind, field};

pub use self::program::StreamProgram;
use crate::describe::{self, BUFFERS, Params, TILE, TUNED, knob_of, param};
use crate::{Comparison, Signature, Source};

pub const SCALAR: &str = "scalar";
const SINGLE_BUFFER: &str = "single-buffer";

/// The Compute stage: it is given a tile's output, its inputs and their length.
pub type Compute<'a> = Box<dyn Fn(LocalTensor, &[LocalTensor], u32) + 'a>;

/// Takes a formula's scratch memory, for tiles of a type and a length.
pub type Prepare = for<'a> fn(&'a Core, &TPipe, DType, u32) -> Compute<'a>;

/// The arithmetic of one variant.
#[derive(Clone, Copy)]
pub struct Formula {
    pub source: Source,
    pub inputs: u32,
    /// The UB that it needs beside the queues, for each element of a tile.
    pub scratch_bytes: u32,
    /// The host's guess, by which it decides how many cores are worth starting.
    pub cycles_per_element: f64,
    /// The fewest that a tile takes. A scalar loop takes none.
    pub vector_calls: u32,
    pub prepare: Prepare,
}

impl Formula {
    pub fn with_scalar_loop(self, prepare: Prepare) -> Self {
        Self {
            vector_calls: 0,
            prepare,
            ..self
        }
    }
}

/// The shape, the dtype and the tiling knobs. `tiled` and `buffered` name the knobs' variants.
pub fn params(tile: &str, tiled: &[&str], buffered: &[&str]) -> Vec<ParamInfo> {
    vec![
        param(field::SHAPE, ParamKind::Shape, "8,2048"),
        param(
            field::DTYPE,
            ParamKind::DType(vec![DType::F16, DType::F32]),
            "f16",
        ),
        knob_of(
            tiled,
            param(TILE, ParamKind::Number { min: 1, max: 128 }, tile),
        ),
        knob_of(
            buffered,
            param(BUFFERS, ParamKind::Number { min: 1, max: 4 }, "2"),
        ),
    ]
}

/// An operator of one instruction, with the variants that lead from a scalar loop to the roof.
pub fn ladder(name: &str, title: &str) -> OperatorInfo {
    let variant = |name| describe::variant("elementwise", name, name != SCALAR);
    OperatorInfo {
        variants: [SCALAR, SINGLE_BUFFER, TUNED].map(variant).into(),
        params: params("8", &[SINGLE_BUFFER, TUNED], &[TUNED]),
        // Few cores leave bandwidth to spare, so that every knob has something to gain.
        example: describe::fields(&[(field::SHAPE, "256,1024"), (field::CORES, "4")]),
        ..describe::operator(name, title)
    }
}

pub fn signature(case: &BuiltIn, inputs: usize) -> Signature {
    let tensor = Params(case).tensor();
    Signature {
        inputs: vec![tensor.clone(); inputs],
        outputs: vec![tensor],
    }
}

pub fn reference<const INPUTS: usize>(
    case: &BuiltIn,
    comparison: &mut dyn Comparison,
    function: impl Fn([f64; INPUTS]) -> f64,
) {
    const CHUNK: usize = 2048;
    let total = Params(case).shape(field::SHAPE).elements();
    let (mut inputs, mut results) = ([[0.0; CHUNK]; INPUTS], [0.0; CHUNK]);
    for start in (0..total).step_by(CHUNK) {
        let results = &mut results[..(total - start).min(CHUNK as u64) as usize];
        for (input, values) in inputs.iter_mut().enumerate() {
            comparison.read(input, start, &mut values[..results.len()]);
        }
        for (index, result) in results.iter_mut().enumerate() {
            *result = function(inputs.each_ref().map(|values| values[index]));
        }
        comparison.expect(0, results);
        comparison.advance((results.len() * INPUTS) as f64);
    }
}
