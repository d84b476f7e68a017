//! What the judge says of one run.

use serde::{Deserialize, Serialize};

use super::Misses;
use crate::{
    Accuracy, Code, Diagnostic, Message, Output, Report, Severity, Status, Timing, Tolerance,
    grouped,
};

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
        Message::new(match self {
            Self::Pass => "judge.pass",
            Self::WrongAnswer => "judge.wrong-answer",
            Self::RunFailed => "judge.run-failed",
            Self::NotChecked => "judge.not-checked",
            Self::NotRun => "judge.not-run",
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
                let late = over_time("judge.over-time", time, limit);
                let mut reasons = vec![late];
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
        Self {
            verdict: Verdict::RunFailed,
            time_us: None,
            reasons: vec![over_time("judge.surely-over-time", least_us, limit_us)],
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

fn over_time(key: &str, time_us: f64, limit_us: f64) -> Message {
    let time = format!("{time_us:.2}");
    Message::new(key).with("time", time).with("limit", limit_us)
}

fn by_values(report: &Report) -> (Verdict, Vec<Message>) {
    let outputs = || report.outputs.iter();
    let wrong: Vec<_> = outputs().filter_map(wrong_values).collect();
    if !wrong.is_empty() {
        return (Verdict::WrongAnswer, wrong);
    }
    if report.accuracies().next().is_none() {
        let reason = Message::new("judge.nothing-compared");
        return (Verdict::NotChecked, vec![reason]);
    }
    (Verdict::Pass, outputs().filter_map(reservation).collect())
}

fn wrong_values(output: &Output) -> Option<Message> {
    let (accuracy, dtype) = (output.accuracy.as_ref()?, output.spec.dtype);
    let tolerance = Misses::tolerance(dtype);
    let usual = Tolerance {
        rtol: tolerance,
        atol: tolerance,
    };
    if accuracy.tolerance != usual || !dtype.is_float() {
        let message = mismatches("judge.mismatches", output, accuracy);
        return (accuracy.mismatches > 0).then_some(message);
    }
    let (misses, elements) = (accuracy.contest, accuracy.elements);
    misses.are_too_many(dtype, elements).then(|| {
        Message::new("judge.misses")
            .with("name", &output.name)
            .with("elements", grouped(elements))
            .with("absolute", grouped(misses.absolute))
            .with("relative", grouped(misses.relative))
            .with("tolerance", format!("{tolerance:e}"))
            .with("allowed", grouped(Misses::allowed(dtype, elements)))
    })
}

/// What a Pass leaves unsaid about an output.
fn reservation(output: &Output) -> Option<Message> {
    match &output.accuracy {
        Some(accuracy) if accuracy.mismatches == 0 => None,
        Some(accuracy) => Some(mismatches("judge.let-through", output, accuracy)),
        None => Some(Message::new("judge.output-unchecked").with("name", &output.name)),
    }
}

fn mismatches(key: &str, output: &Output, accuracy: &Accuracy) -> Message {
    Message::new(key)
        .with("name", &output.name)
        .with("count", grouped(accuracy.mismatches))
        .with("elements", grouped(accuracy.elements))
}
