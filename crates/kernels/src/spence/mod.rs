//! Spence's function, the dilogarithm of `1 - x`, as `scipy.special.spence`.

mod compute;

use ascope_api::Chip;
use ascope_case::{BuiltIn, Data, OperatorInfo, field};

use crate::describe::{self, TUNED, source};
use crate::elementwise::{self, Formula, StreamProgram};
use crate::{Comparison, Operator, Program, Signature};

const HALF_ONLY: &str = "half-only";

pub struct Spence;

const IN_FLOAT: Formula = Formula {
    source: source!("spence/compute.rs"),
    inputs: 1,
    scratch_bytes: compute::scratch_bytes(4),
    cycles_per_element: 1.6,
    vector_calls: 55,
    prepare: compute::in_float,
};

const IN_HALF: Formula = Formula {
    scratch_bytes: compute::scratch_bytes(2),
    cycles_per_element: 0.9,
    prepare: compute::in_half,
    ..IN_FLOAT
};

impl Operator for Spence {
    fn info(&self) -> OperatorInfo {
        let variants = [HALF_ONLY, TUNED];
        OperatorInfo {
            variants: variants
                .map(|name| describe::variant("spence", name, true))
                .into(),
            params: elementwise::params("8", &variants, &variants),
            data: Data::Range {
                low: -0.5,
                high: 4.0,
            },
            example: describe::fields(&[(field::SHAPE, "256,1024")]),
            ..describe::operator("spence", "Spence")
        }
    }

    fn signature(&self, case: &BuiltIn) -> Signature {
        elementwise::signature(case, 1)
    }

    fn borders(&self) -> Option<&'static [f64]> {
        Some(&[0.0, 0.5, 1.5, 2.0])
    }

    fn plan(&self, case: &BuiltIn, chip: &'static Chip, cores: u32) -> Box<dyn Program> {
        let formula = if case.variant == HALF_ONLY {
            IN_HALF
        } else {
            IN_FLOAT
        };
        Box::new(StreamProgram::new(case, chip, cores, formula))
    }

    fn reference(&self, case: &BuiltIn, comparison: &mut dyn Comparison) {
        elementwise::reference(case, comparison, |[x]| ascope_formula::spence(x));
    }
}
