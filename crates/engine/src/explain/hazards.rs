//! What the races and overruns that the checker found come to.

use ascope_case::{Code, Diagnostic, Pipe, Report, Review, Severity};
use ascope_sim::Hazard;

use super::Explainer;
use super::severity::{Reason, revise};

impl Explainer<'_> {
    /// A run in program order often gets the right values from a race. This shows wrong ones.
    pub(super) fn demonstrate_races(&self, report: &mut Report) {
        for pipe in [Pipe::Mte2, Pipe::Mte3] {
            let is_overtaken = |it: &Diagnostic| {
                (it.review, it.severity) == (Review::RaceWith(pipe), Severity::Error)
            };
            let hazard = Hazard::Race(pipe);
            if let Some(race) = report.diagnostics.iter().position(is_overtaken)
                && let Some(probed) = self.probe(hazard, None)
                && let Some(effect) = self.effect(hazard, &probed, report)
            {
                report.diagnostics[race].message.push(effect.change);
            }
        }
    }

    /// A write past a buffer does no harm if nothing that matters reads those bytes again.
    pub(super) fn excuse_dead_overruns(&self, report: &mut Report) {
        let is_overrun = |it: &Diagnostic| it.review == Review::HarmlessIfUnread;
        if report.diagnostics.iter().any(is_overrun)
            && !report.outputs.is_empty()
            && report.accuracies().all(|it| it.mismatches == 0)
            && let Some(probed) = self.probe(Hazard::Overrun, None)
            && self.effect(Hazard::Overrun, &probed, report).is_none()
        {
            revise(report, &[Review::HarmlessIfUnread], Reason::BytesUnused);
        }
    }
}

/// Nor does a load just past its allocation, if no garbage has been found to matter.
pub fn excuse_rounded_loads(report: &mut Report) {
    if report
        .diagnostics
        .iter()
        .all(|it| it.code != Code::Uninitialized)
        && !report.outputs.is_empty()
    {
        revise(
            report,
            &[Review::HarmlessIfGarbageUnused],
            Reason::BytesUnused,
        );
    }
}
