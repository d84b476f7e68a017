//! The lines of one file, with cycles in the margin.

use std::collections::BTreeMap;

use ascope_case::{Lang, LineCost, Report, SourceFile};
use yew::prelude::*;

use super::highlight;
use crate::cycles::line_cost;
use crate::diagnostics::{headline, tone};
use crate::mark::Mark;
use crate::words::say;

pub struct Listing<'a> {
    report: &'a Report,
    file: &'a SourceFile,
    costs: BTreeMap<u32, &'a LineCost>,
    most_busy: u64,
    marked: Option<u32>,
    on_mark: &'a Callback<Option<Mark>>,
    lang: Lang,
}

impl<'a> Listing<'a> {
    pub fn new(
        report: &'a Report,
        file: &'a SourceFile,
        marked: Option<u32>,
        on_mark: &'a Callback<Option<Mark>>,
        lang: Lang,
    ) -> Self {
        let own = line_cost::all(report).filter(|cost| cost.location.file == file.name);
        Self {
            report,
            file,
            costs: own.map(|cost| (cost.location.line, cost)).collect(),
            most_busy: line_cost::most_busy(report),
            marked,
            on_mark,
            lang,
        }
    }

    pub fn view(&self) -> Html {
        let lang = self.lang;
        html! {
            <div class="lines">
                <div class="line heading">
                    <span class="cost">
                        <span class="busy">{ say!(lang, "source.busy") }</span>
                        <span class="waited">{ say!(lang, "source.waited") }</span>
                    </span>
                    <span class="line-number" />
                    <span>{ say!(lang, "source.explained") }</span>
                </div>
                for (number, text) in (1..).zip(self.file.text.lines()) {
                    { self.line(number, text) }
                    { self.diagnostics(number) }
                }
            </div>
        }
    }

    fn line(&self, number: u32, text: &str) -> Html {
        let cost = self.costs.get(&number);
        let is_marked = self.marked == Some(number);
        // The whole row takes the click. The button in its margin is there for the keyboard.
        let onclick = cost.map(|cost| {
            let location = cost.location.clone();
            let toggled = move |_| (!is_marked).then(|| Mark::new(location.clone()));
            self.on_mark.reform(toggled)
        });
        let class = classes!("line", cost.map(|_| "ran"), is_marked.then_some("marked"));
        html! {
            <div {class} data-line={number.to_string()} {onclick}>
                if let Some(cost) = cost {
                    { self.margin(cost, is_marked) }
                } else {
                    <span class="cost" />
                }
                <span class="line-number">{ number }</span>
                <code>
                    for (class, piece) in highlight::pieces(text) {
                        <span {class}>{ piece }</span>
                    }
                </code>
            </div>
        }
    }

    fn margin(&self, cost: &LineCost, is_marked: bool) -> Html {
        let bars = line_cost::bars(cost, self.most_busy).map(|(colour, width)| {
            html! { <i style={format!("width:{width:.2}%;background:var({colour})")} /> }
        });
        let summary = line_cost::summary(cost, self.lang);
        let title = summary.clone() + &line_cost::by_pipe(cost);
        html! {
            <button class="cost" {title} aria-label={summary} aria-pressed={is_marked.to_string()}>
                <span class="bar">{ for bars }</span>
                <span class="busy">{ line_cost::figure(line_cost::busy(cost)) }</span>
                <span class="waited">{ line_cost::figure(cost.waited) }</span>
            </button>
        }
    }

    fn diagnostics(&self, line: u32) -> Html {
        let here = self.report.diagnostics.iter().filter(|diagnostic| {
            let location = diagnostic.location.as_ref();
            location.is_some_and(|at| at.line == line && at.file == self.file.name)
        });
        let notes = here.map(|diagnostic| {
            let class = classes!("diagnostic", tone(diagnostic));
            html! { <div {class}>{ headline(diagnostic, self.lang) }</div> }
        });
        notes.collect()
    }
}
