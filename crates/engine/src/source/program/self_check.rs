//! The verdict of a program that compares its kernels' results itself.
//!
//! A failure is taken at its word. A success is not, because many programs print one, or return 0,
//! whatever the results. So the program runs again with zeros for all that it copies from the
//! device, and its success counts only if it does not survive that.

use ascope_api::Host;
use ascope_ascendc::host::{RunMode, Session};
use ascope_case::{Report, SelfCheck, Status};
use ascope_sim::Options;

use super::files::VirtualFiles;
use super::verdict_lines::{self, Printed};
use super::{ProgramLaunch, lacked_golden};
use crate::source::binder::Binder;

impl ProgramLaunch {
    pub fn self_check(
        &self,
        binder: &mut Binder,
        session: &Session,
        report: &Report,
    ) -> Option<SelfCheck> {
        let has_launched = (report.timing.as_ref()).is_some_and(|it| !it.launches.is_empty());
        if !has_launched || lacked_golden(report) {
            return None;
        }
        let printed = verdict_lines::read(session.console.text());
        if let Some(Printed::Failure(line)) = printed {
            let line = line.to_owned();
            return Some(SelfCheck::Failed { line });
        }
        // What was cut off may have been a failure.
        let is_open = report.status() == Status::Unchecked && !session.console.is_full();
        if !is_open || report.exit_code != Some(0) {
            return None;
        }
        match self.rejects_zeros(binder, session, printed.is_some())? {
            true => Some(SelfCheck::Passed),
            false => printed.map(|_| SelfCheck::Blind),
        }
    }

    /// None if the program does not reach its end on zeros.
    fn rejects_zeros(
        &self,
        binder: &mut Binder,
        session: &Session,
        prints_success: bool,
    ) -> Option<bool> {
        let description = binder.description.clone();
        let mut trial = Session::new(session.device, session.cores, binder.source.steps);
        let mut host = Host::new(Options {
            timing_only: true,
            ..Options::new(session.device)
        });
        let mut files = VirtualFiles::new(binder, self.table.clone());
        let outcome = self
            .program
            .run(RunMode::ZeroResults, &mut host, &mut trial, &mut files);
        binder.description = description;
        let has_objected = match verdict_lines::read(trial.console.text()) {
            Some(Printed::Failure(_)) => true,
            Some(Printed::Success) => false,
            None => prints_success,
        };
        Some(outcome.exit_code? != 0 || has_objected)
    }
}
