//! The lines of one file, with cycles in the margin.

use std::collections::BTreeMap;

use ascope_case::{Lang, LineCost, Pipe, Report, SourceFile, grouped};
use yew::prelude::*;

use super::{costs, highlight};
use crate::cycles::Mark;
use crate::diagnostics::{headline, tone};
use crate::format;
use crate::widgets::pipe_colour;
use crate::words::say;

pub struct Listing<'a> {
    report: &'a Report,
    file: &'a SourceFile,
    costs: BTreeMap<u32, &'a LineCost>,
    /// The busy cycles of the hottest line in any file, which fill a bar.
    most_busy: u64,
    marked: Option<u32>,
    on_mark: &'a Callback<Option<Mark>>,
    lang: Lang,
}

/// A line's busy cycles over all pipes.
pub fn busy(cost: &LineCost) -> u64 {
    cost.busy.iter().sum()
}

impl<'a> Listing<'a> {
    pub fn new(
        report: &'a Report,
        file: &'a SourceFile,
        marked: Option<u32>,
        on_mark: &'a Callback<Option<Mark>>,
        lang: Lang,
    ) -> Self {
        let own = costs(report).filter(|cost| cost.location.file == file.name);
        Self {
            report,
            file,
            costs: own.map(|cost| (cost.location.line, cost)).collect(),
            most_busy: costs(report).map(busy).fold(1, u64::max),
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
        let pipes = Pipe::ALL.into_iter().zip(cost.busy);
        let pipes = pipes.filter(|(_, cycles)| *cycles > 0);
        let bars = pipes.clone().map(|(pipe, cycles)| {
            let width = cycles as f64 / self.most_busy as f64 * 100.0;
            html! { <i style={format!("width:{width:.2}%;background:var({})", pipe_colour(pipe))} /> }
        });
        let by_pipe = pipes.map(|(pipe, cycles)| format!("\n{} {}", pipe.name(), grouped(cycles)));
        let summary = say!(
            self.lang,
            "source.line-cost",
            line = cost.location.line,
            busy = grouped(busy(cost)),
            waited = grouped(cost.waited),
            instructions = grouped(cost.instructions),
        );
        let title = summary.clone() + &by_pipe.collect::<String>();
        let figure = |cycles| (cycles > 0).then(|| format::compact(cycles));
        html! {
            <button class="cost" {title} aria-label={summary} aria-pressed={is_marked.to_string()}>
                <span class="bar">{ for bars }</span>
                <span class="busy">{ figure(busy(cost)) }</span>
                <span class="waited">{ figure(cost.waited) }</span>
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
