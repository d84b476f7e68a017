//! The rows of the list, each with its verdict once it has one.

use ascope_case::judge::{Judgement, TestCase, Verdict, prof_sum};
use ascope_case::{Diagnostic, Lang, Progress};
use yew::prelude::*;

use super::base_case::BaseCase;
use super::round::Judging;
use crate::diagnostics::tone;
use crate::engine::Failure;
use crate::widgets::{self, start_or_stop};
use crate::words::say;

/// The rest are named by their codes. Opening the row shows them all.
const HAZARDS_SPELLED_OUT: usize = 2;

enum RowState<'a> {
    Waiting,
    Running(Option<Progress>),
    Done(&'a Result<Judgement, Failure>),
}

pub fn panel(judging: &Judging, base_case: &BaseCase, lang: Lang) -> Html {
    let rows = judging
        .test_list()
        .and_then(|test_list| test_list.rows.as_ref().ok());
    let is_refused = judging.is_expanded() && judging.test_list().is_some() && rows.is_none();
    let can_start = base_case.is_valid() && !is_refused && judging.limit_us().is_ok();
    let label = say!(lang, "judge.start");
    let aside = html! {
        <>
            <p class="hint" role="status">{ status(judging, base_case, rows.map_or(0, Vec::len), lang) }</p>
            { start_or_stop(label, judging.is_running(), can_start, &judging.toggle, lang) }
        </>
    };
    let body = match (rows, judging.expansion.as_ref().map(|it| &it.test_list)) {
        (Some(rows), _) => table(rows, judging, base_case, lang),
        (None, Some(Ok(_))) => html! { <p class="empty">{ say!(lang, "judge.mend-list") }</p> },
        (None, Some(Err(failure))) => {
            html! { <p class="empty" role="alert">{ failure.text(lang) }</p> }
        }
        (None, None) => {
            html! { <p class="empty" aria-busy="true">{ say!(lang, "run.starting") }</p> }
        }
    };
    widgets::panel("verdicts", say!(lang, "judge.verdicts"), aside, body)
}

fn is_outdated(judging: &Judging, base_case: &BaseCase) -> bool {
    judging.is_outdated() || !base_case.is_valid()
}

fn status(judging: &Judging, base_case: &BaseCase, cases: usize, lang: Lang) -> String {
    let Some(round) = &judging.round else {
        return String::new();
    };
    let done = round.results.len();
    if is_outdated(judging, base_case) {
        say!(lang, "judge.outdated")
    } else if round.is_running {
        say!(
            lang,
            "judge.running",
            number = cases.min(done + 1),
            cases = cases
        )
    } else if done < cases {
        say!(lang, "judge.stopped")
    } else {
        let judgements = round.results.iter().filter_map(|it| it.1.as_ref().ok());
        let passed = judgements.filter(|it| it.verdict == Verdict::Pass).count();
        say!(lang, "judge.passed", passed = passed, cases = cases)
    }
}

fn table(rows: &[TestCase], judging: &Judging, base_case: &BaseCase, lang: Lang) -> Html {
    let state = |(place, row): (usize, &TestCase)| {
        let round = judging.round.as_ref()?;
        match round.results.get(place) {
            Some(result) => (result.0 == row.text).then_some(RowState::Done(&result.1)),
            None => (judging.is_running() && place == round.results.len())
                .then_some(RowState::Running(round.progress)),
        }
    };
    let states = rows.iter().enumerate().map(state);
    let states: Vec<_> = states.map(|it| it.unwrap_or(RowState::Waiting)).collect();
    let bodies = (1..).zip(rows).zip(&states);
    let bodies = bodies.map(|((number, row), it)| body(number, row, it, base_case, lang));
    html! {
        <table class={classes!(is_outdated(judging, base_case).then_some("outdated"))} aria-busy={(!judging.is_expanded()).to_string()}>
            <thead>
                <tr>
                    <th scope="col">{ say!(lang, "judge.case") }</th>
                    <th scope="col">{ say!(lang, "judge.inputs") }</th>
                    <th scope="col">{ say!(lang, "judge.verdict") }</th>
                    <th scope="col" class="time">{ say!(lang, "judge.time") }</th>
                </tr>
            </thead>
            { for bodies }
            { footer(&states, lang) }
        </table>
    }
}

