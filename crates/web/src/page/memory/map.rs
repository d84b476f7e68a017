//! Each memory as a bar, with its buffers and the instruction's accesses to scale.

use std::ops::Range;

use ascope_case::memory::{Buffer, Memory, QueueState};
use ascope_case::{Lang, byte_size};
use yew::prelude::*;

use super::buffers::{position, state};
use super::focus::Focus;
use super::values::address;
use super::windows::Snapshot;
use crate::widgets::panel;
use crate::words::say;

const STATES: [Option<QueueState>; 5] = [
    Some(QueueState::Free),
    Some(QueueState::Allocated),
    Some(QueueState::Enqueued),
    Some(QueueState::Dequeued),
    None,
];

pub fn map(moment: &Snapshot, focus: &Focus, on_focus: &Callback<Focus>, lang: Lang) -> Html {
    let legend = html! {
        <p class="legend hint">
            for (class, name) in STATES.map(|it| state(it, lang)) {
                <span><i class={classes!("swatch", "held", class)} />{ name }</span>
            }
        </p>
    };
    let bars = (0..moment.window.memories.len()).map(|it| bar(moment, it, focus, on_focus, lang));
    let body = html! { <div class="panel-body">{ for bars }</div> };
    panel("on-chip", say!(lang, "memory.map"), legend, body)
}

fn bar(
    moment: &Snapshot,
    index: usize,
    focus: &Focus,
    on_focus: &Callback<Focus>,
    lang: Lang,
) -> Html {
    let memory = &moment.window.memories[index];
    let buffers = moment.buffers_in(index);
    let used = covered(buffers.clone(), memory.bytes());
    let free = memory.usable_bytes - covered(buffers.clone(), memory.usable_bytes);
    let reserved = memory.usable_bytes..memory.bytes();
    let size = |bytes: u32| byte_size(bytes.into());
    let reserve = (!reserved.is_empty()).then(|| {
        say!(
            lang,
            "memory.reserved",
            size = size(reserved.end - reserved.start)
        )
    });
    let operands = moment
        .step()
        .operands
        .iter()
        .filter(|it| it.memory == index);
    html! {
        <div class="memory-bar" role="group" aria-label={memory.name.clone()}>
            <p>
                <strong>{ &memory.name }</strong>
                <span>{ size(memory.bytes()) }</span>
                <span class="hint">{ say!(lang, "memory.room", used = size(used), free = size(free)) }</span>
                if let Some(reserve) = &reserve {
                    <span class="hint reserve">{ reserve }</span>
                }
            </p>
            <div class="memory-track">
                if reserve.is_some() {
                    <i class="reserved" title={reserve} style={extent(&reserved, memory)} />
                }
                for buffer in buffers {
                    { segment(buffer, memory, focus, on_focus, lang) }
                }
                for operand in operands {
                    <i class={classes!("access", if operand.is_written { "wrote" } else { "read" })} style={extent(&operand.span, memory)} />
                }
            </div>
        </div>
    }
}

/// The table of buffers has the same buttons for the keyboard.
fn segment(
    buffer: &Buffer,
    memory: &Memory,
    focus: &Focus,
    on_focus: &Callback<Focus>,
    lang: Lang,
) -> Html {
    let (class, state) = state(buffer.queued.as_ref().map(|(state, _)| *state), lang);
    let (name, size) = (position(buffer, lang), byte_size(buffer.bytes.len() as u64));
    let start = address(buffer.bytes.start);
    let chosen = Focus::on_buffer(buffer);
    html! {
        <button
            class={classes!("held", class)}
            style={extent(&buffer.bytes, memory)}
            title={format!("{name} · {start} · {size} · {state}\n{}", buffer.made_at)}
            aria-pressed={focus.is_on(buffer).to_string()}
            tabindex="-1"
            onclick={on_focus.reform(move |_| chosen.clone())}
        >
            <span>{ name }</span>
        </button>
    }
}

fn extent(bytes: &Range<u32>, memory: &Memory) -> String {
    let percent = |bytes: u32| 100.0 * f64::from(bytes) / f64::from(memory.bytes());
    let (left, width) = (percent(bytes.start), percent(bytes.end - bytes.start));
    format!("left:{left:.3}%;width:{width:.3}%")
}

/// The bytes below `limit` that lie in any of the buffers, which come in order and may nest.
fn covered<'a>(buffers: impl Iterator<Item = &'a Buffer>, limit: u32) -> u32 {
    let (mut total, mut reached) = (0, 0);
    for buffer in buffers {
        let end = buffer.bytes.end.min(limit);
        total += end.saturating_sub(buffer.bytes.start.max(reached));
        reached = reached.max(end);
    }
    total
}
