//! Lets a pointer or the keyboard pick among places along a chart's x axis.

use web_sys::Element;
use yew::prelude::*;

/// Page Up and Page Down cross a chart in this many presses.
const PAGES: usize = 8;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: AttrValue,
    /// The places, in pixels from the left and in order. Callbacks give an index into them.
    pub stops: Vec<f64>,
    pub chosen: usize,
    /// What a screen reader says of the chosen place.
    pub reading: AttrValue,
    pub on_point: Callback<Option<usize>>,
    pub on_choose: Callback<usize>,
    pub children: Html,
}

#[component]
pub fn Probe(props: &Props) -> Html {
    let element = use_node_ref();
    let (surface, stops) = (element.clone(), props.stops.clone());
    let nearest = Callback::from(move |client_x: i32| {
        let left = surface.cast::<Element>()?.get_bounding_client_rect().left();
        let distance = |&stop: &usize| (left + stops[stop] - f64::from(client_x)).abs();
        (0..stops.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    });

    let under = nearest.clone();
    let onpointermove = (props.on_point).reform(move |at: PointerEvent| under.emit(at.client_x()));
    let onpointerleave = props.on_point.reform(|_| None);
    let on_choose = props.on_choose.clone();
    let onclick = move |at: MouseEvent| {
        if let Some(stop) = nearest.emit(at.client_x()) {
            on_choose.emit(stop);
        }
    };
    let (chosen, last) = (props.chosen, props.stops.len().saturating_sub(1));
    let (on_point, on_choose) = (props.on_point.clone(), props.on_choose.clone());
    let onkeydown = move |event: KeyboardEvent| {
        let is_shortcut = event.alt_key() || event.meta_key();
        if let Some(next) = stepped(&event.key(), chosen, last).filter(|_| !is_shortcut) {
            event.prevent_default();
            on_point.emit(None);
            on_choose.emit(next);
        }
    };
    html! {
        <div
            ref={element}
            class="probe"
            role="slider"
            tabindex="0"
            aria-label={&props.label}
            aria-valuemin="0"
            aria-valuemax={last.to_string()}
            aria-valuenow={chosen.to_string()}
            aria-valuetext={&props.reading}
            {onpointermove} {onpointerleave} {onclick} {onkeydown}
        >
            { props.children.clone() }
        </div>
    }
}

fn stepped(key: &str, from: usize, last: usize) -> Option<usize> {
    let page = last.div_ceil(PAGES);
    let next = match key {
        "ArrowLeft" | "ArrowDown" => from.saturating_sub(1),
        "ArrowRight" | "ArrowUp" => from + 1,
        "PageDown" => from.saturating_sub(page),
        "PageUp" => from + page,
        "Home" => 0,
        "End" => last,
        _ => return None,
    };
    Some(next.min(last))
}
