//! The strip that answers the two questions: is the kernel right, and how fast is it?

use std::cmp::Ordering;

use ascope_case::description::Role;
use ascope_case::{Code, Lang, Report, SelfCheck, Severity, Status, Timing, field, grouped};
use yew::prelude::*;

use crate::browser;
use crate::console::exit_code;
use crate::cycles::cores;
use crate::editor::{self, Edit, EditorHandle};
use crate::engine::Run;
use crate::format;
use crate::standing::Standing;
use crate::widgets::{Icon, icon_button};
use crate::words::say;

/// A sum that cancels to near zero is off by more ulps than this, however good the kernel is.
const MOST_TELLING_ULP: f64 = 256.0;

/// It gives a verdict only for the case on screen. Otherwise it says why there is none.
pub struct Strip<'a> {
    pub standing: &'a Standing,
    /// The last run, which may be that of an earlier case.
    pub run: Option<&'a Run>,
    pub cycles_before: Option<u64>,
    pub editor: &'a EditorHandle,
}

impl Strip<'_> {
    pub fn view(&self, lang: Lang) -> Html {
        let current = self.run.filter(|_| *self.standing == Standing::Current);
        let status = current.map_or_else(|| self.no_verdict(lang), |run| self.verdict(run, lang));
        let shown = self.run.filter(|_| self.standing.reason().is_none());
        let timing = shown.and_then(|run| run.report.timing.as_ref());
        let before = self.cycles_before.filter(|_| current.is_some());
        html! {
            <section class="verdict" aria-label={say!(lang, "verdict.title")}>
                <div class="verdict-status" aria-live="polite">{ status }</div>
                { timing.map(|timing| figures(timing, before, lang)).unwrap_or_default() }
                { shown.map(|run| outcome(&run.report, lang)).unwrap_or_default() }
            </section>
        }
    }

    fn verdict(&self, run: &Run, lang: Lang) -> Html {
        let qualifiers = run.report.qualifiers().into_iter().map(|it| it.text(lang));
        let words: Vec<_> = [values(run, lang)].into_iter().chain(qualifiers).collect();
        let check = editor::setter(self.editor.dispatcher(), field::MODE);
        html! {
            <>
                <strong class={classes!("badge", tone(run.report.status()))}>{ label(&run.report, lang) }</strong>
                <p>
                    { words.join(" · ") }
                    if run.job.case.timing_only {
                        { " " }
                        <button class="link" onclick={check.reform(|_| field::FULL.to_owned())}>{ say!(lang, "verdict.check") }</button>
                    }
                </p>
            </>
        }
    }

    fn no_verdict(&self, lang: Lang) -> Html {
        let standing = self.standing;
        let editor = self.editor.dispatcher();
        let resume = Callback::from(move |_| editor.dispatch(Edit::Resume));
        // The form announces its own errors.
        let is_in_form = (matches!(standing, Standing::Invalid(_)) && !browser::is_embedded())
            || self.editor.pending_files.values().any(|it| it.is_refused());
        let has_case = self.editor.owns_address || !browser::is_embedded();
        let can_resume = matches!(standing, Standing::NotOpened(_)) && has_case;
        let (tone, words) = match (standing.reason(), self.run) {
            (Some(why), _) => {
                let role = (!is_in_form).then_some("alert");
                ("caution", html! { <p class="failure" {role}>{ why }</p> })
            }
            (None, Some(_)) => (
                "neutral",
                html! { <p class="hint">{ say!(lang, "standing.earlier") }</p> },
            ),
            (None, None) => (
                "neutral",
                html! { <p class="hint">{ standing.text(lang) }</p> },
            ),
        };
        html! {
            <>
                <strong class={classes!("badge", "pending", tone)}>{ standing.badge(lang) }</strong>
                { words }
                if can_resume {
                    { icon_button(Icon::Close, say!(lang, "page.close"), resume) }
                }
            </>
        }
    }
}

/// How the run ended, and for one that is not wrong, what holds it back.
fn outcome(report: &Report, lang: Lang) -> Html {
    let sound = (report.timing.as_ref()).filter(|_| report.status() >= Status::Unchecked);
    let bound = sound.map(|timing| timing.bound().text(lang));
    let stop = report.stop.as_ref().map(|stop| stop.place().text(lang));
    let lines = [bound, stop, exit_code(report, lang)].into_iter().flatten();
    lines
        .map(|line| html! { <p class="verdict-bound">{ line }</p> })
        .collect()
}

/// The status with the first error or the cycles, as text that only a style sheet draws, so that a
/// search of the page does not find it twice.
pub fn brief(run: &Run, lang: Lang) -> Html {
    let cycles = run.report.timing.as_ref().map(|it| grouped(it.cycles));
    let cycles = cycles.map(|cycles| say!(lang, "sweep.point", cycles = cycles));
    let error = (run.report.diagnostics.iter()).find(|it| it.severity == Severity::Error);
    let detail = error.map(|error| error.message.text(lang)).or(cycles);
    html! {
        <p>
            <strong class={tone(run.report.status())} data-text={label(&run.report, lang)} />
            <span data-text={detail} />
        </p>
    }
}

