//! The repeats as one control: pointing reads out a lane or an output, and a press edits the mask.

use std::ops::Range;
use std::rc::Rc;

use ascope_case::Lang;
use web_sys::{Element, ScrollIntoViewOptions, ScrollLogicalPosition};
use yew::prelude::*;

use super::picture::{self, Emphasis};
use super::wiring::{Wiring, stretches};
use crate::hooks::use_store;
use crate::preferences::use_lang;
use crate::words::say;

/// A read-out names this many stretches of the source, and then trails off.
const MOST_STRETCHES: usize = 8;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub wiring: Rc<Wiring>,
    /// Takes lanes to switch in the mask.
    pub on_toggle: Callback<Range<u32>>,
}

#[derive(Clone, Copy, PartialEq)]
enum LaneTarget {
    Lane { repeat: u32, lane: u32 },
    Output(usize),
}

#[component]
pub fn Diagram(props: &Props) -> Html {
    let lang = use_lang();
    let wiring = &props.wiring;
    let query = &wiring.query;
    let store = use_store((query.dtype, query.repeats), || None);
    let spot = store.get();
    let on_spot = store.editor(|spot, next| *spot = next);
    let element = use_node_ref();

    let (clicked, toggle) = (wiring.clone(), props.on_toggle.clone());
    let onclick = move |event: MouseEvent| {
        let lane = number_at(&event, "data-lane").map(|lane| lane..lane + 1);
        let block = number_at(&event, "data-block").map(|index| clicked.block(index));
        if let Some(lanes) = lane.or(block) {
            toggle.emit(lanes);
        }
    };
    let (keyed, on_toggle, scroller) = (wiring.clone(), props.on_toggle.clone(), element.clone());
    let onkeydown = move |event: KeyboardEvent| {
        let Some((repeat, lane, lanes)) = after_key(&keyed, store.get(), &event) else {
            return;
        };
        event.prevent_default();
        store.set(Some(LaneTarget::Lane { repeat, lane }));
        reveal(&scroller, repeat, lane);
        if let Some(lanes) = lanes {
            on_toggle.emit(lanes);
        }
    };
    let pictures = (0..query.repeats)
        .map(|repeat| picture::repeat(wiring, repeat, &emphasis(wiring, spot, repeat), lang));
    html! {
        <>
            <div
                ref={element}
                class="wiring"
                tabindex="0"
                role="application"
                aria-label={say!(lang, "lanes.diagram")}
                aria-describedby="lanes-help"
                onmouseover={on_spot.reform(|event| spot_at(&event))}
                onmouseleave={on_spot.reform(|_| None)}
                {onclick} {onkeydown}
            >
                { for pictures }
            </div>
            <p class="lane-reading" aria-live="polite">{ spot.map(|spot| reading(wiring, spot, lang)) }</p>
            <p id="lanes-help" class="hint">{ say!(lang, "lanes.help") }</p>
        </>
    }
}

fn number_at(event: &MouseEvent, attribute: &str) -> Option<u32> {
    let target = event.target_dyn_into::<Element>()?;
    let owner = target.closest(&format!("[{attribute}]")).ok()??;
    owner.get_attribute(attribute)?.parse().ok()
}

fn spot_at(event: &MouseEvent) -> Option<LaneTarget> {
    if let Some(output) = number_at(event, "data-output") {
        return Some(LaneTarget::Output(output as usize));
    }
    Some(LaneTarget::Lane {
        repeat: number_at(event, "data-repeat")?,
        lane: number_at(event, "data-lane")?,
    })
}

