//! A modal dialog, which is open for as long as it is rendered.

use web_sys::HtmlDialogElement;
use yew::prelude::*;

use crate::hooks::use_listener;
use crate::preferences::use_lang;
use crate::widgets::{Icon, icon};
use crate::words::say;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub title: AttrValue,
    pub on_close: Callback<()>,
    pub children: Html,
    /// The button that goes ahead. With one, the other button cancels.
    #[prop_or_default]
    pub action: Option<Html>,
}

#[component]
pub fn Dialog(props: &Props) -> Html {
    let lang = use_lang();
    let dialog = use_node_ref();
    use_effect_with(dialog.clone(), |dialog| {
        if let Some(dialog) = dialog.cast::<HtmlDialogElement>() {
            _ = dialog.show_modal();
        }
    });
    let on_close = props.on_close.clone();
    use_listener(Some(dialog.clone()), "close", move |_: &Event| {
        on_close.emit(())
    });
    // The dialog has no padding, so a click that lands on it came through its backdrop.
    let close_from_backdrop = |event: MouseEvent| {
        if let Some(dialog) = event.target_dyn_into::<HtmlDialogElement>() {
            dialog.close();
        }
    };
    let way_out = match props.action {
        Some(_) => say!(lang, "page.cancel"),
        None => say!(lang, "page.close"),
    };
    html! {
        <dialog ref={dialog} class="dialog" aria-label={&props.title} onclick={close_from_backdrop}>
            <div class="dialog-body">
                <h2>{ &props.title }</h2>
                { props.children.clone() }
                <form method="dialog">
                    <button class="button">{ way_out }</button>
                    { props.action.clone() }
                </form>
            </div>
        </dialog>
    }
}

#[derive(PartialEq, Properties)]
pub struct ButtonProps {
    pub icon: Icon,
    pub label: AttrValue,
    pub title: AttrValue,
    /// Without them, the button is disabled.
    pub contents: Option<Html>,
}

/// A button of the header, and the dialog that it opens.
#[component]
pub fn DialogButton(props: &ButtonProps) -> Html {
    let is_open = use_state_eq(|| false);
    let (opener, closer) = (is_open.setter(), is_open.setter());
    html! {
        <>
            <button class="button quiet action" title={&props.title} aria-haspopup="dialog" disabled={props.contents.is_none()} onclick={move |_| opener.set(true)}>
                { icon(props.icon) }<span>{ &props.label }</span>
            </button>
            if *is_open {
                <Dialog title={&props.title} on_close={move |()| closer.set(false)}>{ props.contents.clone() }</Dialog>
            }
        </>
    }
}
