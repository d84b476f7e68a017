//! What the judge says of one run.

use serde::{Deserialize, Serialize};

use super::ErrorCounts;
use crate::{
    Code, Count, Diagnostic, Message, Output, Report, Severity, Status, Timing, Tolerance, messages,
};

messages! {
    /// What the values or the clock say. A `time` is in microseconds, to two decimals.
    enum Reason {
        OverTime { time: String, limit: f64 } = "judge.over-time";
        SurelyOverTime { time: String, limit: f64 } = "judge.surely-over-time";
        Mismatches { name: String, count: Count, elements: Count } = "judge.mismatches";
        OverContestRule {
            name: String, elements: Count, absolute: Count, relative: Count, tolerance: String,
            allowed: Count,
        } = "judge.misses";
        WithinContestRule { name: String, count: Count, elements: Count } = "judge.let-through";
        OutputUnchecked { name: String } = "judge.output-unchecked";
        NothingCompared = "judge.nothing-compared";
    }
}

messages! {
    enum VerdictLabel {
        Pass = "judge.pass";
        WrongAnswer = "judge.wrong-answer";
        RunFailed = "judge.run-failed";
        NotChecked = "judge.not-checked";
        NotRun = "judge.not-run";
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Pass,
    WrongAnswer,
    /// It did not compile, stopped on a fault, or took too long.
    RunFailed,
    /// It ran in time, and there was nothing to compare with.
    NotChecked,
    /// ascope cannot run it, which says nothing of the kernel.
    NotRun,
}

impl Verdict {
    pub fn label(self) -> Message {
        Message::from(match self {
            Self::Pass => VerdictLabel::Pass,
            Self::WrongAnswer => VerdictLabel::WrongAnswer,
            Self::RunFailed => VerdictLabel::RunFailed,
            Self::NotChecked => VerdictLabel::NotChecked,
            Self::NotRun => VerdictLabel::NotRun,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judgement {
    pub verdict: Verdict,
    /// Present whenever the kernel ran to its end.
    pub time_us: Option<f64>,
    /// What the values or the clock say.
    pub reasons: Vec<Message>,
    /// What ended the run, or kept ascope from it.
    pub cause: Option<Diagnostic>,
    /// The other errors and warnings. They never decide the verdict.
    pub hazards: Vec<Diagnostic>,
}

/// The sum of the times. As in a contest, there is none unless every case passes.
pub fn prof_sum<'a>(judgements: impl IntoIterator<Item = &'a Judgement>) -> Option<f64> {
    let time = |it: &Judgement| it.time_us.filter(|_| it.verdict == Verdict::Pass);
    judgements.into_iter().map(time).sum()
}

impl Judgement {
    pub fn of(report: &Report, limit_us: Option<f64>) -> Self {
        let mut hazards = report.diagnostics.clone();
        hazards.retain(|found| found.severity != Severity::Note);
        let cause = cause_among(&hazards, report).map(|place| hazards.remove(place));
        let time_us = report.timing.as_ref().map(Timing::time_us);
        let overrun = time_us.zip(limit_us).filter(|(time, limit)| time > limit);
        let (verdict, reasons) = match (overrun, &cause) {
            (Some((time, limit)), _) => {
                let time = format!("{time:.2}");
                let mut reasons = vec![Reason::OverTime { time, limit }.into()];
                reasons.extend(report.outputs.iter().filter_map(wrong_values));
                (Verdict::RunFailed, reasons)
            }
            (None, Some(cause)) if is_our_own(cause) => (Verdict::NotRun, Vec::new()),
            (None, Some(_)) => (Verdict::RunFailed, Vec::new()),
            (None, None) => by_values(report),
        };
        Self {
            verdict,
            time_us,
            reasons,
            cause,
            hazards,
        }
    }

    /// For a kernel that was not run to its end, because it is known to need more than the limit.
    pub fn too_slow(least_us: f64, limit_us: f64, hazards: Vec<Diagnostic>) -> Self {
        let (time, limit) = (format!("{least_us:.2}"), limit_us);
        Self {
            verdict: Verdict::RunFailed,
            time_us: None,
            reasons: vec![Reason::SurelyOverTime { time, limit }.into()],
            cause: None,
            hazards,
        }
    }

    /// As for a single run, where an error outranks matching values.
    pub fn status(&self) -> Status {
        let has_error = (self.hazards.iter()).any(|found| found.severity == Severity::Error);
        let cause = self.cause.as_ref().map(|cause| cause.code);
        match self.verdict {
            Verdict::NotRun if cause == Some(Code::Unsupported) => Status::Unsupported,
            Verdict::NotRun => Status::Limit,
            Verdict::RunFailed => Status::Fault,
            _ if has_error => Status::Fault,
            Verdict::WrongAnswer => Status::Wrong,
            Verdict::NotChecked => Status::Unchecked,
            Verdict::Pass => Status::Pass,
        }
    }
}

const fn is_our_own(error: &Diagnostic) -> bool {
    matches!(error.code, Code::Unsupported | Code::Limit)
}

/// The place of the error that leaves the run without a result, if one does.
fn cause_among(found: &[Diagnostic], report: &Report) -> Option<usize> {
    const DECISIVE: [Code; 4] = [
        Code::Unsupported,
        Code::Limit,
        Code::CompileError,
        Code::RunError,
    ];
    let is_error = |it: &Diagnostic| it.severity == Severity::Error;
    let first_of = |code| (found.iter()).position(|it| is_error(it) && it.code == code);
    // Nothing is found after the fault that stops the device.
    let last = || found.iter().rposition(is_error);
    let decisive = DECISIVE.into_iter().find_map(first_of);
    decisive.or_else(|| last().filter(|_| report.timing.is_none()))
}

fn by_values(report: &Report) -> (Verdict, Vec<Message>) {
    let outputs = || report.outputs.iter();
    let wrong: Vec<_> = outputs().filter_map(wrong_values).collect();
    if !wrong.is_empty() {
        return (Verdict::WrongAnswer, wrong);
    }
    if report.accuracies().next().is_none() {
        return (Verdict::NotChecked, vec![Reason::NothingCompared.into()]);
    }
    (Verdict::Pass, outputs().filter_map(reservation).collect())
}

fn wrong_values(output: &Output) -> Option<Message> {
    let (accuracy, dtype) = (output.accuracy.as_ref()?, output.spec.dtype);
    let tolerance = ErrorCounts::tolerance(dtype);
    let usual = Tolerance {
        rtol: tolerance,
        atol: tolerance,
    };
    let (name, elements) = (output.name.clone(), Count(accuracy.elements));
    if accuracy.tolerance != usual || !dtype.is_float() {
        let count = Count(accuracy.mismatches);
        let reason = Reason::Mismatches {
            name,
            count,
            elements,
        };
        return (accuracy.mismatches > 0).then(|| reason.into());
    }
    let counts = accuracy.contest;
    counts.are_too_many(dtype, accuracy.elements).then(|| {
        Message::from(Reason::OverContestRule {
            name,
            elements,
            absolute: Count(counts.absolute),
            relative: Count(counts.relative),
            tolerance: format!("{tolerance:e}"),
            allowed: Count(ErrorCounts::allowed(dtype, accuracy.elements)),
        })
    })
}

/// What a Pass leaves unsaid about an output.
fn reservation(output: &Output) -> Option<Message> {
    let name = output.name.clone();
    Some(Message::from(match &output.accuracy {
        Some(accuracy) if accuracy.mismatches == 0 => return None,
        Some(accuracy) => Reason::WithinContestRule {
            name,
            count: Count(accuracy.mismatches),
            elements: Count(accuracy.elements),
        },
        None => Reason::OutputUnchecked { name },
    }))
}
