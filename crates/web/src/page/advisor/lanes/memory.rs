//! Where in the source and the destination each repeat lands, which is what the strides decide.

use std::ops::Range;

use ascope_case::Lang;
use ascope_case::advice::LaneOutput;
use yew::prelude::*;

use super::wiring::{Wiring, stretches};
use crate::plot::rectangle;
use crate::words::say;

/// With more DataBlocks than this, lines between them would fill the map.
const MOST_RULED_BLOCKS: u32 = 64;

pub fn maps(wiring: &Wiring, lang: Lang) -> Html {
    let read = |output: &LaneOutput| output.sources.clone();
    let written = |output: &LaneOutput| (output.position..output.position + output.width).collect();
    html! {
        if !wiring.outputs.is_empty() {
            <div class="memory-maps">
                { map(wiring, say!(lang, "lanes.source-map"), read) }
                { map(wiring, say!(lang, "lanes.destination-map"), written) }
            </div>
        }
    }
}

/// A row for each repeat, over whole DataBlocks.
fn map(wiring: &Wiring, title: String, positions: fn(&LaneOutput) -> Vec<u32>) -> Html {
    let row = |repeat| {
        stretches(
            wiring
                .outputs_of(repeat)
                .flat_map(|(_, own)| positions(own)),
        )
    };
    let rows: Vec<Vec<Range<u32>>> = (0..wiring.query.repeats).map(row).collect();
    let last = rows.iter().flatten().map(|stretch| stretch.end).max();
    let block = wiring.lanes_in_block();
    let blocks = last.unwrap_or(1).div_ceil(block);
    let (extent, height) = (blocks * block, rows.len());

    let rules = (1..blocks).filter(|_| blocks <= MOST_RULED_BLOCKS);
    let rules = rules.map(|index| format!("M{} 0v{height}", index * block));
    let rows = (0u32..).zip(&rows).map(|(repeat, row)| {
        let down = [f64::from(repeat) + 0.1, f64::from(repeat) + 0.9];
        let piece = |own: &Range<u32>| rectangle([own.start, own.end].map(f64::from), down);
        let d: String = row.iter().map(piece).collect();
        html! { <path style={format!("fill:var(--series-{repeat})")} {d} /> }
    });
    html! {
        <div class="memory-map">
            <h3>{ title }</h3>
            <svg
                viewBox={format!("0 0 {extent} {height}")}
                preserveAspectRatio="none"
                style={format!("--rows:{height}")}
                aria-hidden="true"
            >
                { for rows }
                <path class="rules" d={rules.collect::<String>()} />
            </svg>
            <p class="hint" aria-hidden="true"><span>{ 0 }</span><span>{ extent }</span></p>
        </div>
    }
}
