//! Two runs' figures side by side.

use std::rc::Rc;

use ascope_case::sweep::Measurement;
use ascope_case::{CoreKind, Lang, Pipe, Timing, grouped};
use yew::prelude::*;

use super::changes::{Change, changes};
use crate::cycles::cores::KINDS;
use crate::engine::Run;
use crate::format;
use crate::verdict::status_label;
use crate::widgets::pipe_colour;
use crate::words::say;

pub fn overview(runs: &[Rc<Run>; 2], lang: Lang) -> Html {
    let measures = runs.each_ref().map(|run| Measurement::of(&run.report));
    let figures = |name: String, text: &dyn Fn(&Measurement) -> Option<String>| {
        row(
            name.into(),
            measures
                .each_ref()
                .map(|it| text(it).unwrap_or_else(|| "–".into()).into()),
        )
    };
    let statuses = runs.each_ref().map(|run| {
        let qualifiers = run.report.qualifiers().into_iter();
        html! {
            <>
                { status_label(run.report.status(), lang) }
                { for qualifiers.map(|it| format!(" · {}", it.text(lang))) }
            </>
        }
    });
    let changes = changes(runs.each_ref().map(|run| run.full_job()).each_ref());
    let changed = |Change { name, values }| {
        row(
            html! { <code>{ name }</code> },
            values.map(|it| html! { <code>{ it }</code> }),
        )
    };
    html! {
        <table class="data overview">
            { head(say!(lang, "compare.figure"), None, lang) }
            <tbody>
                { row(say!(lang, "verdict.title").into(), statuses) }
                { figures(say!(lang, "verdict.cycles"), &|it| it.cycles.map(grouped)) }
                { figures(say!(lang, "verdict.time"), &|it| it.time_us.map(format::duration)) }
                { figures(say!(lang, "sweep.error"), &|it| Some(format::significant(it.max_abs?, 2))) }
            </tbody>
            <tbody class="changes">
                if changes.is_empty() {
                    <tr><td colspan="3" class="hint">{ say!(lang, "compare.no-change") }</td></tr>
                }
                { for changes.into_iter().map(changed) }
            </tbody>
        </table>
    }
}

/// Busy time, as a mean over the cores of a kind, for each pipe that either run used.
pub fn pipes(timings: [&Timing; 2], lang: Lang) -> Html {
    let busy_us = |(kind, pipe): (CoreKind, Pipe)| {
        timings.map(|timing| timing.microseconds(timing.mean_busy(kind, pipe).unwrap_or(0.0)))
    };
    let all = KINDS
        .into_iter()
        .flat_map(|kind| kind.pipes().iter().map(move |&pipe| (kind, pipe)));
    let used: Vec<_> = all.filter(|&it| busy_us(it) != [0.0; 2]).collect();
    let longest = used.iter().flat_map(|&it| busy_us(it)).fold(0.0, f64::max);
    let has_cube = used.iter().any(|(kind, _)| *kind == CoreKind::Cube);
    let rows = used.into_iter().map(|(kind, pipe)| {
        let busy = busy_us((kind, pipe));
        html! {
            <tr>
                <th scope="row">{ has_cube.then(|| format!("{} ", kind.name())) }{ pipe.name() }</th>
                { for busy.map(|time| bar(time, longest, pipe)) }
                <td>{ difference(busy[1] - busy[0]) }</td>
            </tr>
        }
    });
    html! {
        <table class="data pipe-differences">
            { head(say!(lang, "compare.busy"), Some(say!(lang, "compare.difference")), lang) }
            <tbody>{ for rows }</tbody>
        </table>
    }
}

fn bar(time_us: f64, longest_us: f64, pipe: Pipe) -> Html {
    let width = time_us / longest_us * 100.0;
    let style = format!("width:{width:.1}%;background:var({})", pipe_colour(pipe));
    html! { <td>{ format::duration(time_us) }<i class="under-bar" {style} /></td> }
}

fn difference(time_us: f64) -> String {
    match time_us {
        0.0 => "0".to_owned(),
        ..0.0 => format!("−{}", format::duration(-time_us)),
        _ => format!("+{}", format::duration(time_us)),
    }
}

fn head(first: String, last: Option<String>, lang: Lang) -> Html {
    let names = [
        first,
        say!(lang, "compare.pinned"),
        say!(lang, "compare.current"),
    ];
    let cells = names
        .into_iter()
        .chain(last)
        .map(|name| html! { <th scope="col">{ name }</th> });
    html! { <thead><tr>{ for cells }</tr></thead> }
}

fn row(name: Html, cells: [Html; 2]) -> Html {
    html! { <tr><th scope="row">{ name }</th>{ for cells.map(|cell| html! { <td>{ cell }</td> }) }</tr> }
}
