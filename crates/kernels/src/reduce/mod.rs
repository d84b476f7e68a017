//! A sum, maximum or minimum over any set of axes, by each of the strategies that a kernel's author
//! chooses between.

pub mod advisor;
mod chain;
mod costs;
mod indexed;
mod kernel;
mod locate;
mod program;
mod reference;
mod strategy;
mod task;
mod tree;

use ascope_api::Chip;
use ascope_base::Count;
use ascope_case::advice::{INDICES, OP, ReduceOp};
use ascope_case::{BuiltIn, DType, Data, Message, OperatorInfo, ParamKind, TensorSpec, field};

use self::program::ReduceProgram;
use self::strategy::Strategy;
use self::task::{ReduceRefusal, ReduceSpec};
use crate::describe::{self, Params, names, own_param};
use crate::reduction::{self, Reduction};
use crate::{Comparison, Operator, Program, Signature};

pub struct Reduce;

impl Operator for Reduce {
    fn info(&self) -> OperatorInfo {
        let ops = ParamKind::Choice(names(&ReduceOp::ALL.map(ReduceOp::name)));
        let own = vec![
            own_param("reduce", OP, ops, "sum"),
            own_param("reduce", INDICES, ParamKind::Flag, "false"),
        ];
        let common = reduction::params("96,1024", &[DType::F16, DType::F32]);
        OperatorInfo {
            variants: Strategy::ALL.map(Strategy::info).into(),
            params: [
                own,
                common,
                reduction::knobs(&Strategy::ALL.map(Strategy::name)),
            ]
            .concat(),
            outputs: names(&["y", INDICES]),
            // Terms of one sign do not cancel, so an error shows as it is.
            data: Data::Range {
                low: 0.0,
                high: 1.0,
            },
            has_advisor: true,
            // Few cores leave bandwidth to spare, so that the strategies differ.
            example: describe::fields(&[
                (field::SHAPE, "256,2048"),
                (field::CORES, "4"),
                (field::DTYPE, "f16"),
                (field::AXES, "-1"),
            ]),
            ..describe::operator("reduce", "Reduce")
        }
    }

    fn signature(&self, case: &BuiltIn) -> Signature {
        let y = reduction::output(case);
        let indices = TensorSpec {
            dtype: DType::I32,
            shape: y.shape.clone(),
        };
        let mut outputs = vec![y];
        outputs.extend(Params(case).flag(INDICES).then_some(indices));
        Signature {
            inputs: vec![Params(case).tensor()],
            outputs,
        }
    }

    fn check(&self, case: &BuiltIn, _: &'static Chip, _: u32) -> Result<(), Message> {
        let task = ReduceSpec::of(case);
        task.check()?;
        let length =
            Params(case).tensor().shape.elements() / reduction::output(case).shape.elements();
        let most = i32::MAX as u64;
        if task.has_index && length > most {
            return Err(ReduceRefusal::IndexRange { limit: Count(most) }.into());
        }
        Ok(())
    }

    fn plan(&self, case: &BuiltIn, chip: &'static Chip, cores: u32) -> Box<dyn Program> {
        let task = ReduceSpec::of(case);
        let passes = match task.has_index {
            true => Reduction::of(case).passes_in_order(),
            false => Reduction::of(case).passes(),
        };
        let plan = reduction::plan(case, chip, cores, &passes, &task);
        Box::new(ReduceProgram { task, plan })
    }

    fn reference(&self, case: &BuiltIn, comparison: &mut dyn Comparison) {
        reference::reduce(case, comparison);
    }
}
