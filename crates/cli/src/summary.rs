//! What `ascope run` prints for a reader.

use ascope_case::{Accuracy, Case, Diagnostic, Output, Report, TilingStep, Timing, grouped};
use rust_i18n::t;

use crate::lang;

const MISMATCHES_SHOWN: usize = 5;
const BAR_WIDTH: f64 = 30.0;

pub fn report(case: &Case, report: &Report) -> String {
    let status = report.status().label().text(lang());
    let heading = format!(
        "{status}: {} {}, {}",
        case.operator, case.variant, case.device
    );
    let mut paragraphs = vec![vec![heading]];
    paragraphs[0].extend(report.outputs.iter().flat_map(output));
    paragraphs.push(report.diagnostics.iter().map(diagnostic).collect());
    if let Some(timing) = &report.timing {
        let steps = timing.launches.iter().flat_map(|launch| &launch.tiling);
        paragraphs.extend([cycles(timing), steps.flat_map(tiling).collect()]);
    }
    paragraphs.retain(|lines| !lines.is_empty());
    let paragraphs: Vec<_> = paragraphs.iter().map(|lines| lines.join("\n")).collect();
    paragraphs.join("\n\n")
}

fn output(output: &Output) -> Vec<String> {
    let tensor = format!("{} = {}", output.name, output.spec);
    let Some(accuracy) = &output.accuracy else {
        return vec![tensor];
    };
    let mut lines = vec![verdict(&tensor, accuracy)];
    let mismatches = accuracy.worst.iter().filter(|error| !error.matches);
    for error in mismatches.take(MISMATCHES_SHOWN) {
        let element = format!("{}{:?}", output.name, error.index);
        let (got, expected) = (error.got as f32, error.expected);
        let text = t!(
            "run.mismatch",
            element = element,
            got = got,
            expected = expected
        );
        lines.push(format!("  {text}"));
    }
    lines
}

fn verdict(tensor: &str, accuracy: &Accuracy) -> String {
    let text = t!(
        "run.accuracy",
        tensor = tensor,
        matching = grouped(accuracy.elements - accuracy.mismatches),
        elements = grouped(accuracy.elements),
        rtol = format!("{:?}", accuracy.tolerance.rtol),
        atol = format!("{:?}", accuracy.tolerance.atol),
        abs = format!("{:.1e}", accuracy.max_abs),
        ulp = format!("{:.2}", accuracy.max_ulp),
    );
    text.into()
}

fn diagnostic(diagnostic: &Diagnostic) -> String {
    let severity = diagnostic.severity.label().text(lang());
    let message = diagnostic.message.text(lang());
    let mut text = format!("{severity}[{}]: {message}", diagnostic.code.name());
    for location in diagnostic.location.iter().chain(&diagnostic.related) {
        text += &format!("\n  --> {location}");
    }
    if diagnostic.count > 1 {
        text += &format!("\n  {}", t!("run.times", count = grouped(diagnostic.count)));
    }
    text
}

fn cycles(timing: &Timing) -> Vec<String> {
    let percent = |share: f64| format!("{:.0}", share * 100.0);
    let total = t!(
        "run.cycles",
        cycles = grouped(timing.cycles),
        time = format!("{:.2}", timing.time_us()),
        cores = timing.cores.len(),
        memory = percent(timing.memory_roof.share),
        compute = percent(timing.compute_roof.share),
    );
    let mut lines = vec![total.into(), timing.bound().text(lang())];
    let pipes: Vec<_> = (timing.busy_shares().into_iter())
        .map(|(kind, pipe, share)| (timing.pipe_name(kind, pipe), share))
        .collect();
    let width = pipes.iter().map(|(name, _)| name.len()).fold(7, usize::max);
    for (name, share) in pipes {
        let bar = "█".repeat((share * BAR_WIDTH).round() as usize);
        let line = format!("  {name:<width$} {:>3}% {bar}", percent(share));
        lines.push(line.trim_end().to_owned());
    }
    lines
}

fn tiling(step: &TilingStep) -> Vec<String> {
    let figures = step.figures.iter();
    let figures = figures.map(|(label, value)| format!("  {}: {value}", label.get(lang())));
    let strategy = step.strategy.get(lang()).to_owned();
    [strategy].into_iter().chain(figures).collect()
}
