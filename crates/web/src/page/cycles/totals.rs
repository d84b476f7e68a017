//! The run in totals: how busy each pipe was, and how near the roofs it came.

use ascope_case::{Lang, Roof, Timing, byte_size, grouped};
use yew::prelude::*;

use super::cores;
use crate::format;
use crate::widgets::{meter, panel, pipe_colour, pipe_label};
use crate::words::say;

pub fn pipes(timing: &Timing, lang: Lang) -> Html {
    let shares = timing.busy_shares();
    let groups = cores::KINDS.map(|kind| {
        let count = cores::of_kind(&timing.cores, kind).len();
        let own = shares.iter().filter(|(own, ..)| *own == kind);
        html! {
            <>
                if count > 0 && cores::has_cube(&timing.cores) {
                    <h3>
                        { format!("{count} {}", kind.name()) }
                        <small>{ cores::kind_name(kind, lang) }</small>
                    </h3>
                }
                { for own.map(|&(_, pipe, share)| meter(pipe_label(pipe), share, &pipe_colour(pipe))) }
            </>
        }
    });
    let aside = html! { <p class="hint">{ say!(lang, "pipes.mean") }</p> };
    let body = html! { <div class="panel-body">{ for groups }</div> };
    panel("pipes", say!(lang, "pipes.title"), aside, body)
}

pub fn roofs(timing: &Timing, lang: Lang) -> Html {
    let roof = |label: String, help: String, roof: Roof| {
        let least = grouped(roof.cycles.round() as u64);
        html! {
            <div title={help}>
                { meter(label.into(), roof.share, "--accent") }
                <p class="hint">{ say!(lang, "roofs.least", cycles = least) }</p>
            </div>
        }
    };
    let traffic = say!(
        lang,
        "roofs.traffic",
        moved = byte_size(timing.moved_bytes),
        needed = byte_size(timing.needed_bytes),
        rate = format::bandwidth(timing.moved_bytes as f64 / timing.time_us() * 1e6),
    );
    let body = html! {
        <div class="panel-body">
            { roof(say!(lang, "roofs.memory"), say!(lang, "roofs.memory-help"), timing.memory_roof) }
            { roof(say!(lang, "roofs.compute"), say!(lang, "roofs.compute-help"), timing.compute_roof) }
            <p class="hint">{ traffic }</p>
        </div>
    };
    let aside = html! { <p class="hint">{ say!(lang, "roofs.scale") }</p> };
    panel("roofs", say!(lang, "roofs.title"), aside, body)
}
