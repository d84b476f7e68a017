//! `y = |x|`, element by element.

mod compute;

use ascope_api::Chip;
use ascope_case::{BuiltIn, OperatorInfo};

use crate::describe::source;
use crate::elementwise::{self, Formula, SCALAR, StreamProgram};
use crate::{Comparison, Operator, Program, Signature};

pub struct Abs;

const VECTOR: Formula = Formula {
    source: source!("abs/compute.rs"),
    inputs: 1,
    scratch_bytes: 0,
    cycles_per_element: 1.0 / 64.0,
    vector_calls: 1,
    prepare: compute::vector,
};

impl Operator for Abs {
    fn info(&self) -> OperatorInfo {
        elementwise::ladder("abs", "Abs")
    }

    fn signature(&self, case: &BuiltIn) -> Signature {
        elementwise::signature(case, 1)
    }

    fn borders(&self) -> Option<&'static [f64]> {
        Some(&[0.0])
    }

    fn plan(&self, case: &BuiltIn, chip: &'static Chip, cores: u32) -> Box<dyn Program> {
        let formula = match case.variant.as_str() {
            SCALAR => VECTOR.with_scalar_loop(compute::scalar),
            _ => VECTOR,
        };
        Box::new(StreamProgram::new(case, chip, cores, formula))
    }

    fn reference(&self, case: &BuiltIn, comparison: &mut dyn Comparison) {
        elementwise::reference(case, comparison, |[x]| x.abs());
    }
}
