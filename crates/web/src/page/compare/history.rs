//! The cycles of each run so far, with what was changed for it.

use std::iter;
use std::rc::Rc;

use ascope_case::{Draft, Lang, Status, grouped};
use yew::prelude::*;

use super::changes::changes;
use super::state::HistoryEntry;
use crate::editor::{EditorProxy, Opening};
use crate::plot::{Point, Points, Series};
use crate::verdict::status_label;
use crate::widgets;
use crate::words::say;

const HEIGHT: f64 = 170.0;
const CHANGES_NAMED: usize = 3;

pub fn panel(history: &[Rc<HistoryEntry>], proxy: &EditorProxy, lang: Lang) -> Html {
    let earlier = iter::once(None).chain(history.iter().map(Some));
    let edits: Vec<_> = history
        .iter()
        .zip(earlier)
        .map(|(it, before)| edit(before, it, lang))
        .collect();
    let (entries, proxy) = (history.to_vec(), proxy.clone());
    let on_pick = Callback::from(move |place: usize| {
        let job = &entries[place].job;
        let mut draft = Draft::from(&job.case);
        draft.release_defaults(&proxy.catalog);
        proxy.open(Opening::Case(draft, job.files.clone()));
    });
    let point = |(place, entry): (usize, &Rc<HistoryEntry>)| Point {
        id: place,
        place,
        y: entry.cycles as f64,
        is_bad: entry.status < Status::Unchecked,
        is_best: false,
        about: [
            edits[place].clone(),
            say!(lang, "sweep.point", cycles = grouped(entry.cycles)),
        ],
    };
    let series = vec![Series {
        name: String::new(),
        points: history.iter().enumerate().map(point).collect(),
    }];
    let places: Vec<_> = history
        .iter()
        .map(|entry| entry.number.to_string())
        .collect();
    let rows = history.iter().enumerate().rev();
    let rows = rows.map(|(place, it)| row(it, &edits[place], on_pick.reform(move |_| place), lang));
    let names = [
        say!(lang, "history.run"),
        say!(lang, "history.edit"),
        say!(lang, "verdict.title"),
        say!(lang, "verdict.cycles"),
    ];
    let body = html! {
        <>
            <div class="panel-body">
                <Points caption={say!(lang, "verdict.cycles")} {places} {series} height={HEIGHT} chosen={history.len().checked_sub(1)} on_pick={&on_pick} />
                <p class="axis-title">{ say!(lang, "history.run") }</p>
            </div>
            { widgets::long_table(names.into(), rows.collect()) }
        </>
    };
    let aside = html! { <p class="hint">{ say!(lang, "history.about") }</p> };
    widgets::panel("history", say!(lang, "history.title"), aside, body)
}

fn edit(before: Option<&Rc<HistoryEntry>>, entry: &HistoryEntry, lang: Lang) -> String {
    let Some(before) = before else {
        return say!(lang, "history.first");
    };
    let changes = changes([&before.full_job, &entry.full_job]);
    let named = changes.iter().take(CHANGES_NAMED);
    let named = named.map(|change| format!("{} → {}", change.name, change.values[1]));
    let more = (changes.len() > CHANGES_NAMED || changes.is_empty()).then(|| "…".to_owned());
    named.chain(more).collect::<Vec<_>>().join("; ")
}

fn row(entry: &HistoryEntry, edit: &str, onclick: Callback<MouseEvent>, lang: Lang) -> Html {
    html! {
        <tr key={entry.number}>
            <th scope="row">{ entry.number }</th>
            <td><button class="location" title={say!(lang, "judge.open")} {onclick}>{ edit }</button></td>
            <td>{ status_label(entry.status, lang) }</td>
            <td>{ grouped(entry.cycles) }</td>
        </tr>
    }
}
