//! Why the run is slow: the findings in order of what is at stake, each with its line.

use ascope_case::slow::Slowdown;
use ascope_case::{Lang, grouped};
use yew::prelude::*;

use crate::format;
use crate::mark::Mark;
use crate::widgets::{Icon, icon};
use crate::words::say;

pub fn findings(found: &[Slowdown], cycles: u64, on_show: &Callback<Mark>, lang: Lang) -> Html {
    let is_ranked = found.iter().any(|finding| finding.cycles > 0);
    let title = match is_ranked {
        true => say!(lang, "slow.title"),
        false => say!(lang, "slow.roof-title"),
    };
    html! {
        <section class={classes!("panel", "slow", is_ranked.then_some("ranked"))} aria-label={title.clone()}>
            <h2 title={is_ranked.then(|| say!(lang, "slow.ranked"))}>{ title }</h2>
            <ol>
                for (rank, finding) in found.iter().enumerate() {
                    { row(finding, rank == 0 && is_ranked, cycles, on_show, lang) }
                }
            </ol>
        </section>
    }
}

/// The advice is folded away unless `open`, which leaves the timeline in sight.
fn row(finding: &Slowdown, open: bool, cycles: u64, on_show: &Callback<Mark>, lang: Lang) -> Html {
    let link = finding.location.clone().map(|location| {
        let text = location.to_string();
        let onclick = on_show.reform(move |_| Mark::from_afar(location.clone(), None));
        html! { <button class="location" {onclick}>{ text }</button> }
    });
    let at_stake = say!(lang, "slow.at-stake", cycles = grouped(finding.cycles));
    html! {
        <li data-cause={finding.cause.name()}>
            if finding.cycles > 0 {
                <strong class="stake" title={at_stake.clone()}>
                    { format!("−{}", format::percent(finding.cycles as f64 / cycles as f64)) }
                </strong>
            }
            <details {open}>
                <summary>{ icon(Icon::Chevron) }<span>{ finding.message.text(lang) }</span></summary>
                <p>
                    { finding.advice.text(lang) }
                    if finding.cycles > 0 {
                        <small>{ at_stake }</small>
                    }
                </p>
            </details>
            { link }
        </li>
    }
}
