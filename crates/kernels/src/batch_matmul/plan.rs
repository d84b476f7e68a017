//! The tiling that the host settles on.

use ascope_api::{Chip, Grid, MatmulSpec};
use ascope_case::CoreKind;

use super::description::MatmulCall;
use super::problem::Problem;

/// A job is a part of one matrix of C, or for the calls that take batches, one batch.
#[derive(Clone, Copy)]
pub struct MatmulPlan {
    pub problem: Problem,
    pub chip: &'static Chip,
    pub call: MatmulCall,
    pub is_async: bool,
    pub is_through_ub: bool,
    pub spec: MatmulSpec,
    pub grid: Grid,
}

impl MatmulPlan {
    /// The matrices of C in a job.
    pub fn group(&self) -> u32 {
        self.spec.tiling.batch_num.max(1)
    }

    pub fn jobs(&self) -> u64 {
        let parts = u64::from(self.spec.tiling.used_core_num);
        self.problem.matrices() / u64::from(self.group()) * parts
    }

    /// The vector cores, which share the jobs.
    pub fn workers(&self) -> u32 {
        self.grid.count(CoreKind::Vector)
    }
}