/// The repeat and the lane that a key leads to, and any lanes that it switches.
fn after_key(
    wiring: &Wiring,
    spot: Option<LaneTarget>,
    event: &KeyboardEvent,
) -> Option<(u32, u32, Option<Range<u32>>)> {
    // The first press only shows where the cursor is.
    let (repeat, lane, step) = match spot {
        Some(LaneTarget::Lane { repeat, lane }) => (repeat, lane, 1),
        _ => (0, 0, 0),
    };
    let (block, last) = (wiring.lanes_in_block(), wiring.lanes() - 1);
    let stride = if event.shift_key() { block } else { step };
    Some(match event.key().as_str() {
        _ if event.ctrl_key() || event.meta_key() || event.alt_key() => return None,
        "ArrowLeft" => (repeat, lane.saturating_sub(stride), None),
        "ArrowRight" => (repeat, last.min(lane + stride), None),
        "ArrowUp" => (repeat.saturating_sub(step), lane, None),
        "ArrowDown" => ((repeat + step).min(wiring.query.repeats - 1), lane, None),
        "Home" => (repeat, 0, None),
        "End" => (repeat, last, None),
        " " | "Enter" if event.shift_key() => (repeat, lane, Some(wiring.block(lane / block))),
        " " | "Enter" => (repeat, lane, Some(lane..lane + 1)),
        _ => return None,
    })
}

/// On a narrow screen the picture scrolls sideways.
fn reveal(diagram: &NodeRef, repeat: u32, lane: u32) -> Option<()> {
    let selector = format!("[data-repeat='{repeat}'] [data-lane='{lane}']");
    let lane = diagram
        .cast::<Element>()?
        .query_selector(&selector)
        .ok()??;
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    lane.scroll_into_view_with_scroll_into_view_options(&options);
    Some(())
}

fn emphasis(wiring: &Wiring, spot: Option<LaneTarget>, of_repeat: u32) -> Emphasis {
    match spot {
        Some(LaneTarget::Lane { repeat, lane }) if repeat == of_repeat => {
            let outputs = wiring.outputs_of(repeat);
            let fed = outputs.filter(|(_, output)| wiring.feeds(lane, output));
            Emphasis {
                lane: Some(lane),
                outputs: fed.map(|(index, _)| index).collect(),
            }
        }
        Some(LaneTarget::Output(index)) => Emphasis {
            lane: None,
            outputs: vec![index],
        },
        _ => Emphasis::default(),
    }
}

fn reading(wiring: &Wiring, spot: LaneTarget, lang: Lang) -> Html {
    let (lane, outputs) = match spot {
        LaneTarget::Output(index) => (None, vec![index]),
        LaneTarget::Lane { repeat, lane } => {
            let source = wiring.source(repeat, lane);
            let text = match wiring.is_enabled(lane) {
                true => say!(lang, "lanes.reads", lane = lane, source = source),
                false => say!(lang, "lanes.masked", lane = lane, source = source),
            };
            (Some(text), emphasis(wiring, Some(spot), repeat).outputs)
        }
    };
    let outputs = outputs.into_iter();
    let outputs = outputs.filter_map(|index| formula(wiring, index, lang));
    let parts = lane.into_iter().chain(outputs);
    parts.map(|text| html! { <span>{ text }</span> }).collect()
}

/// An output in Python's notation, such as `dst[1] = sum(src[16:32])`.
fn formula(wiring: &Wiring, index: usize, lang: Lang) -> Option<String> {
    let output = wiring.outputs.get(index)?;
    let position = output.position;
    if output.sources.is_empty() {
        return Some(say!(lang, "lanes.filler", position = position));
    }
    let slices = stretches(output.sources.iter().copied()).into_iter();
    let slices = slices.map(|slice| match slice.len() {
        1 => slice.start.to_string(),
        _ => format!("{}:{}", slice.start, slice.end),
    });
    let mut slices: Vec<_> = slices.collect();
    if slices.len() > MOST_STRETCHES {
        slices.splice(MOST_STRETCHES.., ["…".to_owned()]);
    }
    let prefix = if output.is_index { "arg" } else { "" };
    let op = wiring.query.op.name();
    let formula = format!("dst[{position}] = {prefix}{op}(src[{}])", slices.join(", "));
    Some(match wiring.is_overwritten(index) {
        true => say!(lang, "lanes.overwritten", formula = formula),
        false => formula,
    })
}
