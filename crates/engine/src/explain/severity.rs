//! Findings whose severity depends on how the rest of the run went.

use ascope_case::{Code, Diagnostic, Message, Report, Severity, Status};

/// Harmless in many kernels, but the likeliest cause of a wrong result that has no other.
const LIKELY_CAUSES: [&str; 2] = ["ub.read-past-buffer", "queue.used-after-free"];
/// Seldom harmless, and then the cause of whatever else goes wrong.
const ROOT_CAUSES: [&str; 4] = [
    "host.copy-too-long",
    "device.second-pipe",
    "host.signature-order",
    "host.set-late",
];
/// They do the same on every run, so results that match show that they did no harm.
const DROPPED_TAILS: [&str; 2] = ["copy.truncated", "compare.truncated"];

pub fn settle(report: &mut Report) {
    blame_uses_after_free(&mut report.diagnostics);
    let (outputs, found) = (&report.outputs, &mut report.diagnostics);
    let all_match = !outputs.is_empty()
        && (outputs.iter()).all(|it| it.accuracy.as_ref().is_some_and(|it| it.mismatches == 0));
    let is_garbage_read = |it: &Diagnostic| it.code == Code::Uninitialized;
    if all_match && !found.iter().any(is_garbage_read) {
        set(found, &DROPPED_TAILS, Severity::Warning, "effect.none");
    }
    match report.status() {
        Status::Wrong | Status::Fault => {
            set(
                &mut report.diagnostics,
                &ROOT_CAUSES,
                Severity::Error,
                "effect.likely",
            );
            // They come first, as the rest follows from them.
            (report.diagnostics).sort_by_key(|it| !ROOT_CAUSES.contains(&it.message.legacy_key()));
        }
        // Working kernels have fields to spare.
        _ => (report.diagnostics).retain(|it| it.message.legacy_key() != "host.never-set"),
    }
    if report.status() == Status::Wrong {
        set(
            &mut report.diagnostics,
            &LIKELY_CAUSES,
            Severity::Error,
            "effect.likely",
        );
    }
}

fn set(found: &mut [Diagnostic], keys: &[&str], severity: Severity, reason: &str) {
    for found in found
        .iter_mut()
        .filter(|it| keys.contains(&it.message.legacy_key()))
    {
        found.severity = severity;
        found.message.push(Message::new(reason));
    }
}

/// A use after FreeTensor does harm where it races with the buffer's next use.
fn blame_uses_after_free(found: &mut [Diagnostic]) {
    let races = found
        .iter()
        .filter(|it| (it.code, it.severity) == (Code::Race, Severity::Error));
    let lines: Vec<_> = races
        .flat_map(|it| [it.location.clone(), it.related.clone()])
        .collect();
    for found in found {
        if found.message.legacy_key() == "queue.used-after-free" && lines.contains(&found.location)
        {
            found.severity = Severity::Error;
        }
    }
}
