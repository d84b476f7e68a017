//! `z = x + y`, element by element.

mod compute;

use ascope_api::Chip;
use ascope_case::{BuiltIn, OperatorInfo};

use crate::describe::{names, source};
use crate::elementwise::{self, Formula, SCALAR, StreamProgram};
use crate::{Comparison, Operator, Program, Signature};

pub struct Add;

const VECTOR: Formula = Formula {
    source: source!("add/compute.rs"),
    inputs: 2,
    scratch_bytes: 0,
    cycles_per_element: 2.0 / 64.0,
    vector_calls: 1,
    prepare: compute::vector,
};

impl Operator for Add {
    fn info(&self) -> OperatorInfo {
        OperatorInfo {
            inputs: names(&["x", "y"]),
            outputs: names(&["z"]),
            ..elementwise::ladder("add", "Add")
        }
    }

    fn signature(&self, case: &BuiltIn) -> Signature {
        elementwise::signature(case, 2)
    }

    fn borders(&self) -> Option<&'static [f64]> {
        Some(&[])
    }

    fn plan(&self, case: &BuiltIn, chip: &'static Chip, cores: u32) -> Box<dyn Program> {
        let formula = match case.variant.as_str() {
            SCALAR => VECTOR.with_scalar_loop(compute::scalar),
            _ => VECTOR,
        };
        Box::new(StreamProgram::new(case, chip, cores, formula))
    }

    fn reference(&self, case: &BuiltIn, comparison: &mut dyn Comparison) {
        elementwise::reference(case, comparison, |[x, y]| x + y);
    }
}
