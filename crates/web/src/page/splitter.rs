//! The editor beside the results, with a bar between them that can be dragged.

use web_sys::Element;
use yew::prelude::*;

use crate::preferences::use_lang;
use crate::words::say;

/// The editor's share of the width, in percent.
const FIRST_SHARE: f64 = 58.0;
const LEAST_SHARE: f64 = 25.0;
const MOST_SHARE: f64 = 68.0;
const KEY_STEP: f64 = 4.0;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Without an editor, the results have the whole width.
    pub editor: Option<Html>,
    pub children: Html,
}

#[component]
pub fn Splitter(props: &Props) -> Html {
    let lang = use_lang();
    let share = use_state_eq(|| FIRST_SHARE);
    let setter = share.setter();
    let resize = Callback::from(move |to: f64| setter.set(to.clamp(LEAST_SHARE, MOST_SHARE)));

    let grab = |event: PointerEvent| {
        event.prevent_default();
        _ = (event.target_unchecked_into::<Element>()).set_pointer_capture(event.pointer_id());
    };
    let dragged = resize.clone();
    let drag =
        move |event: PointerEvent| share_at(&event).into_iter().for_each(|to| dragged.emit(to));
    let now = *share;
    let nudge = move |event: KeyboardEvent| match event.key().as_str() {
        "ArrowLeft" => resize.emit(now - KEY_STEP),
        "ArrowRight" => resize.emit(now + KEY_STEP),
        _ => {}
    };
    html! {
        <div class="workbench" style={format!("--editor-share:{now:.2}%")}>
            if let Some(editor) = &props.editor {
                { editor.clone() }
                <div
                    class="splitter"
                    role="separator"
                    tabindex="0"
                    aria-orientation="vertical"
                    aria-label={say!(lang, "code.width")}
                    aria-valuenow={format!("{now:.0}")}
                    onpointerdown={grab}
                    onpointermove={drag}
                    onkeydown={nudge}
                />
            }
            { props.children.clone() }
        </div>
    }
}

/// Where the pointer is across the workbench, if it holds the bar.
fn share_at(event: &PointerEvent) -> Option<f64> {
    let bar: Element = event.target_unchecked_into();
    let frame = bar.parent_element()?.get_bounding_client_rect();
    let share = (f64::from(event.client_x()) - frame.left()) / frame.width() * 100.0;
    bar.has_pointer_capture(event.pointer_id()).then_some(share)
}
