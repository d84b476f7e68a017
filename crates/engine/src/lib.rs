//! A [`Case`] goes in and a [`Report`] comes out. The page, the command line and the tests all
//! come through here.
//!
//! Every case takes the same steps. `pipeline` prepares and executes it, and `verdict` compares its
//! outputs, has them explained, and makes the report. What differs between a built-in operator and
//! source is behind the trait in `prepared`.

pub mod advice;
pub mod archive;
mod built_in;
mod compare;
mod comparison;
mod curve;
mod description;
mod elements;
mod error_map;
mod execution;
#[cfg(feature = "source")]
mod expect;
mod explain;
pub mod export;
mod generate;
mod jitter;
#[cfg(feature = "source")]
pub mod judge;
pub mod memory;
pub mod npy;
mod operators;
mod pipeline;
mod prepared;
pub mod request;
mod sensitivity;
#[cfg(feature = "source")]
mod source;
mod validate;
mod verdict;
mod writers;

use std::collections::BTreeMap;
use std::rc::Rc;

use ascope_case::{Case, Description, Message, Progress, Report, Span, Tensor, TimelineQuery};
use ascope_sim::Trace;

pub use self::operators::{catalog, device_names, fields_for};
use self::pipeline::{Pipeline, resolved, silent};
pub use self::writers::last_writer;

/// Tensors by name. One under an input's name is its data, where the case says that it comes from
/// a file. Expected values go under the name of their field. For a built-in operator, one under an
/// output's name also takes the place of the reference.
pub type Files = BTreeMap<String, Tensor>;

#[cfg(any(test, not(feature = "source")))]
ascope_base::messages! {
    /// What a build without the feature `source` refuses.
    enum BuildError {
        NoCompiler = "source.not-built-in";
    }
}

#[derive(Default)]
pub struct Run {
    pub report: Report,
    /// The inputs and outputs after a full run.
    pub tensors: Files,
    trace: Option<Trace>,
}

impl Run {
    pub fn timeline(&self, query: &TimelineQuery) -> Vec<Span> {
        let trace = self.trace.as_ref();
        trace.map_or_else(Vec::new, |trace| trace.timeline(query))
    }
}

/// A case's tensors and arguments, and what is wrong with its fields. Source is compiled and its
/// host code is run. A kernel runs only far enough to show the types of its tensors, where nothing
/// else does.
pub fn describe(case: &Case, files: &Files) -> Result<Description, Message> {
    let case = resolved(case)?;
    let pipeline = Pipeline::prepare(&case, files, silent())?;
    Ok(pipeline.subject.description().clone())
}

/// Fails where [`run`] would, without running the kernels.
pub fn check(case: &Case, files: &Files) -> Result<(), Message> {
    description::check(&describe(case, files)?)
}

/// An error means that the case or its files are bad. A case over a limit has a report.
pub fn run(
    case: &Case,
    files: Files,
    progress: impl Fn(Progress) + 'static,
) -> Result<Run, Message> {
    let case = resolved(case)?;
    Pipeline::prepare(&case, &files, Rc::new(progress))?.run()
}

ascope_base::catalogue!("locales");
