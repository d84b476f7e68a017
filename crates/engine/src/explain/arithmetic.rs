//! Finds the instruction whose arithmetic accounts for the worst mismatches.

use ascope_case::{Code, Diagnostic, ElementError, Message, Output, Report, Severity, Tolerance};
use ascope_sim::Hazard;

use super::{Inquiry, element_name, with_hazard};
use crate::elements;
use crate::rerun::Execution;

/// A probe accounts for a mismatch if it leaves no more than this share of the error.
const SHARE_LEFT: f64 = 0.25;
/// The lines that are each tried alone for a sum.
const MOST_SUMS: usize = 6;

/// The worst mismatches of the first output that is wrong.
pub struct Misses<'a> {
    output: &'a Output,
    tolerance: Tolerance,
    elements: Vec<&'a ElementError>,
}

impl<'a> Misses<'a> {
    pub fn of(report: &'a Report) -> Option<Self> {
        report.outputs.iter().find_map(|output| {
            let accuracy = output.accuracy.as_ref().filter(|it| it.mismatches > 0)?;
            Some(Self {
                output,
                tolerance: accuracy.tolerance,
                elements: accuracy.worst.iter().filter(|it| !it.matches).collect(),
            })
        })
    }

    fn value(&self, ran: &Execution, element: &ElementError) -> f64 {
        let mut value = [f64::NAN];
        let tensor = ran.tensors.get(&self.output.name);
        if let Some(tensor) = tensor.filter(|it| it.spec == self.output.spec) {
            elements::read(tensor, element.position, &mut value);
        }
        value[0]
    }

    /// Infinite where it is not a number.
    fn error(&self, ran: &Execution, element: &ElementError) -> f64 {
        (self.value(ran, element) - element.expected)
            .abs()
            .min(f64::INFINITY)
    }

    fn are_cured_by(&self, ran: &Execution) -> bool {
        let Tolerance { rtol, atol } = self.tolerance;
        self.elements.iter().all(|element| {
            let error = self.error(ran, element);
            let allowed = atol + rtol * element.expected.abs();
            error.is_finite()
                && (error <= allowed
                    || element.abs.is_finite() && error <= SHARE_LEFT * element.abs)
        })
    }

    fn about(&self, key: &str, element: &ElementError) -> Message {
        Message::new(key)
            .with("element", element_name(&self.output.name, &element.index))
            .with("got", element.got as f32)
            .with("expected", element.expected as f32)
    }

    fn cure(&self, culprit: &Diagnostic, key: &str, cured: &Execution) -> Diagnostic {
        let worst = self.elements[0];
        let effect = self
            .about(key, worst)
            .with("cured", self.value(cured, worst) as f32);
        followed_by(culprit, effect)
    }
}

impl Inquiry<'_> {
    pub(super) fn shared_bits(&self, misses: &Misses) -> Option<Diagnostic> {
        let suspects = with_hazard(&self.ran.outcome.suspects, Hazard::SharedBits);
        let culprit = suspects.first()?;
        let probed = self.probe(Hazard::SharedBits, None)?;
        (misses.are_cured_by(&probed)).then(|| misses.cure(culprit, "effect.own-bits", &probed))
    }

    /// The culprit is the last of the fewest lines, in the order met, that make the element finite.
    pub(super) fn first_non_finite(&self, misses: &Misses) -> Option<Diagnostic> {
        let element = misses.elements.iter().find(|it| !it.got.is_finite())?;
        let is_cured = |ran: &Execution| misses.value(ran, element).is_finite();
        let everywhere = self.probe(Hazard::NonFinite, None)?;
        let suspects = with_hazard(&everywhere.outcome.suspects, Hazard::NonFinite);
        if !is_cured(&everywhere) {
            return self.stored_non_finite(misses, element);
        }
        let counts: Vec<_> = (1..suspects.len()).collect();
        let place = counts.partition_point(|&count| {
            let probed = self.probe(Hazard::NonFinite, Some(&suspects[..count]));
            !probed.is_some_and(|ran| is_cured(&ran))
        });
        Some(followed_by(
            suspects.get(place)?,
            misses.about("effect.non-finite", element),
        ))
    }

    /// No vector instruction made it, so the store is the best line that there is.
    fn stored_non_finite(&self, misses: &Misses, element: &ElementError) -> Option<Diagnostic> {
        let size = u64::from(misses.output.spec.dtype.size());
        let address = self.ran.addresses.get(&misses.output.name)? + element.position * size;
        let message = misses.about("numeric.stored", element);
        Some(Diagnostic {
            location: Some(self.writer_of(address..address + size)?),
            ..Diagnostic::new(Code::NotFinite, Severity::Note, message)
        })
    }

    /// Of several sums, the culprit is the one whose exact value helps most by itself.
    pub(super) fn half_sum(&self, misses: &Misses) -> Option<Diagnostic> {
        let exact = self
            .probe(Hazard::HalfSum, None)
            .filter(|ran| misses.are_cured_by(ran))?;
        let mut suspects = with_hazard(&exact.outcome.suspects, Hazard::HalfSum);
        suspects.sort_by_key(|it| std::cmp::Reverse(it.count));
        suspects.truncate(MOST_SUMS);
        let error_left = |suspect: &Diagnostic| {
            let probed =
                (suspects.len() > 1).then(|| self.probe(Hazard::HalfSum, Some(&[suspect])));
            let errors = |ran: Execution| {
                misses
                    .elements
                    .iter()
                    .map(|it| misses.error(&ran, it))
                    .sum()
            };
            probed.flatten().map_or(f64::INFINITY, errors)
        };
        let tried = suspects.iter().map(|&it| (it, error_left(it)));
        let (culprit, _) = tried.min_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(misses.cure(culprit, "effect.exact-sums", &exact))
    }
}

/// Its count is of elements, and not of calls, so it is dropped.
fn followed_by(culprit: &Diagnostic, effect: Message) -> Diagnostic {
    Diagnostic {
        message: culprit.message.clone().then(effect),
        count: 1,
        ..culprit.clone()
    }
}
