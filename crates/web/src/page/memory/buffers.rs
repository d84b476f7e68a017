//! The table of a core's buffers.

use ascope_case::memory::{Buffer, QueueState};
use ascope_case::{Lang, Location, grouped};
use yew::prelude::*;

use super::focus::Focus;
use super::values::address;
use super::windows::Snapshot;
use crate::mark::Mark;
use crate::widgets::panel;
use crate::words::say;

pub fn table(
    moment: &Snapshot,
    focus: &Focus,
    on_focus: &Callback<Focus>,
    on_show: &Callback<Mark>,
    lang: Lang,
) -> Html {
    if moment.step().buffers.is_empty() {
        return Html::default();
    }
    let link = |location: &Location| {
        let shown = location.clone();
        let onclick = on_show.reform(move |_| Mark::from_afar(shown.clone(), None));
        html! { <button class="location" {onclick}>{ location.to_string() }</button> }
    };
    let rows = moment.window.buffers_at(moment.number).map(|buffer| {
        let (class, state) = state(buffer.queued.as_ref().map(|(state, _)| *state), lang);
        let memory = &moment.window.memories[buffer.memory].name;
        let chosen = Focus::on_buffer(buffer);
        let onclick = on_focus.reform(move |_| chosen.clone());
        html! {
            <tr>
                <td>
                    <button class="link" aria-pressed={focus.is_on(buffer).to_string()} {onclick}>
                        { position(buffer, lang) }
                    </button>
                </td>
                <td><code>{ format!("{memory} {}", address(buffer.bytes.start)) }</code></td>
                <td class="size">{ grouped(buffer.bytes.len() as u64) }</td>
                <td>
                    { link(&buffer.made_at) }
                    if buffer.position.is_none() {
                        <small>{ say!(lang, "memory.first-use") }</small>
                    }
                </td>
                <td><i class={classes!("swatch", "held", class)} />{ state }</td>
                <td>{ buffer.queued.as_ref().map(|(_, since)| link(since)) }</td>
            </tr>
        }
    });
    let body = html! {
        <div class="panel-body">
            <table>
                <thead>
                    <tr>
                        <th>{ say!(lang, "memory.position") }</th>
                        <th>{ say!(lang, "memory.address") }</th>
                        <th class="size">{ say!(lang, "memory.size") }</th>
                        <th>{ say!(lang, "memory.made-at") }</th>
                        <th>{ say!(lang, "memory.state") }</th>
                        <th>{ say!(lang, "memory.since") }</th>
                    </tr>
                </thead>
                <tbody>{ for rows }</tbody>
            </table>
        </div>
    };
    panel(
        "buffers",
        say!(lang, "memory.buffers"),
        Html::default(),
        body,
    )
}

pub fn position(buffer: &Buffer, lang: Lang) -> String {
    (buffer.position.clone()).unwrap_or_else(|| say!(lang, "memory.placed"))
}

/// Its class in the style sheet, and its name.
pub fn state(state: Option<QueueState>, lang: Lang) -> (&'static str, String) {
    match state {
        Some(QueueState::Free) => ("free", say!(lang, "memory.free")),
        Some(QueueState::Allocated) => ("allocated", say!(lang, "memory.allocated")),
        Some(QueueState::Enqueued) => ("enqueued", say!(lang, "memory.enqueued")),
        Some(QueueState::Dequeued) => ("dequeued", say!(lang, "memory.dequeued")),
        None => ("unqueued", say!(lang, "memory.unqueued")),
    }
}
