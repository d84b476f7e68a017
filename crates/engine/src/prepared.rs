//! What the pipeline asks of a case's subject.

use std::collections::BTreeMap;
use std::rc::Rc;

use ascope_api::Host;
use ascope_case::{Accuracy, Description, Finding, Progress, Report, SelfCheck, Tensor};
use ascope_kernels::Workload;

use crate::Files;
use crate::compare::Chunk;
use crate::execution::{Addresses, Execution};
use crate::jitter::Jitter;

pub type ProgressSink = Rc<dyn Fn(Progress)>;

/// By tensor. An error is a reference that ascope cannot compute.
pub type Accuracies = BTreeMap<String, Result<Accuracy, Finding>>;

/// Takes the values of several references, each with its place among them.
pub type ReferenceSink<'a> = &'a mut dyn FnMut(usize, Chunk);

/// A built-in operator or source whose host side has done its work: its tensors and arguments are
/// known, and its tiling is chosen.
pub trait Prepared {
    /// A program may add to it as it runs.
    fn description(&self) -> &Description;

    fn workload(&self) -> Workload;

    /// Whether its kernels can use only one core.
    #[cfg_attr(
        not(feature = "source"),
        expect(dead_code, reason = "only the judge asks")
    )]
    fn is_serial(&self) -> bool {
        false
    }

    /// Whether it reads the cycle counter, whose values take an earlier run to learn.
    fn reads_clock(&self) -> bool {
        false
    }

    /// Where its tensors will be, if that is known without a run. `host` is only for allocating.
    fn layout(&self, _host: Host) -> Option<Addresses> {
        None
    }

    /// Uploads the inputs and runs the kernels. None if an error or a limit stands in the way.
    fn launch(&mut self, host: Host) -> Option<Execution>;

    /// Whether the tensor is to be compared with something.
    fn has_reference(&self, name: &str) -> bool;

    /// Whether the run left an input with other values than it was given.
    fn has_changed(&self, _name: &str, _after: &Tensor) -> bool {
        false
    }

    /// Computes the references of the tensors `names`, and says of each whether it could.
    /// `tensors` is as the run left it.
    fn stream_references(
        &self,
        names: &[&str],
        tensors: &Files,
        jitter: Option<Jitter>,
        sink: ReferenceSink,
    ) -> Vec<Result<(), Finding>>;

    /// The input that an element-wise output is plotted against, and where its formula changes.
    fn curve_input(&self, _output: &str) -> Option<(&str, &[f64])> {
        None
    }

    /// The steps that its source has taken so far.
    fn steps_taken(&self) -> u64 {
        0
    }

    /// What a program that has ended makes of its kernels' results. `report` has its outputs.
    fn self_check(&mut self, _report: &Report) -> Option<SelfCheck> {
        None
    }

    /// Adds what only this subject knows, such as its files, to a report that is otherwise whole.
    fn annotate(&self, report: &mut Report);
}
