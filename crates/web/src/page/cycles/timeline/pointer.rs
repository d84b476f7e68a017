//! Mouse, trackpad and touch: hover, click, drag, pinch and the wheel.

use std::collections::BTreeMap;

use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use super::chart::Chart;
use super::view::Step;
use crate::hooks::use_listener;

/// A press that moves less than this many pixels is a click.
const CLICK_SLOP: f64 = 5.0;
/// Pixels of wheel travel that double the magnification.
const WHEEL_DOUBLING: f64 = 100.0;
/// For wheels that count in lines.
const LINE_PIXELS: f64 = 20.0;

/// The pointers that are down.
#[derive(Default)]
struct Gesture {
    /// The last x of each, by pointer id.
    presses: BTreeMap<i32, f64>,
    travel: f64,
}

#[hook]
pub fn use_pointer(plot: &NodeRef, chart: &Chart) {
    use_handler(plot, chart, "wheel", wheel);
    use_handler(plot, chart, "dblclick", |chart, _: &MouseEvent, (x, _)| {
        // Its two clicks marked a line, which the user did not ask for.
        chart.mark_at(None);
        let (factor, anchor) = (4.0, x / chart.width);
        chart.on_step.emit(Step::Zoom { factor, anchor });
    });

    let gesture = use_mut_ref(Gesture::default);
    let on = |act: fn(&mut Gesture, &Chart, &PointerEvent, (f64, f64))| {
        let gesture = gesture.clone();
        move |chart: &Chart, event: &PointerEvent, at| {
            act(&mut gesture.borrow_mut(), chart, event, at);
        }
    };
    use_handler(plot, chart, "pointerdown", on(Gesture::press));
    use_handler(plot, chart, "pointermove", on(Gesture::travel));
    use_handler(plot, chart, "pointerup", on(Gesture::release));
    use_handler(plot, chart, "pointercancel", on(Gesture::leave));
    use_handler(plot, chart, "pointerleave", on(Gesture::leave));
}

/// Calls `handler` with the event's place on the plot.
#[hook]
fn use_handler<E, H>(plot: &NodeRef, chart: &Chart, name: &'static str, handler: H)
where
    E: JsCast + AsRef<MouseEvent> + 'static,
    H: Fn(&Chart, &E, (f64, f64)) + 'static,
{
    let (element, chart) = (plot.clone(), chart.clone());
    use_listener(Some(plot.clone()), name, move |event: &E| {
        if let Some(element) = element.cast::<Element>() {
            let frame = element.get_bounding_client_rect();
            let mouse: &MouseEvent = event.as_ref();
            let x = f64::from(mouse.client_x()) - frame.left();
            let y = f64::from(mouse.client_y()) - frame.top();
            handler(&chart, event, (x, y));
        }
    });
}

/// A plain vertical turn is left to scroll the page. A trackpad's pinch arrives with Ctrl held.
fn wheel(chart: &Chart, event: &WheelEvent, (x, _): (f64, f64)) {
    let unit = match event.delta_mode() {
        WheelEvent::DOM_DELTA_PIXEL => 1.0,
        _ => LINE_PIXELS,
    };
    let (across, down) = (event.delta_x() * unit, event.delta_y() * unit);
    let step = if event.ctrl_key() || event.meta_key() {
        Step::Zoom {
            factor: (-down / WHEEL_DOUBLING).exp2(),
            anchor: x / chart.width,
        }
    } else if event.shift_key() || across.abs() > down.abs() {
        Step::Pan((across + down) / chart.width)
    } else {
        return;
    };
    event.prevent_default();
    chart.on_step.emit(step);
}

impl Gesture {
    fn press(&mut self, _: &Chart, event: &PointerEvent, (x, _): (f64, f64)) {
        if event.button() != 0 {
            return;
        }
        // A second finger is never a click.
        self.travel = if self.presses.is_empty() {
            0.0
        } else {
            CLICK_SLOP
        };
        self.presses.insert(event.pointer_id(), x);
        if let Some(target) = event.target_dyn_into::<Element>() {
            _ = target.set_pointer_capture(event.pointer_id());
        }
    }

    fn travel(&mut self, chart: &Chart, event: &PointerEvent, (x, y): (f64, f64)) {
        let id = event.pointer_id();
        let Some(last) = self.presses.get_mut(&id) else {
            return chart.on_step.emit(Step::Point(chart.spot_at(x, y)));
        };
        let before = std::mem::replace(last, x);
        self.travel += (x - before).abs();
        let other = self.presses.iter().find(|(other, _)| **other != id);
        match other {
            // Zooming about the finger that stood still keeps both on their cycles.
            Some((_, &still)) => chart.on_step.emit(Step::Zoom {
                factor: (x - still).abs().max(CLICK_SLOP) / (before - still).abs().max(CLICK_SLOP),
                anchor: still / chart.width,
            }),
            None if self.travel >= CLICK_SLOP => {
                chart.on_step.emit(Step::Pan((before - x) / chart.width));
            }
            None => {}
        }
    }

    fn release(&mut self, chart: &Chart, event: &PointerEvent, (x, y): (f64, f64)) {
        if self.presses.remove(&event.pointer_id()).is_none() || self.travel >= CLICK_SLOP {
            return;
        }
        let spot = chart.spot_at(x, y);
        match spot {
            Some(spot) if !spot.lane.detailed => chart.on_step.emit(Step::ShowCore(spot.lane.core)),
            _ => chart.mark_at(spot),
        }
        chart.on_step.emit(Step::Point(spot));
    }

    /// A lifted finger leaves too, but what it tapped should stay described.
    fn leave(&mut self, chart: &Chart, event: &PointerEvent, _: (f64, f64)) {
        let was_down = self.presses.remove(&event.pointer_id()).is_some();
        if was_down || event.pointer_type() != "touch" {
            chart.on_step.emit(Step::Point(None));
        }
    }
}
