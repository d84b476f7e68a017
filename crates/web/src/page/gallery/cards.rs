//! The pitfalls by topic, each as a card that opens its case.

use ascope_case::{Draft, Lang};
use yew::prelude::*;

use super::CodeLink;
use super::guide::{Guide, Pitfall};
use crate::words::say;

pub fn gallery(guide: &Guide, on_open: &Callback<Draft>, lang: Lang) -> Html {
    html! {
        <>
            <p class="lead">{ say!(lang, "gallery.lead") }</p>
            for topic in &guide.topics {
                <h3>{ topic.title.get(lang) }</h3>
                { cards(&topic.pitfalls, on_open, lang) }
            }
            <h3>{ say!(lang, "manual.all") }</h3>
            <ul class="codes">
                for entry in &guide.entries {
                    <li><CodeLink code={entry.code} /></li>
                }
            </ul>
        </>
    }
}

pub fn cards(pitfalls: &[Pitfall], on_open: &Callback<Draft>, lang: Lang) -> Html {
    let card = |pitfall: &Pitfall| {
        let opened = pitfall.clone();
        html! {
            <li>
                <button class="card" data-pitfall={pitfall.name.clone()} onclick={on_open.reform(move |_| opened.draft(lang))}>
                    <strong>{ pitfall.title.get(lang) }</strong>
                    <span>{ pitfall.symptom.get(lang) }</span>
                    <code>{ pitfall.code.name() }</code>
                </button>
            </li>
        }
    };
    html! { <ul class="cards">{ for pitfalls.iter().map(card) }</ul> }
}
