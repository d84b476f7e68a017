//! The Share button, which copies the case's link and shows it.

use ascope_case::{Case, Lang, link};
use wasm_bindgen_futures::spawn_local;
use web_sys::{HtmlDialogElement, HtmlTextAreaElement};
use yew::prelude::*;

use crate::browser;
use crate::preferences::use_lang;
use crate::widgets::{Icon, icon};
use crate::words::say;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Absent while some field is bad.
    pub case: Option<Case>,
}

#[component]
pub fn Share(props: &Props) -> Html {
    let lang = use_lang();
    let dialog = use_node_ref();
    let copied = use_state(|| None);
    let link = match &props.case {
        Some(case) => link::share(&browser::address(), case).map_err(|why| why.text(lang)),
        None => Err(say!(lang, "share.invalid")),
    };

    let open = {
        let (dialog, link, copied) = (dialog.clone(), link.clone(), copied.setter());
        move |_| {
            if let Some(dialog) = dialog.cast::<HtmlDialogElement>() {
                _ = dialog.show_modal();
            }
            if let Ok(link) = link.clone() {
                let copied = copied.clone();
                spawn_local(async move { copied.set(Some(browser::copy(&link).await)) });
            }
        }
    };
    // The dialog has no padding, so a click that lands on it came through its backdrop.
    let close_from_backdrop = |event: MouseEvent| {
        if let Some(dialog) = event.target_dyn_into::<HtmlDialogElement>() {
            dialog.close();
        }
    };

    html! {
        <>
            <button class="button" onclick={open}>{ icon(Icon::Link) }{ say!(lang, "share.button") }</button>
            <dialog ref={dialog} class="dialog" aria-labelledby="share-title" onclick={close_from_backdrop}>
                <form method="dialog">
                    <h2 id="share-title">{ say!(lang, "share.title") }</h2>
                    { match link {
                        Ok(link) => link_box(link, *copied, lang),
                        Err(why) => html! { <p class="notice warning">{ why }</p> },
                    } }
                    <button class="button">{ say!(lang, "page.close") }</button>
                </form>
            </dialog>
        </>
    }
}

fn link_box(link: String, copied: Option<bool>, lang: Lang) -> Html {
    let select_all = |event: FocusEvent| {
        let text: HtmlTextAreaElement = event.target_unchecked_into();
        text.select();
    };
    let outcome = copied.map(|copied| match copied {
        true => say!(lang, "share.copied"),
        false => say!(lang, "share.copy-by-hand"),
    });
    html! {
        <>
            <p class="hint">{ say!(lang, "share.explained") }</p>
            <textarea readonly=true rows="4" aria-label={say!(lang, "share.link")} value={link} onfocus={select_all} />
            <p class="share-outcome" role="status">{ outcome.unwrap_or_default() }</p>
        </>
    }
}
