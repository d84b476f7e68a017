//! One workload's times in the model and on the device.

use std::collections::BTreeMap;
use std::fs;

use ascope_case::{CoreKind, Draft, Pipe, Report, SourceFile, Status, Text, Timing, field};
use ascope_engine::{Files, catalog};
use serde::{Deserialize, Serialize};

use crate::in_repository;
use crate::published::{Comparability, Fields, Group, Row};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub id: String,
    pub group: Text,
    pub title: Text,
    pub source: String,
    pub standing: Comparability,
    pub is_fitted: bool,
    /// The case, which is timing-only.
    pub kernel: Option<String>,
    pub fields: Fields,
    pub total: Figures,
    pub pipes: BTreeMap<String, Figures>,
}

/// In microseconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figures {
    pub measured: f64,
    pub predicted: f64,
}

impl Figures {
    fn new(measured: f64, predicted: f64) -> Self {
        let [measured, predicted] = [measured, predicted].map(|us| (us * 1e3).round() / 1e3);
        Self {
            measured,
            predicted,
        }
    }

    /// In percent of what was measured.
    pub fn error(self) -> f64 {
        (self.predicted / self.measured - 1.0) * 100.0
    }
}

impl Comparison {
    pub fn run(group: &Group, row: &Row) -> Self {
        let fields: Fields = group
            .fields
            .clone()
            .into_iter()
            .chain(row.fields.clone())
            .collect();
        let report = run_timing_only(&fields, group.kernel.as_deref());
        assert_eq!(
            report.status(),
            Status::Unchecked,
            "{}: {:#?}",
            row.id,
            report.diagnostics
        );
        let timing = report.timing.as_ref().expect("it ran to its end");
        let predicted = row.total.printed_microseconds(&report.console);
        let pipe = |(name, &us): (&String, _)| (name.clone(), Figures::new(us, busy(timing, name)));
        Self {
            id: row.id.clone(),
            group: group.title.clone(),
            title: row.title.clone(),
            source: group.source.clone(),
            standing: group.standing,
            is_fitted: row.is_fitted,
            kernel: group.kernel.clone(),
            fields,
            total: Figures::new(
                row.total.microseconds(timing.mhz),
                predicted.unwrap_or_else(|| timing.time_us()),
            ),
            pipes: row.pipes.iter().map(pipe).collect(),
        }
    }

    pub fn device(&self) -> &str {
        &self.fields[field::DEVICE]
    }
}

fn run_timing_only(fields: &Fields, kernel: Option<&str>) -> Report {
    let mut draft: Draft = fields.clone().into_iter().collect();
    draft.set(field::MODE, "timing");
    if let Some(name) = kernel {
        let path = in_repository("crates/fidelity/workloads").join(name);
        draft.add_source_files(vec![SourceFile {
            name: name.to_owned(),
            text: fs::read_to_string(path).expect("the workload is there"),
        }]);
    }
    let case = catalog().resolve(&draft).expect("its fields are sound");
    let run = ascope_engine::run(&case, Files::new(), |_| {});
    run.expect("the case can run").report
}

/// Of a pipe with a name such as `aiv.mte2`.
fn busy(timing: &Timing, name: &str) -> f64 {
    let kinds = [CoreKind::Vector, CoreKind::Cube].into_iter();
    let mut pipes = kinds.flat_map(|kind| Pipe::ALL.map(|pipe| (kind, pipe)));
    let is_named = |(kind, pipe): &(CoreKind, Pipe)| {
        name.eq_ignore_ascii_case(&format!("{}.{}", kind.name(), pipe.name()))
    };
    let (kind, pipe) = pipes.find(is_named).expect("it names a pipe");
    timing.microseconds(timing.mean_busy(kind, pipe).expect("such cores ran"))
}

/// The sizes of some errors, in percent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub rows: usize,
    pub median: f64,
    pub largest: f64,
}

impl Summary {
    /// There is at least one.
    pub fn of(figures: impl Iterator<Item = Figures>) -> Self {
        let mut errors: Vec<_> = figures.map(|it| it.error().abs()).collect();
        errors.sort_by(f64::total_cmp);
        let rows = errors.len();
        Self {
            rows,
            median: errors[(rows - 1) / 2].midpoint(errors[rows / 2]),
            largest: errors[rows - 1],
        }
    }

    /// Of the totals of a device's exact rows.
    pub fn exact<'a>(all: impl IntoIterator<Item = &'a Comparison>, device: &str) -> Self {
        let is_meant =
            |it: &&Comparison| it.standing == Comparability::Exact && it.device() == device;
        Self::of(all.into_iter().filter(is_meant).map(|it| it.total))
    }
}
