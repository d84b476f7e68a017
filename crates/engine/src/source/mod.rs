//! Runs a case of Ascend C source, by whichever of the three ways in it takes.
//!
//! Each way fills in a [`Form`] from what its source declares and what the case chose. That is all
//! of [`describe`]. A run goes on to launch the kernels, and checks the tensors that they leave.

mod arguments;
mod direct;
mod dtypes;
mod form;
mod inputs;
mod kernel;
mod lists;
mod outputs;
mod program;
mod project;
mod verdict;

use std::rc::Rc;

use ascope_api::Host;
use ascope_ascendc::host::{Compiler, Opened, Refusal, Session};
use ascope_case::source::SourceKind;
use ascope_case::{Case, Draft, Message, Progress, SourceInfo};
use ascope_sim::{Chip, Clock, Options};

use self::direct::Direct;
use self::form::Form;
use self::program::Surveyed;
use crate::rerun::{Execution, Instruments};
use crate::{Files, Run, catalog};

/// A source that is ready to run.
enum Plan {
    Direct(Box<Direct>),
    Program(Surveyed),
}

struct Job<'a> {
    form: Form<'a>,
    session: Session,
    /// None if the form's diagnostics or errors stand in the way.
    plan: Option<Plan>,
    reads_clock: bool,
}

pub fn describe(case: &Case, files: &Files) -> Result<SourceInfo, Message> {
    let case = resolved(case)?;
    Ok(Job::new(&case, files, Rc::new(|_| {})).form.info)
}

pub fn run(case: &Case, files: &Files, progress: Rc<dyn Fn(Progress)>) -> Result<Run, Message> {
    let case = resolved(case)?;
    let mut job = Job::new(&case, files, progress);
    let ran = job.execute(Instruments::default());
    match job.form.info.errors.first() {
        Some(error) => Err(error.message.clone()),
        None => Ok(verdict::conclude(job.form, job.session, ran)),
    }
}

pub fn rerun(case: &Case, files: &Files, instruments: Instruments) -> Option<Execution> {
    let case = resolved(case).ok()?;
    Job::new(&case, files, Rc::new(|_| {})).execute(instruments)
}

/// A case is plain data, which a program may have made by hand.
fn resolved(case: &Case) -> Result<Case, Message> {
    let case = catalog().case_of(&Draft::from(case))?;
    match case.source() {
        Some(_) => Ok(case),
        None => Err(Message::new("source.no-files")),
    }
}

impl<'a> Job<'a> {
    fn new(case: &'a Case, files: &'a Files, progress: Rc<dyn Fn(Progress)>) -> Self {
        let mut form = Form::new(case, files, progress);
        let device = Chip::named(&case.device).expect("the case was resolved");
        let mut session = Session::new(device, case.cores, form.source.steps);
        let compiler = Compiler::new(form.source);
        let planned = compiler.open(&mut session).and_then(|opened| {
            form.info.kind = Some(way(&opened));
            match opened {
                Opened::Project(it) => project::plan(&mut form, *it, &compiler, &mut session),
                Opened::Kernel(it) => kernel::plan(&mut form, it, &session),
                Opened::Program(it) => program::plan(&mut form, it, &mut session),
            }
        });
        let info = &mut form.info;
        info.diagnostics.append(&mut session.diagnostics);
        let plan = planned.map_err(|refusal| match refusal {
            Refusal::Source(diagnostics) => info.diagnostics.extend(diagnostics),
            Refusal::Fields(errors) => info.errors.extend(errors),
        });
        info.device = session.device.name.to_owned();
        info.entries = compiler.entries();
        info.files_read = compiler.files_read();
        let names = form.source.files.iter().map(|file| file.name.clone());
        info.files_skipped = names
            .filter(|name| !info.files_read.contains(name))
            .collect();
        Self {
            form,
            session,
            plan: plan.ok(),
            reads_clock: compiler.reads_clock(),
        }
    }

    fn execute(&mut self, instruments: Instruments) -> Option<Execution> {
        let clock = self.reads_clock.then(|| self.rehearse()).flatten();
        self.execute_with(clock.unwrap_or_default(), instruments)
    }

    /// Times a run, to learn what the clock will show.
    fn rehearse(&self) -> Option<Clock> {
        let mut job = Job::new(
            self.form.case,
            self.form.files,
            Rc::clone(&self.form.progress),
        );
        let ran = job.execute_with(Clock::default(), Instruments::default())?;
        Some(ran.outcome.trace?.clock)
    }

    fn execute_with(&mut self, clock: Clock, instruments: Instruments) -> Option<Execution> {
        let (form, session) = (&mut self.form, &mut self.session);
        let progress = Rc::clone(&form.progress);
        let mut host = Host::new(Options {
            timing_only: form.case.timing_only,
            progress: Box::new(move |done| progress(done)),
            clock,
            ..Options::new(session.device)
        });
        instruments.attach(&mut host);
        host.expect_reads(
            form.values
                .specs()
                .map(|(_, spec)| spec.bytes())
                .fold(0, u64::saturating_add),
        );
        Some(match self.plan.as_ref()? {
            Plan::Direct(direct) => direct.execute(form, session, host),
            Plan::Program(surveyed) => surveyed.execute(form, session, host),
        })
    }
}

const fn way(opened: &Opened) -> SourceKind {
    match opened {
        Opened::Project(_) => SourceKind::Project,
        Opened::Program(_) => SourceKind::Program,
        Opened::Kernel(_) => SourceKind::Kernel,
    }
}
