//! Compares a built-in operator's outputs with its own reference, as that is computed.

use ascope_case::description::Role;
use ascope_case::{Progress, Stage, Tensor};
use ascope_kernels::Comparison;

use super::PreparedOperator;
use crate::compare::Tally;
use crate::prepared::Accuracies;
use crate::{Files, elements};

const ELEMENTS_BETWEEN_REPORTS: f64 = 65536.0;

impl PreparedOperator<'_> {
    /// An expectation, or a file under an output's name, takes the place of the reference.
    pub(super) fn compare_outputs<'a>(
        &self,
        tensors: &'a Files,
        tallies: Vec<(&str, Tally<'a>)>,
    ) -> Accuracies {
        let (names, mut tallies): (Vec<_>, Vec<_>) = tallies.into_iter().unzip();
        let inputs: Vec<_> = self
            .tensors(Role::Input)
            .map(|(row, _)| &row.name)
            .collect();
        if let Some(borders) = self.operator.borders() {
            tallies[0].plot_against(inputs[0], &tensors[inputs[0]], borders);
        }
        for (&name, tally) in names.iter().zip(&mut tallies) {
            if self.case.expected.contains_key(name) {
                if let Err(limit) = self.tally_expected(name, tensors, tally) {
                    return [(name.to_owned(), Err(limit))].into();
                }
            } else if let Some(file) = self.files.get(name) {
                elements::for_each_chunk(file, |values| tally.add(values));
            }
        }
        if !tallies.iter().all(Tally::is_complete) {
            let mut sink = ReferenceSink {
                inputs: inputs.iter().map(|&name| &tensors[name]).collect(),
                tallies: &mut tallies,
                done: 0.0,
                next_report: 0.0,
                progress: &*self.progress,
            };
            self.operator.reference(self.built_in, &mut sink);
        }
        assert!(
            tallies.iter().all(Tally::is_complete),
            "the reference gives every element"
        );
        let accuracies = tallies.into_iter().map(|tally| Ok(tally.finish()));
        names
            .into_iter()
            .map(str::to_owned)
            .zip(accuracies)
            .collect()
    }
}

struct ReferenceSink<'a, 'b> {
    inputs: Vec<&'a Tensor>,
    tallies: &'a mut [Tally<'b>],
    done: f64,
    next_report: f64,
    progress: &'a dyn Fn(Progress),
}

impl Comparison for ReferenceSink<'_, '_> {
    fn read(&self, input: usize, start: u64, values: &mut [f64]) {
        elements::read(self.inputs[input], start, values);
    }

    fn expect(&mut self, output: usize, values: &[f64]) {
        let tally = &mut self.tallies[output];
        if !tally.is_complete() {
            tally.add(values);
        }
    }

    fn advance(&mut self, elements: f64) {
        self.done += elements;
        if self.done >= self.next_report {
            self.next_report = self.done + ELEMENTS_BETWEEN_REPORTS;
            let sizes = self.inputs.iter().map(|input| input.spec.shape.elements());
            (self.progress)(Progress {
                stage: Stage::Compare,
                fraction: self.done / sizes.sum::<u64>() as f64,
            });
        }
    }
}
