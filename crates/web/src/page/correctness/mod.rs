//! The Correctness tab: how each output compares with its reference, and who wrote an element.

mod histogram;
mod map;
mod worst;
mod writer;

use std::cell::Cell;
use std::rc::Rc;

use ascope_case::{Accuracy, Lang, Location, Output, grouped};
use yew::prelude::*;

use self::map::ErrorGrid;
use self::writer::LastWriter;
use crate::engine::Run;
use crate::format;
use crate::preferences::use_lang;
use crate::widgets::{fact, panel};
use crate::words::say;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub run: Rc<Run>,
    pub on_show: Callback<Location>,
}

#[component]
pub fn Correctness(props: &Props) -> Html {
    let lang = use_lang();
    let Props { run, on_show } = props;
    let outputs = run.report.outputs.iter().enumerate();
    let compared: Vec<_> = outputs
        .filter(|(_, output)| output.accuracy.is_some())
        .map(|(index, _)| html! { <Comparison of={Compared { run: run.clone(), index }} {on_show} /> })
        .collect();
    match (compared.is_empty(), run.report.timing.is_some()) {
        (false, _) => compared.into_iter().collect(),
        (true, true) => html! { <p class="empty">{ say!(lang, "correctness.timing-only") }</p> },
        (true, false) => html! { <p class="empty">{ say!(lang, "correctness.unfinished") }</p> },
    }
}

/// An output of a run that was compared with its reference.
#[derive(Clone, PartialEq)]
struct Compared {
    run: Rc<Run>,
    index: usize,
}

impl Compared {
    fn output(&self) -> &Output {
        &self.run.report.outputs[self.index]
    }

    fn accuracy(&self) -> &Accuracy {
        let accuracy = self.output().accuracy.as_ref();
        accuracy.expect("outputs without one are filtered out")
    }

    /// An element as it is written in Python, such as `y[3, 17]`.
    fn element_name(&self, position: u64) -> String {
        let Output { name, spec, .. } = self.output();
        match spec.shape.rank() {
            0 => name.clone(),
            _ => format!("{name}{:?}", spec.shape.unravel(position)),
        }
    }
}

#[derive(PartialEq, Properties)]
struct ComparisonProps {
    of: Compared,
    on_show: Callback<Location>,
}

#[component]
fn Comparison(props: &ComparisonProps) -> Html {
    let lang = use_lang();
    let ComparisonProps { of, on_show } = props;
    // Finding a writer costs a whole run, so a choice does not carry over to the next one.
    let choice = use_memo(of.clone(), |_| Cell::new(None));
    let chosen = choice.get();
    let redraw = use_force_update();
    let on_choose = Callback::from(move |position| {
        choice.set(Some(position));
        redraw.force_update();
    });
    html! {
        <div class="correctness">
            { summary(of, lang) }
            { histogram::histogram(of.accuracy(), lang) }
            <ErrorGrid of={of.clone()} {chosen} on_choose={&on_choose} />
            { worst::table(of, chosen, &on_choose, lang) }
            <LastWriter of={of.clone()} {chosen} {on_choose} {on_show} />
        </div>
    }
}

fn summary(of: &Compared, lang: Lang) -> Html {
    let (output, accuracy) = (of.output(), of.accuracy());
    let figure = |value| format::significant(value, 3);
    let (tone, outcome) = match accuracy.mismatches {
        0 => ("good", say!(lang, "correctness.all-match")),
        _ => ("bad", say!(lang, "correctness.some-differ")),
    };
    let tolerance = accuracy.tolerance;
    let rule = say!(
        lang,
        "correctness.rule",
        atol = format::significant(tolerance.atol, 6),
        rtol = format::significant(tolerance.rtol, 6),
    );
    let body = html! {
        <div class="panel-body">
            <p><strong class={tone}>{ outcome }</strong>{ " " }{ rule }</p>
            <dl class="figures">
                { fact(say!(lang, "correctness.elements"), grouped(accuracy.elements)) }
                { fact(say!(lang, "correctness.mismatches"), grouped(accuracy.mismatches)) }
                { fact(say!(lang, "correctness.max-ulp"), figure(accuracy.max_ulp)) }
                { fact(say!(lang, "correctness.max-abs"), figure(accuracy.max_abs)) }
                { fact(say!(lang, "correctness.max-rel"), figure(accuracy.max_rel)) }
                { fact(say!(lang, "correctness.non-finite"), grouped(accuracy.non_finite)) }
            </dl>
        </div>
    };
    let title = say!(lang, "correctness.output", name = output.name);
    let spec = html! { <code class="hint">{ output.spec.to_string() }</code> };
    panel("comparison", title, spec, body)
}
