//! `c = a × b + bias` for a batch of matrices, on the cube, through the Matmul object.

mod description;
mod estimate;
mod figures;
mod files;
mod iterate;
mod n_batch;
mod plan;
mod planner;
mod problem;
mod program;
mod reference;
mod relay;
mod task;
mod whole;

use ascope_api::Chip;
use ascope_case::{BuiltIn, Draft, Message, OperatorInfo, TensorSpec};

use self::problem::Problem;
use crate::{Comparison, Operator, Program, Signature};

pub struct BatchMatmul;

impl Operator for BatchMatmul {
    fn info(&self) -> OperatorInfo {
        description::info()
    }

    fn signature(&self, case: &BuiltIn) -> Signature {
        Problem::of(case).signature()
    }

    fn fields_for(&self, input: &str, spec: &TensorSpec, draft: &Draft) -> Result<Draft, Message> {
        files::fields_for(input, spec, draft)
    }

    fn check(&self, case: &BuiltIn, chip: &'static Chip, cores: u32) -> Result<(), Message> {
        planner::plan(case, chip, cores).map(drop)
    }

    fn plan(&self, case: &BuiltIn, chip: &'static Chip, cores: u32) -> Box<dyn Program> {
        Box::new(planner::plan(case, chip, cores).expect("the case was checked"))
    }

    fn reference(&self, case: &BuiltIn, comparison: &mut dyn Comparison) {
        reference::batch_matmul(&Problem::of(case), comparison);
    }
}
