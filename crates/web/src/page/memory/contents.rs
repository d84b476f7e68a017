//! One memory in rows of 32 bytes. Only the rows in sight are in the document.

use std::ops::Range;

use ascope_case::memory::Contents;
use ascope_case::{DType, Lang};
use web_sys::Element;
use yew::prelude::*;

use super::buffers::position;
use super::focus::Focus;
use super::values::{address, bits, element};
use super::windows::Snapshot;
use crate::hooks::use_state_for;
use crate::preferences::use_lang;
use crate::widgets::{Select, panel};
use crate::words::say;

const ROW_BYTES: u32 = 32;
/// As in the style sheet.
const ROW_PIXELS: u32 = 22;
const ROWS_IN_SIGHT: u32 = 12;
/// Drawn on each side of those, so that scrolling shows no gap.
const SPARE_ROWS: u32 = 6;
/// Shown above the focus, as far as they are in its buffer.
const CONTEXT_ROWS: u32 = 2;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub moment: Snapshot,
    pub focus: Focus,
    pub is_shown: bool,
    pub is_pinned: bool,
    pub on_pin: Callback<Option<Focus>>,
    pub has_values: bool,
    pub likely_dtype: DType,
}

#[component]
pub fn ContentsPanel(props: &Props) -> Html {
    let lang = use_lang();
    let Props { moment, focus, .. } = props;
    let contents = use_memo((moment.clone(), focus.memory), |(moment, memory)| {
        moment.window.contents(moment.number, *memory)
    });
    let chosen = use_state_eq(|| None);
    let used = focus.dtype(moment, &contents, props.likely_dtype);
    let grid = Grid {
        props,
        contents: &contents,
        dtype: chosen.unwrap_or(used),
        lang,
    };

    let rows = contents.bytes.len() as u32 / ROW_BYTES;
    let (scroller, top_row, onscroll) = use_scrolling(focus, rows, props.is_shown);
    let drawn = top_row.saturating_sub(SPARE_ROWS)..rows.min(top_row + ROWS_IN_SIGHT + SPARE_ROWS);
    let (height, above) = (rows * ROW_PIXELS, drawn.start * ROW_PIXELS);
    let body = html! {
        <>
            <div ref={scroller} class="cells" role="table" tabindex="0" {onscroll}
                aria-label={say!(lang, "memory.rows")} data-dtype={grid.dtype.name()}
                style={format!("--columns:{}", ROW_BYTES / grid.dtype.size())}>
                { grid.heading() }
                <div role="rowgroup" style={format!("height:{height}px;padding-top:{above}px")}>
                    { for drawn.map(|row| grid.row(row * ROW_BYTES)) }
                </div>
            </div>
            { legend(lang) }
        </>
    };
    let tools = tools(props, used, &chosen, lang);
    panel("contents", say!(lang, "memory.contents"), tools, body)
}

/// Scrolls to each new focus, which it can only while it is shown. Gives the first row in sight.
#[hook]
fn use_scrolling(focus: &Focus, rows: u32, is_shown: bool) -> (NodeRef, u32, Callback<Event>) {
    let scroller = use_node_ref();
    let last_top = rows.saturating_sub(ROWS_IN_SIGHT);
    let context = focus.offset.saturating_sub(CONTEXT_ROWS * ROW_BYTES);
    let first = context.max(focus.bounds.start) / ROW_BYTES;
    let subject = (focus.clone(), is_shown);
    let (top_row, on_row) = use_state_for(subject.clone(), || first.min(last_top));
    use_effect_with((scroller.clone(), subject), move |(scroller, _)| {
        if let Some(scroller) = scroller.cast::<Element>() {
            scroller.set_scroll_top((first * ROW_PIXELS) as i32);
        }
    });
    let onscroll = on_row.reform(|event: Event| {
        event.target_unchecked_into::<Element>().scroll_top().max(0) as u32 / ROW_PIXELS
    });
    (scroller, top_row, onscroll)
}

