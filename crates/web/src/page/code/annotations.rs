//! What the editor shows beside the text, in the forms that `www/editor` takes.

use ascope_case::{Diagnostic, Lang, Report, Severity};
use serde::Serialize;

use crate::cycles::line_cost;
use crate::diagnostics::tone;
use crate::format;
use crate::words::say;

#[derive(Serialize)]
pub struct Place {
    pub line: u32,
    pub column: Option<u32>,
}

#[derive(Serialize)]
pub struct Problem {
    line: u32,
    column: Option<u32>,
    severity: &'static str,
    message: String,
}

#[derive(Serialize)]
pub struct Cost {
    line: u32,
    busy: String,
    summary: String,
    bars: Vec<(String, f64)>,
}

#[derive(Serialize)]
pub struct Words {
    lang: Lang,
    label: String,
    placeholder: String,
    phrases: Vec<(&'static str, String)>,
}

/// CodeMirror's own words, with their keys in the catalogue.
const PHRASES: [(&str, &str); 14] = [
    ("Find", "search.find"),
    ("Replace", "search.replacement"),
    ("next", "search.next"),
    ("previous", "search.previous"),
    ("all", "search.all"),
    ("match case", "search.match-case"),
    ("regexp", "search.regexp"),
    ("by word", "search.by-word"),
    ("replace", "search.replace"),
    ("replace all", "search.replace-all"),
    ("close", "page.close"),
    ("Go to line", "search.go-to-line"),
    ("go", "search.go"),
    ("Completions", "code.completions"),
];

pub fn words(lang: Lang) -> Words {
    Words {
        lang,
        label: say!(lang, "code.editor"),
        placeholder: say!(lang, "code.placeholder"),
        phrases: PHRASES
            .map(|(english, key)| (english, say!(lang, key)))
            .into(),
    }
}

/// The other party to a diagnostic, such as the earlier access in a race, gets a note.
pub fn problems(diagnostics: &[Diagnostic], file: &str, lang: Lang) -> Vec<Problem> {
    let mut problems = Vec::new();
    for diagnostic in diagnostics {
        let message = diagnostic.message.text(lang);
        if let Some(at) = diagnostic.related.as_ref().filter(|at| at.file == file) {
            problems.push(Problem {
                line: at.line,
                column: None,
                severity: "info",
                message: say!(lang, "code.related", message = message),
            });
        }
        if let Some(at) = diagnostic.location.as_ref().filter(|at| at.file == file) {
            problems.push(Problem {
                line: at.line,
                column: diagnostic.column,
                severity: severity(diagnostic),
                message,
            });
        }
    }
    problems
}

fn severity(diagnostic: &Diagnostic) -> &'static str {
    match diagnostic.severity {
        Severity::Note => "info",
        _ if tone(diagnostic) == "error" => "error",
        _ => "warning",
    }
}

pub fn costs(report: &Report, file: &str, lang: Lang) -> Vec<Cost> {
    let most_busy = line_cost::most_busy(report);
    let own = line_cost::all(report).filter(|cost| cost.location.file == file);
    own.map(|cost| Cost {
        line: cost.location.line,
        busy: format::compact(line_cost::busy(cost)),
        summary: line_cost::summary(cost, lang) + &line_cost::by_pipe(cost),
        bars: line_cost::bars(cost, most_busy).collect(),
    })
    .collect()
}
