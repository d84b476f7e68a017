//! What the engine asks of an operator.

use ascope_api::{Chip, GlobalTensor, Host};
use ascope_case::{BuiltIn, Draft, Message, OperatorInfo, TensorSpec, Value, field};

/// Every case that it is given was resolved against its [`Operator::info`].
pub trait Operator: Sync {
    fn info(&self) -> OperatorInfo;

    fn signature(&self, case: &BuiltIn) -> Signature;

    /// The fields that an input of this shape and type fixes. `draft` has the others, unresolved.
    fn fields_for(
        &self,
        _input: &str,
        spec: &TensorSpec,
        _draft: &Draft,
    ) -> Result<Draft, Message> {
        let mut fields = Draft::default();
        fields.set(field::SHAPE, Value::Shape(spec.shape.clone()));
        fields.set(field::DTYPE, spec.dtype);
        Ok(fields)
    }

    /// Refuses fields that are each sound, but do not go together. No tensor of the case is over
    /// the element limit.
    fn check(&self, _case: &BuiltIn, _chip: &'static Chip, _cores: u32) -> Result<(), Message> {
        Ok(())
    }

    /// For an element-wise operator, the inputs at which its kernel changes formula.
    fn borders(&self) -> Option<&'static [f64]> {
        None
    }

    /// The host's tiling, for at most so many cores. The case has passed [`Operator::check`].
    fn plan(&self, case: &BuiltIn, chip: &'static Chip, cores: u32) -> Box<dyn Program>;

    /// Computes the outputs in f64, with no code in common with the kernels.
    fn reference(&self, case: &BuiltIn, comparison: &mut dyn Comparison);
}

/// The tensors, in the order in which the description names them. The last may be left out.
pub struct Signature {
    pub inputs: Vec<TensorSpec>,
    pub outputs: Vec<TensorSpec>,
}

/// A kernel with its tiling.
pub trait Program {
    fn workspace_bytes(&self) -> u64;

    fn workload(&self) -> Workload;

    /// The kernel's files, its entry point first.
    fn sources(&self) -> Vec<Source>;

    fn launch(&self, host: &mut Host, inputs: &[GlobalTensor], outputs: &[GlobalTensor]);
}

/// What a host knows of its launches beforehand.
#[derive(Clone, Copy, Debug, Default)]
pub struct Workload {
    /// The bytes that they will read from GM, by which progress is measured.
    pub read_bytes: u64,
    /// A lower bound on their timing records, so that too many are refused at once.
    pub least_records: u64,
}

/// A file's path below `src`, and its text.
pub type Source = (&'static str, &'static str);

/// A reference reads and gives values piece by piece, so that it never holds a tensor in f64.
pub trait Comparison {
    /// Fills `values` with the elements of an input from `start` on.
    fn read(&self, input: usize, start: u64, values: &mut [f64]);

    /// Takes the next elements of an output, in row-major order.
    fn expect(&mut self, output: usize, values: &[f64]);

    /// Notes that the reference has done the work for so many more input elements.
    fn advance(&mut self, elements: f64);
}
