//! Each strategy at the chosen length: its cycles, its error and its instructions.

use ascope_case::advice::StrategyCurve;
use ascope_case::{Lang, Status, grouped};
use yew::prelude::*;

use super::ranking::{Metric, Ranking};
use crate::format;
use crate::verdict::status_label;
use crate::widgets::panel;
use crate::words::say;

pub fn table(
    of: &Ranking,
    variant: &str,
    on_use: &Callback<String>,
    on_light: &Callback<Option<String>>,
    lang: Lang,
) -> Html {
    let rows = of.advice.strategies.iter().map(|strategy| {
        let name = strategy.name.clone();
        let light = on_light.reform(move |()| Some(name.clone()));
        let unlight = on_light.reform(|()| None);
        html! {
            <tr
                key={strategy.name.clone()}
                class={classes!(of.quickest().contains(&strategy).then_some("quickest"))}
                onmouseenter={light.reform(|_| ())}
                onmouseleave={unlight.reform(|_| ())}
                onfocusin={light.reform(|_| ())}
                onfocusout={unlight.reform(|_| ())}
            >
                { cells(of, strategy, lang) }
                <td class="use">{ use_button(&strategy.name, variant, on_use, lang) }</td>
            </tr>
        }
    });
    let body = html! {
        <table>
            <thead>
                <tr>
                    <th scope="col">{ say!(lang, "advisor.strategy") }</th>
                    <th scope="col" class="figure">{ Metric::Vector.label(lang) }</th>
                    <th scope="col" class="figure" title={say!(lang, "advisor.elapsed-help")}>{ Metric::Elapsed.label(lang) }</th>
                    <th scope="col" class="figure" title={say!(lang, "advisor.error-help")}>{ say!(lang, "advisor.error") }</th>
                    <th scope="col" class="figure" title={say!(lang, "advisor.whole-help")}>{ say!(lang, "advisor.whole") }</th>
                    <th scope="col" class="calls">{ say!(lang, "advisor.calls") }</th>
                    <td class="use" />
                </tr>
            </thead>
            <tbody>{ for rows }</tbody>
        </table>
    };
    let length = say!(
        lang,
        "advisor.elements",
        length = grouped(of.length().into())
    );
    let aside = html! { <p class="hint">{ length }</p> };
    panel("strategies", say!(lang, "advisor.strategies"), aside, body)
}

fn cells(of: &Ranking, strategy: &StrategyCurve, lang: Lang) -> Html {
    let trial = &strategy.trials[of.at];
    let check = of.checks.as_ref().and_then(|all| all.get(&strategy.name));
    html! {
        <>
            <th scope="row">
                { of.name_tag(&strategy.name) }
                if of.quickest().contains(&strategy) {
                    <small class="tag">{ say!(lang, "advisor.quickest") }</small>
                }
                <p class="hint">{ strategy.summary.get(lang) }</p>
            </th>
            <td class="figure">{ grouped(trial.vector_cycles) }</td>
            <td class="figure">{ grouped(trial.cycles) }</td>
            <td class="figure ulps">{ format::padded(trial.max_ulp, 2) }</td>
            <td class="figure whole">
                if let Some(check) = check {
                    { status_label(check.status, lang) }
                    <p>{ check.cycles.filter(|_| check.status == Status::Pass).map(grouped) }</p>
                }
            </td>
            <td class="calls">
                <ol>{ for sequence(&trial.calls).map(|call| html! { <li><code>{ call }</code></li> }) }</ol>
            </td>
        </>
    }
}

fn use_button(strategy: &str, variant: &str, on_use: &Callback<String>, lang: Lang) -> Html {
    let (name, is_used) = (strategy.to_owned(), strategy == variant);
    html! {
        <button
            class="button"
            aria-pressed={is_used.to_string()}
            aria-label={say!(lang, "advisor.use-help", name = strategy)}
            title={say!(lang, "advisor.use-help", name = strategy)}
            onclick={on_use.reform(move |_| name.clone())}
        >
            { if is_used { say!(lang, "advisor.in-use") } else { say!(lang, "advisor.use") } }
        </button>
    }
}

/// The calls in order, with each run of one call counted.
fn sequence(calls: &[String]) -> impl Iterator<Item = String> {
    calls.chunk_by(|a, b| a == b).map(|run| match run.len() {
        1 => run[0].clone(),
        count => format!("{} ×{count}", run[0]),
    })
}

#[cfg(test)]
mod tests {
    use super::sequence;

    #[test]
    fn only_neighbouring_calls_are_counted_together() {
        let calls = ["Add", "Add", "Cast", "Add"].map(String::from);
        assert!(sequence(&calls).eq(["Add ×2", "Cast", "Add"]));
    }
}
