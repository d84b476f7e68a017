//! The embed as it will look, in a frame.

use js_sys::Reflect;
use web_sys::MessageEvent;
use yew::prelude::*;

use crate::hooks::use_listener;
use crate::preferences::use_lang;
use crate::words::say;

const FIRST_HEIGHT: u32 = 420;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub address: String,
    pub frame: NodeRef,
    pub height: u32,
}

#[component]
pub fn Preview(props: &Props) -> Html {
    let lang = use_lang();
    let address = use_settled_address(&props.address);
    html! {
        <div class="composer-preview" aria-busy={(address != props.address).to_string()}>
            // A new frame, where a new address would be a step in the browser's history.
            <iframe key={address.clone()} ref={&props.frame} title={say!(lang, "embed.preview")} src={address.clone()} height={props.height.to_string()} />
        </div>
    }
}

/// A frame stays until it has started, so that a run of clicks does not start a simulator for each.
#[hook]
fn use_settled_address(wanted: &str) -> String {
    let shown = use_mut_ref(|| wanted.to_owned());
    let started = use_state_eq(|| None);
    let (heard, setter) = (shown.clone(), started.setter());
    use_listener(None, "message", move |event: &MessageEvent| {
        if Reflect::get(&event.data(), &"link".into()).is_ok_and(|link| link.is_string()) {
            let address = heard.borrow().clone();
            setter.set(Some(address));
        }
    });
    if started.as_ref() == Some(&*shown.borrow()) {
        shown.replace(wanted.to_owned());
    }
    shown.borrow().clone()
}

#[hook]
pub fn use_preview_height() -> u32 {
    let height = use_state_eq(|| FIRST_HEIGHT);
    let setter = height.setter();
    use_listener(None, "message", move |event: &MessageEvent| {
        let told = Reflect::get(&event.data(), &"height".into()).ok();
        if let Some(pixels) = told.and_then(|it| it.as_f64()) {
            setter.set(pixels as u32);
        }
    });
    *height
}
