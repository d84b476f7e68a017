//! `y = ln(sum(exp(x)))` over any set of axes, as `torch.logsumexp`.

mod description;
mod estimate;
mod layout;
mod pass;
mod planner;
mod program;
mod reducer;
mod reference;
mod scalar;
mod tiling;
mod transfer;
mod tuned;
mod vector;

use ascope_api::Device;
use ascope_case::{Case, OperatorInfo, TensorSpec};

use self::description::Params;
use self::pass::Reduction;
use self::planner::Knobs;
use self::program::{ScalarProgram, TiledProgram};
use crate::{Comparison, Operator, Program, Signature};

pub struct LogSumExp;

impl Operator for LogSumExp {
    fn info(&self) -> OperatorInfo {
        description::info()
    }

    fn signature(&self, case: &Case) -> Signature {
        let Params { x, axes, keepdim } = Params::of(case);
        let y = TensorSpec {
            dtype: x.dtype,
            shape: x.shape.reduce(axes, keepdim),
        };
        Signature {
            inputs: vec![x],
            outputs: vec![y],
        }
    }

    fn plan(&self, case: &Case, device: &'static Device) -> Box<dyn Program> {
        let Params { x, axes, .. } = Params::of(case);
        let passes = Reduction::new(&x, axes).passes();
        match case.variant.as_str() {
            description::SCALAR => Box::new(ScalarProgram { passes }),
            description::VECTOR => Box::new(TiledProgram::vector(&passes)),
            _ => {
                let knobs = Knobs {
                    tile_bytes: description::knob(case, description::TILE) << 10,
                    buffers: description::knob(case, description::BUFFERS),
                };
                let plan = planner::plan(&passes, device, case.cores, knobs);
                Box::new(TiledProgram::tuned(plan))
            }
        }
    }

    fn reference(&self, case: &Case, comparison: &mut dyn Comparison) {
        let Params { x, axes, .. } = Params::of(case);
        reference::logsumexp(&x.shape, axes, comparison);
    }
}