fn body(number: u32, row: &TestCase, state: &RowState, base_case: &BaseCase, lang: Lang) -> Html {
    let time_us = state.judgement().and_then(|it| it.time_us);
    let details = details(state, lang);
    html! {
        <tbody>
            <tr>
                <th scope="row">{ format!("Case{number}") }</th>
                <td>{ base_case.opener(row, say!(lang, "judge.open")) }</td>
                <td class="ruling">{ ruling(state, lang) }</td>
                <td class="time">{ time_us.map(|time| format!("{time:.2}")) }</td>
            </tr>
            if !details.is_empty() {
                <tr class="details"><td /><td colspan="3">{ for details }</td></tr>
            }
        </tbody>
    }
}

fn ruling(state: &RowState, lang: Lang) -> Html {
    let verdict = match state {
        RowState::Waiting => return html! { <span class="hint">{ "–" }</span> },
        RowState::Running(progress) => {
            let value = progress.map(|it| it.fraction.to_string());
            let title = progress.map(|it| it.stage.label().text(lang));
            return html! { <progress aria-label={say!(lang, "run.progress")} {title} {value} /> };
        }
        RowState::Done(Ok(judgement)) => judgement.verdict,
        RowState::Done(Err(_)) => Verdict::NotRun,
    };
    let tone = match verdict {
        Verdict::Pass => "good",
        Verdict::HasErrors | Verdict::WrongAnswer | Verdict::RunFailed => "bad",
        Verdict::NotChecked => "neutral",
        Verdict::NotRun => "caution",
    };
    html! { <strong class={tone}>{ verdict.label().text(lang) }</strong> }
}

fn details(state: &RowState, lang: Lang) -> Vec<Html> {
    let judgement = match state {
        RowState::Done(Ok(judgement)) => judgement,
        RowState::Done(Err(failure)) => return vec![html! { <p>{ failure.text(lang) }</p> }],
        _ => return Vec::new(),
    };
    let reasons = judgement.qualifiers.iter().chain(&judgement.reasons);
    let mut details: Vec<_> = reasons
        .map(|it| html! { <p>{ it.text(lang) }</p> })
        .collect();
    details.extend(judgement.cause.iter().map(|it| finding(it, true, lang)));
    let hazards = judgement.hazards.iter().enumerate();
    details.extend(hazards.map(|(place, it)| finding(it, place < HAZARDS_SPELLED_OUT, lang)));
    details
}

pub fn finding(found: &Diagnostic, is_spelled_out: bool, lang: Lang) -> Html {
    html! {
        <p class={classes!("finding-line", tone(found))}>
            <strong>{ found.severity.label().text(lang) }</strong>
            <code>{ found.code.name() }</code>
            if let Some(location) = &found.location {
                <code class="place">{ location.to_string() }</code>
            }
            if is_spelled_out {
                { found.message.text(lang) }
            }
        </p>
    }
}

fn footer(states: &[RowState], lang: Lang) -> Html {
    let judgements: Option<Vec<_>> = states.iter().map(RowState::judgement).collect();
    let sum = judgements.and_then(prof_sum);
    html! {
        <tfoot>
            <tr>
                <th scope="row">{ "prof_sum" }</th>
                <td colspan="2" class="hint">{ say!(lang, "judge.sum-help") }</td>
                <td class="time" data-figure="prof-sum">{ sum.map_or("–".to_owned(), |sum| format!("{sum:.2}")) }</td>
            </tr>
        </tfoot>
    }
}

impl<'a> RowState<'a> {
    fn judgement(&self) -> Option<&'a Judgement> {
        match self {
            Self::Done(result) => result.as_ref().ok(),
            _ => None,
        }
    }
}