pub fn reveal() {
    if let Ok(Some(stage)) = gloo_utils::document().query_selector(".stage") {
        stage.set_scroll_top(0);
        stage.scroll_into_view();
    }
}

fn label(report: &Report, lang: Lang) -> String {
    match report.status() {
        Status::Fault if has(report, Code::CompileError) => say!(lang, "verdict.compile-fault"),
        status => status.label().text(lang),
    }
}

fn has(report: &Report, code: Code) -> bool {
    report.diagnostics.iter().any(|found| found.code == code)
}

pub fn status_label(status: Status, lang: Lang) -> Html {
    html! { <strong class={classes!("status", tone(status))}>{ status.label().text(lang) }</strong> }
}

/// A kernel that ascope cannot judge is never painted like one that is wrong.
const fn tone(status: Status) -> &'static str {
    match status {
        Status::Pass => "good",
        Status::Wrong | Status::Fault => "bad",
        Status::Limit | Status::Unsupported => "caution",
        Status::Unchecked => "neutral",
    }
}

/// Whether the values match, which is told apart from any hazard.
fn values(run: &Run, lang: Lang) -> String {
    let report = &run.report;
    let elements: u64 = report.accuracies().map(|found| found.elements).sum();
    let mismatches: u64 = report.accuracies().map(|found| found.mismatches).sum();
    let errors = report.accuracies().map(|found| found.max_ulp);
    let case = &run.job.case;
    let is_faulty = report.status() == Status::Fault;
    let mut tensors = report.description.tensors.iter();
    let can_be_checked = !is_faulty && tensors.any(|it| it.role != Role::Golden);
    match errors.reduce(f64::max) {
        None if report.self_check == Some(SelfCheck::Passed) && is_faulty => {
            say!(lang, "verdict.matches-by-luck")
        }
        None if report.self_check == Some(SelfCheck::Passed) => say!(lang, "verdict.self-passed"),
        None if matches!(report.self_check, Some(SelfCheck::Failed { .. })) => {
            say!(lang, "verdict.self-failed")
        }
        None if report.timing.is_some() && case.timing_only => say!(lang, "verdict.timing-only"),
        None if report.timing.is_some() && can_be_checked => say!(lang, "verdict.no-reference"),
        None if report.timing.is_some() => say!(lang, "verdict.not-compared"),
        None if has(report, Code::CompileError) => say!(lang, "verdict.not-compiled"),
        // Source may also have run out of steps.
        None if report.status() == Status::Limit && case.source().is_none() => {
            say!(lang, "verdict.too-large")
        }
        None => say!(lang, "verdict.unfinished"),
        Some(_) if mismatches == 0 && is_faulty => say!(lang, "verdict.matches-by-luck"),
        Some(ulp) if mismatches == 0 && ulp > MOST_TELLING_ULP => {
            let errors = report.accuracies().map(|found| found.max_abs);
            let error = format::significant(errors.fold(0.0, f64::max), 2);
            say!(lang, "verdict.within-absolute", error = error)
        }
        Some(ulp) if mismatches == 0 => {
            say!(lang, "verdict.within", ulp = format::significant(ulp, 2))
        }
        Some(_) => say!(
            lang,
            "verdict.mismatches",
            count = grouped(mismatches),
            elements = grouped(elements),
        ),
    }
}

fn figures(timing: &Timing, cycles_before: Option<u64>, lang: Lang) -> Html {
    let figure = |name: &'static str, label: String, value: String| {
        html! { <div><dt>{ label }</dt><dd data-figure={name}>{ value }</dd></div> }
    };
    let time = format::duration(timing.time_us());
    let roof = format::percent(timing.memory_roof.share);
    html! {
        <dl class="figures">
            { figure("cycles", say!(lang, "verdict.cycles"), grouped(timing.cycles)) }
            { cycles_before.and_then(|before| change(before, timing.cycles, lang)) }
            { figure("time", say!(lang, "verdict.time"), time) }
            { figure("roof", say!(lang, "verdict.roof"), roof) }
            { figure("cores", say!(lang, "verdict.cores"), core_count(timing)) }
        </dl>
    }
}

/// What the last edit did to the cycles.
fn change(before: u64, now: u64, lang: Lang) -> Option<Html> {
    let (sign, tone) = match now.cmp(&before) {
        Ordering::Less => ('−', "good"),
        Ordering::Greater => ('+', "bad"),
        Ordering::Equal => return None,
    };
    let share = format::percent(now.abs_diff(before) as f64 / before as f64);
    Some(html! {
        <div title={say!(lang, "verdict.cycles-before", cycles = grouped(before))}>
            <dt>{ say!(lang, "verdict.change") }</dt>
            <dd class={classes!("change", tone)} data-figure="change">{ format!("{sign}{share}") }</dd>
        </div>
    })
}

/// The kinds are named only where there is a cube core.
fn core_count(timing: &Timing) -> String {
    if !cores::has_cube(&timing.cores) {
        return timing.cores.len().to_string();
    }
    let counts = cores::KINDS.into_iter().filter_map(|kind| {
        let count = cores::of_kind(&timing.cores, kind).len();
        (count > 0).then(|| format!("{count} {}", kind.name()))
    });
    counts.collect::<Vec<_>>().join(" + ")
}
