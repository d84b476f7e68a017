//! What the engine asks of an operator.

use ascope_api::{Device, GlobalTensor, Host};
use ascope_case::{Case, OperatorInfo, TensorSpec};

/// Every case that it is given was resolved against its [`Operator::info`].
pub trait Operator: Sync {
    fn info(&self) -> OperatorInfo;

    fn signature(&self, case: &Case) -> Signature;

    /// The host's tiling. No tensor of the case is over the element limit.
    fn plan(&self, case: &Case, device: &'static Device) -> Box<dyn Program>;

    /// Computes the outputs in f64, with no code in common with the kernels.
    fn reference(&self, case: &Case, comparison: &mut dyn Comparison);
}

/// The tensors, in the order in which the description names them.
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
