//! What is kept of each run of a sweep, and its row in a table.

use super::Sweep;
use crate::{Accuracy, Lang, Message, Report, Severity, Status, Timing};

/// They follow a column for each axis. Outside programs depend on them.
pub const COLUMNS: [&str; 8] = [
    "status",
    "cycles",
    "time_us",
    "max_abs",
    "max_rel",
    "max_ulp",
    "mismatches",
    "message",
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Measurement {
    /// None if the case was refused.
    pub status: Option<Status>,
    pub cycles: Option<u64>,
    pub time_us: Option<f64>,
    pub max_abs: Option<f64>,
    pub max_rel: Option<f64>,
    pub max_ulp: Option<f64>,
    pub mismatches: Option<u64>,
    /// Why it was refused, or its first error.
    pub problem: Option<Message>,
}

impl Measurement {
    pub fn of(report: &Report) -> Self {
        let largest = |error: fn(&Accuracy) -> f64| report.accuracies().map(error).reduce(f64::max);
        let mismatches = report.accuracies().map(|accuracy| accuracy.mismatches);
        let error = (report.diagnostics.iter()).find(|found| found.severity == Severity::Error);
        Self {
            status: Some(report.status()),
            cycles: report.timing.as_ref().map(|timing| timing.cycles),
            time_us: report.timing.as_ref().map(Timing::time_us),
            max_abs: largest(|accuracy| accuracy.max_abs),
            max_rel: largest(|accuracy| accuracy.max_rel),
            max_ulp: largest(|accuracy| accuracy.max_ulp),
            mismatches: mismatches.reduce(u64::saturating_add),
            problem: error.map(|error| error.message.clone()),
        }
    }

    pub fn refused(why: Message) -> Self {
        Self {
            problem: Some(why),
            ..Self::default()
        }
    }

    /// Its cycles, if nothing was found wrong.
    pub fn sound_cycles(&self) -> Option<u64> {
        let is_sound = matches!(self.status, Some(Status::Pass | Status::Unchecked));
        self.cycles.filter(|_| is_sound)
    }
}

impl Sweep {
    pub fn header(&self) -> Vec<String> {
        let names = self.axes.iter().map(|axis| axis.parameter.name.as_str());
        names.chain(COLUMNS).map(str::to_owned).collect()
    }

    pub fn row(&self, point: usize, measurement: &Measurement, lang: Lang) -> Vec<String> {
        let count = |count: Option<u64>| count.map(|it| it.to_string());
        let float = |value: Option<f64>| value.map(|it| format!("{it:?}"));
        let cells = [
            Some(
                measurement
                    .status
                    .map_or("refused", Status::name)
                    .to_owned(),
            ),
            count(measurement.cycles),
            float(measurement.time_us),
            float(measurement.max_abs),
            float(measurement.max_rel),
            float(measurement.max_ulp),
            count(measurement.mismatches),
            measurement
                .problem
                .as_ref()
                .map(|problem| problem.text(lang)),
        ];
        let values = self.values(point).into_iter().map(str::to_owned);
        values.chain(cells.map(Option::unwrap_or_default)).collect()
    }
}
