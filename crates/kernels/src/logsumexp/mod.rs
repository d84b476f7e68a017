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
use ascope_case::{Case, OperatorInfo, TensorSpec, field};

use self::pass::Reduction;
use self::planner::Knobs;
use self::program::{ScalarProgram, TiledProgram};
use crate::describe::{BUFFERS, Params, TILE};
use crate::{Comparison, Operator, Program, Signature};

pub struct LogSumExp;

impl Operator for LogSumExp {
    fn info(&self) -> OperatorInfo {
        description::info()
    }

    fn signature(&self, case: &Case) -> Signature {
        let params = Params(case);
        let x = params.tensor();
        let y = TensorSpec {
            dtype: x.dtype,
            shape: x
                .shape
                .reduce(params.axes(field::AXES), params.flag(field::KEEPDIM)),
        };
        Signature {
            inputs: vec![x],
            outputs: vec![y],
        }
    }

    fn plan(&self, case: &Case, device: &'static Device) -> Box<dyn Program> {
        let params = Params(case);
        let passes = Reduction::new(&params.tensor(), params.axes(field::AXES)).passes();
        match case.variant.as_str() {
            description::SCALAR => Box::new(ScalarProgram { passes }),
            description::VECTOR => Box::new(TiledProgram::vector(&passes)),
            _ => {
                let knobs = Knobs {
                    tile_bytes: params.number(TILE) << 10,
                    buffers: params.number(BUFFERS),
                };
                let plan = planner::plan(&passes, device, case.cores, knobs);
                Box::new(TiledProgram::tuned(plan))
            }
        }
    }

    fn reference(&self, case: &Case, comparison: &mut dyn Comparison) {
        let params = Params(case);
        reference::logsumexp(
            params.shape(field::SHAPE),
            params.axes(field::AXES),
            comparison,
        );
    }
}