fn tools(props: &Props, used: DType, chosen: &UseStateHandle<Option<DType>>, lang: Lang) -> Html {
    let as_used = (String::new(), say!(lang, "memory.as-used", dtype = used));
    let named = DType::SIMULATED.map(|dtype| (dtype.to_string(), dtype.to_string()));
    let options: Vec<_> = [as_used].into_iter().chain(named).collect();
    let setter = chosen.setter();
    let on_change = move |name: String| {
        setter.set(
            DType::SIMULATED
                .into_iter()
                .find(|dtype| dtype.name() == name),
        );
    };
    let toggled = (!props.is_pinned).then(|| props.focus.clone());
    html! {
        <div class="contents-tools">
            <strong>{ &props.moment.window.memories[props.focus.memory].name }</strong>
            <label>
                <input type="checkbox" checked={!props.is_pinned} onchange={props.on_pin.reform(move |_| toggled.clone())} />
                { say!(lang, "memory.follow") }
            </label>
            <Select label={say!(lang, "memory.dtype")} {options} value={chosen.map_or("", DType::name)} {on_change} />
        </div>
    }
}

fn legend(lang: Lang) -> Html {
    html! {
        <div class="contents-foot hint">
            <p>{ say!(lang, "memory.rows") }</p>
            <p class="legend">
                <i class="swatch read" />{ say!(lang, "memory.read") }
                <i class="swatch wrote" />{ say!(lang, "memory.written") }
                <i class="swatch unwritten" />{ say!(lang, "memory.never-written") }
            </p>
        </div>
    }
}

struct Grid<'a> {
    props: &'a Props,
    contents: &'a Contents,
    dtype: DType,
    lang: Lang,
}

impl Grid<'_> {
    fn heading(&self) -> Html {
        html! {
            <div class="cell-row heading" role="row">
                <span role="columnheader">{ say!(self.lang, "memory.address") }</span>
                <span role="columnheader">{ say!(self.lang, "memory.element") }</span>
                for column in 0..ROW_BYTES / self.dtype.size() {
                    <span role="columnheader">{ format!("+{column}") }</span>
                }
            </div>
        }
    }

    /// Its elements are counted from the start of the innermost buffer that it is in.
    fn row(&self, start: u32) -> Html {
        let (size, end) = (self.dtype.size(), start + ROW_BYTES);
        let buffers = self.props.moment.buffers_in(self.props.focus.memory);
        let is_border = (buffers.clone()).any(|it| [it.bytes.start, it.bytes.end].contains(&start));
        let buffer = buffers.filter(|it| it.bytes.contains(&start)).last();
        let index = buffer.map(|buffer| {
            let index = (start - buffer.bytes.start) / size;
            match index {
                0 => format!("{} [0]", position(buffer, self.lang)),
                _ => format!("[{index}]"),
            }
        });
        let offsets = (start..end).step_by(size as usize);
        html! {
            <div class={classes!("cell-row", is_border.then_some("border"))} role="row" data-address={start.to_string()}>
                <span role="rowheader">{ address(start) }</span>
                <span role="rowheader">{ index }</span>
                { for offsets.map(|offset| self.cell(offset..offset + size)) }
            </div>
        }
    }

    fn cell(&self, bytes: Range<u32>) -> Html {
        let was_touched = |is_written| {
            let operands = self.props.moment.step().operands.iter();
            let mut alike = operands
                .filter(|it| it.memory == self.props.focus.memory && it.is_written == is_written);
            alike.any(|operand| bytes.clone().any(|offset| operand.touches(offset)))
        };
        let is_written = bytes.clone().all(|offset| self.contents.is_written(offset));
        let class = classes!(
            was_touched(false).then_some("read"),
            was_touched(true).then_some("wrote"),
            (!is_written).then_some("unwritten"),
        );
        let held = &self.contents.bytes[bytes.start as usize..bytes.end as usize];
        let (text, about) = match (is_written, self.props.has_values) {
            (false, _) => ("·".to_owned(), say!(self.lang, "memory.never-written")),
            (true, false) => ("?".to_owned(), say!(self.lang, "memory.written")),
            (true, true) => {
                let (bits, digits) = (bits(held), 2 * held.len());
                let text = element(self.dtype, bits);
                let about = format!("{text} (0x{bits:0digits$x})");
                (text, about)
            }
        };
        let title = format!("{}: {about}", address(bytes.start));
        html! { <span role="cell" {class} {title}>{ text }</span> }
    }
}
