//! Prepares a case and executes it. It chooses the implementation of [`Prepared`].

use std::rc::Rc;

use ascope_api::Host;
use ascope_case::{Case, Draft, Message, Subject};
use ascope_sim::{Chip, Clock, Options};

use crate::Files;
use crate::built_in::PreparedOperator;
use crate::execution::{Addresses, Execution, Instrumentation};
use crate::operators::catalog;
use crate::prepared::{Prepared, ProgressSink};

pub struct Pipeline<'a> {
    pub case: &'a Case,
    pub files: &'a Files,
    pub progress: ProgressSink,
    pub subject: Box<dyn Prepared + 'a>,
}

/// A case is plain data, which a program may have made by hand.
pub fn resolved(case: &Case) -> Result<Case, Message> {
    catalog().case_of(&Draft::from(case))
}

pub fn silent() -> ProgressSink {
    Rc::new(|_| {})
}

/// Runs a case again, for a question that the first run kept too little to answer. None if the case
/// does not get as far as running.
pub fn rerun(case: &Case, files: &Files, instrumentation: Instrumentation) -> Option<Execution> {
    let case = resolved(case).ok()?;
    (Pipeline::prepare(&case, files, silent()).ok()?).execute(instrumentation)
}

impl<'a> Pipeline<'a> {
    /// `case` is [`resolved`]. What is wrong with its fields or its source is in the description.
    #[cfg_attr(feature = "source", expect(clippy::unnecessary_wraps))]
    pub fn prepare(
        case: &'a Case,
        files: &'a Files,
        progress: ProgressSink,
    ) -> Result<Self, Message> {
        let sink = Rc::clone(&progress);
        let subject: Box<dyn Prepared> = match &case.subject {
            Subject::BuiltIn(built_in) => {
                Box::new(PreparedOperator::new(case, built_in, files, sink))
            }
            #[cfg(feature = "source")]
            Subject::Source(source) => Box::new(crate::source::PreparedSource::new(
                case, source, files, sink,
            )),
            #[cfg(not(feature = "source"))]
            Subject::Source(_) => return Err(crate::BuildError::NoCompiler.into()),
        };
        Ok(Self {
            case,
            files,
            progress,
            subject,
        })
    }

    /// The case's own, or the one that its source chose.
    pub fn chip(&self) -> &'static Chip {
        Chip::named(&self.subject.description().device).expect("the case was resolved")
    }

    pub fn execute(&mut self, instrumentation: Instrumentation) -> Option<Execution> {
        let mut clock = Clock::default();
        // A run is timed first, to learn what the clock will show.
        if self.subject.reads_clock()
            && let Ok(mut trial) = Self::prepare(self.case, self.files, Rc::clone(&self.progress))
            && let Some(execution) =
                trial.execute_with(Clock::default(), Instrumentation::default())
        {
            let is_plain = instrumentation.observer.is_none() && instrumentation.probe.is_none();
            match execution.outcome.trace {
                Some(trace) => clock = trace.clock,
                // A second run would stop at the same place, and an endless loop take twice as long.
                None if is_plain => {
                    *self = trial;
                    return Some(execution);
                }
                None => {}
            }
        }
        self.execute_with(clock, instrumentation)
    }

    /// Where the tensors will be, if that is known without a run.
    pub fn layout(&self) -> Option<Addresses> {
        self.subject.layout(Host::new(Options {
            timing_only: true,
            ..Options::new(self.chip())
        }))
    }

    fn execute_with(
        &mut self,
        clock: Clock,
        instrumentation: Instrumentation,
    ) -> Option<Execution> {
        let progress = Rc::clone(&self.progress);
        let mut host = Host::new(Options {
            timing_only: self.case.timing_only,
            progress: Box::new(move |done| progress(done)),
            clock,
            ..Options::new(self.chip())
        });
        host.observe(instrumentation.observer);
        host.probe(instrumentation.probe);
        host.expect_reads(self.subject.workload().read_bytes);
        self.subject.launch(host)
    }
}
