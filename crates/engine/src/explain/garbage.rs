//! Finds the reads of garbage, or of stale values, that reach an output.

use ascope_case::{Diagnostic, Message, Output, Report, Severity, grouped};
use ascope_sim::{Doubt, Suspect};

use super::{Inquiry, element_name, with_doubt};
use crate::rerun::Ran;

/// More than these would mostly repeat each other.
const MOST_CULPRITS: usize = 3;

/// What a probe changed.
#[derive(Clone)]
pub struct Effect {
    pub message: Message,
    severity: Severity,
}

impl Inquiry<'_> {
    pub(super) fn culprits(
        &self,
        doubt: Doubt,
        suspects: &[Suspect],
        report: &Report,
    ) -> Vec<Diagnostic> {
        let mut found = Vec::new();
        let suspects = with_doubt(suspects, doubt);
        if let Some(effect) = self.effect_at(doubt, &suspects, report) {
            self.narrow(doubt, &suspects, effect, report, &mut found);
        }
        found
    }

    /// A normal run does not look for these.
    pub(super) fn leftovers(&self, report: &Report) -> Option<Vec<Diagnostic>> {
        let probed = self.probe(Doubt::Leftover, None)?;
        let effect = self.effect(Doubt::Leftover, &probed, report)?;
        let (suspects, mut found) = (
            with_doubt(&probed.outcome.suspects, Doubt::Leftover),
            Vec::new(),
        );
        self.narrow(Doubt::Leftover, &suspects, effect, report, &mut found);
        (!found.is_empty()).then_some(found)
    }

    /// Halves the suspects, which together have `effect`, until single lines are left.
    fn narrow(
        &self,
        doubt: Doubt,
        suspects: &[&Diagnostic],
        effect: Effect,
        report: &Report,
        found: &mut Vec<Diagnostic>,
    ) {
        let known = found.len();
        let (first, second) = suspects.split_at(suspects.len() / 2);
        for half in [first, second].into_iter().filter(|_| suspects.len() > 1) {
            if found.len() < MOST_CULPRITS
                && let Some(effect) = self.effect_at(doubt, half, report)
            {
                self.narrow(doubt, half, effect, report, found);
            }
        }
        // It is one line, or it takes several together.
        if let Some(&culprit) = suspects.first().filter(|_| found.len() == known) {
            found.push(Diagnostic {
                severity: effect.severity,
                message: culprit.message.clone().then(effect.message),
                ..culprit.clone()
            });
        }
    }

    fn effect_at(&self, doubt: Doubt, lines: &[&Diagnostic], report: &Report) -> Option<Effect> {
        lines.first()?;
        self.effect(doubt, &self.probe(doubt, Some(lines))?, report)
    }

    pub(super) fn effect(&self, doubt: Doubt, probed: &Ran, report: &Report) -> Option<Effect> {
        if probed.outcome.is_halted || probed.exit_code != self.ran.exit_code {
            let (message, severity) = (Message::new("effect.fails"), Severity::Error);
            return (!matches!(doubt, Doubt::Stale | Doubt::Race(_)))
                .then_some(Effect { message, severity });
        }
        let changes = report.outputs.iter().filter_map(|output| {
            let (first, count) = self.changed_elements(output, probed)?;
            let message = match doubt {
                Doubt::Stale => Message::new("effect.stale"),
                Doubt::Race(pipe) => Message::new("effect.late").with("pipe", pipe.name()),
                _ => Message::new("effect.garbage"),
            };
            let message = message
                .with(
                    "element",
                    element_name(&output.name, &output.spec.shape.unravel(first)),
                )
                .with("count", grouped(count))
                .with("total", grouped(output.spec.shape.elements()));
            let severity = self.severity_in(output);
            Some(Effect { message, severity })
        });
        changes.min_by_key(|effect| effect.severity)
    }

    /// The position of the first, and their number.
    fn changed_elements(&self, output: &Output, probed: &Ran) -> Option<(u64, u64)> {
        let before = &self.ran.tensors.get(&output.name)?.bytes;
        let after = probed
            .tensors
            .get(&output.name)
            .map(|it| &it.bytes)
            .filter(|it| *it != before)?;
        let size = output.spec.dtype.size() as usize;
        let pairs = (0..).zip(before.chunks(size).zip(after.chunks(size)));
        let mut changed = pairs.filter(|(_, (old, new))| old != new);
        Some((changed.next()?.0, 1 + changed.count() as u64))
    }
}
