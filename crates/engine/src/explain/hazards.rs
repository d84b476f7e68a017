//! What the races and overruns that the checker found come to.

use ascope_case::{Code, Diagnostic, Message, Pipe, Report, Severity};
use ascope_sim::Hazard;

use super::Explainer;

impl Explainer<'_> {
    /// A run in program order often gets the right values from a race. This shows wrong ones.
    pub(super) fn demonstrate_races(&self, report: &mut Report) {
        for pipe in [Pipe::Mte2, Pipe::Mte3] {
            let is_overtaken = |it: &Diagnostic| {
                (it.code, it.severity) == (Code::Race, Severity::Error)
                    && it.message.legacy_fact("earlier") == Some(pipe.name())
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
        let is_overrun = |it: &Diagnostic| it.message.legacy_key() == "ub.write-past-buffer";
        if report.diagnostics.iter().any(is_overrun)
            && !report.outputs.is_empty()
            && report.accuracies().all(|it| it.mismatches == 0)
            && let Some(probed) = self.probe(Hazard::Overrun, None)
            && self.effect(Hazard::Overrun, &probed, report).is_none()
        {
            excuse(report, is_overrun);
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
        excuse(report, |it| it.message.legacy_key() == "gm.rounded-up");
    }
}

fn excuse(report: &mut Report, is_harmless: impl Fn(&Diagnostic) -> bool) {
    for found in report.diagnostics.iter_mut().filter(|it| is_harmless(it)) {
        found.severity = Severity::Warning;
        found.message.push(Message::new("effect.dead"));
    }
}
