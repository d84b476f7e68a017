//! `y = ln(sum(exp(x)))` over any set of axes, as `torch.logsumexp`.

mod arithmetic;
mod program;
mod reducer;
mod reference;
mod scalar;
mod tuned;
mod vector;

use ascope_api::Chip;
use ascope_case::{BuiltIn, DType, OperatorInfo, field};

use self::arithmetic::MaxAndSum;
use self::program::{ScalarProgram, TiledProgram};
use crate::describe::{self, Params, TUNED};
use crate::reduction::{self, Reduction};
use crate::{Comparison, Operator, Program, Signature};

const SCALAR: &str = "scalar";
const VECTOR: &str = "vector";

pub struct LogSumExp;

impl Operator for LogSumExp {
    fn info(&self) -> OperatorInfo {
        let variant = |name| describe::variant("logsumexp", name, name == TUNED);
        let params = reduction::params("8,200,333", &[DType::F16, DType::Bf16, DType::F32]);
        OperatorInfo {
            variants: [SCALAR, VECTOR, TUNED].map(variant).into(),
            params: [params, reduction::knobs(&[TUNED])].concat(),
            example: describe::fields(&[
                (field::SHAPE, "8,192,1024"),
                (field::DTYPE, "f32"),
                (field::AXES, "-1"),
            ]),
            ..describe::operator("logsumexp", "ReduceLogSumExp")
        }
    }

    fn signature(&self, case: &BuiltIn) -> Signature {
        Signature {
            inputs: vec![Params(case).tensor()],
            outputs: vec![reduction::output(case)],
        }
    }

    fn plan(&self, case: &BuiltIn, chip: &'static Chip, cores: u32) -> Box<dyn Program> {
        let passes = Reduction::of(case).passes();
        match case.variant.as_str() {
            SCALAR => Box::new(ScalarProgram { passes }),
            VECTOR => Box::new(TiledProgram::vector(&passes)),
            _ => Box::new(TiledProgram::tuned(reduction::plan(
                case, chip, cores, &passes, &MaxAndSum,
            ))),
        }
    }

    fn reference(&self, case: &BuiltIn, comparison: &mut dyn Comparison) {
        reference::logsumexp(case, comparison);
    }
}
