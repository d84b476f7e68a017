//! What `ascope judge` prints for a reader.

use ascope_case::Diagnostic;
use ascope_case::judge::{SearchReport, Verdict, prof_sum};
use rust_i18n::t;

use super::JudgedCase;
use crate::lang;

const HAZARDS_SHOWN: usize = 5;

pub fn explanation(number: usize, judged: &JudgedCase) -> String {
    let judgement = &judged.judgement;
    let mut lines = vec![format!("[{number}] {}", judged.row.text)];
    lines.extend(judgement.reasons.iter().map(|it| it.text(lang())));
    lines.extend(judgement.cause.iter().map(diagnostic));
    lines.extend(judgement.hazards.iter().take(HAZARDS_SHOWN).map(diagnostic));
    if let Some(count @ 1..) = judgement.hazards.len().checked_sub(HAZARDS_SHOWN) {
        lines.push(t!("judge.more-hazards", count = count).into());
    }
    lines.extend(judged.link.clone());
    lines.join("\n    ") + "\n"
}

/// In the contests' own format, with the qualifiers and the hazards' codes after each verdict.
pub fn scoreboard(all: &[JudgedCase]) -> String {
    let mut lines: Vec<_> = (1..)
        .zip(all)
        .map(|(number, it)| score(number, it))
        .collect();
    let judgements = || all.iter().map(|it| &it.judgement);
    let sum = prof_sum(judgements()).map(|sum| format!("{sum:.2}"));
    let passed = judgements()
        .filter(|it| it.verdict == Verdict::Pass)
        .count();
    let none = || t!("judge.no-sum", passed = passed, cases = all.len()).into();
    lines.push(format!("prof_sum: {}", sum.unwrap_or_else(none)));
    lines.join("\n")
}

fn score(number: usize, judged: &JudgedCase) -> String {
    let judgement = &judged.judgement;
    let mut line = format!("Case{number}: {}", judgement.verdict.label().text(lang()));
    if let (Verdict::Pass | Verdict::NotChecked, Some(time)) =
        (judgement.verdict, judgement.time_us)
    {
        line += &format!(", Result: {time:.2}");
    }
    let qualifiers: Vec<_> = judgement
        .qualifiers
        .iter()
        .map(|it| it.text(lang()))
        .collect();
    if !qualifiers.is_empty() {
        line += &format!("  ({})", qualifiers.join("; "));
    }
    let mut tags: Vec<String> = Vec::new();
    for hazard in &judgement.hazards {
        if !tags.contains(&tag(hazard)) {
            tags.push(tag(hazard));
        }
    }
    if !tags.is_empty() {
        line += &format!("  {}", tags.join(" "));
    }
    line
}

pub fn search(report: &SearchReport, link: Option<String>) -> String {
    let mut lines = Vec::new();
    if let Some(found) = &report.found {
        lines.push(t!("judge.failing-case", case = found.row.text).into());
        let findings = found.error.iter().map(diagnostic);
        let findings = findings.chain(found.wrong_values.iter().map(|it| it.text(lang())));
        lines.extend(findings.chain(link).map(|line| format!("    {line}")));
    }
    lines.extend(report.sentences(lang()));
    lines.join("\n")
}

fn tag(found: &Diagnostic) -> String {
    let severity = found.severity.label().text(lang());
    format!("{severity}[{}]", found.code.name())
}

fn diagnostic(found: &Diagnostic) -> String {
    let mut text = format!("{}: {}", tag(found), found.message.text(lang()));
    for location in found.location.iter().chain(&found.related) {
        text += &format!("\n      --> {location}");
    }
    text
}
