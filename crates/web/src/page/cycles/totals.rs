//! The run in totals: how busy each pipe was, how near the roofs it came, and how it was tiled.

use ascope_case::{CoreKind, Lang, LaunchReport, Roof, Timing, byte_size, grouped};
use yew::prelude::*;

use crate::format;
use crate::widgets::{fact, meter, panel, pipe_colour, pipe_label};
use crate::words::say;

pub fn totals(timing: &Timing, lang: Lang) -> Html {
    html! {
        <div class="totals">{ pipes(timing, lang) }{ roofs(timing, lang) }{ tiling(timing, lang) }</div>
    }
}

fn pipes(timing: &Timing, lang: Lang) -> Html {
    let meters = timing.busy_shares().into_iter().map(|(kind, pipe, share)| {
        let label = html! {
            <>
                { pipe_label(pipe) }
                if kind == CoreKind::Cube {
                    <small>{ "AIC" }</small>
                }
            </>
        };
        meter(label, share, &pipe_colour(pipe))
    });
    let aside = html! { <p class="hint">{ say!(lang, "pipes.mean") }</p> };
    let body = html! { <div class="panel-body">{ for meters }</div> };
    panel("pipes", say!(lang, "pipes.title"), aside, body)
}

fn roofs(timing: &Timing, lang: Lang) -> Html {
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

fn tiling(timing: &Timing, lang: Lang) -> Html {
    let body = html! {
        <div class="panel-body">
            { for timing.launches.iter().map(|launch| launch_steps(launch, lang)) }
            <dl class="facts">{ fact(say!(lang, "tiling.instructions"), grouped(timing.instructions)) }</dl>
        </div>
    };
    panel("tiling", say!(lang, "tiling.title"), Html::default(), body)
}

fn launch_steps(launch: &LaunchReport, lang: Lang) -> Html {
    html! {
        <>
            for step in &launch.tiling {
                <h3>{ step.strategy.get(lang) }</h3>
                <dl class="facts">
                    for (name, value) in &step.figures {
                        { fact(name.get(lang), value.as_str()) }
                    }
                </dl>
            }
            <dl class="facts ruled">
                { fact(say!(lang, "tiling.blocks"), launch.blocks) }
                { fact(say!(lang, "tiling.overhead"), grouped(launch.overhead)) }
            </dl>
        </>
    }
}
