//! A sweep's points as rows of a table, each of which opens as a case.

use std::rc::Rc;

use ascope_case::sweep::Measurement;
use ascope_case::{Lang, Status, grouped};
use yew::prelude::*;

use super::round::Round;
use crate::editor::{EditorProxy, Opening};
use crate::format;
use crate::verdict::status_label;
use crate::widgets::long_table;
use crate::words::say;

pub struct Opener {
    pub open: Callback<usize>,
    /// The point that the form has.
    pub chosen: Option<usize>,
}

impl Opener {
    pub fn new(round: &Rc<Round>, proxy: &EditorProxy) -> Self {
        let chosen = round.point_of(proxy);
        let (round, proxy) = (round.clone(), proxy.clone());
        let open = Callback::from(move |point| {
            let catalog = &proxy.catalog;
            let draft = round.sweep.draft(catalog, point);
            let case = catalog.resolve(&draft).ok();
            round
                .opened
                .borrow_mut()
                .extend(case.map(|case| (point, case)));
            proxy.open(Opening::Case(draft, round.base.files.clone()));
        });
        Self { open, chosen }
    }
}

pub fn table(
    round: &Round,
    points: impl Iterator<Item = usize>,
    opener: &Opener,
    lang: Lang,
) -> Html {
    let measurements = round.measurements.borrow();
    let has_errors = measurements.iter().flatten().any(|it| it.max_abs.is_some());
    let quickest = round.quickest();
    let rows = points.map(|point| {
        let (measure, is_chosen) = (measurements[point].as_ref(), opener.chosen == Some(point));
        html! {
            <tr key={point}>
                <th scope="row">
                    <button class="location" title={say!(lang, "judge.open")} aria-current={is_chosen.then_some("true")} onclick={opener.open.reform(move |_| point)}>
                        { round.sweep.settings(point) }
                    </button>
                    if quickest == Some(point) {
                        <small class="tag">{ say!(lang, "sweep.quickest") }</small>
                    }
                </th>
                { cells(measure, has_errors, lang) }
            </tr>
        }
    });
    let names = [
        say!(lang, "sweep.setting"),
        say!(lang, "verdict.cycles"),
        say!(lang, "verdict.time"),
    ];
    let checked = has_errors.then(|| [say!(lang, "sweep.error"), say!(lang, "verdict.title")]);
    long_table(
        names
            .into_iter()
            .chain(checked.into_iter().flatten())
            .collect(),
        rows.collect(),
    )
}

fn cells(measure: Option<&Measurement>, has_errors: bool, lang: Lang) -> Html {
    let colspan = if has_errors { "4" } else { "2" };
    let Some(measure) = measure else {
        return html! { <td {colspan} class="hint">{ "–" }</td> };
    };
    let is_told = |status| has_errors || status >= Status::Unchecked;
    let (Some(cycles), Some(status)) = (measure.cycles, measure.status.filter(|it| is_told(*it)))
    else {
        let problem = measure.problem.as_ref().map(|problem| problem.text(lang));
        return html! { <td {colspan} class="problem">{ problem }</td> };
    };
    html! {
        <>
            <td>{ grouped(cycles) }</td>
            <td>{ measure.time_us.map(format::duration) }</td>
            if has_errors {
                <td>{ measure.max_abs.map(|error| format::significant(error, 2)) }</td>
                <td>{ status_label(status, lang) }</td>
            }
        </>
    }
}
