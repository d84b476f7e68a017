//! What `ascope run` prints for a reader.

use ascope_case::description::SourceKind;
use ascope_case::slow::Slowdown;
use ascope_case::{
    Accuracy, Case, DType, Description, Diagnostic, Location, Output, Report, SourceFile, Status,
    TilingStep, Timing, grouped, parse,
};
use rust_i18n::t;
use unicode_width::UnicodeWidthChar;

use crate::lang;

const MISMATCHES_SHOWN: usize = 5;
const LAUNCHES_SHOWN: usize = 10;
const BAR_WIDTH: f64 = 30.0;

pub fn report(case: &Case, report: &Report) -> String {
    let status = report.headline(lang());
    let mut paragraphs = vec![match case.built_in() {
        Some(it) => vec![format!(
            "{status}: {} {}, {}",
            it.operator, it.variant, case.device
        )],
        None => source_heading(&status, &report.description),
    }];
    paragraphs[0].extend(report.outputs.iter().flat_map(output));
    let files = case.files();
    let diagnostics = report.diagnostics.iter();
    paragraphs.push(diagnostics.map(|found| diagnostic(found, files)).collect());
    paragraphs.push(console(report));
    if let Some(timing) = &report.timing {
        paragraphs.push(cycles(timing));
        // A kernel that is wrong has to be mended first, and its times may then be quite different.
        if report.status() >= Status::Unchecked {
            paragraphs.push(timing.slow.iter().map(|it| slowdown(it, files)).collect());
        }
        paragraphs.push(launches(timing, report.description.kind.is_some()));
    }
    if let Some(stop) = &report.stop {
        let (place, steps) = (stop.place().text(lang()), stop.tiling.iter());
        paragraphs.push([place].into_iter().chain(steps.flat_map(tiling)).collect());
    }
    paragraphs.retain(|lines| !lines.is_empty());
    let paragraphs: Vec<_> = paragraphs.iter().map(|lines| lines.join("\n")).collect();
    paragraphs.join("\n\n")
}

/// With the inputs and arguments as they stood, since some may be defaults.
fn source_heading(status: &str, description: &Description) -> Vec<String> {
    let entry = match description.kind {
        Some(SourceKind::Program) => Some("main"),
        _ => description.entry.as_deref(),
    };
    let subject: Vec<_> = entry
        .into_iter()
        .chain([description.device.as_str()])
        .collect();
    let inputs = description.tensors.iter().filter_map(|tensor| {
        let (spec, data) = (tensor.spec.as_ref()?, tensor.data.as_ref()?);
        Some(format!(
            "{} = {spec}: {}",
            tensor.name,
            parse::quoted(&data.to_string())
        ))
    });
    let arguments = (description.arguments.iter())
        .filter_map(|it| Some(format!("{} = {}", it.name, it.value.as_ref()?)));
    let heading = format!("{status}: {}", subject.join(", "));
    [heading]
        .into_iter()
        .chain(inputs)
        .chain(arguments)
        .collect()
}

fn console(report: &Report) -> Vec<String> {
    let mut lines: Vec<_> = report.console.lines().map(str::to_owned).collect();
    if !lines.is_empty() {
        lines.insert(0, t!("run.console").into());
    }
    lines.extend(
        report
            .exit_code
            .map(|code| t!("run.exit-code", code = code).into()),
    );
    lines
}

