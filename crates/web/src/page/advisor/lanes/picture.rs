//! Draws one repeat: its eight DataBlocks of lanes, wired to the outputs that they feed.

use std::ops::Range;

use ascope_case::Lang;
use ascope_case::advice::{LaneOutput, ReduceCall};
use yew::prelude::*;

use super::wiring::{BLOCKS, Wiring};
use crate::plot::{label, rectangle};
use crate::words::say;

/// In the picture's own units, which are about a pixel.
const MARGIN: f64 = 62.0;
const BLOCK_WIDTH: f64 = 120.0;
const BLOCK_GAP: f64 = 5.0;
const WIDTH: f64 = MARGIN + BLOCKS as f64 * (BLOCK_WIDTH + BLOCK_GAP);
const HEIGHT: f64 = 108.0;
/// The top and the bottom of each row.
const NAMES: [f64; 2] = [0.0, 16.0];
const LANES: [f64; 2] = [17.0, 37.0];
const OUTPUTS: [f64; 2] = [69.0, 87.0];
const OUTPUT_WIDTH: f64 = 64.0;
const WIDE_OUTPUT_WIDTH: f64 = 120.0;

/// What the user is pointing at in this repeat.
#[derive(Default)]
pub struct Emphasis {
    pub lane: Option<u32>,
    /// Indices of outputs.
    pub outputs: Vec<usize>,
}

pub fn repeat(wiring: &Wiring, repeat: u32, emphasis: &Emphasis, lang: Lang) -> Html {
    let blocks = (0..BLOCKS).map(|index| block(wiring, repeat, index, emphasis.lane));
    let outputs = wiring.outputs_of(repeat).enumerate();
    let outputs = outputs.map(|(place, (index, own))| {
        let class = classes!(
            "output",
            emphasis.outputs.contains(&index).then_some("lit"),
            own.is_index.then_some("index"),
            own.sources.is_empty().then_some("filler"),
            wiring.is_overwritten(index).then_some("overwritten"),
        );
        html! { <g {class} data-output={index.to_string()}>{ output(wiring, own, place, lang) }</g> }
    });
    html! {
        <svg
            viewBox={format!("0 0 {WIDTH} {HEIGHT}")}
            style={format!("--series:var(--series-{repeat})")}
            data-repeat={repeat.to_string()}
            aria-hidden="true"
        >
            { label("repeat-name", 0.0, middle(LANES), format!("repeat {repeat}")) }
            { for outputs }
            { for blocks }
        </svg>
    }
}

fn block(wiring: &Wiring, repeat: u32, index: u32, pointed: Option<u32>) -> Html {
    let lanes = wiring.block(index);
    let across = edges(wiring, lanes.clone());
    let name = format!("src[{}]", wiring.source(repeat, lanes.start));
    let lanes = lanes.map(|lane| {
        let class = classes!(
            "lane",
            wiring.is_enabled(lane).then_some("enabled"),
            (pointed == Some(lane)).then_some("pointed"),
        );
        let d = rectangle(edges(wiring, lane..lane + 1), LANES);
        html! { <path {class} data-lane={lane.to_string()} {d} /> }
    });
    html! {
        <>
            <g class="block-name" data-block={index.to_string()}>
                <path d={rectangle(across, NAMES)} />
                { label("", across[0] + 1.0, middle(NAMES), name) }
            </g>
            { for lanes }
        </>
    }
}

/// `place` counts the outputs of its repeat.
fn output(wiring: &Wiring, output: &LaneOutput, place: usize, lang: Lang) -> Html {
    let group = wiring.group(output);
    let under = middle(edges(wiring, group.clone()));
    let name = format!("dst[{}]", output.position);
    let (centre, width, text) = match wiring.query.call {
        ReduceCall::ReducePairElem => {
            let [left, right] = edges(wiring, group.clone());
            (under, right - left - 2.0, None)
        }
        ReduceCall::ReduceDataBlock => (under, OUTPUT_WIDTH, Some(name.clone())),
        ReduceCall::ReduceRepeat => {
            let count = wiring.outputs_of(output.repeat).count();
            let offset = place as f64 - (count - 1) as f64 / 2.0;
            let text = match output.is_index {
                true => say!(lang, "lanes.index-box", name = name),
                false => say!(lang, "lanes.value-box", name = name),
            };
            let centre = under + offset * (WIDE_OUTPUT_WIDTH + BLOCK_GAP);
            (centre, WIDE_OUTPUT_WIDTH, Some(text))
        }
    };
    let lanes = group.clone().filter(|&lane| wiring.feeds(lane, output));
    let wires = lanes.map(|lane| wire(middle(edges(wiring, lane..lane + 1)), centre));
    let across = [centre - width / 2.0, centre + width / 2.0];
    html! {
        <>
            <path class="wires" d={wires.collect::<String>()} />
            <path class="box" d={rectangle(across, OUTPUTS)} />
            if let Some(text) = text {
                { label("box-name", centre, middle(OUTPUTS), text) }
            } else if group.start.is_multiple_of(wiring.lanes_in_block()) {
                // Pairs are too narrow for names, so only the first of each block has one.
                { label("pair-name", across[0], OUTPUTS[1] + 8.0, name) }
            }
        </>
    }
}

fn wire(from: f64, to: f64) -> String {
    let (top, bottom) = (LANES[1], OUTPUTS[0]);
    let bend = top.midpoint(bottom);
    format!("M{from:.1} {top}C{from:.1} {bend} {to:.1} {bend} {to:.1} {bottom}")
}

/// The left and the right edge of some lanes.
fn edges(wiring: &Wiring, lanes: Range<u32>) -> [f64; 2] {
    let pitch = BLOCK_WIDTH / f64::from(wiring.lanes_in_block());
    let left = |lane: u32| {
        let gaps = f64::from(lane / wiring.lanes_in_block()) * BLOCK_GAP;
        MARGIN + gaps + f64::from(lane) * pitch
    };
    [left(lanes.start), left(lanes.end - 1) + pitch]
}

const fn middle([start, end]: [f64; 2]) -> f64 {
    start.midpoint(end)
}
