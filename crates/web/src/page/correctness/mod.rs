//! The Correctness tab: how each output compares with its reference, and who wrote an element.

mod curve;
mod histogram;
mod map;
mod summary;
mod worst;
mod writer;

use std::rc::Rc;

use ascope_case::{Accuracy, Lang, Output, grouped};
use yew::prelude::*;

use self::curve::FunctionPlot;
use self::map::ErrorGrid;
use self::writer::LastWriter;
use crate::choices::{Choice, segments};
use crate::engine::Run;
use crate::hooks::use_state_for;
use crate::mark::Mark;
use crate::preferences::use_lang;
use crate::words::say;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub run: Rc<Run>,
    pub on_show: Callback<Mark>,
}

#[component]
pub fn Correctness(props: &Props) -> Html {
    let lang = use_lang();
    let Props { run, on_show } = props;
    let picked = use_state_eq(|| None::<String>);
    let outputs = run.report.outputs.iter().enumerate();
    let compared: Vec<_> = outputs
        .filter(|(_, output)| output.accuracy.is_some())
        .map(|(index, _)| ComparedOutput {
            run: run.clone(),
            index,
        })
        .collect();
    let named = (compared.iter()).find(|of| Some(&of.output().name) == picked.as_ref());
    let wrong = compared.iter().find(|of| of.accuracy().mismatches > 0);
    let Some(of) = named.or(wrong).or(compared.first()) else {
        let why = match run.report.timing {
            Some(_) if run.job.case.timing_only => say!(lang, "correctness.timing-only"),
            Some(_) => say!(lang, "correctness.no-reference"),
            None => say!(lang, "correctness.unfinished"),
        };
        return html! { <p class="empty">{ why }</p> };
    };
    let on_pick = Callback::from(move |name| picked.set(Some(name)));
    html! {
        <>
            if compared.len() > 1 {
                { output_picker(&compared, of, &on_pick, lang) }
            }
            <Comparison of={of.clone()} {on_show} />
        </>
    }
}

fn output_picker(
    all: &[ComparedOutput],
    shown: &ComparedOutput,
    on_pick: &Callback<String>,
    lang: Lang,
) -> Html {
    let choices = all.iter().map(|of| {
        let name = &of.output().name;
        let label = match of.accuracy().mismatches {
            0 => say!(lang, "correctness.output-matches", name = name),
            count => say!(
                lang,
                "correctness.output-differs",
                name = name,
                count = grouped(count)
            ),
        };
        Choice::new(name, label)
    });
    html! {
        <div class="outputs" role="radiogroup" aria-label={say!(lang, "correctness.outputs")}>
            { segments("output", choices.collect(), &shown.output().name, on_pick) }
        </div>
    }
}

/// An output of a run that was compared with its reference.
#[derive(Clone, PartialEq)]
struct ComparedOutput {
    run: Rc<Run>,
    index: usize,
}

impl ComparedOutput {
    fn output(&self) -> &Output {
        &self.run.report.outputs[self.index]
    }

    fn accuracy(&self) -> &Accuracy {
        let accuracy = self.output().accuracy.as_ref();
        accuracy.expect("outputs without one are filtered out")
    }

    /// Integers match exactly or not at all, so ulps say nothing of them.
    fn is_float(&self) -> bool {
        self.output().spec.dtype.is_float()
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
    of: ComparedOutput,
    on_show: Callback<Mark>,
}

#[component]
fn Comparison(props: &ComparisonProps) -> Html {
    let lang = use_lang();
    let ComparisonProps { of, on_show } = props;
    // Finding a writer costs a whole run, so a choice does not carry over to the next one.
    let (chosen, set_chosen) = use_state_for(of.clone(), || None);
    let on_choose = set_chosen.reform(Some);
    html! {
        <div class="correctness">
            { summary::summary(of, lang) }
            if of.accuracy().curve.is_some() {
                <FunctionPlot of={of.clone()} />
            }
            if of.is_float() {
                { histogram::histogram(of.accuracy(), lang) }
            }
            <ErrorGrid of={of.clone()} {chosen} on_choose={&on_choose} />
            { worst::table(of, chosen, &on_choose, lang) }
            <LastWriter of={of.clone()} {chosen} {on_choose} {on_show} />
        </div>
    }
}