fn output(output: &Output) -> Vec<String> {
    let tensor = format!("{} = {}", output.name, output.spec);
    let Some(accuracy) = &output.accuracy else {
        return vec![tensor];
    };
    let mut lines = vec![verdict(&tensor, output.spec.dtype, accuracy)];
    let patterns = accuracy.patterns.iter();
    lines.extend(patterns.map(|pattern| format!("  {}", pattern.text(lang()))));
    let mismatches = accuracy.worst.iter().filter(|error| !error.matches);
    for error in mismatches.take(MISMATCHES_SHOWN) {
        let element = format!("{}{:?}", output.name, error.index);
        let [got, expected] = error.texts();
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

fn verdict(tensor: &str, dtype: DType, accuracy: &Accuracy) -> String {
    let matching = grouped(accuracy.elements - accuracy.mismatches);
    let elements = grouped(accuracy.elements);
    if !dtype.is_float() {
        return t!(
            "run.integer-accuracy",
            tensor = tensor,
            matching = matching,
            elements = elements
        )
        .into();
    }
    let atol = format!("{:?}", accuracy.tolerance.atol);
    let text = t!(
        "run.accuracy",
        tensor = tensor,
        matching = matching,
        elements = elements,
        rtol = format!("{:?}", accuracy.tolerance.rtol),
        atol = match accuracy.is_scaled() {
            true => t!("run.scaled", atol = atol).into(),
            false => atol,
        },
        abs = format!("{:.1e}", accuracy.max_abs),
        ulp = match accuracy.max_ulp {
            ..1e6 => format!("{:.2}", accuracy.max_ulp),
            large => format!("{large:.1e}"),
        },
    );
    text.into()
}

fn diagnostic(diagnostic: &Diagnostic, files: &[SourceFile]) -> String {
    let severity = diagnostic.severity.label().text(lang());
    let message = diagnostic.message.text(lang());
    let mut text = format!("{severity}[{}]: {message}", diagnostic.code.name());
    let places = [
        (&diagnostic.location, diagnostic.column),
        (&diagnostic.related, None),
    ];
    for (location, column) in places {
        if let Some(location) = location {
            let after_line = column
                .map(|column| format!(":{column}"))
                .unwrap_or_default();
            text += &format!("\n  --> {location}{after_line}");
            text += &excerpt(location, column, files).unwrap_or_default();
        }
    }
    if diagnostic.count > 1 {
        text += &format!("\n  {}", t!("run.times", count = grouped(diagnostic.count)));
    }
    text
}

fn slowdown(slowdown: &Slowdown, files: &[SourceFile]) -> String {
    let [evidence, advice] = [&slowdown.message, &slowdown.advice].map(|it| it.text(lang()));
    let mut text = format!(
        "{}[{}]: {evidence}\n  {advice}",
        t!("run.slow"),
        slowdown.cause.name()
    );
    if let Some(location) = &slowdown.location {
        text += &format!("\n  --> {location}");
        text += &excerpt(location, None, files).unwrap_or_default();
    }
    text
}

/// The line, and a mark under the column. A very long line is cut to what is around that.
fn excerpt(location: &Location, column: Option<u32>, files: &[SourceFile]) -> Option<String> {
    const MOST_BEFORE: usize = 120;
    const MOST_SHOWN: usize = 160;
    let file = &files[files
        .binary_search_by(|it| it.name.cmp(&location.file))
        .ok()?];
    let text = file.text.trim_start_matches('\u{feff}');
    let line = text.lines().nth(location.line.checked_sub(1)? as usize)?;
    let before = column.map_or(0, |column| column.saturating_sub(1) as usize);
    let hidden = before.saturating_sub(MOST_BEFORE);
    let shown: String = line.chars().skip(hidden).take(MOST_SHOWN).collect();
    let mut excerpt = format!("\n{:>5} | {}", location.line, shown.trim_end());
    if column.is_some() {
        let blank = |c: char| match c {
            '\t' => c.to_string(),
            _ => " ".repeat(c.width().unwrap_or(0)),
        };
        let indent: String = shown.chars().take(before - hidden).map(blank).collect();
        excerpt += &format!("\n      | {indent}^");
    }
    Some(excerpt)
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

/// A program's launches each have their cycles. The JSON has them all.
fn launches(timing: &Timing, is_source: bool) -> Vec<String> {
    let is_numbered = is_source && timing.launches.len() > 1;
    let mut lines = Vec::new();
    for (number, launch) in (1..).zip(&timing.launches) {
        if is_numbered && number > LAUNCHES_SHOWN {
            let count = timing.launches.len() - LAUNCHES_SHOWN;
            lines.push(t!("run.more-launches", count = count).into());
            break;
        }
        if is_numbered {
            lines.push(
                t!(
                    "run.launch",
                    number = number,
                    cycles = grouped(launch.cycles)
                )
                .into(),
            );
        }
        lines.extend(launch.tiling.iter().flat_map(tiling));
    }
    lines
}

fn tiling(step: &TilingStep) -> Vec<String> {
    let figures = step.figures.iter();
    let figures = figures.map(|(label, value)| format!("  {}: {value}", label.get(lang())));
    let strategy = step.strategy.get(lang()).to_owned();
    [strategy].into_iter().chain(figures).collect()
}
